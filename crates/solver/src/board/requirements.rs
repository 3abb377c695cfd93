//! The assets that the shortest proofs require.

use super::{AssetSet, Bits, Layout, Node, Shape, Word};

/// What the opponent needs so that the player to move, with `discs` on the grid, has no line and
/// makes none with the next disc: a block on each line that is full or that one play would fill.
#[inline(always)]
pub(crate) fn assets_to_survive<S: Shape>(shape: &S, discs: S::Word) -> S::Assets {
    let layout: &Layout<S::Word> = shape.layout();
    let soon = discs | layout.playable(discs);
    let mut lines = [S::Word::NONE; 4];
    for (lines, step) in lines.iter_mut().zip(layout.steps()) {
        let both = discs & discs.down(step);
        let all_but_one = (discs & soon.down(step)) | (soon & discs.down(step));
        *lines =
            (both & all_but_one.down(step).down(step)) | (all_but_one & both.down(step).down(step));
    }
    shape.pack(S::Word::NONE, lines)
}

/// What the opponent needs to win at once after each play that is not safe.
#[inline(always)]
pub(crate) fn assets_to_punish<S: Shape>(shape: &S, node: &Node<S::Word>) -> S::Assets {
    let (layout, discs) = (shape.layout(), node.mine | node.theirs);
    let playable = layout.playable(discs);
    if node.plays == playable {
        return S::Assets::NONE;
    }
    let urgent = node.their_threats & playable;
    let uncovered = (urgent | playable.unless(urgent)).up(1);
    let threats = urgent | (node.their_threats & uncovered);
    let their_lines = layout.line_cells(node.theirs | threats) & node.theirs;
    shape.pack_cells(their_lines) | assets_to_survive(shape, discs)
}
