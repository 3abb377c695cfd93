//! Straightens an eight-way route, for ground or bodies that the exact search does not serve.
//!
//! Each turn is dropped, moved or cut off if the legs stay legal and cost less, first by long
//! distances and then by short ones. So the result never costs more than the route did.

use super::body::fits_along;
use crate::polyline::Vertex;
use crate::search::surface::Surface;
use crate::{Cell, Heading, SearchError, Watch};

/// How many cells a turn is moved in each pass.
const DISTANCES: [i64; 13] = [64, 32, 16, 8, 8, 4, 4, 2, 2, 1, 1, 1, 1];

/// More than rounding can change a cost, as a share of it.
const ROUNDING: f64 = 1e-12;

/// One more turn must save the cost of this much of a cell.
const TURN_PRICE: f64 = 0.05;

/// Improves the legs between the first vertex and the last, which stay.
pub(super) fn smooth(
    surface: &Surface,
    mut vertices: Vec<Vertex>,
    watch: Watch<'_>,
) -> Result<Vec<Vertex>, SearchError> {
    for distance in DISTANCES {
        let mut better = vec![vertices[0]];
        for pair in vertices[1..].windows(2) {
            watch.check_cancelled()?;
            let turn = [better[better.len() - 1], pair[0], pair[1]];
            let legs = improved(surface, turn, distance);
            better.extend(&legs[1..legs.len() - 1]);
        }
        better.extend(vertices.last());
        vertices = better;
    }
    Ok(vertices)
}

/// The cheapest legs that are found to replace the two at a turn.
fn improved(
    surface: &Surface,
    old @ [before, turn, after]: [Vertex; 3],
    distance: i64,
) -> Vec<Vertex> {
    let mut best = (cost(surface, &old), old.to_vec());
    let is_legal = |legs: &[Vertex]| legs.windows(2).all(|leg| is_legal(surface, leg[0], leg[1]));
    if cost(surface, &[before, after]) <= best.0 * (1.0 + ROUNDING) && is_legal(&[before, after]) {
        return vec![before, after];
    }
    let lengths = [before, after].map(|end| turn.distance_to(end));
    if distance as f64 > lengths[0].max(lengths[1]) {
        return best.1;
    }
    let turn_price = TURN_PRICE * best.0 / (lengths[0] + lengths[1]);
    let mut consider = |legs: &[Vertex], price: f64| {
        let cost = cost(surface, legs) + price;
        if cost < best.0 * (1.0 - ROUNDING) && is_legal(legs) {
            best = (cost, legs.to_vec());
        }
    };
    for heading in Heading::ALL {
        consider(
            &[before, heading.moved(turn.cell, distance).into(), after],
            0.0,
        );
    }
    let toward = |end: Vertex| {
        let share = (distance as f64 / turn.distance_to(end)).min(1.0);
        let [x, y] =
            [0, 1].map(|axis| turn.point[axis] + share * (end.point[axis] - turn.point[axis]));
        Vertex::from(Cell::new(x.round() as i64, y.round() as i64))
    };
    consider(&[before, toward(before), toward(after), after], turn_price);
    best.1
}

/// The length of some legs in each cell, times that cell's cost. It is infinite if one is blocked.
pub(super) fn cost(surface: &Surface, vertices: &[Vertex]) -> f64 {
    let leg_cost = |leg: &[Vertex]| {
        let mean = leg[0]
            .cells_to(leg[1])
            .try_fold(0.0, |sum, (cell, share, _)| {
                (!surface.blocks(cell))
                    .then(|| sum + share * surface.ground(surface.position(cell)).abs())
            })?;
        Some(mean * leg[0].distance_to(leg[1]))
    };
    let sum = (vertices.windows(2)).try_fold(0.0, |sum, leg| Some(sum + leg_cost(leg)?));
    sum.unwrap_or(f64::INFINITY)
}

/// Whether the agent can take a leg whose cells are all open.
fn is_legal(surface: &Surface, from: Vertex, to: Vertex) -> bool {
    if surface.has_body() {
        return fits_along(surface, from, to);
    }
    from.cells_to(to).all(|(cell, _, step)| {
        step.is_none_or(|step| surface.step(surface.position(cell), step).is_some())
    })
}
