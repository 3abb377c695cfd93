//! The search: fail-soft negamax with a null window. It decides whether the player to move
//! reaches a target score, which is a [`NullWindow`], and returns a [`Proof`] either way.

mod children;
mod context;
mod driver;
#[cfg(feature = "fitting")]
pub mod fitting;
mod history;
mod null_window;
mod order;
mod parallel;
mod proof_cache;
mod root;
mod tables;

use children::{Children, ColumnSet};
pub(crate) use context::{SearchContext, Shared};
pub(crate) use driver::find_score;
pub(crate) use history::History;
use null_window::Backup;
pub(crate) use null_window::NullWindow;
use order::MovePicker;
use parallel::Worker;
pub(crate) use proof_cache::{Boards, CachedProof, ProofCache};
pub(crate) use root::search_root;
pub(crate) use tables::Tables;

use fearless_simd::Simd;

use crate::Column;
use crate::board::{Bits, Shape, Vectorize, Word};
use crate::bounds::{horizon, win_in};
use crate::table::{Bucket, Proof, Table};

/// A proof, or `None` if the search was stopped.
type MaybeProof<S> = Option<Proof<<S as Shape>::Assets>>;

/// Symmetry is tested only at this horizon or beyond. Nearer nodes are many and seldom symmetric,
/// so the test would cost more than it saves.
const SYMMETRY_HORIZON: i32 = 20;

/// What a search for one target found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootResult {
    /// A lower bound on the score if it is at or above the target, and otherwise an upper bound.
    pub bound: i32,
    /// A play that is sure of a lower bound.
    pub column: Option<Column>,
}

/// The part of the search that is compiled for each set of instructions. All the rest is compiled
/// only once for each shape, which keeps the build short.
trait Kernel<S: Shape>: Send + Sync + std::fmt::Debug {
    /// See [`Search::search`].
    fn search(&self, search: &mut Search<S>, window: &NullWindow<S>) -> MaybeProof<S>;
    /// See [`Bucket::find`].
    fn find(&self, bucket: Bucket, window: &NullWindow<S>) -> MaybeProof<S>;
    /// The columns of a node's safe plays, in the order in which a new search tries them.
    #[cfg(feature = "fitting")]
    fn ranking(&self, shape: &S, window: &NullWindow<S>) -> Vec<usize>;
}

impl<S: Shape, V: Simd> Kernel<S> for V {
    fn search(&self, search: &mut Search<S>, window: &NullWindow<S>) -> MaybeProof<S> {
        search.search_on(*self, window)
    }

    fn find(&self, bucket: Bucket, window: &NullWindow<S>) -> MaybeProof<S> {
        self.vectorize(
            #[inline(always)]
            || bucket.find(*self, &window.key, window.target),
        )
    }

    #[cfg(feature = "fitting")]
    fn ranking(&self, shape: &S, window: &NullWindow<S>) -> Vec<usize> {
        fitting::ranking(shape, *self, window)
    }
}

/// The search for one size of grid and one set of instructions.
#[derive(Debug)]
pub(crate) struct Compiled<S: Shape> {
    pub shape: S,
    kernel: Box<dyn Kernel<S>>,
}

impl<S: Shape> Compiled<S> {
    pub fn new(shape: S, simd: impl Simd) -> Self {
        let kernel = Box::new(simd);
        Self { shape, kernel }
    }
}

/// One thread's search.
struct Search<'a, S: Shape> {
    shape: &'a S,
    kernel: &'a dyn Kernel<S>,
    /// The table for nodes near the horizon, and the table for all others.
    tables: [&'a Table; 2],
    worker: Worker<'a, S>,
    nodes: u64,
    history: &'a mut History,
    /// The player who is expected to succeed, as the parity of the empty cells at that player's turn.
    favourite: i32,
    /// The cell of the play that last reached its target. When a search succeeds, that is the root's.
    cutoff: S::Word,
    #[cfg(feature = "fitting")]
    proved: Vec<(NullWindow<S>, u64)>,
}

