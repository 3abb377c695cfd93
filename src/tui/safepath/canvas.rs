//! Draws the map: the ground, the obstacles, the route, what is in hand, and the axes.

use gridwright_app::map::{Preview, Spot, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::glyphs::{self, Glyph, Shading};
use crate::tui::theme::{KEY, MUTED};

/// A spot is two characters wide, so that it is about square.
pub const SPOT_WIDTH: u16 = 2;

pub fn draw(view: &View, area: Rect, buffer: &mut Buffer) {
    let (viewport, shading) = (view.canvas.viewport, Shading::of(view));
    // It writes over a spot, from `shift` characters after its first.
    let mut put = |spot @ (column, row): Spot, shift: i16, text: Span| {
        if viewport.index(spot).is_some() {
            let x = (area.x + column as u16 * SPOT_WIDTH).saturating_add_signed(shift);
            let style = Style::reset().patch(text.style);
            buffer.set_string(x, area.y + row as u16, text.content, style);
        }
    };
    for (spot, layers) in viewport.spots().zip(&view.canvas.spots) {
        put(spot, 0, shading.spot(layers).span());
    }
    if let Some((preview, spots)) = &view.preview {
        let mut glyph = match *preview {
            Preview::Obstacle(kind) => Glyph::new(kind.letter().to_ascii_uppercase(), ' ', KEY),
            Preview::Tile(tile) => shading.tile(tile),
        };
        let style = glyph.style;
        glyph.style = style.bg.map_or(KEY, |_| style.fg(Color::Indexed(231)));
        spots.iter().for_each(|&spot| put(spot, 0, glyph.span()));
    }
    for &(marker, cell) in &view.markers {
        put(viewport.spot_of(cell), 0, glyphs::marker(marker));
    }
    let is_on_its_way = view.time.is_some_and(|bar| bar.tick > bar.first);
    if let Some((cell, is_seen)) = view.agent.filter(|_| is_on_its_way) {
        put(viewport.spot_of(cell), 0, glyphs::agent(is_seen));
    }
    let cursor = viewport.spot_of(view.cursor);
    put(cursor, -1, Span::styled("[", KEY));
    put(cursor, 1, Span::styled("]", KEY));
}

/// Writes X along `top` and Y down `left`.
pub fn draw_axes(view: &View, top: Rect, left: Rect, buffer: &mut Buffer) {
    let (viewport, units) = (view.canvas.viewport, view.units);
    for (column, label) in viewport.x_ticks(units, SPOT_WIDTH) {
        let x = top.x + column * SPOT_WIDTH;
        if x + (label.len() as u16) < top.right() {
            buffer.set_string(x, top.y, format!("│{label}"), MUTED);
        }
    }
    for (row, label) in viewport.ticks(units, 1, 2) {
        let area = left.rows().nth(row.into());
        if let Some(area) = area.filter(|area| label.len() < area.width.into()) {
            let line = Line::styled(label + " ", MUTED);
            line.right_aligned().render(area, buffer);
        }
    }
}
