//! Stopping a long search, and going on from its checkpoint.

use gridwright_solver::{Checkpoint, CheckpointError, Limits, Options, Position, Size, SolveError};

use crate::searcher;

const VERSION_1: &str = include_str!("checkpoint-1.txt");

/// The second player wins this grid, which takes a few million nodes to prove.
fn grid() -> Size {
    Size::new(8, 6).unwrap()
}

#[test]
fn a_resumed_search_skips_what_was_proved() {
    let empty = Position::empty(grid());
    let fresh = || searcher(grid(), Options::default());
    let whole = fresh().solve_weak(&empty, Limits::NONE).unwrap();
    assert_eq!(whole.value.value(), -1);

    let (stopped, mut checkpoint) = (fresh(), Checkpoint::default());
    let stop = stopped.solve_weak(&empty, Limits::NONE.nodes(whole.nodes * 9 / 10));
    assert_eq!(stop, Err(SolveError::OutOfNodes));
    stopped.save_to(&mut checkpoint);

    let resumed = fresh();
    resumed.resume_from(&checkpoint.to_string().parse().unwrap());
    let rest = resumed.solve_weak(&empty, Limits::NONE).unwrap();
    assert_eq!(rest.value, whole.value);
    assert!(rest.nodes < whole.nodes / 2, "{rest:?} of {whole:?}");
}

#[test]
fn a_checkpoint_of_version_1_opens_however_it_was_saved() {
    let checkpoint: Checkpoint = VERSION_1.parse().unwrap();
    assert_eq!(checkpoint.to_string(), VERSION_1.replace('\r', ""));
    let loose = format!("\n{}\n", VERSION_1.replace('\n', " \r\n\r\n"));
    assert_eq!(loose.parse(), Ok(checkpoint.clone()));

    let solver = searcher(grid(), Options::default());
    solver.resume_from(&checkpoint);
    let solved = solver.solve_weak(&Position::empty(grid()), Limits::NONE.nodes(1_000_000));
    assert_eq!(solved.unwrap().value.value(), -1);
}

#[test]
fn a_solver_leaves_the_proofs_of_other_sizes_alone() {
    let mut checkpoint: Checkpoint = VERSION_1.parse().unwrap();
    let other = searcher(Size::new(6, 8).unwrap(), Options::default());
    other.resume_from(&checkpoint);
    other.save_to(&mut checkpoint);
    assert_eq!(Ok(checkpoint), VERSION_1.parse());
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let cause = |text: &str| text.parse::<Checkpoint>().unwrap_err();
    assert_eq!(cause("{}"), CheckpointError::NotACheckpoint);
    assert_eq!(
        cause("gridwright checkpoint 2"),
        CheckpointError::Version(2)
    );
    for line in [
        "8x6 0 1 0 63",
        "8x6 1 1 0 63 9",
        "8x6 0 2 0 63 9",
        "8x6 0 1 1 0 9",
        "8x6 0 1 0 64 9",
        "64x64 0 1 0 63 9",
        "8x6 0 ffffffffffffffffffffffffffffffff 0 63 9",
    ] {
        let text = format!("gridwright checkpoint 1\n8x6 0 1 0 63 9\n{line}");
        assert_eq!(cause(&text), CheckpointError::Line(3), "{line}");
    }
}
