//! What each tool does at the cursor.

use anyhow::{Result, bail};
use gridwright_planner::{
    Cell, Direction, Fence, FieldType, Kind, Obstacle, Placed, Sight, Tile, Value,
};

use super::{MapController, Question};
use crate::map::viewport::{samples, within_limits};
use crate::map::{Draft, Edit, Marker, Selection, Tool};

impl MapController {
    /// Takes up a tool. One that paints may first need a grid.
    pub(super) fn take(&mut self, tool: Tool) {
        self.end_gesture();
        match tool.paints() && self.scene().world.grid().is_none() {
            true => self.question = Some(Question::AddGrid(tool)),
            false => self.tool = tool,
        }
    }

    pub(super) fn place(&mut self, kind: Kind) -> Result<()> {
        let draft = Draft::new(kind, || self.random());
        self.continue_draft(draft)
    }

    pub(super) fn face(&mut self, way: Direction) -> Result<()> {
        match &self.tool {
            Tool::Place(draft) if draft.wants_direction() => {
                self.continue_draft(draft.clone().with(Value::Direction(way)))
            }
            _ => bail!("nothing in hand needs a direction"),
        }
    }

    /// Adds a finished draft to the world, or asks for its next field.
    pub(super) fn continue_draft(&mut self, draft: Draft) -> Result<()> {
        self.take(Tool::Select);
        match (draft.finish(), draft.wanted().map(|field| field.holds())) {
            (Some(edit), _) => self.edit(edit.map_err(|cause| cause.detailed())?)?,
            (None, Some(FieldType::Cell | FieldType::Direction)) => self.tool = Tool::Place(draft),
            (None, _) => self.question = Some(Question::Field(draft)),
        }
        Ok(())
    }

    pub(super) fn use_tool(&mut self) -> Result<()> {
        let cursor = self.cursor;
        match self.tool.clone() {
            Tool::Select => {
                self.tool = (self.selection()).map_or(Tool::Select, |held| Tool::Move(held, cursor))
            }
            Tool::Place(draft) => self.continue_draft(draft.pointed_at(cursor).unwrap_or(draft))?,
            Tool::Mark(marker) => self.mark(marker)?,
            Tool::Move(..) | Tool::Brush(true) => self.end_gesture(),
            Tool::Brush(false) => {
                self.tool = Tool::Brush(true);
                self.move_cursor(cursor)?;
            }
            Tool::Box(None) => self.tool = Tool::Box(Some(cursor)),
            Tool::Box(Some(corner)) => {
                let area = self.viewport.squares_between(corner, cursor);
                self.edit(Edit::Paint(vec![area], self.paint()))?;
            }
            Tool::Gate(None) => self.tool = Tool::Gate(self.fence().map(|index| (index, cursor))),
            Tool::Gate(Some((index, end))) => {
                self.edit(Edit::CutGate(
                    index,
                    self.viewport.squares_between(end, cursor),
                ))?;
            }
        }
        Ok(())
    }

    /// Moves the cursor, and with it what the tool holds. A stroke has no gap however far it goes.
    pub(super) fn move_cursor(&mut self, to: Cell) -> Result<()> {
        let to = within_limits(to);
        let from = std::mem::replace(&mut self.cursor, to);
        match self.tool {
            Tool::Brush(true) => {
                let spots = self.viewport.line(from, to);
                let dabs = spots.map(|spot| self.brush.around(self.viewport.square(spot)));
                self.continue_gesture(Edit::Paint(dabs.collect(), self.paint()))?;
            }
            Tool::Move(held, at) if at != to => {
                self.continue_gesture(match held {
                    Selection::Marker(marker) => Edit::Mark(marker, Some(self.open_cell())),
                    Selection::Obstacle(index) => Edit::Move(index, [to.x - at.x, to.y - at.y]),
                })?;
                self.tool = Tool::Move(held, to);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self) -> Result<()> {
        self.drag = None;
        match (self.question.take(), &self.tool) {
            (Some(_), _) => {}
            (_, Tool::Move(..)) if self.is_gesture_open => self.undo(true)?,
            (_, Tool::Box(Some(_))) => self.end_gesture(),
            _ => self.take(Tool::Select),
        }
        Ok(())
    }

    pub(super) fn mark(&mut self, marker: Marker) -> Result<()> {
        self.cursor = self.open_cell();
        self.edit(Edit::Mark(marker, Some(self.cursor)))
    }

    pub(super) fn remove(&mut self) -> Result<()> {
        match (self.selection(), self.sight()) {
            (Some(Selection::Marker(marker)), _) => self.edit(Edit::Mark(marker, None)),
            (Some(Selection::Obstacle(index)), _) => self.edit(Edit::Remove(index)),
            (None, Sight::Wall) => bail!("to remove a wall, paint free ground over it"),
            (None, _) => bail!("there is nothing here to remove"),
        }
    }

    pub(super) fn change(&mut self) -> Result<()> {
        let Sight::Obstacle(index) = self.sight() else {
            bail!("there is no obstacle here to change");
        };
        self.continue_draft(Draft::change(index, &self.scene().world.obstacles()[index]))
    }

    /// The obstacle or wall that shows in the cursor's spot.
    pub(super) fn sight(&self) -> Sight {
        let square = self.viewport.square_of(self.cursor);
        self.scene().world.overview(square, 1, 1)[0]
    }

    /// What shows in the cursor's spot and can be picked up.
    fn selection(&self) -> Option<Selection> {
        let square = self.viewport.square_of(self.cursor);
        let here = Marker::all(self.scene()).filter(|&(_, cell)| square.contains(cell));
        match (here.last(), self.sight()) {
            (Some((marker, _)), _) => Some(Selection::Marker(marker)),
            (None, Sight::Obstacle(index)) => Some(Selection::Obstacle(index)),
            (None, _) => None,
        }
    }

    /// The fence in the cursor's spot, even if a guard stands on it.
    fn fence(&self) -> Option<usize> {
        let square = self.viewport.square_of(self.cursor);
        let is_here = |fence: &Placed| fence.extent().finite_part().intersection(square).is_some();
        let mut obstacles = self.scene().world.obstacles().iter();
        obstacles.rposition(|obstacle| obstacle.kind().name() == Fence::NAME && is_here(obstacle))
    }

    /// The cell that the user means by pointing at a zoomed-out spot: the cursor's, unless that is
    /// a wall and there is other ground in the spot.
    fn open_cell(&self) -> Cell {
        let (grid, cursor) = (self.scene().world.grid(), self.cursor);
        let cells = [cursor]
            .into_iter()
            .chain(samples(self.viewport.square_of(cursor)));
        let open = cells.filter(|&cell| grid.is_none_or(|grid| grid.tile(cell) != Tile::Wall));
        let nearest = open.min_by_key(|cell| (cell.x - cursor.x).abs() + (cell.y - cursor.y).abs());
        nearest.unwrap_or(cursor)
    }
}
