//! Draws the editor. Nothing here changes its state.

mod canvas;
mod glyphs;
pub mod help;
mod messages;
mod overlays;
mod side;

use gridwright_app::map::words;
use gridwright_app::text::printable;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::MouseEvent;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use self::canvas::Canvas;
use super::state::{Button, Overlay, State};
use super::viewport::SPOT_WIDTH;
use crate::tui::widgets::pointer;

const SIDE_WIDTH: u16 = 20;
/// In a narrower window the legend is two lines under the map.
const WIDE: u16 = 60;
/// Room for `-10000000 `, and for the shorter numbers of a grid.
const Y_AXIS_WIDTHS: [u16; 2] = [10, 7];
/// Under the map: the cursor's cell, the last notice, and how the route stands.
const MESSAGE_ROWS: u16 = 3;
/// However long the messages are, the map and its axis keep this many rows.
const MAP_ROWS: u16 = 5;

/// Where each part goes, and the map as it was last worked out.
#[derive(Default)]
pub struct View {
    body: Rect,
    x_axis: Rect,
    y_axis: Rect,
    side: Rect,
    strip: Rect,
    messages: Rect,
    canvas: Canvas,
}

/// The document's name and size, and whether it is saved.
pub fn title(state: &State) -> String {
    let document = state.controller.document();
    let obstacles = words::count(document.scene.world.obstacles().len(), "obstacle");
    let name = document.name().map(|name| printable(name) + ", ");
    let unsaved = if document.is_unsaved() {
        ", not saved"
    } else {
        ""
    };
    format!("Safepath: {}{obstacles}{unsaved}", name.unwrap_or_default())
}

impl View {
    /// Shares out the screen, and gives the map's part.
    pub fn divide(&mut self, state: &State, area: Rect) -> Rect {
        let (fill, length) = (Constraint::Fill(1), Constraint::Length);
        let (side, strip) = if area.width >= WIDE {
            (SIDE_WIDTH, 0)
        } else {
            (0, 2)
        };
        let needed = wrapped(messages::lines(state)).line_count(area.width - 2) as u16 + 1;
        // While an answer is on its way the map keeps its size, so that it does not flicker.
        let is_busy = state.route.is_searching() || state.route.is_explaining();
        let least = if is_busy { self.messages.height } else { 0 };
        let rows = needed
            .max(least)
            .max(MESSAGE_ROWS)
            .min(area.height - strip - MAP_ROWS);
        let [top, strip, messages] =
            Layout::vertical([fill, length(strip), length(rows)]).areas(area);
        let [left, side] = Layout::horizontal([fill, length(side)]).areas(top);

        let y_axis = Y_AXIS_WIDTHS[usize::from(state.controller.world().grid().is_some())];
        let spots = (left.width - y_axis) / SPOT_WIDTH * SPOT_WIDTH;
        let columns = Layout::horizontal([fill, length(spots)]);
        let [above, below] = Layout::vertical([length(1), fill]).areas(left);
        let ([_, x_axis], [y_axis, map]) = (columns.areas(above), columns.areas(below));
        (self.body, self.x_axis, self.y_axis) = (area, x_axis, y_axis);
        (self.side, self.strip, self.messages) = (side, strip, messages);
        map
    }

    /// Works the map out again, if anything on it has changed.
    pub fn prepare(&mut self, state: &State) {
        self.canvas.refresh(state);
    }

    /// What a click at the pointer would press.
    pub fn button_under(&self, state: &State, mouse: MouseEvent) -> Option<Button> {
        match state.overlay {
            Some(Overlay::Settings(_)) => overlays::button_at(self.body, pointer(mouse)),
            _ => side::button_at(state, self.side, pointer(mouse)),
        }
    }

    pub fn draw(&self, state: &State, area: Rect, buffer: &mut Buffer) {
        self.canvas.draw(state, buffer);
        canvas::draw_axes(state, self.x_axis, self.y_axis, buffer);
        let inset = |area: Rect| area.inner(Margin::new(1, 0));
        if self.side.is_empty() {
            wrapped(vec![side::strip(state)]).render(inset(self.strip), buffer);
        } else {
            side::draw(state, self.canvas.shading(), self.side, buffer);
        }
        let rows = [Constraint::Length(1), Constraint::Fill(1)];
        let [first, rest] = Layout::vertical(rows).areas(inset(self.messages));
        messages::whereabouts(state).render(first, buffer);
        wrapped(messages::lines(state)).render(rest, buffer);
        overlays::draw(state, area, buffer);
    }
}

fn wrapped(lines: Vec<Line<'static>>) -> Paragraph<'static> {
    Paragraph::new(lines).wrap(Wrap { trim: true })
}
