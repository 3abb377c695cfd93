//! The grid on screen: as large as fits, and scrolled if even the smallest does not.

use std::ops::Range;

use gridwright_app::view::PlayValue;
use gridwright_app::words;
use gridwright_engine::Value;
use gridwright_rules::{Cell, Column, Disc, Play, Player, Row, Rules, Variant};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::picture::Picture;
use super::sprite::{Sprites, disc_width};
use crate::tui::theme::{self, BAD, GOOD, KEY, MUTED};
use crate::tui::widgets::middle;

const TALLEST_CELL: u16 = 7;
const SMALLEST_CELL: Size = Size::new(3, 1);
/// The lines under the cells: the floor and the column numbers.
const FOOT: u16 = 2;
const VALUE_LINES: u16 = 2;

/// What a board shows.
pub struct Scene<'a> {
    pub picture: &'a Picture,
    pub sprites: Sprites,
    pub aim: Play,
    /// Whose disc hangs over the column that is aimed at.
    pub holder: Option<Player>,
    /// Whose values they are.
    pub next: Option<Player>,
    /// Best first. Those of the kind of disc in hand are shown.
    pub values: &'a [PlayValue],
    pub variant: Variant,
}

/// Where the grid is on screen, and which part of it is in view.
#[derive(Default)]
pub struct Viewport {
    /// All of the board, with the lane above the cells and the foot below.
    area: Rect,
    cell: Size,
    lane: u16,
    columns: Range<usize>,
    rows: Range<usize>,
    /// A cell to scroll into view at the next layout.
    wanted: Option<Cell>,
}

impl Viewport {
    /// The size of the largest board for these rules that fits in `room`.
    pub fn size(rules: Rules, room: Size) -> Size {
        Fit::new(rules, room, true).size(room)
    }

    /// Brings a cell into view.
    pub fn show(&mut self, cell: Cell) {
        self.wanted = Some(cell);
    }

    /// Scrolls up by some rows, or down if negative.
    pub fn scroll(&mut self, rows: isize) {
        self.rows.start = self.rows.start.saturating_add_signed(rows);
    }

    pub fn rows_in_view(&self) -> usize {
        self.rows.len()
    }

    /// The column drawn at a point of the screen.
    pub fn column_at(&self, point: Position) -> Option<Column> {
        let slot = |&index: &usize| {
            self.slot(index, self.area.y, self.area.height)
                .contains(point)
        };
        self.columns.clone().find(slot).map(Column::from_index)
    }

    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer) {
        let (cell, sprites, top) = (self.cell, scene.sprites, self.area.y + self.lane);
        let floor = top + self.rows.len() as u16 * cell.height;
        Block::new()
            .borders(Borders::LEFT | Borders::RIGHT | Borders::BOTTOM)
            .border_type(BorderType::Rounded)
            .border_style(MUTED)
            .render(
                Rect::new(self.area.x, top, self.area.width, floor + 1 - top),
                buffer,
            );
        for index in self.columns.clone() {
            let column = Column::from_index(index);
            let rows = self.rows.clone().rev();
            for (row, y) in rows.zip((top..).step_by(cell.height.into())) {
                let look = scene.picture[Cell::new(column, Row::from_index(row))];
                sprites.draw(look, self.slot(index, y, cell.height), buffer);
            }
            let chosen = scene.holder.is_some() && scene.aim.column == column;
            if let Some(player) = scene.holder.filter(|_| chosen && self.lane > 0) {
                let lane = self.slot(index, self.area.y, self.lane);
                sprites.draw_disc(player, scene.aim.disc, lane, buffer);
            }
            let number = Span::styled(column.to_string(), if chosen { KEY } else { MUTED });
            let label = self.slot(index, floor + 1, 1);
            Line::from(number).centered().render(label, buffer);
        }
        for (rank, &PlayValue { play, value, .. }) in scene.values.iter().enumerate() {
            if !self.columns.contains(&play.column.index()) {
                continue;
            }
            let area = self.slot(play.column.index(), floor + 2, VALUE_LINES);
            if play.disc == scene.aim.disc {
                draw_value(scene.variant, value, rank == 0, area, buffer);
            }
            if rank == 0 {
                let after_number = area.x + area.width / 2 + 1;
                let star = match play.disc == Disc::Ordinary || area.width == SMALLEST_CELL.width {
                    true => "★".to_owned(),
                    false => format!("★{}", play.disc.letter()),
                };
                buffer.set_string(after_number, floor + 1, star, GOOD);
            }
        }
        if let Some(player) = scene.next.filter(|_| !scene.values.is_empty()) {
            let mark = sprites.mark(player).to_string();
            buffer.set_string(self.area.x, floor + 2, mark, theme::side(player));
        }
        self.draw_scroll_marks(scene.picture, top, floor, buffer);
    }

    pub fn lay_out(&mut self, rules: Rules, with_values: bool, room: Rect) {
        let fit = Fit::new(rules, room.as_size(), with_values);
        let size = fit.size(room.as_size());
        let wanted = self.wanted.take();
        let (column, row) = wanted.map(|c| (c.column.index(), c.row.index())).unzip();
        self.area = middle(room, size.width, size.height);
        (self.cell, self.lane) = (fit.cell, fit.lane);
        self.columns = window(self.columns.start, fit.cols.into(), rules.cols(), column);
        self.rows = window(self.rows.start, fit.rows.into(), rules.rows(), row);
    }

    /// Some lines of the strip of screen that a column in view takes.
    fn slot(&self, column: usize, y: u16, height: u16) -> Rect {
        let x = self.area.x + 1 + (column - self.columns.start) as u16 * self.cell.width;
        Rect::new(x, y, self.cell.width, height)
    }

    fn draw_scroll_marks(&self, picture: &Picture, top: u16, floor: u16, buffer: &mut Buffer) {
        let (left, right) = (self.area.x, self.area.right() - 1);
        let marks = [
            (self.columns.start > 0, "←", left, floor + 1),
            (self.columns.end < picture.cols(), "→", right, floor + 1),
            (self.rows.end < picture.rows(), "↑", right, top),
            (self.rows.start > 0, "↓", right, floor - 1),
        ];
        for (_, arrow, x, y) in marks.into_iter().filter(|mark| mark.0) {
            Span::styled(arrow, KEY).render(Rect::new(x, y, 1, 1), buffer);
        }
    }
}

