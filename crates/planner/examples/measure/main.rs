//! Times the `gridwright` program as a whole process. `docs/benchmarks.md` has the results.
//!
//! ```text
//! measure PROGRAM maps FOLDER [PEER...]   each NAME.map, with NAME.queries and NAME.costs
//! measure PROGRAM world NAME...           each NAME.json, with NAME.queries
//! measure PROGRAM growth COUNT...         random worlds of so many obstacles
//! measure PROGRAM hard                    single worlds that are hard in one way each
//! ```
//!
//! A peer is a command. It is given the map and the queries, and prints a JSON object with
//! `prepare_seconds` and `query_seconds`.

mod maps;
mod program;
mod worlds;

use program::Program;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let usage = "usage: measure PROGRAM maps|world|growth|hard ...";
    let (path, task) = arguments.split_first().ok_or(usage)?;
    let program = Program::new(path)?;
    match task {
        ["maps", folder, peer @ ..] => maps::measure(&program, folder, peer),
        ["world", names @ ..] => worlds::given(&program, names),
        ["growth", counts @ ..] => worlds::growth(&program, counts),
        ["hard"] => worlds::hard(&program),
        _ => Err(usage.into()),
    }
}
