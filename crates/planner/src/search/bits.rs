//! A bit for each cell, laid out so that a line is scanned 64 cells at a time.

use std::ops::{Range, RangeInclusive};

/// Which way a scan goes along an axis: 1 or -1.
pub(super) type Sign = isize;

/// Lines of bits, which are the rows or the columns of a board.
///
/// A strip is the same word of every line. Each strip is contiguous, since most scans read one
/// word from each of many lines.
#[derive(Clone)]
pub(super) struct Bits {
    words: Vec<u64>,
    /// The number of lines, a multiple of 64.
    lines: usize,
}

impl Bits {
    /// All bits are set.
    pub(super) fn new(lines: usize, length: usize) -> Self {
        let lines = lines.next_multiple_of(64);
        let words = vec![u64::MAX; lines * length.div_ceil(64)];
        Self { words, lines }
    }

    #[inline]
    pub(super) fn get(&self, line: usize, place: usize) -> bool {
        self.word(line, place / 64) >> (place % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn word(&self, line: usize, strip: usize) -> u64 {
        self.words[strip * self.lines + line]
    }

    pub(super) fn set_word(&mut self, line: usize, strip: usize, word: u64) {
        self.words[strip * self.lines + line] = word;
    }

    /// For each bit of a word: the bit before it, itself, and the bit after it. Those beyond the
    /// ends of the line are set.
    #[inline]
    pub(super) fn neighbours(&self, line: usize, strip: usize) -> [u64; 3] {
        let at = strip * self.lines + line;
        let word = |at: usize| self.words.get(at).copied().unwrap_or(u64::MAX);
        let (before, own, after) = (
            word(at.wrapping_sub(self.lines)),
            word(at),
            word(at + self.lines),
        );
        [own << 1 | before >> 63, own, own >> 1 | after << 63]
    }

    /// The number of clear bits from `place` on, or any number from `cap` up if there are so many.
    /// A set bit must come before the line ends.
    #[inline(always)]
    pub(super) fn run(&self, line: usize, place: usize, sign: Sign, cap: usize) -> usize {
        let zeros = |word: u64| match sign > 0 {
            true => word.trailing_zeros() as usize,
            false => word.leading_zeros() as usize,
        };
        let mut at = place / 64 * self.lines + line;
        let (first, mut run) = match sign > 0 {
            true => (self.words[at] >> (place % 64), 64 - place % 64),
            false => (self.words[at] << (63 - place % 64), place % 64 + 1),
        };
        if first != 0 {
            return zeros(first);
        }
        while run < cap {
            at = at.wrapping_add_signed(sign * self.lines as isize);
            if self.words[at] != 0 {
                return run + zeros(self.words[at]);
            }
            run += 64;
        }
        run
    }

    /// The first clear bit among some places of a line.
    #[inline]
    pub(super) fn next_clear(&self, line: usize, places: RangeInclusive<usize>) -> Option<usize> {
        let (mut place, last) = places.into_inner();
        while place <= last {
            match !self.word(line, place / 64) >> (place % 64) {
                0 => place = place / 64 * 64 + 64,
                clear => {
                    return Some(place + clear.trailing_zeros() as usize).filter(|&at| at <= last);
                }
            }
        }
        None
    }

    /// The number of lines from `line` on, toward `onward`, in which the `width` bits from `place`
    /// toward `sign` are all clear. It is at most `cap`.
    #[inline(always)]
    pub(super) fn clear_lines(
        &self,
        (line, onward): (usize, Sign),
        (place, sign): (usize, Sign),
        width: usize,
        mut cap: usize,
    ) -> usize {
        let far = place.wrapping_add_signed(sign * (width as isize - 1));
        let (first, last) = (place.min(far), place.max(far));
        // The farthest strip goes first: if it is read in vain, the caller narrows past it.
        let mut strip = far / 64;
        loop {
            let from_first = u64::MAX << first.saturating_sub(strip * 64);
            let mask = from_first & u64::MAX >> (strip * 64 + 63).saturating_sub(last);
            let (words, is_set) = (
                &self.words[strip * self.lines..][..self.lines],
                |word: &u64| word & mask != 0,
            );
            let found = match onward > 0 {
                true => words[line..(line + cap).min(self.lines)]
                    .iter()
                    .position(is_set),
                false => words[(line + 1).saturating_sub(cap)..=line]
                    .iter()
                    .rev()
                    .position(is_set),
            };
            cap = found.unwrap_or(cap);
            if strip == place / 64 || cap == 0 {
                return cap;
            }
            strip = strip.wrapping_add_signed(-sign);
        }
    }

    /// Copies some lines and strips of `source`, whose lines run across these.
    pub(super) fn transpose(&mut self, source: &Self, lines: Range<usize>, strips: Range<usize>) {
        for strip in strips {
            for block in lines.start / 64..lines.end.div_ceil(64) {
                let square = &mut self.words[block * self.lines + strip * 64..][..64];
                square.copy_from_slice(&source.words[strip * source.lines + block * 64..][..64]);
                transpose_square(square);
            }
        }
    }
}

/// The places of the set bits of a word.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Transposes 64 by 64 bits, by swapping ever smaller blocks across the diagonal.
fn transpose_square(square: &mut [u64]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for pair in square.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> size ^ *lower) & mask;
                *upper ^= change << size;
                *lower ^= change;
            }
        }
    }
}
