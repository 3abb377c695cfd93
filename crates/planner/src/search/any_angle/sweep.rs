//! What can be seen from a point, found by sweeping cones of rays across the rows.
//!
//! Here the cell X,Y of a board is the square from X,Y to X+1,Y+1. A *corner* is a point where
//! exactly one of four cells is wall. Seeing is strict: a line of sight touches no wall between its
//! ends, unless it runs along one. A leg that grazes a corner is then two legs in one line.
//!
//! Every slope is one division of exact numbers, so equal slopes compare as equal.

use std::ops::Range;

use crate::search::bits::{Bits, Sign};
use crate::search::board::Board;
use crate::search::graph_search::Point;

/// A slope that is flatter than that of any ray which leaves its row.
pub(super) const FLAT: f64 = 1e18;

/// More than rounding can move a point, and less than any true gap between a ray and a corner.
const EPSILON: f64 = 1e-9;

/// The rays that enter a row with slopes strictly between two. A slope is the columns that a ray
/// goes east for each row.
#[derive(Clone, Copy)]
struct Cone {
    row: usize,
    slopes: [f64; 2],
}

/// Visits each corner that is seen from `origin` within some slopes, and that a ray could bend
/// round. It also visits the cells whose centres are seen, as a row and its columns.
#[inline]
pub(super) fn sweep(
    walls: &Bits,
    [ox, oy]: [f64; 2],
    south: Sign,
    (slopes, reach): ([f64; 2], usize),
    mut corner: impl FnMut(Point),
    mut centres: impl FnMut(usize, Range<usize>),
) {
    let first_row @ row = (oy + EPSILON * south as f64) as usize;
    let (mut next, mut others) = (Some(Cone { row, slopes }), Vec::new());
    while let Some(Cone { row, slopes }) = next.take().or_else(|| others.pop()) {
        let ([west, east], onward) = (slopes, row.wrapping_add_signed(south));
        let (near_line, far_line) = (row + usize::from(south < 0), row + usize::from(south > 0));
        let [near, far] = [near_line, far_line].map(|line| (line as i32 as f64 - oy).abs());
        let near = if row == first_row { 0.0 } else { near };
        if near > reach as f64 {
            continue;
        }
        let column =
            |slope: f64, rows: f64, slack: f64| (ox + slope * rows + slack) as i32 as usize;
        let (first, last) = (column(west, near, -EPSILON), column(east, near, EPSILON));
        let is_open_ahead = |x: usize| !(walls.get(onward, x - 1) | walls.get(onward, x));
        let mut from = first;
        // Each run of open cells lets some of the rays through. A run is measured only as far as
        // the rays could go.
        while let Some(x) = walls.next_clear(row, from..=last) {
            let cap = |slope: f64| (slope.abs() as u32 as usize).saturating_add(last - first + 3);
            let left = match x == first {
                true => x + 1 - walls.run(row, x, -1, cap(west)),
                false => x,
            };
            let right = x + walls.run(row, x, 1, cap(east));
            let (to_left, to_right) = (left as i32 as f64 - ox, right as i32 as f64 - ox);
            let (is_left_near, is_right_near) = (to_left > 0.0, to_right < 0.0);
            let least = to_left / if is_left_near { near } else { far };
            let most = to_right / if is_right_near { near } else { far };
            let narrowed = [
                if least > west { least } else { west },
                if most < east { most } else { east },
            ];
            let is_passed = narrowed[0] < narrowed[1];
            for (x, slope, is_near) in [(left, least, is_left_near), (right, most, is_right_near)] {
                if west < slope && slope < east {
                    if is_near {
                        corner(Point::new(x, near_line));
                    } else if is_passed && is_open_ahead(x) {
                        corner(Point::new(x, far_line));
                    }
                }
            }
            let middle = |slope: f64| ox + slope * (far - 0.5) + 0.5;
            let start = middle(if is_left_near { narrowed[0] } else { west }) + EPSILON;
            let end = middle(if is_right_near { narrowed[1] } else { east }) - EPSILON;
            centres(row, left.max(start as usize)..right.min(end as usize));
            if is_passed {
                let (row, slopes) = (onward, narrowed);
                others.extend(next.replace(Cone { row, slopes }));
            }
            from = right;
        }
    }
}

/// The next corner along a line between the cells, if no wall comes first. The lines of `walls`
/// are the rows or the columns, and the search starts at a corner.
pub(super) fn next_corner(
    walls: &Bits,
    (line, place): (usize, usize),
    sign: Sign,
    reach: usize,
) -> Option<usize> {
    let first = place - usize::from(sign < 0);
    let sides = |steps: usize| {
        let place = first.wrapping_add_signed(sign * steps as isize);
        [line - 1, line].map(|line| u8::from(walls.get(line, place)))
    };
    let before = sides(0);
    let steps = (1..=reach).find(|&steps| sides(steps) != before)?;
    let is_corner = before.iter().chain(&sides(steps)).sum::<u8>() == 1;
    is_corner.then(|| place.wrapping_add_signed(sign * steps as isize))
}

/// Whether two points inside cells see each other.
#[inline]
pub(super) fn is_in_sight(board: &Board, [ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> bool {
    // It takes the rows or the columns, whichever are fewer.
    let (walls, mut ends) = match (ay - by).abs() <= (ax - bx).abs() {
        true => (&board.solid.rows, [(ay, ax), (by, bx)]),
        false => (&board.solid.columns, [(ax, ay), (bx, by)]),
    };
    if ends[0].0 > ends[1].0 {
        ends.swap(0, 1);
    }
    let [(first, start), (last, end)] = ends;
    let (slope, last_line, mut entry) = ((end - start) / (last - first), last as usize, start);
    (first as usize..last_line + 1).all(|line| {
        let exit = match line == last_line {
            true => end,
            false => start + slope * (line as i32 as f64 + 1.0 - first),
        };
        let (low, high) = if entry < exit {
            (entry, exit)
        } else {
            (exit, entry)
        };
        let [low, high] = [low - EPSILON, high + EPSILON].map(|place| place as i32 as usize);
        entry = exit;
        walls.run(line, low, 1, high + 1 - low) > high - low
    })
}
