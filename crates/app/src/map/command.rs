//! What a user can do to a world.

use gridwright_planner::{Cell, Grid, Moves, Placed, Rect, Tile};

use super::{Loaded, Marker};

/// A command for a [`MapController`](super::MapController). Obstacles are counted from 0.
pub enum Command {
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
    /// Paints a box of the grid, which starts a stroke.
    Paint(Rect, Tile),
    /// Paints another box of the same stroke, so that one undo takes back both.
    PaintOn(Rect, Tile),
    /// Lays a grid under the obstacles.
    AddGrid(Grid),
    /// Changes how the agent moves, or what is asked of the route.
    Set(Setting),
    /// Starts a new document with the same grid, markers and movement, but no obstacles.
    Clear,
    /// Starts a new document from nothing, on a grid or endless.
    New(Option<Grid>),
    /// Starts a new document from a file.
    Open(Loaded),
    /// Takes back the last command.
    Undo,
    /// Repeats the last command that was taken back.
    Redo,
}

/// One of a scene's settings, with its new value.
#[derive(Clone, Copy)]
pub enum Setting {
    /// The directions of a step.
    Moves(Moves),
    /// The distance to keep from blocked cells, in cells.
    Margin(f64),
    /// The box to stay in.
    Within(Option<Rect>),
    /// Whether to choose a route with the fewest turns among the cheapest.
    FewestTurns(bool),
    /// Whether to go as near as possible to an objective that cannot be reached.
    Nearest(bool),
}
