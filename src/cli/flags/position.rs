//! The position that a game's command takes, from its argument or from standard input.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::notation::{self, Reader, SolverReader};
use gridwright_rules::{Game, Variant};
use gridwright_store::STANDARD_STREAM;
use gridwright_store::read::{Lines, MB, read_file};

use super::rules::{RulesFlags, warn_of_awkward_line};
use crate::output::note;

/// How long a pipe is watched for a position that the command was not told to read.
const WAIT_FOR_INPUT: Duration = Duration::from_millis(500);

/// A position, and how to read it.
#[derive(Args)]
pub struct PositionFlags {
    /// Plays such as 4,4,5,3, O4,B5 or 4453, a board with / between its rows, or - to read it from standard input
    position: Option<String>,
    /// Count the position's columns from 0
    #[arg(long)]
    zero_based: bool,
}

/// What a command does if it is given no position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfAbsent {
    /// Reads standard input, and asks if that is a terminal.
    Ask,
    /// Reads standard input unless it is a terminal. No input at all is the empty grid.
    ReadPipe,
    /// Takes the empty grid, unless text arrives that may have been meant as the position.
    ReadNothing,
}

impl PositionFlags {
    /// A position that some other flag gave.
    pub fn given(position: &str, zero_based: bool) -> Self {
        Self {
            position: Some(position.to_owned()),
            zero_based,
        }
    }

    /// Like [`Self::game`], for a command that goes on to read the keyboard. If the position came
    /// through a pipe, the terminal takes that pipe's place as standard input.
    pub fn game_for_keyboard(&self, variant: Variant, rules: &RulesFlags) -> Result<Game> {
        let game = self.game(variant, rules)?;
        #[cfg(unix)]
        if self.input(IfAbsent::ReadPipe).is_some()
            && io::stdout().is_terminal()
            && let Ok(terminal) = std::fs::File::open("/dev/tty")
        {
            rustix::stdio::dup2_stdin(terminal)?;
        }
        Ok(game)
    }

    /// The game that ends in the position. Without one, it reads a pipe or takes the empty grid.
    pub fn game(&self, variant: Variant, rules: &RulesFlags) -> Result<Game> {
        let (game, rest) = self.read(variant, rules, IfAbsent::ReadPipe)?;
        rest.map(|()| game)
    }

    /// The game as far as its first bad play, and the error of that play.
    pub fn read(
        &self,
        variant: Variant,
        rules: &RulesFlags,
        if_absent: IfAbsent,
    ) -> Result<(Game, Result<()>)> {
        let text = self.text(if_absent)?;
        let reader = Reader::under(rules.partial(variant)).zero_based(self.zero_based);
        // The output of `solve` may be piped in. Testing mode's own input is only a list of plays.
        let is_list = if_absent == IfAbsent::Ask && self.position.is_none();
        let is_piped = self.input(if_absent).is_some() && !is_list && variant == Variant::Connect4;
        let text = match SolverReader::new(rules.rows, rules.cols) {
            Ok(solver) if is_piped => solver.zero_based(self.zero_based).without_answer(&text),
            _ => &text,
        };
        let (reading, rest) = reader.read_partly(text)?;
        warn_of_awkward_line(reading.game.rules());
        if let Some(warning) = reading.warning {
            note(format_args!("warning: {warning}"));
        }
        Ok((reading.game, rest))
    }

    /// Standard input as a path, if the position is read from it.
    pub fn input(&self, if_absent: IfAbsent) -> Option<&'static Path> {
        let reads_input = match (&self.position, if_absent) {
            (Some(position), _) => position == STANDARD_STREAM,
            (None, IfAbsent::Ask) => true,
            (None, IfAbsent::ReadPipe) => !io::stdin().is_terminal(),
            (None, IfAbsent::ReadNothing) => false,
        };
        reads_input.then_some(Path::new(STANDARD_STREAM))
    }

    fn text(&self, if_absent: IfAbsent) -> Result<String> {
        let is_terminal = io::stdin().is_terminal();
        let Some(input) = self.input(if_absent) else {
            if self.position.is_none() && !is_terminal {
                refuse_unread_input()?;
            }
            return Ok(self.position.clone().unwrap_or_default());
        };
        let text = if is_terminal {
            ask()?
        } else {
            read_file(input, MB)?
        };
        if self.position.is_some() && text.trim().is_empty() {
            return Err(bad_input(
                "standard input holds no position; the empty grid is written 'empty'",
            ));
        }
        Ok(text)
    }
}

/// Refuses text on standard input. A pipe that stays open and silent must not hold the answer up.
fn refuse_unread_input() -> Result<()> {
    const ADVICE: &str = "give - as the position to read it, or empty for the empty grid";
    let (sender, has_text) = mpsc::channel();
    let is_blank = |bytes: &[u8]| bytes.trim_ascii().is_empty();
    thread::spawn(move || sender.send(!io::stdin().lock().fill_buf().map_or(true, is_blank)));
    match has_text.recv_timeout(WAIT_FOR_INPUT) {
        Ok(true) => Err(bad_input(format_args!(
            "standard input holds text, but no position is given: {ADVICE}"
        ))),
        Ok(false) => Ok(()),
        Err(_) => {
            note(format_args!(
                "note: this is for the empty grid, and standard input is not read: {ADVICE}"
            ));
            Ok(())
        }
    }
}

/// One typed line, or a pasted grid and all that follows it up to a blank line.
fn ask() -> Result<String> {
    note("Enter the position, such as 4,4,5,3. After a pasted grid, enter a blank line:");
    let mut lines = Lines::stdin();
    let mut text = lines.next().transpose()?.unwrap_or_default();
    if notation::is_drawn_row(&text) {
        for line in lines.take_while(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
        {
            text.push('\n');
            text += &line?;
        }
    }
    Ok(text)
}
