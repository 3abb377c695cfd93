//! Which obstacles are the reason that there is no path, and which to remove.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::stealth::all;
use crate::{Door, Key, Placed, Plan, Route, Scene, SearchError, Watch};

/// The work that the barrier may take, and the removals and the smallest set each again.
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
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Explanation {
    /// Obstacles that close the way by themselves, and of which none can be spared, in order. It
    /// is empty if the grid, the box and the margin close it alone.
    pub barrier: Vec<usize>,
    /// Each obstacle whose removal alone opens the way, cheapest first.
    pub removals: Vec<Removal>,
    /// As few obstacles as will open the way if all are removed. It is the first of the removals
    /// if there is one, and `None` if the barrier is empty.
    pub smallest: Option<RemovalSet>,
    /// The route that removing the smallest set opens.
    pub opened: Option<Route>,
    /// Whether the three are whole. Each is cut short after 2,000,000 units of work, where a
    /// search counts 200, and 1 for each obstacle and for each 100 cells that it holds or visits.
    pub complete: bool,
}

/// An obstacle without which there is a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Removal {
    /// Its index.
    pub obstacle: usize,
    /// The cost of the cheapest path without it.
    pub cost: f64,
}

/// Obstacles without all of which there is a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct RemovalSet {
    /// Their indexes, in order.
    pub obstacles: Vec<usize>,
    /// The cost of the cheapest path without them.
    pub cost: f64,
}

impl Scene {
    /// Explains why no objective can be reached. It is `None` if one can, if that is unknown, or
    /// if the scene asks no question. It takes many searches, which stop when `cancelled` is set.
    pub fn explain(&self, cancelled: &AtomicBool) -> Result<Option<Explanation>, SearchError> {
        let mut trials = Trials {
            scene: self,
            cancelled,
            work_left: WORK_LIMIT,
        };
        let blockers = trials.blockers(&[]);
        let kept = trials.with_only(blockers.iter().copied(), &[]);
        if self.query().is_none() || !matches!(trials.search(kept)?, Trial::Closed) {
            return Ok(None);
        }
        let (barrier, complete) = trials.barrier(&[])?;
        let mut why = Explanation {
            barrier,
            removals: Vec::new(),
            smallest: None,
            opened: None,
            complete,
        };
        // Without an obstacle outside the barrier, the barrier still stands. So only its own count.
        let mut best: Option<(Vec<usize>, Route)> = None;
        trials.work_left = WORK_LIMIT;
        for &obstacle in &why.barrier {
            match trials.without(&[obstacle])? {
                Trial::Open(route) => {
                    let cost = route.cost();
                    why.removals.push(Removal { obstacle, cost });
                    best.take_if(|(_, best)| best.cost() > cost);
                    best.get_or_insert((vec![obstacle], route));
                }
                Trial::Closed => {}
                Trial::TooMuchWork => why.complete = false,
            }
        }
        why.removals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        if best.is_none() && why.complete && !why.barrier.is_empty() {
            trials.work_left = WORK_LIMIT;
            best = trials.smallest_set(&why.barrier, blockers.len())?;
            why.complete = best.is_some();
        }
        if let Some((obstacles, route)) = best {
            let cost = route.cost();
            (why.smallest, why.opened) = (Some(RemovalSet { obstacles, cost }), Some(route));
        }
        Ok(Some(why))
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

/// The search for a smallest set that holds a member of every barrier: an implicit hitting set.
#[derive(Default)]
struct HittingSet {
    /// The barriers found so far, shortest first. A door's removal lets lookouts see more, so each
    /// comes with the doors that were gone when it was found, and stands only while they are.
    barriers: Vec<(Vec<usize>, Vec<usize>)>,
    removed: Vec<usize>,
    /// Every set with one of these has been tried already.
    tried: Vec<usize>,
}

impl Trials<'_> {
    /// The obstacles that can close a way, but for those that are removed.
    fn blockers(&self, removed: &[usize]) -> Vec<usize> {
        let obstacles = self.scene.world.obstacles();
        let blocks = |index: usize| obstacles[index].blocks() || self.is_door(index);
        Vec::from_iter(
            (0..obstacles.len()).filter(|index| blocks(*index) && !removed.contains(index)),
        )
    }

    fn is_door(&self, index: usize) -> bool {
        self.scene.world.obstacles()[index]
            .downcast::<Door>()
            .is_some()
    }

    /// A barrier, and whether it is whole, for a way that is closed even without `removed`.
    ///
    /// It tries to leave out a group of blockers. If the way stays closed, the group is gone for
    /// good. If the way opens, each half is tried in turn, and a group of one is essential.
    fn barrier(&mut self, removed: &[usize]) -> Result<(Vec<usize>, bool), SearchError> {
        let (obstacles, mut blockers) = (self.scene.world.obstacles(), self.blockers(removed));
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
            let kept = essential.iter().chain(&blockers[..rest]).copied();
            match self.limited(self.with_only(kept, removed))? {
                Trial::Closed => blockers.truncate(rest),
                Trial::Open(_) if length == 1 => essential.extend(blockers.pop()),
                Trial::Open(_) => groups.extend([length / 2, length - length / 2]),
                Trial::TooMuchWork => break,
            }
        }
        Ok((Vec::from_iter(essential), blockers.is_empty()))
    }

