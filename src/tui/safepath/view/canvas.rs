//! Draws the map: the ground, the obstacles, the route, what is in hand, and the axes.

use gridwright_app::map::Marker;
use gridwright_app::map::overview::{Spot, Window, middle, typical_tile};
use gridwright_planner::{Cell, Grid, Movement, Placed, Rect as Cells, Sight, Tile, World};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::super::state::State;
use super::super::tool::{Drag, Thing, Tool};
use super::super::viewport::{SPOT_WIDTH, Viewport};
use super::glyphs::{self, Glyph, Shading};
use crate::tui::theme::{KEY, MUTED};

/// What each spot shows. It is worked out again only when the view, the scene or the route changes.
#[derive(Default)]
pub struct Canvas {
    made_for: Option<(Window, [u64; 2])>,
    glyphs: Vec<Glyph>,
    shading: Shading,
}

impl Canvas {
    pub fn shading(&self) -> Shading {
        self.shading
    }

    pub fn refresh(&mut self, state: &State) {
        let window = state.viewport.window();
        let key = (
            window,
            [state.controller.revision(), state.route.revision()],
        );
        if self.made_for.replace(key) != Some(key) {
            self.lay_ground(state, window);
            self.lay_route(state, window);
        }
    }

    fn lay_ground(&mut self, state: &State, window: Window) {
        let world = state.controller.world();
        let tile = |spot: Spot| match world.grid() {
            Some(grid) => typical_tile(grid, window.square(spot)),
            None => Some(Tile::FREE),
        };
        let tiles: Vec<Option<Tile>> = window.spots().map(tile).collect();
        let costs = tiles.iter().filter_map(|tile| match tile {
            Some(Tile::Ground(cost)) => Some(*cost),
            _ => None,
        });
        self.shading.dearest = costs.fold(1.0, f64::max);
        let spots = window.spots().zip(window.sights(world)).zip(tiles);
        let glyphs = spots.map(|((spot, sight), tile)| {
            let square = window.square(spot);
            let ground = tile.map_or(glyphs::OUTSIDE, |tile| self.shading.tile(tile));
            match (sight, tile, world.grid()) {
                (Sight::Obstacle(index), ..) => {
                    let obstacle = &world.obstacles()[index];
                    let blocks = obstacle.movement() == Movement::Blocked;
                    glyphs::obstacle(obstacle.kind(), blocks && obstacle.covers(middle(square)))
                }
                (Sight::Wall, Some(Tile::Wall | Tile::Ground(_)), Some(grid))
                    if window.scale > 1 =>
                {
                    walls(world, grid, square, ground)
                }
                (_, Some(Tile::Ground(_)), _) if is_closed(state, middle(square)) => glyphs::CLOSED,
                _ => ground,
            }
        });
        self.glyphs = glyphs.collect();
    }

    fn lay_route(&mut self, state: &State, window: Window) {
        let world = state.controller.world();
        if let Some(why) = state.route.explanation() {
            let chosen = state.route.removal().map(|removal| removal.obstacle);
            for (glyph, blocker) in self
                .glyphs
                .iter_mut()
                .zip(window.barrier(world, why, chosen))
            {
                if let Some(index) = blocker {
                    *glyph = glyphs::barrier(world.obstacles()[index].kind(), blocker == chosen);
                }
            }
        }
        let trail = state.route.route().map(|route| window.trail(route));
        for (glyph, links) in self.glyphs.iter_mut().zip(trail.unwrap_or_default()) {
            if !links.is_empty() {
                *glyph = glyphs::trail(links);
            }
        }
    }

    pub fn draw(&self, state: &State, buffer: &mut Buffer) {
        let (view, window) = (state.viewport, state.viewport.window());
        for (spot, glyph) in window.spots().zip(&self.glyphs) {
            put(view, spot, 0, glyph.span(), buffer);
        }
        if let Some(obstacle) = ghost(state) {
            draw_ghost(view, obstacle, buffer);
        }
        if let Some((area, glyph)) = self.preview(state) {
            let covered = window
                .spots()
                .filter(|&spot| window.square(spot).intersection(area).is_some());
            covered.for_each(|spot| put(view, spot, 0, glyph.span(), buffer));
        }
        let in_hand = match state.tool {
            Tool::Mark(marker) | Tool::Move(Thing::Marker(marker), _) => Some(marker),
            _ => None,
        };
        let placed =
            Marker::all(state.controller.scene()).filter(|&(marker, _)| Some(marker) != in_hand);
        for (marker, cell) in placed.chain(in_hand.map(|marker| (marker, state.cursor))) {
            put(
                view,
                window.spot_of(cell),
                0,
                glyphs::marker(marker),
                buffer,
            );
        }
        for (shift, bracket) in [(-1, "["), (1, "]")] {
            put(
                view,
                window.spot_of(state.cursor),
                shift,
                Span::styled(bracket, KEY),
                buffer,
            );
        }
    }

