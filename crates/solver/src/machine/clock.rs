//! The time. WebAssembly has no clock of its own, so there the host supplies one.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use hosted::Instant;

#[cfg(target_family = "wasm")]
mod hosted {
    use std::ops::Add;
    use std::time::Duration;

    #[link(wasm_import_module = "performance")]
    unsafe extern "C" {
        /// Milliseconds, as JavaScript's `performance.now` gives them.
        safe fn now() -> f64;
    }

    /// The part of [`std::time::Instant`] that deadlines need.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    #[expect(missing_docs, reason = "each is as in the standard library")]
    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_secs_f64(now() / 1000.0))
        }

        pub fn checked_add(self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }

        pub fn saturating_duration_since(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }
}
