//! What the search is asked, the answers that need no search, and how proofs pass up the tree.

use crate::board::{
    AssetSet, Bits, Node, Shape, Word, assets_of, needs_to_punish, needs_to_survive,
};
use crate::score::{horizon, win_in};
use crate::table::{Holdings, Proof};

/// Does the player to move score at least `target`? That player must be unable to win at once.
#[derive(Clone, Copy)]
pub(super) struct Question<S: Shape> {
    pub node: Node<S::Word>,
    pub holdings: Holdings<S::Assets>,
    pub target: i32,
    /// The number of empty cells.
    pub empty: i32,
}

impl<S: Shape> Question<S> {
    pub fn new(shape: &S, node: Node<S::Word>, target: i32) -> Self {
        let (layout, discs) = (shape.layout(), node.mine | node.theirs);
        let holdings = Holdings {
            surface: shape.pack_cells(layout.surface(discs)),
            mine: assets_of(shape, node.mine),
            theirs: assets_of(shape, node.theirs),
        };
        Self {
            node,
            holdings,
            target,
            empty: layout.empty(discs).count(),
        }
    }

    /// The opponent's question at `child`, the node after a disc on `cell`. The answer to one is
    /// yes just when the answer to the other is no.
    #[cfg_attr(optimised, inline(always))]
    pub fn after(&self, shape: &S, cell: S::Word, child: Node<S::Word>) -> Self {
        let holdings = Holdings {
            surface: shape.pack_cells(shape.layout().surface(self.discs() | cell)),
            mine: self.holdings.theirs,
            theirs: self.holdings.mine | shape.assets_of_cell(cell),
        };
        Self {
            node: child,
            holdings,
            target: 1 - self.target,
            empty: self.empty - 1,
        }
    }

    /// The same after the only safe play.
    #[cfg_attr(optimised, inline(always))]
    pub fn after_forced_play(&self, shape: &S) -> Self {
        self.after(
            shape,
            self.node.plays,
            shape.layout().child(&self.node, self.node.plays),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn discs(&self) -> S::Word {
        self.node.mine | self.node.theirs
    }

    /// See [`horizon`].
    #[cfg_attr(optimised, inline(always))]
    pub fn horizon(&self) -> i32 {
        horizon(self.empty, self.target)
    }

    /// Whether there is at most one safe play.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_forced(&self) -> bool {
        self.node.plays.without_lowest() == S::Word::NONE
    }

    /// Whether the position is its own mirror image, so that mirrored plays score alike.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_symmetric(&self, shape: &S) -> bool {
        let Node { mine, theirs, .. } = self.node;
        shape.mirror(mine) == mine && shape.mirror(theirs) == theirs
    }

    /// The proof that the player loses to the next disc but one. No play may be safe.
    #[cfg_attr(optimised, inline(always))]
    pub fn lost(&self, shape: &S) -> Proof<S::Assets> {
        Proof {
            bound: -win_in(2, self.empty),
            needs: needs_to_punish(shape, &self.node),
        }
    }

    /// A proof from the count of discs alone, for a player with a safe play: neither of the next
    /// two discs wins, and a later win may be too late to matter.
    #[cfg_attr(optimised, inline(always))]
    pub fn too_late(&self, shape: &S) -> Option<Proof<S::Assets>> {
        if win_in(3, self.empty) < self.target {
            let needs = needs_to_survive(shape, self.discs());
            Some(Proof {
                bound: win_in(3, self.empty),
                needs,
            })
        } else if -win_in(4, self.empty) >= self.target {
            let cell = self.node.plays ^ self.node.plays.without_lowest();
            let needs = needs_to_survive(shape, self.discs() | cell) & !shape.assets_of_cell(cell);
            Some(Proof {
                bound: -win_in(4, self.empty),
                needs,
            })
        } else {
            None
        }
    }

    /// The proof that the opponent, by following up, holds the player below the target.
    #[cfg_attr(optimised, inline(always))]
    pub fn followed_up(&self, shape: &S) -> Option<Proof<S::Assets>> {
        let layout = shape.layout();
        if layout.plan_holds(&self.node, self.empty) == 0 {
            return None;
        }
        let plan = layout.plan(&self.node, self.empty);
        let bound = -layout.guarantee(&self.node, &plan);
        if bound >= self.target {
            return None;
        }
        Some(Proof {
            bound,
            needs: plan.needs(shape, &self.node) & self.holdings.theirs,
        })
    }

    /// The proof for a forced node, from the proof for its one child.
    #[cfg_attr(optimised, inline(always))]
    pub fn by_forced_play(&self, shape: &S, child: Proof<S::Assets>) -> Proof<S::Assets> {
        let mut tally = Tally::new(shape, self);
        match tally.weigh(self.node.plays, child) {
            Some(proof) => proof,
            None => tally.refutation(),
        }
    }
}

/// Gathers the proofs for a question's children into one for the question.
pub(super) struct Tally<'a, S: Shape> {
    shape: &'a S,
    question: &'a Question<S>,
    /// What holds for all the plays that have fallen short.
    failures: Proof<S::Assets>,
}

impl<'a, S: Shape> Tally<'a, S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(shape: &'a S, question: &'a Question<S>) -> Self {
        let failures = Proof {
            bound: -win_in(2, question.empty),
            needs: S::Assets::NONE,
        };
        Self {
            shape,
            question,
            failures,
        }
    }

    /// Takes the proof for the child after `cell`. If that play reaches the target, the question
    /// is answered, and its proof needs what the child's does, less what the play itself gives.
    #[cfg_attr(optimised, inline(always))]
    pub fn weigh(&mut self, cell: S::Word, child: Proof<S::Assets>) -> Option<Proof<S::Assets>> {
        let bound = -child.bound;
        if bound >= self.question.target {
            return Some(Proof {
                bound,
                needs: child.needs & !self.shape.assets_of_cell(cell),
            });
        }
        self.failures.bound = self.failures.bound.max(bound);
        self.failures.needs = self.failures.needs | child.needs;
        None
    }

    /// Ties a refutation to this very position, for when it rests on more than its children.
    #[cfg_attr(optimised, inline(always))]
    pub fn need_everything(&mut self) {
        self.failures.needs = self.question.holdings.theirs;
    }

    /// The proof once every safe play has fallen short. It needs all that any play's proof does.
    #[cfg_attr(optimised, inline(always))]
    pub fn refutation(&self) -> Proof<S::Assets> {
        let needs = self.failures.needs | needs_to_punish(self.shape, &self.question.node);
        Proof {
            needs,
            ..self.failures
        }
    }
}
