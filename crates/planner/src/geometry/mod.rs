//! Cells, boxes and the shapes that obstacles are made of.

mod cell;
mod direction;
mod rect;
mod shape;

pub use cell::Cell;
pub use direction::Direction;
pub use rect::Rect;
pub use shape::{Extent, Shape};