    /// A smallest set whose removal opens the way, and the route, unless the work runs out.
    fn smallest_set(
        &mut self,
        barrier: &[usize],
        most: usize,
    ) -> Result<Option<(Vec<usize>, Route)>, SearchError> {
        let mut set = HittingSet::default();
        set.barriers.push((barrier.to_vec(), Vec::new()));
        for size in 2..=most {
            match self.extend(&mut set, size)? {
                Trial::Open(route) => {
                    set.removed.sort_unstable();
                    return Ok(Some((set.removed, route)));
                }
                Trial::Closed => {}
                Trial::TooMuchWork => break,
            }
        }
        Ok(None)
    }

    /// Removes a member of a barrier that still stands, and so on, up to `size` obstacles. Where
    /// no known barrier stands and the way is still closed, it finds another.
    fn extend(&mut self, set: &mut HittingSet, size: usize) -> Result<Trial, SearchError> {
        let is_removed = |index: &usize| set.removed.contains(index);
        let standing = (set.barriers.iter())
            .filter(|(members, doors)| {
                !members.iter().any(is_removed) && doors.iter().all(is_removed)
            })
            .map(|(members, _)| members);
        // Barriers that share no member each take one removal.
        let (mut taken, mut needed) = (BTreeSet::new(), 0);
        for members in standing.clone() {
            if !members.iter().any(|index| taken.contains(index)) {
                taken.extend(members.iter().copied());
                needed += 1;
            }
        }
        let shortest = standing.clone().next().cloned();
        self.work_left = self
            .work_left
            .saturating_sub(1 + set.barriers.len() as u64 / 8);
        if self.work_left == 0 {
            return Ok(Trial::TooMuchWork);
        } else if set.removed.len() + needed > size {
            return Ok(Trial::Closed);
        }
        let Some(members) = shortest else {
            let trial = self.without(&set.removed)?;
            if !matches!(trial, Trial::Closed) {
                return Ok(trial);
            }
            let (members, true) = self.barrier(&set.removed)? else {
                return Ok(Trial::TooMuchWork);
            };
            let doors = set
                .removed
                .iter()
                .copied()
                .filter(|&index| self.is_door(index));
            let place = set
                .barriers
                .partition_point(|(known, _)| known.len() <= members.len());
            set.barriers.insert(place, (members, doors.collect()));
            return self.extend(set, size);
        };
        let tried_before = set.tried.len();
        for member in members {
            if !set.tried.contains(&member) {
                set.removed.push(member);
                match self.extend(set, size)? {
                    Trial::Closed => set.tried.extend(set.removed.pop()),
                    other => return Ok(other),
                }
            }
        }
        set.tried.truncate(tried_before);
        Ok(Trial::Closed)
    }

    /// Some blockers, and every key. A door that is neither kept nor removed lets anybody in but
    /// hides as much as ever, so that leaving an obstacle out never closes a way.
    fn with_only(&self, kept: impl Iterator<Item = usize>, removed: &[usize]) -> Vec<Placed> {
        let (world, kept) = (&self.scene.world, Vec::from_iter(kept));
        let placed = |index: usize| &world.obstacles()[index];
        let mut obstacles = Vec::from_iter(kept.iter().map(|&index| placed(index).clone()));
        obstacles.extend(all::<Key>(world).map(|(index, _)| placed(index).clone()));
        let left_out = all::<Door>(world)
            .filter(|(index, _)| !kept.contains(index) && !removed.contains(index));
        obstacles.extend(left_out.map(|(index, door)| {
            placed(index).holding(Door {
                admits_all: true,
                ..door.clone()
            })
        }));
        obstacles
    }

    fn without(&mut self, removed: &[usize]) -> Result<Trial, SearchError> {
        if self.work_left == 0 {
            return Ok(Trial::TooMuchWork);
        }
        let obstacles = self.scene.world.obstacles().iter().enumerate();
        let others = obstacles.filter(|(index, _)| !removed.contains(index));
        self.limited(others.map(|(_, placed)| placed.clone()).collect())
    }

    /// A search, unless the work is used up or the search is past a limit of its own.
    fn limited(&mut self, obstacles: Vec<Placed>) -> Result<Trial, SearchError> {
        if self.work_left == 0 {
            return Ok(Trial::TooMuchWork);
        }
        match self.search(obstacles) {
            Err(error) if error != SearchError::Cancelled => Ok(Trial::TooMuchWork),
            trial => trial,
        }
    }

    fn search(&mut self, obstacles: Vec<Placed>) -> Result<Trial, SearchError> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(SearchError::Cancelled);
        }
        let trial = Scene {
            world: self.scene.world.with_obstacles(obstacles),
            nearest: false,
            fewest_turns: false,
            ..self.scene.clone()
        };
        let visited = AtomicU64::new(0);
        let watch = Watch::default().cancelled_by(self.cancelled);
        let plan = trial.plan(watch.counting_in(&visited));
        let frame = (trial.travel.within).or(trial.world.grid().map(|grid| grid.bounds()));
        let cells = frame
            .map_or(0, |frame| frame.area())
            .saturating_add(visited.into_inner());
        let work = SEARCH_WORK + trial.world.obstacles().len() as u64 + cells / CELLS_PER_WORK;
        self.work_left = self.work_left.saturating_sub(work);
        Ok(match plan? {
            Some(Plan::Found(route)) => Trial::Open(route),
            Some(Plan::Unknown { .. }) => Trial::TooMuchWork,
            _ => Trial::Closed,
        })
    }
}
