//! One line of a batch.

use gridwright_app::map::Units;
use gridwright_planner::{Cell, Invalid};

/// What one line asks.
#[derive(Debug, PartialEq)]
pub struct Query<'a> {
    /// The start and the objective.
    pub ends: [Cell; 2],
    /// Their very points, if they are in metres.
    pub points: Option<[[f64; 2]; 2]>,
    /// The map that it is for, if it is a row of a `.scen` file.
    pub map: Option<ScenarioMap<'a>>,
}

/// The map that a row of a `.scen` file names.
#[derive(Debug, PartialEq)]
pub struct ScenarioMap<'a> {
    /// Its path, on the machine that wrote the file.
    pub path: &'a str,
    /// Its width and height.
    pub size: [u64; 2],
}

/// Reads two places, or a row of a `.scen` file, which is in cells whatever the units. A line with
/// only separators, Excel's `sep=` and a `.scen` header hold no query.
pub fn read(line: &str, units: Units) -> Result<Option<Query<'_>>, Invalid> {
    let line = line.trim_matches(|part: char| part.is_whitespace() || part == '\u{feff}');
    let mut words = line.split(is_filler).filter(|word| !word.is_empty());
    match words.next() {
        None => return Ok(None),
        Some(word) if word.starts_with("sep=") => return Ok(None),
        Some(word) if word.eq_ignore_ascii_case("version") && words.nth(1).is_none() => {
            return Ok(None);
        }
        Some(_) => {}
    }
    let in_cells = units == Units::Cells;
    let ends = numbers(line).or_else(|| with_decimal_commas(line));
    // Where semicolons separate the fields, a point or a comma may separate thousands.
    let is_ambiguous = || line.contains(';') && line.split([';', '"']).any(may_be_thousands);
    let Some([from_x, from_y, to_x, to_y]) = ends else {
        let unknown =
            || Invalid::new("a query is X,Y X,Y or X,Y,X,Y, or a row of a Moving AI .scen file");
        return scenario_row(line).ok_or_else(unknown)?.map(Some);
    };
    if in_cells && is_ambiguous() {
        return Err(Invalid::new(
            "a number such as 1.000 may be 1 or 1000, so write it without its mark",
        ));
    }
    let cell = |x: f64, y: f64| match units.georeference() {
        Some(metres) => metres.cell_at(x, y),
        None if x.fract() == 0.0 && y.fract() == 0.0 => Cell::new(x as i64, y as i64).checked(),
        None => Err(Invalid::new("a cell is two whole numbers, written X,Y")),
    };
    let ends = [cell(from_x, from_y)?, cell(to_x, to_y)?];
    let points = (units.georeference())
        .map(|metres| [metres.point_at(from_x, from_y), metres.point_at(to_x, to_y)]);
    Ok(Some(Query {
        ends,
        points,
        map: None,
    }))
}

/// What may stand around and between the numbers.
fn is_filler(character: char) -> bool {
    matches!(character, ',' | ';' | '"' | '\'' | '(' | ')' | '[' | ']') || character.is_whitespace()
}

/// Four numbers, of which both pairs are written alike, and no field before or between is empty.
fn numbers(line: &str) -> Option<[f64; 4]> {
    let (mut rest, mut numbers, mut separators) = (line, [0.0; 4], [None; 4]);
    for (number, separator) in numbers.iter_mut().zip(&mut separators) {
        let (gap, tail) = rest.split_at(rest.find(|part| !is_filler(part))?);
        let mut marks = gap.chars().filter(|&mark| mark == ',' || mark == ';');
        *separator = marks.next();
        let (word, tail) = tail.split_at(tail.find(is_filler).unwrap_or(tail.len()));
        if marks.next().is_some() {
            return None;
        }
        (*number, rest) = (word.parse().ok()?, tail);
    }
    let is_paired = separators[0].is_none() && separators[1] == separators[3];
    (is_paired && rest.chars().all(is_filler)).then_some(numbers)
}

/// Four fields between semicolons or tabs, as a spreadsheet with decimal commas saves them.
fn with_decimal_commas(line: &str) -> Option<[f64; 4]> {
    let is_row = line.contains(',') && line.contains([';', '\t']);
    is_row.then(|| numbers(&line.replace(',', ".")))?
}

/// Whether a number is like `1.000`: up to three digits that are not 0, a mark and three digits.
fn may_be_thousands(number: &str) -> bool {
    let parts = number.trim().trim_start_matches('-').split_once(['.', ',']);
    parts.is_some_and(|(whole, rest)| {
        !whole.starts_with('0') && whole.len() <= 3 && rest.len() == 3 && !rest.contains(',')
    })
}

/// A row is a bucket, a map, its width and height, X and Y of both ends, and a length. The map's
/// path may hold spaces.
fn scenario_row(line: &str) -> Option<Result<Query<'_>, Invalid>> {
    let (bucket, mut rest) = line.split_once(char::is_whitespace)?;
    bucket.parse::<u64>().ok()?;
    let mut last_word = || {
        let word;
        (rest, word) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        Some(word)
    };
    last_word()?.replace(',', ".").parse::<f64>().ok()?;
    let mut numbers = [0_i64; 6];
    for number in numbers.iter_mut().rev() {
        *number = last_word()?.parse().ok()?;
    }
    let [width, height, from_x, from_y, to_x, to_y] = numbers;
    let map = ScenarioMap {
        path: Some(rest.trim().trim_matches('"')).filter(|path| !path.is_empty())?,
        size: [width, height].map(i64::unsigned_abs),
    };
    let from = Cell::new(from_x, from_y).checked();
    let ends = from.and_then(|from| Ok([from, Cell::new(to_x, to_y).checked()?]));
    Some(ends.map(|ends| Query {
        ends,
        points: None,
        map: Some(map),
    }))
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
            "1, -2, 3, 4,",
            "1;-2;3;4",
            "1,-2;3,4",
            "1\t-2\t3\t4\t",
            "1 -2 3 4",
            r#""1","-2","3","4""#,
            r#""1,-2","3,4""#,
            "1.0,-2.0,3.000,4e0",
            "1,0;-2,0;3,0;4,0",
            "(1, -2), (3, 4)",
            "[[1, -2], [3, 4]]",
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
        for line in ["", " \t", ",,,", "sep=;", "version 1", "Version 1.0"] {
            assert_eq!(read(line), Ok(None));
        }
        for line in [
            "1,2",
            "1,23,4",
            "1,2,3,4,5",
            "1,2,,4",
            "1,2,,3,4",
            ",1,2,3,4",
            "1,2,3 4",
            "1,2 3,4 5,6",
            "1.5,2 3,4",
            "1.000;2;3;4",
            "1,000;2;3;4",
            "nan,2 3,inf",
            "1,2 3,10000001",
            "é,é é",
        ] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
