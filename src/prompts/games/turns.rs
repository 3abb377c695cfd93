//! The turns of a game at the prompts, and what follows its end.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use gridwright_app::games::words;
use gridwright_app::games::{Command, Controller, Outcome};
use gridwright_app::text::{printable, sentence};
use gridwright_engine::Engine;
use gridwright_rules::{Computer, Play, Rules, Variant};
use gridwright_store::read::typed_path;

use super::{Printer, setup};
use crate::games::launch::Launch;
use crate::output::{say, say_wrapped};
use crate::prompts::console::{Choice, Console, on_terminal};

/// What a player typed on their turn.
enum Request {
    Do(Command),
    Play(Play),
    Save(Option<PathBuf>),
    Load(Option<PathBuf>),
    Hint,
    Help,
    Quit,
}

#[derive(Clone, Copy)]
enum Afterwards {
    Quit,
    Again,
    Save,
    Undo,
}

/// A conversation about one game after another.
pub struct Turns<'a> {
    console: &'a mut Console,
    controller: &'a mut Controller,
    launch: &'a mut Launch,
    printer: Printer,
    engine: Engine,
}

impl<'a> Turns<'a> {
    pub fn new(
        console: &'a mut Console,
        controller: &'a mut Controller,
        launch: &'a mut Launch,
    ) -> Self {
        Self {
            console,
            controller,
            printer: Printer::new(launch.variant, launch.looks.ascii)
                .paced(!launch.looks.no_animation),
            engine: Engine::new(launch.effort),
            launch,
        }
    }

