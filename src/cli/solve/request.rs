//! The positions to solve, from the arguments or from standard input.

use std::iter::Peekable;

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::notation::{SolverReader, is_drawn_row};
use gridwright_solver::Position;
use gridwright_store::STANDARD_STREAM;
use gridwright_store::read::Lines;

/// A position of more characters is cut short where it is repeated. No valid one comes near.
const ECHO_LIMIT: usize = 1000;
/// No grid that the solver holds has this many rows.
const TALLEST_GRID: usize = 64;

type Requests = Box<dyn Iterator<Item = Result<Request>> + Send>;

/// One position as the user gave it.
pub struct Request {
    /// Where it came from.
    pub origin: Origin,
    /// Its text, as one field.
    pub text: String,
    /// The position, or what is wrong with it.
    pub position: Result<Position>,
}

/// An argument or a line: the word for it, and its number.
pub type Origin = (&'static str, usize);

/// The `arguments`, where `-` stands for the positions on standard input, as no argument does.
pub fn all(arguments: Vec<String>, reader: SolverReader) -> Result<Requests> {
    if arguments.is_empty() {
        return Ok(from_input(reader));
    }
    let from_stream = arguments.iter().filter(|text| *text == STANDARD_STREAM);
    if from_stream.count() > 1 {
        return Err(bad_input(
            "standard input can be read only once, so give - only once",
        ));
    }
    let requests = move |(text, number): (String, usize)| -> Requests {
        match text == STANDARD_STREAM {
            true => from_input(reader),
            false => Box::new([Ok(Request::new(("argument", number), &text, &reader))].into_iter()),
        }
    };
    Ok(Box::new(arguments.into_iter().zip(1..).flat_map(requests)))
}

/// A position for each line that is not blank, or for each drawn grid.
fn from_input(reader: SolverReader) -> Requests {
    let mut lines = Lines::stdin().zip(1..).peekable();
    let mut is_below_grid = false;
    Box::new(std::iter::from_fn(move || {
        let is_skipped =
            |line: &String| line.trim().is_empty() || is_below_grid && is_caption(line);
        let (line, number) = lines.find(|(line, _)| !line.as_ref().is_ok_and(is_skipped))?;
        is_below_grid = line.as_ref().is_ok_and(|line| is_drawn_row(line));
        Some(line.map(|line| match is_below_grid {
            true => Request::new(("line", number), &whole_grid(line, &mut lines), &reader),
            false => Request::new(("line", number), reader.without_score(&line), &reader),
        }))
    }))
}

/// The first row of a drawn grid, with the rows that follow it.
fn whole_grid(
    mut grid: String,
    lines: &mut Peekable<impl Iterator<Item = (Result<String>, usize)>>,
) -> String {
    let is_row = |(line, _): &(Result<String>, usize)| line.as_ref().is_ok_and(|l| is_drawn_row(l));
    for (row, _) in std::iter::from_fn(|| lines.next_if(is_row)).take(TALLEST_GRID) {
        grid.push('\n');
        grid.extend(row);
    }
    grid
}

/// Whether a line is one that the prompts print under a grid, and adds nothing to it.
fn is_caption(line: &str) -> bool {
    line.trim_start().starts_with("Player ") || line.split_whitespace().take(3).eq(["1", "2", "3"])
}

impl Request {
    fn new(origin: Origin, text: &str, reader: &SolverReader) -> Self {
        let mut field = reader.as_one_field(text);
        if field.len() > ECHO_LIMIT {
            field = field.chars().take(ECHO_LIMIT).collect();
        }
        Self {
            origin,
            text: field,
            position: reader.read(text),
        }
    }
}
