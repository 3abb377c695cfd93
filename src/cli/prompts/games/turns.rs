//! The turns of a game at the prompts, and what follows its end.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Context, Result};
use gridwright_app::games::{Command, Controller, Outcome, words};
use gridwright_app::study::AnalysisBoard;
use gridwright_app::text::{printable, sentence};
use gridwright_engine::Engine;
use gridwright_rules::{Player, Rules, Variant};

use super::dialogs::{self, unless_refused};
use super::explorer::{Explorer, Leaving};
use super::printer::Printer;
use super::{report, setup};
use crate::cli::prompts::console::{Choice, Console, EndOfInput, on_terminal};
use crate::launch::Launch;
use crate::output::{note, say, say_wrapped};

#[derive(Clone, Copy)]
enum Afterwards {
    Quit,
    Again,
    Save,
    Undo,
    Review,
}

/// What an answer led to.
enum Then {
    /// The same question.
    AskAgain,
    /// The grid, and whoever is to play.
    Redraw,
    Quit,
}

impl Then {
    fn redraw_if(changed: bool) -> Self {
        if changed {
            Self::Redraw
        } else {
            Self::AskAgain
        }
    }
}

/// A conversation about one game after another.
pub struct Turns<'a> {
    console: &'a mut Console,
    controller: &'a mut Controller,
    launch: &'a mut Launch,
    printer: Printer,
    engine: Engine,
    /// Whether the game was rated when it was last kept.
    was_rated: bool,
    /// Whether the user has been told that it could not be kept.
    has_warned: bool,
}

impl<'a> Turns<'a> {
    pub fn new(
        console: &'a mut Console,
        controller: &'a mut Controller,
        launch: &'a mut Launch,
    ) -> Self {
        Self {
            printer: Printer::new(launch.variant, launch.looks.ascii)
                .paced(!launch.looks.no_animation),
            engine: Engine::new(launch.effort),
            was_rated: controller.is_rated(),
            has_warned: false,
            console,
            controller,
            launch,
        }
    }

