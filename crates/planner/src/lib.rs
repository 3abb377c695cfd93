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
mod field;
mod file;
mod geometry;
mod grid;
mod kind;
mod map;
mod obstacle;
mod obstacles;
mod path;
mod picture;
mod planner;
mod registry;
mod scramble;
mod search;
mod world;

pub use field::{Field, FieldType, Invalid, Value, Values};
pub use geometry::{Cell, Direction, Extent, Rect, Shape};
pub use grid::Grid;
pub use kind::{Colour, Kind, Placed};
pub use map::{Map, Sight};
pub use obstacle::{Movement, Obstacle};
pub use path::{Path, Run};
pub use picture::Picture;
pub use planner::{Answer, Planner, SearchError};
pub use registry::Registry;
pub use world::World;
