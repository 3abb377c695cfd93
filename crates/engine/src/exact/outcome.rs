//! A play that is sure of an outcome, on a grid where the exact score may take too long to find.

use gridwright_rules::Position;
use gridwright_solver::{self as solver, Outcome, Score};

use super::{Exact, choice, limits};
use crate::analysis::SearchResult;
use crate::budget::Budget;
use crate::random::Generator;
use crate::search::Focus;
use crate::{Choice, Limits};

/// Like [`super::SCORE_REACH`], for a search that asks only who wins.
const OUTCOME_REACH: usize = 42;
/// The most nodes for the proof that follows a book's line, whatever the budget. Only a position
/// that the book's side did not play for comes near this.
const BOOK_PROOF_NODES: u64 = 50_000_000;

/// A column, and a score that it is sure of.
type Sure = (solver::Column, Score);

impl Exact {
    /// The position as the solver takes it, unless it is too early to ask even who wins.
    pub fn early_root(&self, position: &Position, budget: Budget) -> Option<solver::Position> {
        let root = self.convert(position)?;
        let reach = match self.solver.book_outcome(&root) {
            Some(_) => self.size.cells(),
            None => OUTCOME_REACH,
        };
        self.is_in_reach(&root, budget, reach).then_some(root)
    }

    /// Like [`Self::solve`] for the best play. It first finds a play that keeps the outcome, and
    /// settles for that if the score is out of reach.
    ///
    /// If it `must_finish`, the proof of a book's outcome takes as long as it must.
    pub fn play(
        &self,
        root: &solver::Position,
        budget: Budget,
        must_finish: bool,
        rng: &mut Generator,
    ) -> (Option<SearchResult>, u64) {
        let (solver, start) = (&self.solver, self.solver.nodes());
        let spent = || solver.nodes() - start;
        let left = || budget.after(spent());
        let ask = |outcome: Outcome, budget: Budget| {
            let solved = solver.column_for(root, outcome, limits(budget));
            solved.ok().map(|solved| solved.value)
        };

        let mut sure = None;
        if let Some(promise) = solver.book_outcome(root) {
            let generous = Budget::new(Limits::NONE.nodes(BOOK_PROOF_NODES), budget.stop);
            sure = ask(promise, if must_finish { generous } else { budget.half() }).flatten();
        }
        // Any other play than the book's would leave its lines.
        if !solver.is_in_book(root) {
            let is_known = match sure {
                Some((_, score)) if score.outcome() == Outcome::Win => true,
                _ => match ask(Outcome::Win, left().half()) {
                    Some(win) => {
                        let draw = || ask(Outcome::Draw, left().half()).flatten();
                        sure = win.or(sure).or_else(draw);
                        true
                    }
                    None => false,
                },
            };
            if is_known && let (Some(exact), _) = self.solve(root, Focus::Best, left(), false, rng)
            {
                return (Some(exact), spent());
            }
        }
        (sure.map(|sure| bounded(root, sure)), spent())
    }
}

fn bounded(root: &solver::Position, (column, score): Sure) -> SearchResult {
    let best = Choice {
        is_bound: true,
        ..choice(root, column, score)
    };
    let values = Vec::new();
    SearchResult { best, values }
}
