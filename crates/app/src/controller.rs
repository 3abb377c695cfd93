//! What every controller of a board does, and what it answers.

use anyhow::{Result, anyhow};
use gridwright_rules::{Frame, Game, IllegalPlay, Play, Save, Turn};
use jiff::Timestamp;

use crate::command::Command;
use crate::target::Target;
use crate::task::{Finding, Task};
use crate::view::View;

/// The state behind one board. It stores its own work, but it never thinks and never reads a clock.
///
/// A write that fails takes nothing back. The view warns of it, and each later command tries again.
pub trait Controller: Send {
    /// Carries out a command. A refused one changes nothing, and its error names the cause.
    fn apply(&mut self, command: Command, now: Timestamp) -> Result<Reply>;

    /// All that there is to draw.
    fn view(&self, now: Timestamp) -> View;

    /// What the engine should be working on now, if anything.
    fn task(&self) -> Option<Task>;

    /// Takes in what the engine found. A finding about an earlier task is dropped.
    fn accept(&mut self, finding: Finding, now: Timestamp) -> Reply;

    /// What opens this again, as it stands now.
    fn target(&self) -> Target;

    /// When [`Command::Refresh`] is due, because a player's time runs out.
    fn deadline(&self) -> Option<Timestamp> {
        None
    }

    /// The work as a file for the user, if it is a game or an analysis.
    fn save(&self, _now: Timestamp) -> Option<Save> {
        None
    }

    /// What would be lost with this controller, such as "the game".
    fn unsaved(&self) -> Option<&'static str> {
        None
    }
}

/// What a command or a finding led to, beyond what the view shows.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// What happened, in order.
    pub events: Vec<Event>,
    /// What the front end is to do now.
    pub then: Option<Then>,
}

/// Something that a front end shows once.
#[derive(Clone, Debug)]
pub enum Event {
    /// A play was made.
    Played(Played),
    /// A hint points to this play.
    Hinted(Play),
    /// There is something to say.
    Said(String),
    /// A play that was typed ahead could not be made, for this reason.
    Refused(String),
}

/// A request to the front end.
#[derive(Clone, Debug)]
pub enum Then {
    /// Open another board, from which the user can come back.
    Open(Box<Target>),
    /// Go back to where the user came from.
    Leave,
    /// Hand this file to the user.
    Download(Box<Save>),
}

impl Reply {
    /// A reply that only says something.
    pub fn said(text: impl Into<String>) -> Self {
        Event::Said(text.into()).into()
    }

    /// A reply that opens another board.
    pub fn open(target: Target) -> Self {
        Then::Open(Box::new(target)).into()
    }
}

impl From<Event> for Reply {
    fn from(event: Event) -> Self {
        let events = vec![event];
        Self { events, then: None }
    }
}

impl From<Then> for Reply {
    fn from(then: Then) -> Self {
        let (events, then) = (Vec::new(), Some(then));
        Self { events, then }
    }
}

/// A play that was just made.
#[derive(Clone, Debug)]
pub struct Played {
    /// The play and its effect.
    pub turn: Turn,
    /// The grid when the disc had landed, and after each step of its effect.
    pub frames: Vec<Frame>,
    /// Whether the opponent's hand is empty, so that the same player goes again.
    pub goes_again: bool,
}

impl Played {
    /// Makes a play in a game.
    pub fn make(game: &mut Game, play: Play) -> Result<Self, IllegalPlay> {
        let before = game.position().grid().clone();
        let turn = game.play(play)?.clone();
        Ok(Self {
            frames: turn.frames(&before),
            goes_again: game.position().next_player() == Some(turn.player),
            turn,
        })
    }
}

/// The refusal of a command that belongs to another kind of board.
pub fn not_here() -> anyhow::Error {
    anyhow!("that cannot be done on this screen")
}
