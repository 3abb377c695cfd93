//! Consecutive rows, taken in order toward the north or the south.

use crate::Rect;

/// The rows from `first` to `last`. There are none if `last` comes before `first`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows {
    pub(super) first: i64,
    pub(super) last: i64,
    /// 1 toward the south, or -1 toward the north.
    pub(super) step: i64,
}

impl Rows {
    pub(super) fn new(first: i64, last: i64, step: i64) -> Self {
        Self { first, last, step }
    }

    pub(super) fn is_empty(self) -> bool {
        (self.last - self.first) * self.step < 0
    }

    pub(super) fn contains(self, row: i64) -> bool {
        (row - self.first) * self.step >= 0 && (self.last - row) * self.step >= 0
    }

    /// Those that come before `row`.
    pub(super) fn before(self, row: i64) -> Self {
        let cuts = (self.last - row) * self.step >= 0;
        Self {
            last: if cuts { row - self.step } else { self.last },
            ..self
        }
    }

    /// Those that come after `row`.
    pub(super) fn after(self, row: i64) -> Self {
        let cuts = (row - self.first) * self.step >= 0;
        Self {
            first: if cuts { row + self.step } else { self.first },
            ..self
        }
    }

    /// Those that are also rows of `rect`.
    pub(super) fn within(self, rect: Rect) -> Self {
        let (above, below) = (rect.top - 1, rect.bottom + 1);
        if self.step > 0 {
            self.after(above).before(below)
        } else {
            self.after(below).before(above)
        }
    }

    /// The first row for which `holds` is true, given that it changes at most once over these.
    /// The strides double, so a near answer is found quickly.
    pub(super) fn find(self, holds: impl Fn(i64) -> bool) -> Option<i64> {
        if self.is_empty() {
            return None;
        }
        if holds(self.first) {
            return Some(self.first);
        }
        if !holds(self.last) {
            return None;
        }
        let row = |offset: i64| self.first + offset * self.step;
        let (mut fails, mut passes) = (0, (self.last - self.first).abs());
        while passes - fails > 1 {
            let middle = (2 * fails + 1).min(fails.midpoint(passes));
            if holds(row(middle)) {
                passes = middle;
            } else {
                fails = middle;
            }
        }
        Some(row(passes))
    }
}
