//! The hunt for an order of plays that builds a grid, which is how the solver takes a position.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Instant;

use gridwright_rules::{Cell, Column, Player, Position, Row};
use gridwright_solver as solver;

/// A grid from which discs are being taken off again.
pub struct Unwinding<'a> {
    position: &'a Position,
    heights: Vec<usize>,
    dead_ends: HashSet<Vec<usize>>,
    deadline: Option<Instant>,
}

impl<'a> Unwinding<'a> {
    pub fn new(position: &'a Position, deadline: Option<Instant>) -> Self {
        let grid = position.grid();
        let height = |column: Column| {
            grid.landing(column)
                .map_or(grid.rows().len(), |cell| cell.row.index())
        };
        Self {
            position,
            heights: grid.columns().map(height).collect(),
            dead_ends: HashSet::new(),
            deadline,
        }
    }

    /// How many discs are left.
    pub fn discs(&self) -> usize {
        self.heights.iter().sum()
    }

    /// Takes off a top disc of the player who moved last, and then the rest. Tall columns go
    /// first, which keeps many tops to choose from.
    pub fn order(&mut self, last: Player) -> Option<Vec<solver::Column>> {
        let mut columns: Vec<usize> = (0..self.heights.len())
            .filter(|&c| self.heights[c] > 0)
            .collect();
        if columns.is_empty() {
            return Some(Vec::new());
        }
        if self.deadline.is_some_and(|end| Instant::now() >= end)
            || !self.dead_ends.insert(self.heights.clone())
        {
            return None;
        }
        columns.sort_by_key(|&column| Reverse(self.heights[column]));
        for column in columns {
            let top = Cell::new(
                Column::from_index(column),
                Row::from_index(self.heights[column] - 1),
            );
            if self.position.grid().owner(top) == Some(last) {
                self.heights[column] -= 1;
                if let Some(mut order) = self.order(last.opponent()) {
                    order.push(solver::Column::from_index(column));
                    return Some(order);
                }
                self.heights[column] += 1;
            }
        }
        None
    }
}
