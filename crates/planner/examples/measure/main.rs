//! Times the `gridwright` program and the planner. `docs/benchmarks.md` has the results.
//!
//! ```text
//! measure PROGRAM maps FOLDER [PEER...]   each NAME.map, with NAME.queries and NAME.costs
//! measure PROGRAM scen FOLDER [PEER...]   each NAME.map, with NAME.map.scen and diagonal steps
//! measure PROGRAM random MOVES FOLDER [PEER...]   the library between random cells of each NAME.map
//! measure PROGRAM weighted                the library on ground of many costs
//! measure PROGRAM batches SIDE            the library on batches of any length
//! measure PROGRAM large                   short queries and changes on large grids
//! measure PROGRAM world NAME...           each NAME.json, with NAME.queries
//! measure PROGRAM growth COUNT...         random worlds of so many obstacles
//! measure PROGRAM hard                    single worlds that are hard in one way each
//! ```
//!
//! A peer is a command, in one argument. It is given the map and the queries, and prints a JSON
//! object with `query_seconds`, the mean time of a query.

mod cliffs;
mod grids;
mod maps;
mod program;
mod random;
mod worlds;

use gridwright_planner::Moves;
use program::Program;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let usage =
        "usage: measure PROGRAM maps|scen|random|weighted|batches|large|world|growth|hard ...";
    let (path, task) = arguments.split_first().ok_or(usage)?;
    let program = Program::new(path)?;
    match task {
        ["maps", folder, peers @ ..] => maps::measure(&program, folder, Moves::Four, peers),
        ["scen", folder, peers @ ..] => maps::measure(&program, folder, Moves::Eight, peers),
        ["random", moves, folder, peers @ ..] => {
            random::measure(&program, folder, moves.parse()?, peers)
        }
        ["weighted"] => grids::weighted(),
        ["batches", side] => cliffs::batches(side.parse()?),
        ["large"] => cliffs::large(&program),
        ["world", names @ ..] => worlds::given(&program, names),
        ["growth", counts @ ..] => worlds::growth(&program, counts),
        ["hard"] => worlds::hard(&program),
        _ => Err(usage.into()),
    }
}
