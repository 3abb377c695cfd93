//! A series of puzzles without repeats.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use gridwright_engine::{Engine, Puzzle, PuzzleError, PuzzleRequest};
use gridwright_rules::Rules;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use crate::notation;

/// Some rules have only so many puzzles, so after this many repeats in a row one is accepted.
const REPEATS_SKIPPED: u32 = 20;

/// The puzzles that follow from one seed. A position that has been set before is passed over.
#[derive(Clone, Debug)]
pub struct PuzzleSeries {
    pub(super) rules: Rules,
    /// The seed of the next puzzle.
    pub(super) seed: u64,
    /// The positions to pass over, each as a board on one line.
    pub(super) seen: HashSet<String>,
    repeats: u32,
}

impl PuzzleSeries {
    /// The series of a seed. Neighbouring seeds give unrelated series.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            seed: Pcg64::seed_from_u64(seed).next_u64(),
            seen: HashSet::new(),
            repeats: 0,
        }
    }

    /// Makes the next puzzle, for a caller that can wait for it.
    pub fn make(
        &mut self,
        engine: &mut Engine,
        request: PuzzleRequest,
        cancel: &AtomicBool,
    ) -> Result<Puzzle, PuzzleError> {
        loop {
            let puzzle = engine.puzzle(self.rules, request, self.seed, cancel)?;
            if self.admits(&puzzle) {
                return Ok(puzzle);
            }
        }
    }

    /// Moves on from the puzzle of the present seed, and gives whether it is to be set.
    pub(super) fn admits(&mut self, puzzle: &Puzzle) -> bool {
        self.seed = self.seed.wrapping_add(1);
        let is_new = self.seen.insert(notation::board(puzzle.game.position()));
        let admits = is_new || self.repeats >= REPEATS_SKIPPED;
        self.repeats = if admits { 0 } else { self.repeats + 1 };
        admits
    }
}
