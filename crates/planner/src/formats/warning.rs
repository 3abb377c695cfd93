//! What a reader did that the user may not expect.

use std::fmt;

use super::quoted;

/// The most letters that one warning names.
const NAMED_LIMIT: usize = 10;

/// Something in a grid file that was read, but perhaps not as its author meant. It is written as a
/// phrase that names the way out.
pub(super) enum Warning {
    /// These letters of a Moving AI map have no meaning, and were read as wall.
    UnknownLetters(Vec<char>),
    /// No cell has this symbol of the legend.
    UnusedSymbol(String),
    /// The lines above this one were read as a title or a header.
    CellsStartAtLine(usize),
    /// The first column was read as the rows' index.
    IndexColumn,
    /// A table ends in a row of empty cells.
    EmptyLastRow,
    /// Every line of a table ends in a separator.
    EmptyLastColumn,
    /// This line of a picture in text is empty, and was read as a row of wall.
    EmptyLine(usize),
    /// This line of a picture in text ends in spaces, although the picture has dots for free cells.
    TrailingSpaces(usize),
    /// A picture in text looks like numbers with spaces between them.
    SpacedNumbers,
    /// The legend makes 1 a wall, and 0 is one too.
    ZeroIsWall,
    /// This key of a ROS map has no meaning.
    UnknownKey(String),
    /// The whole grid is wall.
    AllWall,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownLetters(letters) => {
                let named = letters.iter().take(NAMED_LIMIT);
                let named: Vec<String> = named.map(|&one| quoted(&one.to_string())).collect();
                let first = letters.first().map_or("X".into(), char::to_string);
                write!(out, "{}", named.join(", "))?;
                match letters.len() {
                    1 => write!(out, " is not a letter of a Moving AI map, so it is")?,
                    ..=NAMED_LIMIT => {
                        write!(out, " are not letters of a Moving AI map, so they are")?
                    }
                    _ => write!(
                        out,
                        " and more are not letters of a Moving AI map, so they are"
                    )?,
                }
                write!(out, " read as wall. {}", super::legend_hint(&first))
            }
            Self::UnusedSymbol(symbol) => write!(
                out,
                "--legend names {}, but no cell has that symbol",
                quoted(symbol)
            ),
            Self::CellsStartAtLine(line) => write!(
                out,
                "the cells start at line {line}; what is above it is read as a title or a header"
            ),
            Self::IndexColumn => {
                out.write_str("the first column is read as an index, not as cells")
            }
            Self::EmptyLastRow => {
                out.write_str("the last row has only empty cells, so it is read as a row of wall")
            }
            Self::EmptyLastColumn => out.write_str(
                "every line ends in a separator, so the last column is empty and is read as wall",
            ),
            Self::EmptyLine(line) => {
                write!(out, "line {line} is empty, so it is read as a row of wall")
            }
            Self::TrailingSpaces(line) => write!(
                out,
                "line {line} ends in spaces, which are read as free cells"
            ),
            Self::SpacedNumbers => out.write_str(
                "each space is read as a free cell. If the spaces only separate numbers, \
                 save them with commas, in a .csv file",
            ),
            Self::ZeroIsWall => out.write_str(
                "0 is read as wall too, because there are numbers other than 0 and 1. \
                 To make it free, add --legend 0=1",
            ),
            Self::UnknownKey(key) => write!(
                out,
                "the key {} has no meaning in a ROS map, and is passed over",
                quoted(key)
            ),
            Self::AllWall => {
                out.write_str("every cell is wall. --legend changes what a symbol means")
            }
        }
    }
}
