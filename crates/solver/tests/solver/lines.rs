//! The books of lines for 7×7 and 6×8.

use gridwright_solver::{Limits, Options, Outcome, Position, Size, Solver};

use crate::searcher;

/// Each position in the book, and each one where a line has just ended.
fn lines(solver: &Solver, size: Size) -> [Vec<Position>; 2] {
    let replies = |from: Position| size.columns().flat_map(move |column| from.play(column));
    let empty = Position::empty(size);
    let mut pending = Vec::from_iter(replies(empty).chain([empty]));
    let [mut inside, mut ends] = [Vec::new(), Vec::new()];
    while let Some(position) = pending.pop() {
        let Some(outcome) = solver.book_outcome(&position) else {
            assert_eq!((position, size.cols()), (empty, 8));
            continue;
        };
        if !solver.is_in_book(&position) {
            ends.push(position);
        } else if !inside.contains(&position) {
            let solved = solver.column_for(&position, outcome, Limits::NONE.nodes(0));
            let (column, score) = solved.unwrap().value.unwrap();
            assert_eq!(score.outcome(), outcome);
            pending.extend(replies(position.play(column).unwrap()));
            inside.push(position);
        }
    }
    [inside, ends]
}

/// A book is right if every end of its lines is. `GRIDWRIGHT_ROUNDS=40` checks them all.
#[test]
fn where_a_line_ends_a_short_search_keeps_the_outcome() {
    let rounds = std::env::var("GRIDWRIGHT_ROUNDS").map_or(1, |text| text.parse().unwrap());
    for (rows, cols, outcome) in [(7, 7, Outcome::Draw), (6, 8, Outcome::Win)] {
        let size = Size::new(rows, cols).unwrap();
        let [inside, ends] = lines(&Solver::new(size, Options::default()).unwrap(), size);
        assert!(inside.len() > 20 && ends.len() > inside.len());
        for end in ends.iter().step_by(40_usize.div_ceil(rounds)) {
            let solver = searcher(size, Options::default());
            let solved = solver.column_for(end, outcome, Limits::NONE.nodes(3_000_000));
            assert!(solved.unwrap().value.is_some(), "{end:?}");
        }
    }
}

#[test]
fn a_book_promises_nothing_off_its_lines() {
    let size = Size::new(6, 8).unwrap();
    let solver = Solver::new(size, Options::default()).unwrap();
    for plays in ["empty", "44", "414", "41481"] {
        let position = Position::parse(size, plays).unwrap();
        assert_eq!(solver.book_outcome(&position), None, "{plays}");
    }
    let first = Position::parse(size, "4").unwrap();
    assert_eq!(solver.book_outcome(&first), Some(Outcome::Win));
    assert_eq!(
        searcher(size, Options::default()).book_outcome(&first),
        None
    );
}
