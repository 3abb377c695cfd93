//! Moving AI maps: a header with the size, and then a letter for each cell.

use std::str::FromStr;

use super::characters::CharacterGrid;
use super::grid_file::GridFile;
use super::lines::with_line_feeds;
use super::lookup::Lookup;
use super::options::ReadOptions;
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
        let line = line.trim().to_lowercase();
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match (key, value.trim().parse().ok(), width.zip(height)) {
            ("" | "type", ..) => {}
            ("width", size @ Some(_), _) if width.is_none() => width = size,
            ("height", size @ Some(_), _) if height.is_none() => height = size,
            ("map", _, Some(size)) if value.is_empty() => return Ok(size),
            _ => {
                let cause = "a Moving AI map starts with the lines type, height N, width N and map";
                return Err(Invalid::new(cause).at(format_args!("line {number}")));
            }
        }
    }
    Err(Invalid::new(
        "it is not a Moving AI map: it has no line \"map\"",
    ))
}