impl<'a, S: Shape> Search<'a, S> {
    fn new(
        compiled: &'a Compiled<S>,
        tables: [&'a Table; 2],
        history: &'a mut History,
        worker: Worker<'a, S>,
    ) -> Self {
        Self {
            shape: &compiled.shape,
            kernel: &*compiled.kernel,
            tables,
            worker,
            nodes: 0,
            history,
            favourite: 0,
            cutoff: S::Word::NONE,
            #[cfg(feature = "fitting")]
            proved: Vec::new(),
        }
    }

    /// Searches the root, whose player has a safe play.
    fn answer(&mut self, root: &NullWindow<S>) -> Option<RootResult> {
        let any_play = root.node.plays ^ root.node.plays.without_lowest();
        (self.cutoff, self.favourite) = (any_play, root.empty % 2);
        let bound = self.search(root)?.bound;
        let cell = if root.is_forced() {
            any_play
        } else {
            self.cutoff
        };
        let column = self.shape.layout().column_of(cell.lowest_bit() as usize);
        let column = (bound >= root.target).then_some(Column::from_index(column));
        Some(RootResult { bound, column })
    }

    /// Searches a node whose player has a safe play.
    fn search(&mut self, window: &NullWindow<S>) -> MaybeProof<S> {
        self.kernel.search(self, window)
    }

    #[inline(always)]
    fn search_on(&mut self, simd: impl Simd, window: &NullWindow<S>) -> MaybeProof<S> {
        simd.vectorize(
            #[inline(always)]
            move || {
                if let Some(proof) = window.mate_distance_bound(self.shape) {
                    return Some(proof);
                }
                self.nodes += 1;
                if self.nodes.is_multiple_of(parallel::POLL_NODES) {
                    self.worker.poll()?;
                }
                if window.is_forced() {
                    self.search_forced(simd, window)
                } else {
                    self.search_choices(simd, window)
                }
            },
        )
    }

    /// Searches a node with only one safe play. Such a node has no entry in the table, because the
    /// entry of the next node that offers a choice gives its score.
    #[inline(always)]
    fn search_forced(&mut self, simd: impl Simd, window: &NullWindow<S>) -> MaybeProof<S> {
        let child = window.after_forced_play(self.shape);
        let bucket = self.bucket(child.discs(), child.target);
        let proof = if child.node.plays == S::Word::NONE {
            child.lost(self.shape)
        } else if child.is_forced() {
            self.search_on(simd, &child)?
        } else if let Some(proof) = child.followed_up(self.shape) {
            proof
        } else if let Some(proof) = bucket.find(simd, &child.key, child.target) {
            proof
        } else {
            self.visit(
                &child,
                bucket,
                #[inline(always)]
                |this, child| this.search_on(simd, child),
            )?
        };
        Some(window.by_forced_play(self.shape, proof))
    }

    /// Searches a node with several safe plays. It first tries every child for a cutoff that needs
    /// no search, which includes probing the table (enhanced transposition cutoffs).
    #[inline(always)]
    fn search_choices(&mut self, simd: impl Simd, window: &NullWindow<S>) -> MaybeProof<S> {
        let shape = self.shape;
        let mut backup = Backup::new(shape, window);
        let mut children = Children::new(S::Word::lanes(simd), shape, window);
        // A play that leaves no safe reply wins with the third disc from here. That reaches the
        // target, or the mate-distance bound would have ended the search.
        if let Some(column) = children.without_reply() {
            self.cutoff = children.cells[column];
            return backup.add_child(self.cutoff, children.window(column).lost(shape));
        }

        // Memory is slow, so prefetch every child's bucket, and do other work while they arrive.
        let mut buckets = S::per_column(Bucket::default());
        for column in children.columns {
            buckets[column] = self.bucket(children.discs_at_next_choice(column), window.target);
        }
        for column in children.with_plan(S::Word::lanes(simd)) {
            if let Some(proof) = children.window(column).followed_up(shape) {
                self.cutoff = children.cells[column];
                return backup.add_child(self.cutoff, proof);
            }
        }

        let mut open = children.columns;
        if window.horizon() >= SYMMETRY_HORIZON && window.is_symmetric(shape) {
            open.keep_left_half(shape.layout().cols);
            backup.require_everything();
        }
        let is_last_chance = win_in(5, window.empty) < window.target;
        for column in open {
            let child = children.window(column);
            let known = if is_last_chance {
                child.mate_distance_bound(shape)
            } else {
                self.probe(simd, &child, buckets[column])
            };
            if let Some(known) = known {
                if let Some(proof) = backup.add_child(children.cells[column], known) {
                    self.cutoff = children.cells[column];
                    return Some(proof);
                }
                open.remove(column);
            }
        }

        let expects_cutoff = self.favourite == window.empty % 2;
        let mut picker = MovePicker::new(
            simd,
            shape,
            window,
            &children,
            open,
            self.history,
            expects_cutoff,
        );
        let mut failed = ColumnSet::default();
        let is_shared = self.worker.shares(window);
        let (mut tried, mut postponed) = (0, ColumnSet::default());
        while let Some(column) = picker.pop().or_else(|| postponed.next()) {
            let child = children.window(column);
            // If the first play fails, the others probably will too, and all must be searched. So
            // postpone a play that another thread is already searching (ABDADA).
            tried += 1;
            if is_shared && (2..=open.len()).contains(&tried) && self.worker.is_busy(&child) {
                postponed.insert(column);
                continue;
            }
            if tried > 1 {
                self.favourite = child.empty % 2;
            }
            let proof = if is_shared {
                self.visit_shared(&child)?
            } else {
                self.visit(
                    &child,
                    buckets[column],
                    #[inline(always)]
                    |this, child| this.search_on(simd, child),
                )?
            };
            if let Some(proof) = backup.add_child(children.cells[column], proof) {
                self.cutoff = children.cells[column];
                if order::keeps_history(window) {
                    self.history.note(window, self.cutoff, true);
                    for column in failed {
                        self.history.note(window, children.cells[column], false);
                    }
                }
                return Some(proof);
            }
            failed.insert(column);
        }
        Some(backup.fail_low())
    }

    /// Prefetches and returns the bucket for a grid with these discs. `target` may be either
    /// player's, since both give the same horizon.
    #[inline(always)]
    fn bucket(&self, discs: S::Word, target: i32) -> Bucket<'a> {
        let layout = self.shape.layout();
        let is_far = horizon(layout.empty(discs).count(), target) >= tables::OWN_HORIZON;
        self.tables[usize::from(is_far)].bucket::<S::Assets>(layout.surface(discs))
    }

