//! All that a front end draws of a board, down to its sentences and the actions on offer.
//!
//! The layout, the keys and the icons are each front end's own.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use anyhow::{Result, ensure};
use gridwright_engine::{Analysis, Mark, Review, Value};
use gridwright_rules::{Cell, Disc, Game, Grid, Play, Player, Position, Score, Status};
use serde::{Serialize, Serializer};

use crate::command::{Command, NodeId};
use crate::words::{self, Names};

/// A play that is sent again is recognised among this many of the last turns.
const RECENT_TURNS: usize = 4;

/// A board at one moment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// Names the position, so that a command can say which one it answers.
    pub at: String,
    /// What kind of board it is.
    pub kind: Kind,
    /// The game, and what is being done with it.
    pub title: String,
    /// Whether a game is rated, or how a session of puzzles has gone.
    pub subtitle: String,
    /// The rules, and the plays that lead to the position.
    #[serde(skip)]
    pub game: Game,
    /// The discs to draw. Only in the editor do they differ from the game's.
    #[serde(skip)]
    pub grid: Grid,
    /// What the two sides are called.
    #[serde(skip)]
    pub names: Names,
    /// The side whose discs the viewer holds.
    #[cfg_attr(test, ts(type = "Side"))]
    pub side: Player,
    /// Whether a play is wanted now.
    pub can_play: bool,
    /// Player 1 and Player 2.
    pub seats: [Seat; 2],
    /// Where things stand, in a few words.
    pub status: String,
    /// How that is for the viewer.
    pub tone: Tone,
    /// Whether the engine is at work.
    pub busy: bool,
    /// What there is to say, the most pressing first.
    pub notes: Vec<String>,
    /// The one of them that explains an idea, which a narrow strip of text may show elsewhere.
    #[serde(skip)]
    pub explanation: Option<String>,
    /// Why the work is not stored, if it is not.
    pub warning: Option<String>,
    /// Whether the plays have values, or soon will.
    pub valued: bool,
    /// The values of the plays that the side to play has, best first.
    pub values: Vec<PlayValue>,
    /// How many plays ahead the engine has looked for them.
    pub depth: Option<u32>,
    /// What the coach draws on the grid.
    pub markers: Vec<Marker>,
    /// The plays. In a tree each is followed by its alternatives, and then by the rest of its line.
    pub moves: Vec<Move>,
    /// The review, once it has been asked for.
    pub review: Option<ReviewView>,
    /// The score of the series, with this game if it is over.
    #[serde(skip)]
    pub score: Score,
    /// How each first try at a puzzle went in this session.
    pub tries: Vec<Tone>,
    /// The position as one line, where another can be pasted in.
    pub position: Option<String>,
    /// What the viewer can do, besides playing.
    pub actions: Vec<Action>,
    /// The actions that step through the plays.
    pub steps: Vec<Action>,
}

/// A kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Kind {
    /// A game that is being played.
    Game,
    /// An analysis or a review.
    Analysis,
    /// A position that is being set up.
    Editor,
    /// A puzzle.
    Puzzle,
}

/// How something has gone for the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tone {
    /// Neither well nor badly.
    #[default]
    Plain,
    /// Well.
    Good,
    /// Badly.
    Bad,
}

impl Tone {
    /// How a game has gone for the viewer who plays this side, or both.
    pub fn of(status: Status, own: Option<Player>) -> Self {
        match status {
            Status::Won(winner) if own == Some(winner.opponent()) => Self::Bad,
            Status::Won(_) => Self::Good,
            _ => Self::Plain,
        }
    }
}

/// One side.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat {
    /// Which side it is.
    #[cfg_attr(test, ts(type = "Side"))]
    pub side: Player,
    /// Who plays it.
    pub name: String,
    /// Their level, their rating or their side's number.
    pub detail: String,
    /// How many discs of each kind they hold, in a game with hands.
    #[cfg_attr(test, ts(type = "[string, number][]"))]
    pub hand: Vec<(Disc, usize)>,
    /// Whether it is their turn.
    pub active: bool,
    /// Their clock, in a game with clocks.
    pub clock: Option<ClockView>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockView {
    /// The milliseconds that are left.
    pub millis: u32,
    /// Whether it is counting down.
    pub running: bool,
}

