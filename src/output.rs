//! What leaves the program: results, notes, progress and files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Buffered standard output, for bulk results without colour. Flush it, or errors are lost.
pub fn stdout() -> BufWriter<io::Stdout> {
    BufWriter::with_capacity(64 * 1024, io::stdout())
}

/// Prints a line on standard output. Colour codes are dropped where colour is not wanted.
pub fn say(line: impl Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes())?;
    Ok(out.flush()?)
}

/// Prints prose. On a terminal its lines break between words, and in a pipe it stays one line.
pub fn say_wrapped(prose: &str) -> Result<()> {
    match io::stdout().is_terminal() {
        true => say(textwrap::fill(prose, textwrap::termwidth())),
        false => say(prose),
    }
}

/// Prints an error, a warning or a figure on standard error, as plain text.
pub fn note(line: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Text that a terminal will show and not obey: control and direction characters are escaped.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// An error or a phrase as a sentence, with a capital and a full stop.
pub fn sentence(phrase: impl Display) -> String {
    let text = format!("{phrase:#}");
    let mut letters = text.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

/// A progress bar over `total` steps, or a spinner if that is unknown. It is drawn on standard
/// error, only on a terminal, and clears itself when dropped.
pub fn progress(what: &str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{prefix} [{bar:30}] {pos}/{len} {elapsed} {msg}",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} {prefix} {elapsed} {msg}",
        ),
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is fixed")
        .progress_chars("=> ");
    let bar = bar
        .with_style(style)
        .with_prefix(what.to_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Replaces a file in one step: after a kill or on a full disk, the old one is whole.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a file that could not be written, before there is any work to lose.
pub fn check_writable(path: &Path) -> Result<()> {
    begin(path)
        .and_then(|file| Ok(file.discard()?))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let mut file = begin(path)?;
    file.write_all(contents)?;
    Ok(file.commit()?)
}

fn begin(path: &Path) -> Result<AtomicWriteFile> {
    // A rename replaces whatever has the name, so look through links and spare devices.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if let Ok(existing) = fs::metadata(&path) {
        ensure!(existing.is_file(), "it is not a plain file");
        ensure!(!existing.permissions().readonly(), "it is read-only");
    }
    Ok(AtomicWriteFile::open(&path)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_stay_text() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    }
}
