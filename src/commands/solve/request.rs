//! The positions to solve, from the arguments or from standard input.

use anyhow::Result;
use gridwright_solver::{Position, Size};
use gridwright_store::read::Lines;

/// A position of more characters is cut short where it is repeated. No valid one comes near.
const ECHO_LIMIT: usize = 1000;

/// One position as the user gave it.
pub struct Request {
    /// Where it came from: `line 3` or `argument 1`.
    pub origin: String,
    /// Its text, without spaces or a second field.
    pub text: String,
    /// The position, or what is wrong with it.
    pub position: Result<Position, String>,
}

/// The `arguments`, or if there are none, the lines of standard input that are not blank.
pub fn all(arguments: Vec<String>, size: Size) -> Box<dyn Iterator<Item = Result<Request>> + Send> {
    if !arguments.is_empty() {
        let request = move |(text, number): (String, u64)| {
            Ok(Request::new(format!("argument {number}"), &text, 1, size))
        };
        return Box::new(arguments.into_iter().zip(1..).map(request));
    }
    let lines = Lines::stdin().zip(1_u64..);
    let lines = lines.filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    Box::new(
        lines
            .map(move |(line, number)| Ok(Request::new(format!("line {number}"), &line?, 2, size))),
    )
}

impl Request {
    /// Reads the first of at most `most_fields`. Spaces beside a comma do not end a field.
    fn new(origin: String, line: &str, most_fields: usize, size: Size) -> Self {
        let mut joined = String::new();
        for piece in line.split_inclusive(',') {
            joined += piece.trim_end_matches(',').trim();
            joined.extend(piece.ends_with(',').then_some(','));
        }
        let mut fields = joined.split_whitespace();
        let text = fields.next().unwrap_or_default();
        let position = if fields.count() < most_fields {
            Position::parse(size, text).map_err(|error| error.to_string())
        } else {
            Err("spaces do not separate plays; write 4453 or 4,4,5,3".to_owned())
        };
        Self {
            origin,
            text: text.chars().take(ECHO_LIMIT).collect(),
            position,
        }
    }
}
