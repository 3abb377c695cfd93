//! One line of a batch.

use gridwright_app::map::Units;
use gridwright_planner::{Cell, Invalid};

/// What one line asks.
#[derive(Debug, PartialEq)]
pub struct Query {
    /// The start and the objective.
    pub ends: [Cell; 2],
    /// The width and the height of the map that a `.scen` row is for.
    pub map_size: Option<[u64; 2]>,
}

/// Reads `X,Y X,Y`, `X,Y,X,Y` or a row of a `.scen` file, which is in cells whatever the units. A
/// blank line and a `.scen` header hold no query.
pub fn read(line: &str, units: Units) -> Result<Option<Query>, Invalid> {
    if let Some((from, to)) = split_cells(line) {
        let ends = (units.cell(from)).and_then(|from| Ok([from, units.cell(to)?]));
        let query = ends.map(|ends| Query {
            ends,
            map_size: None,
        });
        // The name of a map in a `.scen` row may hold a comma too.
        return query
            .or_else(|cause| scenario_row(line).unwrap_or(Err(cause)))
            .map(Some);
    }
    let mut words = line.split_whitespace();
    match (words.next(), words.nth(1)) {
        (None, _) => Ok(None),
        (Some(word), None) if word.eq_ignore_ascii_case("version") => Ok(None),
        _ => scenario_row(line).map_or_else(
            || {
                Err(Invalid::new(
                    "a query is X,Y X,Y or X,Y,X,Y, or a row of a Moving AI .scen file",
                ))
            },
            |query| query.map(Some),
        ),
    }
}

/// Cuts at the middle one of three commas, or else after the first cell's Y and its closing
/// bracket, if it has one.
fn split_cells(line: &str) -> Option<(&str, &str)> {
    let mut commas = line.bytes().zip(0..).filter(|&(byte, _)| byte == b',');
    let y = line[commas.next()?.1 + 1..].trim_start();
    if let [Some((_, middle)), Some(_), None] = [commas.next(), commas.next(), commas.next()] {
        return Some((&line[..middle], &line[middle + 1..]));
    }
    let after_y = &y[y.find([' ', '\t', ')', ']'])?..];
    let rest = after_y
        .trim_start()
        .strip_prefix([')', ']'])
        .unwrap_or(after_y);
    Some(line.split_at(line.len() - rest.len()))
}

/// A row is a bucket, a map, its width and height, X and Y of both ends, and a length.
fn scenario_row(line: &str) -> Option<Result<Query, Invalid>> {
    let mut words = line.split_ascii_whitespace();
    words.next()?.parse::<u64>().ok()?;
    words.next_back()?.parse::<f64>().ok()?;
    let mut number = || words.next_back()?.parse::<i64>().ok();
    let [to_y, to_x, from_y, from_x, height, width] = [
        number()?,
        number()?,
        number()?,
        number()?,
        number()?,
        number()?,
    ];
    words.next()?;
    let from = Cell::new(from_x, from_y).checked();
    let ends = from.and_then(|from| Ok([from, Cell::new(to_x, to_y).checked()?]));
    let map_size = Some([width, height].map(i64::unsigned_abs));
    Some(ends.map(|ends| Query { ends, map_size }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Option<[Cell; 2]>, Invalid> {
        Ok(super::read(line, Units::Cells)?.map(|query| query.ends))
    }

    #[test]
    fn a_query_may_be_written_in_many_ways() {
        for line in [
            "1,-2 3,4",
            " 1 , -2\t3, 4 ",
            "1,-2,3,4",
            "1, -2, 3, 4",
            "(1, -2), (3, 4)",
            "7 a,b,c,d.map 9 9 1 -2 3 4 7",
            "(1, -2) (3, 4)",
            "( 1,-2 )(3,4)",
            "7\tmaps/a.map\t9\t9\t1\t-2\t3\t4\t6.8",
            "7 my maps/a, b.map 9 9 1 -2 3 4 7",
        ] {
            assert_eq!(
                read(line),
                Ok(Some([Cell::new(1, -2), Cell::new(3, 4)])),
                "{line}"
            );
        }
    }

    #[test]
    fn other_lines_are_skipped_or_refused() {
        for line in ["", " \t", "version 1", "Version 1.0"] {
            assert_eq!(read(line), Ok(None));
        }
        for line in [
            "1,2",
            "1,23,4",
            "1,2,3,4,5",
            "1,2,,4",
            "1 2 3 4",
            "1,2 3,4 5,6",
            "1.5,2 3,4",
            "1,2 3,10000001",
            "é,é é",
        ] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
