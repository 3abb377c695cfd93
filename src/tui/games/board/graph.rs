//! The graph of who was ahead: bars go up for Player 1 and down for Player 2.

use gridwright_app::view::{Move, ReviewView};
use gridwright_engine::Mark;
use gridwright_rules::Player;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::tui::games::grid::Sprites;
use crate::tui::theme::{self, BOLD, KEY, MUTED};

/// The columns at the left that say which way is whose.
const LABEL_WIDTH: u16 = 2;

/// The plays of a game, spread over a space on screen.
#[derive(Clone, Copy, Default)]
pub struct Graph {
    area: Rect,
    plays: usize,
}

impl Graph {
    pub fn new(area: Rect, plays: usize) -> Self {
        let area = Rect {
            x: area.x + LABEL_WIDTH,
            width: area.width.saturating_sub(LABEL_WIDTH),
            height: if plays == 0 { 0 } else { area.height },
            ..area
        };
        Self { area, plays }
    }

    /// The index of the play drawn at a point.
    pub fn play_at(self, point: Position) -> Option<usize> {
        self.area.contains(point).then(|| self.play_in(point.x))
    }

    fn play_in(self, x: u16) -> usize {
        usize::from(x - self.area.x) * self.plays / usize::from(self.area.width)
    }

    fn column_of(self, play: usize) -> u16 {
        let middle = (2 * play + 1) * usize::from(self.area.width) / (2 * self.plays);
        self.area.x + middle as u16
    }

    /// Draws the bars. On the axis, `?` is a mistake or a blunder, and `◆` the play in view.
    pub fn draw(self, review: &ReviewView, moves: &[Move], sprites: Sprites, buffer: &mut Buffer) {
        let reach = self.area.height.saturating_sub(1) / 2;
        if reach == 0 || self.area.is_empty() {
            return;
        }
        let axis = self.area.y + reach;
        let mut put = |x: u16, y: u16, glyph: char, style: Style| {
            buffer[(x, y)].set_char(glyph).set_style(style);
        };
        let margin = self.area.x - LABEL_WIDTH;
        for (player, y) in [(Player::One, axis - reach), (Player::Two, axis + reach)] {
            put(margin, y, sprites.mark(player), theme::side(player));
        }
        for x in self.area.left()..self.area.right() {
            put(x, axis, '─', MUTED);
            let lead = review.graph[self.play_in(x)];
            let halves = (lead.abs() * f32::from(2 * reach)).round() as u16;
            for row in 1..=halves.div_ceil(2) {
                let (player, y, tip) = match lead > 0.0 {
                    true => (Player::One, axis - row, '▄'),
                    false => (Player::Two, axis + row, '▀'),
                };
                let glyph = if 2 * row > halves { tip } else { '█' };
                put(x, y, glyph, theme::side(player));
            }
        }
        let is_mistake = |play: &&Move| play.mark.is_some_and(|mark| mark != Mark::Inaccuracy);
        for play in moves.iter().filter(is_mistake) {
            let style = theme::side(play.side).patch(BOLD);
            put(self.column_of(play.number - 1), axis, '?', style);
        }
        if let Some(current) = review.current {
            put(self.column_of(current), axis, '◆', KEY);
        }
    }
}
