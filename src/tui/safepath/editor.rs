//! The world and the two ends of the route, with undo.

use std::mem::replace;

use gridwright_planner::{Cell, Invalid, Placed, Rect, World};

/// One end of the route.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Objective,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::Objective];
}

/// A change. Making one gives the change that takes it back.
pub enum Edit {
    Insert(usize, Placed),
    Remove(usize),
    Replace(usize, Placed),
    SetEnd(End, Option<Cell>),
    /// All the obstacles give way to those of this world.
    Obstacles(World),
}

/// What is being planned.
pub struct Editor {
    world: World,
    ends: [Option<Cell>; 2],
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    revision: u64,
}

impl Editor {
    pub fn new(world: World, ends: [Option<Cell>; 2]) -> Self {
        Self {
            world,
            ends,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn end(&self, end: End) -> Option<Cell> {
        self.ends[end as usize]
    }

    /// The start and the objective, once both are set.
    pub fn query(&self) -> Option<[Cell; 2]> {
        Some([self.ends[0]?, self.ends[1]?])
    }

    /// A number that grows with every change, from 0.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The box around the world and the ends.
    pub fn bounds(&self) -> Option<Rect> {
        let ends = self.ends.into_iter().flatten().map(Rect::from);
        ends.chain(self.world.bounds()).reduce(Rect::union)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        let back = self.make(edit)?;
        self.undo.push(back);
        self.redo.clear();
        Ok(())
    }

    /// Gives whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let again = self.undo.pop().and_then(|edit| self.make(edit).ok());
        again.map(|edit| self.redo.push(edit)).is_some()
    }

    /// Gives whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let back = self.redo.pop().and_then(|edit| self.make(edit).ok());
        back.map(|edit| self.undo.push(edit)).is_some()
    }

    fn make(&mut self, edit: Edit) -> Result<Edit, Invalid> {
        let back = match edit {
            Edit::Insert(index, new) => self
                .world
                .insert(index, new)
                .map(|()| Edit::Remove(index))?,
            Edit::Remove(index) => Edit::Insert(index, self.world.remove(index)),
            Edit::Replace(index, new) => Edit::Replace(index, self.world.replace(index, new)),
            Edit::SetEnd(end, cell) => {
                Edit::SetEnd(end, replace(&mut self.ends[end as usize], cell))
            }
            Edit::Obstacles(other) => {
                let before = self.world.clone();
                self.world.take_obstacles_from(other);
                Edit::Obstacles(before)
            }
        };
        self.revision += 1;
        Ok(back)
    }
}
