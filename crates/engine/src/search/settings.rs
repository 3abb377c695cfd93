//! The settings of one search, which all its threads share.

use gridwright_rules::Play;

use super::table::Table;
use crate::Value;
use crate::budget::Budget;
use crate::evaluation::Evaluator;

/// The longest line that is searched. It bounds the stack, and outlasts any game on 6×7.
pub const MAX_PLY: usize = 64;

/// The plays that need a value of their own. The others need only be shown to be no better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Best,
    /// The best play and this one, whose value may already be proved.
    BestAnd(Play, Option<Value>),
    /// Every play whose estimate is within so many points of the best.
    Within(i32),
    All,
}

impl Focus {
    /// Whether this play needs its own value, however bad it is.
    pub fn wants(self, play: Play) -> bool {
        match self {
            Self::Best | Self::Within(_) => false,
            Self::BestAnd(wanted, _) => wanted == play,
            Self::All => true,
        }
    }

    /// Whether the values of the plays are compared with each other, and so must be of one depth.
    pub fn compares(self) -> bool {
        matches!(self, Self::Within(_) | Self::All)
    }
}

/// A search, ready to run.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub evaluator: &'a Evaluator,
    pub table: &'a Table,
    pub budget: Budget<'a>,
    pub threads: usize,
    pub focus: Focus,
}
