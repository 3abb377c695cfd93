//! The vector instructions of x86-64.
//!
//! SAFETY, for every intrinsic in these modules: every method of a vector type takes a value of it, and
//! outside these modules the first value of such a type can come only from an [`Avx2`] or an
//! [`Avx512`]. Those tokens are made only after asking the processor. Loads and stores go through
//! slices that are first cut to the vector's length.

/// Implements methods of a vector type, each as one expression of intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($parameters)*) -> $result {
            unsafe { $body }
        }
    )+};
}

mod lanes;
mod units;
mod wide;

use lanes::{Eight, Four};
use units::{Units256, Units512};
use wide::Wide;

use super::Cpu;

/// Defines the proof that the processor has some features, and a call that may use them.
macro_rules! instruction_set {
    ($name:ident: $($feature:tt)+) => {
        /// Proof that the processor has these instructions.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(());

        impl $name {
            /// Asks the processor.
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            $(#[target_feature(enable = $feature)])+
            fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
                work()
            }
        }
    };
}

instruction_set!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
instruction_set!(Avx512: "avx512f" "avx512bw" "avx512dq" "avx512vl" "bmi1" "bmi2" "lzcnt" "popcnt");

/// Says which vector types a set of instructions has for boards of one width.
macro_rules! cpu {
    ($name:ty, $word:ty: $lanes:ty, $units:ty, $words:ty) => {
        impl Cpu<$word> for $name {
            type Lanes = $lanes;
            type Units = $units;
            type Words = $words;

            // SAFETY: a vector is plain integers, for which all zeros are valid.
            intrinsics! {
                fn lanes(self) -> $lanes = std::mem::zeroed();
                fn units(self) -> $units = std::mem::zeroed();
                fn words(self) -> $words = std::mem::zeroed();
            }

            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                unsafe { self.enabled(work) }
            }
        }
    };
}

cpu!(Avx2, u64: Four, Units256, Four);
cpu!(Avx2, u128: Wide<Four>, Units256, Four);
cpu!(Avx512, u64: Eight, Units512, Eight);
cpu!(Avx512, u128: Wide<Eight>, Units512, Eight);
