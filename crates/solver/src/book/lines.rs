//! Books of lines, which keep the outcome of 7×7 and 6×8 from the first disc.
//!
//! Such a book has one play for each position that its own earlier plays can lead to, unless a
//! short search finds a play there. The file is a sorted array of 64-bit little-endian words. Each
//! has a position's key in its high seven bytes and a column in the low one. Of a position and its
//! mirror image, only the one with the lesser key is there. The `lines` example makes it.

use std::collections::BTreeSet;

use crate::board::Layout;
use crate::{Column, Outcome, Position, Size};

/// A book, and what each of its plays is sure of.
#[derive(Clone, Copy)]
pub struct Lines {
    /// The least outcome, for the player to move.
    pub outcome: Outcome,
    words: &'static [[u8; 8]],
}

impl Lines {
    /// The book for a size, if it has one.
    pub fn of(size: Size) -> Option<Self> {
        let (outcome, bytes): (_, &[u8]) = match (size.rows(), size.cols()) {
            (7, 7) => (Outcome::Draw, include_bytes!("../../data/lines-7x7.bin")),
            (6, 8) => (Outcome::Win, include_bytes!("../../data/lines-6x8.bin")),
            _ => return None,
        };
        Some(Self {
            outcome,
            words: bytes.as_chunks().0,
        })
    }

    /// Whether the first player's positions are in it too. Only a draw is there for both to keep.
    pub fn has_first_player(self) -> bool {
        self.outcome == Outcome::Draw
    }

    /// The book's play.
    pub(crate) fn column(self, position: &Position) -> Option<Column> {
        let (key, is_mirrored) = Self::key(position);
        let order = |&word: &[u8; 8]| u64::from_le_bytes(word) >> 8;
        let index = self.words.binary_search_by_key(&key, order).ok()?;
        let column = Column::from_index(self.words[index][0].into());
        Some(oriented(position.size(), column, is_mirrored))
    }

    /// Whether the position is in the book, or has all the discs of one where a line ends.
    pub(crate) fn covers(self, position: &Position) -> bool {
        let (mine, theirs) = position.boards::<u64>();
        // This replays the book's side of every game that could have led here.
        let is_part = |earlier: &Position| {
            let (own, other) = earlier.boards::<u64>();
            own & !mine == 0 && other & !theirs == 0
        };
        let replies = |from: Position| {
            let columns = position.size().columns();
            columns.filter_map(move |column| from.play(column).ok())
        };
        let empty = Position::empty(position.size());
        let mut level: Vec<Position> = match position.discs() % 2 {
            0 if self.has_first_player() => vec![empty],
            0 => Vec::new(),
            _ => replies(empty).filter(is_part).collect(),
        };
        while !level.is_empty() {
            let mut next = Vec::new();
            for &earlier in &level {
                match self.column(&earlier).filter(|_| earlier != *position) {
                    Some(column) => next.extend(earlier.play(column).into_iter().flat_map(replies)),
                    None => return true,
                }
            }
            next.retain(is_part);
            level.clear();
            for position in next {
                if !level.contains(&position) {
                    level.push(position);
                }
            }
        }
        false
    }

    /// The file for these positions and plays.
    pub fn encode(plays: impl IntoIterator<Item = (Position, Column)>) -> Vec<u8> {
        let word = |(position, column): (Position, Column)| {
            let (key, is_mirrored) = Self::key(&position);
            key << 8 | oriented(position.size(), column, is_mirrored).index() as u64
        };
        let words: BTreeSet<u64> = plays.into_iter().map(word).collect();
        words.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    /// The lesser key of a position and its mirror image, and whether that is the mirror image's.
    pub fn key(position: &Position) -> (u64, bool) {
        let layout = Layout::<u64>::new(position.size());
        let key = position.key(&layout);
        (key, false).min((layout.mirror(key), true))
    }
}

fn oriented(size: Size, column: Column, is_mirrored: bool) -> Column {
    match is_mirrored {
        true => Column::from_index(size.cols() - 1 - column.index()),
        false => column,
    }
}
