//! What a run takes from the run that starts at its objective.

use super::Run;
use crate::Cell;
use crate::search::terrain::Effort;

impl Run<'_> {
    /// Lowers the ceiling to the cost of a whole path, if `opposite`, the run from the other end,
    /// has found one, or either run has reached the cell that the other walked last.
    pub(crate) fn meet(&mut self, opposite: &Self) {
        let latest = [&*self, opposite].map(|run| run.last_walked.map(|spot| run.tiles.cell(spot)));
        for cell in latest.into_iter().flatten().chain([self.query.from]) {
            if let (Some(here), Some(there)) = (self.cost_to(cell), opposite.cost_to(cell)) {
                // Both runs paid to enter the cell, and neither to enter the objective.
                let cost =
                    here + there + opposite.entry_cost(self.query.to) - opposite.entry_cost(cell);
                self.ceiling = self.ceiling.min(Effort {
                    cost,
                    slow_cells: u32::MAX,
                });
            }
        }
    }

    /// Whether this run and `opposite` have between them reached every cell of every best path.
    pub(crate) fn has_closed_with(&self, opposite: &Self) -> bool {
        self.tiles.reach + opposite.tiles.reach >= 2 * self.ceiling.cost
    }

    /// Takes what the run from the other end has found, and ends that.
    pub(crate) fn learn(&mut self, opposite: Self) {
        self.tiles.learn(opposite.tiles.into_floors());
    }

    /// The cost of a known way to an end, or to a walked cell.
    fn cost_to(&self, cell: Cell) -> Option<u64> {
        let effort = match cell {
            _ if cell == self.query.from => Effort::steps(0),
            _ if cell == self.query.to => self.finish?.1,
            _ => self.tiles.best(self.tiles.known_spot(cell)?),
        };
        (effort < Effort::ENDLESS).then_some(effort.cost)
    }

    /// The cost of entering a cell that the run has reached.
    fn entry_cost(&self, cell: Cell) -> u64 {
        let entry = self
            .tiles
            .known_spot(cell)
            .and_then(|spot| self.tiles.entry(spot));
        entry.map_or(1, |entry| entry.cost)
    }
}
