//! Reads a Moving AI `.map` file.

use std::str::FromStr;

use crate::field::grouped;
use crate::{Grid, Invalid, Map, Tile};

impl FromStr for Grid {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text.contains('\r') && !text.contains('\n') {
            return text.replace('\r', "\n").parse();
        }
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
        let (width, height) = read_header(&mut lines)?;
        let mut walls = Vec::with_capacity(width * height);
        for (number, line) in lines {
            let rows = walls.len() / width;
            // A space is a wall, unless the row is too long or too short with its spaces.
            let row = if line.chars().count() == width && rows < height {
                line
            } else {
                line.trim()
            };
            let cause = match row.chars().count() {
                0 => continue,
                _ if rows == height => format!("there are more rows than the height, {height}"),
                length if length != width => {
                    format!("the row has {length} cells, but the width is {width}")
                }
                _ => {
                    walls.extend(row.chars().map(|cell| !matches!(cell, '.' | 'G' | 'S')));
                    continue;
                }
            };
            return Err(Invalid::new(cause).at(format_args!("line {number}")));
        }
        let rows = walls.len() / width;
        if rows < height {
            return Err(Invalid::new(format!(
                "the height is {height}, but the rows end after {rows}"
            )));
        }
        let tile = |wall: bool| if wall { Tile::Wall } else { Tile::FREE };
        Self::from_tiles(width, height, walls.into_iter().map(tile))
    }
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
                if width * height > Map::CELL_LIMIT {
                    let limit = grouped(Map::CELL_LIMIT);
                    return Err(Invalid::limit(format!("a grid has at most {limit} cells")));
                }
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
