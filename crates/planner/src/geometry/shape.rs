//! The shapes that the search handles whole, decided in integers.

use crate::{Cell, Direction, Rect};

/// Where the cells of an obstacle can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// Within a box.
    Box(Rect),
    /// Within an endless cone, as [`Shape::Cone`]. Past the last finite obstacle there must be
    /// no way round what it covers, as there is none round a cone or a beam.
    Cone {
        /// The cell at its point.
        apex: Cell,
        /// The way in which it opens.
        facing: Direction,
    },
}

impl Extent {
    /// The box, or the apex of the cone.
    pub fn finite_part(self) -> Rect {
        match self {
            Self::Box(rect) => rect,
            Self::Cone { apex, .. } => apex.into(),
        }
    }

    /// The smallest box around the part that is in `window`.
    pub(crate) fn within(self, window: Rect) -> Option<Rect> {
        Shape::from(self).within(window)
    }
}

/// An exact set of cells. The work that one takes does not grow with its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Every cell of a box.
    Box(Rect),
    /// Every cell with `dx² + dy² <= radius_squared`.
    Disc {
        /// The cell from which `dx` and `dy` are measured.
        centre: Cell,
        /// The square of the radius, rounded down.
        radius_squared: u64,
    },
    /// The apex and every cell within 45° of a direction from it, without end.
    Cone {
        /// The cell at its point.
        apex: Cell,
        /// The way in which it opens.
        facing: Direction,
    },
}

impl Shape {
    /// Every cell whose distance from `centre` is at most `radius`, from 0 to [`Cell::LIMIT`].
    ///
    /// The radius counts as the shortest decimal that gives this `f64`, so `0.1` is one tenth.
    pub fn disc(centre: Cell, radius: f64) -> Self {
        Self::Disc {
            centre,
            radius_squared: floor_of_square(radius),
        }
    }

    /// Whether the cell belongs to the shape.
    pub fn covers(self, cell: Cell) -> bool {
        match self {
            Self::Disc {
                centre,
                radius_squared,
            } => {
                let square = |a: i64, b: i64| u128::from(a.abs_diff(b)).pow(2);
                square(cell.x, centre.x).saturating_add(square(cell.y, centre.y))
                    <= radius_squared.into()
            }
            Self::Box(rect) => rect.contains(cell),
            Self::Cone { .. } => self.touches(cell.into()),
        }
    }

    /// Whether any cell of the box belongs to the shape.
    pub fn touches(self, rect: Rect) -> bool {
        self.within(rect).is_some()
    }

    /// The smallest box around the cells that are in `window`.
    pub(crate) fn within(self, window: Rect) -> Option<Rect> {
        let bounds = match self {
            Self::Box(rect) => rect,
            Self::Disc {
                centre,
                radius_squared,
            } => {
                // The disc is widest on the row of the window nearest its centre, and so on.
                let near = window.nearest(centre);
                let half_chord = |offset: u64| {
                    let square = radius_squared.checked_sub(offset.checked_mul(offset)?)?;
                    Some(square.isqrt() as i64)
                };
                let across = half_chord(near.y.abs_diff(centre.y))?;
                let down = half_chord(near.x.abs_diff(centre.x))?;
                Rect::spanning(
                    Cell::new(centre.x - across, centre.y - down),
                    Cell::new(centre.x + across, centre.y + down),
                )
            }
            Self::Cone { apex, facing } => {
                let near = window.nearest(apex);
                let (depth, aside) = match facing {
                    Direction::North => (apex.y - window.top, near.x - apex.x),
                    Direction::South => (window.bottom - apex.y, near.x - apex.x),
                    Direction::East => (window.right - apex.x, near.y - apex.y),
                    Direction::West => (apex.x - window.left, near.y - apex.y),
                };
                if aside.abs() > depth {
                    return None;
                }
                // The square that opens from where the cone first is wide enough to reach the
                // window, cut off at the window's far side by the intersection below.
                Rect::from(apex.moved(facing, aside.abs() + depth)).grown(depth)
            }
        };
        bounds.intersection(window)
    }

