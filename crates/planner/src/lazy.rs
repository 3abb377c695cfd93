//! A value that is built when it is first needed, by work that can be cancelled.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use crate::{SearchError, Watch};

/// How long a thread sleeps between checks for cancellation, while another builds the value.
const PAUSE: Duration = Duration::from_micros(200);

/// One thread builds the value while the others wait, so a program with one thread never sleeps.
/// If the build is cancelled, the next starts afresh.
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    building: Mutex<()>,
}

impl<T> Lazy<T> {
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    /// Replaces the value if it has been built. With `None` it will be built again.
    pub(crate) fn update(&mut self, change: impl FnOnce(T) -> Option<T>) {
        let value = self.value.take().and_then(change);
        self.value = value.map_or_else(OnceLock::new, OnceLock::from);
    }

    #[inline]
    pub(crate) fn get_or_build(
        &self,
        watch: Watch<'_>,
        build: impl FnOnce() -> Result<T, SearchError>,
    ) -> Result<&T, SearchError> {
        loop {
            if let Some(value) = self.value.get() {
                return Ok(value);
            }
            watch.check_cancelled()?;
            match self.building.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
                _ if self.value.get().is_some() => {}
                _turn => return build().map(|value| self.value.get_or_init(|| value)),
            }
        }
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self {
            value: OnceLock::new(),
            building: Mutex::new(()),
        }
    }
}

impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            building: Mutex::new(()),
        }
    }
}
