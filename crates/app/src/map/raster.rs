//! Layers of a map as the page gets them: a code for each spot of a viewport, in runs.

use gridwright_planner::{Colour, Grid, Sight, Tile, World};
use serde::Serialize;

use super::canvas::typical_tile;
use super::viewport::Viewport;

/// How many shades the costs above 1 have. Each is half as dear again as the one before.
const DEAR_SHADES: f64 = 8.0;

/// What the ground of a spot is. The page has a colour for each code, and the shades follow.
#[derive(Clone, Copy)]
enum Ground {
    Outside,
    Wall,
    SomeWall,
    Glass,
    Water,
    Cheap,
    Free,
}

/// What lies over the ground. Two codes for each [`Colour`] follow: one blocks, and one does not.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    Nothing,
    Closed,
    Barrier,
    Removal,
    Preview,
    View,
}

impl Cover {
    pub(super) fn of_obstacle(colour: Colour, is_passable: bool) -> u8 {
        Self::View as u8 + 1 + 2 * colour as u8 + u8::from(is_passable)
    }
}

/// The spots of a viewport, row by row.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Raster {
    /// The top-left cell.
    origin: [f64; 2],
    /// The side of a spot, in cells.
    scale: u32,
    columns: u16,
    rows: u16,
    /// Each run's code, and then its length.
    runs: Vec<u32>,
}

impl Raster {
    pub(super) fn new(viewport: Viewport, codes: &[u8]) -> Self {
        let run = |run: &[u8]| [run[0].into(), run.len() as u32];
        Self {
            origin: [viewport.origin.x as f64, viewport.origin.y as f64],
            scale: viewport.scale as u32,
            columns: viewport.columns,
            rows: viewport.rows,
            runs: codes.chunk_by(PartialEq::eq).flat_map(run).collect(),
        }
    }

    /// The ground of a grid.
    pub(crate) fn of_grid(grid: &Grid, viewport: Viewport) -> Self {
        let mut bare = World::default();
        bare.set_grid((viewport.scale > 1).then(|| grid.clone()));
        let code = |(spot, sight)| match typical_tile(grid, viewport.square(spot)) {
            None => Ground::Outside as u8,
            Some(Tile::Water) => Ground::Water as u8,
            Some(Tile::Glass) => Ground::Glass as u8,
            Some(Tile::Ground(_)) if sight == Sight::Wall => Ground::SomeWall as u8,
            Some(Tile::Ground(..1.0)) => Ground::Cheap as u8,
            Some(Tile::Ground(cost)) => {
                Ground::Free as u8 + cost.log(1.5).ceil().min(DEAR_SHADES) as u8
            }
            Some(_) => Ground::Wall as u8,
        };
        Self::new(viewport, &Vec::from_iter(viewport.sights(&bare).map(code)))
    }
}
