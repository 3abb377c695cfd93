//! Perfect Connect 4, through the solver.

mod unwinding;

use std::num::NonZeroUsize;
use std::time::Instant;

use gridwright_rules::{Column, Play, Player, Position, Rules, Variant};
use gridwright_solver::{self as solver, Limits, Options, Outcome, Score, Size, Solver};
use rand::seq::SliceRandom;
use unwinding::Unwinding;

use crate::chance::Chance;
use crate::search::{Analysis, Focus, Limit};
use crate::{Choice, Value};

/// On other grids than 6×7, the solver is tried once no more cells than this are free.
const LATE: usize = 32;
const LATE_TABLE_BYTES: usize = 16 << 20;
/// The expected line ends at a play that takes more nodes than this to find.
const LINE_NODES: u64 = 50_000;

/// The solver for one size of grid.
pub struct Exact {
    solver: Solver,
    size: Size,
}

impl Exact {
    /// A solver, if these rules are Connect 4 on a grid that it can hold.
    pub fn new(rules: Rules, threads: NonZeroUsize) -> Option<Self> {
        let size = Size::new(rules.rows(), rules.cols())
            .ok()
            .filter(|_| rules.variant() == Variant::Connect4)?;
        let options = Options::default().threads(threads);
        let options = if size == Size::STANDARD {
            options
        } else {
            options.memory(LATE_TABLE_BYTES)
        };
        let solver = Solver::new(size, options).ok()?;
        Some(Self { solver, size })
    }

    /// Solves a position. On 6×7 that takes as long as it must, and only the choice among equal
    /// plays heeds the deadline. Elsewhere it gives up after half the time.
    pub fn analyse(
        &self,
        position: &Position,
        player: Player,
        focus: Focus,
        limit: Limit,
        chance: &mut Chance,
    ) -> Option<Analysis> {
        let (now, patient) = (Instant::now(), Limits::NONE.cancel(limit.cancel));
        let until =
            |deadline: Option<Instant>| deadline.map_or(patient, |end| patient.deadline(end));
        let gives_up = limit
            .deadline
            .filter(|_| self.size != Size::STANDARD)
            .map(|end| now + end.saturating_duration_since(now) / 2);
        let (needed, spare) = (until(gives_up), until(limit.deadline));
        let root = self.root(position, player, gives_up)?;
        let nodes_before = self.solver.nodes();

        let (score, mut best) = self.solver.best_columns(&root, needed).ok()?.value;
        best.shuffle(chance);
        let (column, own_score) = match focus {
            _ if value(score, &root) == Value::Loss(1) => (self.natural(&root, &best)?, score),
            Focus::Best => self.trickiest(&root, score, &best, spare),
            _ => (*best.first()?, score),
        };
        let values = match focus {
            Focus::Best if score.outcome() == Outcome::Draw => self.short_of_a_draw(&root, &best),
            Focus::Best => Vec::new(),
            Focus::BestAnd(wanted, _) => {
                let column = solver::Column::from_index(wanted.column.index());
                let score = if best.contains(&column) {
                    score
                } else {
                    self.score_of(&root, column, needed)?
                };
                vec![(wanted, value(score, &root))]
            }
            Focus::All => {
                let scores = self
                    .size
                    .columns()
                    .zip(self.solver.analyze(&root, needed).ok()?.value);
                scores
                    .filter_map(|(column, score)| Some((play(column), value(score?, &root))))
                    .collect()
            }
        };
        let best = Choice {
            play: play(column),
            value: value(own_score, &root),
            depth: own_score.plays_to_end(&root) as u32,
            line: self.line(root, column, spare),
            nodes: self.solver.nodes() - nodes_before,
        };
        Some(Analysis { best, values })
    }

    /// The position as the solver takes it, unless it is too early to try.
    fn root(
        &self,
        position: &Position,
        player: Player,
        deadline: Option<Instant>,
    ) -> Option<solver::Position> {
        let mut unwinding = Unwinding::new(position, deadline);
        if self.size != Size::STANDARD && self.size.cells() - unwinding.discs() > LATE {
            return None;
        }
        solver::Position::from_columns(self.size, unwinding.order(player.opponent())?).ok()
    }

