//! The choice, made once at run time, among the compiled forms of the one generic search.

use std::fmt::Debug;

use fearless_simd::{Level, Simd};

use crate::board::{AssetSet, Large, Medium, Shape, Small, Standard, is_medium};
#[cfg(feature = "fitting")]
use crate::search::fitting::{Sampler, Sampling};
use crate::search::{Compiled, NullWindow, RootResult, SearchContext, search_root};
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
        search_root(context, self, &root)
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
    let level = Level::new();
    #[cfg(target_arch = "x86_64")]
    {
        let allows = |instructions| at_most.is_none_or(|at_most| instructions <= at_most);
        if let Some(simd) = level.as_avx512().filter(|_| allows(Instructions::Avx512)) {
            (for_size(size, simd), Instructions::Avx512)
        } else if let Some(simd) = level.as_avx2().filter(|_| allows(Instructions::Avx2)) {
            (for_size(size, simd), Instructions::Avx2)
        } else {
            let simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            (for_size(size, simd), Instructions::Portable)
        }
    }
    // Elsewhere the target alone decides, so there is nothing to limit.
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = at_most;
        let backend = fearless_simd::dispatch!(level, simd => for_size(size, simd));
        (backend, Instructions::Portable)
    }
}

fn for_size(size: Size, simd: impl Simd) -> Box<dyn Backend> {
    match size.cols() {
        _ if size == Size::STANDARD => Box::new(Compiled::new(Standard::new(), simd)),
        ..=8 if size.fits_64_bits() => Box::new(Compiled::new(Small::<8>::new(size), simd)),
        _ if size.fits_64_bits() => Box::new(Compiled::new(Small::<16>::new(size), simd)),
        ..=8 if is_medium(size) => Box::new(Compiled::new(Medium::<8>::new(size), simd)),
        _ if is_medium(size) => Box::new(Compiled::new(Medium::<16>::new(size), simd)),
        _ => Box::new(Compiled::new(Large::new(size), simd)),
    }
}
