//! Every processor searches the very same nodes. `.ci/systems` runs this on NEON too, and the
//! browser tests give the same file to the WebAssembly build.

use gridwright_solver::{Limits, Options, Position, Size, Solver};

#[test]
fn each_compiled_shape_searches_the_recorded_nodes() {
    let mut found = String::new();
    let recorded = include_str!("nodes.txt");
    for line in recorded.lines() {
        let [rows, cols, plays, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("a line has rows, columns, plays, a score and nodes");
        };
        let size = Size::new(rows.parse().unwrap(), cols.parse().unwrap()).unwrap();
        let solver = Solver::new(size, Options::default().book(false)).unwrap();
        let position = Position::parse(size, plays).unwrap();
        let solved = solver.solve(&position, Limits::NONE).unwrap();
        found += &format!("{rows} {cols} {plays} {} {}\n", solved.value, solved.nodes);
    }
    assert_eq!(found, recorded.replace('\r', ""));
}
