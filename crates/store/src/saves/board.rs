//! A board at a terminal: a session on the real clock, and the user's own files for it.

use std::path::Path;

use anyhow::Result;
use gridwright_app::command::Command;
use gridwright_app::controller::{Controller, Event, Reply};
use gridwright_app::history::History;
use gridwright_app::session::Session;
use gridwright_app::target::Target;
use gridwright_app::task::{Finding, Task};
use gridwright_app::text::sentence;
use gridwright_app::view::{Kind, View};
use gridwright_rules::Save;
use jiff::Timestamp;

use super::{load, load_as};
use crate::replace::OutputFile;
use crate::write::{OwnFiles, is_stream, same_file, write_file};

/// The files that the user has named for one board, so that no game is written over another.
#[derive(Clone, Debug, Default)]
pub struct SaveFiles {
    /// The files that this work was loaded from or saved to.
    own: OwnFiles,
    /// The file of `--save`, which is written on exit.
    exit: Option<OutputFile>,
    /// Whether that belongs to the present game, which was loaded from it or saved to it by name.
    owns_exit: bool,
}

impl SaveFiles {
    /// The files of work that is saved to this one on exit.
    pub fn saving_to(exit: Option<OutputFile>) -> Self {
        Self {
            exit,
            ..Self::default()
        }
    }

    /// Notes that the work was loaded from a file.
    pub fn loaded_from(&mut self, file: &Path) {
        self.adopt(file, true);
    }

    /// Writes a save to the exit file, if there is one.
    pub fn write_exit(&mut self, save: &Save) -> Result<()> {
        if let Some(exit) = &mut self.exit {
            exit.write(save.to_json())?;
            self.own.add(exit.path());
        }
        Ok(())
    }

    fn adopt(&mut self, file: &Path, owns_exit: bool) {
        self.own.add(file);
        if let Some(exit) = self.exit.as_mut().filter(|e| same_file(e.path(), file)) {
            exit.allow();
            self.owns_exit |= owns_exit;
        }
    }
}

/// A game, an analysis or a series of puzzles, as the prompts and the full screen hold it.
pub struct OpenBoard {
    /// The history that it is kept in.
    pub history: History,
    /// The view as of the last change.
    pub view: View,
    session: Session,
    files: SaveFiles,
    /// The work as it was opened, or last saved by name.
    saved: Option<Save>,
}

impl OpenBoard {
    /// Opens a board that has these files.
    pub fn open(history: &History, target: Target, files: SaveFiles) -> Result<Self> {
        let now = Timestamp::now();
        let session = Session::open(history, target, now)?;
        Ok(Self {
            history: history.clone(),
            view: session.view(now),
            saved: session.save(now),
            session,
            files,
        })
    }

