//! What the searches need to know of a graph whose nodes lie at the corners of walls.

use std::ops::Range;

use crate::Cell;
use crate::scramble::scramble;

/// The weight of a path. Its high half holds the cost. The low half breaks ties, and ends in tolls
/// that look random, so that one path is lighter than all others and every search finds that one.
pub(crate) type Weight = u128;

/// The weight of no path. A few of them can be added without overflow.
pub(super) const UNREACHED: Weight = Weight::MAX / 8;

/// A toll is at least this, and less than twice as much.
pub(crate) const LEAST_TOLL: u64 = 1 << 26;

/// A reach that no edge exceeds.
pub(crate) const ANY_REACH: usize = 1 << 16;

/// The longest side that a [`Point`] can span.
pub(crate) const SIDE_LIMIT: u64 = u16::MAX as u64 - 2;

/// A column and a row of a surface, border included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: u16,
    pub(crate) y: u16,
}

impl Point {
    #[inline]
    pub(crate) fn new(x: usize, y: usize) -> Self {
        let (x, y) = (x as u16, y as u16);
        Self { x, y }
    }

    #[inline]
    pub(crate) fn xy(self) -> (usize, usize) {
        (self.x.into(), self.y.into())
    }

    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)) + u64::from(self.y.abs_diff(other.y))
    }

    /// What each edge at this node adds to the low half of a weight.
    #[inline]
    pub(crate) fn toll(self) -> Weight {
        let random = scramble(0, Cell::new(self.x.into(), self.y.into()));
        Weight::from(LEAST_TOLL + random % LEAST_TOLL)
    }
}

/// Which way edges are followed: from the start along them, or from the objective against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Forward,
    Backward,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// The place of this side's tables, where a symmetric graph keeps one set for both.
    #[inline]
    pub(super) fn among(self, sides: usize) -> usize {
        self as usize & (sides - 1)
    }
}

/// The direction in which an edge leaves a corner. The sign says which of the corner's two walls
/// is nearer, and the size is 1 along that wall and grows with the angle from it.
///
/// A shortest path is *taut*: it arrives beside one wall, leaves beside the other, and bends only
/// toward them. Most pairs of edges fail that test, so searches need not follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bearing(pub(crate) i16);

impl Bearing {
    /// It is taut with every other. All edges have it at a node where a path may turn any way.
    pub(crate) const ANY: Self = Self(0);

    /// What a right angle adds to the size.
    pub(crate) const RIGHT_ANGLE: i16 = 1 << 13;

    /// The greatest size of a bearing that is taut with this one.
    #[inline]
    pub(crate) fn widest_onward(self) -> i16 {
        Self::RIGHT_ANGLE + 2 - self.0.abs()
    }

    #[inline]
    pub(crate) fn is_taut_with(self, other: Self) -> bool {
        (self.0.signum() * other.0 <= 0) & (other.0.abs() <= self.widest_onward())
    }
}

/// A graph whose edges are found when they are asked for.
pub(crate) trait Graph: Copy {
    /// Where a path starts or ends, which need not be at a node.
    type End: Copy + From<Point>;

    /// The columns and the rows in which the nodes lie.
    fn size(self) -> (usize, usize);

    /// 1 if every edge weighs the same both ways, and otherwise 2.
    fn sides(self) -> usize;

    fn nodes(self) -> impl Iterator<Item = Point>;

    /// Visits the far end and the weight of the edges at a node. It may leave out those that are
    /// not taut with `back`, or that span more than `reach` rows or columns.
    fn edges(
        self,
        side: Side,
        at: Point,
        back: Bearing,
        reach: usize,
        visit: impl FnMut(Point, Weight),
    );

    /// Visits each node that a path from or to an end can reach first, some perhaps twice.
    fn end_edges(self, end: Self::End, reach: usize, visit: impl FnMut(Point));

    /// The weight of one of those edges.
    fn end_weight(self, side: Side, end: Self::End, node: Point) -> Weight;

    /// The cell that an end stands for in [`Graph::cells_with_edge`], if there is one.
    fn cell(self, end: Self::End) -> Option<Point>;

    /// Visits the columns and the rows of boxes of cells. Together they hold every cell that has an
    /// edge to a node, and no other that [`Graph::cell`] gives.
    fn cells_with_edge(self, node: Point, visit: impl FnMut(Range<usize>, Range<usize>));

    /// The bearing at a node of an edge that it has.
    fn bearing(self, at: Point, toward: Self::End) -> Bearing;

    /// What any path between two places weighs at least.
    fn least_weight(self, from: Self::End, to: Self::End) -> Weight;

    /// A number that only the same graph has, if its edges are few enough to be kept for later
    /// queries.
    fn revision(self) -> Option<u64> {
        None
    }

    /// What any path that crosses a row or a column weighs at least.
    fn unit_weight(self) -> Weight;
}

/// More than rounding can add to a sum of a few [`estimate`]s, as a factor.
pub(super) const ROUNDING: f32 = 1.0 + 16.0 * f32::EPSILON;

/// The cost in a weight, to about seven digits.
#[inline]
pub(super) fn estimate(weight: Weight) -> f32 {
    (weight >> 64) as i64 as f32
}