    /// Plays until the players leave.
    pub fn run(mut self) -> Result<()> {
        self.printer.heading(self.controller)?;
        loop {
            self.keep()?;
            say("")?;
            self.printer.board(self.controller.game())?;
            let flow = match self.controller.next_player() {
                None => self.ending()?,
                Some(_) if self.controller.computer_to_play().is_some() => self.computer_turn()?,
                Some(side) => self.human_turn(side)?,
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    /// On a terminal, stores the game after every change, so that a kill loses nothing.
    fn keep(&mut self) -> Result<()> {
        if !on_terminal() {
            return Ok(());
        }
        if let Err(error) = self.launch.keeper.keep(self.controller)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            note(format_args!("warning: {error:#}"));
        }
        let is_rated = self.controller.is_rated();
        match std::mem::replace(&mut self.was_rated, is_rated) && !is_rated {
            true => say(words::NOT_RATED),
            false => Ok(()),
        }
    }

    /// Has the engine do what the game needs of it. Ctrl-C stops it, and then there is no outcome.
    fn think(&mut self) -> Option<Outcome> {
        let task = self.controller.task()?;
        let finding = dialogs::think(self.console, &mut self.engine, &task)?;
        self.controller.accept(finding)
    }

    fn computer_turn(&mut self) -> Result<ControlFlow<()>> {
        self.printer.status(self.controller)?;
        let outcome = self.think().ok_or(EndOfInput)?;
        self.tell(&outcome).map(Continue)
    }

    /// Asks until the position changes or the player quits.
    fn human_turn(&mut self, side: Player) -> Result<ControlFlow<()>> {
        self.printer.status(self.controller)?;
        let question = match self.controller.rules().specials().iter().next() {
            Some(disc) => format!(
                "Enter a play (such as 4 or {}4), save or help:",
                disc.letter()
            ),
            None => "Enter a column, save or help:".to_owned(),
        };
        loop {
            let answer = self.console.ask(&question)?;
            match self.obey(side, &answer)? {
                Then::AskAgain => self.keep()?,
                Then::Redraw => return Ok(Continue(())),
                Then::Quit => return Ok(Break(())),
            }
        }
    }

    fn obey(&mut self, side: Player, answer: &str) -> Result<Then> {
        let (rules, (word, rest)) = (self.controller.rules(), dialogs::split(answer));
        match (word.as_str(), rest) {
            ("save", file) => drop(self.save(file)?),
            ("load", file) => return self.load(file).map(Then::redraw_if),
            ("undo", None) => return self.attempt(Command::Undo),
            ("redo", None) => return self.attempt(Command::Redo),
            ("resign", None) => return self.attempt(Command::Resign(side)),
            ("hint", None) => self.hint()?,
            ("values", None) => self.values()?,
            ("review", None) => return self.study(true),
            ("analyze" | "analyse", None) => return self.study(false),
            ("help" | "?", None) => self.printer.help(rules)?,
            ("quit" | "exit" | "q", None) if self.may_quit()? => return Ok(Then::Quit),
            ("quit" | "exit" | "q", None) => {}
            _ => match dialogs::read_play(rules, answer) {
                Ok(play) => return self.attempt(Command::Play(side, play)),
                Err(complaint) => say(printable(complaint))?,
            },
        }
        Ok(Then::AskAgain)
    }

    /// Carries out a command and says what happened, or why not.
    fn attempt(&mut self, command: Command) -> Result<Then> {
        match unless_refused(self.controller.apply(command))? {
            Some(outcome) => self.tell(&outcome).map(|()| Then::Redraw),
            None => Ok(Then::AskAgain),
        }
    }

    fn tell(&self, outcome: &Outcome) -> Result<()> {
        match outcome {
            Outcome::Played(played) => self.printer.played(played),
            other => say_wrapped(&words::outcome_in(self.controller, other)),
        }
    }

    fn hint(&mut self) -> Result<()> {
        match self.controller.ask_for_hint()?.or_else(|| self.think()) {
            Some(hint) => self.tell(&hint),
            None => {
                self.controller.withdraw_hint();
                say("Stopped.")
            }
        }
    }

    fn values(&mut self) -> Result<()> {
        self.controller.show_values(true)?;
        self.think();
        let shown = match self.controller.values() {
            Some(values) => report::values(self.launch.variant, values),
            None => say("Stopped."),
        };
        self.controller.show_values(false).and(shown)
    }

    /// Opens the game on the analysis board. In a pipe a review only prints, so that the next line
    /// of a script is still an answer to the game.
    fn study(&mut self, reviews: bool) -> Result<Then> {
        if reviews && self.controller.game().turns().is_empty() {
            return say(report::NOTHING_TO_REVIEW).map(|()| Then::AskAgain);
        }
        self.controller.take_help()?;
        self.keep()?;
        let board = AnalysisBoard::new(self.controller.save());
        let mut explorer = Explorer::new(self.console, &mut self.engine, &self.printer, board);
        match reviews {
            true if !explorer.review()? || !on_terminal() => return Ok(Then::AskAgain),
            true => {}
            false => explorer.show().and_then(|()| explorer.values())?,
        }
        match explorer.run()? {
            Leaving::Back => Ok(Then::Redraw),
            Leaving::Quit if self.may_quit()? => Ok(Then::Quit),
            Leaving::Quit => Ok(Then::Redraw),
            Leaving::Play(next) => self.replace(*next, true).map(|()| Then::Redraw),
        }
    }

    fn load(&mut self, named: Option<&str>) -> Result<bool> {
        let Some(file) = dialogs::file(self.console, named, "File to load")? else {
            return Ok(false);
        };
        let opened = gridwright_store::saves::load_as(&file, self.launch.variant);
        let Some(save) = unless_refused(opened)? else {
            return Ok(false);
        };
        if on_terminal()
            && self.launch.keeper.would_lose_work(self.controller)
            && !self.offer_save()?
        {
            return Ok(false);
        }
        let loaded = self.launch.keeper.take_up(&file, save, self.controller);
        if unless_refused(loaded)?.is_none() {
            return Ok(false);
        }
        say(printable(words::loaded(&file)))?;
        self.introduce(true).map(|()| true)
    }

    fn replace(&mut self, next: Controller, with_heading: bool) -> Result<()> {
        self.launch.keeper.replace(self.controller, next)?;
        self.introduce(with_heading)
    }

    /// Says what there is to know of a game that has taken another's place.
    fn introduce(&mut self, with_heading: bool) -> Result<()> {
        self.was_rated = self.controller.is_rated();
        if let Some(notice) = self.launch.keeper.take_notice() {
            say_wrapped(&printable(notice))?;
        }
        match with_heading {
            true => self.printer.heading(self.controller),
            false => Ok(()),
        }
    }

    /// Gives whether the game was saved.
    fn save(&mut self, named: Option<&str>) -> Result<bool> {
        let keeper = &mut self.launch.keeper;
        match dialogs::file_to_save(self.console, named, |file| keeper.would_replace(file))? {
            Some(file) => dialogs::report_save(&file, keeper.save(&file, self.controller)),
            None => Ok(false),
        }
    }

    /// Gives whether the game may be left. A save that fails keeps it open.
    fn offer_save(&mut self) -> Result<bool> {
        let wanted = self.console.confirm("Save the game first? (y/n)", None)?;
        Ok(!wanted || self.save(None)?)
    }

    fn may_quit(&mut self) -> Result<bool> {
        Ok(!on_terminal() || self.launch.keeper.exit_file().is_some() || self.offer_save()?)
    }

    fn ending(&mut self) -> Result<ControlFlow<()>> {
        // Connect 4 is played as a series, with a score. LineUp is one game, unless a person asks.
        let is_series = self.launch.variant == Variant::Connect4;
        match is_series {
            true => self.printer.victory(self.controller)?,
            false => self.printer.status(self.controller)?,
        }
        if let Some(news) = self.launch.keeper.rating_news(self.controller) {
            say_wrapped(&news)?;
        }
        loop {
            let then = match self.ask_afterwards(is_series)? {
                Afterwards::Quit => Then::Quit,
                Afterwards::Again => self.play_again(is_series).map(|()| Then::Redraw)?,
                Afterwards::Save => self.save(None).map(|_| Then::AskAgain)?,
                Afterwards::Undo => self.attempt(Command::Undo)?,
                Afterwards::Review => self.study(true)?,
            };
            match then {
                Then::AskAgain => {}
                Then::Redraw => return Ok(Continue(())),
                Then::Quit => return Ok(Break(())),
            }
        }
    }

    fn ask_afterwards(&mut self, is_series: bool) -> Result<Afterwards> {
        if is_series {
            if on_terminal() {
                say("You may also type review, save or undo.")?;
            }
            return self.console.ask_until("Play again? (y/n)", |answer| {
                match answer.to_lowercase().as_str() {
                    "y" | "yes" => Ok(Afterwards::Again),
                    "n" | "no" => Ok(Afterwards::Quit),
                    "review" => Ok(Afterwards::Review),
                    "save" if on_terminal() => Ok(Afterwards::Save),
                    "undo" if on_terminal() => Ok(Afterwards::Undo),
                    _ => Err(sentence("please answer y or n")),
                }
            });
        }
        let choices = [
            Choice::new("quit", "leave", Afterwards::Quit),
            Choice::new("again", "play again", Afterwards::Again),
            Choice::new("save", "save this game to a file", Afterwards::Save),
            Choice::new("undo", "take back the last play", Afterwards::Undo),
            Choice::new("review", "see where the game turned", Afterwards::Review),
        ];
        match on_terminal() {
            true => self.console.choose("What next?", &choices),
            false => Ok(Afterwards::Quit),
        }
    }

    fn play_again(&mut self, asks_size: bool) -> Result<()> {
        let rules = match asks_size {
            true => setup::size(self.console, Rules::standard(self.launch.variant))?,
            false => self.controller.rules(),
        };
        let mut next = self.controller.next_game(rules);
        self.launch.follow_rating(&mut next);
        let level = |game: &Controller| game.save().computer.map(|computer| computer.level);
        let has_new_level = level(&next) != level(self.controller);
        self.replace(next, has_new_level)
            .context("cannot begin the next game")
    }
}
