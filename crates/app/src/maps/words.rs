//! Safepath's answers in words.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gridwright_planner::{Answer, Cell, Direction, Path, Sight, World};

use crate::text::printable;

const COMPROMISED: &str = "Agent, your location is compromised. Abort mission.";

/// The time that naming the obstacles behind "no safe path" may take.
const BARRIER_TIME: Duration = Duration::from_millis(300);

/// The most obstacles that are named as the cause of one refusal.
const NAMED_LIMIT: usize = 8;

/// The first line of the answer to a query.
pub fn headline(answer: &Answer) -> &'static str {
    match answer {
        Answer::StartBlocked => COMPROMISED,
        Answer::Found(path) if path.steps() == 0 => "Agent, you are already at the objective.",
        Answer::ObjectiveBlocked => {
            "The objective is blocked by an obstacle and cannot be reached."
        }
        Answer::NoPath => "There is no safe path to the objective.",
        Answer::Found(_) => "The following path will take you to the objective:",
    }
}

/// The answer's status, for scripts.
pub fn status(answer: &Answer) -> &'static str {
    match answer {
        Answer::StartBlocked => "start_blocked",
        Answer::ObjectiveBlocked => "objective_blocked",
        Answer::NoPath => "no_path",
        Answer::Found(_) => "found",
    }
}

/// The answer about the safe directions from a cell, which has none if it is blocked.
pub fn directions(safe: Option<&[Direction]>) -> String {
    match safe {
        None => COMPROMISED.to_owned(),
        Some([]) => "You cannot safely move in any direction. Abort mission.".to_owned(),
        Some(ways) => format!(
            "You can safely take any of the following directions: {}",
            letters(ways)
        ),
    }
}

/// Directions as letters, such as `SEW`.
pub fn letters(ways: &[Direction]) -> String {
    ways.iter().map(|way| way.letter()).collect()
}

/// What a path costs.
pub fn cost(path: &Path) -> String {
    let (cost, steps) = (path.cost(), path.steps());
    format!(
        "Cost: {cost}, in {steps} step{}.",
        if steps == 1 { "" } else { "s" }
    )
}

/// What is seen somewhere, with its number in the list of obstacles. It is safe for a terminal.
pub fn describe(world: &World, sight: Sight) -> String {
    match sight {
        Sight::Free => "nothing".to_owned(),
        Sight::Wall => "a wall of the grid".to_owned(),
        Sight::Obstacle(index) => format!(
            "obstacle {}: {}",
            index + 1,
            printable(&world.obstacles()[index])
        ),
    }
}

/// A line that names what blocks a cell, if anything does.
pub fn blocked_by(world: &World, cell: Cell) -> Option<String> {
    Some(format!(
        "{cell} is blocked by {}.",
        describe(world, world.blocker(cell)?)
    ))
}

/// Lines that name the obstacles behind a refusal. There are none if those take long to find.
pub fn causes(world: &World, [from, to]: [Cell; 2], answer: &Answer) -> Vec<String> {
    match answer {
        Answer::Found(_) => Vec::new(),
        Answer::StartBlocked => Vec::from_iter(blocked_by(world, from)),
        Answer::ObjectiveBlocked => Vec::from_iter(blocked_by(world, to)),
        Answer::NoPath => barrier(world, from, to).map_or_else(Vec::new, |barrier| {
            let named = barrier.iter().take(NAMED_LIMIT);
            let mut lines = vec!["The way is cut off by:".to_owned()];
            lines.extend(world.grid().map(|_| "  the walls of the grid".to_owned()));
            lines.extend(
                named.map(|&index| format!("  {}", describe(world, Sight::Obstacle(index)))),
            );
            if barrier.len() > NAMED_LIMIT {
                lines.push(format!("  and {} more", barrier.len() - NAMED_LIMIT));
            }
            lines
        }),
    }
}

fn barrier(world: &World, from: Cell, to: Cell) -> Option<Vec<usize>> {
    let cancelled = AtomicBool::new(false);
    let (found, result) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| found.send(world.barrier(from, to, &cancelled)));
        let barrier = result.recv_timeout(BARRIER_TIME);
        cancelled.store(true, Ordering::Relaxed);
        barrier.ok()?.ok()?
    })
}
