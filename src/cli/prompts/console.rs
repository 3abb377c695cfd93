//! Asks questions: with line editing on a terminal, and line by line through pipes.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridwright_app::text::printable;
use gridwright_store::read::{Lines, typed_path};

use super::keyboard::Keyboard;
pub use crate::output::on_terminal;
use crate::output::say;

/// Input has ended, or the user has pressed Ctrl-C. Questions pass this up as an error, and
/// [`until_input_ends`] makes it a normal exit.
#[derive(Debug, thiserror::Error)]
#[error("the input has ended")]
pub struct EndOfInput;

/// Turns the outcome of a conversation that stopped at the end of input into a success.
pub fn until_input_ends(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.is::<EndOfInput>() => Ok(()),
        other => other,
    }
}

/// One answer to a question with a list of answers: how it is typed, what it means, and its value.
pub type Choice<T> = (&'static str, &'static str, T);

/// Where answers come from. It reads ahead, so a run has only one.
pub enum Console {
    /// A terminal, with line editing and history.
    Terminal(Box<Keyboard>),
    /// Anything else.
    Pipe(Box<Lines>),
}

impl Console {
    /// The console of this process.
    pub fn open() -> Result<Self> {
        Ok(if on_terminal() {
            Self::Terminal(Box::new(Keyboard::open()?))
        } else {
            Self::Pipe(Box::new(Lines::stdin()))
        })
    }

    /// Prints the question on a line of its own, and gives the answer without spaces around it.
    pub fn ask(&mut self, question: impl Display) -> Result<String> {
        say(question)?;
        let answer = match self {
            Self::Pipe(lines) => lines.next().transpose()?,
            Self::Terminal(keyboard) => keyboard.read_line()?,
        };
        Ok(answer.ok_or(EndOfInput)?.trim().to_owned())
    }

    /// Does `work`, which is to give up once its flag is set. On a terminal Ctrl-C sets the flag,
    /// and then there is no result. Elsewhere Ctrl-C ends the process.
    pub fn interruptibly<T>(&mut self, work: impl FnOnce(&AtomicBool) -> T) -> Option<T> {
        match self {
            Self::Pipe(_) => Some(work(&AtomicBool::new(false))),
            Self::Terminal(keyboard) => keyboard.interruptibly(work),
        }
    }

    /// Asks until `read` accepts an answer, printing its complaint about each one that it refuses.
    pub fn ask_until<T, E: Display>(
        &mut self,
        question: impl Display,
        mut read: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T> {
        loop {
            match read(&self.ask(&question)?) {
                Ok(value) => return Ok(value),
                Err(complaint) => say(printable(format_args!("{complaint:#}")))?,
            }
        }
    }

    /// Asks for one of a list, by its number or the start of its name. Enter takes the first,
    /// and `quit` ends the conversation.
    pub fn choose<T: Copy>(&mut self, title: impl Display, choices: &[Choice<T>]) -> Result<T> {
        self.choose_or(title, choices, |_| None)
    }

    /// Like [`Console::choose`], but `other` may read or refuse an answer that is not on the list.
    /// It is given the answer in lower case, without spaces.
    pub fn choose_or<T: Copy>(
        &mut self,
        title: impl Display,
        choices: &[Choice<T>],
        other: impl Fn(&str) -> Option<Result<T, String>>,
    ) -> Result<T> {
        say(title)?;
        let width = choices.iter().map(|c| c.0.len()).max().unwrap_or(0);
        for ((name, meaning, _), number) in choices.iter().zip(1_usize..) {
            say(format_args!("  {number}) {name:width$}  {meaning}"))?;
        }
        let count = choices.len();
        let chosen = self.ask_until(format_args!("Choose 1 to {count} [1]:"), |answer| {
            let typed = answer.to_lowercase().replace(' ', "");
            let mut named = choices.iter().filter(|c| c.0.starts_with(&typed));
            let choice = match answer.parse::<usize>() {
                Ok(number) => choices.get(number.wrapping_sub(1)),
                Err(_) => named
                    .next()
                    .filter(|_| typed.is_empty() || named.next().is_none()),
            };
            match choice {
                Some(&(.., value)) => Ok(Some(value)),
                None if typed == "quit" || typed == "q" => Ok(None),
                None => other(&typed)
                    .unwrap_or_else(|| Err(format!("'{answer:.40}' is not one of the choices.")))
                    .map(Some),
            }
        })?;
        Ok(chosen.ok_or(EndOfInput)?)
    }

    /// Asks for a file. A blank answer names none.
    pub fn ask_for_file(&mut self, question: impl Display) -> Result<Option<PathBuf>> {
        let answer = self.ask(question)?;
        Ok((!answer.is_empty()).then(|| typed_path(&answer)))
    }

    /// Asks for yes or no. Enter takes the default, if there is one.
    pub fn confirm(&mut self, question: impl Display, default: Option<bool>) -> Result<bool> {
        self.ask_until(question, |answer| {
            match answer.to_lowercase().as_str() {
                "y" | "yes" => Some(true),
                "n" | "no" => Some(false),
                "" => default,
                _ => None,
            }
            .ok_or("Please answer y or n.")
        })
    }
}
