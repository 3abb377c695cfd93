//! The turns of a game at the prompts, and what follows its end.

use anyhow::Result;
use gridwright_app::command::Command;
use gridwright_app::controller::{Event, Reply, Then};
use gridwright_app::target::Target;
use gridwright_app::text::{printable, sentence};
use gridwright_app::words::{self, Names};
use gridwright_rules::{Rules, Variant};
use gridwright_store::saves::{OpenBoard, SaveFiles};

use super::analysis::Exit;
use super::conversation::{Conversation, say_event, split, unless_refused};
use super::{report, setup};
use crate::cli::prompts::console::{EndOfInput, on_terminal};
use crate::output::say;

#[derive(Clone, Copy)]
enum Afterwards {
    Quit,
    Again,
    Save,
    Undo,
    Review,
}

/// What an answer led to.
enum Next {
    /// The same question.
    AskAgain,
    /// The grid and whoever is to play, and then what there is to say of the result.
    Redraw(Vec<Event>),
    Quit,
}

impl Conversation<'_> {
    /// Plays one game after another, until the players leave.
    pub fn play(&mut self) -> Result<()> {
        self.printer.heading(&self.work())?;
        let mut next = Next::Redraw(Vec::new());
        loop {
            match next {
                Next::Quit => return Ok(()),
                Next::Redraw(events) => self.show_game(&events)?,
                Next::AskAgain => {}
            }
            next = match (self.is_over(), self.board.view.can_play) {
                (true, _) => self.after_the_game()?,
                (false, true) => self.human_turn()?,
                (false, false) => {
                    let reply = self.think().ok_or(EndOfInput)?;
                    self.tell(reply)?
                }
            };
        }
    }

    /// An analysis that no game lies under, until the user leaves it or plays on from it.
    pub fn study_alone(&mut self) -> Result<()> {
        self.introduce_analysis()?;
        match self.study()? {
            Exit::Play(game) => self.board.replace(*game, None).and_then(|_| self.play()),
            Exit::Back | Exit::Quit => Ok(()),
        }
    }

    fn is_over(&self) -> bool {
        self.board.view.action(&Command::Rematch).is_some()
    }

    /// Connect 4 is played as a series, with a score. LineUp is one game, unless a person asks.
    fn is_series(&self) -> bool {
        self.board.view.game.rules().variant() == Variant::Connect4
    }

    fn show_game(&self, events: &[Event]) -> Result<()> {
        let (view, save) = (&self.board.view, self.work());
        say("")?;
        self.printer.board(&view.game)?;
        match self.is_over() && self.is_series() {
            true => self.printer.victory(&save, view.score)?,
            false => self.printer.status(&save)?,
        }
        events.iter().try_for_each(say_event)
    }

    /// Says what happened. What there is to say of a result waits until the result has been shown.
    fn tell(&self, reply: Reply) -> Result<Next> {
        let (names, mut later) = (Names::formal(&self.work()), Vec::new());
        for event in reply.events {
            match event {
                Event::Played(played) => self.printer.played(&played, &names)?,
                event if self.is_over() => later.push(event),
                event => say_event(&event)?,
            }
        }
        Ok(Next::Redraw(later))
    }

    /// Carries out a command that changes the game, and says what happened or why not.
    fn change(&mut self, command: Command) -> Result<Next> {
        (self.send(command)?).map_or(Ok(Next::AskAgain), |reply| self.tell(reply))
    }

    fn human_turn(&mut self) -> Result<Next> {
        let rules = self.board.view.game.rules();
        let answer = self.console.ask(match rules.specials().iter().next() {
            Some(disc) => format!(
                "Enter a play (such as 4 or {}4), save or help:",
                disc.letter()
            ),
            None => "Enter a column, save or help:".to_owned(),
        })?;
        // The player's time may have run out while the question stood.
        if self.board.view.seats[0].clock.is_some() {
            let reply = self.board.apply(Command::Refresh)?;
            if self.is_over() {
                return self.tell(reply);
            }
        }
        let (word, rest) = split(&answer);
        match (word.as_str(), rest) {
            ("save", file) => drop(self.save(file)?),
            ("load", file) => return self.load(file),
            ("undo", None) => return self.change(Command::Undo),
            ("redo", None) => return self.change(Command::Redo),
            ("resign", None) => return self.change(Command::Resign),
            ("hint", None) => self.advise(Command::Hint)?,
            ("values", None) => {
                self.advise(Command::Values { on: true })?;
                report::values(&self.board.view)?;
                self.send(Command::Values { on: false })?;
            }
            ("review", None) => return self.open_analysis(Command::Review),
            ("analyze" | "analyse", None) => return self.open_analysis(Command::Analyze),
            ("help" | "?", None) => self.printer.help(rules)?,
            ("quit" | "exit" | "q", None) if self.may_quit()? => return Ok(Next::Quit),
            ("quit" | "exit" | "q", None) => {}
            _ => {
                return (self.read_play(&answer)?)
                    .map_or(Ok(Next::AskAgain), |play| self.change(play));
            }
        }
        Ok(Next::AskAgain)
    }

    fn advise(&mut self, command: Command) -> Result<()> {
        let replies = [self.send(command)?, self.think_or_stop()?];
        let mut events = replies.iter().flatten().flat_map(|reply| &reply.events);
        events.try_for_each(say_event)
    }

    /// Opens the game on the analysis board. In a pipe a review only prints, so that the next line
    /// of a script is still an answer to the game.
    fn open_analysis(&mut self, command: Command) -> Result<Next> {
        let only_prints = command == Command::Review && !on_terminal();
        let reply = self.send(command)?.unwrap_or_default();
        reply.events.iter().try_for_each(say_event)?;
        let Some(Then::Open(target)) = reply.then else {
            return Ok(Next::AskAgain);
        };
        let board = &mut OpenBoard::open(&self.board.history, *target, SaveFiles::default())?;
        let mut study = Conversation::new(self.console, self.engine, self.printer, board);
        let stays = study.introduce_analysis()? && !only_prints;
        let exit = stays.then(|| study.study()).transpose()?;
        self.send(Command::Refresh)?;
        match exit {
            None => Ok(Next::AskAgain),
            Some(Exit::Quit) if self.may_quit()? => Ok(Next::Quit),
            Some(Exit::Play(game)) if self.may_leave()? => self.replace(*game, None),
            Some(_) => Ok(Next::Redraw(Vec::new())),
        }
    }

    fn load(&mut self, named: Option<&str>) -> Result<Next> {
        if let Some(file) = self.file(named, "File to load")?
            && let Some(target) = unless_refused(self.board.read(&file))?
            && (!on_terminal()
                || !self.board.has_plays_in_no_file()
                || self.offer_save("the game")?)
        {
            return self.replace(target, Some(&file));
        }
        Ok(Next::AskAgain)
    }

    fn replace(&mut self, target: Target, file: Option<&std::path::Path>) -> Result<Next> {
        let Some(reply) = unless_refused(self.board.replace(target, file))? else {
            return Ok(Next::AskAgain);
        };
        file.map_or(Ok(()), |file| say(printable(words::loaded(file))))?;
        reply.events.iter().try_for_each(say_event)?;
        self.printer.heading(&self.work())?;
        Ok(Next::Redraw(Vec::new()))
    }

    fn may_quit(&mut self) -> Result<bool> {
        Ok(!on_terminal() || self.board.has_exit_file() || self.offer_save("the game")?)
    }

    fn after_the_game(&mut self) -> Result<Next> {
        match self.ask_afterwards()? {
            Afterwards::Save => self.save(None).map(|_| Next::AskAgain),
            Afterwards::Undo => self.change(Command::Undo),
            Afterwards::Review => self.open_analysis(Command::Review),
            _ if !self.may_leave()? => Ok(Next::AskAgain),
            Afterwards::Quit => Ok(Next::Quit),
            Afterwards::Again => self.play_again(),
        }
    }

    fn ask_afterwards(&mut self) -> Result<Afterwards> {
        if self.is_series() {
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
            ("quit", "leave", Afterwards::Quit),
            ("again", "play again", Afterwards::Again),
            ("save", "save this game to a file", Afterwards::Save),
            ("undo", "take back the last play", Afterwards::Undo),
            ("review", "see where the game turned", Afterwards::Review),
        ];
        match on_terminal() {
            true => self.console.choose("What next?", &choices),
            false => Ok(Afterwards::Quit),
        }
    }

    /// The sides stay as they are, because a script's next answers are written for them.
    fn play_again(&mut self) -> Result<Next> {
        let before = self.work();
        let rules = match self.is_series() {
            true => setup::size(self.console, Rules::standard(Variant::Connect4))?,
            false => before.game.rules(),
        };
        let next = self.change(Command::NextGame { rules })?;
        let (now, level) = (self.work(), before.computer.map(|computer| computer.level));
        if now.computer.map(|computer| computer.level) != level {
            self.printer.heading(&now)?;
        }
        Ok(next)
    }
}
