//! Lines, and the cells that would complete one, for all cells at once.

use super::layout::{Cells, Direction, Layout};

/// Whether the discs hold a winning line.
#[inline]
pub fn has_line<L: Layout>(layout: L, discs: L::Cells) -> bool {
    let starts = |direction: Direction| runs(layout, discs, direction, layout.shape().line);
    (starts(Direction::UP)
        | starts(Direction::RIGHT)
        | starts(Direction::RISING)
        | starts(Direction::FALLING))
    .any()
}

/// The cells at which a run of `length` cells of the set starts, if a line fits that way at all.
/// Two overlapping runs make a longer one, so the length doubles at each step.
#[inline(always)]
pub fn runs<L: Layout>(
    layout: L,
    cells: L::Cells,
    direction: Direction,
    length: usize,
) -> L::Cells {
    if !layout.shape().fits(direction) {
        return Cells::NONE;
    }
    let (mut starts, mut reached) = (cells, 1);
    // Long runs are rare, so it pays to stop when there are none.
    while reached < length && (reached < 8 || starts.any()) {
        let more = reached.min(length - reached);
        starts = starts & layout.leading_to(starts, direction, more as i32);
        reached += more;
    }
    starts
}

/// The cells, free or the other side's, where one more disc would complete a level or diagonal
/// line, or an upright one from above.
#[inline]
pub fn completions<L: Layout>(layout: L, discs: L::Cells) -> L::Cells {
    let below = layout.shape().line - 1;
    let towers = runs(layout, discs, Direction::UP, below);
    let tops = if layout.shape().fits(Direction::UP) {
        layout.leading_to(towers, Direction::UP, -(below as i32))
    } else {
        Cells::NONE
    };
    let along = |direction: Direction| gaps(layout, discs, direction);
    (tops | along(Direction::RIGHT) | along(Direction::RISING) | along(Direction::FALLING))
        & layout.grid()
        & !discs
}

#[inline(always)]
fn gaps<L: Layout>(layout: L, discs: L::Cells, direction: Direction) -> L::Cells {
    if !layout.shape().fits(direction) {
        Cells::NONE
    } else if layout.shape().line == 4 {
        gaps_in_four(layout, discs, direction)
    } else {
        gaps_in_any(layout, discs, direction)
    }
}

/// A gap in a four has a pair on one side of it, and one more disc beyond the pair or opposite.
#[inline(always)]
fn gaps_in_four<L: Layout>(layout: L, discs: L::Cells, direction: Direction) -> L::Cells {
    let at = |steps: i32| layout.leading_to(discs, direction, steps);
    let (ahead, behind) = (at(1), at(-1));
    (ahead & at(2) & (at(3) | behind)) | (behind & at(-2) & (at(-3) | ahead))
}

/// Every cell of the windows that lack one disc. The caller takes away the discs themselves.
fn gaps_in_any<L: Layout>(layout: L, discs: L::Cells, direction: Direction) -> L::Cells {
    let line = layout.shape().line as i32;
    let (mut lacks_none, mut lacks_one) = (discs, layout.grid());
    for step in 1..line {
        let next = layout.leading_to(discs, direction, step);
        lacks_one = (lacks_one & next) | lacks_none;
        lacks_none = lacks_none & next;
        if !lacks_one.any() {
            return Cells::NONE;
        }
    }
    (1..line).fold(lacks_one, |cells, step| {
        cells | layout.leading_to(lacks_one, direction, -step)
    })
}
