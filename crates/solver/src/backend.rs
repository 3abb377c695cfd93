//! The choice, made once at run time, among the compiled forms of the one generic search.

use std::fmt::Debug;

use crate::board::{AnyShape, AssetSet, Shape, Standard};
use crate::machine::{Cpu, Portable};
use crate::search::Caller;
use crate::{Instructions, Position, Size, SolveError};

/// The search, for one size of grid and one set of instructions.
pub(crate) trait Backend: Debug + Send + Sync {
    /// Searches a position that the next two plays do not decide, for `target`.
    fn search(&self, caller: &Caller, position: &Position, target: i32) -> Result<i32, SolveError>;
    /// The size of its asset sets, which a table must know.
    fn asset_words(&self) -> usize;
}

impl<S: Shape + Debug, C: Cpu<S::Word> + Debug> Backend for (S, C) {
    fn search(&self, caller: &Caller, position: &Position, target: i32) -> Result<i32, SolveError> {
        let (shape, cpu) = self;
        caller.search(shape, *cpu, shape.layout().node(position), target)
    }

    fn asset_words(&self) -> usize {
        S::Assets::WORDS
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

        let may_use_avx512 = size == Size::STANDARD && at_most != Some(Instructions::Avx2);
        if may_use_avx512 && let Some(cpu) = Avx512::detect() {
            return (Box::new((Standard::new(), cpu)), Instructions::Avx512);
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
    if size == Size::STANDARD {
        Box::new((Standard::new(), cpu))
    } else if size.fits_64_bits() {
        Box::new((AnyShape::<u64, 5>::new(size), cpu))
    } else {
        Box::new((AnyShape::<u128, 10>::new(size), cpu))
    }
}
