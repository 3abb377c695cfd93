//! How each thing on the map looks: two characters and a style.

use gridwright_app::map::Marker;
use gridwright_app::map::overview::{Links, cost_mark};
use gridwright_planner::{Colour, Kind, Tile};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::palette;
use crate::tui::theme::{BAD, BOLD, GOOD, MUTED, SELECTED};

pub const WALL: Style = Style::new().fg(Color::Indexed(241));

/// The backgrounds of dear ground, from the cheapest to the dearest.
const SHADES: [u8; 6] = [187, 180, 173, 137, 130, 94];
/// The background of ground that costs less than 1.
const CHEAP_SHADE: u8 = 152;
/// The obstacle to remove.
const CHOSEN: Style = SELECTED.fg(Color::Indexed(220));

/// What one spot shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Glyph {
    pub text: [char; 2],
    pub style: Style,
}

impl Glyph {
    pub const fn new(first: char, second: char, style: Style) -> Self {
        Self {
            text: [first, second],
            style,
        }
    }

    pub fn span(self) -> Span<'static> {
        Span::styled(String::from_iter(self.text), self.style)
    }

    /// The same, on the background of another.
    pub fn over(mut self, ground: Self) -> Self {
        self.style.bg = ground.style.bg;
        self
    }
}

pub const OUTSIDE: Glyph = Glyph::new(' ', ' ', Style::new());
/// A cell that the margin or the box closes.
pub const CLOSED: Glyph = Glyph::new('×', ' ', WALL);

/// Spreads the shades over the costs from 1 to the dearest in view, by their logarithms.
#[derive(Clone, Copy, Default)]
pub struct Shading {
    pub dearest: f64,
}

impl Shading {
    /// The cost with the darkest shade. It is never below 9, so that painting with the digits does
    /// not change the shades that are there.
    pub fn top(self) -> f64 {
        self.dearest.max(9.0)
    }

    pub fn tile(self, tile: Tile) -> Glyph {
        match tile {
            _ if tile == Tile::FREE => Glyph::new('·', ' ', MUTED),
            Tile::Ground(cost) => {
                let step = (cost.ln() / self.top().ln() * SHADES.len() as f64).ceil() as usize;
                let shade = match cost < 1.0 {
                    true => CHEAP_SHADE,
                    false => SHADES[step.clamp(1, SHADES.len()) - 1],
                };
                Glyph::new(cost_mark(cost), ' ', on(shade))
            }
            Tile::Water => Glyph::new('~', '~', colour(Colour::Blue)),
            _ => Glyph::new('█', '█', WALL),
        }
    }

    /// Each shade once, for the legend.
    pub fn scale() -> impl Iterator<Item = Span<'static>> {
        SHADES.into_iter().map(|shade| Span::styled(" ", on(shade)))
    }
}

/// Dark text on a shade, whatever the terminal's own colours are.
fn on(shade: u8) -> Style {
    Style::new()
        .fg(Color::Indexed(235))
        .bg(Color::Indexed(shade))
}

fn colour(colour: Colour) -> Style {
    Style::new().fg(Color::Indexed(palette::shade(colour)))
}

/// An obstacle is solid where it blocks. What only slows the agent, or only clips the spot, is a
/// bare letter.
pub fn obstacle(kind: Kind, is_solid: bool) -> Glyph {
    let fill = if is_solid {
        Modifier::REVERSED
    } else {
        Modifier::empty()
    };
    Glyph::new(kind.letter(), ' ', colour(kind.colour()).add_modifier(fill))
}

/// An obstacle that closes the way is in capitals, and the one to remove has a `!`.
pub fn barrier(kind: Kind, is_chosen: bool) -> Glyph {
    let letter = kind.letter().to_ascii_uppercase();
    match is_chosen {
        true => Glyph::new(letter, '!', CHOSEN),
        false => Glyph::new(letter, ' ', BAD.patch(SELECTED)),
    }
}

pub fn marker(marker: Marker) -> Span<'static> {
    Span::styled(marker.letter().to_string(), GOOD.patch(SELECTED))
}

/// A piece of the route.
pub fn trail(links: Links) -> Glyph {
    let [north, south, east, west] = [(0, -1), (0, 1), (1, 0), (-1, 0)].map(|way| links.has(way));
    let rising = links.has((1, -1)) || links.has((-1, 1));
    let falling = links.has((1, 1)) || links.has((-1, -1));
    let piece = match (north || south || east || west, rising, falling) {
        (false, true, false) => '/',
        (false, false, true) => '\\',
        (true, false, false) => match (north, south, east, west) {
            (_, _, false, false) => '│',
            (false, false, _, _) => '─',
            (true, false, true, false) => '╰',
            (true, false, false, true) => '╯',
            (false, true, true, false) => '╭',
            (false, true, false, true) => '╮',
            _ => '┼',
        },
        _ => '•',
    };
    Glyph::new(piece, if east { '─' } else { ' ' }, GOOD.patch(BOLD))
}

/// Walls at twice the detail of the spots: each character shows an upper and a lower quarter.
pub fn quarters(is_wall: [[bool; 2]; 2]) -> Glyph {
    let [first, second] = is_wall.map(|column| match column {
        [true, true] => '█',
        [true, false] => '▀',
        [false, true] => '▄',
        [false, false] => ' ',
    });
    Glyph::new(first, second, WALL)
}
