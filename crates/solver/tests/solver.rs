//! Searches too long for a plain one to check: their agreement, their limits, and the book.

#[path = "solver/checkpoints.rs"]
mod checkpoints;
#[path = "solver/lines.rs"]
mod lines;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use gridwright_solver::{
    Column, Instructions, Limits, Options, Position, Size, SolveError, Solver,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn searcher(size: Size, options: Options) -> Solver {
    Solver::new(size, options.book(false)).unwrap()
}

fn threads(count: usize) -> Options {
    Options::default().threads(NonZeroUsize::new(count).unwrap())
}

fn score(solver: &Solver, position: &Position) -> i32 {
    solver.solve(position, Limits::NONE).unwrap().value.value()
}

fn random_positions(size: Size, discs: usize, count: usize) -> Vec<Position> {
    let mut random = Pcg64::seed_from_u64(discs as u64);
    let game = || {
        (0..discs)
            .map(|_| Column::from_index(random.random_range(0..size.cols())))
            .try_fold(Position::empty(size), Position::play)
    };
    std::iter::repeat_with(game).flatten().take(count).collect()
}

#[test]
fn the_empty_standard_grid_is_won_with_the_last_disc_but_one() {
    let empty = Position::empty(Size::STANDARD);
    let score = searcher(Size::STANDARD, threads(2))
        .solve(&empty, Limits::NONE)
        .unwrap()
        .value;
    assert_eq!((score.value(), score.plays_to_end(&empty)), (1, 41));
}

#[test]
fn small_empty_grids_have_their_known_outcomes() {
    for (rows, cols, sign) in [
        (4, 5, 0),
        (5, 5, 0),
        (6, 4, 0),
        (4, 6, -1),
        (4, 7, 0),
        (6, 5, 0),
    ] {
        let size = Size::new(rows, cols).unwrap();
        assert_eq!(
            score(&searcher(size, threads(3)), &Position::empty(size)).signum(),
            sign,
            "{size:?}"
        );
    }
}

#[test]
fn the_instructions_that_this_processor_has_visit_the_same_nodes() {
    for (size, discs) in [
        (Size::STANDARD, 12),
        (Size::new(5, 9).unwrap(), 20),
        (Size::new(12, 5).unwrap(), 24),
        (Size::new(8, 8).unwrap(), 30),
    ] {
        let positions = random_positions(size, discs, 30);
        let search = |set| {
            let solver = searcher(size, Options::default().instructions(set));
            let solve = |position| solver.solve(position, Limits::NONE).unwrap();
            // A processor that lacks a set falls back on a lesser one.
            (solver.instructions() == set).then(|| positions.iter().map(solve).collect::<Vec<_>>())
        };
        let portable = search(Instructions::Portable).unwrap();
        assert!(portable.iter().any(|solved| solved.nodes > 1_000));
        for set in [Instructions::Avx2, Instructions::Avx512] {
            assert_eq!(
                search(set).as_ref(),
                has(set).then_some(&portable),
                "{set} on {size:?}"
            );
        }
    }
}

/// Whether this processor has a set of vector instructions.
fn has(set: Instructions) -> bool {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        return match set {
            Instructions::Avx512 => is_x86_feature_detected!("avx512vbmi2"),
            _ => is_x86_feature_detected!("avx2"),
        };
    }
    set == Instructions::Portable
}

#[test]
fn teams_and_callers_that_crowd_one_table_agree_with_a_fresh_search() {
    for (size, discs) in [
        (Size::STANDARD, 12),
        (Size::new(5, 6).unwrap(), 5),
        (Size::new(12, 5).unwrap(), 32),
    ] {
        let positions = random_positions(size, discs, 24);
        let fresh: Vec<_> = positions
            .iter()
            .map(|position| score(&searcher(size, threads(1)), position))
            .collect();
        for bytes in [20_000, 5_000_000] {
            let solver = &searcher(size, threads(8).memory(bytes));
            thread::scope(|scope| {
                for (positions, fresh) in positions.chunks(8).zip(fresh.chunks(8)) {
                    scope.spawn(move || {
                        assert_eq!(
                            positions
                                .iter()
                                .map(|position| score(solver, position))
                                .collect::<Vec<_>>(),
                            fresh
                        );
                    });
                }
            });
        }
    }
}

