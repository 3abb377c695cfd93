//! One puzzle after another at the prompts.

use std::ops::ControlFlow::{self, Break, Continue};

use anstyle::Style;
use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::study::{self, Stage, Training, TrainingCommand};
use gridwright_app::text::printable;
use gridwright_engine::Engine;
use gridwright_store::history::History;

use super::dialogs::{self, unless_refused};
use super::printer::Printer;
use crate::cli::prompts::console::{Console, EndOfInput};
use crate::output::{note, say, say_wrapped};

const HELP: &str = "Commands, in any letter case:
  4          make a play; in LineUp also B4, M4 or E4
  hint       explain the idea, then give the column; the puzzle is then not rated
  solution   give up, and see the solution
  retry      take back a wrong answer; only the first try is rated
  next       go on to another puzzle
  copy       print this position as one line, for analyze
  quit       leave
\"Win in 3\" counts your own plays, the winning one included.";

/// A conversation about one puzzle after another.
pub struct Trainer<'a> {
    pub console: &'a mut Console,
    pub training: Training,
    pub engine: Engine,
    pub printer: Printer,
    /// Where the tries are recorded, if a person is making them.
    pub history: Option<History>,
}

impl Trainer<'_> {
    /// Sets puzzles until the player leaves or there are no more.
    pub fn run(mut self) -> Result<()> {
        say_wrapped(&self.training.view().summary)?;
        while self.set_puzzle()?.is_continue() && self.solve()?.is_continue() {}
        Ok(())
    }

    /// Lets the engine do all that the session needs of it. Ctrl-C ends the session.
    fn think(&mut self) -> Result<()> {
        while let Some(task) = self.training.task() {
            let finding = dialogs::think(self.console, &mut self.engine, &task);
            self.training.accept(finding.ok_or(EndOfInput)?);
        }
        if let (Some(attempt), Some(history)) = (self.training.take_attempt(), &self.history)
            && let Err(error) = history.record(&attempt)
        {
            note(format_args!("warning: this try is not recorded: {error:#}"));
        }
        Ok(())
    }

    fn set_puzzle(&mut self) -> Result<ControlFlow<()>> {
        self.think()?;
        let (view, bold) = (self.training.view(), Style::new().bold());
        if view.stage == Stage::Exhausted {
            return say_wrapped(&view.prompt).map(Break);
        }
        say(format_args!("\n{bold}Puzzle {}{bold:#}", view.number))?;
        self.draw()?;
        say_wrapped(&view.prompt).map(Continue)
    }

    fn draw(&self) -> Result<()> {
        self.training
            .game()
            .map_or(Ok(()), |game| self.printer.position(game))
    }

    /// Takes answers until the player goes on to the next puzzle, or leaves.
    fn solve(&mut self) -> Result<ControlFlow<()>> {
        while let Some(game) = self.training.game() {
            let (rules, stage) = (game.rules(), self.training.view().stage);
            let answer = self.console.ask(match stage {
                Stage::Solving => "Enter a play, hint, solution, next, help or quit:",
                Stage::Solved | Stage::Shown => {
                    "Enter goes on to the next puzzle. Or retry or quit:"
                }
                _ => "Enter goes on to the next puzzle. Or retry, solution or quit:",
            })?;
            match (answer.to_lowercase().as_str(), stage) {
                ("quit" | "exit" | "q", _) => return Ok(Break(())),
                ("help" | "?", _) => say(HELP)?,
                ("copy", _) => say(gridwright_app::notation::line(game))?,
                ("hint", _) => self.attempt(TrainingCommand::Hint)?,
                ("solution", _) => self.attempt(TrainingCommand::Solution)?,
                ("retry" | "undo", _) => self.attempt(TrainingCommand::Retry)?,
                ("", Stage::Solved | Stage::Shown | Stage::Slower | Stage::Failed)
                | ("next" | "skip", _) => break,
                _ => match dialogs::read_play(rules, &answer) {
                    Ok(play) => self.attempt(TrainingCommand::Play(play))?,
                    Err(complaint) => say(printable(complaint))?,
                },
            }
        }
        // Nobody should leave a puzzle that they got wrong without having seen its solution.
        if let (Stage::Failed | Stage::Slower, Some(puzzle)) =
            (self.training.view().stage, self.training.puzzle())
        {
            say_wrapped(&study::words::solution(puzzle))?;
        }
        self.training.apply(TrainingCommand::Next)?;
        Ok(Continue(()))
    }

    /// Carries out a command, and shows what came of it.
    fn attempt(&mut self, command: TrainingCommand) -> Result<()> {
        if unless_refused(self.training.apply(command))?.is_none() {
            return Ok(());
        }
        self.think()?;
        let view = self.training.view();
        match command {
            TrainingCommand::Hint => return say_wrapped(&view.verdict),
            TrainingCommand::Retry => return self.draw().and_then(|()| say_wrapped(&view.prompt)),
            _ => {}
        }
        // A refutation or a solution is played out, so that the grid shows where it leads.
        let mut line = Vec::new();
        while self.training.view().can_step {
            line.extend(
                self.training
                    .apply(TrainingCommand::Step)?
                    .map(|made| made.turn.play),
            );
        }
        if let Some(game) = self.training.game().filter(|_| !line.is_empty()) {
            let answer = match command {
                TrainingCommand::Play(play) => Some(play),
                _ => None,
            };
            let plays = words::plays(game.rules().variant(), answer.into_iter().chain(line));
            say_wrapped(&format!("After {plays}:"))?;
        }
        self.draw()?;
        say_wrapped(&view.verdict)?;
        match view.stage {
            Stage::Solving => Ok(()),
            _ => say_wrapped(&view.summary),
        }
    }
}
