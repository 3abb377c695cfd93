//! Safepath's answers in words. Users' text in them is safe for a terminal.

use std::fmt::{self, Display};

use gridwright_planner::{
    Cell, Explanation, Heading, Moves, Plan, Removal, Route, Scene, Sight, Tile, World,
};

use super::Units;
use crate::text::printable;

const COMPROMISED: &str = "Agent, your location is compromised. Abort mission.";

/// A longer route is written as runs.
const SPELLED_OUT_LIMIT: u64 = 100_000;

/// The most obstacles that [`causes`] names in one list.
const NAMED_LIMIT: usize = 8;

/// The first line of the answer to a query.
pub fn headline(plan: &Plan) -> &'static str {
    match plan {
        Plan::StartBlocked => COMPROMISED,
        Plan::Found(route) if route.steps() == 0 => "Agent, you are already at the objective.",
        Plan::Found(_) => "The following path will take you to the objective:",
        Plan::Nearest(route) if route.steps() == 0 => {
            "The objective cannot be reached, and you are already as near as you can get."
        }
        Plan::Nearest(_) => {
            "The objective cannot be reached. The following path will take you nearest to it:"
        }
        Plan::WaypointBlocked(_) => "A waypoint is blocked by an obstacle and cannot be reached.",
        Plan::ObjectiveBlocked => "The objective is blocked by an obstacle and cannot be reached.",
        _ => "There is no safe path to the objective.",
    }
}

/// A route's steps: a letter for each, or as runs if it is very long or may go diagonally.
pub struct Steps<'a>(pub &'a Route);

impl Display for Steps<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.steps() > SPELLED_OUT_LIMIT || self.0.moves() != Moves::Four {
            return self.0.fmt(out);
        }
        let mut runs = self.0.runs();
        runs.try_for_each(|(heading, steps)| {
            out.write_str(&heading.to_string().repeat(steps as usize))
        })
    }
}

/// The answer about the safe directions from a cell, which has none if it is blocked.
pub fn directions(safe: Option<&[Heading]>, moves: Moves) -> String {
    match safe {
        None => COMPROMISED.to_owned(),
        Some([]) => "You cannot safely move in any direction. Abort mission.".to_owned(),
        Some(ways) => format!(
            "You can safely take any of the following directions: {}",
            letters(ways, moves)
        ),
    }
}

/// Directions as letters, such as `SEW`. With eight moves they need spaces: `S E SE`.
pub fn letters(ways: &[Heading], moves: Moves) -> String {
    let letters: Vec<String> = ways.iter().map(Heading::to_string).collect();
    letters.join(if moves == Moves::Four { "" } else { " " })
}

/// What a route costs.
pub fn cost(route: &Route, units: Units) -> String {
    let (cost, unit, steps) = (units.cost(route.cost()), units.suffix(), route.steps());
    let plural = if steps == 1 { "" } else { "s" };
    format!("Cost: {cost}{unit}, in {steps} step{plural}.")
}

/// Where a route ends, if that is not simply the objective.
pub fn end(scene: &Scene, units: Units, route: &Route) -> Option<String> {
    (scene.objectives != [route.end()]).then(|| format!("It ends at {}.", units.place(route.end())))
}

/// What is seen somewhere, with its number in the list of obstacles.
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

/// A line that says that a cell is outside the grid or the agent's box, if it is.
pub fn outside(scene: &Scene, units: Units, cell: Cell) -> Option<String> {
    let grid = scene.world.grid().map(|grid| grid.bounds());
    let frames = [
        (grid, "the grid"),
        (scene.travel.within, "the box of --within"),
    ];
    let (frame, name) = frames
        .into_iter()
        .find_map(|(frame, name)| Some((frame.filter(|frame| !frame.contains(cell))?, name)))?;
    let [[left, y], [right, other_y]] =
        [frame.top_left(), frame.bottom_right()].map(|cell| units.point(cell));
    let (place, width, height) = (units.place(cell), frame.width(), frame.height());
    let reach = match units.georeference() {
        Some(metres) if metres.origin()[2] != 0.0 => {
            format!("with corners at {left},{y} and {right},{other_y}")
        }
        _ => format!(
            "with X from {left} to {right} and Y from {} to {}",
            y.min(other_y),
            y.max(other_y)
        ),
    };
    Some(format!(
        "{place} is outside {name}, which is {width} by {height} cells, {reach}."
    ))
}

