//! An open board, as a front end holds it: a controller, and the rules for input that comes early.

use std::collections::VecDeque;

use anyhow::Result;
use gridwright_rules::{Column, Play, Save};
use jiff::{SignedDuration, Timestamp};

use crate::analysis::AnalysisController;
use crate::command::Command;
use crate::controller::{Controller, Event, Reply};
use crate::game::GameController;
use crate::history::History;
use crate::puzzles::PuzzleController;
use crate::target::Target;
use crate::task::{Finding, Task};
use crate::text::sentence;
use crate::view::{Kind, View};

/// Two taps on one column within this time are one double tap.
pub(crate) const DOUBLE_TAP: SignedDuration = SignedDuration::from_millis(400);

/// A game, an analysis or a series of puzzles.
///
/// Keys go to [`Controller::apply`], where plays that are typed ahead count in turn. Taps and clicks
/// go to [`Session::answer`], where a play counts only in the position that it was chosen in.
///
/// ```
/// use gridwright_app::{command::Command, controller::Controller, history::History};
/// use gridwright_app::{session::Session, storage::MemoryStorage, target::Target};
/// use gridwright_rules::{Game, Rules, Variant};
///
/// let (history, now) = (History::new(MemoryStorage::default()), jiff::Timestamp::UNIX_EPOCH);
/// let empty = Game::new(Rules::standard(Variant::Connect4));
/// let mut session = Session::open(&history, Target::analysis(empty), now)?;
/// let (at, play) = (session.view(now).at, Command::Play { play: "4".parse()? });
/// session.answer(&at, play.clone(), now)?;
/// session.answer(&at, play, now)?;
/// assert_eq!(history.list().analyses[0].save.game.turns().len(), 1);
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct Session {
    controller: Box<dyn Controller>,
    /// The plays that wait for the computer's reply.
    typed_ahead: VecDeque<Play>,
    last_tap: Option<(Column, Timestamp)>,
}

impl Session {
    /// Opens a board. Nothing is stored until the user changes something.
    pub fn open(history: &History, target: Target, now: Timestamp) -> Result<Self> {
        let controller: Box<dyn Controller> = match target {
            Target::NewGame { save } => Box::new(GameController::new(history, save, now)),
            Target::KeptGame { id } => Box::new(GameController::open(history, id, now)?),
            Target::Analysis {
                save,
                id,
                cursor,
                review,
            } => Box::new(AnalysisController::open(history, save, id, cursor, review)),
            Target::Puzzles(set) => Box::new(PuzzleController::open(history, set)?),
        };
        Ok(Self {
            controller,
            typed_ahead: VecDeque::new(),
            last_tap: None,
        })
    }

    /// Carries out a command that was chosen in the view named `at`. The second half of a double
    /// tap, and a play that is sent again, do nothing.
    pub fn answer(&mut self, at: &str, command: Command, now: Timestamp) -> Result<Reply> {
        let mut reply = self.controller.apply(Command::Refresh, now)?;
        let view = self.view(now);
        if let (Command::Play { play }, true) = (&command, view.kind != Kind::Editor) {
            let repeats = |(column, then): (Column, Timestamp)| {
                column == play.column && now.duration_since(then).abs() < DOUBLE_TAP
            };
            let last_tap = self.last_tap.replace((play.column, now));
            if last_tap.is_some_and(repeats) {
                return Ok(reply);
            }
        }
        if view.awaits(at, &command)? {
            let Reply { events, then } = self.controller.apply(command, now)?;
            reply.events.extend(events);
            reply.then = then;
        }
        Ok(reply)
    }

    fn awaits_reply(&self) -> bool {
        matches!(self.task(), Some(Task::Play(..) | Task::CheckAnswer(..)))
    }
}

impl Controller for Session {
    fn apply(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        match command {
            Command::Play { play } if self.awaits_reply() => self.typed_ahead.push_back(play),
            Command::Undo if !self.typed_ahead.is_empty() => drop(self.typed_ahead.pop_back()),
            command => {
                let reply = self.controller.apply(command, now);
                if !self.awaits_reply() {
                    self.typed_ahead.clear();
                }
                return reply;
            }
        }
        Ok(Reply::default())
    }

    fn accept(&mut self, finding: Finding, now: Timestamp) -> Reply {
        let mut reply = self.controller.accept(finding, now);
        while !self.awaits_reply()
            && let Some(play) = self.typed_ahead.pop_front()
        {
            if !self.view(now).can_play {
                continue;
            }
            match self.controller.apply(Command::Play { play }, now) {
                Ok(made) => reply.events.extend(made.events),
                Err(cause) => {
                    // The plays after a refused one were meant for positions that never came.
                    self.typed_ahead.clear();
                    reply.events.push(Event::Refused(sentence(cause)));
                }
            }
        }
        reply
    }

    fn view(&self, now: Timestamp) -> View {
        self.controller.view(now)
    }

    fn task(&self) -> Option<Task> {
        self.controller.task()
    }

    fn target(&self) -> Target {
        self.controller.target()
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.controller.deadline()
    }

    fn save(&self, now: Timestamp) -> Option<Save> {
        self.controller.save(now)
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.controller.unsaved()
    }
}
