//! A player's rating, and the level that suits it.

use std::f64::consts::LN_10;
use std::fmt;
use std::str::FromStr;

use gridwright_rules::{Level, Variant};
use serde::{Deserialize, Serialize, Serializer};

/// Rating points in units of log-odds: 400 points are odds of ten to one.
const Q: f64 = LN_10 / 400.0;
/// A newcomer's rating is a guess, so the first results move it by about one level each.
const FIRST_DEVIATION: f64 = 350.0;
/// People go on improving, so a game between equals always moves a rating by some 15 points.
const LEAST_DEVIATION: f64 = 75.0;
/// A rating is provisional until about five close games have narrowed it to this.
const SETTLED_DEVIATION: f64 = 150.0;
/// A newcomer starts against the level above `easy`, where a win and a loss are both likely.
const FIRST_LEVEL: Level = Level::Four;
const FIRST_PUZZLE_RATING: f64 = 1000.0;
/// Puzzles come quickly, so each can move the rating less: the first by about 120 points.
const FIRST_PUZZLE_DEVIATION: f64 = 250.0;

/// A rating on the Elo scale with its uncertainty, updated as in Glickman's Glicko system. The
/// opponent, a level or a puzzle, has a fixed rating.
///
/// ```
/// use gridwright_app::rating::Rating;
///
/// let first = Rating::first_at_puzzles();
/// assert_eq!(first.to_string(), "1000?");
/// assert!(first.after(1000, 1.0).points() > first.after(600, 1.0).points());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    points: f64,
    deviation: f64,
}

impl Rating {
    /// The rating of someone who has not yet played this game.
    pub fn first(variant: Variant) -> Self {
        Self {
            points: gridwright_engine::rating(FIRST_LEVEL, variant).into(),
            deviation: FIRST_DEVIATION,
        }
    }

    /// The rating of someone who has not yet tried a puzzle.
    pub fn first_at_puzzles() -> Self {
        Self {
            points: FIRST_PUZZLE_RATING,
            deviation: FIRST_PUZZLE_DEVIATION,
        }
    }

    /// The rating, to the nearest point.
    pub fn points(self) -> i32 {
        self.points.round() as i32
    }

    /// Whether it rests on too few results to be trusted.
    pub fn is_provisional(self) -> bool {
        self.deviation > SETTLED_DEVIATION
    }

    /// The rating for a sentence: `1240`, or `about 1240` while it is provisional.
    pub fn in_words(self) -> String {
        let doubt = if self.is_provisional() { "about " } else { "" };
        format!("{doubt}{}", self.points())
    }

    /// The rating after scoring 1, a half or 0 against an opponent of this rating.
    #[must_use]
    pub fn after(self, opponent: i32, score: f64) -> Self {
        let expected = 1.0 / (1.0 + (Q * (f64::from(opponent) - self.points)).exp());
        let precision = self.deviation.powi(-2) + Q * Q * expected * (1.0 - expected);
        Self {
            points: self.points + Q / precision * (score - expected),
            deviation: precision.powf(-0.5).max(LEAST_DEVIATION),
        }
    }

    /// The level whose own rating is nearest.
    pub fn level(self, variant: Variant) -> Level {
        let gap = |&l: &Level| gridwright_engine::rating(l, variant).abs_diff(self.points());
        let nearest = Level::LADDER.iter().copied().min_by_key(gap);
        nearest.unwrap_or_default()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.is_provisional() { "?" } else { "" };
        f.pad(&format!("{}{doubt}", self.points()))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.points())
    }
}

/// A level as a player chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum LevelChoice {
    /// The level that suits the player's rating, which is chosen anew for each game.
    Auto,
    /// This level.
    Fixed(Level),
}

impl LevelChoice {
    /// `auto`, and then levels 1 to 12.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let fixed = Level::LADDER.iter().copied().map(Self::Fixed);
        std::iter::once(Self::Auto).chain(fixed)
    }

    /// The level that it stands for, for a player of this rating.
    pub fn resolve(self, rating: Rating, variant: Variant) -> Level {
        match self {
            Self::Auto => rating.level(variant),
            Self::Fixed(level) => level,
        }
    }
}

impl From<Level> for LevelChoice {
    fn from(level: Level) -> Self {
        Self::Fixed(level)
    }
}

impl From<LevelChoice> for String {
    fn from(choice: LevelChoice) -> Self {
        choice.to_string()
    }
}

impl TryFrom<String> for LevelChoice {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

impl fmt::Display for LevelChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::Fixed(level) => level.fmt(f),
        }
    }
}

impl FromStr for LevelChoice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let lower = text.trim().to_lowercase();
        if lower.trim_start_matches("level").trim_start() == "auto" {
            return Ok(Self::Auto);
        }
        let level = text.parse().map(Self::Fixed);
        level.map_err(|cause| anyhow::anyhow!("{cause}, or auto"))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn auto_finds_the_level_of_a_player_of_any_strength() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for &variant in Variant::ALL {
            let elo = |level: Level| gridwright_engine::rating(level, variant);
            for &truth in Level::LADDER {
                let mut rating = Rating::first(variant);
                for _ in 0..60 {
                    let opponent = elo(LevelChoice::Auto.resolve(rating, variant));
                    let chance =
                        1.0 / (1.0 + 10_f64.powf(f64::from(opponent - elo(truth)) / 400.0));
                    rating = rating.after(opponent, random.random_bool(chance).into());
                }
                let found = rating.level(variant);
                assert!(
                    found.number().abs_diff(truth.number()) <= 1,
                    "{truth}: {found}"
                );
                assert!(!rating.is_provisional());
            }
        }
    }

    #[test]
    fn every_choice_reads_back() {
        for choice in LevelChoice::all() {
            assert_eq!(choice.to_string().parse::<LevelChoice>().unwrap(), choice);
        }
        assert!("13".parse::<LevelChoice>().is_err());
    }
}
