//! Perfect Connect 4, through the solver.

mod outcome;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use gridwright_rules::{Cell, Column, Play, Player, Position, Row, Rules};
use gridwright_solver::Instant;
use gridwright_solver::{self as solver, Limits, Options, Outcome, Score, Side, Size, Solver};
use rand::seq::SliceRandom;

use crate::analysis::SearchResult;
use crate::budget::Budget;
use crate::memory::largest_table;
use crate::random::Generator;
use crate::search::Focus;
use crate::{Choice, Value};

/// On other grids than 6×7, the solver is tried once no more cells than this are free, and two more
/// for each time that its nodes can be doubled from [`REACH_NODES`].
const SCORE_REACH: usize = 32;
const REACH_NODES: u64 = 50_000;
/// A search without a limit reaches no further than one with this, so that its estimates soon come.
const MOST_REACH_NODES: u64 = 30_000_000;
/// About what one thread of the solver does on such grids.
const NODES_A_SECOND: f64 = 3e6;
const TABLE_BYTES: usize = 64_000_000;
const SMALL_TABLE_BYTES: usize = 2 << 20;
/// The expected line ends at a play that takes more nodes than this to find.
const LINE_NODES: u64 = 50_000;

/// The solver for one size of grid.
pub struct Exact {
    solver: Solver,
    size: Size,
}

/// A budget that several questions to the solver share.
#[derive(Clone, Copy)]
struct SharedBudget<'a> {
    solver: &'a Solver,
    budget: Budget<'a>,
    /// The solver's count of nodes when the budget began.
    start: u64,
}

impl<'a> SharedBudget<'a> {
    /// The limits of the next question, which may take no more than `most` nodes.
    fn at_most(self, most: u64) -> Limits<'a> {
        let left = self.budget.after(self.solver.nodes() - self.start);
        limits(left.at_most(most))
    }

    fn rest(self) -> Limits<'a> {
        self.at_most(u64::MAX)
    }
}

impl Exact {
    /// A solver, if these rules are plain Connect Four on a grid that it can hold. On 6×7 it takes
    /// all of `memory`, and elsewhere it leaves half to the search.
    pub fn new(rules: Rules, threads: NonZeroUsize, memory: Option<usize>) -> Option<Self> {
        let bytes = |size| match size {
            Size::STANDARD => memory.unwrap_or(TABLE_BYTES),
            _ => memory.map_or(TABLE_BYTES, |bytes| bytes / 2),
        };
        Self::with(rules, Options::default().threads(threads), bytes)
    }

    /// A small solver without the opening book, on one thread. What it finds within so many nodes
    /// is the same on every machine.
    pub fn without_book(rules: Rules) -> Option<Self> {
        let options = Options::default().threads(NonZeroUsize::MIN).book(false);
        Self::with(rules, options, |_| SMALL_TABLE_BYTES)
    }

    fn with(rules: Rules, options: Options, bytes: impl Fn(Size) -> usize) -> Option<Self> {
        let size = Size::new(rules.rows(), rules.cols())
            .ok()
            .filter(|_| rules.is_plain())?;
        let allocate = |bytes| Solver::new(size, options.memory(bytes)).ok();
        let solver = largest_table(bytes(size), allocate);
        Some(Self { solver, size })
    }

    /// Whether the grid is 6×7, where every position is solved in a moment.
    pub fn is_standard(&self) -> bool {
        self.size == Size::STANDARD
    }

    /// The position as the solver takes it, unless it is too early to try for its score.
    pub fn root(&self, position: &Position, budget: Budget) -> Option<solver::Position> {
        let root = self.convert(position)?;
        self.is_in_reach(&root, budget, SCORE_REACH).then_some(root)
    }

    /// Whether the budget allows a search to the end of the game, and gives it a fair chance.
    fn is_in_reach(&self, root: &solver::Position, budget: Budget, reach: usize) -> bool {
        let seconds = |end: Instant| end.saturating_duration_since(Instant::now()).as_secs_f64();
        let timed = |end| (seconds(end) * NODES_A_SECOND) as u64;
        let nodes = budget.deadline.map_or(u64::MAX, timed).min(budget.nodes);
        let doublings = (nodes.min(MOST_REACH_NODES) / REACH_NODES).max(1).ilog2() as usize;
        let free = self.size.cells() - root.discs();
        (self.is_standard() || free <= reach + 2 * doublings) && free <= budget.depth as usize
    }

    /// The exact value of a legal play, unless `cancel` is set.
    pub fn value_of(&self, position: &Position, play: Play, cancel: &AtomicBool) -> Option<Value> {
        let root = self.convert(position)?;
        let column = solver::Column::from_index(play.column.index());
        if root.wins_with(column) {
            return Some(Value::Win(1));
        }
        let score = self.score_of(&root, column, Limits::NONE.cancel(cancel))?;
        Some(value(score, &root))
    }

    /// The exact value of a position that goes on, unless `cancel` is set.
    pub fn value(&self, position: &Position, cancel: &AtomicBool) -> Option<Value> {
        let root = self.convert(position)?;
        let solved = self.solver.solve(&root, Limits::NONE.cancel(cancel)).ok()?;
        Some(value(solved.value, &root))
    }

