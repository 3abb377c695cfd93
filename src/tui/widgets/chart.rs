//! A rating or an accuracy over time, as a line of half blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::theme::{ACCENT, MUTED};

const LABEL_WIDTH: u16 = 5;

/// Draws figures, oldest first, evenly across the area. There must be at least one. The scale spans
/// at least `least_span`, so that a small change looks small.
pub fn draw(points: &[i32], least_span: i32, area: Rect, buffer: &mut Buffer) {
    let (width, dots) = (area.width.saturating_sub(LABEL_WIDTH), 2 * area.height);
    if width < 2 || dots == 0 {
        return;
    }
    let (low, high) = (points.iter()).fold((i32::MAX, i32::MIN), |(l, h), &p| (l.min(p), h.max(p)));
    let padding = (least_span - (high - low)).max(0) / 2;
    let (low, high) = (low - padding, high + padding);
    for (value, y) in [(low, area.bottom() - 1), (high, area.y)] {
        buffer.set_string(area.x, y, format!("{value:>4}"), MUTED);
    }
    // The dot, counted from the top, at which the line crosses a column.
    let dot = |column: u16| {
        let place = f64::from(column) * (points.len() - 1) as f64 / f64::from(width - 1);
        let [before, after] = [place.floor(), place.ceil()].map(|i| f64::from(points[i as usize]));
        let value = before + (after - before) * place.fract();
        ((f64::from(high) - value) / f64::from(high - low).max(1.0) * f64::from(dots - 1)).round()
            as u16
    };
    for column in 0..width {
        let (here, last) = (dot(column), dot(column.saturating_sub(1)));
        // A steep line is filled in up to the dot next to the last one.
        let lit = here.min(last + 1)..=here.max(last.saturating_sub(1));
        for row in 0..area.height {
            let glyph = match (lit.contains(&(2 * row)), lit.contains(&(2 * row + 1))) {
                (false, false) => continue,
                (true, true) => "█",
                (true, false) => "▀",
                (false, true) => "▄",
            };
            buffer.set_string(area.x + LABEL_WIDTH + column, area.y + row, glyph, ACCENT);
        }
    }
}
