//! Pictures in text: a character for each cell, with no header.

use super::legend::Lookup;
use super::moving_ai::starts_as_map;
use super::numbers::Numbers;
use super::{GridFile, Legend, Rows, Symbols, Warning, legend_hint, quoted, with_line_feeds};
use crate::{Invalid, Tile};

impl GridFile {
    /// Reads a picture in text, or a Moving AI map if the text starts as one.
    ///
    /// `.` and space are free, `#` and `@` are wall, and a digit is a number as in
    /// [`GridFile::from_csv`]. Short rows end in wall. Any other character needs the legend.
    pub fn from_text(text: &str, legend: &Legend) -> Result<Self, Invalid> {
        if starts_as_map(text) {
            return Self::from_moving_ai(text, legend);
        }
        let text = with_line_feeds(text);
        let is_break = |character: char| character == '\r' || character == '\n';
        let first_line = 1 + text.lines().take_while(|line| line.is_empty()).count();
        let picture = text.trim_matches(is_break);
        let lines = || (first_line..).zip(picture.lines());

        let width = lines().map(|(_, line)| line.chars().count()).max();
        let width = width.unwrap_or(0);
        let mut rows = Rows::new(width, lines().count())?;
        let legend = Lookup::new(legend);
        let digits = picture.chars().filter_map(|digit| digit.to_digit(10));
        let numbers = Numbers::of(digits.map(f64::from), &legend)?;
        let mut symbols = Symbols::new(|character| {
            if let Some(digit) = character.to_digit(10) {
                return numbers.meaning(digit.into());
            }
            match (legend.character(character), character) {
                (Some(meaning), _) => Ok(meaning),
                (None, '.' | ' ') => Ok(Tile::FREE),
                (None, '#' | '@') => Ok(Tile::Wall),
                (None, _) => Err(unknown(character)),
            }
        });
        for (number, line) in lines() {
            let mut length = 0;
            for character in line.chars() {
                length += 1;
                let place =
                    |cause: Invalid| cause.at(format_args!("line {number}, column {length}"));
                rows.push(symbols.meaning(character).map_err(place)?);
            }
            (length..width).for_each(|_| rows.push(Tile::Wall));
        }

        let empty_line = lines().find(|(_, line)| line.is_empty());
        let padded_line = lines().find(|(_, line)| line.ends_with(' '));
        let padded_line = padded_line.filter(|_| picture.contains('.'));
        let warnings = [
            (first_line > 1).then_some(Warning::CellsStartAtLine(first_line)),
            empty_line.map(|(number, _)| Warning::EmptyLine(number)),
            padded_line.map(|(number, _)| Warning::TrailingSpaces(number)),
            is_spaced_numbers(picture).then_some(Warning::SpacedNumbers),
            numbers.warning(),
        ];
        Ok(Self::new(rows, warnings.into_iter().flatten(), &legend))
    }
}

fn unknown(character: char) -> Invalid {
    let symbol = character.to_string();
    let hint = match character {
        ',' | ';' | '\t' => {
            "If it separates numbers, name the file .csv; if not, use --legend".into()
        }
        _ => legend_hint(&symbol),
    };
    Invalid::new(format!(
        "{} has no meaning in a picture in text. {hint}",
        quoted(&symbol)
    ))
}

/// Whether every line is several numbers with one space between them, as NumPy saves a table.
fn is_spaced_numbers(picture: &str) -> bool {
    picture
        .lines()
        .map(str::trim_end)
        .all(|line| line.contains(' ') && line.split(' ').all(|word| word.parse::<f64>().is_ok()))
}
