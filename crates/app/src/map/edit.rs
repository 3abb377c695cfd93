//! The changes that can be made to a scene.

use anyhow::{Context, Result};
use gridwright_planner::{Cell, Fence, Grid, Key, Placed, Rect, Scene, Tile, Value, World};

use super::marker::Marker;
use super::setting::Setting;
use super::units::Units;
use super::words;

/// One change to a scene. Obstacles are counted from 0.
pub enum Edit {
    /// Adds an obstacle.
    Add(Placed),
    /// Puts an obstacle in the place of another.
    Change(usize, Placed),
    /// Moves an obstacle east and south.
    Move(usize, [i64; 2]),
    /// Removes an obstacle.
    Remove(usize),
    /// Takes the cells of a box out of a fence.
    CutGate(usize, Rect),
    /// Sets a marker, or removes it.
    Mark(Marker, Option<Cell>),
    /// Paints some boxes of the grid.
    Paint(Vec<Rect>, Tile),
    /// Lays a grid under the obstacles.
    AddGrid(Grid),
    /// Gives a setting the value that was typed. One that asks nothing takes its next value.
    Set(Setting, String),
}

impl Edit {
    /// Changes the scene, and says what was done. After a failure the scene may be half changed.
    pub(super) fn apply(self, scene: &mut Scene, units: Units) -> Result<String> {
        let obstacle = |index: usize| {
            let found = scene.world.obstacles().get(index).cloned();
            found.with_context(|| format!("there is no obstacle {}", index + 1))
        };
        Ok(match self {
            Self::Add(new) => format!("Added {}.", put(scene, None, new)?),
            Self::Change(index, new) => {
                obstacle(index)?;
                format!("Changed to {}.", put(scene, Some(index), new)?)
            }
            Self::Move(index, [east, south]) => {
                let new = obstacle(index)?.moved(east, south)?;
                format!("Moved: {}.", put(scene, Some(index), new)?)
            }
            Self::Remove(index) => {
                obstacle(index)?;
                format!("Removed {}.", scene.world.remove(index))
            }
            Self::CutGate(index, opening) => {
                let pieces = Fence::gate(&obstacle(index)?, opening)?;
                let fence = scene.world.remove(index);
                for (index, piece) in (index..).zip(pieces) {
                    scene.world.insert(index, piece)?;
                }
                format!("Cut a gate in the {fence}.")
            }
            Self::Mark(marker, cell) => {
                marker.put(scene, cell.map(Cell::checked).transpose()?);
                match cell {
                    Some(cell) => format!("Put {} at {}.", marker.name(), units.place(cell)),
                    None => format!("Removed {}.", marker.name()),
                }
            }
            Self::Paint(areas, tile) => paint(scene, &areas, tile)?,
            Self::AddGrid(grid) => {
                let done = format!("Added {}.", words::grid(&grid));
                scene.world.set_grid(Some(grid));
                done
            }
            Self::Set(setting, answer) => {
                setting.set(scene, units, &answer)?;
                format!("{}: {}.", setting.name(), setting.value(scene, units))
            }
        })
    }
}

/// Adds an obstacle, or puts it in the place of another. It refuses a lookout, a door or a key
/// that spoils a sound scene, but a door may come before its key.
fn put(scene: &mut Scene, index: Option<usize>, new: Placed) -> Result<Placed> {
    let check = |scene: &Scene| {
        let mut scene = scene.clone();
        for (at, name) in missing_keys(&scene.world) {
            scene.world.add(Key::new(at, &name)?)?;
        }
        scene.check()
    };
    let sound = (new.kind().needs_box() && check(scene).is_ok()).then(|| scene.clone());
    match index {
        Some(index) => _ = scene.world.replace(index, new.clone()),
        None => scene.world.add(new.clone())?,
    }
    if let Some(before) = sound {
        check(scene).inspect_err(|_| *scene = before)?;
    }
    Ok(new)
}

/// The cell of each door whose key is nowhere, with the name of that key.
pub fn missing_keys(world: &World) -> Vec<(Cell, String)> {
    let name = |one: &Placed, key: &str| Some(one.value(key)?.to_string().to_lowercase());
    let is_key = |one: &&Placed| one.downcast::<Key>().is_some();
    let keys = world.obstacles().iter().filter(is_key);
    let keys = Vec::from_iter(keys.filter_map(|key| name(key, "name")));
    let missing = |door: &Placed| match (door.value("at")?, name(door, "key")?) {
        (&Value::Cell(at), key) if !key.is_empty() && !keys.contains(&key) => Some((at, key)),
        _ => None,
    };
    world.obstacles().iter().filter_map(missing).collect()
}

fn paint(scene: &mut Scene, areas: &[Rect], tile: Tile) -> Result<String> {
    let grid = scene.world.grid().context("there is no grid to paint")?;
    let inside = |area: &Rect| area.intersection(grid.bounds());
    let mut areas = Vec::from_iter(areas.iter().filter_map(inside));
    (areas.first()).with_context(|| format!("that is outside {}", words::grid(grid)))?;
    // Changing the grid copies it, so paint that changes nothing must leave it alone.
    areas.retain(|area| area.cells().any(|cell| grid.tile(cell) != tile));
    for area in areas {
        (scene.world.grid_mut()).map_or(Ok(()), |grid| grid.fill(area, tile))?;
    }
    Ok(format!("Painted {}.", words::tile(tile)))
}
