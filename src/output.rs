//! What leaves the program: results, notes and progress.

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::text::{printable, to_json};
use gridwright_store::STANDARD_STREAM;
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::write::{check_writable, is_stream, same_file};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// What follows the message about a file that was not replaced.
pub const FORCE_ADVICE: &str = "; name another file, or add --force to replace it";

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

/// Prints a value as one line of JSON.
pub fn say_json(value: &impl serde::Serialize) -> Result<()> {
    say(to_json(value))
}

/// Prints prose. On a terminal its lines break between words, and in a pipe it stays one line.
pub fn say_wrapped(prose: &str) -> Result<()> {
    say_indented("", prose)
}

/// The same, with an indent before each line.
pub fn say_indented(indent: &str, prose: &str) -> Result<()> {
    if !io::stdout().is_terminal() {
        return say(format_args!("{indent}{prose}"));
    }
    let lines = textwrap::Options::with_termwidth().initial_indent(indent);
    say(textwrap::fill(prose, lines.subsequent_indent(indent)))
}

/// Prints each paragraph as prose.
pub fn say_paragraphs<'a>(paragraphs: impl IntoIterator<Item = &'a String>) -> Result<()> {
    paragraphs.into_iter().try_for_each(|p| say_wrapped(p))
}

/// Prints an error, a warning or a figure on standard error, as plain text.
pub fn note(line: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Whether a person sits at both standard input and standard output.
pub fn on_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The flag of every command that writes a file.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct ForceFlag {
    /// Replace the output file, whatever it holds
    #[arg(long)]
    pub force: bool,
}

impl ForceFlag {
    /// Checks a command's output file, before the command does its work.
    ///
    /// It refuses a file that cannot be written, or that is one of the `inputs`. If the file holds
    /// anything, a terminal asks, and elsewhere [`OutputFile`]'s rule decides.
    pub fn output_file<'a>(
        self,
        path: &Path,
        kind: FileKind,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<OutputFile> {
        let name = printable(path.display());
        let is_output = |input: &Path| match input.as_os_str() == STANDARD_STREAM {
            true => same_file(path, Path::new("/dev/stdin")),
            false => same_file(path, input),
        };
        if !is_stream(path) && inputs.into_iter().any(is_output) {
            return Err(bad_input(format_args!(
                "{name} is an input of this command, so name another file for the output"
            )));
        }
        let mut file = OutputFile::new(path, kind, self.force);
        if on_terminal() && file.is_occupied() {
            check_writable(path)?;
            // The terminal's own line editing serves here, so that the full screen can follow.
            write!(io::stdout(), "{name} exists. Replace it? (y/n) ")?;
            io::stdout().flush()?;
            let mut answer = Vec::new();
            io::stdin().lock().read_until(b'\n', &mut answer)?;
            if !matches!(&answer.trim_ascii().to_ascii_lowercase()[..], b"y" | b"yes") {
                return Err(bad_input(format_args!("{name} was not replaced")));
            }
            file.allow();
        }
        file.check()?;
        Ok(file)
    }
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
