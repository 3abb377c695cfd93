//! The solver alone, without its book, for the browser's benchmark and its test of node counts.

use std::cell::RefCell;

use gridwright_solver::{DataFile, Limits, Options, Position, Size, Solver};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static SOLVER: RefCell<Option<(Size, Solver)>> = RefCell::default();
}

/// Makes room for the next call's bytes, and gives their address.
#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Takes those bytes as the network of the larger grids.
#[unsafe(no_mangle)]
pub extern "C" fn supply() {
    DataFile::Network.supply(INPUT.take());
}

/// Starts with an empty table.
#[unsafe(no_mangle)]
pub extern "C" fn start(rows: usize, cols: usize) {
    let size = Size::new(rows, cols).expect("a valid size");
    let solver = Solver::new(size, Options::default().book(false)).expect("enough memory");
    SOLVER.set(Some((size, solver)));
}

/// The score of the position in those bytes.
#[unsafe(no_mangle)]
pub extern "C" fn solve() -> i32 {
    SOLVER.with_borrow(|started| {
        let (size, solver) = started.as_ref().expect("it was started");
        let position = Position::parse(*size, &String::from_utf8_lossy(&INPUT.take()));
        let solved = solver.solve(&position.expect("a valid position"), Limits::NONE);
        solved.expect("it has no limits").value.value()
    })
}

/// The nodes since the start.
#[unsafe(no_mangle)]
pub extern "C" fn nodes() -> f64 {
    SOLVER.with_borrow(|started| started.as_ref().map_or(0, |(_, solver)| solver.nodes()) as f64)
}
