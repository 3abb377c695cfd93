//! What a number means as a cell, in CSV and in a picture in text.

use super::Warning;
use super::legend::Lookup;
use crate::{Invalid, Tile};

/// The meaning of the numbers of one file.
pub(super) struct Numbers<'a> {
    legend: &'a Lookup<'a>,
    /// Whether the file holds only 0 and 1, and 1 is not passable.
    zero_is_free: bool,
    /// Whether the legend makes 1 a wall in a file that also holds zeros and other numbers.
    has_two_walls: bool,
}

impl<'a> Numbers<'a> {
    /// Looks at the numbers of a file, and refuses them if they are all 0 or 1 and the legend does
    /// not say which is wall.
    pub(super) fn of(
        all: impl Iterator<Item = f64>,
        legend: &'a Lookup<'a>,
    ) -> Result<Self, Invalid> {
        let (mut has_any, mut has_zero, mut has_other) = (false, false, false);
        for number in all {
            has_any = true;
            has_zero |= number == 0.0;
            has_other |= number != 0.0 && number != 1.0;
            if has_zero && has_other {
                break;
            }
        }
        let is_binary = has_any && !has_other;
        let meaning = |number: f64| (is_binary || has_zero).then(|| legend.number(number))?;
        let (zero, one) = (meaning(0.0), meaning(1.0));
        if is_binary && zero.is_none() && one.is_none() {
            return Err(Invalid::new(
                "its numbers are all 0 or 1, and some tools write a wall as 0 and others as 1. \
                 Say which with --legend 0=wall or --legend 1=wall",
            ));
        }
        let only_one_is_wall = zero.is_none() && matches!(one, Some(Tile::Wall | Tile::Water));
        Ok(Self {
            legend,
            zero_is_free: is_binary && only_one_is_wall,
            has_two_walls: !is_binary && only_one_is_wall,
        })
    }

    /// A number is a cost, except that zero, a negative number and infinity are wall.
    pub(super) fn meaning(&self, number: f64) -> Result<Tile, Invalid> {
        match self.legend.number(number) {
            Some(meaning) => Ok(meaning),
            None if number == 0.0 && self.zero_is_free => Ok(Tile::FREE),
            None => Tile::from_cost(number),
        }
    }

    pub(super) fn warning(&self) -> Option<Warning> {
        self.has_two_walls.then_some(Warning::ZeroIsWall)
    }
}
