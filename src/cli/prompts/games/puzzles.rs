//! One puzzle after another at the prompts.

use std::ops::ControlFlow::{self, Break, Continue};

use anstyle::Style;
use anyhow::Result;
use gridwright_app::command::Command;
use gridwright_app::controller::Event;
use gridwright_app::view::MarkerKind;
use gridwright_app::{notation, words};

use super::conversation::Conversation;
use crate::cli::prompts::console::EndOfInput;
use crate::output::{say, say_paragraphs, say_wrapped};

const HELP: &str = "Commands, in any letter case:
  4          make a play; in LineUp also B4, M4 or E4
  hint       explain the idea, then give the column; the puzzle is then not rated
  solution   give up, and see the solution
  retry      take back a wrong answer; only the first try is rated
  next       go on to another puzzle
  copy       print this position as one line, for analyze
  quit       leave
\"Win in 3\" counts your own plays, the winning one included.";

impl Conversation<'_> {
    /// Sets puzzles until the player leaves or there are no more.
    pub fn train(&mut self) -> Result<()> {
        say_wrapped(&self.board.view.subtitle)?;
        loop {
            self.finish_tasks()?;
            let (view, bold) = (&self.board.view, Style::new().bold());
            if !view.can_play {
                return say_wrapped(&view.status);
            }
            say(format_args!("\n{bold}{}{bold:#}", view.title))?;
            self.show_puzzle()?;
            self.say_notes()?;
            if self.solve()?.is_break() {
                return Ok(());
            }
        }
    }

    /// Lets the engine do all that the session needs of it. Ctrl-C ends the session.
    fn finish_tasks(&mut self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        while self.board.task().is_some() {
            events.extend(self.think().ok_or(EndOfInput)?.events);
        }
        Ok(events)
    }

    fn show_puzzle(&self) -> Result<()> {
        self.show_grid()?;
        say_wrapped(&self.board.view.status)
    }

    /// The grid, with the threats if a lesson marks them.
    fn show_grid(&self) -> Result<()> {
        let view = &self.board.view;
        let mut kinds = view.markers.iter().map(|marker| marker.kind);
        match kinds.any(|kind| matches!(kind, MarkerKind::Threat(_))) {
            true => self.printer.marked_board(&view.game, None),
            false => self.printer.position(&view.game),
        }
    }

    fn say_notes(&self) -> Result<()> {
        say_paragraphs(&self.board.view.notes)
    }

    /// Takes answers until the player goes on to the next puzzle, or leaves.
    fn solve(&mut self) -> Result<ControlFlow<()>> {
        loop {
            let view = &self.board.view;
            let is_wrong = !view.can_play && view.action(&Command::Solution).is_some();
            let answer = self.console.ask(match (view.can_play, is_wrong) {
                (true, _) => "Enter a play, hint, solution, next, help or quit:",
                (_, true) => "Enter goes on to the next puzzle. Or retry, solution or quit:",
                _ => "Enter goes on to the next puzzle. Or retry or quit:",
            })?;
            let command = match (answer.to_lowercase().as_str(), view.can_play) {
                ("quit" | "exit" | "q", _) => return Ok(Break(())),
                ("help" | "?", _) => say(HELP).map(|()| None)?,
                ("copy", _) => say(notation::line(&view.game)).map(|()| None)?,
                ("hint", _) => Some(Command::Hint),
                ("solution", _) => Some(Command::Solution),
                ("retry" | "undo", _) => Some(Command::Retry),
                ("", false) | ("next" | "skip", _) => {
                    // Nobody should leave a puzzle that they got wrong without seeing its solution.
                    if is_wrong && self.send(Command::Solution)?.is_some() {
                        self.say_notes()?;
                    }
                    return self.send(Command::Next).map(|_| Continue(()));
                }
                _ => self.read_play(&answer)?,
            };
            command.map_or(Ok(()), |command| self.attempt(command))?;
        }
    }

    /// Carries out a command, and shows what came of it.
    fn attempt(&mut self, command: Command) -> Result<()> {
        let Some(reply) = self.send(command.clone())? else {
            return Ok(());
        };
        match command {
            Command::Hint => return self.say_notes(),
            Command::Retry => return self.show_puzzle(),
            _ => {}
        }
        let mut events = [reply.events, self.finish_tasks()?].concat();
        // A refutation or a solution is played out, so that the grid shows where it leads.
        while self.board.view.action(&Command::Forward).is_some() {
            events.extend(self.board.apply(Command::Forward)?.events);
        }
        let view = &self.board.view;
        let played = events.iter().filter_map(|event| match event {
            Event::Played(played) => Some(played.turn.play),
            _ => None,
        });
        let plays = words::plays(view.game.rules().variant(), played);
        say_wrapped(&format!("After {plays}:"))?;
        self.show_grid()?;
        self.say_notes()?;
        match view.can_play {
            true => Ok(()),
            false => say_wrapped(&view.subtitle),
        }
    }
}
