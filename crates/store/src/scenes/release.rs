//! The one world that release 0.1.0 kept: `world.json`, with its ends and grid in `route.json`.
//!
//! It is listed and opened where it lies. Its first change moves it into an entry of its own.

use std::fs;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridwright_app::fault::bad_input;
use gridwright_app::map::Opening;
use gridwright_planner::Cell;
use serde::Deserialize;

use super::KeptWorld;
use super::entry::About;
use crate::folder::StateFolder;
use crate::read::{MB, read_file};
use crate::worlds::load_scene;

pub const ID: &str = "world-0";

const WORLD: &str = "world.json";
const ROUTE: &str = "route.json";

/// Any field may be missing, and unknown ones are passed over.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RouteFile {
    start: Option<[i64; 2]>,
    objective: Option<[i64; 2]>,
    grid: Option<String>,
}

impl RouteFile {
    fn read(state: &StateFolder) -> Result<Self> {
        let Some(file) = state.find(ROUTE) else {
            return Ok(Self::default());
        };
        serde_json::from_str(&read_file(&file, MB)?).with_context(|| file.display().to_string())
    }

    fn about(&self) -> About {
        About {
            grid_file: self.grid.clone(),
            ..About::default()
        }
    }
}

pub fn world_file(state: &StateFolder) -> Option<PathBuf> {
    state.find(WORLD)
}

pub fn describe(state: &StateFolder) -> Result<Option<KeptWorld>> {
    let describe = |file: PathBuf| {
        let about = RouteFile::read(state).unwrap_or_default().about();
        about.counting(&load_scene(&file)?).listed(ID, &file)
    };
    world_file(state).map(describe).transpose()
}

pub fn open(state: &StateFolder) -> Result<Opening> {
    let file =
        world_file(state).ok_or_else(|| bad_input(format_args!("there is no kept world {ID}")))?;
    let route = RouteFile::read(state);
    let damage = route.as_ref().err();
    let warning = damage.map(|cause| format!("the world's ends and grid are lost: {cause:#}"));
    let route = route.unwrap_or_default();
    let mut opening = route.about().open(ID, &file)?;
    let cell = |[x, y]: [i64; 2]| Cell::new(x, y).checked().ok();
    opening.scene.start = route.start.and_then(cell);
    opening.scene.objectives = Vec::from_iter(route.objective.and_then(cell));
    opening.warnings.extend(warning);
    Ok(opening)
}

pub fn delete(state: &StateFolder) -> io::Result<()> {
    let mut files = [WORLD, ROUTE]
        .into_iter()
        .filter_map(|name| state.find(name));
    files.try_for_each(fs::remove_file)
}
