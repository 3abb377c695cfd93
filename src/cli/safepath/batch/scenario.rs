//! Checks that a row of a `.scen` file is for the grid at hand.

use std::path::Path;

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_store::STANDARD_STREAM;

use crate::cli::safepath::flags::Opened;
use crate::cli::safepath::query::ScenarioMap;

/// What a `.scen` row must say about its map.
#[derive(Clone)]
pub struct ExpectedMap {
    /// The grid's width and height, if there is a grid.
    size: Option<[u64; 2]>,
    /// The name of the grid's file, unless any name will do.
    name: Option<String>,
}

impl ExpectedMap {
    pub fn of(opened: &Opened, any_name: bool) -> Self {
        let bounds = opened.scene.world.grid().map(|grid| grid.bounds());
        let file = opened.grid_file.as_deref();
        let file = file.filter(|&file| !any_name && file != Path::new(STANDARD_STREAM));
        Self {
            size: bounds.map(|bounds| [bounds.width(), bounds.height()]),
            name: file.map(|file| stem(&file.to_string_lossy()).to_owned()),
        }
    }

    /// Refuses a row for another map.
    pub fn check(&self, map: &ScenarioMap<'_>) -> Result<()> {
        let (path, [width, height]) = (map.path, map.size);
        let cause = match (self.size, &self.name) {
            (None, _) => "there is no grid. Give the map with --grid".to_owned(),
            (Some(size @ [width, height]), _) if size != map.size => {
                format!("the grid is {width} by {height}")
            }
            (_, Some(name)) if !name.eq_ignore_ascii_case(stem(path)) => {
                format!("the grid is named {name}. Add --any-map-name if it is the same map")
            }
            _ => return Ok(()),
        };
        Err(bad_input(format_args!(
            "the row is for {path:.200}, a map of {width} by {height} cells, but {cause}"
        )))
    }
}

/// A file's name without its folder on any system, and without its extension, since the same map
/// may have been saved in another format.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
