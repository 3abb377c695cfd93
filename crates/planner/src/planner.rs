//! Chooses a search for a world, and keeps what it has worked out.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use crate::field::grouped;
use crate::search::corners::{self, Corners};
use crate::search::terrain::{Ground, Terrain};
use crate::search::{Query, cells, far};
use crate::{Cell, Invalid, Path, Rect, World};

/// A frame of up to this many cells is searched cell by cell, which breaks every tie in
/// dictionary order and takes well under a millisecond.
const SMALL_FRAME: u64 = 64 * 64;

/// The answer to a query. The first that applies is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The agent cannot be where it starts.
    StartBlocked,
    /// The objective cannot be entered.
    ObjectiveBlocked,
    /// It is proved that no path joins the two.
    NoPath,
    /// A cheapest path, and among those one that enters the fewest slow cells. It has no steps if
    /// the agent is there already.
    Found(Path),
}

/// Why a query has no answer. It says nothing of whether there is a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// An end of the path is past [`Cell::LIMIT`].
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller's flag was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// Too much quicksand, or too much of kinds without shapes, decides the answer.
    #[error(
        "the search needs more than {} cells of quicksand or the like, which is over its limit",
        grouped(far::CELL_LIMIT as u64)
    )]
    TooManyCells,
}

/// Answers queries on one world. The same query always gets the same path.
///
/// Making one costs nothing: the first query indexes the world. Clones share that work, so give
/// each thread a clone.
#[derive(Clone)]
pub struct Planner {
    shared: Arc<Shared>,
    scratch: corners::Scratch,
}

struct Shared {
    world: World,
    method: OnceLock<Method>,
}

enum Method {
    /// An endless world, with the bounds of its finite parts.
    Far(far::Index, Option<Rect>),
    /// A grid on which every step costs 1.
    Corners(Box<Corners>),
    /// Any other grid.
    Cells(Terrain),
}

impl Planner {
    /// A planner for the world as it is now.
    pub fn new(world: &World) -> Self {
        let shared = Shared {
            world: world.clone(),
            method: OnceLock::new(),
        };
        Self {
            shared: Arc::new(shared),
            scratch: corners::Scratch::default(),
        }
    }

    /// Does the work that pays only over some hundreds of queries on a grid, for this planner and
    /// its clones. It changes no answer.
    pub fn prepare(&self) {
        if let Method::Corners(corners) = self.shared.method() {
            corners.prepare();
        }
    }

    /// Finds a cheapest path, or proves that there is none.
    pub fn path(&mut self, from: Cell, to: Cell) -> Result<Answer, SearchError> {
        self.path_unless(from, to, &AtomicBool::new(false))
    }

    /// The same as [`Planner::path`], but it stops as soon as another thread sets `cancelled`.
    pub fn path_unless(
        &mut self,
        from: Cell,
        to: Cell,
        cancelled: &AtomicBool,
    ) -> Result<Answer, SearchError> {
        let query = Query {
            from: from.checked()?,
            to: to.checked()?,
            cancelled,
        };
        let method = self.shared.method();
        if method.blocks(from) {
            return Ok(Answer::StartBlocked);
        }
        if method.blocks(to) {
            return Ok(Answer::ObjectiveBlocked);
        }
        let path = match method {
            Method::Corners(corners) => corners.search(query, &mut self.scratch)?,
            Method::Cells(terrain) => cells::search(terrain, query)?,
            Method::Far(index, bounds) => {
                // A path that leaves this frame can be cut short along its side, unless a cone
                // crosses there, and such a cone cannot be walked round.
                let frame = bounds
                    .iter()
                    .copied()
                    .fold(Rect::spanning(from, to), Rect::union)
                    .grown(1);
                if frame.area() <= SMALL_FRAME {
                    cells::search(&Terrain::of(&self.shared.world, frame), query)?
                } else {
                    far::search(index, frame, query)?
                }
            }
        };
        Ok(path.map_or(Answer::NoPath, Answer::Found))
    }
}

impl Shared {
    fn method(&self) -> &Method {
        self.method.get_or_init(|| {
            let world = &self.world;
            let Some(bounds) = world.grid().map(|grid| grid.bounds()) else {
                return Method::Far(far::Index::new(world), world.bounds());
            };
            let terrain = Terrain::of(world, bounds);
            if terrain.has_slow_cells() || bounds.width().max(bounds.height()) > corners::SIDE_LIMIT
            {
                Method::Cells(terrain)
            } else {
                Method::Corners(Box::new(Corners::new(&terrain)))
            }
        })
    }
}

impl Method {
    fn blocks(&self, cell: Cell) -> bool {
        match self {
            Self::Far(index, _) => index.blocks(cell),
            Self::Corners(corners) => corners.blocks(cell),
            Self::Cells(terrain) => terrain.ground(cell) == Ground::BLOCKED,
        }
    }
}
