//! Scores as the search holds them: plain integers, and bounds on them.

/// The score of a win with the `plays`th of `empty` remaining discs, or 0 if there are too few.
#[inline(always)]
pub(crate) fn win_in(plays: i32, empty: i32) -> i32 {
    (empty - plays + 2).max(0) >> 1
}

/// The depth of a search for `target`. A win after more discs than this scores too little to
/// change the answer. So the horizon, and not the number of `empty` cells, sets the search's size.
#[inline(always)]
pub(crate) fn horizon(empty: i32, target: i32) -> i32 {
    empty - 2 * (target - 1).max(-target)
}

/// What is proved of a score: it lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// Wider than the scores of any grid.
    pub const UNKNOWN: Self = Self {
        lower: -63,
        upper: 63,
    };

    /// The bounds of a known score.
    pub fn exactly(score: i32) -> Self {
        Self {
            lower: score,
            upper: score,
        }
    }

    /// What a search for `target` proved by returning `bound`.
    #[inline(always)]
    pub fn proved(bound: i32, target: i32) -> Self {
        if bound >= target {
            Self {
                lower: bound,
                ..Self::UNKNOWN
            }
        } else {
            Self {
                upper: bound,
                ..Self::UNKNOWN
            }
        }
    }

    /// Both facts together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The nearest score within these bounds.
    pub fn clamp(self, score: i32) -> i32 {
        score.clamp(self.lower, self.upper)
    }

    /// The bound that tells whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn decide(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }
}
