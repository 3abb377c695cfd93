//! Something that holds for a while in every period.

/// Holds for `length` ticks from tick `start`, and again every `period` ticks before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cycle {
    pub(crate) period: u32,
    /// Less than twice the period.
    pub(crate) start: u32,
    pub(crate) length: u32,
}

impl Cycle {
    /// The part of a cycle that begins `offset` ticks into it, if `phase` ticks have passed at
    /// tick 0.
    pub(crate) fn new(period: u32, phase: u32, offset: u32, length: u32) -> Self {
        Self {
            period,
            start: offset + period - phase % period,
            length,
        }
    }

    /// How many ticks ago it last began.
    #[inline]
    pub(crate) fn age(self, tick: u64) -> u64 {
        let period = u64::from(self.period);
        (tick + 2 * period - u64::from(self.start)) % period
    }

    /// Whether it holds at a tick, and the first later tick at which that can change.
    #[inline]
    pub(crate) fn at(self, tick: u64) -> (bool, u64) {
        let age = self.age(tick);
        let holds = age < self.length.into();
        let change = if holds { self.length } else { self.period };
        (holds, tick + (u64::from(change) - age))
    }
}

/// The period with which two others repeat together, unless it is too large to count.
pub(crate) fn common_period(a: u64, b: u64) -> Option<u64> {
    let (mut divisor, mut rest) = (b, a % b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).checked_mul(b)
}
