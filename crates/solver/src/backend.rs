//! The choice, made once at run time, among the compiled forms of the one generic search.

use std::fmt::Debug;

use crate::board::{AnyShape, Shape, Standard};
use crate::machine::{Cpu, Portable};
use crate::search::Job;
use crate::{Instructions, Position, Size, SolveError};

/// The search, for one size of grid and one set of instructions.
pub(crate) trait Backend: Debug + Send + Sync {
    /// Searches a position that the next two plays do not decide, for `target`.
    fn search(&self, job: &Job, position: &Position, target: i32) -> Result<i32, SolveError>;
}

impl<S: Shape + Debug, C: Cpu<S::Word> + Debug> Backend for (S, C) {
    fn search(&self, job: &Job, position: &Position, target: i32) -> Result<i32, SolveError> {
        let &(shape, cpu) = self;
        job.search(shape, cpu, &shape.layout().node(position), target)
    }
}

/// The fastest search for `size` on this processor, and the instructions that it uses.
pub(crate) fn choose(
    size: Size,
    at_most: Option<Instructions>,
) -> (Box<dyn Backend>, Instructions) {
    let is_narrow = (size.rows() + 1) * size.cols() <= 64;
    #[cfg(target_arch = "x86_64")]
    if at_most != Some(Instructions::Portable) {
        use crate::machine::{Avx2, Avx512};

        if size == Size::STANDARD
            && at_most != Some(Instructions::Avx2)
            && let Some(cpu) = Avx512::detect()
        {
            return (Box::new((Standard, cpu)), Instructions::Avx512);
        }
        if is_narrow && let Some(cpu) = Avx2::detect() {
            let backend: Box<dyn Backend> = match size {
                Size::STANDARD => Box::new((Standard, cpu)),
                _ => Box::new((AnyShape::<u64>::new(size), cpu)),
            };
            return (backend, Instructions::Avx2);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = at_most;
    let backend: Box<dyn Backend> = match size {
        Size::STANDARD => Box::new((Standard, Portable)),
        _ if is_narrow => Box::new((AnyShape::<u64>::new(size), Portable)),
        _ => Box::new((AnyShape::<u128>::new(size), Portable)),
    };
    (backend, Instructions::Portable)
}
