//! A game at one screen: two people, or one against the computer.

mod state;
mod view;

use anyhow::{Context, Result, ensure};
use gridwright_engine::Hint;
use gridwright_rules::{Computer, IllegalPlay, Player, Save, Score, Status, Turn};
use jiff::Timestamp;

pub use self::state::{GameState, main_line};
use crate::command::Command;
use crate::controller::{Controller, Event, Reply, Then, not_here};
use crate::history::{Change, History, Record};
use crate::rating::{LevelChoice, Rating};
use crate::target::{GAMES, Id, Target, may_be_rated};
use crate::task::{Finding, Insight, Task};
use crate::view::View;
use crate::words;

/// With clocks, the computer spends at most this part of its remaining time on one play.
const PLAYS_TO_BUDGET_FOR: u32 = 20;

/// A game that is kept in the history from a person's first play.
pub struct GameController {
    history: History,
    state: GameState,
    record: Record,
    /// Whether a person has changed it since it was opened.
    is_touched: bool,
    advice: Advice,
    shows_values: bool,
    /// The player's rating when a rated game was opened.
    rating: Option<Rating>,
    /// What the result did to that rating, or why the game no longer counts.
    rating_note: Option<String>,
}

/// What the engine has been asked, and has said, about the position on the grid.
#[derive(Default)]
struct Advice {
    wants_hint: bool,
    found: Option<Box<Insight>>,
}

impl GameController {
    /// A game that is not in the history yet.
    pub fn new(history: &History, save: Save, now: Timestamp) -> Self {
        let mut game = Self {
            history: history.clone(),
            state: GameState::new(save),
            record: Record::open(history, GAMES, None),
            is_touched: false,
            advice: Advice::default(),
            shows_values: false,
            rating: None,
            rating_note: None,
        };
        let variant = game.state.save.game.rules().variant();
        game.state.save.details.rated &= history.is_recording();
        game.rating = game.is_rated().then(|| history.list().rating(variant));
        game.state.resume(now);
        game
    }

    /// A game of the history. It keeps its place there, its rating, its series and its clocks.
    pub fn open(history: &History, id: Id, now: Timestamp) -> Result<Self> {
        let save = history.open(&id)?;
        let mut game = Self::new(history, save.clone(), now);
        (game.record.id, game.record.stored) = (Some(id), Some(save));
        game.rating_note = game.rating_change();
        Ok(game)
    }

    fn is_rated(&self) -> bool {
        self.state.save.details.rated && self.state.save.computer.is_some()
    }

    /// The player's side against the computer.
    fn own_side(&self) -> Option<Player> {
        let computer = self.state.save.computer;
        computer.map(|computer| computer.side.opponent())
    }

    fn computer_to_play(&self) -> Option<Computer> {
        let next = self.state.next_player();
        self.state.save.computer.filter(|c| next == Some(c.side))
    }

    /// The side to play, which must be a person's.
    fn person_to_play(&self) -> Result<Player> {
        let next = self.state.next_player().ok_or(IllegalPlay::GameOver)?;
        ensure!(
            self.computer_to_play().is_none(),
            "it is the computer's turn"
        );
        Ok(next)
    }

    /// How many turns an undo keeps. After a resignation or a loss on time, that is all of them.
    fn undo_point(&self) -> Option<usize> {
        let (save, own) = (&self.state.save, self.own_side());
        let by_person = |turn: &Turn| own.is_none_or(|own| own == turn.player);
        match save.status() == save.game.position().status() {
            true => save.game.turns().iter().rposition(by_person),
            false => Some(save.game.turns().len()),
        }
    }

    /// Help costs an unfinished game its rating.
    fn take_help(&mut self) {
        self.state.save.details.rated &= self.state.next_player().is_none();
    }

    fn changed_by_person(&mut self) {
        (self.is_touched, self.advice) = (true, Advice::default());
        self.rating_note = None;
    }