/// The size of a cell, and the number of columns and rows in view.
#[derive(Clone, Copy)]
struct Fit {
    cell: Size,
    /// The lines above the cells, for the disc in hand.
    lane: u16,
    cols: u16,
    rows: u16,
}

impl Fit {
    /// Room is kept for the values, so that the grid does not jump when they appear. Only the
    /// smallest cells use that room while they can.
    fn new(rules: Rules, room: Size, with_values: bool) -> Self {
        let (cols, rows) = (rules.cols() as u16, rules.rows() as u16);
        let across = room.width.saturating_sub(2);
        let down = room.height.saturating_sub(FOOT);
        let fits = |cell: &Size| {
            cols * cell.width <= across && 1 + rows * cell.height + VALUE_LINES <= down
        };
        let drawn = (2..=TALLEST_CELL)
            .rev()
            .map(|h| Size::new(disc_width(h) + 2, h));
        if let Some(cell) = drawn.chain([Size::new(5, 1)]).find(fits) {
            let roomy = (rows + 1) * cell.height + VALUE_LINES <= down;
            let lane = if roomy { cell.height } else { 1 };
            return Self {
                cell,
                lane,
                cols,
                rows,
            };
        }
        let down = down.saturating_sub(if with_values { VALUE_LINES } else { 0 });
        // The lane is given up if that brings the whole grid into view.
        let lane = u16::from(down != rows);
        Self {
            cell: SMALLEST_CELL,
            lane,
            cols: (across / SMALLEST_CELL.width).clamp(1, cols),
            rows: down.saturating_sub(lane).clamp(1, rows),
        }
    }

    fn size(self, room: Size) -> Size {
        let height = self.lane + self.rows * self.cell.height + FOOT + VALUE_LINES;
        Size::new(self.cols * self.cell.width + 2, height.min(room.height))
    }
}

/// `length` of `total` indices, from as near `start` as holds `wanted` and its neighbours.
fn window(start: usize, length: usize, total: usize, wanted: Option<usize>) -> Range<usize> {
    let start = wanted.map_or(start, |wanted| {
        let margin = ((length - 1) / 2).min(2);
        let earliest = (wanted + margin + 1).saturating_sub(length);
        start.clamp(earliest, wanted.saturating_sub(margin).max(earliest))
    });
    let start = start.min(total - length);
    start..start + length
}

/// A value in two short lines, such as "wins" over "in 7".
fn draw_value(variant: Variant, value: Value, is_best: bool, area: Rect, buffer: &mut Buffer) {
    let (short, style) = match value {
        Value::Win(plays) => (format!("W {plays}"), GOOD),
        Value::Loss(plays) => (format!("L {plays}"), BAD),
        Value::Tie => ("=".to_owned(), KEY),
        _ => {
            let percent = 50.0 + 50.0 * value.advantage();
            match area.width > SMALLEST_CELL.width {
                true => (format!("{percent:.0}%"), MUTED),
                false => (format!("{percent:.0}"), MUTED),
            }
        }
    };
    let text = match value.is_proved() && area.width > 5 {
        true => words::value(variant, value),
        false => short,
    };
    let style = theme::selected_if(is_best, style);
    let lines = text.splitn(2, ' ');
    for (line, row) in lines.zip(area.rows()) {
        Line::from(Span::styled(line, style))
            .centered()
            .render(row, buffer);
    }
}
