//! Pictures in text: a character for each cell, with no header.

use super::characters::CharacterGrid;
use super::grid_file::GridFile;
use super::lines::{after_lines, sample, with_line_feeds};
use super::lookup::{Lookup, needs_meaning};
use super::moving_ai::starts_as_map;
use super::numbers::{Histogram, Numbers};
use super::options::ReadOptions;
use super::table;
use crate::{Argument, Invalid, Tile};

impl GridFile {
    /// Reads a picture in text. `.` and space are free, `#` and `@` are wall, and a digit is a
    /// number as in [`GridFile::from_csv`]. Short rows end in wall. Any other character needs the
    /// legend.
    ///
    /// Text that starts as a Moving AI map is read as one, and cells that have spaces, commas or
    /// tabs between them are read as a table.
    pub fn from_text(text: &str, options: impl Into<ReadOptions>) -> Result<Self, Invalid> {
        let (text, options) = (with_line_feeds(text), options.into());
        if starts_as_map(&text) {
            return Self::from_moving_ai(&text, options);
        }
        let rest = after_lines(&text, options.skip_rows.unwrap_or(0));
        if is_table(rest, &options) {
            return table::read(&text, &options, symbol_meaning).map_err(|cause| {
                match cause.remedies().is_empty() && !rest.contains([',', ';', '\t']) {
                    true => cause.with_remedy([Argument::free("space")], "if the spaces are floor"),
                    false => cause,
                }
            });
        }
        if options.skip_columns.is_some_and(|count| count > 0) {
            return Err(Invalid::new(
                "it is a picture, and only a table has columns to leave out",
            ));
        }
        let picture = rest.trim_matches(['\r', '\n']);
        let above = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        let first_line = 1 + text[..above].matches('\n').count();
        let lines = (first_line..).zip(picture.lines());

        let legend = Lookup::new(&options.legend, &options.places);
        check_blanks(picture, lines.clone(), &legend)?;
        let numbers = digits(picture, &legend)?;
        let width = picture.lines().map(|line| line.chars().count()).max();
        let height = picture.lines().count();
        let meaning = |character: char| match character.to_digit(10) {
            Some(digit) => numbers.meaning(digit.into()).map(Some),
            None => Ok((legend.character(character))
                .or_else(|| symbol_meaning(character.encode_utf8(&mut [0; 4])))),
        };
        let mut grid = CharacterGrid::new(width.unwrap_or(0), height, &legend, meaning)?;
        for (number, line) in lines {
            let may_be_title = number == first_line && has_word(line);
            grid.push_row(number, line)
                .map_err(|cause| match may_be_title {
                    true => {
                        cause.with_remedy([Argument::SkipRows(number)], "if the line is a title")
                    }
                    false => cause,
                })?;
        }
        grid.finish()
    }
}

fn symbol_meaning(symbol: &str) -> Option<Tile> {
    match symbol {
        "." | " " => Some(Tile::FREE),
        "#" | "@" => Some(Tile::Wall),
        "=" => Some(Tile::Glass),
        _ => None,
    }
}

fn has_word(line: &str) -> bool {
    line.split(' ')
        .any(|word| word.matches(char::is_alphabetic).count() > 1)
}

/// Whether the cells have separators between them. Spaces are not separators where nothing else
/// could be the floor, nor is a character that the legend names.
fn is_table(text: &str, options: &ReadOptions) -> bool {
    let legend = Lookup::new(&options.legend, &[]);
    let mut separators = vec![' ', '\t', ',', ';'];
    separators.retain(|&separator| legend.character(separator).is_none());
    let lines = sample(text);
    let rows = lines.iter().map(|line| {
        let cells = line.split(&separators[..]).filter(|cell| !cell.is_empty());
        cells.collect::<Vec<&str>>()
    });
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let is_cell = |cell: &str| {
        cell.chars().nth(1).is_none() || is_number(cell) || legend.text(cell).is_some()
    };
    let rows: Vec<Vec<&str>> = rows
        .filter(|cells| cells.len() > 1 && cells.iter().all(|cell| is_cell(cell)))
        .collect();
    let cells = || rows.iter().flatten().copied();
    let is_regular = rows.len() == lines.len() && rows.iter().all(|row| row.len() == rows[0].len());
    2 * rows.len() > lines.len() && cells().any(|cell| cell == "." || is_number(cell))
        || is_regular && cells().any(|cell| matches!(legend.text(cell), Some(Tile::Ground(_))))
}

/// Refuses empty lines and spaces that an editor may have added, since as cells they would open a
/// way round the walls, or close one.
fn check_blanks<'a>(
    picture: &str,
    mut lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    legend: &Lookup<'_>,
) -> Result<(), Invalid> {
    if let Some((number, _)) = lines.clone().find(|(_, line)| line.is_empty())
        && legend.empty().is_none()
    {
        let cause = format!("line {number} is empty, so it may be a row or a line to delete");
        let mut refusal = needs_meaning(Invalid::new(cause), "empty");
        if lines.next().is_some_and(|(_, top)| has_word(top)) {
            refusal = refusal.with_remedy([Argument::SkipRows(number)], "if a title is above it");
        }
        return Err(refusal);
    }
    if !picture.contains(' ') || legend.character(' ').is_some() {
        return Ok(());
    }
    let draws_floor =
        picture.contains('.') || !picture.lines().any(|line| line.trim().contains(' '));
    let is_indented = picture.lines().all(|line| line.starts_with(' '));
    let edges = [lines.clone().next(), lines.clone().last()];
    let blank_edge = edges
        .into_iter()
        .flatten()
        .find(|(_, line)| line.trim().is_empty());
    let padded = lines.find(|(_, line)| draws_floor && (is_indented || line.ends_with(' ')));
    match padded.or(blank_edge) {
        Some((number, _)) => Err(Invalid::new(format!(
            "line {number} has spaces at its edge, which may be floor or padding"
        ))
        .with_remedy([Argument::wall("space")], "if no space is floor")
        .with_remedy([Argument::free("space")], "if every space is")),
        None => Ok(()),
    }
}

/// The meaning of the picture's digits. Beside dots, a 1 would hardly be written for the floor.
fn digits<'a>(picture: &str, legend: &'a Lookup<'a>) -> Result<Numbers<'a>, Invalid> {
    let mut counts = [0; 256];
    picture
        .bytes()
        .for_each(|byte| counts[usize::from(byte)] += 1);
    let count = |byte: u8| match legend.is_place(&char::from(byte).to_string()) {
        true => 0,
        false => counts[usize::from(byte)],
    };
    let (mut histogram, floor) = (Histogram::default(), count(b'.') + count(b' '));
    (0..10).for_each(|digit| histogram.add(digit.into(), count(b'0' + digit)));
    if (b'0'..=b'9').any(|digit| count(digit) > 0) {
        histogram.add(1.0, floor);
    }
    let numbers = Numbers::of(histogram, legend)?;
    let is_named = || {
        legend
            .number(1.0)
            .or(legend.number(0.0))
            .or(legend.other())
            .is_some()
    };
    match numbers.are_all_one && floor > 0 && !is_named() {
        true => Err(needs_meaning(Invalid::new("its only digit is 1"), "1")),
        false => Ok(numbers),
    }
}
