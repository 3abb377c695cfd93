//! The analysis board at the prompts, on which a review is stepped through.

use anyhow::Result;
use gridwright_app::analysis::words;
use gridwright_app::command::Command;
use gridwright_app::controller::Then;
use gridwright_app::target::Target;
use gridwright_app::task::Task;

use super::conversation::{Conversation, say_event, split};
use super::report;
use crate::output::{say, say_wrapped};

const HELP: &str = "Commands of the analysis board, in any letter case:
  4               make a play; where another follows, it begins a variation
  Enter, back     go forward or back one play
  start, end      go to the start, or to the end of this line
  go 12           go to play 12 of the main line
  values, best    show every play's value; make the best play
  lines, other    list the variations; go to another one
  promote         make this line the main line
  delete          delete this play and what follows it
  undo, redo      take back the last change; make it again
  review          judge the main line, and go to your largest swing
  mistake         go to the next marked play
  why             make the next play of the line that shows why it is marked
  better          make the better play instead; Enter steps through its line
  retry, play     play against the computer from before this play, or from here
  paste TEXT      show a position: paste 4453
  copy            print this position as one line
  save FILE       save the game with its variations
  done, quit      go back; leave the program";

/// How the user left the board.
pub enum Exit {
    /// Back to where they came from.
    Back,
    Quit,
    /// To play this game against the computer.
    Play(Box<Target>),
}

impl Conversation<'_> {
    /// Shows the position in view with its values, or the review if the board was opened on one.
    /// Gives whether that was left to finish.
    pub fn introduce_analysis(&mut self) -> Result<bool> {
        if self.board.view.review.is_some() {
            return self.review();
        }
        report::position(self.printer, &self.board.view)?;
        self.values().map(|()| true)
    }

    /// Takes commands until the user leaves.
    pub fn study(&mut self) -> Result<Exit> {
        loop {
            let answer = self.console.ask(match self.board.view.review {
                Some(_) => {
                    "Enter steps on. Or a play, back, why, better, mistake, retry, done or help:"
                }
                None => "Enter steps on. Or a play, back, values, best, done or help:",
            })?;
            if let Some(exit) = self.answer_analysis(&answer)?
                && self.may_leave()?
            {
                return Ok(exit);
            }
        }
    }

    fn answer_analysis(&mut self, answer: &str) -> Result<Option<Exit>> {
        let (word, rest) = split(answer);
        let done = |()| None;
        let command = match (word.as_str(), rest) {
            ("done", None) => return Ok(Some(Exit::Back)),
            ("quit" | "exit" | "q", None) => return Ok(Some(Exit::Quit)),
            ("help" | "?", None) => return say(HELP).map(done),
            ("values" | "hint", None) => return self.values().map(done),
            ("review", None) => return self.review().map(|_| None),
            ("lines", None) => return say_wrapped(&words::lines(&self.board.view.moves)).map(done),
            ("copy", None) => {
                return say(self.board.view.position.clone().unwrap_or_default()).map(done);
            }
            ("save", file) => return self.save(file).map(|_| None),
            ("retry", None) => Command::Retry,
            ("play", None) => Command::PlayOn,
            ("" | "next", None) => Command::Forward,
            ("back", None) => Command::Back,
            ("start", None) => Command::Start,
            ("end", None) => Command::End,
            ("other", None) => Command::NextVariation,
            ("promote", None) => Command::Promote,
            ("delete", None) => Command::Delete,
            ("undo", None) => Command::Undo,
            ("redo", None) => Command::Redo,
            ("mistake", None) => Command::NextMistake,
            ("why", None) => Command::ReasonLine,
            ("better", None) => Command::BetterLine,
            ("best", None) if self.think_or_stop()?.is_some() => Command::PlayBest,
            ("best", None) => return Ok(None),
            ("go", number) => match number.and_then(|number| number.parse().ok()) {
                Some(plays) => Command::MainLine { plays },
                None => return say("Give the number of a play, as in: go 12").map(done),
            },
            ("paste", text) => Command::Paste {
                text: text.unwrap_or_default().to_owned(),
            },
            _ => match self.read_play(answer)? {
                Some(play) => play,
                None => return Ok(None),
            },
        };
        let Some(reply) = self.send(command)? else {
            return Ok(None);
        };
        if let Some(Then::Open(game)) = reply.then {
            return Ok(Some(Exit::Play(game)));
        }
        reply.events.iter().try_for_each(say_event)?;
        report::position(self.printer, &self.board.view).map(done)
    }

    /// The value of every play in view, and the coach's advice.
    fn values(&mut self) -> Result<()> {
        self.send(Command::Values { on: true })?;
        match self.think_or_stop()? {
            Some(_) => report::analysis(&self.board.view),
            None => Ok(()),
        }
    }

    /// Reviews the main line and shows its largest swing. Gives whether there is a review.
    fn review(&mut self) -> Result<bool> {
        self.send(Command::Review)?;
        if let Some(Task::Review(..)) = self.board.task() {
            self.think_or_stop()?;
        }
        report::review(self.printer, &self.board.view)?;
        Ok(self.board.view.review.is_some())
    }
}