/// A line that names what keeps the scene's agent out of a cell, if anything does.
pub fn blocked_by(scene: &Scene, units: Units, cell: Cell) -> Option<String> {
    let (world, margin) = (&scene.world, scene.travel.margin);
    let tile = |cell: Cell| world.grid().map(|grid| grid.tile(cell));
    let swims = scene.start.and_then(tile) == Some(Tile::Water);
    let is_closed = || {
        scene
            .planner()
            .is_ok_and(|planner| planner.blocks(cell) == Ok(true))
    };
    if let Some(line) = outside(scene, units, cell) {
        return Some(line);
    }
    let cause = match (world.blocker(cell), tile(cell)) {
        (Some(sight @ Sight::Obstacle(_)), _) | (Some(sight), Some(Tile::Wall)) => {
            format!("blocked by {}", describe(world, sight))
        }
        (_, Some(Tile::Water)) if !swims => "water, which an agent on land cannot enter".to_owned(),
        (_, Some(Tile::Ground(_))) if swims => {
            "land, which an agent in water cannot enter".to_owned()
        }
        _ if margin > 0.0 && is_closed() => {
            let (margin, unit) = (units.cost(margin).0, units.suffix());
            format!("within the margin of {margin}{unit} around a blocked cell")
        }
        _ => return None,
    };
    Some(format!("{} is {cause}.", units.place(cell)))
}

/// Lines that name what blocks the start, a waypoint or the objectives, if that is the refusal.
pub fn blocked_places(scene: &Scene, units: Units, plan: &Plan) -> Vec<String> {
    let cells = match plan {
        Plan::StartBlocked => scene.start.as_slice(),
        Plan::WaypointBlocked(cell) => std::slice::from_ref(cell),
        Plan::ObjectiveBlocked | Plan::Nearest(_) => &scene.objectives,
        _ => &[],
    };
    let named = cells.iter().take(NAMED_LIMIT);
    named
        .filter_map(|&cell| blocked_by(scene, units, cell))
        .collect()
}

/// Lines that say why a plan does not reach the objective, with long lists cut short.
pub fn causes(scene: &Scene, units: Units, plan: &Plan, why: Option<&Explanation>) -> Vec<String> {
    let mut lines = blocked_places(scene, units, plan);
    match why {
        Some(why) if lines.is_empty() => lines = explanation(scene, units, why, NAMED_LIMIT),
        Some(why) if !why.removals.is_empty() => lines.push(remedy(scene, units, why)),
        _ => {}
    }
    lines
}

/// Lines that list the barrier and then what to remove, each up to `limit` obstacles.
pub fn explanation(scene: &Scene, units: Units, why: &Explanation, limit: usize) -> Vec<String> {
    let more = |count: usize| (count > limit).then(|| format!("  and {} more", count - limit));
    let mut lines = vec!["The way is cut off by:".to_owned()];
    lines.extend(fixed_causes(scene, units).map(|cause| format!("  {cause}")));
    let named = why.barrier.iter().take(limit);
    lines.extend(
        named.map(|&index| format!("  {}", describe(&scene.world, Sight::Obstacle(index)))),
    );
    lines.extend(more(why.barrier.len()));
    lines.extend(
        why.removals
            .iter()
            .take(limit)
            .map(|one| removal(scene, units, one)),
    );
    lines.extend(more(why.removals.len()));
    if !why.complete {
        lines.push("The list is incomplete: the rest would take too many searches.".to_owned());
    } else if why.removals.is_empty() && !scene.world.obstacles().is_empty() {
        lines.push(remedy(scene, units, why));
    }
    lines
}

/// One sentence with the most useful part of an explanation.
pub fn remedy(scene: &Scene, units: Units, why: &Explanation) -> String {
    match why.removals.first() {
        Some(best) => removal(scene, units, best),
        None if !why.complete => "There are too many obstacles to say which to remove.".to_owned(),
        None if why.barrier.is_empty() => "No obstacle is the cause.".to_owned(),
        None => "No single obstacle's removal opens the way.".to_owned(),
    }
}

pub(super) fn removal(scene: &Scene, units: Units, removal: &Removal) -> String {
    let kind = scene.world.obstacles()[removal.obstacle].kind().name();
    let (number, cost, unit) = (
        removal.obstacle + 1,
        units.cost(removal.cost),
        units.suffix(),
    );
    format!("Remove the {kind} (obstacle {number}), and the cost is {cost}{unit}.")
}

/// What bounds the agent, apart from obstacles.
pub(super) fn fixed_causes(scene: &Scene, units: Units) -> impl Iterator<Item = String> {
    let (travel, unit) = (scene.travel, units.suffix());
    let causes = [
        scene
            .world
            .grid()
            .map(|_| "the walls of the grid".to_owned()),
        travel.within.map(|_| "the edge of --within".to_owned()),
        (travel.margin > 0.0)
            .then(|| format!("the margin of {}{unit}", units.cost(travel.margin).0)),
    ];
    causes.into_iter().flatten()
}