/// What a play is worth to the player who makes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayValue {
    /// The play.
    #[cfg_attr(test, ts(type = "string"))]
    pub play: Play,
    /// Its value.
    #[serde(skip)]
    pub value: Value,
    /// The value in the few letters that fit under a column.
    pub short: String,
    /// The value for a list.
    pub words: String,
    /// The play and the value as a sentence.
    pub sentence: String,
    /// Whether it is a proved win or a proved loss.
    pub tone: Tone,
}

/// Something that the coach draws on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marker {
    /// The cell.
    #[cfg_attr(test, ts(type = "Cell"))]
    pub cell: Cell,
    /// What it stands for.
    pub kind: MarkerKind,
}

/// What a marker stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum MarkerKind {
    /// A disc of this player's here would complete a line.
    Threat(#[cfg_attr(test, ts(type = "Side"))] Player),
    /// The best play lands here.
    Best(#[cfg_attr(test, ts(type = "string"))] Play),
    /// This play would have landed here, and was better than the last one.
    Better(#[cfg_attr(test, ts(type = "string"))] Play),
    /// The reason for a marked play is about this cell.
    Reason,
}

impl Marker {
    /// Marks the cell where a play lands in a position.
    pub fn play(kind: fn(Play) -> MarkerKind, play: Play, position: &Position) -> Option<Self> {
        let (cell, kind) = (position.grid().landing(play.column)?, kind(play));
        Some(Self { cell, kind })
    }

    /// Marks each threat in a position.
    pub fn threats(position: &Position) -> impl Iterator<Item = Self> + use<> {
        let threats = gridwright_engine::threats(position).into_iter();
        threats.map(|threat| Self {
            cell: threat.cell,
            kind: MarkerKind::Threat(threat.player),
        })
    }
}

/// One play in a list or a tree of them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    /// The position after it, if the user can go there.
    pub node: Option<NodeId>,
    /// Its number in its line, from 1.
    pub number: usize,
    /// Who made it.
    #[cfg_attr(test, ts(type = "Side"))]
    pub side: Player,
    /// The play with its mark, such as `4??`.
    pub text: String,
    /// The review's mark.
    #[serde(serialize_with = "name_of_mark")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub mark: Option<Mark>,
    /// How many variations it is inside: 0 on the main line.
    pub depth: usize,
    /// Whether it is the first play of a variation.
    pub opens: bool,
    /// Whether it is the play in view.
    pub current: bool,
}

fn name_of_mark<S: Serializer>(mark: &Option<Mark>, serializer: S) -> Result<S::Ok, S::Error> {
    mark.map(|mark| mark.to_string()).serialize(serializer)
}

/// A review. All but its progress is empty until it is finished.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewView {
    /// How far it has got, until it is finished.
    pub progress: Option<String>,
    /// Player 1's advantage after each play, from -1 to 1.
    pub graph: Vec<f32>,
    /// The index of the play in view, if it is one of them.
    pub current: Option<usize>,
    /// Which play lost the game, how each player did, and the largest swing.
    pub summary: Vec<String>,
    /// The game, and the engine's word on each of its plays.
    #[serde(skip)]
    pub result: Option<Arc<(Game, Review)>>,
}

/// A command that is on offer, as a button or a key.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Action {
    /// What it is called.
    pub label: String,
    /// What it sends.
    pub command: Command,
    /// Whether it would be carried out now.
    pub enabled: bool,
    /// Whether it is the likeliest thing to do next.
    pub primary: bool,
    /// Whether it is on, if it is a switch.
    pub pressed: Option<bool>,
    /// The question to ask first, if it cannot be taken back.
    pub confirm: Option<String>,
}

impl Action {
    /// An action that is enabled, and nothing more.
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            command,
            enabled: true,
            primary: false,
            pressed: None,
            confirm: None,
        }
    }

    /// The switch for the values of the plays.
    pub fn values(is_on: bool) -> Self {
        Self::new("Values", Command::Values { on: !is_on }).pressed(is_on)
    }

    /// Sets whether it is enabled.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Sets whether it is the likeliest thing to do next.
    #[must_use]
    pub fn primary(self, primary: bool) -> Self {
        Self { primary, ..self }
    }

    /// Makes it a switch.
    #[must_use]
    pub fn pressed(self, pressed: bool) -> Self {
        let pressed = Some(pressed);
        Self { pressed, ..self }
    }

    /// Sets the question to ask first.
    #[must_use]
    pub fn confirm(self, confirm: Option<String>) -> Self {
        Self { confirm, ..self }
    }
}

