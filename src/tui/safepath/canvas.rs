//! Draws the obstacles, the path and the axes.

use gridwright_planner::{Cell, Kind, Map, Movement, Path, Placed, Sight, World};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::editor::End;
use super::viewport::{SPOT_WIDTH, Viewport};
use crate::palette;
use crate::tui::theme::{BOLD, GOOD, KEY, MUTED, SELECTED};

/// The ways in which the path leaves a spot, as bits.
const NORTH: u8 = 1;
const SOUTH: u8 = 2;
const EAST: u8 = 4;
const WEST: u8 = 8;
/// The glyph for each set of those bits.
const TRAIL: [char; 16] = [
    ' ', '│', '│', '│', '─', '╰', '╭', '┼', '─', '╯', '╮', '┼', '─', '┼', '┼', '┼',
];

/// The colour of a kind of obstacle.
pub fn colour(kind: Kind) -> Style {
    Style::new().fg(Color::Indexed(palette::shade(kind.colour())))
}

/// The letter of an end, and its style.
pub fn end_mark(end: End) -> (&'static str, Style) {
    let letter = if end == End::Start { "A" } else { "X" };
    (letter, GOOD.patch(SELECTED))
}

/// What each spot shows. It is worked out again only when the view, the world or the path changes.
#[derive(Default)]
pub struct Canvas {
    made_for: Option<(Viewport, [u64; 2])>,
    sights: Vec<Sight>,
    trail: Vec<u8>,
}

impl Canvas {
    /// Catches up with a view, and with these revisions of the world and the path.
    pub fn refresh(
        &mut self,
        view: Viewport,
        revisions: [u64; 2],
        world: &World,
        path: Option<&Path>,
    ) {
        if self.made_for.replace((view, revisions)) != Some((view, revisions)) {
            self.sights = overview(view, world);
            self.trail = vec![0; self.sights.len()];
            if let Some(path) = path {
                self.trace(view, path);
            }
        }
    }

    fn trace(&mut self, view: Viewport, path: &Path) {
        let mut mark = |spot: (i64, i64), way: u8| {
            if let Some(index) = view.index(spot) {
                self.trail[index] |= way;
            }
        };
        let mut from = view.spot_of(path.start());
        for to in path.corners().map(|corner| view.spot_of(corner)) {
            // A leg may be millions of spots long, so only its part on the screen is walked.
            let walk = |a: i64, b: i64, count: u16| a.min(b).max(-1)..a.max(b).min(count.into());
            for column in walk(from.0, to.0, view.columns()) {
                mark((column, to.1), EAST);
                mark((column + 1, to.1), WEST);
            }
            for row in walk(from.1, to.1, view.rows()) {
                mark((to.0, row), SOUTH);
                mark((to.0, row + 1), NORTH);
            }
            from = to;
        }
    }

    pub fn draw(&self, view: Viewport, world: &World, buffer: &mut Buffer) {
        for (index, (&sight, &trail)) in self.sights.iter().zip(&self.trail).enumerate() {
            let middle = view.middle_of(index);
            let (text, style) = match sight {
                _ if trail != 0 => {
                    let onward = if trail & EAST == 0 { ' ' } else { '─' };
                    (
                        format!("{}{onward}", TRAIL[usize::from(trail)]),
                        GOOD.patch(BOLD),
                    )
                }
                Sight::Free => ("· ".to_owned(), MUTED),
                Sight::Wall => {
                    let solid = world.grid().is_some_and(|grid| grid.is_wall(middle));
                    spot(Map::WALL, MUTED, solid)
                }
                Sight::Obstacle(obstacle) => {
                    let obstacle = &world.obstacles()[obstacle];
                    let solid = obstacle.movement() == Movement::Blocked && obstacle.covers(middle);
                    spot(obstacle.kind().letter(), colour(obstacle.kind()), solid)
                }
            };
            let place = view.place(index);
            buffer.set_string(place.x, place.y, text, style);
        }
    }
}

fn overview(view: Viewport, world: &World) -> Vec<Sight> {
    world.overview(view.square(0, 0), view.columns(), view.rows())
}

/// A spot is solid if its middle is blocked. What only slows the agent, or only clips the spot,
/// is a bare letter.
fn spot(letter: char, colour: Style, solid: bool) -> (String, Style) {
    let fill = if solid {
        Modifier::REVERSED
    } else {
        Modifier::empty()
    };
    (format!("{letter} "), colour.add_modifier(fill))
}

/// Draws an obstacle that is not in the world yet, in capitals.
pub fn draw_ghost(view: Viewport, obstacle: Placed, buffer: &mut Buffer) {
    let text = format!("{} ", obstacle.kind().letter().to_ascii_uppercase());
    let mut alone = World::default();
    if alone.add(obstacle).is_ok() {
        let sights = overview(view, &alone).into_iter().enumerate();
        for (index, _) in sights.filter(|&(_, sight)| sight != Sight::Free) {
            let place = view.place(index);
            buffer.set_string(place.x, place.y, &text, Style::reset().patch(KEY));
        }
    }
}

/// Writes over the spot of a cell, from `shift` characters after its first.
pub fn draw_at(
    view: Viewport,
    cell: Cell,
    shift: i16,
    (text, style): (&str, Style),
    buffer: &mut Buffer,
) {
    if let Some(index) = view.index(view.spot_of(cell)) {
        let place = view.place(index);
        let x = place.x.saturating_add_signed(shift);
        buffer.set_string(x, place.y, text, Style::reset().patch(style));
    }
}

/// Writes X along `top` and Y down `left`, each for the first cell of its spot.
pub fn draw_axes(view: Viewport, top: Rect, left: Rect, buffer: &mut Buffer) {
    let x_of = |column: u16| view.square(column, 0).top_left().x;
    let longest = [0, view.columns()].map(|column| x_of(column).to_string().len());
    let stride = if longest[0].max(longest[1]) < 9 {
        5
    } else {
        10
    };
    for column in (0..view.columns()).filter(|&column| x_of(column) % (stride * view.scale()) == 0)
    {
        let (label, x) = (format!("│{}", x_of(column)), top.x + column * SPOT_WIDTH);
        if x + label.chars().count() as u16 <= top.right() {
            buffer.set_string(x, top.y, label, MUTED);
        }
    }
    for (row, area) in (0..view.rows()).zip(left.rows()) {
        let y = view.square(0, row).top_left().y;
        if y % (2 * view.scale()) == 0 {
            Line::styled(format!("{y} "), MUTED)
                .right_aligned()
                .render(area, buffer);
        }
    }
}
