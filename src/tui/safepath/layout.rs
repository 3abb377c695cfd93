//! Shares out the screen between the map, its axes, the panels and the lines of text.

use gridwright_app::map::{View, Viewport};
use gridwright_planner::Cell;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::canvas::{self, SPOT_WIDTH};
use super::glyphs::styled;
use super::{side, time_bar};
use crate::tui::theme::{KEY, MUTED};
use crate::tui::widgets::wrapped;

const SIDE_WIDTH: u16 = 20;
const FORM_WIDTH: u16 = 36;
/// In a narrower window the legend is two lines under the map.
const WIDE: u16 = 60;
/// Room for `-10000000 `, and for the shorter numbers of a grid.
const Y_AXIS_WIDTHS: [u16; 2] = [10, 7];
/// Under the map: the cursor's cell, the last notice, and how the route stands.
const MESSAGE_ROWS: u16 = 3;
/// However long the messages are, the map and its axis keep this many rows.
const MAP_ROWS: u16 = 5;

/// Where each part goes.
#[derive(Default)]
pub struct Areas {
    map: Rect,
    x_axis: Rect,
    y_axis: Rect,
    pub side: Rect,
    strip: Rect,
    messages: Rect,
    pub time_bar: Rect,
    /// The form stands in a corner, so that the route can be seen to follow it.
    pub form: Rect,
}

impl Areas {
    /// The areas for a view, given those of the last one.
    pub fn divide(&self, view: &View, area: Rect) -> Self {
        let (fill, length) = (Constraint::Fill(1), Constraint::Length);
        let is_wide = area.width >= WIDE;
        let (side, strip) = if is_wide { (SIDE_WIDTH, 0) } else { (0, 2) };
        let time = u16::from(view.time.is_some());
        let needed = messages(view).line_count(area.width - 2) as u16 + 1;
        // While an answer is on its way the map keeps its size, so that it does not flicker.
        let least = if view.is_busy {
            self.messages.height
        } else {
            0
        };
        let rows = (needed.max(least).max(MESSAGE_ROWS)).min(area.height - time - strip - MAP_ROWS);
        let [top, time_bar, strip, messages] =
            Layout::vertical([fill, length(time), length(strip), length(rows)]).areas(area);
        let [left, side] = Layout::horizontal([fill, length(side)]).areas(top);

        let spots = (left.width - Y_AXIS_WIDTHS[usize::from(view.has_grid)]) / SPOT_WIDTH;
        let columns = Layout::horizontal([fill, length(spots * SPOT_WIDTH)]);
        let [above, below] = Layout::vertical([length(1), fill]).areas(left);
        let ([_, x_axis], [y_axis, map]) = (columns.areas(above), columns.areas(below));
        let form = view.form.as_ref();
        let height = form.map_or(0, |form| form.rows.len() as u16 + 2);
        let x = area.right() - FORM_WIDTH;
        let form = Rect::new(x, area.y, FORM_WIDTH, height).intersection(area);
        Self {
            map,
            x_axis,
            y_axis,
            side,
            strip,
            messages,
            time_bar,
            form,
        }
    }

    /// The columns and rows of spots that the map has room for.
    pub fn spots(&self) -> (u16, u16) {
        (self.map.width / SPOT_WIDTH, self.map.height)
    }

    /// The cell at a point of the screen.
    pub fn cell_at(&self, viewport: Viewport, point: Position) -> Option<Cell> {
        self.map.contains(point).then(|| {
            let (column, row) = ((point.x - self.map.x) / SPOT_WIDTH, point.y - self.map.y);
            viewport.cell_at((column.into(), row.into()))
        })
    }

    /// Draws a view, with this row of its form chosen.
    pub fn draw(&self, view: &View, row: usize, buffer: &mut Buffer) {
        canvas::draw(view, self.map, buffer);
        canvas::draw_axes(view, self.x_axis, self.y_axis, buffer);
        let inset = |area: Rect| area.inner(Margin::new(1, 0));
        match self.side.is_empty() {
            true => wrapped(side::strip(view)).render(inset(self.strip), buffer),
            false => side::draw(view, self.side, buffer),
        }
        let rows = [Constraint::Length(1), Constraint::Fill(1)];
        let [first, rest] = Layout::vertical(rows).areas(inset(self.messages));
        cursor_line(view).render(first, buffer);
        messages(view).render(rest, buffer);
        (view.time).inspect(|&bar| time_bar::draw(bar, self.time_bar, buffer));
        if let Some(form) = &view.form {
            side::draw_form(form, row, self.form, buffer);
        }
    }
}

/// The cursor's place, the zoom, and what is there.
fn cursor_line(view: &View) -> Line<'_> {
    let zoom = match view.canvas.viewport.scale {
        1 => "  single cells  ".to_owned(),
        scale => format!("  zoom 1:{scale}  "),
    };
    let place = Span::styled(view.units.place(view.cursor), KEY);
    place + Span::styled(zoom, MUTED) + Span::raw(&view.at_cursor)
}

/// What just happened or what to do next, and then how the route stands. Neither hides the other.
fn messages(view: &View) -> Paragraph<'static> {
    let mut status = Line::from_iter(view.status.iter().flat_map(|one| [styled(one), " ".into()]));
    if status.spans.pop().is_none() && !view.is_busy && !view.tool.paints() {
        let advice = "A digit places an obstacle at the cursor. a and x set the two ends.";
        status = Line::styled(advice, MUTED);
    }
    let notice = view.notice.iter().map(|notice| styled(notice).into());
    wrapped(Vec::from_iter(notice.chain([status])))
}
