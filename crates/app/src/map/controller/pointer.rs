//! The cursor, the pointer and the viewport that follows them.

use anyhow::{Context, Result};
use gridwright_planner::{Cell, Direction, Grid, Rect, Tile};

use super::{Button, MapController};
use crate::map::viewport::{middle, within_limits};
use crate::map::{Draft, Tool, Viewport};

/// The spots that one command pans by.
const PAN: i64 = 8;

/// What a held button of the pointer is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// This cell stays under the pointer.
    Pan(Cell),
    /// Letting go anywhere but on this cell uses the tool.
    Tool(Cell),
    /// It paints free ground.
    Erase(Cell),
}

impl MapController {
    pub(super) fn resize(&mut self, columns: u16, rows: u16) {
        let is_first = self.viewport.columns == 0;
        (self.viewport.columns, self.viewport.rows) = (columns.max(1), rows.max(1));
        if is_first {
            self.fit();
        }
    }

    /// Sets the viewport, for a front end that pans and zooms by itself.
    pub fn look_at(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// How often the whole world was to be shown, which tells such a front end when to show it.
    pub fn fits(&self) -> u64 {
        self.fits
    }

    /// The cells that hold the whole world, with its markers and its route.
    pub fn bounds(&self) -> Rect {
        let scene = self.scene();
        let obstacles = scene.world.obstacles().iter();
        let parts = (obstacles.map(|obstacle| obstacle.extent().finite_part()))
            .chain(scene.world.grid().map(Grid::open_bounds))
            .chain(scene.places().map(Rect::from))
            .chain(self.route().map(|route| route.bounds()));
        parts.reduce(Rect::union).unwrap_or(Cell::default().into())
    }

    pub(super) fn fit(&mut self) {
        self.fits += 1;
        if self.viewport.columns == 0 {
            return;
        }
        let bounds = self.bounds();
        let is_astray = self.scene().world.grid().is_some() && !bounds.contains(self.cursor);
        self.viewport.fit(bounds);
        if is_astray || !self.viewport.shows(self.cursor) {
            self.cursor = within_limits(middle(bounds));
        }
    }

    pub(super) fn zoom(&mut self, closer: bool, around: Option<Cell>) -> Result<()> {
        self.viewport.zoom(closer, around.unwrap_or(self.cursor));
        around.map_or(Ok(()), |cell| self.jump(cell))
    }

    /// Moves the cursor. If it is panning, the map moves under it.
    pub(super) fn step(&mut self, way: Direction, is_panning: bool) -> Result<()> {
        let spot = self.viewport.spot_of(self.cursor);
        let distance = self.viewport.scale * if is_panning { PAN } else { 1 };
        let moved = self.move_cursor(self.cursor.moved(way, distance));
        if is_panning {
            self.viewport.pin(self.cursor, spot);
        }
        moved
    }

    /// Puts the cursor on a cell, with the brush lifted. If that is out of view, it comes to the
    /// middle.
    pub(super) fn jump(&mut self, cell: Cell) -> Result<()> {
        if let Tool::Brush(true) = self.tool {
            self.end_gesture();
        }
        if !self.viewport.shows(cell) {
            self.viewport.centre_on(cell);
        }
        self.move_cursor(cell)
    }

    /// The obstacles whose removal alone opens the way, or else the fewest that do so together.
    pub(super) fn removals(&self) -> Vec<usize> {
        match &self.search.why {
            Some(why) if !why.removals.is_empty() => {
                why.removals.iter().map(|one| one.obstacle).collect()
            }
            why => (why.iter().flat_map(|why| &why.smallest))
                .flat_map(|set| set.obstacles.clone())
                .collect(),
        }
    }

    pub(super) fn visit_removal(&mut self) -> Result<()> {
        let removals = self.removals();
        let next = (self.search.visited.map_or(0, |last| last + 1)).checked_rem(removals.len());
        let next = next.context("there is no obstacle known whose removal opens a way")?;
        let index = removals[next];
        self.search.visited = Some(next);
        self.canvas.take();
        let obstacle = self.shown().obstacles()[index].clone();
        let centre = middle(obstacle.extent().finite_part());
        let anchor = Draft::change(index, &obstacle)
            .anchor()
            .filter(|_| !obstacle.covers(centre));
        self.jump(obstacle.origin().or(anchor).unwrap_or(centre))
    }

    pub(super) fn point(&mut self, cell: Cell) -> Result<()> {
        match (self.drag, &self.tool) {
            (Some(Drag::Pan(held)), _) => self.viewport.pin(held, self.viewport.spot_of(cell)),
            // A brush that a key has put down stays where it is.
            (_, Tool::Select) | (None, Tool::Brush(true)) => {}
            _ => self.move_cursor(cell)?,
        }
        Ok(())
    }

    pub(super) fn press(&mut self, cell: Cell, button: Button) -> Result<()> {
        let cell = within_limits(cell);
        self.drag = None;
        self.jump(cell)?;
        let was_selecting = matches!(self.tool, Tool::Select);
        self.drag = match button {
            Button::Middle => Some(Drag::Pan(cell)),
            Button::Secondary if self.tool.paints() => Some(Drag::Erase(cell)),
            Button::Secondary if was_selecting => return self.remove(),
            Button::Secondary => return self.cancel(),
            Button::Primary => Some(Drag::Tool(cell)),
        };
        if button == Button::Middle {
            return Ok(());
        }
        let used = self.use_tool();
        if let Tool::Select | Tool::Box(None) = self.tool {
            self.drag = was_selecting.then_some(Drag::Pan(cell));
        }
        used
    }

    /// A drag that ends off the map ends where it left the map.
    pub(super) fn release(&mut self, cell: Option<Cell>) -> Result<()> {
        let mut outcome = Ok(());
        if let Some(Drag::Tool(from) | Drag::Erase(from)) = self.drag {
            outcome = self.move_cursor(cell.unwrap_or(self.cursor));
            let is_held = matches!(
                self.tool,
                Tool::Move(..) | Tool::Turn(_) | Tool::Brush(true) | Tool::Gate(Some(_))
            );
            let is_begun = matches!(self.tool, Tool::Place(_) | Tool::Box(Some(_)));
            if is_held || is_begun && self.cursor != from {
                outcome = outcome.and(self.use_tool());
            }
        }
        self.drag = None;
        outcome
    }

    /// The paint of the stroke or the box that is under way.
    pub(super) fn paint(&self) -> Tile {
        match self.drag {
            Some(Drag::Erase(_)) => Tile::FREE,
            _ => self.brush.tile,
        }
    }
}
