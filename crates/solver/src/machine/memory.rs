//! A large block of zeroed memory that threads share.

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

/// Words that cost nothing until they are first touched.
#[derive(Debug)]
pub(crate) struct Memory {
    map: MmapRaw,
    /// The distance in bytes to the first boundary of a huge page.
    start: usize,
    words: usize,
}

impl Memory {
    /// Maps `bytes`, in huge pages where the system has them.
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let padded = bytes
            .checked_add(HUGE_PAGE)
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let map = MmapRaw::from(MmapMut::map_anon(padded)?);
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Only advice: small pages are slower, and as good otherwise.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
        Ok(Self {
            map,
            start,
            words: bytes / 8,
        })
    }

    /// The whole block.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the range is aligned and lies in the padded map, which is writable, starts as
        // zeros, lives as long as `self` and is reached through these atomics alone.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.start).cast(), self.words)
        }
    }
}

/// Starts to fetch a word into the cache, on processors where Rust can ask for that.
#[inline(always)]
pub(crate) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}
