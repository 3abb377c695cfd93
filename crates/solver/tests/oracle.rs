//! The solver against a plain search over the rules, which prunes nothing.

#[path = "oracle/deep.rs"]
mod deep;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use gridwright_rules::{self as rules, Play, Rules, Status, Variant};
use gridwright_solver::{Column, Instructions, Limits, Options, Outcome, Position, Size, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// The score of each column of a position, and its number of plays to the end.
struct Truth {
    position: Position,
    columns: Vec<Option<i32>>,
    score: i32,
    plays: usize,
}

/// The truth of every position that can follow one, by its grid.
#[derive(Default)]
struct Oracle {
    index: HashMap<rules::Grid, usize>,
    truths: Vec<Truth>,
}

fn play(column: Column) -> Play {
    Play::ordinary(rules::Column::from_index(column.index()))
}

impl Oracle {
    fn after(size: Size, columns: &[Column]) -> Self {
        let rules = Rules::any_size(Variant::Connect4, size.rows(), size.cols()).unwrap();
        let mut model = rules::Position::new(rules);
        for &column in columns {
            model.play(play(column)).unwrap();
        }
        let mut oracle = Self::default();
        oracle.search(
            &model,
            columns
                .iter()
                .copied()
                .try_fold(Position::empty(size), Position::play)
                .unwrap(),
        );
        oracle
    }

    fn search(&mut self, model: &rules::Position, position: Position) -> (i32, usize) {
        if let Some(&index) = self.index.get(model.grid()) {
            return (self.truths[index].score, self.truths[index].plays);
        }
        let left = position.size().cells() - position.discs();
        let mut value = |column| {
            let next = model.after(play(column)).ok();
            let wins = next
                .as_ref()
                .is_some_and(|next| matches!(next.status(), Status::Won(_)));
            assert_eq!(
                (position.can_play(column), position.wins_with(column)),
                (next.is_some(), wins)
            );
            if wins {
                return Some((1 + (left as i32 - 1) / 2, 1));
            }
            let (score, plays) = self.search(&next?, position.play(column).unwrap());
            Some((-score, plays + 1))
        };
        let values: Vec<_> = position.size().columns().map(&mut value).collect();
        let (score, plays) = values.iter().flatten().copied().max().unwrap_or((0, 0));
        let columns = values
            .iter()
            .map(|value| value.map(|(score, _)| score))
            .collect();
        self.index.insert(model.grid().clone(), self.truths.len());
        self.truths.push(Truth {
            position,
            columns,
            score,
            plays,
        });
        (score, plays)
    }

    /// Asks one solver about every position, so that each meets proofs made for the others.
    fn check(&self, options: Options) {
        let solver = Solver::new(self.truths[0].position.size(), options).unwrap();
        for truth in self.truths.iter().rev() {
            let score = solver.solve(&truth.position, Limits::NONE).unwrap().value;
            let found = (score.value(), score.plays_to_end(&truth.position));
            assert_eq!(found, (truth.score, truth.plays), "{:?}", truth.position);
        }
        for truth in self.truths.iter().rev().step_by(7) {
            truth.check_other_questions(&solver);
        }
    }
}

impl Truth {
    fn check_other_questions(&self, solver: &Solver) {
        let (position, none) = (&self.position, Limits::NONE);
        assert_eq!(
            solver.solve_weak(position, none).unwrap().value.value(),
            self.score.signum()
        );
        for outcome in [Outcome::Loss, Outcome::Draw, Outcome::Win] {
            let sure = solver.column_for(position, outcome, none).unwrap().value;
            let can_play = self.columns.iter().any(Option::is_some);
            let is_possible = can_play && self.score.signum() >= outcome.value();
            assert_eq!(sure.is_some(), is_possible, "{position:?}");
            if let Some((column, score)) = sure {
                assert!(score.outcome() >= outcome);
                assert!(self.columns[column.index()] >= Some(score.value()));
            }
        }
        let signs = solver.analyze_weak(position, none).unwrap().value;
        let (_, best) = solver.best_columns(position, none).unwrap().value;
        let scores = solver.analyze(position, none).unwrap().value;
        for (index, &truth) in self.columns.iter().enumerate() {
            assert_eq!(
                signs[index].map(|sign| sign.value()),
                truth.map(i32::signum)
            );
            assert_eq!(scores[index].map(|score| score.value()), truth);
            assert_eq!(
                best.contains(&Column::from_index(index)),
                truth == Some(self.score)
            );
        }
    }
}

/// A random game that leaves `left` cells, and no win on the spot along the way. It leans to a
/// pattern without lines, since a large grid would never fill by chance alone.
fn late_game(size: Size, left: usize, random: &mut Pcg64) -> Vec<Column> {
    let mut freedom = 1.0;
    loop {
        let (mut position, mut columns) = (Position::empty(size), Vec::new());
        while position.discs() + left < size.cells() {
            let is_quiet = |next: Position| !size.columns().any(|column| next.wins_with(column));
            let mut choices: Vec<_> = size
                .columns()
                .filter(|&column| position.play(column).is_ok_and(is_quiet))
                .collect();
            let fits = |column: &Column| {
                let height = columns.iter().filter(|&played| played == column).count();
                (height + column.index() / 2 + columns.len()).is_multiple_of(2)
            };
            if !random.random_bool(freedom) && choices.iter().any(fits) {
                choices.retain(fits);
            }
            let Some(&column) = choices.choose(random) else {
                break;
            };
            position = position.play(column).unwrap();
            columns.push(column);
        }
        if position.discs() + left == size.cells() {
            return columns;
        }
        freedom *= 0.9;
    }
}

fn set_ups() -> [Options; 4] {
    let options = Options::default().book(false).memory(200_000);
    [
        options,
        options.instructions(Instructions::Portable),
        options.instructions(Instructions::Avx2).memory(0),
        options.memory(4_000).threads(NonZeroUsize::new(5).unwrap()),
    ]
}

fn check_late_game(size: Size, left: usize, seed: u64) {
    let oracle = Oracle::after(
        size,
        &late_game(size, left, &mut Pcg64::seed_from_u64(seed)),
    );
    set_ups()
        .into_iter()
        .for_each(|options| oracle.check(options));
}

#[test]
fn every_position_of_the_smallest_grid() {
    let oracle = Oracle::after(Size::new(4, 4).unwrap(), &[]);
    assert_eq!(oracle.truths.len(), 139_625);
    oracle.check(Options::default());
}

#[test]
fn late_positions_of_every_size() {
    let sizes: Vec<_> = (0..40)
        .flat_map(|rows| (0..40).filter_map(move |cols| Size::new(rows, cols).ok()))
        .collect();
    assert_eq!(sizes.len(), 157);
    for (size, seed) in sizes.into_iter().zip(0..) {
        check_late_game(size, 8, seed);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(4),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn middle_games_of_small_grids(rows in 4..=6_usize, cols in 4..=6_usize, seed: u64) {
        check_late_game(Size::new(rows, cols).unwrap(), 13, seed);
    }

    #[test]
    fn late_games_of_the_standard_grid(seed: u64) {
        check_late_game(Size::STANDARD, 14, seed);
    }

    #[test]
    fn late_games_of_wide_boards(rows in 7..=10_usize, cols in 8..=11_usize, seed: u64) {
        check_late_game(Size::new(rows, cols).unwrap(), 12, seed);
    }
}
