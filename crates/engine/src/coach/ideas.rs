//! The ideas that decide games. Each is named only where it is proved to work.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Cell, Disc, Play, Player, Position};

use super::follow_up::{self, Plan};
use super::tactics::{after_line, landings};
use crate::board::node_cost;
use crate::budget::Budget;
use crate::prover::{ColumnStrategy, Prover};
use crate::threats::{threat_cells, ways_to_win};
use crate::{Limits, Theme};

/// An idea that takes more nodes than this to prove, about two milliseconds, goes unnamed.
const PROOF_NODES: u64 = 30_000;
/// The plays by which the opponent's threats may delay a win by stacked threats.
const DELAYS: u32 = 3;
/// A line of no more plays than this, a win in four, is a combination and no waiting game.
const LONGEST_COMBINATION: usize = 7;

/// An idea that holds for the player who has just played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Idea {
    /// The winning plays, and where they land.
    DoubleThreat(Vec<Play>, Vec<Cell>),
    /// The lower and the upper threat, and the strategy that is proved to win with them.
    StackedThreats([Cell; 2], ColumnStrategy),
    /// Nothing is threatened, yet every reply loses at once, under one of these threats if any.
    Zugzwang(Vec<Cell>),
    FollowUp(Plan),
}

impl Idea {
    /// The idea with which a legal play wins or, by a follow-up, cannot lose.
    pub fn of(position: &Position, play: Play) -> Option<Self> {
        let player = position.next_player()?;
        let after = position.after(play).ok()?;
        after.next_player().filter(|&next| next != player)?;
        let never = AtomicBool::new(false);
        let nodes = PROOF_NODES / node_cost(position.rules());
        let budget = Budget::new(Limits::NONE.nodes(nodes), &never);
        let proved = |mut prover: Prover, plays: u32| {
            (2..=plays).any(|plays| matches!(prover.wins(position, play, plays), Ok(true)))
        };

        let wins = ways_to_win(&after, player);
        let wins_in_two = proved(Prover::new(budget), 2);
        if wins_in_two && let Some(double) = double_threat(&after, &wins) {
            return Some(double);
        }
        let mut threats = threat_cells(&after, player);
        let height = |cell: &Cell| {
            let landing = after.grid().landing(cell.column);
            landing.map_or(0, |landing| cell.row.index() - landing.row.index())
        };
        let is_stack = |pair: &&[Cell]| {
            pair[1].column == pair[0].column && height(&pair[1]) == height(&pair[0]) + 1
        };
        for pair in threats.windows(2).filter(is_stack) {
            for blocks in [false, true] {
                let column = pair[0].column;
                let strategy = ColumnStrategy { column, blocks };
                let plays = 2 + height(&pair[0]) as u32 + DELAYS;
                if proved(Prover::following(budget, strategy), plays) {
                    return Some(Self::StackedThreats([pair[0], pair[1]], strategy));
                }
            }
        }
        if !wins_in_two {
            return follow_up::plan(&after).map(Self::FollowUp);
        }
        threats.retain(|cell| height(cell) == 1);
        wins.is_empty().then_some(Self::Zugzwang(threats))
    }

    /// Whether it wins, and does not merely hold.
    pub fn wins(&self) -> bool {
        !matches!(self, Self::FollowUp(plan) if !plan.wins)
    }

    /// The cells that it is about.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::DoubleThreat(_, cells) | Self::Zugzwang(cells) => cells,
            Self::StackedThreats(cells, _) => cells,
            Self::FollowUp(plan) if plan.threats.is_empty() => &plan.claimed,
            Self::FollowUp(plan) => &plan.threats,
        }
    }

    /// Its names, with the most specific first. Threats of both parities are named by neither.
    pub fn themes(&self) -> Vec<Theme> {
        let (threats, general): (&[Cell], &[Theme]) = match self {
            Self::DoubleThreat(..) => (&[], &[Theme::DoubleThreat]),
            Self::StackedThreats(..) => (&[], &[Theme::StackedThreats]),
            Self::Zugzwang(threats) => (threats, &[Theme::Zugzwang]),
            Self::FollowUp(plan) if plan.threats.is_empty() => (&[], &[Theme::FollowUp]),
            Self::FollowUp(plan) => (&plan.threats, &[Theme::FollowUp, Theme::Zugzwang]),
        };
        let mut parities = threats.iter().map(|&cell| Theme::of_threat(cell));
        let parity = parities
            .next()
            .filter(|&first| parities.all(|p| p == first));
        parity.iter().chain(general).copied().collect()
    }

    /// Its most specific name.
    pub fn theme(&self) -> Theme {
        self.themes()[0]
    }

    /// A line that shows it to the end, given one in which it holds after so many plays. Best play
    /// may find a quicker way than a follow-up, which would not show the idea.
    pub fn line(&self, position: &Position, line: &[Play], after: usize) -> Vec<Play> {
        let (lead, rest) = line.split_at(after);
        match self {
            Self::FollowUp(plan) => [lead, &plan.play_out(after_line(position, lead))].concat(),
            _ => [lead, rest].concat(),
        }
    }
}

/// A player's winning ideas in a line, each with the number of plays that lead to it. A follow-up
/// is left out of a combination: it would win too, but much later than the line does.
pub fn in_line(position: &Position, line: &[Play], player: Player) -> Vec<(usize, Idea)> {
    let (mut position, mut ideas) = (position.clone(), Vec::new());
    for (&play, count) in line.iter().zip(1..) {
        if position.next_player() == Some(player) {
            let idea = Idea::of(&position, play).filter(Idea::wins);
            ideas.extend(idea.map(|idea| (count, idea)));
        }
        if position.play(play).is_err() {
            break;
        }
    }
    let is_tactic = |(_, idea): &(usize, Idea)| {
        matches!(idea, Idea::DoubleThreat(..) | Idea::StackedThreats(..))
    };
    if line.len() <= LONGEST_COMBINATION && ideas.iter().any(is_tactic) {
        ideas.retain(|(_, idea)| !matches!(idea, Idea::FollowUp(_)));
    }
    ideas
}

/// The names of a player's winning ideas in a line, in order, perhaps with repeats.
pub fn themes_of_line(position: &Position, line: &[Play], player: Player) -> Vec<Theme> {
    let ideas = in_line(position, line, player).into_iter();
    ideas.flat_map(|(_, idea)| idea.themes()).collect()
}

/// Plays in different columns that win, unless all are blasts that would make the same line.
fn double_threat(after: &Position, wins: &[Play]) -> Option<Idea> {
    let cells = landings(after, wins);
    let blasts = wins.iter().filter(|play| play.disc == Disc::Exploding);
    let columns: Vec<usize> = blasts.map(|play| play.column.index()).collect();
    // Blasts up to two columns apart can make the same column fall.
    let one_fall = columns.len() == wins.len() && columns.last()? - columns.first()? <= 2;
    (cells.len() > 1 && !one_fall).then(|| Idea::DoubleThreat(wins.to_vec(), cells))
}
