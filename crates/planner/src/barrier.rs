//! Which obstacles are the reason that there is no path, and which one to remove.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::{Plan, Route, Scene, SearchError, Watch};

/// The work that the barrier may take, and the removals again.
const WORK_LIMIT: u64 = 2_000_000;

/// The work that even the smallest search counts for, where one obstacle counts for 1.
const SEARCH_WORK: u64 = 200;

/// So many cells, held or visited, take about as long as one obstacle.
const CELLS_PER_WORK: u64 = 100;

/// Why a scene has no path. Obstacles are indexes into [`World::obstacles`](crate::World::obstacles).
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use gridwright_planner::{Cell, Grid, Guard, Scene};
///
/// let mut scene = Scene::default();
/// scene.world.set_grid(Some(Grid::new(5, 1)?));
/// scene.world.add(Guard::new(Cell::new(2, 0))?)?;
/// (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(4, 0)]);
///
/// let why = scene.explain(&AtomicBool::new(false))?.expect("the guard is in the way");
/// assert_eq!(why.barrier, [0]);
/// assert_eq!((why.removals[0].obstacle, why.removals[0].cost), (0, 4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Obstacles that close the way by themselves, and of which none can be spared, in order. It
    /// is empty if the grid, the box and the margin close it alone.
    pub barrier: Vec<usize>,
    /// Each obstacle whose removal alone opens the way, cheapest first.
    pub removals: Vec<Removal>,
    /// The route that the first removal opens.
    pub opened: Option<Route>,
    /// Whether both lists are whole. Each is cut short after 2,000,000 units of work, where a
    /// search counts 200, and 1 for each obstacle and for each 100 cells that it holds or visits.
    pub complete: bool,
}

/// An obstacle without which there is a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Removal {
    /// Its index.
    pub obstacle: usize,
    /// The cost of the cheapest path without it.
    pub cost: f64,
}

impl Scene {
    /// Explains why no objective can be reached. It is `None` if one can, or if the scene asks no
    /// question. It takes many searches, which stop when `cancelled` is set.
    pub fn explain(&self, cancelled: &AtomicBool) -> Result<Option<Explanation>, SearchError> {
        let mut trials = Trials::new(self, cancelled, WORK_LIMIT);
        let Some((barrier, is_whole)) = trials.barrier()? else {
            return Ok(None);
        };
        let mut explanation = Explanation {
            barrier,
            removals: Vec::new(),
            opened: None,
            complete: is_whole,
        };
        // Without an obstacle outside the barrier, the barrier still stands. So only its own count.
        trials.work_left = WORK_LIMIT;
        for &obstacle in &explanation.barrier {
            let others = (0..self.world.obstacles().len()).filter(|&other| other != obstacle);
            match trials.limited(others)? {
                Trial::Open(route) => {
                    let cost = route.cost();
                    explanation.removals.push(Removal { obstacle, cost });
                    explanation.opened.take_if(|best| best.cost() > cost);
                    explanation.opened.get_or_insert(route);
                }
                Trial::Closed => {}
                Trial::TooMuchWork => explanation.complete = false,
            }
        }
        explanation
            .removals
            .sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(Some(explanation))
    }
}

/// Asks a scene's question again and again, each time with some of its obstacles.
struct Trials<'a> {
    scene: &'a Scene,
    cancelled: &'a AtomicBool,
    work_left: u64,
}

enum Trial {
    Open(Route),
    Closed,
    TooMuchWork,
}

impl<'a> Trials<'a> {
    fn new(scene: &'a Scene, cancelled: &'a AtomicBool, work_left: u64) -> Self {
        Self {
            scene,
            cancelled,
            work_left,
        }
    }

    /// A barrier, and whether it is whole, unless the way is open.
    ///
    /// It tries to leave out a group of blockers. If the way stays closed, the group is gone for
    /// good. If the way opens, each half is tried in turn, and a group of one is essential.
    fn barrier(&mut self) -> Result<Option<(Vec<usize>, bool)>, SearchError> {
        let obstacles = self.scene.world.obstacles();
        let mut blockers: Vec<usize> = (0..obstacles.len())
            .filter(|&index| obstacles[index].blocks())
            .collect();
        if self.scene.query().is_none() || self.search(blockers.iter().copied())?.is_some() {
            return Ok(None);
        }
        // The first blockers are the last to be left out, and the plainest cause is one that
        // stands on the start or on the objective.
        let ends = [self.scene.start, self.scene.objectives.first().copied()];
        blockers.sort_by_cached_key(|&index| {
            ends.map(|end| !end.is_some_and(|end| obstacles[index].covers(end)))
        });
        // Each group is the end of what is left of `blockers`, so its length says which it is.
        let mut groups = vec![blockers.len()];
        let mut essential = BTreeSet::new();
        while let Some(length) = groups.pop().filter(|_| !blockers.is_empty()) {
            let rest = blockers.len() - length;
            match self.limited(essential.iter().chain(&blockers[..rest]).copied())? {
                Trial::Closed => blockers.truncate(rest),
                Trial::Open(_) if length == 1 => essential.extend(blockers.pop()),
                Trial::Open(_) => groups.extend([length / 2, length - length / 2]),
                Trial::TooMuchWork => break,
            }
        }
        Ok(Some((Vec::from_iter(essential), blockers.is_empty())))
    }

    /// A search, unless the work is used up or the search is past a limit of its own.
    fn limited(&mut self, obstacles: impl Iterator<Item = usize>) -> Result<Trial, SearchError> {
        if self.work_left == 0 {
            return Ok(Trial::TooMuchWork);
        }
        match self.search(obstacles) {
            Ok(route) => Ok(route.map_or(Trial::Closed, Trial::Open)),
            Err(SearchError::Cancelled) => Err(SearchError::Cancelled),
            Err(_) => Ok(Trial::TooMuchWork),
        }
    }

    fn search(
        &mut self,
        obstacles: impl Iterator<Item = usize>,
    ) -> Result<Option<Route>, SearchError> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(SearchError::Cancelled);
        }
        let trial = Scene {
            world: self.scene.world.with_only(obstacles),
            nearest: false,
            fewest_turns: false,
            ..self.scene.clone()
        };
        let visited = AtomicU64::new(0);
        let watch = Watch::default().cancelled_by(self.cancelled);
        let plan = trial.plan(watch.counting_in(&visited));
        let frame = trial
            .travel
            .within
            .or(trial.world.grid().map(|grid| grid.bounds()));
        let cells = frame
            .map_or(0, |frame| frame.area())
            .saturating_add(visited.into_inner());
        let work = SEARCH_WORK + trial.world.obstacles().len() as u64 + cells / CELLS_PER_WORK;
        self.work_left = self.work_left.saturating_sub(work);
        Ok(match plan? {
            Some(Plan::Found(route)) => Some(route),
            _ => None,
        })
    }
}
