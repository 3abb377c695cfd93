//! Maps of the Tiled editor, as XML or as JSON. Only the numbers of the tiles are read, so the
//! tile sets need not be there.

mod json;
mod map;
mod xml;

use super::grid_file::GridFile;
use super::layers::{choose, read_layer};
use super::options::ReadOptions;
use crate::error::quoted;
use crate::{Argument, Invalid};

impl GridFile {
    /// Reads one tile layer of a Tiled map, from the text of a `.tmx` or a `.tmj` file. A cell
    /// without a tile is free, and any other is wall. A flipped tile is the same tile.
    ///
    /// It refuses infinite maps, and staggered or hexagonal ones, whose cells are not in a square
    /// grid.
    pub fn from_tiled(text: &str, options: impl Into<ReadOptions>) -> Result<Self, Invalid> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let options = options.into();
        let map = match text.starts_with('{') {
            true => json::parse(text),
            false => xml::parse(text),
        };
        let map = map.map_err(|cause| cause.at("it is not a Tiled map"))?;
        let orientation = map.orientation.as_deref().unwrap_or("orthogonal");
        // An isometric or oblique map is a square grid that is only drawn at an angle.
        if !["orthogonal", "isometric", "oblique"].contains(&orientation) {
            return Err(Invalid::new(format!(
                "the map is {}, and only orthogonal, isometric and oblique maps have a square grid",
                quoted(orientation)
            )));
        }
        if map.is_infinite {
            return Err(Invalid::new(
                "the map is infinite, so it does not say where the floor ends. \
                 Turn off Infinite in Tiled's Map Properties, and save it again",
            ));
        }
        let layer = choose(map.layers, &options.layer, "tile layer", Argument::Layer)?;
        read_layer(layer.size, &layer.tiles()?, 0, &options.legend)
    }
}
