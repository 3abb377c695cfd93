//! The search. It answers one [`Question`], of yes or no, with a [`Proof`].

mod children;
#[cfg(feature = "fitting")]
pub mod fitting;
mod job;
mod order;
mod question;
mod tables;
mod team;
mod windows;

use children::{Children, ColumnSet};
pub(crate) use job::{Job, Shared};
use order::Ranking;
use question::{Question, Tally};
pub(crate) use tables::Tables;
use team::Member;
pub(crate) use windows::narrow;

use crate::board::{Shape, Word};
use crate::machine::Cpu;
use crate::score::{horizon, win_in};
use crate::table::{Bucket, Proof, Table};

/// A proof, or `None` if the search was stopped.
type Answer<S> = Option<Proof<<S as Shape>::Assets>>;

/// Nodes with a nearer horizon are too many, and too seldom symmetric, to be worth the test.
const SYMMETRY_HORIZON: i32 = 20;

/// One thread's search.
struct Search<'a, S: Shape, C> {
    shape: &'a S,
    cpu: C,
    /// For nodes near the horizon, and for the rest.
    tables: [&'a Table; 2],
    member: Member<'a, S>,
    nodes: u64,
    #[cfg(feature = "fitting")]
    proved: Vec<(Question<S>, u64)>,
}

impl<'a, S: Shape, C: Cpu<S::Word>> Search<'a, S, C> {
    fn new(shape: &'a S, cpu: C, tables: [&'a Table; 2], member: Member<'a, S>) -> Self {
        Self {
            shape,
            cpu,
            tables,
            member,
            nodes: 0,
            #[cfg(feature = "fitting")]
            proved: Vec::new(),
        }
    }

    /// Answers a question whose player has a safe play.
    #[inline(always)]
    fn search(&mut self, question: &Question<S>) -> Answer<S> {
        self.cpu.run(
            #[inline(always)]
            move || {
                if let Some(proof) = question.too_late(self.shape) {
                    return Some(proof);
                }
                self.nodes += 1;
                if self.nodes.is_multiple_of(team::POLL_NODES) {
                    self.member.poll()?;
                }
                if question.is_forced() {
                    self.follow(question)
                } else {
                    self.choose(question)
                }
            },
        )
    }

    /// Answers a question with one safe play. Such a node has no entry in the table: the entry of
    /// the next node that offers a choice serves for it.
    #[inline(always)]
    fn follow(&mut self, question: &Question<S>) -> Answer<S> {
        let child = question.after_forced_play(self.shape);
        let bucket = self.bucket(child.discs(), child.target);
        let proof = if child.node.plays == S::Word::NONE {
            child.lost(self.shape)
        } else if child.is_forced() {
            self.search(&child)?
        } else if let Some(proof) = child.followed_up(self.shape) {
            proof
        } else if let Some(proof) = bucket.find::<C::Words, _>(&child.holdings, child.target) {
            proof
        } else {
            self.visit(&child, bucket)?
        };
        Some(question.by_forced_play(self.shape, proof))
    }

    /// Answers a question with several safe plays. It tries the cheap ways to settle a child on
    /// all children before it searches any.
    #[inline(always)]
    fn choose(&mut self, question: &Question<S>) -> Answer<S> {
        let shape = self.shape;
        let mut tally = Tally::new(shape, question);
        let children = Children::new::<C::Lanes>(shape, question);
        // The target is within reach of the third disc, so a play that wins with it is enough.
        if let Some(column) = children.without_reply() {
            return tally.weigh(
                children.cells[column],
                children.question(column).lost(shape),
            );
        }

        // Memory is slow, so ask for all the buckets at once, and work while they come.
        let mut buckets = S::PerColumn::<Bucket>::default();
        for column in 0..shape.layout().cols {
            buckets[column] = self.bucket(children.discs_at_next_choice(column), question.target);
        }
        for column in children.with_plan::<C::Lanes>() {
            if let Some(proof) = children.question(column).followed_up(shape) {
                return tally.weigh(children.cells[column], proof);
            }
        }

        let mut open = children.columns;
        if question.horizon() >= SYMMETRY_HORIZON && question.is_symmetric(shape) {
            open.keep_left_half(shape.layout().cols);
            tally.need_everything();
        }
        let is_last_chance = win_in(5, question.empty) < question.target;
        for column in open {
            let child = children.question(column);
            let known = if is_last_chance {
                child.too_late(shape)
            } else {
                self.recall(&child, buckets[column])
            };
            if let Some(known) = known {
                if let Some(proof) = tally.weigh(children.cells[column], known) {
                    return Some(proof);
                }
                open.remove(column);
            }
        }

        let mut ranking = Ranking::new::<C::Units>(shape, question, &children, open);
        let in_team = self.member.shares(question);
        let (mut tried, mut put_off) = (0, ColumnSet::default());
        while let Some(column) = ranking.pop().or_else(|| put_off.next()) {
            let child = children.question(column);
            // Once the first play has failed all are likely to, so take one that is free.
            tried += 1;
            if in_team && (2..=open.len()).contains(&tried) && self.member.is_taken(&child) {
                put_off.insert(column);
                continue;
            }
            let proof = if in_team {
                self.visit_in_team(&child)?
            } else {
                self.visit(&child, buckets[column])?
            };
            if let Some(proof) = tally.weigh(children.cells[column], proof) {
                return Some(proof);
            }
        }
        Some(tally.refutation())
    }

    /// The bucket for a grid with these discs, on its way into the cache. Either player's
    /// `target` will do.
    #[inline(always)]
    fn bucket(&self, discs: S::Word, target: i32) -> Bucket<'a> {
        let layout = self.shape.layout();
        let is_far = horizon(layout.empty(discs).count(), target) >= tables::OWN_HORIZON;
        self.tables[usize::from(is_far)].bucket::<S::Assets>(layout.surface(discs))
    }

    /// A proof from `bucket`, which for a forced node is the bucket of its child.
    #[inline(always)]
    fn recall(&self, question: &Question<S>, bucket: Bucket) -> Option<Proof<S::Assets>> {
        if question.is_forced() {
            let child = question.after_forced_play(self.shape);
            let proof = bucket.find::<C::Words, _>(&child.holdings, child.target)?;
            Some(question.by_forced_play(self.shape, proof))
        } else {
            bucket.find::<C::Words, _>(&question.holdings, question.target)
        }
    }

    /// Searches a node, and keeps its proof in `bucket` unless it is forced.
    #[inline(always)]
    fn visit(&mut self, question: &Question<S>, bucket: Bucket) -> Answer<S> {
        let before = self.nodes;
        let proof = self.search(question)?;
        if !question.is_forced() {
            let nodes = self.nodes - before;
            bucket.insert(question.holdings.surface, &proof, question.target, nodes);
            #[cfg(feature = "fitting")]
            if proof.bound >= question.target && fitting::is_kept(nodes, question.node.hash()) {
                self.proved.push((*question, nodes));
            }
        }
        Some(proof)
    }

    /// Visits a node that another thread may settle first.
    #[inline(never)]
    fn visit_in_team(&mut self, question: &Question<S>) -> Answer<S> {
        if let Some(proof) = self.member.look_up(question) {
            return Some(proof);
        }
        self.member.enter(question);
        let proof = self.visit(question, self.bucket(question.discs(), question.target));
        let from_others = self.member.leave();
        proof.or(from_others)
    }
}
