//! Cheapest safe routes on an endless grid.
//!
//! A [`World`] holds obstacles, and perhaps a [`Grid`] of walls. A [`Planner`] finds a cheapest
//! [`Path`] through it, or proves that there is none, at a cost that follows the number of
//! obstacles and not the distance. X grows to the east and Y to the south.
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

mod barrier;
mod distances;
mod field;
mod file;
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
mod picture;
mod planner;
mod query;
mod registry;
mod route;
mod scene;
mod scramble;
mod search;
mod travel;
mod watch;
mod world;

pub use barrier::{Explanation, Removal};
pub use distances::DistanceField;
pub use field::{Field, FieldType, Invalid, Value, Values};
pub use formats::{GridFile, Legend, RosMap};
pub use geometry::{Cell, Direction, Extent, Rect, Shape};
pub use georeference::Georeference;
pub use grid::{Grid, Tile};
pub use heading::Heading;
pub use kind::{Kind, Placed};
pub use map::{Map, Sight};
pub use obstacle::{Colour, Movement, Obstacle};
pub use obstacles::{Camera, Fence, Guard, Quicksand, Sensor, Spotlight};
pub use path::{Path, Run};
pub use picture::{HeatMap, Picture};
pub use planner::{Answer, Planner, SearchError};
pub use query::{Plan, RouteQuery};
pub use registry::Registry;
pub use route::{CostText, Route};
pub use scene::Scene;
pub use travel::{Moves, Travel};
pub use watch::Watch;
pub use world::World;
