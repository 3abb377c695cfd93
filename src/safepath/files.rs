//! Worlds, grids and pictures in files.

use std::path::Path;

use anyhow::{Result, ensure};
use gridwright_app::fault::bad_input;
use gridwright_app::maps::kinds;
use gridwright_planner::{Answer, Cell, Grid, Invalid, Picture, World};
use gridwright_store::read::{MB, read_file};
use gridwright_store::write::write_file;

const FILE_LIMIT: u64 = 200 * MB;

fn fault_in(path: &Path, cause: &Invalid) -> anyhow::Error {
    bad_input(format_args!("{}: {cause}", path.display()))
}

/// Reads a world file. Every failure is bad input that names the file.
pub fn load_world(path: &Path) -> Result<World> {
    World::from_json(&read_file(path, FILE_LIMIT)?, &kinds())
        .map_err(|cause| fault_in(path, &cause))
}

/// Reads a Moving AI map. Every failure is bad input that names the file.
pub fn load_grid(path: &Path) -> Result<Grid> {
    read_file(path, FILE_LIMIT)?
        .parse()
        .map_err(|cause| fault_in(path, &cause))
}

/// Writes a world file in one step, unless it would be too large to load again.
pub fn save_world(path: &Path, world: &World) -> Result<()> {
    let (text, limit) = (world.to_json(), FILE_LIMIT / MB);
    ensure!(
        text.len() as u64 <= FILE_LIMIT,
        "the world would be over the limit of {limit} MB"
    );
    write_file(path, text)
}

/// Writes an SVG picture of the world with the ends of a query, and its path if it has one.
pub fn save_answer_picture(
    path: &Path,
    world: &World,
    [from, to]: [Cell; 2],
    answer: &Answer,
) -> Result<()> {
    let picture = match answer {
        Answer::Found(route) => Picture::new(world).path(route),
        _ => Picture::new(world).ends(from, to),
    };
    write_file(path, picture.to_svg())
}

/// The scene of one query.
pub fn scene(world: &World, [from, to]: [Cell; 2]) -> gridwright_planner::Scene {
    let mut scene = gridwright_planner::Scene::from(world.clone());
    (scene.start, scene.objectives) = (Some(from), vec![to]);
    scene
}
