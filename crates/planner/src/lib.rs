//! Cheapest safe routes on an endless grid.
//!
//! A [`World`] holds obstacles, and perhaps a [`Grid`] of walls. A [`Planner`] finds a cheapest
//! [`Route`] through it, or proves that there is none, at a cost that follows the number of
//! obstacles and not the distance. X grows to the east and Y to the south.
//!
//! ```
//! use gridwright_planner::{Cell, Grid, Moves, Planner, RouteQuery, Travel, World};
//!
//! let mut world = World::default();
//! world.set_grid(Some(Grid::from_costs(3, 2, [1, 0, 1, 1, 1, 1])?));
//! let mut planner = Planner::with_travel(&world, Travel::default().with_moves(Moves::Eight))?;
//! let plan = planner.route(&RouteQuery::new(Cell::new(0, 0), Cell::new(2, 0)))?;
//! assert_eq!(plan.route().expect("there is a way round").to_string(), "1S2E1N");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Planner::path`] is the short form, for one start, one objective and a whole cost.
//!
//! ```
//! use gridwright_planner::{Answer, Cell, Planner, Registry, World};
//!
//! let file = r#"{"obstacles": [{"type": "sensor", "at": [0, 0], "range": 1000000}]}"#;
//! let world = World::from_json(file, &Registry::default())?;
//! let answer = Planner::new(&world).path(Cell::new(-3_000_000, 0), Cell::new(3_000_000, 0))?;
//! let Answer::Found(path) = answer else { panic!("there is a way round") };
//! assert_eq!(path.cost(), 8_000_002);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a kind of obstacle, see [`Obstacle`].
//!
//! # Features
//!
//! All are on by default. A game that builds its grids in memory can leave them out.
//!
//! | Feature | Adds |
//! |---|---|
//! | `grid-files` | `GridFile` and `RosMap`, which read maps |
//! | `world-files` | `from_json` and `to_json` on [`World`] and [`Scene`] |
//! | `pictures` | `Picture` and `HeatMap`, which draw |

// The helpers that only the features use stay beside the types that they belong to.
#![cfg_attr(
    not(all(feature = "grid-files", feature = "world-files", feature = "pictures")),
    allow(dead_code, unused_imports)
)]

mod barrier;
mod chokepoints;
mod cycle;
mod distances;
mod error;
mod field;
#[cfg(feature = "world-files")]
mod file;
mod flow;
#[cfg(feature = "grid-files")]
mod formats;
mod geometry;
mod georeference;
mod grid;
mod heading;
mod kind;
mod lazy;
mod map;
mod obstacle;
mod obstacles;
mod packed;
mod path;
#[cfg(feature = "pictures")]
mod picture;
mod planner;
mod polyline;
mod query;
mod registry;
mod remedy;
mod route;
mod scene;
mod scramble;
mod search;
mod stealth;
mod timing;
mod travel;
mod vision;
mod watch;
mod world;

pub use barrier::{Explanation, Removal, RemovalSet};
pub use distances::DistanceField;
pub use error::{Invalid, SearchError};
pub use field::{Field, FieldType, Value, Values};
#[cfg(feature = "world-files")]
pub use file::WorldOptions;
pub use flow::Flow;
#[cfg(feature = "grid-files")]
pub use formats::{GridFile, Legend, ReadOptions, RosMap};
pub use geometry::{Cell, Direction, Extent, Rect, Shape};
pub use georeference::Georeference;
pub use grid::{Grid, Tile};
pub use heading::Heading;
pub use kind::{Kind, Placed};
pub use map::Map;
pub use obstacle::{Colour, Movement, Obstacle};
pub use obstacles::{Camera, Door, Fence, Guard, Key, Lookout, Pose, Quicksand, Sensor, Spotlight};
pub use path::{Answer, Path};
#[cfg(feature = "pictures")]
pub use picture::{HeatMap, Picture};
pub use planner::Planner;
pub use query::{Plan, RouteQuery};
pub use registry::Registry;
pub use remedy::{Argument, Remedy};
pub use route::{CostText, Route};
pub use scene::Scene;
pub use timing::Timing;
pub use travel::{Diagonals, Moves, Travel};
pub use vision::View;
pub use watch::Watch;
pub use world::{Sight, World};
