//! How a route stands, in the few words that fit under a map. They are safe for a terminal.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridwright_planner::{Cell, Explanation, Plan, Removal, Route, Scene, Sight, Tile, Watch};

use super::{Units, editing, report, words};

/// The most runs of a route that are spelt out.
const RUNS_SHOWN: usize = 12;

/// The most obstacles of one kind that are named by number.
const NUMBERS_SHOWN: usize = 6;

/// Whether a plan fails to reach an objective.
pub fn needs_explaining(plan: &Plan) -> bool {
    !matches!(plan, Plan::Found(_))
}

/// A route's cost and its first runs.
pub fn route(route: &Route, units: Units) -> String {
    let runs = route.runs().take(RUNS_SHOWN);
    let runs: String = runs
        .map(|(heading, steps)| format!(" {steps}{heading}"))
        .collect();
    let (cost, unit) = (units.cost(route.cost()), units.suffix());
    match route.runs().len() {
        0 => "The agent is already at the objective.".to_owned(),
        1..=RUNS_SHOWN => format!("Path, at cost {cost}{unit}:{runs}"),
        _ => format!("Path, at cost {cost}{unit}:{runs} …"),
    }
}

/// That the objective is not reached, and which of the scene's places is blocked, if one is.
pub fn refusal(scene: &Scene, units: Units, plan: &Plan) -> String {
    let headline = match plan {
        Plan::Nearest(route) => {
            let end = units.place(route.end());
            format!("The objective cannot be reached. The path ends nearest to it, at {end}.")
        }
        _ => words::headline(plan).to_owned(),
    };
    let blocked = words::blocked_places(scene, units, plan)
        .into_iter()
        .take(1);
    blocked.fold(headline, |line, cause| format!("{line} {cause}"))
}

/// What to remove, and then what closes the way. Every kind of obstacle in the barrier is named,
/// however many there are of another.
pub fn causes(scene: &Scene, units: Units, why: &Explanation, chosen: Option<Removal>) -> String {
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for &index in &why.barrier {
        let (name, number) = (
            scene.world.obstacles()[index].kind().name(),
            (index + 1).to_string(),
        );
        match kinds.iter_mut().find(|(kind, _)| *kind == name) {
            Some((_, numbers)) => numbers.push(number),
            None => kinds.push((name, vec![number])),
        }
    }
    let named = kinds.iter().map(|(kind, numbers)| match numbers.len() {
        1 => format!("{kind} {}", numbers[0]),
        2..=NUMBERS_SHOWN => format!("{kind}s {}", numbers.join(", ")),
        count => editing::count(count, kind),
    });
    let barrier: Vec<String> = words::fixed_causes(scene, units).chain(named).collect();
    let remedy = match chosen {
        Some(removal) => Some(words::removal(scene, units, &removal)),
        None if why.barrier.is_empty() && why.complete => None,
        None => Some(words::remedy(scene, units, why)),
    };
    let sentences = [
        remedy,
        (!barrier.is_empty())
            .then(|| format!("The way is cut off by {}.", editing::list(&barrier))),
        (!why.complete).then(|| "The list is incomplete.".to_owned()),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// What is at a cell, given the `sight` of the spot around it.
pub fn seen(scene: &Scene, cell: Cell, sight: Sight) -> String {
    let world = &scene.world;
    match (sight, world.grid()) {
        (Sight::Obstacle(index), _) if world.obstacles()[index].covers(cell) => {
            words::describe(world, sight)
        }
        (Sight::Obstacle(_), _) => format!("near {}", words::describe(world, sight)),
        (_, Some(grid)) if !grid.bounds().contains(cell) => "outside the grid".to_owned(),
        (_, Some(grid)) if grid.tile(cell) != Tile::FREE => editing::tile(grid.tile(cell)),
        _ => String::new(),
    }
}

/// Plans a scene and draws it as SVG, with the explanation if there is no path.
pub fn picture(scene: &Scene, units: Units, cancelled: &AtomicBool) -> Result<String> {
    let plan = scene.plan(Watch::default().cancelled_by(cancelled))?;
    let why = match plan.as_ref().is_some_and(needs_explaining) {
        true => scene.explain(cancelled)?,
        false => None,
    };
    Ok(report::picture(scene, units, plan.as_ref(), why.as_ref()))
}