/// A short name for a position or a grid, which is the same after a restart.
pub fn key(state: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    state.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl View {
    /// What every board shows of a position. `own` is the viewer's side, unless they play both.
    pub fn new(kind: Kind, game: &Game, names: Names, own: Option<Player>) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let next = position.next_player();
        let seat = |side: Player| Seat {
            side,
            name: names.of(side).to_owned(),
            // The coach calls the sides by their numbers, so the number goes beside a name.
            detail: Some(side.to_string())
                .filter(|number| number != names.of(side))
                .unwrap_or_default(),
            hand: (rules.discs().filter(|_| rules.has_hands()))
                .map(|disc| (disc, position.hand(side).count(disc)))
                .collect(),
            active: next == Some(side),
            clock: None,
        };
        Self {
            at: key(position),
            kind,
            title: words::game_and_size(rules),
            subtitle: String::new(),
            game: game.clone(),
            grid: position.grid().clone(),
            side: own.or(next).unwrap_or(Player::One),
            can_play: next.is_some() && own.is_none_or(|own| next == Some(own)),
            seats: Player::BOTH.map(seat),
            names,
            status: String::new(),
            tone: Tone::Plain,
            busy: false,
            notes: Vec::new(),
            explanation: None,
            warning: None,
            valued: false,
            values: Vec::new(),
            depth: None,
            markers: Vec::new(),
            moves: Vec::new(),
            review: None,
            score: Score::default(),
            tries: Vec::new(),
            position: None,
            actions: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Adds something to say, if there is anything.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = Some(note.into()).filter(|note| !note.is_empty());
        self.notes.extend(note);
    }

    /// Adds the explanation of an idea.
    pub fn explain(&mut self, text: &str) {
        self.explanation = Some(text.to_owned());
        self.notes.push(text.to_owned());
    }

    /// Shows the values of the plays, and marks the best whatever its disc.
    pub fn show_values(&mut self, analysis: &Analysis) {
        let (position, variant) = (self.game.position(), self.game.rules().variant());
        let describe = |(play, value): (Play, Value)| PlayValue {
            play,
            value,
            short: words::short_value(variant, value),
            words: words::listed_value(variant, value),
            sentence: words::play_value(variant, play, value),
            tone: match value {
                Value::Win(_) => Tone::Good,
                Value::Loss(_) => Tone::Bad,
                _ => Tone::Plain,
            },
        };
        let values = analysis.plays.iter().map(|found| (found.play, found.value));
        (self.valued, self.values) = (true, values.map(describe).collect());
        self.depth = Some(analysis.best.depth);
        (self.markers).extend(Marker::play(MarkerKind::Best, analysis.best.play, position));
    }

    /// The action that sends a command, if it is on offer and enabled.
    pub fn action(&self, command: &Command) -> Option<&Action> {
        let mut all = self.actions.iter().chain(&self.steps);
        all.find(|action| action.enabled && action.command == *command)
    }

    /// Whether a command that was chosen in the view named `at` is still to be carried out. A play
    /// that has been made there already is not, and any other command for an earlier view is refused.
    pub fn awaits(&self, at: &str, command: &Command) -> Result<bool> {
        if self.at == at {
            return Ok(true);
        }
        // A controller may put something before the key that tells two equal positions apart.
        let prefix = self.at.strip_suffix(&key(self.game.position()));
        let was_made = |index: usize| {
            let before = key(&self.game.position_after(index));
            let play = self.game.turns()[index].play;
            *command == Command::Play { play }
                && at.strip_prefix(prefix.unwrap_or_default()) == Some(&before)
        };
        let mut recent = (0..self.game.turns().len()).rev().take(RECENT_TURNS);
        ensure!(
            recent.any(was_made),
            "the board had moved on, so that was not done"
        );
        Ok(false)
    }
}
