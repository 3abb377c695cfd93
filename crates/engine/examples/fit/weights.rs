//! Logistic regression of the targets on the features, by Newton's method.

use gridwright_engine::lab::{self, NAMES, WEIGHT_SCALE};
use gridwright_rules::{Rules, Specials};

use crate::games::Record;
use crate::{Result, loss, sigmoid};

const COUNT: usize = 2 * NAMES.len();
const STEPS: usize = 7;
/// Holds the weight of a feature that seldom varies near 0.
const RIDGE: f64 = 20.0;

/// Prints `weights.rs`.
pub fn fit(records: &[Record]) -> Result<()> {
    println!(
        "//! The weights of the features, as `examples/fit` wrote them: for the player to move, and for\n//! the opponent. `features::NAMES` says what each one counts.\n"
    );
    println!("use super::features::Features;");
    for (name, about) in [
        ("PLAIN", "a line of four without special discs"),
        ("SPECIAL", "a line of four with special discs"),
        ("LONG", "longer lines"),
    ] {
        let mut samples: Vec<([f32; COUNT], f32)> = Vec::new();
        for record in records.iter().filter(|record| family(record.rules) == name) {
            record.replay(false, |position, target| {
                let counts = lab::features(position);
                samples.extend(counts.map(|counts| {
                    (
                        std::array::from_fn(|i| counts.as_flattened()[i] as f32),
                        target,
                    )
                }));
            });
        }
        let weights =
            regress(&samples).map(|weight| (weight * 100.0 * WEIGHT_SCALE as f32).round() as i32);
        let (own, other) = weights.split_at(NAMES.len());
        println!("\n/// For {about}.\npub const {name}: Features = [{own:?}, {other:?}];");
    }
    Ok(())
}

fn family(rules: Rules) -> &'static str {
    match rules.win_length() {
        4 if rules.specials() == Specials::NONE => "PLAIN",
        4 => "SPECIAL",
        _ => "LONG",
    }
}

fn regress(samples: &[([f32; COUNT], f32)]) -> [f32; COUNT] {
    let mut weights = [0.0_f32; COUNT];
    let mut total = 0.0;
    for _ in 0..STEPS {
        // Each row holds the curvature, and in its last place the slope.
        let mut system = [[0.0_f64; COUNT + 1]; COUNT];
        for (i, row) in system.iter_mut().enumerate() {
            (row[i], row[COUNT]) = (RIDGE, RIDGE * f64::from(weights[i]));
        }
        total = 0.0;
        for (counts, target) in samples {
            let expected = sigmoid(
                counts
                    .iter()
                    .zip(weights)
                    .map(|(count, weight)| count * weight)
                    .sum(),
            );
            total += loss(expected, *target);
            for (row, &count) in system.iter_mut().zip(counts) {
                let curvature = count * expected * (1.0 - expected);
                for (cell, other) in row.iter_mut().zip(counts) {
                    *cell += f64::from(curvature * other);
                }
                row[COUNT] += f64::from(count * (expected - target));
            }
        }
        for (weight, step) in weights.iter_mut().zip(solve(system)) {
            *weight -= step as f32;
        }
    }
    eprintln!(
        "{} positions, loss {:.4}",
        samples.len(),
        total / samples.len() as f64
    );
    weights
}

/// Gauss–Jordan elimination. The matrix is positive definite, so no row needs swapping.
fn solve(mut system: [[f64; COUNT + 1]; COUNT]) -> [f64; COUNT] {
    for pivot in 0..COUNT {
        let unit = system[pivot].map(|cell| cell / system[pivot][pivot]);
        for row in &mut system {
            *row = std::array::from_fn(|i| row[i] - row[pivot] * unit[i]);
        }
        system[pivot] = unit;
    }
    system.map(|row| row[COUNT])
}