    /// Looks for a proof in `bucket`. For a forced node, that must be the bucket of its child.
    #[inline(always)]
    fn probe(
        &self,
        simd: impl Simd,
        window: &NullWindow<S>,
        bucket: Bucket,
    ) -> Option<Proof<S::Assets>> {
        if window.is_forced() {
            let child = window.after_forced_play(self.shape);
            let proof = bucket.find(simd, &child.key, child.target)?;
            Some(window.by_forced_play(self.shape, proof))
        } else {
            bucket.find(simd, &window.key, window.target)
        }
    }

    /// Searches a node with `search`, and stores its proof in `bucket` unless the node is forced.
    #[inline(always)]
    fn visit(
        &mut self,
        window: &NullWindow<S>,
        bucket: Bucket,
        search: impl FnOnce(&mut Self, &NullWindow<S>) -> MaybeProof<S>,
    ) -> MaybeProof<S> {
        let (before, proof_cache) = (self.nodes, self.worker.proof_cache());
        if let Some(proof) = proof_cache.find(self.shape, window) {
            return Some(proof);
        }
        bucket.prefetch_rest::<S::Assets>();
        let proof = search(self, window)?;
        if !window.is_forced() {
            let nodes = self.nodes - before;
            bucket.insert(window.key.surface, &proof, window.target, nodes);
            proof_cache.record(self.shape, window, proof.bound, nodes);
            #[cfg(feature = "fitting")]
            if proof.bound >= window.target && fitting::is_kept(window, nodes) {
                self.proved.push((*window, nodes));
            }
        }
        Some(proof)
    }

    /// Like [`Self::visit`], for a node that another thread may finish first.
    #[inline(never)]
    fn visit_shared(&mut self, window: &NullWindow<S>) -> MaybeProof<S> {
        if let Some(proof) = self.worker.probe(window) {
            return Some(proof);
        }
        self.worker.enter(window);
        let proof = self.visit(
            window,
            self.bucket(window.discs(), window.target),
            Self::search,
        );
        let from_others = self.worker.leave();
        proof.or(from_others)
    }
}
