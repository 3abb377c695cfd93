//! Measures how long `analyze` can take on 6×7 with the book, on one thread and from an empty table.
//!
//! It tries 1,000 random positions of 0 to 14 discs, and then every position up to 16 discs on 200
//! lines of best play. Those start from 0 to 4 random discs, and choose among equal plays by lot.

use std::collections::HashSet;
use std::error::Error;
use std::time::{Duration, Instant};

use gridwright_solver::{Column, Limits, Options, Position, Size, Solver};
use rand::prelude::*;
use rand_pcg::Pcg64;

type Failure = Box<dyn Error>;

fn main() -> Result<(), Failure> {
    let mut random = Pcg64::seed_from_u64(0);
    let positions: Vec<_> = (0..1000)
        .map(|index| random_position(index % 15, &mut random))
        .collect();
    report("random positions", positions)?;

    let guide = Solver::new(Size::STANDARD, Options::default())?;
    let mut positions = HashSet::new();
    for line in 0..200 {
        let mut next = Some(random_position(line % 5, &mut random));
        while let Some(position) = next.filter(|position| position.discs() <= 16) {
            positions.insert(position);
            let (_, best) = guide.best_columns(&position, Limits::NONE)?.value;
            next = best
                .choose(&mut random)
                .and_then(|&column| position.play(column).ok());
        }
    }
    report("lines of best play", positions)
}

fn random_position(discs: usize, random: &mut Pcg64) -> Position {
    loop {
        let mut columns = (0..discs).map(|_| Column::from_index(random.random_range(0..7)));
        if let Ok(position) = columns.try_fold(Position::empty(Size::STANDARD), Position::play) {
            return position;
        }
    }
}

fn report(name: &str, positions: impl IntoIterator<Item = Position>) -> Result<(), Failure> {
    let mut costs = Vec::new();
    for position in positions {
        let start = Instant::now();
        let solved =
            Solver::new(Size::STANDARD, Options::default())?.analyze(&position, Limits::NONE)?;
        costs.push((start.elapsed(), solved.nodes, position.discs()));
    }
    costs.sort();
    let time_at = |percent: usize| -> Duration { costs[(costs.len() - 1) * percent / 100].0 };
    let (worst, nodes, discs) = costs[costs.len() - 1];
    println!(
        "{} {name}: median {:.1?}, 99% {:.0?}, worst {worst:.0?} ({nodes} nodes, {discs} discs)",
        costs.len(),
        time_at(50),
        time_at(99),
    );
    Ok(())
}
