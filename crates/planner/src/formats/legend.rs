//! What the symbols of a grid file mean, where the user says so.

use crate::error::quoted;
use crate::{Invalid, Tile};

/// Meanings for the symbols of a grid file, which stand over the format's own.
///
/// | File | Symbols |
/// |---|---|
/// | A Moving AI map, or a picture in text | One character, `space`, or `empty` where a line is short |
/// | A table | A number, a word, or `empty` |
/// | A NumPy array | A number, `true`, `false` or `nan` |
/// | A layer of Tiled or LDtk | A tile's number or a value, or `empty` |
/// | An image | A colour such as `#0000ff`, a grey from 0 to 255, `light`, `dark` or `transparent` |
/// | A ROS map | A colour, a grey, `free`, `occupied` or `unknown` |
///
/// The symbol `other` stands for every number or colour that no entry names, and for every letter
/// or word that would have no meaning.
///
/// ```
/// use gridwright_planner::{Cell, GridFile, Legend};
///
/// let legend = Legend::from_entries(["~=5", "x=wall"])?;
/// let grid = GridFile::from_text(".~x", &legend)?.grid;
/// assert!(!grid.is_wall(Cell::new(1, 0)) && grid.is_wall(Cell::new(2, 0)));
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    pub(super) entries: Vec<LegendEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LegendEntry {
    /// The symbol as the user wrote it.
    pub(super) written: String,
    pub(super) symbol: Symbol,
    pub(super) meaning: Tile,
}

/// A symbol, in a form in which two spellings of it are equal.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    Number(f64),
    Colour([u8; 3]),
    /// One character as it is, or a word in lower case.
    Text(String),
}

impl Symbol {
    pub(super) fn read(text: &str) -> Self {
        match (text.parse::<f64>(), colour(text)) {
            (Ok(number), _) if !number.is_nan() => Self::Number(number),
            (_, Some(colour)) => Self::Colour(colour),
            _ if text.chars().count() == 1 => Self::Text(text.to_owned()),
            _ if text.eq_ignore_ascii_case("space") => Self::Text(" ".to_owned()),
            _ if text.eq_ignore_ascii_case("false") => Self::Number(0.0),
            _ if text.eq_ignore_ascii_case("true") => Self::Number(1.0),
            _ => Self::Text(text.to_lowercase()),
        }
    }
}

/// Reads `#rrggbb` or `#rgb`.
fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?.chars();
    let digits = digits.map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 17)),
        [a, b, c, d, e, f] => Some([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => None,
    }
}

impl Legend {
    /// The legend of these entries. See [`Legend::add`].
    pub fn from_entries(
        entries: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Invalid> {
        let mut legend = Self::default();
        for entry in entries {
            legend.add(entry.as_ref())?;
        }
        Ok(legend)
    }

    /// Adds `SYMBOL=COST`, `SYMBOL=wall`, `SYMBOL=free` or `SYMBOL=water`. It refuses a second
    /// meaning for one symbol.
    pub fn add(&mut self, entry: &str) -> Result<(), Invalid> {
        let place = |cause: Invalid| cause.at(format_args!("legend {}", quoted(entry)));
        let (symbol, meaning) = entry
            .rsplit_once('=')
            .filter(|(symbol, _)| !symbol.is_empty())
            .ok_or_else(|| place(Invalid::new("write SYMBOL=COST or SYMBOL=wall")))?;
        let written = match symbol.trim() {
            "" => symbol,
            trimmed => trimmed,
        };
        let (symbol, meaning) = (Symbol::read(written), read_meaning(meaning).map_err(place)?);
        match self.entries.iter().find(|earlier| earlier.symbol == symbol) {
            Some(earlier) if earlier.meaning == meaning => {}
            Some(_) => return Err(place(Invalid::new("this symbol has a meaning already"))),
            None => self.entries.push(LegendEntry {
                written: written.to_owned(),
                symbol,
                meaning,
            }),
        }
        Ok(())
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

fn read_meaning(text: &str) -> Result<Tile, Invalid> {
    match text.trim().to_lowercase().as_str() {
        "wall" => Ok(Tile::Wall),
        "free" => Ok(Tile::FREE),
        "water" => Ok(Tile::Water),
        "glass" => Ok(Tile::Glass),
        other => match other.parse::<f64>() {
            Ok(cost) if cost > 0.0 && cost.is_finite() => Tile::from_cost(cost),
            _ => Err(Invalid::new(
                "the meaning must be a cost above 0, or wall, free, water or glass",
            )),
        },
    }
}
