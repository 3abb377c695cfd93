//! Draws one cell of the grid at any size. Player 1 is solid and Player 2 is a ring.

use gridwright_rules::{Disc, Player, Variant};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::picture::{CellView, Highlight};
use crate::tui::theme::{self, ACCENT, BOLD, GOOD, KEY, MUTED, SELECTED, Theme};

/// How the discs of one game are drawn.
#[derive(Clone, Copy)]
pub struct Sprites {
    ascii: bool,
    marks: [char; 2],
}

impl Sprites {
    pub fn new(theme: Theme, variant: Variant) -> Self {
        let marks = match (theme.ascii, variant) {
            (false, _) => ['●', '○'],
            (true, Variant::Connect4) => ['X', 'O'],
            (true, _) => Player::BOTH.map(Player::mark),
        };
        Self {
            ascii: theme.ascii,
            marks,
        }
    }

    /// A side's disc in one character.
    pub fn mark(self, player: Player) -> char {
        self.marks[player.index()]
    }

    /// Draws a disc, without a mark.
    pub fn draw_disc(self, player: Player, disc: Disc, area: Rect, buffer: &mut Buffer) {
        let colour = theme::side(player);
        if area.height == 1 || self.ascii {
            let mark = match disc {
                Disc::Ordinary => self.mark(player),
                _ => disc.mark(player),
            };
            if area.height > 1 {
                let rims = [['(', ')'], ['[', ']']][player.index()];
                let row = Rect::new(area.x + area.width / 2 - 1, area.y + area.height / 2, 3, 1);
                flank(rims, colour, row, buffer);
            }
            return centre(mark, colour.patch(BOLD), area, buffer);
        }
        let shape = Shape::new(player, area.height);
        let left = area.x + (area.width - shape.width()) / 2;
        for (x, y) in (0..area.height).flat_map(|y| (0..shape.width()).map(move |x| (x, y))) {
            let glyph = match (shape.covers(x, 2 * y), shape.covers(x, 2 * y + 1)) {
                (false, false) => continue,
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
            };
            // The smallest disc would be a cross, so its tips are halved to make it rounder.
            let glyph = match (area.height, x, y, glyph) {
                (2, 0, _, _) => '▝',
                (2, 4, _, _) => '▘',
                (2, 1, 1, '▄') => '▙',
                (2, 3, 1, '▄') => '▟',
                _ => glyph,
            };
            put(glyph, colour, left + x, area.y + y, buffer);
        }
        if disc != Disc::Ordinary {
            let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
            for (x, glyph) in (x - 1..).zip([' ', disc.mark(player), ' ']) {
                put(glyph, SELECTED.fg(Color::Reset), x, y, buffer);
            }
        }
    }

    /// Draws a cell of the grid.
    pub(super) fn draw(self, look: CellView, area: Rect, buffer: &mut Buffer) {
        match (look.disc, look.mark) {
            (None, _) => centre('·', MUTED, area, buffer),
            (Some((player, Disc::Ordinary)), Highlight::Landing) => {
                centre('+', theme::side(player).patch(BOLD), area, buffer);
            }
            (_, Highlight::Burst) => {
                for spark in area.positions().filter(|p| (p.x + p.y) % 2 == 0) {
                    put('*', KEY, spark.x, spark.y, buffer);
                }
            }
            (Some((player, disc)), _) => self.draw_disc(player, disc, area, buffer),
        }
        self.draw_markers(look, area, buffer);
        let area = match self.ascii {
            true => Rect::new(area.x, area.y + area.height / 2, area.width, 1)
                .inner(Margin::new(area.width.saturating_sub(5) / 2, 0)),
            false => area,
        };
        match look.mark {
            Highlight::Last if self.ascii => flank(['>', '<'], BOLD, area, buffer),
            Highlight::Last if area.height > 1 => corners(area, buffer),
            Highlight::Last => flank(['[', ']'], BOLD, area, buffer),
            Highlight::Winning => flank(['*'; 2], GOOD.patch(BOLD), area, buffer),
            Highlight::Reason => flank(['{', '}'], KEY, area, buffer),
            Highlight::Removed => flank(['×'; 2], KEY, area, buffer),
            Highlight::Rises => flank(['↑'; 2], KEY, area, buffer),
            Highlight::Sinks => flank(['↓'; 2], ACCENT, area, buffer),
            Highlight::None | Highlight::Faded | Highlight::Landing | Highlight::Burst => {}
        }
        if matches!(look.mark, Highlight::Removed | Highlight::Faded) {
            buffer.set_style(area, Style::new().add_modifier(Modifier::DIM));
        }
    }

