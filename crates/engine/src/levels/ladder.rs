//! The settings and the rating of each level.
//!
//! The settings were tuned with `benches/ladder.rs`, so that each level scores about 73% against
//! the one below. `docs/benchmarks.md` has the matches, which use other seeds than the tuning did.

use gridwright_rules::{Level, Rules, Specials, Variant};

/// How far a level looks, and how it errs.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    /// The percentage of turns in which it drops a disc without looking at the replies.
    pub lapses: u32,
    /// The plays that it looks ahead, in tenths: at 25, it looks two or three, equally often.
    pub depth: u32,
    /// The most positions that it visits.
    pub nodes: u64,
    /// Up to this many points are added to each estimate, at random.
    pub noise: i32,
    /// What it uses beyond a count of lines and threats.
    pub aid: Aid,
}

/// A tool of `best` that a high level may use too, where the rules allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    None,
    /// The neural network estimates its positions.
    Network,
    /// The solver gets the first half of its nodes, so it is perfect once the end is near enough.
    Solver,
}

const fn level(lapses: u32, depth: u32, nodes: u64, noise: i32, aid: Aid) -> Strength {
    Strength {
        lapses,
        depth,
        nodes,
        noise,
        aid,
    }
}

/// Levels 2 to 11 without special discs.
const PLAIN: [Strength; 10] = [
    level(64, 10, 0, 400, Aid::None),
    level(26, 10, 0, 300, Aid::None),
    level(7, 10, 0, 200, Aid::None),
    level(2, 15, 3_000, 140, Aid::None),
    level(0, 21, 3_000, 95, Aid::None),
    level(0, 39, 3_000, 55, Aid::None),
    level(0, 62, 4_000, 35, Aid::None),
    level(0, 92, 9_000, 20, Aid::None),
    level(0, 140, 11_000, 10, Aid::Solver),
    level(0, 300, 60_000, 6, Aid::Solver),
];

/// Levels 2 to 11 with special discs on 6×7. The network is worth far more than nodes are, so the
/// levels that have it need more noise.
const SPECIAL: [Strength; 10] = [
    level(66, 10, 0, 400, Aid::None),
    level(23, 10, 0, 300, Aid::None),
    level(4, 10, 0, 172, Aid::None),
    level(1, 14, 3_000, 130, Aid::None),
    level(0, 19, 3_000, 96, Aid::None),
    level(0, 29, 3_000, 64, Aid::None),
    level(0, 47, 5_000, 38, Aid::None),
    level(0, 82, 12_000, 15, Aid::None),
    level(0, 85, 3_000, 120, Aid::Network),
    level(0, 100, 5_000, 48, Aid::Network),
];

/// Levels 2 to 11 with special discs on other grids. Without the network `best` is less far ahead,
/// so the upper steps are smaller.
const SPECIAL_ELSEWHERE: [Strength; 10] = [
    level(66, 10, 0, 400, Aid::None),
    level(25, 10, 0, 300, Aid::None),
    level(6, 10, 0, 190, Aid::None),
    level(2, 13, 3_000, 140, Aid::None),
    level(0, 18, 3_000, 105, Aid::None),
    level(0, 25, 3_000, 75, Aid::None),
    level(0, 37, 4_000, 52, Aid::None),
    level(0, 55, 7_000, 33, Aid::None),
    level(0, 90, 14_000, 17, Aid::None),
    level(0, 160, 42_000, 6, Aid::None),
];

/// The ratings of levels 1 to 12: the sums of the measured steps on 6×7.
const CONNECT4_RATINGS: [i32; 12] = [
    400, 540, 710, 890, 1050, 1240, 1380, 1490, 1600, 1750, 1940, 2170,
];
const LINEUP_RATINGS: [i32; 12] = [
    400, 550, 740, 950, 1160, 1400, 1630, 1840, 2010, 2140, 2290, 2470,
];

/// The settings of a level, unless it is `random` or `best`.
pub fn strength(level: Level, rules: Rules) -> Option<Strength> {
    let has_network = (rules.rows(), rules.cols(), rules.win_length()) == (6, 7, 4);
    let ladder = match rules.specials() {
        Specials::NONE => &PLAIN,
        _ if has_network => &SPECIAL,
        _ => &SPECIAL_ELSEWHERE,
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