    /// The cells that the tool in hand is about to change, and how to show them.
    fn preview(&self, state: &State) -> Option<(Cells, Glyph)> {
        let between = |corner: Cell| state.viewport.squares_between(corner, state.cursor);
        let tile = match state.drag {
            Some(Drag::Paint(tile)) => tile,
            _ => state.brush.tile,
        };
        let mut paint = self.shading.tile(tile);
        paint.style = match paint.style.bg {
            Some(_) => paint.style.fg(Color::Indexed(231)),
            None => KEY,
        };
        match state.tool {
            Tool::Brush(_) => Some((state.brush.around(between(state.cursor)), paint)),
            Tool::Box(corner) => Some((between(corner.unwrap_or(state.cursor)), paint)),
            Tool::Gate(Some((index, end))) => {
                let fence = &state.controller.world().obstacles()[index];
                Some((
                    fence.extent().finite_part().intersection(between(end))?,
                    Glyph::new('·', ' ', KEY),
                ))
            }
            _ => None,
        }
    }
}

/// Whether the box or the margin keeps the agent out of a cell of open ground.
fn is_closed(state: &State, cell: Cell) -> bool {
    let travel = state.controller.scene().travel;
    let planner = state.route.planner().filter(|_| travel.margin > 0.0);
    travel.within.is_some_and(|within| !within.contains(cell))
        || planner.is_some_and(|planner| planner.blocks(cell).unwrap_or(false))
}

/// A zoomed-out spot that holds some wall. A wall too thin to fill a quarter is still hinted at.
fn walls(world: &World, grid: &Grid, square: Cells, ground: Glyph) -> Glyph {
    let (first, centre, last) = (square.top_left(), middle(square), square.bottom_right());
    let tiles = [(first.x, centre.x - 1), (centre.x, last.x)].map(|(left, right)| {
        [(first.y, centre.y - 1), (centre.y, last.y)].map(|(top, bottom)| {
            typical_tile(
                grid,
                Cells::spanning(Cell::new(left, top), Cell::new(right, bottom)),
            )
        })
    });
    let is_wall = tiles.map(|column| column.map(|tile| tile == Some(Tile::Wall)));
    // At the grid's edge, the wall that was seen may be only the outside.
    let is_clear =
        |inside: Cells| inside != square && world.overview(inside, 1, 1) == [Sight::Free];
    match is_wall == [[false; 2]; 2] {
        true if square.intersection(grid.bounds()).is_none_or(is_clear) => ground,
        true => Glyph::new('#', ' ', glyphs::WALL).over(ground),
        false => glyphs::quarters(is_wall).over(ground),
    }
}

/// The obstacle that Enter would leave at the cursor.
fn ghost(state: &State) -> Option<Placed> {
    let cursor = state.cursor;
    match &state.tool {
        Tool::Place(draft) => draft.pointed_at(cursor)?.build()?.ok(),
        &Tool::Move(Thing::Obstacle(index), from) => {
            let obstacle = &state.controller.world().obstacles()[index];
            obstacle.moved(cursor.x - from.x, cursor.y - from.y).ok()
        }
        _ => None,
    }
}

/// Draws an obstacle that is not in the world yet, in capitals.
fn draw_ghost(view: Viewport, obstacle: Placed, buffer: &mut Buffer) {
    let glyph = Glyph::new(obstacle.kind().letter().to_ascii_uppercase(), ' ', KEY);
    let mut alone = World::default();
    if alone.add(obstacle).is_ok() {
        let sights = view.window().spots().zip(view.window().sights(&alone));
        for (spot, _) in sights.filter(|&(_, sight)| sight != Sight::Free) {
            put(view, spot, 0, glyph.span(), buffer);
        }
    }
}

/// Writes over a spot, from `shift` characters after its first.
fn put(view: Viewport, spot: Spot, shift: i16, text: Span, buffer: &mut Buffer) {
    if let Some(place) = view.place(spot) {
        let x = place.x.saturating_add_signed(shift);
        buffer.set_string(x, place.y, text.content, Style::reset().patch(text.style));
    }
}

/// Writes X along `top` and Y down `left`.
pub fn draw_axes(state: &State, top: Rect, left: Rect, buffer: &mut Buffer) {
    let (window, units) = (state.viewport.window(), state.controller.units());
    let mut ticks = window.ticks(units, 0, 5);
    if ticks.iter().any(|(_, label)| label.len() >= 9) {
        ticks = window.ticks(units, 0, 10);
    }
    for (column, label) in ticks {
        let x = top.x + column * SPOT_WIDTH;
        if x + (label.len() as u16) < top.right() {
            buffer.set_string(x, top.y, format!("│{label}"), MUTED);
        }
    }
    for (row, label) in window.ticks(units, 1, 2) {
        if let Some(area) = left
            .rows()
            .nth(row.into())
            .filter(|area| label.len() < area.width.into())
        {
            Line::styled(label + " ", MUTED)
                .right_aligned()
                .render(area, buffer);
        }
    }
}
