//! `gridwright bench`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use gridwright_solver::{Limits, Position, Size, Solver};

use super::solve::{ProcessorFlag, speed};
use crate::output;

/// Rows, columns and positions: from quick wins to openings, on each width of board.
const SET: [(usize, usize, &[&str]); 3] = [
    (6, 7, &["4455", "5316274426", "2147731", "33455", "4444"]),
    (5, 6, &["empty"]),
    (8, 8, &["124631586527242215135643115338"]),
];

/// Time the solver on a small built-in set of positions
///
/// It searches on one thread without the book, so the node count is the same on every machine.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright bench
  gridwright bench --instructions portable")]
pub struct BenchArgs {
    #[command(flatten)]
    processor: ProcessorFlag,
}

impl BenchArgs {
    /// Prints each position's score and nodes, and then the totals.
    pub fn run(self) -> Result<()> {
        let (start, mut nodes) = (Instant::now(), 0);
        for (rows, cols, positions) in SET {
            let size = Size::new(rows, cols)?;
            let solver = Solver::new(size, self.processor.options().book(false))?;
            output::say(format_args!(
                "{rows}×{cols}, {} instructions",
                solver.instructions()
            ))?;
            for text in positions {
                let solved = solver.solve(&Position::parse(size, text)?, Limits::NONE)?;
                output::say(format_args!(
                    "  {text:<30} score {:>3} {:>9} nodes",
                    solved.value, solved.nodes
                ))?;
            }
            nodes += solver.nodes();
        }
        output::say(speed(nodes, start.elapsed()))
    }
}
