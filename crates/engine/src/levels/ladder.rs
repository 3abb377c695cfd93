//! The settings and the rating of each level.
//!
//! The settings were tuned with `benches/ladder.rs`, so that each level scores about 73% against
//! the one below. `docs/benchmarks.md` has the matches, which use other seeds than the tuning did.

use gridwright_rules::{Level, Rules, Specials, Variant};

use super::Strength;

const fn level(lapses: u32, depth: u32, nodes: u64, noise: i32, network: bool) -> Strength {
    Strength {
        lapses,
        depth,
        nodes,
        noise,
        network,
    }
}

/// Levels 2 to 11 without special discs.
const PLAIN: [Strength; 10] = [
    level(70, 10, 0, 400, false),
    level(27, 10, 0, 300, false),
    level(8, 10, 0, 200, false),
    level(2, 15, 3_000, 140, false),
    level(0, 21, 3_000, 90, false),
    level(0, 37, 3_000, 60, false),
    level(0, 57, 4_000, 40, false),
    level(0, 85, 8_000, 25, false),
    level(0, 130, 35_000, 12, false),
    level(0, 300, 200_000, 4, false),
];

/// Levels 2 to 11 with special discs.
const SPECIAL: [Strength; 10] = [
    level(68, 10, 0, 400, false),
    level(26, 10, 0, 300, false),
    level(5, 10, 0, 180, false),
    level(1, 14, 3_000, 130, false),
    level(0, 19, 3_000, 100, false),
    level(0, 27, 3_000, 65, false),
    level(0, 42, 5_000, 45, false),
    level(0, 70, 12_000, 25, false),
    level(0, 100, 12_000, 22, true),
    level(0, 200, 100_000, 10, true),
];

/// The ratings of levels 1 to 12: the sums of the measured steps on 6×7.
const CONNECT4_RATINGS: [i32; 12] = [
    400, 560, 720, 920, 1120, 1320, 1450, 1570, 1690, 1820, 1950, 2080,
];
const LINEUP_RATINGS: [i32; 12] = [
    400, 560, 730, 990, 1250, 1510, 1720, 1930, 2140, 2310, 2480, 2650,
];

/// The settings of a level, unless it is `random` or `best`.
pub fn strength(level: Level, rules: Rules) -> Option<Strength> {
    let ladder = match rules.specials() {
        Specials::NONE => &PLAIN,
        _ => &SPECIAL,
    };
    ladder.get(level.number().checked_sub(2)?).copied()
}

/// A level's Elo rating in a game, from matches between the levels on 6×7. Level 1 is set at 400.
///
/// ```
/// use gridwright_engine::rating;
/// use gridwright_rules::{Level, Variant};
///
/// assert!(rating(Level::Hard, Variant::LineUp) > rating(Level::Eight, Variant::LineUp));
/// ```
pub fn rating(level: Level, variant: Variant) -> i32 {
    let ratings = match Rules::standard(variant).specials() {
        Specials::NONE => CONNECT4_RATINGS,
        _ => LINEUP_RATINGS,
    };
    ratings[level.number() - 1]
}
