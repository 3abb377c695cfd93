//! Turns errors and users' text into text that is safe to show.

use std::fmt::Display;
use std::path::Path;

use crate::fault::bad_input;

/// The name that stands for standard input or standard output.
pub const STANDARD_STREAM: &str = "-";

/// What a message calls an input: its path, or "standard input" for `-`.
pub fn input_name(path: &Path) -> String {
    match path == Path::new(STANDARD_STREAM) {
        true => "standard input".to_owned(),
        false => path.display().to_string(),
    }
}

/// The text of a file's bytes. They must be UTF-8, or UTF-16 with a BOM: a guess at another
/// encoding would become permanent with the next save.
pub fn decode(path: &Path, bytes: &[u8]) -> anyhow::Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let is_damaged = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
    let line = text.lines().position(is_damaged).unwrap_or(0) + 1;
    let (name, encoding) = (input_name(path), encoding.name());
    Err(bad_input(format_args!(
        "cannot read {name}: line {line} is not {encoding} text; save the file as UTF-8"
    )))
}

/// Text that a terminal will only show: control and direction characters are escaped.
pub fn printable(text: impl Display) -> String {
    escaped(&text.to_string(), |c| c.escape_default().to_string())
}

fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match is_unprintable(character) {
            true => safe += &escape(character),
            false => safe.push(character),
        }
    }
    safe
}

fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A value as one line of JSON, in which the characters that [`printable`] escapes are escaped too.
pub fn to_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("it holds only text and numbers");
    escaped(&json, |c| format!("\\u{:04x}", u32::from(c)))
}

/// An error or a phrase as a sentence, with a capital and a full stop.
pub fn sentence(phrase: impl Display) -> String {
    let text = format!("{phrase:#}");
    let mut letters = text.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_stay_text() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
        assert_eq!(to_json(&"é\x1b\u{9b}\u{202e}"), r#""é\u001b\u009b\u202e""#);
    }
}
