//! Leads an agent that stands too near a wall to where it is clear: Dijkstra's search over the
//! steps that bring it no nearer to one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::SQRT_2;

use super::gaps::Gap;
use super::paint::Canvas;
use super::{BLOCKED, Medium, Surface};
use crate::{Cell, Heading, Rect, Route, SearchError, Travel, Watch, World};

/// The cheapest ways from a blocked cell of `surface` to an open one. There are none unless only
/// the margin or the radius blocks it.
pub(crate) fn escapes(
    world: &World,
    (travel, medium): (Travel, Medium),
    surface: &Surface,
    start: Cell,
    watch: Watch<'_>,
) -> Result<Vec<Route>, SearchError> {
    let mut reach = travel.reach() + 2;
    while surface.window().contains(start) {
        let part = Rect::from(start)
            .grown(reach)
            .intersection(surface.window());
        let part = part.expect("both hold the start");
        let walls = Canvas::walls(world, travel, medium, part, watch)?;
        let gaps = |gap: Gap, keeps: f64| -> Result<Vec<f64>, SearchError> {
            let mut gaps = vec![f64::INFINITY; part.area() as usize];
            if keeps > 0.0 {
                let limit = travel.margin.max(travel.radius);
                walls.gaps(gap, part, limit, watch, |cell, gap| {
                    gaps[part.position(cell)] = gap
                })?;
            }
            Ok(gaps)
        };
        let nearby = Neighbourhood {
            travel,
            part,
            ground: walls.costs(travel, part, watch)?,
            to_centres: gaps(Gap::CentreToCentre, travel.margin)?,
            to_squares: gaps(Gap::CentreToSquare, travel.radius)?,
            of_corners: gaps(Gap::CornerToSquare, travel.radius)?,
        };
        match nearby.search(surface, start, watch)? {
            Some(routes) => return Ok(routes),
            None => reach *= 2,
        }
    }
    Ok(Vec::new())
}

/// The cells around the start, as they are without the margin and the radius.
struct Neighbourhood {
    travel: Travel,
    part: Rect,
    ground: Canvas,
    /// Each cell's gaps. One that the agent need not keep is infinite.
    to_centres: Vec<f64>,
    to_squares: Vec<f64>,
    of_corners: Vec<f64>,
}

impl Neighbourhood {
    /// It gives `None` if it needs more cells.
    fn search(
        &self,
        surface: &Surface,
        start: Cell,
        watch: Watch<'_>,
    ) -> Result<Option<Vec<Route>>, SearchError> {
        let (mut routes, mut came_from) = (Vec::<Route>::new(), HashMap::new());
        // The bits of floats from 0 up are in the same order as the floats.
        let mut queue = BinaryHeap::from([Reverse((0, start, start))]);
        while let Some(Reverse((bits, cell, before))) = queue.pop() {
            watch.check_cancelled()?;
            let cost = f64::from_bits(bits);
            if (routes.first()).is_some_and(|first| cost > first.cost() * (1.0 + 1e-12)) {
                break;
            }
            if came_from.contains_key(&cell) || self.ground.get(cell) == BLOCKED {
                continue;
            }
            came_from.insert(cell, before);
            if !surface.blocks(cell) {
                let back = |cell: &Cell| (*cell != start).then(|| came_from[cell]);
                let cells = Vec::from_iter(std::iter::successors(Some(cell), back));
                let mut route = Route::at(start, self.travel.moves, 0);
                for pair in cells.windows(2).rev() {
                    route.advance(pair[0].x - pair[1].x, pair[0].y - pair[1].y);
                }
                routes.push(route.costing(cost));
                continue;
            }
            for &heading in self.travel.moves.headings() {
                let next = heading.moved(cell, 1);
                if !surface.window().contains(next) {
                    continue;
                } else if !self.part.contains(next) {
                    return Ok(None);
                } else if self.allows(cell, heading) {
                    let length = if heading.is_diagonal() { SQRT_2 } else { 1.0 };
                    let cost = cost + length * self.ground.get(next).abs();
                    queue.push(Reverse((cost.to_bits(), next, cell)));
                }
            }
        }
        Ok(Some(routes))
    }

    /// Whether a step keeps the rule for diagonals, and comes no nearer to a wall.
    fn allows(&self, from: Cell, heading: Heading) -> bool {
        let to = heading.moved(from, 1);
        let [here, there, corner] =
            [from, to, Rect::spanning(from, to).top_left()].map(|cell| self.part.position(cell));
        let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let are_blocked = beside.map(|cell| self.ground.get(cell) == BLOCKED);
        let passes_corner = || {
            self.travel.diagonals.allows(are_blocked)
                && self.of_corners[corner] >= self.to_squares[here]
        };
        self.to_centres[there] >= self.to_centres[here]
            && self.to_squares[there] >= self.to_squares[here]
            && (!heading.is_diagonal() || passes_corner())
    }
}
