//! The choice, made once at run time, among the compiled forms of the one generic search.

use std::fmt::Debug;

#[cfg(feature = "fitting")]
use crate::Column;
use crate::board::{AssetSet, Large, Medium, Shape, Small, Standard, is_medium};
use crate::machine::{Cpu, Portable};
#[cfg(feature = "fitting")]
use crate::search::fitting::{Sample, Sampler};
use crate::search::{Answer, Caller};
use crate::{Instructions, Position, Size, SolveError};

/// The search, for one size of grid and one set of instructions.
pub(crate) trait Backend: Debug + Send + Sync {
    /// Searches a position that the next two plays do not decide, for `target`.
    fn search(
        &self,
        caller: &Caller,
        position: &Position,
        target: i32,
    ) -> Result<Answer, SolveError>;
    /// See [`Sampler::ranking`].
    #[cfg(feature = "fitting")]
    fn ranking(&self, position: &Position, target: i32) -> Vec<Column>;
    /// The size of its asset sets, which a table must know.
    fn asset_words(&self) -> usize;
    /// See [`Sampler::samples`].
    #[cfg(feature = "fitting")]
    fn samples(
        &self,
        sampler: &Sampler,
        position: &Position,
        target: i32,
        budget: u64,
    ) -> Vec<Sample>;
}

impl<S: Shape + Debug, C: Cpu<S::Word> + Debug> Backend for (S, C) {
    fn search(
        &self,
        caller: &Caller,
        position: &Position,
        target: i32,
    ) -> Result<Answer, SolveError> {
        let (shape, cpu) = self;
        caller.search(shape, *cpu, shape.layout().node(position), target)
    }

    #[cfg(feature = "fitting")]
    fn ranking(&self, position: &Position, target: i32) -> Vec<Column> {
        Sampler::ranking_with(self, position, target)
    }

    fn asset_words(&self) -> usize {
        S::Assets::WORDS
    }

    #[cfg(feature = "fitting")]
    fn samples(
        &self,
        sampler: &Sampler,
        position: &Position,
        target: i32,
        budget: u64,
    ) -> Vec<Sample> {
        sampler.samples_with(self, position, target, budget)
    }
}

/// The fastest search for `size` on this processor, and the instructions that it uses.
pub(crate) fn choose(
    size: Size,
    at_most: Option<Instructions>,
) -> (Box<dyn Backend>, Instructions) {
    #[cfg(target_arch = "x86_64")]
    if at_most != Some(Instructions::Portable) {
        use crate::machine::{Avx2, Avx512};

        if at_most != Some(Instructions::Avx2)
            && let Some(cpu) = Avx512::detect()
        {
            return (for_size(size, cpu), Instructions::Avx512);
        }
        if let Some(cpu) = Avx2::detect() {
            return (for_size(size, cpu), Instructions::Avx2);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = at_most;
    (for_size(size, Portable), Instructions::Portable)
}

fn for_size(size: Size, cpu: impl Cpu<u64> + Cpu<u128> + Debug + 'static) -> Box<dyn Backend> {
    match size.cols() {
        _ if size == Size::STANDARD => Box::new((Standard::new(), cpu)),
        ..=8 if size.fits_64_bits() => Box::new((Small::<8>::new(size), cpu)),
        _ if size.fits_64_bits() => Box::new((Small::<16>::new(size), cpu)),
        ..=8 if is_medium(size) => Box::new((Medium::<8>::new(size), cpu)),
        _ if is_medium(size) => Box::new((Medium::<16>::new(size), cpu)),
        _ => Box::new((Large::new(size), cpu)),
    }
}