#[test]
fn each_limit_stops_a_search_that_would_never_end() {
    let size = Size::new(9, 12).unwrap();
    let (solver, empty) = (searcher(size, threads(3)), Position::empty(size));
    assert_eq!(
        solver.solve(&empty, Limits::NONE.nodes(20_000)),
        Err(SolveError::OutOfNodes)
    );
    assert_eq!(
        solver.analyze(&empty, Limits::NONE.deadline(Instant::now())),
        Err(SolveError::OutOfTime)
    );

    let (cancel, before) = (AtomicBool::new(false), solver.nodes());
    thread::scope(|scope| {
        let search = scope.spawn(|| solver.solve(&empty, Limits::NONE.cancel(&cancel)));
        while solver.nodes() < before + 20_000 {
            thread::yield_now();
        }
        cancel.store(true, Ordering::Relaxed);
        assert_eq!(search.join().unwrap(), Err(SolveError::Cancelled));
    });
}

#[test]
fn a_stopped_search_leaves_only_true_proofs() {
    for position in random_positions(Size::STANDARD, 10, 8) {
        let solver = searcher(Size::STANDARD, threads(2));
        for nodes in [1, 1_000, 10_000] {
            let _ = solver.solve(&position, Limits::NONE.nodes(nodes));
        }
        assert_eq!(
            score(&solver, &position),
            score(&searcher(Size::STANDARD, threads(1)), &position)
        );
    }
}

#[test]
fn another_size_and_an_impossible_table_are_errors() {
    let small = Position::empty(Size::new(4, 4).unwrap());
    let solver = searcher(Size::STANDARD, threads(1));
    assert_eq!(
        solver.solve(&small, Limits::NONE),
        Err(SolveError::WrongSize)
    );
    for bytes in [usize::MAX, usize::MAX / 2] {
        let error = Solver::new(Size::STANDARD, Options::default().memory(bytes)).unwrap_err();
        assert!(error.to_string().starts_with("cannot allocate a table of"));
    }
}

#[test]
fn a_weak_solve_never_costs_more_than_a_full_one() {
    for position in random_positions(Size::STANDARD, 14, 50) {
        let full = searcher(Size::STANDARD, threads(1))
            .solve(&position, Limits::NONE)
            .unwrap();
        let weak = searcher(Size::STANDARD, threads(1))
            .solve_weak(&position, Limits::NONE)
            .unwrap();
        assert!(weak.value == full.value.outcome() && weak.nodes <= full.nodes);
    }
}

#[test]
fn a_sample_of_the_book_agrees_with_the_search() {
    let book = Solver::new(Size::STANDARD, Options::default()).unwrap();
    let searcher = searcher(Size::STANDARD, threads(1));
    for (discs, count) in [(8, 5), (9, 10), (10, 20), (11, 40), (12, 300)] {
        for position in random_positions(Size::STANDARD, discs, count) {
            let read = book.solve(&position, Limits::NONE.nodes(0)).unwrap().value;
            assert_eq!(read.value(), score(&searcher, &position), "{position:?}");
        }
    }
}

#[test]
fn each_early_score_in_the_book_is_that_of_its_best_play() {
    let book = Solver::new(Size::STANDARD, Options::default()).unwrap();
    for position in (0..12).flat_map(|discs| random_positions(Size::STANDARD, discs, 300)) {
        let columns = book
            .analyze(&position, Limits::NONE.nodes(0))
            .unwrap()
            .value;
        assert_eq!(
            columns.into_iter().flatten().max().unwrap().value(),
            score(&book, &position)
        );
    }
}