    fn carry_out(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        let rules = self.state.save.game.rules();
        match command {
            Command::Play { play } => {
                self.person_to_play()?;
                let played = self.state.play(play, now)?;
                self.changed_by_person();
                return Ok(Event::Played(played).into());
            }
            Command::Undo => return self.undo(now),
            Command::Redo => return self.redo(now),
            Command::Resign => {
                let side = self.own_side().or(self.state.next_player());
                self.state.resign(side.ok_or(IllegalPlay::GameOver)?, now)?;
                self.changed_by_person();
            }
            Command::Hint => {
                self.person_to_play()?;
                self.take_help();
                self.advice.wants_hint = true;
                return Ok(self.hint());
            }
            Command::Cancel => self.advice.wants_hint = false,
            Command::Values { on } => {
                self.shows_values = on;
                if on {
                    self.take_help();
                }
            }
            Command::Rematch => {
                let save = &self.state.save;
                // If Player 1 and Player 2 swapped, the score would name the wrong one.
                match save.computer.is_some() || save.details.names.iter().all(Option::is_some) {
                    true => self.begin(self.state.rematch().save, now)?,
                    false => self.begin(self.state.next_game(rules).save, now)?,
                }
            }
            Command::NextGame { rules } => self.begin(self.state.next_game(rules).save, now)?,
            Command::Review | Command::Analyze => {
                let (review, turns) = (command == Command::Review, self.state.save.game.turns());
                ensure!(
                    !review || !turns.is_empty(),
                    "no plays have been made, so there is nothing to review"
                );
                self.take_help();
                self.state.pause(now);
                let study = Target::study(self.export(now), self.record.stored_id(), review);
                return Ok(Reply::open(study));
            }
            Command::Download => return Ok(Then::Download(Box::new(self.export(now))).into()),
            Command::Close => self.state.pause(now),
            Command::Refresh => {}
            _ => return Err(not_here()),
        }
        Ok(Reply::default())
    }

    fn undo(&mut self, now: Timestamp) -> Result<Reply> {
        let keep = self.undo_point().context("there is nothing to undo")?;
        let had_clocks = self.state.save.details.clock.is_some();
        let undone = self.state.rewind(keep, now);
        self.take_help();
        self.changed_by_person();
        Ok(Reply::said(match &undone[..] {
            [] if had_clocks && self.state.save.details.clock.is_none() => {
                "The game goes on without clocks.".to_owned()
            }
            [] => "Took back the resignation.".to_owned(),
            turns => format!("Took back {}.", self.list(turns)),
        }))
    }

    fn redo(&mut self, now: Timestamp) -> Result<Reply> {
        let made = self.state.save.game.turns().len();
        ensure!(
            self.state.save.game.undone().len() > 0,
            "there is nothing to redo"
        );
        self.state.rewind(made, now);
        self.state.save.game.redo();
        while self.computer_to_play().is_some() && self.state.save.game.redo().is_some() {}
        self.state.resume(now);
        self.changed_by_person();
        let redone = self.list(&self.state.save.game.turns()[made..]);
        Ok(Reply::said(format!("Played {redone} again.")))
    }

    fn list(&self, turns: &[Turn]) -> String {
        let variant = self.state.save.game.rules().variant();
        words::plays(variant, turns.iter().map(|turn| turn.play))
    }

    /// The hint, once it has been asked for and found.
    fn hint(&self) -> Reply {
        self.shown_hint().map_or_else(Reply::default, |hint| {
            let said = Event::Said(view::hint_sentence(hint));
            let events = vec![Event::Hinted(hint.play), said];
            Reply { events, then: None }
        })
    }

    fn shown_hint(&self) -> Option<&Hint> {
        let found = self.advice.found.as_ref()?;
        self.advice.wants_hint.then_some(&found.hint)
    }

    /// Puts the next game of the series in place of this one.
    fn begin(&mut self, mut save: Save, now: Timestamp) -> Result<()> {
        ensure!(
            self.state.next_player().is_none(),
            "this game is not over yet"
        );
        if let Some(computer) = save.computer.as_mut().filter(|_| save.details.auto_level) {
            let variant = save.game.rules().variant();
            computer.level = self.history.level(LevelChoice::Auto, variant);
        }
        save.details.rated = may_be_rated(&save);
        *self = Self::new(&self.history, save, now);
        Ok(())
    }

    /// The game as a file for the user, without what only the history needs.
    fn export(&self, now: Timestamp) -> Save {
        let mut save = self.state.save.clone();
        let details = &mut save.details;
        (details.rated, details.auto_level) = (false, false);
        (details.series, details.clock) = (Score::default(), self.state.clock(now));
        save
    }

