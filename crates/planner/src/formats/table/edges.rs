//! Notices a last row or column of empty cells, which spreadsheets and scripts add unasked.

use crate::formats::Warning;

/// Which edges of a table have something written in them.
#[derive(Default)]
pub(super) struct Edges {
    top: Option<bool>,
    bottom: bool,
    left: bool,
    right: bool,
}

impl Edges {
    /// Takes the cells of the next row.
    pub(super) fn see<'a>(&mut self, cells: impl Iterator<Item = &'a str> + Clone) {
        let mut filled = cells.map(|cell| !cell.is_empty());
        self.left |= filled.clone().next() == Some(true);
        self.right |= filled.clone().last() == Some(true);
        self.bottom = filled.any(|is_filled| is_filled);
        self.top.get_or_insert(self.bottom);
    }

    /// An empty edge is meant as wall if the opposite one is empty too.
    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let row = (self.top == Some(true) && !self.bottom).then_some(Warning::EmptyLastRow);
        let column = (self.left && !self.right).then_some(Warning::EmptyLastColumn);
        row.into_iter().chain(column)
    }
}
