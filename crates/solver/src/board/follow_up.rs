//! Proofs by following up: a player who answers every disc in a set way needs no search.
//!
//! The *follower* has just played. Give each column a *last cell*: one of the follower's threats,
//! where the game would end, or else the top. Pair the empty cells downwards from there. Whenever
//! the opponent takes the lower cell of a pair, the follower takes the upper one, and so *claims*
//! it. A column may have its playable cell left over; if an even number do, the follower answers
//! one such cell with another and never runs out of answers. If the unclaimed cells give the
//! opponent no line, the follower cannot lose.
//!
//! With no threats this is Allis's claimeven. Ending columns at threats extends it to both
//! players, and to grids of any height.

use super::{Bits, Layout, Node, Shape, Word};

/// How the follower, who is `theirs` in a node, would share out the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<B> {
    /// The cells up to the last cell of each column.
    reach: B,
    /// The empty cells that the follower is sure to get, if the game lasts.
    claimed: B,
}

impl<W: Word> Plan<W> {
    /// The assets that the plan can require: the discs of the lines that claimed cells complete,
    /// and blocks on the lines without a claimed cell. It requires those that the follower has.
    #[inline(always)]
    pub fn requirements<S: Shape<Word = W>>(&self, shape: &S, node: &Node<W>) -> S::Assets {
        let layout = shape.layout();
        let mut unclaimed = [W::NONE; 4];
        for (lines, step) in unclaimed.iter_mut().zip(layout.steps()) {
            *lines = layout.line_starts(self.reach & !self.claimed, step);
        }
        shape.pack(layout.line_cells(node.theirs | self.claimed), unclaimed)
    }
}

impl<W: Word> Layout<W> {
    /// The follower's threats that are lowest in their column and an odd distance below the top.
    ///
    /// Ending a column at one takes an odd number of cells out of play. So with an odd number of
    /// empty cells a plan needs one of them, and otherwise it needs none or two.
    #[inline(always)]
    fn odd_threats<B: Bits<W>>(&self, node: &Node<B>) -> B {
        node.their_threats & self.up_to_lowest(node.their_threats) & !node.mine.splat(self.upper)
    }

    /// The plan for a node with `empty` cells. If that is odd, the node must have an odd threat.
    #[inline(always)]
    pub fn plan<B: Bits<W>>(&self, node: &Node<B>, empty: i32) -> Plan<B> {
        let all_odd = self.odd_threats(node);
        let after_first = all_odd.without_lowest();
        let odd = if empty % 2 == 1 {
            all_odd ^ after_first
        } else {
            all_odd ^ after_first.without_lowest() ^ all_odd.unless(after_first)
        };
        let upper = node.mine.splat(self.upper);
        let reach = self.up_to_lowest(odd | (node.their_threats & upper));
        let discs = node.mine | node.theirs;
        let claimed = (upper ^ self.columns_of(odd)) & reach & !(discs | self.surface(discs));
        Plan { reach, claimed }
    }

    /// The cells and lines that refute the follower's plan, and every cell where there is no plan.
    #[inline(always)]
    pub fn plan_flaws<B: Bits<W>>(&self, node: &Node<B>, empty: i32) -> B {
        let mut no_plan = node.mine.splat(W::NONE);
        if empty % 2 == 1 {
            let odd_threats = self.odd_threats(node);
            no_plan = node.mine.splat(self.cells).unless(odd_threats);
            if odd_threats.empty_lanes() == (1 << B::LANES) - 1 {
                return no_plan;
            }
        }
        no_plan | self.flaws(node, &self.plan(node, empty))
    }

    /// The cells and lines that refute the plan. It holds if there are none.
    #[inline(always)]
    fn flaws<B: Bits<W>>(&self, node: &Node<B>, plan: &Plan<B>) -> B {
        let followers = node.theirs | plan.claimed;
        let opponents = plan.reach & !followers;
        // A playable threat cannot be claimed: the opponent takes it.
        let mut flaws = node.their_threats & self.surface(node.mine | node.theirs);
        flaws = flaws | self.line_starts(opponents, 1);
        for step in self.sideways() {
            // A line straight above one of the follower's is filled later, so it comes too late.
            let in_time = self.up_to_lowest(self.line_starts(followers, step));
            flaws = flaws | (self.line_starts(opponents, step) & in_time);
        }
        flaws
    }

    /// The score that a plan that holds guarantees the follower.
    ///
    /// A win that leaves `n` cells empty scores `1 + n / 2`.
    #[inline(always)]
    pub fn guarantee(&self, node: &Node<W>, plan: &Plan<W>) -> i32 {
        // Taking one last cell leaves all beyond reach, and the last pair of each other column
        // that ends in a threat.
        let last_threats = (node.their_threats & plan.claimed).count();
        let mut score = match last_threats {
            0 => 0,
            _ => self.empty(plan.reach).count() / 2 + last_threats,
        };
        // Completing a line of claimed cells leaves those above the cell that completes it.
        while 2 * score < self.rows as i32 {
            let low_rows = self
                .bottom
                .up(self.rows - 2 * score as u32)
                .minus(self.bottom);
            if self.line_cells(node.theirs | (plan.claimed & low_rows)) == W::NONE {
                break;
            }
            score += 1;
        }
        score
    }
}