    /// Takes in what another program has done to the stored game.
    fn follow_history(&mut self) {
        match self.record.refresh() {
            None => {}
            Some(Change::Replaced(save)) => {
                (self.state, self.advice) = (GameState::new(*save), Advice::default());
                self.rating_note = self.rating_change();
            }
            Some(Change::Deleted) => {
                self.record.detach();
                (self.is_touched, self.state.save.details.rated) = (false, false);
                let note = "This game was deleted from the history. If you play on, it is kept \
                            again, but not rated.";
                self.rating_note = Some(note.to_owned());
            }
        }
    }

    /// Brings the history up to date, and gives what there is to say about the rating.
    fn store(&mut self, was_rated: bool, now: Timestamp) -> Option<String> {
        let save = &mut self.state.save;
        let has_result = |stored: &&Save| !matches!(stored.status(), Status::Next(_));
        let finished = self.record.stored.as_ref().filter(has_result);
        let note = match finished {
            // A result stands. Stepping through its plays changes nothing in the history.
            Some(stored) if main_line(&stored.game) == main_line(&save.game) => {
                let is_at_end = stored.game == save.game && stored.status() == save.status();
                save.details.rated = stored.details.rated && is_at_end;
                "The result stands. Another play begins a new game, which is not rated."
            }
            _ => {
                if finished.is_some() {
                    self.record.detach();
                }
                if self.is_touched || self.record.stored.is_some() {
                    self.record.store(save, now);
                }
                "This game is no longer rated."
            }
        };
        self.rating_note = match (was_rated, self.is_rated()) {
            (true, false) => Some(note.to_owned()),
            (true, true) if self.rating_note.is_some() => return None,
            (_, true) => self.rating_change(),
            (false, false) => return None,
        };
        self.rating_note.clone()
    }

    /// This reads the whole history, so it waits for the end of the game.
    fn rating_change(&self) -> Option<String> {
        let counts = self.is_rated() && self.state.next_player().is_none();
        let id = self.record.stored_id().filter(|_| counts)?;
        self.history.list().rating_change(id)
    }
}

impl Controller for GameController {
    fn apply(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        if matches!(command, Command::Refresh | Command::Close) {
            self.follow_history();
        }
        let starts_anew = matches!(command, Command::Rematch | Command::NextGame { .. });
        let was_rated = self.is_rated() && !starts_anew;
        self.state.resume(now);
        // Whatever the player meant to do, it came after their time was up.
        let mut reply = match self.state.tick(now) {
            true => {
                self.changed_by_person();
                Reply::default()
            }
            false => self.carry_out(command, now)?,
        };
        reply
            .events
            .extend(self.store(was_rated, now).map(Event::Said));
        Ok(reply)
    }

    fn view(&self, now: Timestamp) -> View {
        view::of(self, now)
    }

    fn task(&self) -> Option<Task> {
        let position = || self.state.save.game.position().clone();
        if let Some(computer) = self.computer_to_play() {
            let clock = self.state.save.details.clock;
            let time = clock.map(|c| c.left[computer.side.index()] / PLAYS_TO_BUDGET_FOR);
            return Some(Task::Play(position(), computer, time));
        }
        self.state.next_player()?;
        let is_wanted = self.advice.wants_hint || self.shows_values;
        (is_wanted && self.advice.found.is_none()).then(|| Task::Advise(position()))
    }

    fn accept(&mut self, finding: Finding, now: Timestamp) -> Reply {
        let (was_rated, position) = (self.is_rated(), self.state.save.game.position());
        match finding {
            Finding::Play(at, play) if at == *position && self.computer_to_play().is_some() => {
                let played = self.state.play(play, now).ok().map(Event::Played);
                let said = self.store(was_rated, now).map(Event::Said);
                let events = played.into_iter().chain(said).collect();
                Reply { events, then: None }
            }
            Finding::Analysis(at, insight) if at == *position => {
                self.advice.found = Some(insight);
                self.hint()
            }
            _ => Reply::default(),
        }
    }

    fn target(&self) -> Target {
        match self.record.stored_id() {
            Some(id) => Target::KeptGame { id: id.clone() },
            None => Target::NewGame {
                save: self.state.save.clone(),
            },
        }
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.state.deadline()
    }

    fn save(&self, now: Timestamp) -> Option<Save> {
        Some(self.export(now))
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.record.has_failed().then_some("the game")
    }
}
