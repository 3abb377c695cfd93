//! Moving AI maps: a header with the size, and then a letter for each cell.

use std::str::FromStr;

use super::characters::CharacterGrid;
use super::grid_file::GridFile;
use super::lines::with_line_feeds;
use super::lookup::Lookup;
use super::options::ReadOptions;
use crate::error::grouped;
use crate::{Grid, Invalid, Map, Tile};

impl GridFile {
    /// Reads a Moving AI map. `.`, `G`, `S` and `E` are free, `@`, `O` and `T` are wall, and `W`
    /// is water. Any other letter needs the legend.
    pub fn from_moving_ai(text: &str, options: impl Into<ReadOptions>) -> Result<Self, Invalid> {
        let (text, options) = (with_line_feeds(text), options.into());
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
        let (width, height) = read_header(&mut lines)?;
        let legend = Lookup::new(&options.legend, &options.places);
        let mut grid = CharacterGrid::new(width, height, &legend, |letter| {
            Ok(legend.character(letter).or_else(|| match letter {
                '.' | 'G' | 'S' | 'E' => Some(Tile::FREE),
                '@' | 'O' | 'T' => Some(Tile::Wall),
                // Users know water by the sign with which it is drawn.
                'W' => legend.character(Map::WATER).or(Some(Tile::Water)),
                _ => None,
            }))
        })?;
        let mut count = 0;
        for (number, line) in lines {
            // A space is a cell, unless the row is too long or too short with its spaces.
            let row = if line.chars().count() == width && count < height {
                line
            } else {
                line.trim()
            };
            let cause = match row.chars().count() {
                0 => continue,
                _ if count == height => format!("there are more rows than the height, {height}"),
                length if length != width => {
                    format!("the row has {length} cells, but the width is {width}")
                }
                _ => {
                    grid.push_row(number, row)?;
                    count += 1;
                    continue;
                }
            };
            return Err(Invalid::new(cause).at(format_args!("line {number}")));
        }
        if count < height {
            return Err(Invalid::new(format!(
                "the height is {height}, but the rows end after {count}"
            )));
        }
        grid.finish()
    }
}

/// Reads a Moving AI map. [`GridFile::from_moving_ai`] also takes a legend.
impl FromStr for Grid {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Ok(GridFile::from_moving_ai(text, ReadOptions::default())?.grid)
    }
}

/// Whether the text starts with a line of a Moving AI header.
pub(super) fn starts_as_map(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    ["type", "height", "width"]
        .iter()
        .any(|word| first.eq_ignore_ascii_case(word))
}

/// Reads up to and including the line `map`, and gives the width and the height.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize), Invalid> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let place = |cause: Invalid| cause.at(format_args!("line {number}"));
        let words: Vec<String> = line
            .split_whitespace()
            .take(3)
            .map(str::to_lowercase)
            .collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["type", ..] => {}
            ["width", size] if width.is_none() => width = Some(side(size).map_err(place)?),
            ["height", size] if height.is_none() => height = Some(side(size).map_err(place)?),
            ["map"] => {
                let missing = || place(Invalid::new("the width and the height must come first"));
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                return Ok((width as usize, height as usize));
            }
            _ => {
                let cause = "a Moving AI map starts with the lines type, height N, width N and map";
                return Err(place(Invalid::new(cause)));
            }
        }
    }
    Err(Invalid::new(
        "it is not a Moving AI map: it has no line \"map\"",
    ))
}

fn side(text: &str) -> Result<u64, Invalid> {
    let size = text
        .parse()
        .ok()
        .filter(|size| (1..=Map::CELL_LIMIT).contains(size));
    size.ok_or_else(|| {
        let limit = grouped(Map::CELL_LIMIT);
        Invalid::limit(format!("a side must be a whole number from 1 to {limit}"))
    })
}
