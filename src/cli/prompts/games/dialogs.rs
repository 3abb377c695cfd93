//! The small exchanges that a game, an analysis board and a training session share.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::notation;
use gridwright_app::task::{Finding, Task};
use gridwright_app::text::{printable, sentence};
use gridwright_engine::Engine;
use gridwright_rules::{Level, Play, Rules};
use gridwright_store::read::typed_path;

use crate::cli::prompts::console::Console;
use crate::output::{progress, say};

/// An answer's first word in lower case, and the rest as it was typed.
pub fn split(answer: &str) -> (String, Option<&str>) {
    match answer.split_once(char::is_whitespace) {
        Some((word, rest)) => (word.to_lowercase(), Some(rest.trim())),
        None => (answer.to_lowercase(), None),
    }
}

/// Reads an answer that is no command as a play.
pub fn read_play(rules: Rules, answer: &str) -> Result<Play, String> {
    let is_word = !answer.contains(|c: char| c.is_ascii_digit()) && answer.len() > 1;
    notation::play(rules, answer).map_err(|cause| match (answer, is_word) {
        ("", _) => "Nothing was entered. Type help for the commands.".to_owned(),
        (_, true) => {
            format!("'{answer:.40}' is not a play or a command. Type help for the commands.")
        }
        // Without special discs, the cause itself quotes a stray letter.
        _ if !rules.has_hands() && answer.starts_with(char::is_alphabetic) => sentence(cause),
        (_, false) => format!("'{answer:.40}' is not a play: {cause}."),
    })
}

/// Gives the result of a command that was carried out, and says why if it was refused.
pub fn unless_refused<T>(result: Result<T, impl Display>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(cause) => say(printable(sentence(cause))).map(|()| None),
    }
}

/// Waits for the engine. Ctrl-C stops it, and then there is no finding.
pub fn think(console: &mut Console, engine: &mut Engine, task: &Task) -> Option<Finding> {
    console.interruptibly(|cancel| {
        // A level below the best answers at once, and a spinner would only flicker.
        let is_quick = matches!(task, Task::Play(_, computer, _) if computer.level < Level::Best);
        let _spinner = (!is_quick).then(|| progress(task.doing(), None));
        task.finish(engine, cancel)
    })?
}

/// The file that was named, or else the answer to a question. Enter names none.
pub fn file(console: &mut Console, named: Option<&str>, question: &str) -> Result<Option<PathBuf>> {
    match named {
        Some(name) => Ok(Some(typed_path(name))),
        None => console.ask_for_file(format_args!("{question} (Enter goes back):")),
    }
}

/// The file to save to, unless the user backs out, or would rather not replace what it holds.
pub fn file_to_save(
    console: &mut Console,
    named: Option<&str>,
    would_replace: impl Fn(&Path) -> bool,
) -> Result<Option<PathBuf>> {
    if let Some(file) = file(console, named, "File to save to")? {
        let question = format!("{} exists. Replace it? (y/n)", printable(file.display()));
        if !would_replace(&file) || console.confirm(question, Some(false))? {
            return Ok(Some(file));
        }
    }
    say("Not saved.").map(|()| None)
}

/// Says that a file was written, or why not, and gives whether it was.
pub fn report_save(file: &Path, written: Result<()>) -> Result<bool> {
    match unless_refused(written)? {
        Some(()) => say(printable(words::saved(file))).map(|()| true),
        None => Ok(false),
    }
}
