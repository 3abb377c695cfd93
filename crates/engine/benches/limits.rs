//! How well `best` keeps to its time and to a cancellation, and how soon it sees a win in two,
//! on grids up to the largest.
//!
//! `cargo bench -p gridwright-engine --features lab --bench limits`

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use gridwright_engine::{Effort, Engine, Value, lab};
use gridwright_rules::{Column, Level, Play, Position, Rules, Variant};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

static NEVER: AtomicBool = AtomicBool::new(false);

/// The positions that are timed on each grid.
const SAMPLES: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    println!("grid, line: most over 1 ms, over 100 ms, to cancel; wins in two, slowest");
    for (rows, cols, line) in [
        (6, 7, 4),
        (8, 9, 7),
        (16, 16, 5),
        (64, 64, 4),
        (64, 64, 8),
        (64, 64, 32),
        (64, 64, 64),
    ] {
        let rules = Rules::new(Variant::LineUp, rows, cols)?.with_win_length(line)?;
        let positions = positions(rules);
        let worst = |measure: &dyn Fn(&Position) -> Duration| {
            positions.iter().map(measure).max().unwrap_or_default()
        };
        let [brief, long] = [1, 100]
            .map(Duration::from_millis)
            .map(|time| worst(&|at| think(at, time).1.saturating_sub(time)));
        let cancel = worst(&time_to_cancel);
        // The search ends when it has a win in two, so a patient one shows how long that takes.
        let patient = positions
            .iter()
            .filter(|_| line <= 8)
            .map(|at| think(at, Duration::from_millis(300)));
        let wins: Vec<Duration> = patient
            .filter(|(value, _)| *value == Some(Value::Win(2)))
            .map(|(_, time)| time)
            .collect();
        let slowest = wins
            .iter()
            .max()
            .map_or("none".to_owned(), |time| format!("{time:.1?}"));
        println!(
            "{rows}×{cols}, {line}: {brief:.1?}, {long:.1?}, {cancel:.1?}; {}, {slowest}",
            wins.len()
        );
    }
    Ok(())
}

fn engine(time: Duration) -> Engine {
    Engine::new(Effort::new(time, Effort::default().threads))
}

/// The time of a whole engine's life, with the making and freeing of its table.
fn think(position: &Position, time: Duration) -> (Option<Value>, Duration) {
    let start = Instant::now();
    let choice = engine(time).choose(position, Level::Best, 0, &NEVER);
    (choice.map(|choice| choice.value), start.elapsed())
}

fn time_to_cancel(position: &Position) -> Duration {
    let (cancel, mut engine) = (AtomicBool::new(false), engine(Duration::from_secs(1)));
    let cancelled = thread::scope(|scope| {
        scope.spawn(|| engine.choose(position, Level::Best, 0, &cancel));
        thread::sleep(Duration::from_millis(20));
        cancel.store(true, Ordering::Relaxed);
        Instant::now()
    });
    cancelled.elapsed()
}

/// Positions from all through a random game of ordinary discs in which no threat is ever made.
fn positions(rules: Rules) -> Vec<Position> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut game = vec![Position::new(rules)];
    while let Some(position) = game.last() {
        let mut columns: Vec<Column> = position.grid().columns().collect();
        columns.shuffle(&mut rng);
        let mut next = columns
            .into_iter()
            .filter_map(|column| position.after(Play::ordinary(column)).ok());
        let Some(next) = next.find(lab::is_quiet) else {
            break;
        };
        game.push(next);
    }
    let step = game.len().div_ceil(SAMPLES);
    game.into_iter().step_by(step).collect()
}
