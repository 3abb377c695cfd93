//! What leaves the program: results, notes and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use anyhow::Result;
use gridwright_app::text::printable;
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
