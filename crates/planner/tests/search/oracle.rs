//! Dijkstra's search over single cells, which asks an obstacle only whether it covers one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwright_planner::{Answer, Cell, Direction, Movement, Path, Rect, World};

/// The cost, and the number of slow cells entered.
pub type Effort = (u64, u64);

fn entry(world: &World, cell: Cell) -> Option<Effort> {
    let mut effort = (1, 0);
    for obstacle in world
        .obstacles()
        .iter()
        .filter(|obstacle| obstacle.covers(cell))
    {
        let Movement::Costs(cost) = obstacle.movement() else {
            return None;
        };
        effort = (effort.0.max(cost.into()), 1);
    }
    world
        .grid()
        .is_none_or(|grid| !grid.is_wall(cell))
        .then_some(effort)
}

/// The effort of a path, checked cell by cell.
pub fn walk(world: &World, path: &Path) -> Effort {
    let (mut cell, mut effort, mut steps) = (path.start(), (0, 0), 0);
    for (heading, length) in path.runs() {
        for _ in 0..length {
            cell = heading.moved(cell, 1);
            let step = entry(world, cell)
                .unwrap_or_else(|| panic!("{cell} is blocked: {}", world.to_json()));
            (effort, steps) = ((effort.0 + step.0, effort.1 + step.1), steps + 1);
        }
    }
    assert_eq!(
        (cell, effort.0, steps),
        (path.end(), path.cost(), path.steps())
    );
    effort
}

pub struct Oracle<'a> {
    world: &'a World,
    frame: Rect,
    entries: Vec<Option<Effort>>,
}

impl<'a> Oracle<'a> {
    /// It searches only `frame`.
    pub fn new(world: &'a World, frame: Rect) -> Self {
        Self {
            world,
            frame,
            entries: frame.cells().map(|cell| entry(world, cell)).collect(),
        }
    }

    fn position(&self, cell: Cell) -> Option<usize> {
        let (corner, width) = (self.frame.top_left(), self.frame.width() as i64);
        self.frame
            .contains(cell)
            .then(|| ((cell.y - corner.y) * width + cell.x - corner.x) as usize)
    }

    /// The least effort to every cell.
    pub fn from(&self, from: Cell) -> Efforts<'_> {
        let mut best = vec![None; self.entries.len()];
        let mut queue = BinaryHeap::from([Reverse(((0, 0), from))]);
        while let Some(Reverse((effort, cell))) = queue.pop() {
            let known = &mut best[self.position(cell).unwrap()];
            if known.is_some() {
                continue;
            }
            *known = Some(effort);
            for next in Direction::ALL.map(|way| cell.moved(way, 1)) {
                if let Some(at) = self.position(next).filter(|&at| best[at].is_none())
                    && let Some(step) = self.entries[at]
                {
                    queue.push(Reverse(((effort.0 + step.0, effort.1 + step.1), next)));
                }
            }
        }
        Efforts {
            oracle: self,
            from,
            best,
        }
    }
}

pub struct Efforts<'a> {
    oracle: &'a Oracle<'a>,
    from: Cell,
    best: Vec<Option<Effort>>,
}

impl Efforts<'_> {
    #[track_caller]
    pub fn check(&self, to: Cell, answer: &Answer) {
        let (world, from) = (self.oracle.world, self.from);
        let expected = match self.best[self.oracle.position(to).unwrap()] {
            _ if entry(world, from).is_none() => Err(Answer::StartBlocked),
            _ if entry(world, to).is_none() => Err(Answer::ObjectiveBlocked),
            best => best.ok_or(Answer::NoPath),
        };
        let found = match answer {
            Answer::Found(path) => {
                assert_eq!((path.start(), path.end()), (from, to));
                Ok(walk(world, path))
            }
            refusal => Err(refusal.clone()),
        };
        assert_eq!(
            found,
            expected,
            "from {from} to {to} in {}",
            world.to_json()
        );
    }
}
