//! Lines of four.
//!
//! These functions avoid closures and iterator adapters, which would be compiled without the
//! vector instructions of their caller.

use super::{Bits, Layout, Word};

impl<W: Word> Layout<W> {
    /// The distance in bits between neighbours on a falling, a level and a rising line.
    #[inline(always)]
    pub fn sideways(&self) -> [u32; 3] {
        [self.stride - 1, self.stride, self.stride + 1]
    }

    /// The same for all directions, upright first.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 4] {
        let [falling, level, rising] = self.sideways();
        [1, falling, level, rising]
    }

    /// The first cell of each line that lies wholly in `area`, in the direction `step`.
    #[inline(always)]
    pub fn line_starts<B: Bits<W>>(&self, area: B, step: u32) -> B {
        let pairs = area & area.down(step);
        pairs & pairs.down(step).down(step)
    }

    /// Every cell of the lines that lie wholly in `area`.
    #[inline(always)]
    pub fn line_cells<B: Bits<W>>(&self, area: B) -> B {
        let mut cells = area.splat(W::NONE);
        for step in self.steps() {
            let starts = self.line_starts(area, step);
            let halves = starts | starts.up(step);
            cells = cells | halves | halves.up(step).up(step);
        }
        cells
    }

    /// The bits that would make a line with three of `discs`. Some may be taken, or off the grid.
    #[inline(always)]
    pub fn completions<B: Bits<W>>(&self, discs: B) -> B {
        let mut cells = discs.up(1) & discs.up(2) & discs.up(3);
        for step in self.sideways() {
            let (before, after) = (discs.up(step), discs.down(step));
            let (two_before, two_after) = (before.up(step), after.down(step));
            cells = cells | (before & two_before & (after | two_before.up(step)));
            cells = cells | (after & two_after & (before | two_after.down(step)));
        }
        cells
    }

    /// The `playable` cells that do not let the opponent, who has `threats`, win on the next play.
    ///
    /// A threat that is playable must be blocked, two cannot be, and the cell below a threat
    /// would make it playable.
    #[inline(always)]
    pub fn safe_plays<B: Bits<W>>(&self, playable: B, threats: B) -> B {
        let urgent = playable & threats;
        let allowed = playable.unless(urgent) | urgent.unless(urgent.without_lowest());
        allowed & !threats.down(1)
    }
}
