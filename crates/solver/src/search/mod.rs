//! The search. It answers one question: does the player to move score at least `target`?
//!
//! The answer is a bound. One at or above the target is a lower bound, and one below it is an
//! upper bound. `None` means that the search was stopped.

mod children;
mod order;
mod team;
mod windows;

pub(crate) use team::{Job, Shared};
pub(crate) use windows::narrow;

use crate::board::{Node, Shape, Word};
use crate::machine::Cpu;
use crate::score::{Bounds, win_in};
use crate::table::Slot;
use children::{Children, ColumnSet};
use order::Ranking;
use team::Member;

/// One thread's search.
struct Search<'a, S: Shape, C> {
    shape: S,
    cpu: C,
    member: Member<'a, S::Word>,
    nodes: u64,
}

impl<'a, S: Shape, C: Cpu<S::Word>> Search<'a, S, C> {
    /// Searches a node whose player cannot win at once, and need not lose at once.
    #[inline(always)]
    fn search(&mut self, node: &Node<S::Word>, target: i32) -> Option<i32> {
        self.cpu.run(
            #[inline(always)]
            move || self.expand(node, target),
        )
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<S::Word>, target: i32) -> Option<i32> {
        let empty = self.shape.layout().empty(node.mine | node.theirs).count();
        // Nobody wins with the next two discs.
        let bounds = Bounds {
            lower: -win_in(4, empty),
            upper: win_in(3, empty),
        };
        if let Some(bound) = bounds.decide(target) {
            return Some(bound);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(team::POLL_NODES) {
            self.member.poll()?;
        }

        let mut children = Children::<S>::default();
        if let Some(bound) = children.judge::<C::Lanes>(&self.shape, node, empty, target) {
            return Some(bound);
        }
        // No play leaves the opponent without a safe reply, so the third disc does not win either.
        if win_in(5, empty) < target {
            return Some(win_in(5, empty));
        }

        children.locate::<C::Lanes>(&self.shape, node, self.member.table());
        let mut ranking = Ranking::new(&self.shape, node, &children, empty);
        let mut best = bounds.lower;
        for column in children.open {
            let known = children.slots[column].read();
            if -known.upper >= target {
                return Some(-known.upper);
            }
            if -known.lower < target {
                best = best.max(-known.lower);
                ranking.remove(column);
            }
        }

        let in_team = self.member.shares(empty);
        let mut put_off = ColumnSet::default();
        let mut is_first = true;
        while let Some(column) = ranking.pop().or_else(|| put_off.next()) {
            let (child, slot) = (children.node(node, column), &children.slots[column]);
            let bound = if in_team {
                // Once the first play has failed, all are likely to: take one that is free.
                if !is_first && !ranking.is_done() && self.member.is_taken(slot) {
                    put_off.insert(column);
                    continue;
                }
                -self.visit_in_team(&child, slot, 1 - target)?
            } else {
                -self.visit(&child, slot, 1 - target)?
            };
            if bound >= target {
                return Some(bound);
            }
            best = best.max(bound);
            is_first = false;
        }
        Some(best)
    }

    /// Searches a child and records the result.
    #[inline(always)]
    fn visit(&mut self, node: &Node<S::Word>, slot: &Slot<S::Word>, target: i32) -> Option<i32> {
        let before = self.nodes;
        let bound = self.search(node, target)?;
        slot.write(Bounds::proved(bound, target), self.nodes - before);
        Some(bound)
    }

    /// Searches a child that another thread may settle first.
    #[inline(never)]
    fn visit_in_team(
        &mut self,
        node: &Node<S::Word>,
        slot: &Slot<'a, S::Word>,
        target: i32,
    ) -> Option<i32> {
        if let Some(bound) = slot.read().decide(target) {
            return Some(bound);
        }
        self.member.enter(*slot, target);
        let bound = self.visit(node, slot, target);
        let from_others = self.member.leave();
        bound.or(from_others)
    }
}
