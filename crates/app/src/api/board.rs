//! A grid as the page draws it, with the effects of the turns that led to it and may follow.

use gridwright_rules::{Cell, Disc, Game, Play, Player, Rules, Turn};
use serde::Serialize;

use crate::text::sentence;
use crate::view::{Kind, View, key};
use crate::words::{self, Names};

/// How many of the last turns a board carries, for a page that has missed some.
const TRAIL: usize = 4;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    rows: usize,
    cols: usize,
    key: String,
    grid: Vec<String>,
    /// Each column in words.
    columns: Vec<String>,
    trail: Vec<PastTurn>,
    #[cfg_attr(test, ts(type = "Cell | null"))]
    last: Option<Cell>,
    #[cfg_attr(test, ts(type = "Cell[][]"))]
    lines: Vec<Vec<Cell>>,
    /// The plays that the viewer can make.
    options: Vec<Effect>,
}

/// What a play does.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Effect {
    #[cfg_attr(test, ts(type = "Side"))]
    side: Player,
    disc: &'static str,
    #[cfg_attr(test, ts(type = "Cell"))]
    landed: Cell,
    steps: Vec<Step>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    #[cfg_attr(test, ts(type = "Cell[]"))]
    removed: Vec<Cell>,
    #[cfg_attr(test, ts(type = "[Cell, Cell][]"))]
    moved: Vec<[Cell; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PastTurn {
    #[serde(flatten)]
    effect: Effect,
    /// The key of the position in which it was played.
    from: String,
    said: String,
}

impl Effect {
    fn new(turn: &Turn) -> Self {
        let step = |step: &gridwright_rules::Step| Step {
            removed: step.removed.to_vec(),
            moved: step.moved.iter().map(|s| [s.from, s.to]).collect(),
        };
        Self {
            side: turn.player,
            disc: turn.play.disc.name(),
            landed: turn.landed,
            steps: turn.steps.iter().map(step).collect(),
        }
    }
}

impl Board {
    /// Where a game stands, and how it got there.
    pub fn of_game(game: &Game) -> Self {
        Self::new(&View::new(Kind::Game, game, Names::numbered(), None))
    }

    pub fn new(view: &View) -> Self {
        let (game, grid, names) = (&view.game, &view.grid, &view.names);
        let (position, turns, rules) = (game.position(), game.turns(), game.rules());
        let first = turns.len().saturating_sub(TRAIL);
        let mut walked = game.position_after(first);
        let past = |turn: &Turn| {
            let from = key(&walked);
            walked.play(turn.play).expect("it was legal before");
            let said = names.turn(rules.variant(), turn, walked.next_player());
            let effect = Effect::new(turn);
            PastTurn { effect, from, said }
        };
        let is_editor = view.kind == Kind::Editor;
        let plays = position
            .legal_plays()
            .into_iter()
            .filter(|_| view.can_play && !is_editor);
        let effect = |play: Play| position.clone().play(play).ok().as_ref().map(Effect::new);
        Self {
            rows: rules.rows(),
            cols: rules.cols(),
            key: if is_editor { key(grid) } else { key(position) },
            grid: grid.to_rows(),
            columns: grid
                .columns()
                .map(|column| names.column(grid, column))
                .collect(),
            trail: turns[first..].iter().map(past).collect(),
            last: turns.last().and_then(Turn::resting),
            lines: position
                .lines()
                .iter()
                .map(|line| line.cells.to_vec())
                .collect(),
            options: plays.filter_map(effect).collect(),
        }
    }
}

/// How the game is played, for a friend who is new to it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guide {
    goal: String,
    judging: &'static str,
    discs: Vec<DiscKind>,
}

impl Guide {
    pub fn new(rules: Rules) -> Self {
        Self {
            goal: words::goal(rules),
            judging: words::judging(rules),
            discs: rules.discs().map(DiscKind::new).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiscKind {
    name: &'static str,
    label: String,
    effect: String,
}

impl DiscKind {
    pub fn new(disc: Disc) -> Self {
        Self {
            name: disc.name(),
            label: sentence(disc).replace('.', ""),
            effect: sentence(words::effect(disc)),
        }
    }
}
