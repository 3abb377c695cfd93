//! LDtk projects: levels, each with layers of integers or of tiles.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::grid_file::GridFile;
use super::layers::{choose, read_layer};
use super::options::ReadOptions;
use crate::grid::GridBuilder;
use crate::{Argument, Invalid};

/// Marks a cell without a tile, since 0 is a tile set's first tile.
const NO_TILE: u32 = u32::MAX;

/// A project, one of its worlds or one of its levels. A level's own file is the last of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node<'a> {
    identifier: String,
    #[serde(borrow)]
    worlds: Vec<Node<'a>>,
    #[serde(borrow)]
    levels: Vec<Node<'a>>,
    /// Left as text, so that only the chosen level takes memory.
    #[serde(borrow)]
    layer_instances: Option<&'a RawValue>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_pixels: i64,
    int_grid_csv: Option<Vec<u32>>,
    /// What LDtk wrote before version 0.8, in place of `int_grid_csv`.
    int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    auto_layer_tiles: Vec<PlacedTile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldValue {
    coord_id: usize,
    /// Counted from 0, where the editor counts from 1.
    v: u32,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [i64; 2],
    /// The tile's number in its set, which early versions do not give.
    #[serde(default)]
    t: u32,
}

impl GridFile {
    /// Reads one layer of one level of an LDtk project, or of a level's own `.ldtkl` file. A cell
    /// without a value or a tile is free, and any other is wall.
    ///
    /// If the project keeps its levels in separate files, `read_level` is asked for the text of the
    /// one that is needed, by its path from the project's folder.
    pub fn from_ldtk(
        text: &str,
        options: impl Into<ReadOptions>,
        read_level: impl FnOnce(&str) -> Result<String, Invalid>,
    ) -> Result<Self, Invalid> {
        let options = options.into();
        let level = choose(levels(parse(text)?), &options.map, "level", Argument::Map)?;
        let layers: Vec<Layer> = match (level.layer_instances, level.external_rel_path) {
            (None, Some(path)) => {
                layers_of(parse::<Node<'_>>(&read_level(&path)?)?.layer_instances)?
            }
            (layers, _) => layers_of(layers)?,
        };
        let grids = layers.into_iter().filter(|layer| layer.kind != "Entities");
        let grids = grids.map(|layer| (layer.name.clone(), layer)).collect();
        let layer = choose(grids, &options.layer, "grid layer", Argument::Layer)?;
        let size = [layer.width, layer.height];
        let (numbers, blank) = numbers(layer)?;
        read_layer(size, &numbers, blank, &options.legend)
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Invalid> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| Invalid::new(format!("it is not a file of LDtk: {cause}")))
}

fn layers_of(json: Option<&RawValue>) -> Result<Vec<Layer>, Invalid> {
    json.map_or(Ok(Vec::new()), |json| parse(json.get()))
}

/// Every level by its name, which in a project of several worlds starts with its world's.
fn levels(root: Node<'_>) -> Vec<(String, Node<'_>)> {
    if root.layer_instances.is_some() {
        return vec![(root.identifier.clone(), root)];
    }
    let named = root
        .levels
        .into_iter()
        .map(|level| (level.identifier.clone(), level));
    let mut levels: Vec<_> = named.collect();
    for world in root.worlds {
        for level in world.levels {
            levels.push((format!("{}/{}", world.identifier, level.identifier), level));
        }
    }
    levels
}

/// The number in each cell, and the one that stands for none.
fn numbers(layer: Layer) -> Result<(Vec<u32>, u32), Invalid> {
    let (width, height) = (layer.width, layer.height);
    GridBuilder::check_size(width, height)?;
    let blank = if layer.kind == "IntGrid" { 0 } else { NO_TILE };
    let mut numbers = match layer.int_grid_csv {
        Some(values) if blank == 0 => return Ok((values, blank)),
        _ => vec![blank; width * height],
    };
    for old in layer.int_grid.iter().flatten().filter(|_| blank == 0) {
        let cell = numbers.get_mut(old.coord_id);
        *cell.ok_or_else(|| Invalid::new("a value lies outside its layer"))? =
            old.v.saturating_add(1);
    }
    // The tiles come from the bottom of each stack to the top, and rules may put some outside.
    let tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
    for tile in tiles.filter(|_| blank == NO_TILE) {
        let cell = tile
            .px
            .map(|pixels| usize::try_from(pixels.div_euclid(layer.cell_pixels.max(1))));
        if let [Ok(x), Ok(y)] = cell
            && x < width
            && y < height
        {
            numbers[y * width + x] = tile.t;
        }
    }
    Ok((numbers, blank))
}
