//! The analysis board at the prompts, on which a review is stepped through.

use anyhow::Result;
use gridwright_app::games::Controller;
use gridwright_app::study::{AnalysisBoard, BoardCommand, words};
use gridwright_app::task::Task;
use gridwright_app::text::printable;
use gridwright_engine::Engine;
use gridwright_store::saves;
use gridwright_store::write::OwnFiles;

use super::dialogs::{self, unless_refused};
use super::printer::Printer;
use super::report;
use crate::cli::prompts::console::{Console, on_terminal};
use crate::output::{say, say_wrapped};

const HELP: &str = "Commands of the analysis board, in any letter case:
  4               make a play; where another follows, it begins a variation
  Enter, back     go forward or back one play
  start, end      go to the start, or to the end of this line
  go 12           go to play 12 of the main line
  values, best    show every play's value; make the best play
  lines, other    list the variations; go to another one
  promote         make this line the main line
  delete, undo    delete this play and what follows it; take that back
  review          judge the main line, and go to its largest swing
  mistake         go to the next marked play
  better          make the better play instead; Enter steps through its line
  retry, play     play against the computer from before this play, or from here
  paste TEXT      show a position: paste 4453
  copy            print this position as one line
  save FILE       save the game with its variations
  done, quit      go back; leave the program";

/// How the user left the board.
pub enum Leaving {
    /// Back to where they came from.
    Back,
    Quit,
    /// To play this game against the computer.
    Play(Box<Controller>),
}

/// A conversation about one analysis board.
pub struct Explorer<'a> {
    console: &'a mut Console,
    engine: &'a mut Engine,
    printer: &'a Printer,
    board: AnalysisBoard,
    own_files: OwnFiles,
}

impl<'a> Explorer<'a> {
    pub fn new(
        console: &'a mut Console,
        engine: &'a mut Engine,
        printer: &'a Printer,
        board: AnalysisBoard,
    ) -> Self {
        Self {
            console,
            engine,
            printer,
            board,
            own_files: OwnFiles::default(),
        }
    }

    /// Takes commands until the user leaves.
    pub fn run(mut self) -> Result<Leaving> {
        loop {
            let question = match self.board.review() {
                Some(_) => "Enter steps on. Or a play, back, better, mistake, retry, done or help:",
                None => "Enter steps on. Or a play, back, values, best, done or help:",
            };
            let answer = self.console.ask(question)?;
            if let Some(leaving) = self.obey(&answer)?
                && self.may_leave()?
            {
                return Ok(leaving);
            }
        }
    }

    fn obey(&mut self, answer: &str) -> Result<Option<Leaving>> {
        let (rules, (word, rest)) = (self.board.game().rules(), dialogs::split(answer));
        let play = |game: Result<Controller>| {
            unless_refused(game).map(|game| game.map(|game| Leaving::Play(Box::new(game))))
        };
        match (word.as_str(), rest) {
            ("done", None) => return Ok(Some(Leaving::Back)),
            ("quit" | "exit" | "q", None) => return Ok(Some(Leaving::Quit)),
            ("retry", None) => return play(self.board.retry()),
            ("play", None) => return play(self.board.play_on()),
            ("" | "next", None) => self.step(BoardCommand::Forward)?,
            ("back", None) => self.step(BoardCommand::Back)?,
            ("start", None) => self.step(BoardCommand::Start)?,
            ("end", None) => self.step(BoardCommand::End)?,
            ("other", None) => self.step(BoardCommand::NextVariation)?,
            ("promote", None) => self.step(BoardCommand::Promote)?,
            ("delete", None) => self.step(BoardCommand::Delete)?,
            ("undo", None) => self.step(BoardCommand::Undo)?,
            ("mistake", None) => self.step(BoardCommand::NextMistake)?,
            ("better", None) => self.step(BoardCommand::BetterLine)?,
            ("best", None) if self.think()? => self.step(BoardCommand::PlayBest)?,
            ("best", None) => {}
            ("go", number) => match number.and_then(|number| number.parse().ok()) {
                Some(plays) => self.step(BoardCommand::MainLine(plays))?,
                None => say("Give the number of a play, as in: go 12")?,
            },
            ("paste", text) => {
                if unless_refused(self.board.paste(text.unwrap_or_default()))?.is_some() {
                    self.show()?;
                }
            }
            ("values" | "hint", None) => self.values()?,
            ("review", None) => drop(self.review()?),
            ("lines", None) => say_wrapped(&words::lines(&self.board.view().moves))?,
            ("copy", None) => say(self.board.copy())?,
            ("save", file) => drop(self.save(file)?),
            ("help" | "?", None) => say(HELP)?,
            _ => match dialogs::read_play(rules, answer) {
                Ok(play) => self.step(BoardCommand::Play(play))?,
                Err(complaint) => say(printable(complaint))?,
            },
        }
        Ok(None)
    }

    fn step(&mut self, command: BoardCommand) -> Result<()> {
        match unless_refused(self.board.apply(command))? {
            Some(_) => self.show(),
            None => Ok(()),
        }
    }

    /// The position in view, and the review's word on it.
    pub fn show(&self) -> Result<()> {
        report::view(self.printer, &self.board)
    }

    /// Has the engine do one task of the board's, and gives whether it was left to finish.
    fn think(&mut self) -> Result<bool> {
        let Some(task) = self.board.task() else {
            return Ok(true);
        };
        match dialogs::think(self.console, self.engine, &task) {
            Some(finding) => self.board.accept(finding),
            None => {
                self.board.abandon_review();
                return say("Stopped.").map(|()| false);
            }
        }
        Ok(true)
    }

    /// The value of every play in view, and the coach's advice.
    pub fn values(&mut self) -> Result<()> {
        match self.think()? {
            true => report::analysis(&self.board),
            false => Ok(()),
        }
    }

    /// Reviews the main line and shows its largest swing. Gives whether there is a review.
    pub fn review(&mut self) -> Result<bool> {
        unless_refused(self.board.apply(BoardCommand::Review))?;
        if let Some(Task::Review(_)) = self.board.task() {
            self.think()?;
        }
        report::review(self.printer, &self.board)?;
        Ok(self.board.review().is_some())
    }

    fn save(&mut self, named: Option<&str>) -> Result<bool> {
        let would_replace = |file: &_| self.own_files.would_replace(file);
        let Some(file) = dialogs::file_to_save(self.console, named, would_replace)? else {
            return Ok(false);
        };
        let is_saved = dialogs::report_save(&file, saves::store(&file, &self.board.save()))?;
        if is_saved {
            self.own_files.add(&file);
            self.board.mark_saved();
        }
        Ok(is_saved)
    }

    fn may_leave(&mut self) -> Result<bool> {
        let is_at_risk = on_terminal() && self.board.has_unsaved_work();
        let question = "Save your variations first? (y/n) [n]";
        Ok(!is_at_risk || !self.console.confirm(question, Some(false))? || self.save(None)?)
    }
}
