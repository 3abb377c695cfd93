//! Shadow casting with exact slopes: every cell of a view, in time that follows their number.
//!
//! Each octant is scanned row by row, away from the eye. The cell in column `c` of row `d` is seen
//! if `c / d` lies in a lit range of slopes. If it is opaque, it shades the slopes strictly between
//! `(2c - 1) / (2d + 1)` and `(2c + 1) / (2d - 1)` in later rows. A lit range may shrink to one
//! slope, which is a line that grazes corners on both sides.

use super::view::{Slope, View};
use crate::Cell;

/// For each octant, clockwise from north, what a row and what a column add to X and Y.
const OCTANTS: [[(i64, i64); 2]; 8] = [
    [(0, -1), (1, 0)],
    [(1, 0), (0, -1)],
    [(1, 0), (0, 1)],
    [(0, 1), (1, 0)],
    [(0, 1), (-1, 0)],
    [(-1, 0), (0, 1)],
    [(-1, 0), (0, -1)],
    [(0, -1), (-1, 0)],
];

fn at_most(a: Slope, b: Slope) -> bool {
    a.0 * b.1 <= b.0 * a.1
}

/// Visits every cell that is seen from `eye`, which is one of them. A cell on the border of two
/// octants is visited twice. `is_opaque` is asked about every cell that could hide another.
pub(crate) fn cast(
    eye: Cell,
    view: View,
    mut is_opaque: impl FnMut(Cell) -> bool,
    mut visit: impl FnMut(Cell),
) {
    visit(eye);
    let mut lit: Vec<(i64, [Slope; 2])> = Vec::new();
    for (octant, slopes) in view.sectors() {
        let [ahead, aside] = OCTANTS[octant];
        let cell = |row: i64, column: i64| {
            let east = row * ahead.0 + column * aside.0;
            Cell::new(eye.x + east, eye.y + row * ahead.1 + column * aside.1)
        };
        lit.push((1, slopes));
        while let Some((row, [mut low, high])) = lit.pop() {
            let (first, last) = ((low.0 * row + low.1 - 1) / low.1, high.0 * row / high.1);
            // A cell that is out of range hides only others that are out of range too.
            let widest = match view.range_squared - row * row {
                ..0 => continue,
                room if room >= row * row => row,
                room => room.isqrt(),
            };
            let last_seen = last.min(widest);
            let is_pinched =
                last_seen == row && is_opaque(cell(row, row - 1)) && is_opaque(cell(row - 1, row));
            (first..last_seen + i64::from(!is_pinched)).for_each(|column| visit(cell(row, column)));
            let mut is_lit = first <= widest;
            for column in (first - 1).max(0)..(last + 1).min(widest) + 1 {
                if !is_lit || !is_opaque(cell(row, column)) {
                    continue;
                }
                let (start, end) = ((2 * column - 1, 2 * row + 1), (2 * column + 1, 2 * row - 1));
                if at_most(low, end) && !at_most(high, start) {
                    if at_most(low, start) {
                        lit.push((row + 1, [low, start]));
                    }
                    // No light passes the corner that this cell shares with another opaque one.
                    is_lit = at_most(end, high) && !is_opaque(cell(row - 1, column + 1));
                    low = end;
                }
            }
            if is_lit {
                lit.push((row + 1, [low, high]));
            }
        }
    }
}
