//! Says what is wrong with text that is not JSON, for the slips that people make by hand.

use crate::Invalid;

/// The parser's error, with the cause in plain words where it is a common one.
pub(super) fn fault(text: &str, error: &serde_json::Error) -> Invalid {
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let (before, rest) = text.split_at_checked(offset).unwrap_or((text, ""));
    let cause = match rest.chars().next() {
        _ if text.trim().is_empty() => return Invalid::new("it is empty"),
        _ if error.is_eof() => "the text ends before every bracket and quote is closed",
        Some('/' | '#') => "JSON has no comments, so take this one out",
        Some(']' | '}') if before.trim_end().ends_with(',') => {
            "a trailing comma comes before this bracket, and JSON allows none"
        }
        Some('\'' | '\u{2018}' | '\u{201c}' | '\u{201d}') => "JSON needs straight double quotes",
        Some('{' | '"') if before.trim_end().ends_with(['}', ']', '"']) => {
            "a comma may be missing before this"
        }
        _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => "a number must be finite",
        _ => return Invalid::new(format!("it is not JSON: {error}")),
    };
    let (line, column) = (error.line(), error.column());
    Invalid::new(format!(
        "it is not JSON: line {line} column {column}: {cause}"
    ))
}
