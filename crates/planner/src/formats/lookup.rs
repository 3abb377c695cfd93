//! A legend while one file is read.

use std::cell::Cell as Shared;

use super::legend::{Legend, LegendEntry, Symbol};
use crate::error::quoted;
use crate::{Argument, Cell, Invalid, Tile};

/// Gives symbols their meanings. It notes which entries were needed, and where each place lies.
pub(super) struct Lookup<'a> {
    entries: Vec<(&'a LegendEntry, Shared<bool>)>,
    places: Vec<(&'a str, Shared<Option<Cell>>)>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(legend: &'a Legend, places: &'a [String]) -> Self {
        let entries = legend.entries.iter().map(|entry| (entry, false.into()));
        let places = places.iter().map(|symbol| (symbol.as_str(), None.into()));
        Self {
            entries: entries.collect(),
            places: places.collect(),
        }
    }

    /// The meaning of a character or a word.
    pub(super) fn text(&self, text: &str) -> Option<Tile> {
        match self.entries.is_empty() {
            true => None,
            false => self.find(&Symbol::read(text)),
        }
    }

    pub(super) fn character(&self, character: char) -> Option<Tile> {
        self.text(character.encode_utf8(&mut [0; 4]))
    }

    pub(super) fn number(&self, number: f64) -> Option<Tile> {
        self.find(&Symbol::Number(number))
    }

    /// The meaning of a colour. A grey may also be named by its level.
    pub(super) fn colour(&self, colour @ [red, ..]: [u8; 3]) -> Option<Tile> {
        let grey = || self.number(red.into());
        self.find(&Symbol::Colour(colour))
            .or_else(|| (colour == [red; 3]).then(grey)?)
    }

    /// The meaning of the symbols that no entry names.
    pub(super) fn other(&self) -> Option<Tile> {
        self.text("other")
    }

    /// The meaning of a cell in which nothing is written.
    pub(super) fn empty(&self) -> Option<Tile> {
        self.text("empty")
    }

    fn find(&self, symbol: &Symbol) -> Option<Tile> {
        let mut entries = self.entries.iter();
        let (entry, is_used) = entries.find(|(entry, _)| entry.symbol == *symbol)?;
        is_used.set(true);
        Some(entry.meaning)
    }

    /// A warning for each entry that no cell has needed.
    pub(super) fn unused(&self) -> impl Iterator<Item = String> {
        let unused = self.entries.iter().filter(|(_, is_used)| !is_used.get());
        let symbols = unused.map(|(entry, _)| &entry.written);
        let symbols = symbols.filter(|symbol| !symbol.eq_ignore_ascii_case("other"));
        symbols.map(|symbol| {
            let symbol = quoted(symbol);
            format!("the legend names {symbol}, but no cell has that symbol")
        })
    }

    pub(super) fn is_place(&self, symbol: &str) -> bool {
        self.places.iter().any(|&(place, _)| place == symbol)
    }

    /// Notes the cell of a place, and gives its tile. It is ground whatever the legend says.
    pub(super) fn locate(&self, symbol: &str, cell: Cell) -> Result<Tile, Invalid> {
        for (_, found) in self.places.iter().filter(|&&(place, _)| place == symbol) {
            if let Some(earlier) = found.replace(Some(cell)) {
                return Err(Invalid::new(format!(
                    "a place must occur once, but {} is at {earlier} and at {cell}",
                    quoted(symbol)
                )));
            }
        }
        let ground = (self.text(symbol)).filter(|tile| matches!(tile, Tile::Ground(_)));
        Ok(ground.unwrap_or(Tile::FREE))
    }

    /// Where each place lies, once every cell has been read.
    pub(super) fn places(&self) -> Result<Vec<(String, Cell)>, Invalid> {
        let places = self.places.iter().map(|(symbol, found)| match found.get() {
            Some(cell) => Ok((symbol.to_string(), cell)),
            None => Err(Invalid::new(format!(
                "a place is X,Y or a symbol that occurs once in the grid, and no cell is {}",
                quoted(symbol)
            ))),
        });
        places.collect()
    }
}

/// Adds to a refusal the two entries of the legend that could give a symbol a meaning.
pub(super) fn needs_meaning(refusal: Invalid, symbol: &str) -> Invalid {
    let symbol = if symbol == " " { "space" } else { symbol };
    match symbol.chars().count() <= 40 {
        true => refusal
            .with_remedy([Argument::wall(symbol)], "if it is wall")
            .with_remedy([Argument::free(symbol)], "if it is floor"),
        false => refusal,
    }
}
