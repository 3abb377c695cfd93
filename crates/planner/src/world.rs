//! A world: its obstacles, and perhaps a grid of walls.

use std::sync::Arc;

use crate::error::at_most;
use crate::{Cell, Grid, Invalid, Placed, Rect};

/// What is seen in a cell, or in a block of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Nothing.
    Free,
    /// Wall, glass or water of the world's grid, or the outside of that grid.
    Wall,
    /// The obstacle at this index of [`World::obstacles`].
    Obstacle(usize),
}

/// Obstacles on an endless grid, or on a [`Grid`] of walls.
///
/// A clone is cheap, and shares the obstacles until one of the two is changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    obstacles: Arc<Vec<Placed>>,
    grid: Option<Arc<Grid>>,
    /// How many of the obstacles are of a kind that needs a grid or a box.
    boxed: usize,
}

impl World {
    /// The most obstacles that a world can hold.
    pub const OBSTACLE_LIMIT: usize = 1_000_000;

    /// The obstacles, in the order in which they were added.
    pub fn obstacles(&self) -> &[Placed] {
        &self.obstacles
    }

    /// Adds an obstacle at the end, unless the world is full.
    pub fn add(&mut self, obstacle: Placed) -> Result<(), Invalid> {
        self.insert(self.obstacles.len(), obstacle)
    }

    /// Adds an obstacle at `index`, unless the world is full. It panics past the end.
    pub fn insert(&mut self, index: usize, obstacle: Placed) -> Result<(), Invalid> {
        let (count, limit) = (self.obstacles.len() as u64 + 1, Self::OBSTACLE_LIMIT as u64);
        at_most(count, limit, "a world holds", "obstacles")?;
        self.boxed += boxed(&obstacle);
        Arc::make_mut(&mut self.obstacles).insert(index, obstacle);
        Ok(())
    }

    /// Takes out the obstacle at `index`. It panics if there is none.
    pub fn remove(&mut self, index: usize) -> Placed {
        self.boxed -= boxed(&self.obstacles[index]);
        Arc::make_mut(&mut self.obstacles).remove(index)
    }

    /// Swaps the obstacle at `index` for another. It panics if there is none.
    pub fn replace(&mut self, index: usize, obstacle: Placed) -> Placed {
        self.boxed = self.boxed + boxed(&obstacle) - boxed(&self.obstacles[index]);
        std::mem::replace(&mut Arc::make_mut(&mut self.obstacles)[index], obstacle)
    }

    /// Takes the obstacles of `other` in place of its own, and keeps its grid.
    pub fn take_obstacles_from(&mut self, other: Self) {
        (self.obstacles, self.boxed) = (other.obstacles, other.boxed);
    }

    /// Whether it has a lookout, a door or a key, which need a grid or a box.
    pub fn needs_box(&self) -> bool {
        self.boxed > 0
    }

    /// The grid of walls, if the world has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_deref()
    }

    /// The grid, to change its cells. It is copied first if a clone of the world shares it.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        self.grid.as_mut().map(Arc::make_mut)
    }

    /// Confines the world to a grid, or makes it endless again.
    pub fn set_grid(&mut self, grid: Option<Grid>) {
        self.grid = grid.map(Arc::new);
    }

    /// The box around the grid, all finite obstacles and the apexes of all cones.
    pub fn bounds(&self) -> Option<Rect> {
        let parts = self
            .obstacles
            .iter()
            .map(|obstacle| obstacle.extent().finite_part());
        parts
            .chain(self.grid().map(Grid::bounds))
            .reduce(Rect::union)
    }

    /// What keeps the agent out of a cell, if anything does. Lookouts' views count only in the
    /// world [`at`](Self::at) a tick.
    pub fn blocker(&self, cell: Cell) -> Option<Sight> {
        let obstacles = self.obstacles.iter().enumerate();
        let blockers = obstacles.filter(|(_, one)| one.blocks() && one.covers(cell));
        match blockers.max_by_key(|(_, one)| one.kind().priority()) {
            Some((index, _)) => Some(Sight::Obstacle(index)),
            None => (self.grid()?.is_wall(cell)).then_some(Sight::Wall),
        }
    }

    /// The indexes of the obstacles, with each one after those that it hides on the map.
    pub(crate) fn painting_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.obstacles.len()).collect();
        order.sort_by_cached_key(|&index| self.obstacles[index].kind().priority());
        order
    }

    /// The lookouts, doors and keys.
    pub(crate) fn boxed_obstacles(&self) -> impl Iterator<Item = &Placed> + Clone {
        self.obstacles.iter().filter(|one| one.kind().needs_box())
    }

    /// The same grid, with other obstacles.
    pub(crate) fn with_obstacles(&self, obstacles: Vec<Placed>) -> Self {
        Self {
            boxed: obstacles.iter().map(boxed).sum(),
            obstacles: Arc::new(obstacles),
            grid: self.grid.clone(),
        }
    }
}

fn boxed(obstacle: &Placed) -> usize {
    obstacle.kind().needs_box().into()
}
