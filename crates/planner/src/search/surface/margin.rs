//! Finds the cells that are too near a blocked one: dilation by a disc, in linear time.

use crate::{Cell, Rect, SearchError, Shape, Watch};

/// Visits stretches of rows that together are the cells of `window` within `radius` of one of its
/// blocked cells.
///
/// It sweeps the rows downward and then upward. Only the last blocked cell of each column matters
/// to a row, and what that cell's disc covers of the row is one chord.
pub(super) fn dilate(
    window: Rect,
    is_blocked: impl Fn(Cell) -> bool,
    radius: f64,
    watch: Watch<'_>,
    mut visit: impl FnMut(Rect),
) -> Result<(), SearchError> {
    let disc = Shape::disc(Cell::default(), radius);
    let half_chord = |rows: i64| {
        let row = Rect::spanning(Cell::new(0, rows), Cell::new(Cell::LIMIT, rows));
        disc.within(row).map(|chord| chord.right)
    };
    let half_chords: Vec<i64> = (0..window.height() as i64).map_while(half_chord).collect();
    let mut stretches: Vec<(i64, i64)> = Vec::new();
    for (first_row, south) in [(window.top, 1), (window.bottom, -1)] {
        let mut rows_since_blocked = vec![u32::MAX; window.width() as usize];
        for y in (0..window.height() as i64).map(|row| first_row + south * row) {
            watch.check_cancelled()?;
            for (x, rows) in window.columns().zip(&mut rows_since_blocked) {
                *rows = match is_blocked(Cell::new(x, y)) {
                    true => 0,
                    false => rows.saturating_add(1),
                };
                if let Some(half) = half_chords.get(*rows as usize) {
                    let (mut left, mut right) = (x - half, x + half);
                    while let Some(joined) = stretches.pop_if(|before| before.1 + 1 >= left) {
                        (left, right) = (left.min(joined.0), right.max(joined.1));
                    }
                    stretches.push((left, right));
                }
            }
            for (left, right) in stretches.drain(..) {
                visit(Rect::spanning(Cell::new(left, y), Cell::new(right, y)));
            }
        }
    }
    Ok(())
}
