//! The exchanges that a game, an analysis board and a series of puzzles share.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_app::command::Command;
use gridwright_app::controller::{Event, Reply};
use gridwright_app::task::Task;
use gridwright_app::text::{printable, sentence};
use gridwright_app::{notation, words};
use gridwright_engine::Engine;
use gridwright_rules::{Level, Save};
use gridwright_store::read::typed_path;
use gridwright_store::saves::OpenBoard;

use super::printer::Printer;
use crate::cli::prompts::console::Console;
use crate::output::{note, progress, say, say_wrapped};

/// A conversation about one board.
pub struct Conversation<'a> {
    pub console: &'a mut Console,
    pub engine: &'a mut Engine,
    pub printer: &'a Printer,
    pub board: &'a mut OpenBoard,
    /// Whether the user has been told that the work is not being stored.
    has_warned: bool,
}

/// An answer's first word in lower case, and the rest as it was typed.
pub fn split(answer: &str) -> (String, Option<&str>) {
    match answer.split_once(char::is_whitespace) {
        Some((word, rest)) => (word.to_lowercase(), Some(rest.trim())),
        None => (answer.to_lowercase(), None),
    }
}

/// Gives the result of a command that was carried out, and says why if it was refused.
pub fn unless_refused<T>(result: Result<T, impl Display>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(cause) => say(printable(sentence(cause))).map(|()| None),
    }
}

/// Prints what an event says, if it says anything.
pub fn say_event(event: &Event) -> Result<()> {
    match event {
        Event::Said(text) | Event::Refused(text) => say_wrapped(&printable(text)),
        Event::Played(_) | Event::Hinted(_) => Ok(()),
    }
}

impl<'a> Conversation<'a> {
    pub fn new(
        console: &'a mut Console,
        engine: &'a mut Engine,
        printer: &'a Printer,
        board: &'a mut OpenBoard,
    ) -> Self {
        Self {
            console,
            engine,
            printer,
            board,
            has_warned: false,
        }
    }

    /// The game or the analysis as it stands.
    pub fn work(&self) -> Save {
        let position = || Save::new(self.board.view.game.clone(), None);
        self.board.work().unwrap_or_else(position)
    }

    /// Reads an answer that is no command as a play, or says why it is none.
    pub fn read_play(&self, answer: &str) -> Result<Option<Command>> {
        let rules = self.board.view.game.rules();
        let is_word = !answer.contains(|c: char| c.is_ascii_digit()) && answer.len() > 1;
        let complaint = match (notation::play(rules, answer), answer) {
            (Ok(play), _) => return Ok(Some(Command::Play { play })),
            (_, "") => "Nothing was entered. Type help for the commands.".to_owned(),
            _ if is_word => {
                format!("'{answer:.40}' is not a play or a command. Type help for the commands.")
            }
            // Without special discs, the cause itself quotes a stray letter.
            (Err(cause), _) if !rules.has_hands() && answer.starts_with(char::is_alphabetic) => {
                sentence(cause)
            }
            (Err(cause), _) => format!("'{answer:.40}' is not a play: {cause}."),
        };
        say(printable(complaint)).map(|()| None)
    }

    /// Carries out a command, or says why it was refused.
    pub fn send(&mut self, command: Command) -> Result<Option<Reply>> {
        let reply = unless_refused(self.board.apply(command))?;
        self.warn();
        Ok(reply)
    }

    /// Has the engine do the board's present task. Ctrl-C stops it, and then there is no reply.
    pub fn think(&mut self) -> Option<Reply> {
        let Some(task) = self.board.task() else {
            return Some(Reply::default());
        };
        let finding = self.console.interruptibly(|cancel| {
            // A level below the best answers at once, and a spinner would only flicker.
            let is_quick =
                matches!(task, Task::Play(_, computer, _) if computer.level < Level::Best);
            let _spinner = (!is_quick).then(|| progress(task.doing(), None));
            task.finish(self.engine, cancel)
        })??;
        let reply = self.board.accept(finding);
        self.warn();
        Some(reply)
    }

    /// Like [`Self::think`], for work that the user can do without.
    pub fn think_or_stop(&mut self) -> Result<Option<Reply>> {
        let reply = self.think();
        if reply.is_none() {
            self.board.apply(Command::Cancel)?;
            say("Stopped.")?;
        }
        Ok(reply)
    }

    fn warn(&mut self) {
        let warning = self.board.view.warning.as_ref();
        if let Some(warning) = warning.filter(|_| !self.has_warned) {
            note(format_args!("warning: {warning}"));
        }
        self.has_warned = warning.is_some();
    }

    /// The file that was named, or else the answer to a question. Enter names none.
    pub fn file(&mut self, named: Option<&str>, question: &str) -> Result<Option<PathBuf>> {
        match named {
            Some(name) => Ok(Some(typed_path(name))),
            None => (self.console).ask_for_file(format_args!("{question} (Enter goes back):")),
        }
    }

    /// Gives whether the work was saved. The user may back out, or keep what the file holds.
    pub fn save(&mut self, named: Option<&str>) -> Result<bool> {
        if let Some(file) = self.file(named, "File to save to")? {
            let question = format!("{} exists. Replace it? (y/n)", printable(file.display()));
            if !self.board.would_replace(&file) || self.console.confirm(question, Some(false))? {
                return match unless_refused(self.board.save(&file))? {
                    Some(()) => say(printable(words::saved(&file))).map(|()| true),
                    None => Ok(false),
                };
            }
        }
        say("Not saved.").map(|()| false)
    }

    /// Gives whether the work may be left. A save that fails keeps it open.
    pub fn offer_save(&mut self, what: &str) -> Result<bool> {
        let question = format_args!("Save {what} first? (y/n)");
        Ok(!self.console.confirm(question, None)? || self.save(None)?)
    }

    /// Gives whether the board may be left, which is asked only if the history could not keep it.
    pub fn may_leave(&mut self) -> Result<bool> {
        (self.board.unsaved()).map_or(Ok(true), |what| self.offer_save(what))
    }
}