    /// A threat is `!` beside its owner's mark, or their number where a mark would pass for a disc.
    /// A play that is pointed out is a star or its disc's letter, with a word if there is room.
    fn draw_markers(self, look: CellView, area: Rect, buffer: &mut Buffer) {
        let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
        let is_free = match look.disc {
            Some((_, disc)) => look.mark == Highlight::Landing && disc == Disc::Ordinary,
            None => true,
        };
        for (player, side, number) in [(Player::One, x - 1, '1'), (Player::Two, x + 1, '2')] {
            if is_free && look.threats[player.index()] {
                let style = theme::side(player).patch(BOLD);
                let owner = if area.height > 1 {
                    self.mark(player)
                } else {
                    number
                };
                put(owner, style, side, y, buffer);
                put('!', style, x, y, buffer);
            }
        }
        let Some((word, disc)) = look.advice else {
            return;
        };
        let style = GOOD.patch(BOLD);
        match disc {
            _ if !is_free && look.mark == Highlight::Landing => return,
            Disc::Ordinary => put('★', style, x, y, buffer),
            _ => put(disc.letter(), style.patch(SELECTED), x, y, buffer),
        }
        if area.height > 1 {
            let above = Rect::new(area.x + 1, y - 1, area.width - 1, 1);
            Line::from(Span::styled(word, style))
                .centered()
                .render(above, buffer);
        }
    }
}

/// The width of a disc that is drawn in blocks on this many lines.
pub fn disc_width(height: u16) -> u16 {
    (2 * height - 1).max(5)
}

/// A disc in square dots, of which a character holds two. The top row of dots stays empty, so that
/// stacked discs do not touch.
struct Shape {
    height: u16,
    /// The thickness of a ring. A solid disc has none.
    rim: Option<f32>,
}

impl Shape {
    fn new(player: Player, height: u16) -> Self {
        let rim = (player == Player::Two).then_some(if height < 5 { 1.0 } else { 2.0 });
        Self { height, rim }
    }

    fn width(&self) -> u16 {
        disc_width(self.height)
    }

    fn covers(&self, x: u16, y: u16) -> bool {
        let (across, down) = (f32::from(self.width()) / 2.0, f32::from(self.height) - 0.5);
        let (dx, dy) = (f32::from(x) + 0.5 - across, f32::from(y) - 0.5 - down);
        let within = |inset: f32| (dx / (across - inset)).hypot(dy / (down - inset)) < 0.98;
        within(0.0) && !self.rim.is_some_and(within)
    }
}

fn put(glyph: char, style: Style, x: u16, y: u16, buffer: &mut Buffer) {
    if let Some(cell) = buffer.cell_mut((x, y)) {
        cell.set_char(glyph).set_style(style);
    }
}

fn centre(glyph: char, style: Style, area: Rect, buffer: &mut Buffer) {
    let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
    put(glyph, style, x, y, buffer);
}

fn flank([left, right]: [char; 2], style: Style, area: Rect, buffer: &mut Buffer) {
    for y in area.top()..area.bottom() {
        put(left, style, area.x, y, buffer);
        put(right, style, area.right() - 1, y, buffer);
    }
}

fn corners(area: Rect, buffer: &mut Buffer) {
    let row = |y: u16| Rect::new(area.x, y, area.width, 1);
    flank(['┌', '┐'], BOLD, row(area.y), buffer);
    flank(['└', '┘'], BOLD, row(area.bottom() - 1), buffer);
}
