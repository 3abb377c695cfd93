//! How each thing on the map looks: two characters and a style.

use gridwright_app::map::words::cost_mark;
use gridwright_app::map::{Layers, Links, Marker, Message, Role, Tone, View, Waymark};
use gridwright_planner::{Colour, Kind, Tile};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::palette;
use crate::tui::theme::{ACCENT, BAD, BOLD, GOOD, MUTED, SELECTED};

const WALL: Style = Style::new().fg(Color::Indexed(241));

/// The backgrounds of dear ground, from the cheapest to the dearest.
const SHADES: [u8; 6] = [187, 180, 173, 137, 130, 94];
/// The background of ground that costs less than 1.
const CHEAP_SHADE: u8 = 152;
/// The background of what a lookout sees.
const SEEN_SHADE: u8 = 217;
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
    fn over(mut self, ground: Self) -> Self {
        self.style.bg = ground.style.bg;
        self
    }
}

/// Spreads the shades over the costs from 1 to the dearest in view, by their logarithms.
#[derive(Clone, Copy)]
pub struct Shading {
    dearest: f64,
}

impl Shading {
    pub fn of(view: &View) -> Self {
        Self {
            dearest: view.canvas.dearest(),
        }
    }

    /// The cost with the darkest shade. It is never below 9, so that painting with the digits does
    /// not change the shades that are there.
    fn top(self) -> f64 {
        self.dearest.max(9.0)
    }

    /// The topmost of a spot's layers. A wall stays visible beside the letter of what covers it.
    pub fn spot(self, layers: &Layers) -> Glyph {
        let tile = (layers.tile).map_or(Glyph::new(' ', ' ', Style::new()), |tile| self.tile(tile));
        let ground = match layers.walls {
            Some([[false, false], [false, false]]) => Glyph::new('#', ' ', WALL).over(tile),
            Some(walls) => quarters(walls).over(tile),
            None if layers.is_closed => Glyph::new('×', ' ', WALL),
            None => tile,
        };
        let cover = layers.obstacle.map(|(kind, role)| obstacle(kind, role));
        let seen = |glyph: Glyph| match layers.obstacle {
            Some((_, Role::Sight)) => glyph.over(Glyph::new(' ', ' ', on(SEEN_SHADE))),
            _ => glyph,
        };
        let patrol = |mark: char| Glyph::new(mark, ' ', colour(Colour::Red));
        let role = layers.obstacle.map(|(_, role)| role);
        let needs_box = layers.obstacle.is_some_and(|(kind, _)| kind.needs_box());
        match (layers.watcher, layers.waymark, cover) {
            (Some((kind, facing)), ..) => watcher(kind, facing, role),
            (_, Some(Waymark::Wait), _) => {
                Glyph::new('H', trail(layers.trail).text[1], GOOD.patch(BOLD))
            }
            // A door or a key that the route passes stays in sight.
            (.., Some(cover)) if needs_box && role != Some(Role::Sight) => cover,
            _ if !layers.trail.is_empty() => seen(trail(layers.trail)),
            (.., Some(cover)) if layers.tile == Some(Tile::Wall) && cover.text[1] == ' ' => {
                let style = cover.style.remove_modifier(Modifier::REVERSED);
                Glyph::new(cover.text[0], '█', style)
            }
            (.., Some(cover)) => cover,
            (_, Some(Waymark::Stop), _) => patrol('o'),
            (_, Some(Waymark::Leg), _) => patrol(':'),
            _ => ground,
        }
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
            Tile::Glass => Glyph::new('=', '=', colour(Colour::Cyan)),
            Tile::Wall => Glyph::new('█', '█', WALL),
        }
    }

    /// Each shade once, if there is dear ground in view.
    pub fn legend(self) -> Option<Line<'static>> {
        let mut line = Line::raw("1 ");
        line.extend(SHADES.map(|shade| Span::styled(" ", on(shade))));
        (self.dearest > 1.0).then(|| line + Span::raw(format!(" {}", self.top().round())))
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

/// An obstacle is solid where it blocks, and otherwise a bare letter. One that closes the way is in
/// capitals, and the one to remove has a `!`.
pub fn obstacle(kind: Kind, role: Role) -> Glyph {
    let (letter, style) = (kind.letter(), colour(kind.colour()));
    match role {
        Role::Passable => Glyph::new(letter, ' ', style),
        Role::Sight => Glyph::new(letter, ' ', on(SEEN_SHADE).fg(Color::Indexed(167))),
        Role::Blocking => Glyph::new(letter, ' ', style.add_modifier(Modifier::REVERSED)),
        Role::Barrier => Glyph::new(letter.to_ascii_uppercase(), ' ', BAD.patch(SELECTED)),
        Role::Removal => Glyph::new(letter.to_ascii_uppercase(), '!', CHOSEN),
    }
}

/// The source of a view, with the way that a lookout faces, or else the letter of its kind.
fn watcher(kind: Kind, facing: Option<f64>, role: Option<Role>) -> Glyph {
    let arrow =
        |degrees: f64| ['↑', '→', '↓', '←'][(degrees / 90.0).round().rem_euclid(4.0) as usize];
    let mark = facing.map_or(kind.letter(), arrow);
    match role {
        Some(Role::Removal) => Glyph::new('@', '!', CHOSEN),
        _ => Glyph::new('@', mark, colour(kind.colour()).patch(SELECTED)),
    }
}

/// The agent on its way, which is red while a lookout sees it.
pub fn agent(is_seen: bool) -> Span<'static> {
    Span::styled("◆ ", if is_seen { BAD } else { GOOD }.patch(SELECTED))
}

pub fn styled(message: &Message) -> Span<'static> {
    let style = match message.tone {
        Tone::Plain => Style::new(),
        Tone::Hint => ACCENT,
        Tone::Quiet => MUTED,
        Tone::Good => GOOD.patch(BOLD),
        Tone::Bad => BAD,
    };
    Span::styled(message.text.clone(), style)
}

pub fn marker(marker: Marker) -> Span<'static> {
    Span::styled(marker.letter().to_string(), GOOD.patch(SELECTED))
}

/// A piece of the route.
fn trail(links: Links) -> Glyph {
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
fn quarters(is_wall: [[bool; 2]; 2]) -> Glyph {
    let [first, second] = is_wall.map(|column| match column {
        [true, true] => '█',
        [true, false] => '▀',
        [false, true] => '▄',
        [false, false] => ' ',
    });
    Glyph::new(first, second, WALL)
}