    /// The columns that do not keep a draw. They lose, at the latest to the last disc.
    fn short_of_a_draw(
        &self,
        root: &solver::Position,
        drawing: &[solver::Column],
    ) -> Vec<(Play, Value)> {
        let latest = (self.size.cells() - root.discs()) as u32 / 2;
        let losing = self
            .size
            .columns()
            .filter(|&c| root.can_play(c) && !drawing.contains(&c));
        losing
            .map(|c| {
                (
                    play(c),
                    Value::Loss(if gives_away(root, c) { 1 } else { latest }),
                )
            })
            .collect()
    }

    /// Among the best columns, or in a lost position among all that do not lose at once, the one
    /// that leaves the most wrong replies, and then the one that lasts longest.
    fn trickiest(
        &self,
        root: &solver::Position,
        score: Score,
        best: &[solver::Column],
        limits: Limits,
    ) -> (solver::Column, Score) {
        let mut columns = best.to_vec();
        if score.outcome() == Outcome::Loss {
            let others = self.size.columns().filter(|c| !best.contains(c));
            columns.extend(others.filter(|&c| root.can_play(c) && !gives_away(root, c)));
        }
        let mut chosen = (best[0], score);
        if columns.len() == 1 {
            return chosen;
        }
        let mut most = None;
        for column in columns {
            let Some(wrong) = root
                .play(column)
                .ok()
                .and_then(|next| self.wrong_replies(&next, score, limits))
            else {
                break;
            };
            if most.is_some_and(|most| wrong < most) {
                continue;
            }
            let Some(own) = self.score_of(root, column, limits) else {
                break;
            };
            if (Some(wrong), own) > (most, chosen.1) {
                (most, chosen) = (Some(wrong), (column, own));
            }
        }
        chosen
    }

    /// How many replies throw away the opponent's win or draw, or hasten their loss.
    fn wrong_replies(
        &self,
        next: &solver::Position,
        score: Score,
        limits: Limits,
    ) -> Option<usize> {
        if score.outcome() == Outcome::Win {
            let replies = self.size.columns().filter(|&c| next.can_play(c)).count();
            return Some(replies - self.solver.best_columns(next, limits).ok()?.value.1.len());
        }
        let outcomes = self.solver.analyze_weak(next, limits).ok()?.value;
        Some(
            outcomes
                .into_iter()
                .flatten()
                .filter(|&outcome| outcome < (-score).outcome())
                .count(),
        )
    }

    /// The score of a column that does not win on the spot.
    fn score_of(
        &self,
        root: &solver::Position,
        column: solver::Column,
        limits: Limits,
    ) -> Option<Score> {
        Some(
            -self
                .solver
                .solve(&root.play(column).ok()?, limits)
                .ok()?
                .value,
        )
    }

    /// Perfect play after a column, as far as it is cheap to find.
    fn line(
        &self,
        mut position: solver::Position,
        mut column: solver::Column,
        limits: Limits,
    ) -> Vec<Play> {
        let mut line = vec![play(column)];
        while let Ok(next) = position.play(column)
            && let Ok(solved) = self.solver.best_columns(&next, limits.nodes(LINE_NODES))
            && let Some(reply) = self.natural(&next, &solved.value.1)
        {
            (position, column) = (next, reply);
            line.push(play(column));
        }
        line
    }

    /// Of equal columns, the one that a person would play: a block, or else the most central.
    fn natural(
        &self,
        position: &solver::Position,
        columns: &[solver::Column],
    ) -> Option<solver::Column> {
        let blocks = |column: solver::Column| {
            let elsewhere = self.size.columns().filter(|&other| other != column);
            elsewhere
                .filter_map(|other| position.play(other).ok())
                .any(|next| next.wins_with(column))
        };
        let off_centre =
            |column: solver::Column| (2 * column.index() + 1).abs_diff(self.size.cols());
        columns
            .iter()
            .copied()
            .min_by_key(|&column| (!blocks(column), off_centre(column)))
    }
}

fn play(column: solver::Column) -> Play {
    Play::ordinary(Column::from_index(column.index()))
}

fn value(score: Score, position: &solver::Position) -> Value {
    let winners_plays = score.plays_to_end(position).div_ceil(2) as u32;
    match score.outcome() {
        Outcome::Win => Value::Win(winners_plays),
        Outcome::Draw => Value::Tie,
        Outcome::Loss => Value::Loss(winners_plays),
    }
}

/// Whether the opponent wins on the spot after this column.
fn gives_away(root: &solver::Position, column: solver::Column) -> bool {
    root.play(column)
        .is_ok_and(|next| root.size().columns().any(|reply| next.wins_with(reply)))
}
