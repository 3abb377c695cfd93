//! A node with its target, the proofs that need no search, and how proofs are backed up the tree.

use crate::board::{
    AssetSet, Bits, Node, Shape, Word, assets_of, assets_to_punish, assets_to_survive,
};
use crate::bounds::{horizon, win_in};
use crate::table::{ProbeKey, Proof};

/// A node and a null window: does the player to move score at least `target`?
///
/// That player must be unable to win at once.
#[derive(Clone, Copy)]
pub(crate) struct NullWindow<S: Shape> {
    pub node: Node<S::Word>,
    pub key: ProbeKey<S::Assets>,
    pub target: i32,
    /// The number of empty cells.
    pub empty: i32,
    /// The bit of the disc that was played last, or 0 at the root.
    pub last_bit: u32,
}

impl<S: Shape> NullWindow<S> {
    pub fn new(shape: &S, node: Node<S::Word>, target: i32) -> Self {
        let (layout, discs) = (shape.layout(), node.mine | node.theirs);
        let key = ProbeKey {
            surface: shape.pack_cells(layout.surface(discs)),
            mine: assets_of(shape, node.mine),
            theirs: assets_of(shape, node.theirs),
        };
        Self {
            node,
            key,
            target,
            empty: layout.empty(discs).count(),
            last_bit: 0,
        }
    }

    /// The opponent's window at `child`, which is the node after a disc on `cell`. The play reaches
    /// our target exactly if the opponent falls short of theirs.
    #[cfg_attr(optimised, inline(always))]
    pub fn after(&self, shape: &S, cell: S::Word, child: Node<S::Word>) -> Self {
        let key = ProbeKey {
            surface: shape.pack_cells(shape.layout().surface(self.discs() | cell)),
            mine: self.key.theirs,
            theirs: self.key.mine | shape.assets_of_cell(cell),
        };
        Self {
            node: child,
            key,
            target: 1 - self.target,
            empty: self.empty - 1,
            last_bit: cell.lowest_bit(),
        }
    }

    /// The opponent's window after the only safe play.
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

    /// The proof for a player without a safe play, who loses to the opponent's next disc.
    #[cfg_attr(optimised, inline(always))]
    pub fn lost(&self, shape: &S) -> Proof<S::Assets> {
        Proof {
            bound: -win_in(2, self.empty),
            requirements: assets_to_punish(shape, &self.node),
        }
    }

    /// Mate-distance pruning, for a player with a safe play. Neither of the next two discs wins,
    /// which bounds the score, and the target may lie outside those bounds.
    #[cfg_attr(optimised, inline(always))]
    pub fn mate_distance_bound(&self, shape: &S) -> Option<Proof<S::Assets>> {
        if win_in(3, self.empty) < self.target {
            let requirements = assets_to_survive(shape, self.discs());
            Some(Proof {
                bound: win_in(3, self.empty),
                requirements,
            })
        } else if -win_in(4, self.empty) >= self.target {
            let cell = self.node.plays ^ self.node.plays.without_lowest();
            let requirements =
                assets_to_survive(shape, self.discs() | cell) & !shape.assets_of_cell(cell);
            Some(Proof {
                bound: -win_in(4, self.empty),
                requirements,
            })
        } else {
            None
        }
    }

    /// The proof that the opponent, by following up, holds the player below the target.
    #[cfg_attr(optimised, inline(always))]
    pub fn followed_up(&self, shape: &S) -> Option<Proof<S::Assets>> {
        let layout = shape.layout();
        if layout.plan_flaws(&self.node, self.empty) != S::Word::NONE {
            return None;
        }
        let plan = layout.plan(&self.node, self.empty);
        let bound = -layout.guarantee(&self.node, &plan);
        if bound >= self.target {
            return None;
        }
        Some(Proof {
            bound,
            requirements: plan.requirements(shape, &self.node) & self.key.theirs,
        })
    }

    /// The proof for a forced node, from the proof for its one child.
    #[cfg_attr(optimised, inline(always))]
    pub fn by_forced_play(&self, shape: &S, child: Proof<S::Assets>) -> Proof<S::Assets> {
        let mut backup = Backup::new(shape, self);
        match backup.add_child(self.node.plays, child) {
            Some(proof) => proof,
            None => backup.fail_low(),
        }
    }
}

/// Combines the proofs of a node's children into a proof for the node.
pub(super) struct Backup<'a, S: Shape> {
    shape: &'a S,
    window: &'a NullWindow<S>,
    /// The best bound of the plays that fell short of the target, and all that their proofs require.
    failures: Proof<S::Assets>,
}

impl<'a, S: Shape> Backup<'a, S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(shape: &'a S, window: &'a NullWindow<S>) -> Self {
        let failures = Proof {
            bound: -win_in(2, window.empty),
            requirements: S::Assets::NONE,
        };
        Self {
            shape,
            window,
            failures,
        }
    }

    /// Adds the proof of the child after `cell`. If that play reaches the target, this returns the
    /// node's proof. It requires what the child's proof does, less the assets of the new disc.
    #[cfg_attr(optimised, inline(always))]
    pub fn add_child(
        &mut self,
        cell: S::Word,
        child: Proof<S::Assets>,
    ) -> Option<Proof<S::Assets>> {
        let bound = -child.bound;
        if bound >= self.window.target {
            return Some(Proof {
                bound,
                requirements: child.requirements & !self.shape.assets_of_cell(cell),
            });
        }
        self.failures.bound = self.failures.bound.max(bound);
        self.failures.requirements = self.failures.requirements | child.requirements;
        None
    }

    /// Makes a failure require every asset of the opponent. A proof that used symmetry needs this,
    /// since it does not hold in a similar position that is not symmetric.
    #[cfg_attr(optimised, inline(always))]
    pub fn require_everything(&mut self) {
        self.failures.requirements = self.window.key.theirs;
    }

    /// The proof once every safe play has fallen short. It requires all that their proofs require.
    #[cfg_attr(optimised, inline(always))]
    pub fn fail_low(&self) -> Proof<S::Assets> {
        let requirements =
            self.failures.requirements | assets_to_punish(self.shape, &self.window.node);
        Proof {
            requirements,
            ..self.failures
        }
    }
}
