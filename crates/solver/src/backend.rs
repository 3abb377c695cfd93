//! The choice, made once at run time, among the compiled forms of the one generic search.

use std::fmt::Debug;

use crate::board::{AssetSet, Large, Medium, Shape, Small, Standard, is_medium};
use crate::machine::{Cpu, Portable};
#[cfg(feature = "fitting")]
use crate::search::fitting::{Sampler, Sampling};
use crate::search::{Compiled, NullWindow, RootResult, Schedule, SearchContext};
use crate::{Instructions, Position, Size, SolveError};

/// The search, for one size of grid and one set of instructions.
pub(crate) trait Backend: Debug + Send + Sync {
    /// Searches a position that the next two plays do not decide, for `target`.
    fn search(
        &self,
        context: &SearchContext,
        position: &Position,
        target: i32,
    ) -> Result<RootResult, SolveError>;
    /// The size of its asset sets, which a table must know.
    fn asset_words(&self) -> usize;
    /// The same search, as a maker of training data.
    #[cfg(feature = "fitting")]
    fn into_sampling(self: Box<Self>) -> Box<dyn Sampling>;
}

impl<S: Shape + Debug + 'static> Backend for Compiled<S> {
    fn search(
        &self,
        context: &SearchContext,
        position: &Position,
        target: i32,
    ) -> Result<RootResult, SolveError> {
        let root = NullWindow::new(&self.shape, position.node(self.shape.layout()), target);
        Schedule::USUAL.search(context, self, &root)
    }

    fn asset_words(&self) -> usize {
        S::Assets::WORDS
    }

    #[cfg(feature = "fitting")]
    fn into_sampling(self: Box<Self>) -> Box<dyn Sampling> {
        self
    }
}

#[cfg(feature = "fitting")]
impl Sampler {
    /// Allocates the tables for one size of grid.
    pub fn new(size: Size) -> std::io::Result<Self> {
        let (backend, _) = choose(size, None);
        Self::with(backend.asset_words(), backend.into_sampling())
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
        _ if size == Size::STANDARD => Box::new(Compiled::new(Standard::new(), cpu)),
        ..=8 if size.fits_64_bits() => Box::new(Compiled::new(Small::<8>::new(size), cpu)),
        _ if size.fits_64_bits() => Box::new(Compiled::new(Small::<16>::new(size), cpu)),
        ..=8 if is_medium(size) => Box::new(Compiled::new(Medium::<8>::new(size), cpu)),
        _ if is_medium(size) => Box::new(Compiled::new(Medium::<16>::new(size), cpu)),
        _ => Box::new(Compiled::new(Large::new(size), cpu)),
    }
}
