//! The ideas that decide games. Each is named only where it is proved to work.

use std::fmt;
use std::sync::atomic::AtomicBool;

use gridwright_rules::{Cell, Disc, Play, Player, Position};

use super::follow_up::{self, Plan};
use crate::Limits;
use crate::budget::Budget;
use crate::prover::Prover;
use crate::threats::{threat_cells, ways_to_win};

/// An idea that takes more nodes than this to prove, about two milliseconds, goes unnamed.
const PROOF_NODES: u64 = 30_000;
/// The plays by which the opponent's threats may delay a win by stacked threats.
const DELAYS: u32 = 3;
/// A line of no more plays than this, a win in four, is a combination and no waiting game.
const LONGEST_COMBINATION: usize = 7;

/// The name of an idea in a hint, or of what a puzzle turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Two lines are threatened at once, and no play stops both.
    DoubleThreat,
    /// Two threats lie on top of each other, so that playing up their column wins.
    StackedThreats,
    /// A threat in an odd row wins, because the opponent must play under it in the end.
    OddThreat,
    /// A threat in an even row wins in the same way.
    EvenThreat,
    /// A player loses by running out of safe plays.
    Zugzwang,
    /// Answering each disc in the same column wins, or cannot lose.
    FollowUp,
    /// A puzzle needs this special disc.
    SpecialDisc(Disc),
    /// A puzzle starts with a play that neither makes a threat nor stops one.
    QuietPlay,
    /// Every play of a puzzle makes a threat that must be answered.
    ForcingPlays,
    /// A puzzle starts by stopping a threat.
    Block,
    /// A puzzle is won on the spot.
    WinOnTheSpot,
}

/// An idea that a hint names, with the cells to point at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Idea {
    /// Its name.
    pub theme: Theme,
    /// The player whom it serves.
    pub player: Player,
    /// How many plays of the hint's line come before it holds: 1 for the hinted play itself.
    pub after: usize,
    /// The threats that it rests on.
    pub cells: Vec<Cell>,
}

/// An idea with all that is needed to explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Motif {
    /// The winning plays, and where they land.
    DoubleThreat(Vec<Play>, Vec<Cell>),
    StackedThreats([Cell; 2]),
    /// Nothing is threatened, yet every reply loses at once.
    Zugzwang,
    FollowUp(Plan),
}

impl Motif {
    /// The idea with which a legal play wins or, by a follow-up, cannot lose.
    pub fn of(position: &Position, play: Play) -> Option<Self> {
        let player = position.next_player()?;
        let after = position.after(play).ok()?;
        after.next_player().filter(|&next| next != player)?;
        let never = AtomicBool::new(false);
        let nodes = PROOF_NODES / crate::board::node_cost(position.rules());
        let budget = Budget::new(Limits::NONE.nodes(nodes), &never);
        let proved = |mut prover: Prover, plays: u32| {
            (2..=plays).any(|plays| matches!(prover.wins(position, play, plays), Ok(true)))
        };

        let wins = ways_to_win(&after, player);
        let wins_in_two = proved(Prover::new(budget), 2);
        if wins_in_two && let Some(double) = double_threat(&after, &wins) {
            return Some(double);
        }
        let threats = threat_cells(&after, player);
        let stacked = threats.windows(2).find(|pair| {
            let room = |landing: Cell| (pair[0].row.index() - landing.row.index()) as u32;
            let column = pair[0].column;
            pair[1].column == column
                && pair[1].row.index() == pair[0].row.index() + 1
                && after.grid().landing(column).is_some_and(|landing| {
                    proved(
                        Prover::in_column(budget, column),
                        2 + room(landing) + DELAYS,
                    )
                })
        });
        match stacked {
            Some(pair) => Some(Self::StackedThreats([pair[0], pair[1]])),
            None if wins_in_two => wins.is_empty().then_some(Self::Zugzwang),
            None => follow_up::plan(&after).map(Self::FollowUp),
        }
    }

    /// The first winning idea of a player in a line, and the number of plays that lead to it.
    pub fn first_in_line(
        position: &Position,
        line: &[Play],
        player: Player,
    ) -> Option<(usize, Self)> {
        in_line(position, line, player).into_iter().next()
    }

