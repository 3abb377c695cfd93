//! The exact solver's answers, for positions of any size.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use gridwright_solver::{Checkpoint, Limits, Options, Outcome, Position, Score, Size, Solver};

/// What is asked of a position.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Whether each column gets a score.
    pub analyze: bool,
    /// Whether a score is only its sign.
    pub weak: bool,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The score for the player to move.
    pub score: i32,
    /// If they were asked for, the score of each column, with `None` for a full one.
    pub columns: Option<Vec<Option<i32>>>,
    /// The positions whose plays were examined.
    pub nodes: u64,
}

/// A solver that takes positions of every size. Threads may share it.
///
/// It keeps one table, for the size that was last asked about, so that its memory stays bounded.
#[derive(Debug)]
pub struct AnySizeSolver {
    options: Options,
    current: Mutex<Current>,
}

#[derive(Debug)]
struct Current {
    size: Size,
    solver: Arc<Solver>,
    /// The largest proofs of every size so far, if a checkpoint is being kept.
    proofs: Option<Checkpoint>,
}

impl Current {
    /// Those proofs, with the solver's latest.
    fn proofs(&mut self) -> Option<&Checkpoint> {
        let proofs = self.proofs.as_mut()?;
        self.solver.save_to(proofs);
        Some(proofs)
    }
}

impl AnySizeSolver {
    /// A solver whose table is ready for this size.
    pub fn new(size: Size, options: Options) -> Result<Self> {
        let current = Mutex::new(Current {
            size,
            solver: Arc::new(Solver::new(size, options)?),
            proofs: None,
        });
        Ok(Self { options, current })
    }

    /// How many threads it keeps at work.
    pub fn threads(&self) -> NonZeroUsize {
        self.lock().solver.threads()
    }

    /// The nodes searched since the size last changed: a measure of progress.
    pub fn nodes(&self) -> u64 {
        self.lock().solver.nodes()
    }

    /// Takes over a checkpoint's proofs, and from now on adds its own to them.
    pub fn resume_from(&self, checkpoint: Checkpoint) {
        let mut current = self.lock();
        current.solver.resume_from(&checkpoint);
        current.proofs = Some(checkpoint);
    }

    /// The checkpoint that it resumed from, with what it has proved since.
    pub fn checkpoint(&self) -> Checkpoint {
        self.lock().proofs().cloned().unwrap_or_default()
    }

    /// Answers a query. It fails if `limits` are reached, or if there is no memory for a table.
    pub fn solve(&self, position: &Position, query: Query, limits: Limits) -> Result<Solution> {
        let solver = self.for_size(position.size())?;
        let of_score = |score: i32, nodes: u64| Solution {
            score,
            columns: None,
            nodes,
        };
        let of_columns = |columns: Vec<Option<i32>>, nodes: u64| Solution {
            // With every column full, the game is drawn.
            score: columns.iter().flatten().copied().max().unwrap_or(0),
            columns: Some(columns),
            nodes,
        };
        Ok(match (query.analyze, query.weak) {
            (false, false) => {
                let solved = solver.solve(position, limits)?;
                of_score(solved.value.value(), solved.nodes)
            }
            (false, true) => {
                let solved = solver.solve_weak(position, limits)?;
                of_score(solved.value.value(), solved.nodes)
            }
            (true, false) => {
                let solved = solver.analyze(position, limits)?;
                let scores = solved.value.iter().map(|score| score.map(Score::value));
                of_columns(scores.collect(), solved.nodes)
            }
            (true, true) => {
                let solved = solver.analyze_weak(position, limits)?;
                let signs = solved.value.iter().map(|sign| sign.map(Outcome::value));
                of_columns(signs.collect(), solved.nodes)
            }
        })
    }

    fn for_size(&self, size: Size) -> Result<Arc<Solver>> {
        let mut current = self.lock();
        if current.size != size {
            let solver = Solver::new(size, self.options)?;
            current
                .proofs()
                .inspect(|proofs| solver.resume_from(proofs));
            (current.size, current.solver) = (size, Arc::new(solver));
        }
        Ok(Arc::clone(&current.solver))
    }

    fn lock(&self) -> MutexGuard<'_, Current> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