    /// Carries out a command that was typed.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        let is_next_game = matches!(command, Command::Rematch | Command::NextGame { .. });
        let is_over = self.view.action(&Command::Rematch).is_some();
        let notice = (is_next_game && is_over).then(|| self.release_files(None));
        let notice = notice.transpose()?.flatten();
        let mut reply = self.session.apply(command, Timestamp::now())?;
        reply.events.extend(notice);
        Ok(self.changed(reply))
    }

    /// Carries out a command that was clicked in the present view.
    pub fn answer(&mut self, command: Command) -> Result<Reply> {
        let answered = self
            .session
            .answer(&self.view.at, command, Timestamp::now());
        answered
            .inspect_err(|_| self.update_view())
            .map(|reply| self.changed(reply))
    }

    /// What the engine should be working on now, if anything.
    pub fn task(&self) -> Option<Task> {
        self.session.task()
    }

    /// Takes in what the engine found.
    pub fn accept(&mut self, finding: Finding) -> Reply {
        let reply = self.session.accept(finding, Timestamp::now());
        self.changed(reply)
    }

    /// Moves the clocks in the view on.
    pub fn update_view(&mut self) {
        self.view = self.session.view(Timestamp::now());
    }

    /// The work as it stands, if it is a game or an analysis.
    pub fn work(&self) -> Option<Save> {
        self.session.save(Timestamp::now())
    }

    /// What would be lost with this board, because it is neither in the history nor in a file.
    pub fn unsaved(&self) -> Option<&'static str> {
        let is_editing = self.view.kind == Kind::Editor;
        self.session
            .unsaved()
            .filter(|_| is_editing || self.has_changed())
    }

    /// Whether it is saved to a file on exit.
    pub fn has_exit_file(&self) -> bool {
        self.files.exit.is_some()
    }

    /// Whether an unfinished game has plays that are in no file of the user's.
    pub fn has_plays_in_no_file(&self) -> bool {
        let goes_on = self.view.action(&Command::Resign).is_some();
        goes_on && self.has_changed() && !self.files.owns_exit
    }

    fn has_changed(&self) -> bool {
        let plays = |save: Save| (save.status(), save.game, save.variations);
        self.work().map(plays) != self.saved.clone().map(plays)
    }

    /// Whether saving here would replace other work. An analysis with a new start is other work.
    pub fn would_replace(&self, file: &Path) -> bool {
        let start = self.saved.as_ref().map(|saved| saved.game.start());
        match start == Some(self.view.game.start()) {
            true => self.files.own.would_replace(file),
            false => OwnFiles::default().would_replace(file),
        }
    }

    /// Writes the work to a file, which is its own from then on.
    pub fn save(&mut self, file: &Path) -> Result<()> {
        if let Some(work) = self.work() {
            write_file(file, work.to_json())?;
            self.saved = Some(work);
            self.files.adopt(file, self.history.is_recording());
        }
        Ok(())
    }

    /// Reads a save for this kind of board. A game takes only a save of the same game.
    pub fn read(&self, file: &Path) -> Result<Target> {
        Ok(match self.view.kind {
            Kind::Game => Target::loaded(load_as(file, self.view.game.rules().variant())?),
            _ => Target::study(load(file)?, None, false),
        })
    }

    /// Puts other work, which may have been read from a file, in place of this.
    pub fn replace(&mut self, target: Target, file: Option<&Path>) -> Result<Reply> {
        self.session.apply(Command::Close, Timestamp::now())?;
        let events = Vec::from_iter(self.release_files(file)?);
        *self = Self::open(&self.history, target, self.files.clone())?;
        file.inspect(|file| self.files.loaded_from(file));
        Ok(Reply { events, then: None })
    }

    /// Stops the clocks, and writes the exit file.
    pub fn close(&mut self) -> Result<()> {
        self.session.apply(Command::Close, Timestamp::now())?;
        self.write_exit_file()
    }

    fn write_exit_file(&mut self) -> Result<()> {
        self.work().map_or(Ok(()), |w| self.files.write_exit(&w))
    }

    /// Makes way for the next game. An exit file that belongs to this one is written for the last
    /// time, unless the user is going back to what it holds.
    fn release_files(&mut self, next_file: Option<&Path>) -> Result<Option<Event>> {
        let is_kept = |exit: &&OutputFile| !next_file.is_some_and(|f| same_file(f, exit.path()));
        let owned = self.files.exit.as_ref().filter(|_| self.files.owns_exit);
        let notice = owned.filter(is_kept).map(|exit| {
            let name = exit.path().display();
            format!("{name} keeps the earlier game, so this one will not be saved there on exit.")
        });
        if notice.is_some() {
            self.write_exit_file()?;
            self.files.exit = None;
        }
        self.files = SaveFiles::saving_to(self.files.exit.take());
        Ok(notice.map(Event::Said))
    }

    /// For a person, the exit file follows every play, so that a kill loses nothing.
    fn changed(&mut self, mut reply: Reply) -> Reply {
        let progress = |view: &View| (view.at.clone(), view.score);
        let before = progress(&self.view);
        self.update_view();
        let has_file = (self.files.exit.as_ref()).is_some_and(|exit| !is_stream(exit.path()));
        let is_due = has_file && self.history.is_recording() && progress(&self.view) != before;
        if is_due && let Err(cause) = self.write_exit_file() {
            reply.events.push(Event::Refused(sentence(cause)));
        }
        reply
    }
}
