//! What a grid file does not say about itself.

use super::legend::Legend;
use crate::Invalid;

/// What a grid file does not say about itself. A reader's refusal names the option that it needs,
/// in [`Invalid::remedies`](crate::Invalid::remedies). A [`Legend`] alone converts into this.
///
/// ```
/// use gridwright_planner::{Cell, GridFile, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.skip_rows = Some(1);
/// options.places = vec!["S".into(), "E".into()];
/// let file = GridFile::from_text("Level 1\nS#.\n..E", &options)?;
/// assert_eq!(file.place("E"), Some(Cell::new(2, 1)));
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What the file's symbols mean.
    pub legend: Legend,
    /// How many lines stand above the cells of a table or a picture. With 0, it has no header.
    pub skip_rows: Option<usize>,
    /// How many columns of labels stand before the cells of a table. With 0, it has no index.
    pub skip_columns: Option<usize>,
    /// The decimal mark of a table: `.` or `,`. The other one then separates thousands.
    pub decimal: Option<char>,
    /// The layer of a Tiled or LDtk file.
    pub layer: Option<String>,
    /// The level of an LDtk project.
    pub map: Option<String>,
    /// Symbols that each mark one free cell of a text grid. See
    /// [`GridFile::place`](crate::GridFile::place).
    pub places: Vec<String>,
}

impl ReadOptions {
    /// Adds to [`ReadOptions::places`] those of some typed places that are symbols and not `X,Y`:
    /// one character, or a word.
    pub fn add_places<'a>(&mut self, typed: impl IntoIterator<Item = &'a str>) {
        let is_symbol = |text: &&str| match text.chars().count() {
            0 => false,
            1 => true,
            _ => text.chars().all(char::is_alphabetic),
        };
        self.places
            .extend(typed.into_iter().filter(is_symbol).map(str::to_owned));
    }

    /// Reads a value for [`ReadOptions::decimal`]: `point`, `comma`, or the mark itself.
    pub fn decimal_mark(name: &str) -> Result<char, Invalid> {
        match name.trim().to_lowercase().as_str() {
            "point" | "." => Ok('.'),
            "comma" | "," => Ok(','),
            _ => Err(Invalid::new("the decimal mark is a point or a comma")),
        }
    }
}

impl From<&Legend> for ReadOptions {
    fn from(legend: &Legend) -> Self {
        Self {
            legend: legend.clone(),
            ..Self::default()
        }
    }
}

impl From<&Self> for ReadOptions {
    fn from(options: &Self) -> Self {
        options.clone()
    }
}
