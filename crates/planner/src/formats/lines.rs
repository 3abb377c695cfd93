//! The lines of a grid file in text.

use std::borrow::Cow;

/// How many lines show what kind of text a file is.
const SAMPLE_LINES: usize = 100;

/// The text without a byte order mark, and with line feeds if its lines end in a lone CR.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    match !text.contains('\n') && text.contains('\r') {
        true => text.replace('\r', "\n").into(),
        false => text.into(),
    }
}

/// The text after its first lines.
pub(super) fn after_lines(text: &str, count: usize) -> &str {
    let skipped = text.split_inclusive('\n').take(count);
    &text[skipped.map(str::len).sum()..]
}

/// The first lines that are not blank.
pub(super) fn sample(text: &str) -> Vec<&str> {
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    filled.take(SAMPLE_LINES).collect()
}
