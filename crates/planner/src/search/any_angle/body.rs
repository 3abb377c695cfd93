//! Whether an agent with a radius or a size fits along a leg.

use crate::polyline::Vertex;
use crate::search::surface::{Medium, Surface};
use crate::{Cell, Rect, SearchError, Travel, Watch, World};

/// More than rounding can move a point.
const EPSILON: f64 = 1e-9;

/// Whether the four centres around each point of a leg are all places where the agent can stand.
///
/// A square fits just where that holds. A disc fits there too, because among the points between
/// four centres, one of those centres is nearest to any blocked square.
pub(super) fn fits_along(surface: &Surface, from: Vertex, to: Vertex) -> bool {
    let ([x, y], [to_x, to_y]) = (from.point, to.point);
    let around = |one: f64, other: f64| {
        (one.min(other) + EPSILON).floor() as i64..=(one.max(other) - EPSILON).ceil() as i64
    };
    around(y, to_y).all(|row| {
        let x_at = |line: i64| x + (to_x - x) * ((line as f64 - y) / (to_y - y)).clamp(0.0, 1.0);
        let mut columns = match y == to_y {
            true => around(x, to_x),
            false => around(x_at(row - 1), x_at(row + 1)),
        };
        columns.all(|column| !surface.blocks(Cell::new(column, row)))
    })
}

/// Whether the agent can go from the centre of an open cell to a point of that cell.
pub(crate) fn reaches_point(
    world: &World,
    (travel, medium): (Travel, Medium),
    surface: &Surface,
    end: Vertex,
    watch: Watch<'_>,
) -> Result<bool, SearchError> {
    let centre = Vertex::from(end.cell);
    let fits = fits_along(surface, centre, end);
    if fits || travel.radius == 0.0 {
        return Ok(fits);
    }
    // A disc may fit all the same, so its gap to each wall nearby is measured.
    let near = Rect::from(end.cell).grown(travel.radius as i64 + 2);
    let window = world
        .grid()
        .and_then(|grid| grid.bounds().intersection(near));
    let walls = Surface::new(
        world,
        Travel::default(),
        medium,
        window.unwrap_or(near),
        watch,
    )?;
    let mut blocked = near.cells().filter(|&cell| walls.blocks(cell));
    Ok(blocked.all(|wall| gap(centre.point, end.point, wall) > travel.radius + EPSILON))
}

/// The distance from a leg to a square that it does not cross.
fn gap(from: [f64; 2], to: [f64; 2], square: Cell) -> f64 {
    let ([x, y], [east, south]) = (
        Vertex::from(square).point,
        [to[0] - from[0], to[1] - from[1]],
    );
    let gap_at = |share: f64| {
        let offsets = [from[0] + share * east - x, from[1] + share * south - y];
        let [across, down] = offsets.map(|offset| (offset.abs() - 0.5).max(0.0));
        across.hypot(down)
    };
    // The leg is nearest at one of its ends, or where it passes a corner.
    let passes = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]].map(|[right, below]| {
        let along = (x + right - from[0]) * east + (y + below - from[1]) * south;
        (along / (east * east + south * south)).clamp(0.0, 1.0)
    });
    (passes.into_iter().chain([0.0, 1.0]).map(gap_at)).fold(f64::INFINITY, f64::min)
}
