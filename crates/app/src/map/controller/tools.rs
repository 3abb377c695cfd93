//! What each tool does at the cursor.

use anyhow::{Context, Result, bail};
use gridwright_planner::{
    Cell, Direction, Fence, FieldType, Kind, Lookout, Obstacle, Placed, Sight, Tile, Value,
};

use super::pointer::Drag;
use super::questions::List;
use super::{MapController, Question};
use crate::map::fields::{can_turn, patrols, turned, with_field};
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
            &Tool::Patrol(index, _) => {
                let new = with_field(self.obstacle(index)?, "facing", Value::Direction(way))?;
                self.edit(Edit::Change(index, new))
            }
            _ => bail!("nothing in hand needs a direction"),
        }
    }

    /// Adds a finished draft to the world, or asks for its next field.
    pub(super) fn continue_draft(&mut self, draft: Draft) -> Result<()> {
        self.take(Tool::Select);
        match (draft.finish(), draft.wanted().map(|field| field.holds())) {
            (Some(edit), _) => {
                let index = self.scene().world.obstacles().len();
                self.edit(edit.map_err(|cause| cause.detailed())?)?;
                self.tool = self.patrol_tool(index).unwrap_or_default();
            }
            (None, Some(FieldType::Cell | FieldType::Direction)) => self.tool = Tool::Place(draft),
            (None, _) => self.question = Some(Question::Field(draft)),
        }
        Ok(())
    }

    pub(super) fn use_tool(&mut self) -> Result<()> {
        if matches!(&self.tool, Tool::Place(draft) if draft.kind().needs_box()) {
            self.cursor = self.open_cell();
        }
        let cursor = self.cursor;
        match self.tool.clone() {
            Tool::Select => self.tool = self.pick_up(),
            Tool::Patrol(index, drawn) => self.add_stop(index, &drawn)?,
            Tool::Place(draft) => self.continue_draft(draft.pointed_at(cursor).unwrap_or(draft))?,
            Tool::Mark(marker) => self.mark(marker)?,
            Tool::Move(..) | Tool::Turn(_) | Tool::Brush(true) => self.end_gesture(),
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
                let opening = self.viewport.squares_between(end, cursor);
                self.edit(Edit::CutGate(index, opening))?;
            }
        }
        Ok(())
    }

    /// The tool that holds what is at the cursor. A watcher moves, and its view turns.
    fn pick_up(&self) -> Tool {
        let turns =
            |index: usize| self.watcher().is_none() && self.obstacle(index).is_ok_and(can_turn);
        match self.selection() {
            Some(Selection::Obstacle(index)) if turns(index) => Tool::Turn(index),
            Some(held) => Tool::Move(held, self.cursor),
            None => Tool::Select,
        }
    }

    fn patrol_tool(&self, index: usize) -> Option<Tool> {
        let lookout = self.obstacle(index).ok()?.downcast::<Lookout>()?;
        Some(Tool::Patrol(index, lookout.stops()[..1].to_vec()))
    }

    pub(super) fn draw_patrol(&mut self) -> Result<()> {
        let tool = match self.sight() {
            Sight::Obstacle(index) => self.patrol_tool(index),
            _ => None,
        };
        self.take(tool.context("there is no lookout here")?);
        Ok(())
    }

    /// Leads a patrol on to the cursor. Its last stop, or its first, ends the drawing.
    fn add_stop(&mut self, index: usize, drawn: &[Cell]) -> Result<()> {
        let square = self.viewport.square_of(self.cursor);
        let old = self.obstacle(index)?.clone();
        if drawn.last().is_none_or(|&last| square.contains(last)) {
            self.end_gesture();
            return Ok(());
        }
        let is_home = square.contains(drawn[0]);
        let mut outcome = Ok(());
        for (stops, patrol) in patrols(drawn, if is_home { drawn[0] } else { self.open_cell() }) {
            let new = with_field(&old, "patrol", patrol).map_err(Into::into);
            outcome = new.and_then(|new| self.edit(Edit::Change(index, new)));
            if outcome.is_ok() {
                self.tool = if is_home {
                    Tool::Select
                } else {
                    Tool::Patrol(index, stops)
                };
                return outcome;
            }
        }
        self.tool = Tool::Patrol(index, drawn.to_vec());
        outcome
    }

    /// Moves the cursor, and with it what the tool holds. A stroke has no gap however far it goes.
    pub(super) fn move_cursor(&mut self, to: Cell) -> Result<()> {
        let to = within_limits(to);
        let from = std::mem::replace(&mut self.cursor, to);
        // A drag that begins by placing a lookout turns it.
        if let (Tool::Patrol(index, drawn), Some(Drag::Tool(pressed))) = (&self.tool, self.drag)
            && *drawn == [pressed]
            && to != pressed
        {
            self.tool = Tool::Turn(*index);
        }
        match self.tool {
            Tool::Turn(index) if from != to => {
                let new = turned(self.obstacle(index)?, self.tick(), to)?;
                self.continue_gesture(Edit::Change(index, new))?;
            }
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
            _ if self.list.is_some() => self.list = None,
            (_, Tool::Move(..) | Tool::Turn(_)) if self.is_gesture_open => self.undo(true)?,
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
        let obstacle = self.obstacle(index)?;
        if !obstacle.kind().needs_box() {
            return self.continue_draft(Draft::change(index, obstacle));
        }
        self.list = Some(List::Fields(index));
        Ok(())
    }

    /// Which of `change`, `draw_patrol` and `remove` can be done at the cursor.
    pub fn choices(&self) -> Vec<&'static str> {
        match self.selection() {
            _ if !matches!(self.tool, Tool::Select) => Vec::new(),
            Some(Selection::Obstacle(index)) if self.patrol_tool(index).is_some() => {
                vec!["change", "draw_patrol", "remove"]
            }
            Some(Selection::Obstacle(_)) => vec!["change", "remove"],
            Some(Selection::Marker(_)) => vec!["remove"],
            None => Vec::new(),
        }
    }

    /// The obstacle or wall that shows in the cursor's spot.
    pub(super) fn sight(&self) -> Sight {
        let square = self.viewport.square_of(self.cursor);
        (self.watcher()).map_or_else(|| self.shown().overview(square, 1, 1)[0], Sight::Obstacle)
    }

    /// The obstacle whose view starts in the cursor's spot, even if another's view covers it.
    fn watcher(&self) -> Option<usize> {
        let square = self.viewport.square_of(self.cursor);
        let is_here = |one: &Placed| one.origin().is_some_and(|cell| square.contains(cell));
        self.shown().obstacles().iter().rposition(is_here)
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
        let cells = std::iter::once(cursor).chain(samples(self.viewport.square_of(cursor)));
        let open = cells.filter(|&cell| grid.is_none_or(|grid| grid.tile(cell) != Tile::Wall));
        let nearest = open.min_by_key(|cell| (cell.x - cursor.x).abs() + (cell.y - cursor.y).abs());
        nearest.unwrap_or(cursor)
    }
}