    /// Calls `visit` with boxes that together are the cells in `window`.
    pub(crate) fn cells_in(self, window: Rect, visit: &mut dyn FnMut(Rect)) {
        match (self, self.within(window)) {
            (_, None) => {}
            // Every shape is convex, so it covers a box if it covers the corners.
            (_, Some(part)) if part.corners().into_iter().all(|cell| self.covers(cell)) => {
                visit(part)
            }
            (_, Some(part)) => part
                .rows()
                .filter_map(|y| {
                    self.within(Rect {
                        top: y,
                        bottom: y,
                        ..part
                    })
                })
                .for_each(visit),
        }
    }

    /// Where the cells of the shape lie.
    pub fn extent(self) -> Extent {
        match self {
            Self::Box(rect) => Extent::Box(rect),
            Self::Disc {
                centre,
                radius_squared,
            } => Extent::Box(Rect::around(centre, radius_squared.isqrt() as u32)),
            Self::Cone { apex, facing } => Extent::Cone { apex, facing },
        }
    }
}

impl From<Extent> for Shape {
    fn from(extent: Extent) -> Self {
        match extent {
            Extent::Box(rect) => Self::Box(rect),
            Extent::Cone { apex, facing } => Self::Cone { apex, facing },
        }
    }
}

/// The square of a decimal, rounded down. Squaring the `f64` would round the wrong way at times.
fn floor_of_square(radius: f64) -> u64 {
    if radius.is_nan() || radius < 1.0 {
        return 0;
    }
    // At most 17 digits, so the square has at most 34 and fits.
    let decimal = radius.min(Cell::LIMIT as f64).to_string();
    let places = decimal
        .split_once('.')
        .map_or(0, |(_, places)| places.len());
    let digits = decimal.chars().filter_map(|digit| digit.to_digit(10));
    let scaled = digits.fold(0, |number: u128, digit| number * 10 + u128::from(digit));
    (scaled * scaled / 100_u128.pow(places as u32)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_radius_is_squared_as_a_decimal() {
        assert_eq!(floor_of_square(2.5), 6);
        assert_eq!(floor_of_square(0.5), 0);
        assert_eq!(floor_of_square(1e7), 100_000_000_000_000);
        // 9,999,999.99999995² is 99,999,999,999,999.0000000000000025.
        assert_eq!(floor_of_square(9_999_999.999_999_95), 99_999_999_999_999);
        // 3.3166247903554² is just above 11, and 4.123105625617660² just below 17.
        assert_eq!(floor_of_square(3.316_624_790_355_4), 11);
        assert_eq!(floor_of_square(4.123_105_625_617_66), 16);
    }

    #[test]
    fn the_part_in_a_window_is_the_box_around_its_cells() {
        let origin = Cell::new(0, 0);
        let disc: fn(Cell) -> bool = |c| c.x * c.x + c.y * c.y <= 10;
        let cone = |facing| Shape::Cone {
            apex: origin,
            facing,
        };
        for (shape, covers) in [
            (Shape::disc(origin, 3.2), disc),
            (cone(Direction::North), |c| c.x.abs() <= -c.y),
            (cone(Direction::South), |c| c.x.abs() <= c.y),
            (cone(Direction::East), |c| c.y.abs() <= c.x),
            (cone(Direction::West), |c| c.y.abs() <= -c.x),
        ] {
            for a in Rect::around(origin, 4).cells() {
                for b in Rect::around(origin, 4).cells() {
                    let window = Rect::spanning(a, b);
                    let cells = window.cells().filter(|&cell| covers(cell));
                    assert_eq!(
                        shape.within(window),
                        cells.map(Rect::from).reduce(Rect::union)
                    );
                }
            }
        }
    }
}