    /// Whether it wins, and does not merely hold.
    pub fn wins(&self) -> bool {
        !matches!(self, Self::FollowUp(plan) if !plan.wins)
    }

    /// What it is called. A follow-up may hold several ideas.
    pub fn ideas(&self, player: Player, after: usize) -> Vec<Idea> {
        let idea = |theme: Theme, cells: &[Cell]| Idea {
            theme,
            player,
            after,
            cells: cells.to_vec(),
        };
        match self {
            Self::DoubleThreat(_, cells) => vec![idea(Theme::DoubleThreat, cells)],
            Self::StackedThreats(cells) => vec![idea(Theme::StackedThreats, cells)],
            Self::Zugzwang => vec![idea(Theme::Zugzwang, &[])],
            Self::FollowUp(Plan { threats, .. }) => threats
                .iter()
                .map(|&cell| idea(parity(cell), &[cell]))
                .chain((!threats.is_empty()).then(|| idea(Theme::Zugzwang, threats)))
                .chain([idea(Theme::FollowUp, &[])])
                .collect(),
        }
    }
}

/// Whether a threat is odd or even: rows count from 1 at the bottom.
pub fn parity(threat: Cell) -> Theme {
    match threat.row.number() % 2 {
        1 => Theme::OddThreat,
        _ => Theme::EvenThreat,
    }
}

/// The names of a player's winning ideas in a line, in order, perhaps with repeats.
pub fn themes_of_line(position: &Position, line: &[Play], player: Player) -> Vec<Theme> {
    let motifs = in_line(position, line, player).into_iter();
    let ideas = motifs.flat_map(|(after, motif)| motif.ideas(player, after));
    ideas.map(|idea| idea.theme).collect()
}

/// A player's winning ideas in a line, each with the number of plays that lead to it. A follow-up
/// is left out of a combination: it would win too, but much later than the line does.
fn in_line(position: &Position, line: &[Play], player: Player) -> Vec<(usize, Motif)> {
    let (mut position, mut motifs) = (position.clone(), Vec::new());
    for (&play, count) in line.iter().zip(1..) {
        if position.next_player() == Some(player) {
            let motif = Motif::of(&position, play).filter(Motif::wins);
            motifs.extend(motif.map(|motif| (count, motif)));
        }
        if position.play(play).is_err() {
            break;
        }
    }
    let is_tactic = |(_, motif): &(usize, Motif)| {
        matches!(motif, Motif::DoubleThreat(..) | Motif::StackedThreats(_))
    };
    if line.len() <= LONGEST_COMBINATION && motifs.iter().any(is_tactic) {
        motifs.retain(|(_, motif)| !matches!(motif, Motif::FollowUp(_)));
    }
    motifs
}

/// Plays in different columns that win, unless all are blasts that would make the same line.
fn double_threat(after: &Position, wins: &[Play]) -> Option<Motif> {
    let landing = |play: &Play| after.grid().landing(play.column);
    let mut cells: Vec<Cell> = wins.iter().filter_map(landing).collect();
    cells.sort();
    cells.dedup();
    let blasts = wins.iter().filter(|play| play.disc == Disc::Exploding);
    let columns: Vec<usize> = blasts.map(|play| play.column.index()).collect();
    // Blasts up to two columns apart can make the same column fall.
    let one_fall = columns.len() == wins.len() && columns.last()? - columns.first()? <= 2;
    (cells.len() > 1 && !one_fall).then(|| Motif::DoubleThreat(wins.to_vec(), cells))
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DoubleThreat => "double threat",
            Self::StackedThreats => "stacked threats",
            Self::OddThreat => "odd threat",
            Self::EvenThreat => "even threat",
            Self::Zugzwang => "zugzwang",
            Self::FollowUp => "follow-up",
            Self::SpecialDisc(disc) => return f.pad(&format!("{disc} disc")),
            Self::QuietPlay => "quiet play",
            Self::ForcingPlays => "forcing plays",
            Self::Block => "block",
            Self::WinOnTheSpot => "win on the spot",
        })
    }
}
