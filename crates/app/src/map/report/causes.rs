//! Why a cell is closed, and why there is no route.

use gridwright_planner::{Cell, Explanation, Lookout, Planner, Scene, Sight, Tile, World};

use crate::map::Units;
use crate::map::words::list;
use crate::text::printable;
use crate::words::count;

pub const COMPROMISED: &str = "Agent, your location is compromised. Abort mission.";

const INCOMPLETE: &str = "The list is incomplete: the rest would take too many searches.";

/// The most obstacles of one kind that [`gist`] names by number.
const NUMBERS_SHOWN: usize = 6;

/// What is seen somewhere, with its number in the list of obstacles.
pub fn describe(world: &World, sight: Sight) -> String {
    match sight {
        Sight::Free => "nothing".to_owned(),
        Sight::Wall => "a wall of the grid".to_owned(),
        Sight::Obstacle(index) => {
            let obstacle = printable(&world.obstacles()[index]);
            format!("obstacle {}: {obstacle}", index + 1)
        }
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
    let shown = scene.world.at(scene.tick);
    let world = shown.as_ref().unwrap_or(&scene.world);
    let tile = |cell: Cell| world.grid().map(|grid| grid.tile(cell));
    let swims = scene.start.and_then(tile) == Some(Tile::Water);
    let blocks = |planner: Planner| planner.blocks(cell) == Ok(true);
    if let Some(line) = outside(scene, units, cell) {
        return Some(line);
    }
    let cause = match (world.blocker(cell), tile(cell)) {
        (Some(sight @ Sight::Obstacle(index)), _)
            if world.obstacles()[index].downcast::<Lookout>().is_some() =>
        {
            format!("seen at tick {} by {}", scene.tick, describe(world, sight))
        }
        (Some(sight @ Sight::Obstacle(_)), _) | (Some(sight), Some(Tile::Wall)) => {
            format!("blocked by {}", describe(world, sight))
        }
        (_, Some(Tile::Glass)) => "glass".to_owned(),
        (_, Some(Tile::Water)) if !swims => "water, which an agent on land cannot enter".to_owned(),
        (_, Some(Tile::Ground(_))) if swims => {
            "land, which an agent in water cannot enter".to_owned()
        }
        _ if scene.travel.closes_cells().is_some() && scene.planner().is_ok_and(blocks) => {
            match scene.travel.radius > 0.0 || scene.travel.size > 1 {
                true => format!("too near a blocked cell for {}", list(&body(scene, units))),
                false => format!("within {} around a blocked cell", list(&body(scene, units))),
            }
        }
        _ => return None,
    };
    Some(format!("{} is {cause}.", units.place(cell)))
}

/// What to remove, and then what closes the way. Every kind of obstacle in the barrier is named,
/// however many there are of another.
pub fn gist(scene: &Scene, units: Units, why: &Explanation, chosen: usize) -> Vec<String> {
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for &index in &why.barrier {
        let name = scene.world.obstacles()[index].kind().name();
        let number = (index + 1).to_string();
        match kinds.iter_mut().find(|(kind, _)| *kind == name) {
            Some((_, numbers)) => numbers.push(number),
            None => kinds.push((name, vec![number])),
        }
    }
    let named = kinds.iter().map(|(kind, numbers)| match numbers.len() {
        1 => format!("{kind} {}", numbers[0]),
        2..=NUMBERS_SHOWN => format!("{kind}s {}", numbers.join(", ")),
        many => count(many, kind),
    });
    let barrier = list(&Vec::from_iter(fixed_causes(scene, units).chain(named)));
    let lines = [
        removal(scene, units, why, chosen),
        (!barrier.is_empty()).then(|| format!("The way is cut off by {barrier}.")),
        closing(why).filter(|_| !why.barrier.is_empty() || !why.complete),
    ];
    lines.into_iter().flatten().collect()
}

/// Lines that list the whole barrier, and then each removal.
pub fn in_full(scene: &Scene, units: Units, why: &Explanation) -> Vec<String> {
    let named = (why.barrier.iter()).map(|&index| describe(&scene.world, Sight::Obstacle(index)));
    let mut lines = vec!["The way is cut off by:".to_owned()];
    let causes = fixed_causes(scene, units).chain(named);
    lines.extend(causes.map(|cause| format!("  {cause}")));
    lines.extend((0..).map_while(|chosen| removal(scene, units, why, chosen)));
    lines.extend(closing(why).filter(|_| !scene.world.obstacles().is_empty()));
    lines
}

/// The advice for the removal at this index, if there is one. Where no single removal helps, the
/// first advice is a smallest set.
pub fn removal(scene: &Scene, units: Units, why: &Explanation, chosen: usize) -> Option<String> {
    let (obstacles, cost) = match (why.removals.get(chosen), &why.smallest) {
        (Some(one), _) => (std::slice::from_ref(&one.obstacle), one.cost),
        (None, Some(set)) if chosen == 0 => (&set.obstacles[..], set.cost),
        _ => return None,
    };
    let name = |&index: &usize| {
        let kind = scene.world.obstacles()[index].kind().name();
        format!("the {kind} (obstacle {})", index + 1)
    };
    let names = list(&Vec::from_iter(obstacles.iter().map(name)));
    let (cost, unit) = (units.cost(cost), units.suffix());
    Some(format!("Remove {names}, and the cost is {cost}{unit}."))
}

/// What is left to say if there is nothing to remove, or the lists are cut short.
fn closing(why: &Explanation) -> Option<String> {
    match why.complete {
        true => (why.barrier.is_empty()).then(|| "No obstacle is the cause.".to_owned()),
        false => Some(INCOMPLETE.to_owned()),
    }
}

/// What bounds the agent, apart from obstacles.
fn fixed_causes(scene: &Scene, units: Units) -> impl Iterator<Item = String> {
    let walls = scene.world.grid().map(|_| "the walls of the grid");
    let edge = scene.travel.within.map(|_| "the edge of --within");
    let bounds = walls.into_iter().chain(edge).map(str::to_owned);
    bounds.chain(body(scene, units))
}

/// The parts of the agent that keep it out of open cells.
fn body(scene: &Scene, units: Units) -> Vec<String> {
    let travel = scene.travel;
    let length = |name: &str, cells: f64| {
        (cells > 0.0).then(|| format!("the {name} of {}{}", units.cost(cells).0, units.suffix()))
    };
    let size = (travel.size > 1).then(|| format!("the size of {0} by {0}", travel.size));
    let parts = [
        length("radius", travel.radius),
        size,
        length("margin", travel.margin),
    ];
    parts.into_iter().flatten().collect()
}
