//! Prints the answers that the menu and the commands for scripts have in common.
//!
//! A pipe gets just the fixed text. A terminal also gets costs, causes, colour and axes.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use gridwright_app::maps::words;
use gridwright_planner::{Answer, Cell, Direction, Map, Path, World};

use super::drawing::Drawing;

use crate::output::{self, say};

/// A longer path is written as runs.
const SPELLED_OUT_LIMIT: u64 = 100_000;

fn on_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Prints the answer to a query.
pub fn path(world: &World, ends: [Cell; 2], answer: &Answer) -> Result<()> {
    say(words::headline(answer))?;
    if let Answer::Found(path) = answer
        && path.steps() > 0
    {
        steps(path)?;
        if on_terminal() {
            say(words::cost(path))?;
        }
    } else if on_terminal() {
        words::causes(world, ends, answer)
            .iter()
            .try_for_each(say)?;
    }
    Ok(())
}

fn steps(path: &Path) -> io::Result<()> {
    let mut out = output::stdout();
    if path.steps() > SPELLED_OUT_LIMIT {
        write!(out, "{path}")?;
    } else {
        for run in path.runs() {
            write!(
                out,
                "{}",
                run.direction.to_string().repeat(run.steps as usize)
            )?;
        }
    }
    writeln!(out)?;
    out.flush()
}

/// Prints the safe directions from a cell.
pub fn directions(world: &World, at: Cell) -> Result<()> {
    let safe = world.safe_directions(at);
    say(words::directions(safe.as_deref()))?;
    let refused = match safe.as_deref() {
        _ if !on_terminal() => Vec::new(),
        None => vec![at],
        Some([]) => Direction::ALL.map(|way| at.moved(way, 1)).into(),
        Some(_) => Vec::new(),
    };
    refused
        .into_iter()
        .filter_map(|cell| words::blocked_by(world, cell))
        .try_for_each(say)
}

/// Prints a map.
pub fn map(map: &Map) -> Result<()> {
    if on_terminal() {
        return Drawing::of_map(map).print();
    }
    let mut out = output::stdout();
    map.rows().try_for_each(|row| writeln!(out, "{row}"))?;
    Ok(out.flush()?)
}
