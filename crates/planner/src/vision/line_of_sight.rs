//! The cells that one line of sight crosses.

use crate::Cell;

/// What could block the line between two centres, in order. Each is a pair of cells that blocks it
/// if both are opaque: one cell twice if the line passes through it, or the two beside a corner.
pub(crate) fn crossings(from: Cell, to: Cell) -> impl Iterator<Item = [Cell; 2]> {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (east, south) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let cell = move |x: i64, y: i64| Cell::new(from.x + east * x, from.y + south * y);
    let (mut x, mut y) = (0, 0);
    let steps = std::iter::from_fn(move || {
        if (x, y) == (across, down) {
            return None;
        }
        // The sign says whether the line leaves this cell by its upright side or its level one.
        let lead = (2 * x + 1) * down - (2 * y + 1) * across;
        let corner = (lead == 0).then(|| [cell(x + 1, y), cell(x, y + 1)]);
        (x, y) = (x + i64::from(lead <= 0), y + i64::from(lead >= 0));
        Some([corner, (cell(x, y) != to).then(|| [cell(x, y); 2])])
    });
    steps.flatten().flatten()
}
