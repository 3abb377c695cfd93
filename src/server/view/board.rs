//! A grid as the page draws it, with the effect data of the turns that led to it and may follow.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridwright_app::games::words;
use gridwright_app::narration::{self, Names};
use gridwright_app::study::words as study_words;
use gridwright_engine::Value;
use gridwright_rules::{Cell, Game, Grid, Play, Position, Rules, Turn, Variant};
use serde::Serialize;

use super::Tone;

/// How many of the last turns a board carries, for a page that has missed some.
const TRAIL: usize = 4;

/// A column and a row, counted from 0.
type Place = [usize; 2];

fn place(cell: Cell) -> Place {
    [cell.column.index(), cell.row.index()]
}

/// A short name for a state, which is the same after a restart.
fn key(state: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    state.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

#[derive(Default, Serialize)]
pub struct Board {
    rows: usize,
    cols: usize,
    pub key: String,
    grid: Vec<String>,
    /// Each column in words.
    columns: Vec<String>,
    pub trail: Vec<PastTurn>,
    last: Option<Place>,
    lines: Vec<Vec<Place>>,
    /// The plays that this visitor can make.
    options: Vec<Choice>,
    pub threats: Vec<Threat>,
    pub suggestion: Option<Effect>,
}

/// What a play does.
#[derive(Serialize)]
pub struct Effect {
    #[serde(skip)]
    pub play: Play,
    side: usize,
    disc: &'static str,
    landed: Place,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    removed: Vec<Place>,
    moved: Vec<[Place; 2]>,
}

#[derive(Serialize)]
pub struct PastTurn {
    #[serde(flatten)]
    pub effect: Effect,
    /// The key of the position in which it was played.
    pub from: String,
    pub said: String,
}

#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    effect: Effect,
    value: Option<Worth>,
}

#[derive(Serialize)]
pub struct Threat {
    side: usize,
    cell: Place,
}

/// What a play is worth.
#[derive(Serialize)]
pub struct Worth {
    /// For under a column, for a list, and as a whole sentence.
    short: String,
    words: String,
    sentence: String,
    tone: Tone,
    best: bool,
}

impl Worth {
    pub fn new(variant: Variant, play: Play, value: Value, best: bool) -> Self {
        Self {
            short: study_words::short_value(variant, value),
            words: study_words::listed_value(variant, value),
            sentence: words::play_value(variant, play, value),
            tone: match value {
                Value::Win(_) => Tone::Good,
                Value::Loss(_) => Tone::Bad,
                _ => Tone::Plain,
            },
            best,
        }
    }
}

impl Threat {
    pub fn new(side: gridwright_rules::Player, cell: Cell) -> Self {
        let (side, cell) = (side.number(), place(cell));
        Self { side, cell }
    }
}

impl Effect {
    /// What a play would do in a position, if it is legal.
    pub fn of(position: &Position, play: Play) -> Option<Self> {
        position.clone().play(play).ok().as_ref().map(Self::new)
    }

    fn new(turn: &Turn) -> Self {
        let step = |step: &gridwright_rules::Step| Step {
            removed: step.removed.iter().copied().map(place).collect(),
            moved: (step.moved.iter().map(|s| [place(s.from), place(s.to)])).collect(),
        };
        Self {
            play: turn.play,
            side: turn.player.number(),
            disc: turn.play.disc.name(),
            landed: place(turn.landed),
            steps: turn.steps.iter().map(step).collect(),
        }
    }
}

impl Board {
    /// Discs that need not be a position.
    pub fn of_grid(rules: Rules, grid: &Grid, names: &Names) -> Self {
        let describe = |column| narration::column(grid, column, names);
        Self {
            rows: rules.rows(),
            cols: rules.cols(),
            key: key(grid),
            grid: grid.to_rows(),
            columns: grid.columns().map(describe).collect(),
            ..Self::default()
        }
    }

    /// Where a game stands, and how it got there.
    pub fn new(game: &Game, names: &Names) -> Self {
        let (position, turns) = (game.position(), game.turns());
        let first = turns.len().saturating_sub(TRAIL);
        let mut walked = game.position_after(first);
        let past = |turn: &Turn| {
            let from = key(&walked);
            walked.play(turn.play).expect("it was legal before");
            PastTurn {
                effect: Effect::new(turn),
                from,
                said: narration::turn(turn, &walked, names),
            }
        };
        let cells = |line: &gridwright_rules::Line| line.cells.iter().copied().map(place).collect();
        Self {
            key: key(position),
            trail: turns[first..].iter().map(past).collect(),
            last: turns.last().and_then(Turn::resting).map(place),
            lines: position.lines().iter().map(cells).collect(),
            ..Self::of_grid(game.rules(), position.grid(), names)
        }
    }

    /// Lets the visitor choose a play, and shows those values that are known, given best first.
    pub fn offer(&mut self, position: &Position, values: &[(Play, Value)]) {
        let variant = position.rules().variant();
        let choice = |play: Play| {
            let rank = values.iter().position(|&(valued, _)| valued == play);
            Some(Choice {
                effect: Effect::of(position, play)?,
                value: rank.map(|rank| Worth::new(variant, play, values[rank].1, rank == 0)),
            })
        };
        self.options = position
            .legal_plays()
            .into_iter()
            .filter_map(choice)
            .collect();
    }
}