    /// The columns that keep a position's win or draw, unless it is lost or the budget runs out.
    pub fn columns_keeping(&self, position: &Position, budget: Budget) -> Option<Vec<Column>> {
        let root = self.convert(position)?;
        let outcomes = self.solver.analyze_weak(&root, limits(budget)).ok()?.value;
        let best = outcomes
            .iter()
            .max()
            .filter(|&&best| best > Some(Outcome::Loss))?;
        let keeping = (0..outcomes.len()).filter(|&index| outcomes[index] == *best);
        Some(keeping.map(Column::from_index).collect())
    }

    /// Solves a position, and counts the nodes that it took even if it gave up.
    ///
    /// It gives up after half of the budget, unless it `must_finish`. The choice among equal plays
    /// and the line always keep to the budget.
    pub fn solve(
        &self,
        root: &solver::Position,
        focus: Focus,
        budget: Budget,
        must_finish: bool,
        rng: &mut Generator,
    ) -> (Option<SearchResult>, u64) {
        let spare = SharedBudget {
            solver: &self.solver,
            budget,
            start: self.solver.nodes(),
        };
        let needed = SharedBudget {
            budget: match must_finish {
                true => Budget::new(crate::Limits::NONE, budget.stop),
                false => budget.half(),
            },
            ..spare
        };
        let result = self.solve_within(root, focus, needed, spare, rng);
        (result, self.solver.nodes() - spare.start)
    }

    fn solve_within(
        &self,
        root: &solver::Position,
        focus: Focus,
        needed: SharedBudget,
        spare: SharedBudget,
        rng: &mut Generator,
    ) -> Option<SearchResult> {
        let (score, mut best) = self.solver.best_columns(root, needed.rest()).ok()?.value;
        let in_focus =
            |&column: &solver::Column| root.can_play(column) && focus.wants(play(column));
        let mut values = Vec::new();
        for column in self.size.columns().filter(in_focus) {
            let score = match best.contains(&column) {
                true => score,
                false => self.score_of(root, column, needed.rest())?,
            };
            values.push((play(column), value(score, root)));
        }
        best.shuffle(rng);
        let column = match focus {
            Focus::Best | Focus::All if value(score, root) != Value::Loss(1) => {
                self.hardest_to_answer(root, score, &best, spare)
            }
            _ => self.natural(root, &best)?,
        };
        let best = Choice {
            line: self.line(*root, column, spare),
            ..choice(root, column, score)
        };
        Some(SearchResult { best, values })
    }

    fn convert(&self, position: &Position) -> Option<solver::Position> {
        let owner = |column: solver::Column, row: usize| {
            let cell = Cell::new(Column::from_index(column.index()), Row::from_index(row));
            position.grid().owner(cell).map(|player| match player {
                Player::One => Side::First,
                Player::Two => Side::Second,
            })
        };
        solver::Position::from_board(self.size, owner).ok()
    }

    /// Of the columns with the best score, the one that leaves the most wrong replies, as far as
    /// the allowance lets it count them.
    fn hardest_to_answer(
        &self,
        root: &solver::Position,
        score: Score,
        best: &[solver::Column],
        allowance: SharedBudget,
    ) -> solver::Column {
        if let [only] = best {
            return *only;
        }
        let counted = best.iter().map_while(|&column| {
            let wrong = self.wrong_replies(&root.play(column).ok()?, score, allowance.rest())?;
            Some((wrong, column))
        });
        counted
            .max_by_key(|&(wrong, _)| wrong)
            .map_or(best[0], |(_, column)| column)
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
        let is_wrong = |outcome: &Outcome| *outcome < (-score).outcome();
        Some(outcomes.into_iter().flatten().filter(is_wrong).count())
    }

    /// The score of a column that does not win on the spot.
    fn score_of(
        &self,
        root: &solver::Position,
        column: solver::Column,
        limits: Limits,
    ) -> Option<Score> {
        let next = root.play(column).ok()?;
        Some(-self.solver.solve(&next, limits).ok()?.value)
    }

    /// Perfect play after a column, as far as it is cheap to find.
    fn line(
        &self,
        mut position: solver::Position,
        mut column: solver::Column,
        allowance: SharedBudget,
    ) -> Vec<Play> {
        let mut line = vec![play(column)];
        while let Ok(next) = position.play(column)
            && let Ok(solved) = self
                .solver
                .best_columns(&next, allowance.at_most(LINE_NODES))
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

/// A budget as the solver takes it.
fn limits(budget: Budget) -> Limits {
    let limits = Limits::NONE.cancel(budget.stop).nodes(budget.nodes);
    budget.deadline.map_or(limits, |end| limits.deadline(end))
}

/// The choice of a column with this exact score, and no line beyond it.
fn choice(root: &solver::Position, column: solver::Column, score: Score) -> Choice {
    Choice {
        play: play(column),
        value: value(score, root),
        score: score.value(),
        is_bound: false,
        depth: score.plays_to_end(root) as u32,
        line: vec![play(column)],
        nodes: 0,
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