    /// Plays until the players leave.
    pub fn run(mut self) -> Result<()> {
        self.printer.heading(self.controller)?;
        loop {
            self.guard_against_interrupts();
            say("")?;
            self.printer.board(self.controller)?;
            let flow = if self.controller.position().next_player().is_none() {
                self.ending()?
            } else if let Some(computer) = self.controller.computer_to_play() {
                self.computer_turn(computer)?;
                Continue(())
            } else {
                self.human_turn()?
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    /// Ctrl-C between prompts ends the process, so on a terminal `--save` is kept up to date.
    /// The save on exit reports any failure.
    fn guard_against_interrupts(&mut self) {
        if on_terminal() {
            let _ = self.launch.keeper.keep(self.controller);
        }
    }

    fn computer_turn(&mut self, computer: Computer) -> Result<()> {
        self.printer.status(self.controller)?;
        let (position, never) = (self.controller.position(), AtomicBool::new(false));
        let choice = self
            .engine
            .choose(position, computer.level, computer.seed, &never)
            .context("the computer found no play")?;
        self.attempt(Command::Play(computer.side, choice.play))
            .map(drop)
    }

    /// Asks until the position changes or the player quits.
    fn human_turn(&mut self) -> Result<ControlFlow<()>> {
        self.printer.status(self.controller)?;
        let side = self.controller.next_player().context("the game is over")?;
        let question = match self.controller.rules().specials().iter().next() {
            Some(disc) => format!(
                "Enter a play (such as 4 or {}4), save or help:",
                disc.letter()
            ),
            None => "Enter a column, save or help:".to_owned(),
        };
        loop {
            let changed = match self.console.ask_until(&question, read)? {
                Request::Do(command) => self.attempt(command)?,
                Request::Play(play) => self.attempt(Command::Play(side, play))?,
                Request::Load(file) => self.load(file)?,
                Request::Save(file) => self.save(file).map(|_| false)?,
                Request::Hint => self.hint().map(|()| false)?,
                Request::Help => self.printer.help(self.controller.rules()).map(|()| false)?,
                Request::Quit if self.may_quit()? => return Ok(Break(())),
                Request::Quit => false,
            };
            if changed {
                return Ok(Continue(()));
            }
        }
    }

    /// Carries out a command and says what happened, or why not. Gives whether it was done.
    fn attempt(&mut self, command: Command) -> Result<bool> {
        let outcome = self.controller.apply(command);
        match &outcome {
            Ok(Outcome::Played(played)) => self.printer.played(played)?,
            Ok(other) => say(printable(words::outcome(self.launch.variant, other)))?,
            Err(error) => say(printable(sentence(error)))?,
        }
        Ok(outcome.is_ok())
    }

    fn hint(&mut self) -> Result<()> {
        let never = AtomicBool::new(false);
        let hint = self.engine.hint(self.controller.position(), &never);
        let hint = hint.context("the computer found no play")?;
        say_wrapped(&format!("Hint: {}", hint.reason))
    }

    fn file(&mut self, given: Option<PathBuf>, question: &str) -> Result<Option<PathBuf>> {
        match given {
            Some(file) => Ok(Some(file)),
            None => self.console.ask_for_file(question),
        }
    }

    fn load(&mut self, file: Option<PathBuf>) -> Result<bool> {
        let Some(file) = self.file(file, "File to load (Enter goes back):")? else {
            return Ok(false);
        };
        match self.launch.keeper.load(&file, self.controller) {
            Ok(()) => say(printable(words::loaded(&file)))?,
            Err(error) => return say(printable(sentence(error))).map(|()| false),
        }
        self.printer.heading(self.controller).map(|()| true)
    }

    /// Gives whether the game was saved.
    fn save(&mut self, file: Option<PathBuf>) -> Result<bool> {
        if let Some(file) = self.file(file, "File to save to (Enter goes back):")? {
            let question = format!("{} exists. Replace it? (y/n)", printable(file.display()));
            if !self.launch.keeper.would_replace(&file)
                || self.console.confirm(question, Some(false))?
            {
                return match self.launch.keeper.save(&file, self.controller) {
                    Ok(()) => say(printable(words::saved(&file))).map(|()| true),
                    Err(error) => say(printable(sentence(error))).map(|()| false),
                };
            }
        }
        say("Not saved.").map(|()| false)
    }

    /// On a terminal, offers to save first. A save that fails keeps the game open.
    fn may_quit(&mut self) -> Result<bool> {
        if !on_terminal() || self.launch.keeper.exit_file().is_some() {
            return Ok(true);
        }
        let wanted = self.console.confirm("Save the game first? (y/n)", None)?;
        Ok(!wanted || self.save(None)?)
    }

    fn ending(&mut self) -> Result<ControlFlow<()>> {
        let rules = self.controller.rules();
        if rules.variant() == Variant::Connect4 {
            self.printer.victory(self.controller)?;
            if !self.console.confirm("Play again? (y/n)", None)? {
                return Ok(Break(()));
            }
            let rules = setup::size(self.console, Rules::standard(Variant::Connect4))?;
            let next = self.controller.next_game(rules);
            self.launch.keeper.replace(self.controller, next)?;
            return Ok(Continue(()));
        }
        self.printer.status(self.controller)?;
        let choices = [
            Choice::new("quit", "leave", Afterwards::Quit),
            Choice::new("again", "play again", Afterwards::Again),
            Choice::new("save", "save this game, to review it", Afterwards::Save),
            Choice::new("undo", "take back the last play", Afterwards::Undo),
        ];
        while on_terminal() {
            match self.console.choose("What next?", &choices)? {
                Afterwards::Quit => break,
                Afterwards::Again => {
                    let next = self.controller.next_game(rules);
                    self.launch.keeper.replace(self.controller, next)?;
                    return Ok(Continue(()));
                }
                Afterwards::Save => drop(self.save(None)?),
                Afterwards::Undo if self.attempt(Command::Undo)? => return Ok(Continue(())),
                Afterwards::Undo => {}
            }
        }
        Ok(Break(()))
    }
}

fn read(answer: &str) -> Result<Request, String> {
    let (word, rest) = answer
        .split_once(char::is_whitespace)
        .unwrap_or((answer, ""));
    let file = (!rest.is_empty()).then(|| typed_path(rest));
    Ok(match (word.to_lowercase().as_str(), file) {
        ("save", file) => Request::Save(file),
        ("load", file) => Request::Load(file),
        ("undo", None) => Request::Do(Command::Undo),
        ("redo", None) => Request::Do(Command::Redo),
        ("hint", None) => Request::Hint,
        ("help" | "?", None) => Request::Help,
        ("quit" | "exit" | "q", None) => Request::Quit,
        ("", _) => return Err("Nothing was entered. Type help for the commands.".into()),
        _ => Request::Play(play(answer)?),
    })
}

fn play(answer: &str) -> Result<Play, String> {
    let is_word = !answer.contains(|c: char| c.is_ascii_digit()) && answer.len() > 1;
    answer.parse().map_err(|cause| match is_word {
        true => format!("'{answer:.40}' is not a play or a command. Type help for the commands."),
        false => format!("'{answer:.40}' is not a play: {cause}."),
    })
}
