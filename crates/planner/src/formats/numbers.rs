//! What a number means as a cell, in a table, an array and a picture in text.
//!
//! A number is a cost, and 0 and -1 are wall. But many tools write those two for open floor, so a
//! file that looks like such a tool's is refused until the legend says which is meant.

use std::collections::HashMap;

use super::lookup::Lookup;
use crate::{Argument, Invalid, Tile};

/// The numbers that are wall as costs, and floor in a mask, a tile layer or an occupancy grid.
const BACKGROUNDS: [f64; 2] = [0.0, -1.0];

/// The most different numbers that are counted, besides the backgrounds.
const VALUE_LIMIT: usize = 1 << 16;

/// How often each number occurs.
#[derive(Default)]
pub(super) struct Histogram {
    counts: HashMap<u64, usize>,
    /// The latest number and its repeats, which are not in `counts` yet.
    run: (f64, usize),
    /// Whether the file also has cells in which nothing is written.
    pub(super) has_empty_cells: bool,
}

impl Histogram {
    pub(super) fn add(&mut self, number: f64, count: usize) {
        if number != self.run.0 {
            self.flush();
        }
        self.run = (number, self.run.1 + count);
    }

    fn flush(&mut self) {
        let (number, count) = std::mem::take(&mut self.run);
        // Adding zero turns -0 into 0.
        let key = (number + 0.0).to_bits();
        if let Some(total) = self.counts.get_mut(&key) {
            *total += count;
        } else if count > 0 && (self.counts.len() < VALUE_LIMIT || BACKGROUNDS.contains(&number)) {
            self.counts.insert(key, count);
        }
    }

    /// Each number with its count, the commonest first.
    fn into_values(mut self) -> Vec<(f64, usize)> {
        self.flush();
        let mut values: Vec<(u64, usize)> = self.counts.into_iter().collect();
        values.sort_unstable_by_key(|&(bits, count)| (std::cmp::Reverse(count), bits));
        let number = |(bits, count)| (f64::from_bits(bits), count);
        values.into_iter().map(number).collect()
    }
}

/// The meaning of the numbers of one file.
pub(super) struct Numbers<'a> {
    legend: &'a Lookup<'a>,
    other: Option<Tile>,
    /// In a file of two values, the one whose meaning follows from the other's.
    implied: Option<(f64, Tile)>,
    /// Whether every number is 1, which may then mark the walls.
    pub(super) are_all_one: bool,
}

impl<'a> Numbers<'a> {
    /// It refuses numbers that could be read in two ways, unless the legend settles it.
    pub(super) fn of(histogram: Histogram, legend: &'a Lookup<'a>) -> Result<Self, Invalid> {
        let (has_empty_cells, values) = (histogram.has_empty_cells, histogram.into_values());
        let is_named = || legend.empty().or(legend.number(0.0)).is_some();
        let is_background = |number: f64| BACKGROUNDS.contains(&number);
        let implied = match values[..] {
            [(1.0, _)] if has_empty_cells && !is_named() => {
                let as_floor = [Argument::free("empty"), Argument::wall(1)];
                return Err(
                    Invalid::new("its cells are 1 or empty, and either may be the floor")
                        .with_remedy(as_floor, "if the empty ones are")
                        .with_remedy([Argument::wall("empty")], "if they are wall"),
                );
            }
            [(a, _), (b, _)] if is_background(a) => settle_pair(a, b, legend)?,
            [(a, _), (b, _)] if is_background(b) => settle_pair(b, a, legend)?,
            _ => check_backgrounds(&values, legend).map(|()| None)?,
        };
        Ok(Self {
            legend,
            other: legend.other(),
            implied,
            are_all_one: matches!(values[..], [(1.0, _)]),
        })
    }

    /// A number is a cost, except that zero, a negative number and infinity are wall.
    pub(super) fn meaning(&self, number: f64) -> Result<Tile, Invalid> {
        let implied = self.implied.filter(|&(value, _)| value == number);
        let given = (self.legend.number(number)).or(implied.map(|(_, tile)| tile));
        (given.or(self.other)).map_or_else(|| Tile::from_cost(number), Ok)
    }
}

/// In a file of two values, a meaning for either gives one to the other.
fn settle_pair(
    background: f64,
    rest: f64,
    legend: &Lookup<'_>,
) -> Result<Option<(f64, Tile)>, Invalid> {
    let opposite = |tile: Tile| match tile {
        Tile::Ground(_) => Tile::Wall,
        _ => Tile::FREE,
    };
    let named = |number: f64| legend.number(number);
    Ok(match (named(background), named(rest), legend.other()) {
        (Some(Tile::FREE), None, None) => Some((rest, Tile::Wall)),
        (Some(tile), None, None) if BACKGROUNDS.contains(&rest) => Some((rest, opposite(tile))),
        (None, Some(tile), None) | (None, None, Some(tile)) => Some((background, opposite(tile))),
        (None, None, None) => {
            let cause = format!("its only numbers are {background} and {rest}");
            return Err(floor_or_wall(&cause, background, rest == 1.0));
        }
        _ => None,
    })
}

fn check_backgrounds(values: &[(f64, usize)], legend: &Lookup<'_>) -> Result<(), Invalid> {
    let named = |number: f64| legend.number(number);
    // Looking a number up marks its entry as used, so only the file's own are looked up.
    let is_wall = |number: f64| {
        values.iter().any(|&(value, _)| value == number) && named(number) == Some(Tile::Wall)
    };
    if legend.other().is_some() && values.iter().any(|&(value, _)| named(value).is_some()) {
        return Ok(());
    }
    let is_open =
        |&&(value, _): &&(f64, usize)| BACKGROUNDS.contains(&value) && named(value).is_none();
    for &(value, count) in values.iter().filter(is_open) {
        if count == values[0].1 && (count > 1 || values.len() == 1) {
            let cause = format!("its commonest number is {value}");
            return Err(floor_or_wall(&cause, value, false));
        }
        if let Some(wall) = [1.0, -1.0]
            .into_iter()
            .find(|&wall| value == 0.0 && is_wall(wall))
        {
            let cause = format!("the legend makes {wall} wall but leaves out 0");
            return Err(floor_or_wall(&cause, value, false));
        }
    }
    Ok(())
}

fn floor_or_wall(cause: &str, background: f64, rest_is_one: bool) -> Invalid {
    let as_floor = match rest_is_one {
        true => vec![Argument::wall(1)],
        false => vec![Argument::free(background), Argument::wall("other")],
    };
    Invalid::new(format!(
        "{cause}, and some tools write {background} for the floor and others for wall"
    ))
    .with_remedy(as_floor, format!("if {background} is the floor"))
    .with_remedy([Argument::wall(background)], "if it is wall")
}
