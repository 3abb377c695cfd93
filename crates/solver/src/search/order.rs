//! The order in which plays are tried. It decides how long a search takes, never its result.

use fearless_simd::Simd;

use super::NullWindow;
use super::children::{Children, ColumnSet};
use super::history::History;
use crate::board::{Bits, Shape, Word};
use crate::network::any_size::{Hidden, View};
use crate::network::standard;

/// Plays are ordered carefully only at this horizon or beyond. Nearer, it costs more than it saves.
const CAREFUL_HORIZON: i32 = 9;
/// The network for other grids than 6×7 learns from small proofs, and misjudges large ones. So from
/// this horizon on, a plain count of threats and open lines gains weight, for so many more discs.
const BLEND_HORIZON: i32 = 20;
const BLEND_DISCS: i32 = 20;
const BLEND_WEIGHT: i32 = 60;
/// That count alone decides until one cell in so many is filled, since the network has seen no
/// such position. This was chosen on the empty 5×9, 7×7 and 8×6 grids.
const OPENING_SHARE: i32 = 12;
/// Nearer than this horizon, that network is left out where every play is expected to fail. All must
/// be searched there, so their order matters little.
const ALL_NODE_HORIZON: i32 = 20;
/// Without a network, a threat counts as much as this score of the history.
const THREAT_WEIGHT: i32 = 4096;
/// More than the size of any merit, which makes every rank positive.
const OFFSET: i32 = 1 << 24;
const COLUMN_BITS: u32 = 5;

/// The plays not yet tried. Each is a positive ordering score, with its column in the low bits.
pub(super) struct MovePicker<S: Shape>(S::PerColumn<i32>);

impl<S: Shape> MovePicker<S> {
    /// Ranks the children in the columns `open`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<V: Simd>(
        simd: V,
        shape: &S,
        window: &NullWindow<S>,
        children: &Children<S>,
        open: ColumnSet,
        history: &History,
        expects_cutoff: bool,
    ) -> Self {
        let mut picker = Self(S::per_column(0));
        let from_edge = |column: usize| column.min(shape.layout().cols - 1 - column) as i32;
        let careful_horizon = match S::IS_STANDARD || expects_cutoff {
            true => CAREFUL_HORIZON,
            false => ALL_NODE_HORIZON,
        };
        if open.len() <= 1 || window.horizon() < careful_horizon {
            for column in open {
                let threats = useful_threats(window, children.threats[column]).count();
                let mut merit = THREAT_WEIGHT * threats + THREAT_WEIGHT / 16 * from_edge(column);
                if !S::IS_STANDARD {
                    merit += history.score(window, children.cells[column]);
                }
                picker.set(column, merit);
            }
        } else if S::IS_STANDARD {
            let (node, target) = (window.node.to_u64(), window.target);
            let hidden = standard::hidden_layer(simd, &node, target);
            for column in open {
                let (cell, threats) = (children.cells[column], children.threats[column]);
                let rows = standard::of_play(&node, target, cell.limb(0), threats.limb(0));
                picker.set(column, standard::merit(hidden, rows));
            }
        } else if OPENING_SHARE * window.discs().count() >= shape.layout().cells.count()
            && let Some(hidden) = &mut Hidden::<S, V>::new(simd)
        {
            let view = View::new(shape.layout(), &window.node, window.target);
            view.of_node(hidden);
            let blend = BLEND_WEIGHT * (window.horizon() - BLEND_HORIZON).min(BLEND_DISCS);
            for column in open {
                let (cell, threats) = (children.cells[column], children.threats[column]);
                let rows = view.of_play(
                    cell,
                    threats,
                    children.replies[column],
                    children.flaws[column],
                );
                let mut merit = hidden.merit(column, rows);
                merit += history.score(window, cell);
                if blend > 0 {
                    merit += blend * counted_merit(shape, window, cell, threats);
                }
                picker.set(column, merit);
            }
        } else {
            for column in open {
                let (cell, threats) = (children.cells[column], children.threats[column]);
                picker.set(
                    column,
                    16 * counted_merit(shape, window, cell, threats) + from_edge(column),
                );
            }
        }
        picker
    }

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, column: usize, merit: i32) {
        self.0[column] = (merit + OFFSET) << COLUMN_BITS | column as i32;
    }

    /// Takes the most promising play.
    #[cfg_attr(optimised, inline(always))]
    pub fn pop(&mut self) -> Option<usize> {
        let mut best = 0;
        for &rank in self.0.as_ref() {
            best = best.max(rank);
        }
        let column = (best & ((1 << COLUMN_BITS) - 1)) as usize;
        self.0[column] = 0;
        (best != 0).then_some(column)
    }
}

/// Whether the plays of this node add to the [`History`].
#[cfg_attr(optimised, inline(always))]
pub(super) fn keeps_history<S: Shape>(window: &NullWindow<S>) -> bool {
    !S::IS_STANDARD && window.horizon() >= CAREFUL_HORIZON
}

/// A threat straight above one of the opponent's is seldom reached, so this leaves those out.
#[cfg_attr(optimised, inline(always))]
fn useful_threats<S: Shape>(window: &NullWindow<S>, threats: S::Word) -> S::Word {
    threats & !window.node.their_threats.up(1)
}

/// The merit of the play on `cell` by its `threats` and open lines alone.
#[cfg_attr(optimised, inline(always))]
fn counted_merit<S: Shape>(
    shape: &S,
    window: &NullWindow<S>,
    cell: S::Word,
    threats: S::Word,
) -> i32 {
    let threats = useful_threats(window, threats);
    7 * (threats.count() + strong_threats(shape, window, cell, threats))
        + open_lines(shape, window, cell)
}

/// How many of `threats` are on the rows that the player would get as the grid fills, plus how
/// many are one disc from playable once `cell` is taken.
#[cfg_attr(optimised, inline(always))]
fn strong_threats<S: Shape>(
    shape: &S,
    window: &NullWindow<S>,
    cell: S::Word,
    threats: S::Word,
) -> i32 {
    let layout = shape.layout();
    let own_rows = if window.empty % 2 == 0 {
        !layout.upper
    } else {
        layout.upper
    };
    let near = layout.surface(window.discs() | cell).up(1);
    (threats & own_rows).count() + (threats & near).count()
}

/// How many sideways lines through `cell` are open to the player, plus how many to the opponent.
#[cfg_attr(optimised, inline(always))]
fn open_lines<S: Shape>(shape: &S, window: &NullWindow<S>, cell: S::Word) -> i32 {
    let layout = shape.layout();
    let mut lines = 0;
    for step in layout.sideways() {
        let pair = cell | cell.down(step);
        let through = pair | pair.down(step).down(step);
        for blockers in [window.node.mine, window.node.theirs] {
            lines += (layout.line_starts(layout.empty(blockers), step) & through).count();
        }
    }
    lines
}
