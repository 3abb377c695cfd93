//! What an order of plays costs.

use gridwright_solver::fitting::Sample;

/// Large proofs are sampled less often than they matter, so a sample weighs this power of its cost.
const SIZE_EXPONENT: f32 = 0.3;
const ENTROPY_WEIGHT: f32 = 0.1;

/// A number for each column.
pub type PerColumn = [f32; 32];

/// The logarithm of what the order of `merits` costs, over the least possible.
pub fn regret(sample: &Sample, merits: &PerColumn) -> f64 {
    let mut plays: Vec<_> = merits
        .iter()
        .zip(&sample.costs)
        .filter(|play| *play.1 != 0)
        .collect();
    plays.sort_by(|a, b| b.0.total_cmp(a.0));
    let tried = plays.split_inclusive(|&(_, &cost)| cost > 0).next();
    let spent: i32 = tried
        .into_iter()
        .flatten()
        .map(|(_, cost)| cost.abs())
        .sum();
    f64::from(spent as f32 / least_cost(sample)).ln()
}

/// The slope of the loss in each merit.
///
/// Suppose that plays are drawn with odds `exp(merit)` until one reaches the target. The loss is
/// the logarithm of the expected cost of that, plus a little cross-entropy towards the cheapest
/// plays, which keeps a slope where the network is sure and wrong.
pub fn slopes(sample: &Sample, merits: &PerColumn) -> PerColumn {
    let safe = || (0..sample.costs.len()).filter(|&column| sample.costs[column] != 0);
    let top = safe().map(|column| merits[column]).fold(f32::MIN, f32::max);
    let [mut odds, mut costs, mut slopes] = [PerColumn::default(); 3];
    for column in safe() {
        odds[column] = (merits[column] - top).max(-30.0).exp();
        costs[column] = sample.costs[column] as f32;
    }
    let least = least_cost(sample);
    let good = || safe().filter(|&column| costs[column] > 0.0);
    let good_odds: f32 = good().map(|column| odds[column]).sum();
    let good_cost = good()
        .map(|column| odds[column] * costs[column])
        .sum::<f32>()
        / good_odds;

    let mut expected = good_cost;
    for column in safe().filter(|&column| costs[column] < 0.0) {
        let tried = odds[column] / (odds[column] + good_odds);
        expected -= costs[column] * tried;
        slopes[column] = -costs[column] * tried * (1.0 - tried);
    }
    let waste: f32 = slopes.iter().sum();
    for column in good() {
        slopes[column] = odds[column] / good_odds * (costs[column] - good_cost - waste);
    }

    let wanted = costs.map(|cost| {
        if cost > 0.0 {
            (least / cost).powi(3)
        } else {
            0.0
        }
    });
    let (all_odds, all_wanted): (f32, f32) = (odds.iter().sum(), wanted.iter().sum());
    let weight = (least + 2.0).powf(SIZE_EXPONENT) / 2.0;
    std::array::from_fn(|column| {
        let entropy = odds[column] / all_odds - wanted[column] / all_wanted;
        weight * (slopes[column] / expected + ENTROPY_WEIGHT * entropy)
    })
}

fn least_cost(sample: &Sample) -> f32 {
    sample
        .costs
        .iter()
        .copied()
        .filter(|&cost| cost > 0)
        .min()
        .unwrap_or(1) as f32
}
