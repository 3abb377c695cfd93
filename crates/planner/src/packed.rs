//! A number for each cell, in one byte while there are few different numbers.

use std::ops::Range;

/// A list of numbers, none of them NaN.
#[derive(Clone, Debug)]
pub(crate) enum Packed {
    /// Each code is a place in the palette, whose entries differ.
    Coded { codes: Vec<u8>, palette: Vec<f64> },
    /// The numbers themselves, once there have been more than 256 different ones.
    Full(Vec<f64>),
}

impl Packed {
    /// The code of the number 1.
    pub(crate) const ONE: u8 = 0;
    /// The code of infinity.
    pub(crate) const INFINITY: u8 = 1;

    /// A list of ones. Its memory is only taken from the system as it is written.
    pub(crate) fn ones(length: usize) -> Self {
        Self::Coded {
            codes: vec![Self::ONE; length],
            palette: vec![1.0, f64::INFINITY],
        }
    }

    /// A list of `length` ones with `numbers` written over its start, and how many those were.
    /// It stops reading one past the length. `convert` is called only for a number that is new.
    pub(crate) fn collect<E>(
        length: usize,
        mut numbers: impl Iterator<Item = f64>,
        mut convert: impl FnMut(usize, f64) -> Result<f64, E>,
    ) -> Result<(Self, usize), E> {
        const SLOTS: usize = 1024;
        let slot_of = |bits: u64| (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize;
        let mut known = [(1_f64.to_bits(), Self::ONE); SLOTS];
        let (mut packed, mut count) = (Self::ones(length), 0);
        while let Self::Coded { codes, .. } = &mut packed {
            let mut new = None;
            for (code, number) in codes[count..].iter_mut().zip(numbers.by_ref()) {
                let (bits, known) = known[slot_of(number.to_bits())];
                if bits != number.to_bits() {
                    new = Some(number);
                    break;
                }
                (*code, count) = (known, count + 1);
            }
            let Some(number) = new else { break };
            packed.set(count, convert(count, number)?);
            if let Self::Coded { codes, .. } = &packed {
                known[slot_of(number.to_bits())] = (number.to_bits(), codes[count]);
            }
            count += 1;
        }
        if let Self::Full(all) = &mut packed {
            for (stored, number) in all[count..].iter_mut().zip(numbers.by_ref()) {
                (*stored, count) = (convert(count, number)?, count + 1);
            }
        }
        Ok((
            packed,
            count + usize::from(count == length && numbers.next().is_some()),
        ))
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> f64 {
        match self {
            Self::Coded { codes, palette } => palette[usize::from(codes[position])],
            Self::Full(numbers) => numbers[position],
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.len(),
            Self::Full(numbers) => numbers.len(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, position: usize, number: f64) {
        self.fill(position..position + 1, number);
    }

    #[inline]
    pub(crate) fn fill(&mut self, positions: Range<usize>, number: f64) {
        match (self.code_of(number), self) {
            (Some(code), Self::Coded { codes, .. }) => codes[positions].fill(code),
            (_, Self::Full(numbers)) => numbers[positions].fill(number),
            (None, Self::Coded { .. }) => unreachable!("a full palette is given up"),
        }
    }

    /// Copies stretches of `source`, each to the position that comes with it, with every number
    /// changed by `change`.
    pub(crate) fn copy(
        &mut self,
        source: &Self,
        stretches: impl Iterator<Item = (Range<usize>, usize)>,
        change: impl Fn(f64) -> f64,
    ) {
        let recoding: Option<Vec<u8>> = match source {
            Self::Coded { palette, .. } => (palette.iter())
                .map(|&number| self.code_of(change(number)))
                .collect(),
            Self::Full(_) => None,
        };
        if let (Some(new), Self::Coded { codes: from, .. }, Self::Coded { codes, .. }) =
            (recoding, source, &mut *self)
        {
            let is_same = new.iter().zip(0..=u8::MAX).all(|(&new, old)| new == old);
            for (stretch, start) in stretches {
                let to = &mut codes[start..start + stretch.len()];
                to.copy_from_slice(&from[stretch]);
                if !is_same {
                    (to.iter_mut()).for_each(|code| *code = new[usize::from(*code)]);
                }
            }
            return;
        }
        let numbers = self.unpacked();
        for (stretch, start) in stretches {
            for (to, from) in numbers[start..].iter_mut().zip(stretch) {
                *to = change(source.get(from));
            }
        }
    }

    /// Visits the numbers of the list, each with a count. The counts of equal numbers add up to
    /// how often that number occurs.
    pub(crate) fn tally(&self, mut visit: impl FnMut(f64, u64)) {
        match self {
            Self::Full(numbers) => numbers.iter().for_each(|&number| visit(number, 1)),
            Self::Coded { codes, palette } => {
                // Neighbours are counted apart, so that no addition waits for the one before.
                let mut counts = [[0; 4]; 256];
                for chunk in codes.chunks(64) {
                    // Most stretches hold only the codes 0 and 1, which a fold counts quickly.
                    let add =
                        |(any, sum): (u8, u8), &code: &u8| (any | code, sum.wrapping_add(code));
                    match chunk.iter().fold((0, 0), add) {
                        (..=1, ones) => {
                            counts[0][0] += chunk.len() as u64 - u64::from(ones);
                            counts[1][0] += u64::from(ones);
                        }
                        _ => (chunk.iter().enumerate())
                            .for_each(|(index, &code)| counts[usize::from(code)][index % 4] += 1),
                    }
                }
                let counts = counts.iter().map(|parts| parts.iter().sum::<u64>());
                let used = palette.iter().zip(counts).filter(|&(_, count)| count > 0);
                used.for_each(|(&number, count)| visit(number, count));
            }
        }
    }

    /// The code of a number, unless the list has no codes or has to give them up.
    fn code_of(&mut self, number: f64) -> Option<u8> {
        let Self::Coded { palette, .. } = self else {
            return None;
        };
        let place = palette.iter().position(|&known| known == number);
        match u8::try_from(place.unwrap_or(palette.len())) {
            Ok(code) => {
                palette.extend(place.is_none().then_some(number));
                Some(code)
            }
            Err(_) => {
                self.unpacked();
                None
            }
        }
    }

    fn unpacked(&mut self) -> &mut [f64] {
        if let Self::Coded { codes, palette } = self {
            *self = Self::Full(
                codes
                    .iter()
                    .map(|&code| palette[usize::from(code)])
                    .collect(),
            );
        }
        match self {
            Self::Full(numbers) => numbers,
            Self::Coded { .. } => unreachable!("it has just been unpacked"),
        }
    }
}
