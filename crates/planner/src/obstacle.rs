//! The trait that every kind of obstacle implements.

use crate::{Cell, Extent, Field, Invalid, Rect, Shape, Values};

/// One of the colours that every terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its name")]
pub enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    Grey,
}

/// What an obstacle does to the agent in the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// They cannot be entered.
    Blocked,
    /// Entering one costs this much, which is held to between 1 and 1,000,000. Among equally
    /// cheap paths, one that enters the fewest such cells is taken.
    Costs(u32),
    /// They are as the ground under them.
    Free,
}

/// A kind of obstacle. Once it is in a [`Registry`](crate::Registry), menus, maps, files and the
/// search all handle it.
///
/// ```
/// use gridwright_planner::*;
///
/// /// A diamond of deep water.
/// struct Pond { at: Cell, size: u32 }
///
/// impl Obstacle for Pond {
///     const NAME: &str = "pond";
///     const LETTER: char = 'o';
///     const PRIORITY: i32 = 15;
///     const FIELDS: &[Field] = &[
///         Field::cell("at", "Enter the pond's location (X,Y):"),
///         Field::number("size", "Enter the pond's size (in klicks):", 1000),
///     ];
///
///     fn build(values: Values) -> Result<Self, Invalid> {
///         Ok(Self { at: values.cell("at")?, size: values.number("size")? as u32 })
///     }
///     fn movement(&self) -> Movement {
///         Movement::Blocked
///     }
///     fn covers(&self, cell: Cell) -> bool {
///         (cell.x - self.at.x).abs() + (cell.y - self.at.y).abs() <= self.size.into()
///     }
///     fn extent(&self) -> Extent {
///         Extent::Box(Rect::around(self.at, self.size))
///     }
/// }
///
/// let mut kinds = Registry::default();
/// kinds.register::<Pond>()?;
/// let file = r#"{"obstacles": [{"type": "pond", "at": [1, 1], "size": 1}]}"#;
/// let map = World::from_json(file, &kinds)?.map(Cell::new(0, 0), Cell::new(2, 2))?;
/// assert_eq!(map.rows().collect::<Vec<_>>(), [".o.", "ooo", ".o."]);
/// # Ok::<(), Invalid>(())
/// ```
pub trait Obstacle: Send + Sync + Sized + 'static {
    /// Its `type` in a world file, in lower case.
    const NAME: &'static str;
    /// Its lower-case letter on the map and in the menu.
    const LETTER: char;
    /// Where obstacles overlap, the map shows the highest. The built-in kinds run from 60 for a
    /// guard to 10 for quicksand.
    const PRIORITY: i32;
    /// What the menu asks for, in order, and files store.
    const FIELDS: &'static [Field];
    /// Its colour on a terminal and in a picture.
    const COLOUR: Colour = Colour::Green;

    /// Makes one from values that are each within their limits.
    ///
    /// On a refusal the menu prints the cause and asks for every field again.
    fn build(values: Values<'_>) -> Result<Self, Invalid>;

    /// Whether it blocks the agent or slows it.
    fn movement(&self) -> Movement;

    /// Whether it covers a cell of its extent. The answer must never change.
    fn covers(&self, cell: Cell) -> bool;

    /// Where its cells can lie. A box must be within 30,000,000 cells of 0,0 on both axes.
    fn extent(&self) -> Extent;

    /// Shapes that together are exactly its cells, if there are any such.
    ///
    /// The search passes a blocker with shapes in a time that does not depend on its size.
    /// Without them it goes cell by cell within the extent.
    fn shapes(&self) -> Option<Vec<Shape>> {
        None
    }

    /// A shape around its cells, to draw when they are too small to tell apart and there are no
    /// [`shapes`](Self::shapes).
    fn outline(&self) -> Shape {
        self.extent().into()
    }

    /// The cell from which it watches the others, which pictures draw differently.
    fn origin(&self) -> Option<Cell> {
        None
    }

    /// Calls `visit` with boxes that together are its cells within `window`.
    fn cells_in(&self, window: Rect, visit: &mut dyn FnMut(Rect)) {
        if let Some(shapes) = self.shapes() {
            shapes
                .iter()
                .for_each(|shape| shape.cells_in(window, visit));
            return;
        }
        Shape::from(self.extent()).cells_in(window, &mut |part| {
            part.cells()
                .filter(|&cell| self.covers(cell))
                .for_each(|cell| visit(cell.into()));
        });
    }
}
