//! A large block of zeroed memory that threads share.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::io;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

/// The size of a huge page, or of a cache line where we ask for no huge pages.
const ALIGNMENT: usize = if cfg!(target_os = "linux") {
    2 << 20
} else {
    64
};

/// Words that cost nothing until they are first touched.
#[derive(Debug)]
pub(crate) struct Memory {
    block: NonNull<u8>,
    layout: Layout,
    words: NonNull<[AtomicU64]>,
}

// SAFETY: it owns its block, which is reached through atomics alone.
unsafe impl Send for Memory {}
unsafe impl Sync for Memory {}

impl Memory {
    /// Allocates `bytes`, in huge pages where the system has them.
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        // Asked for a large alignment, the allocator would write all the zeros itself.
        let layout = Layout::from_size_align(bytes.saturating_add(ALIGNMENT), 1)
            .map_err(|_| io::ErrorKind::OutOfMemory)?;
        // SAFETY: the size is not zero, and the padding keeps the aligned words in the block.
        unsafe {
            let block = NonNull::new(alloc_zeroed(layout)).ok_or(io::ErrorKind::OutOfMemory)?;
            let start = block.add(block.addr().get().wrapping_neg() % ALIGNMENT);
            // Only advice: small pages are slower, and as good otherwise.
            #[cfg(target_os = "linux")]
            libc::madvise(start.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE);
            let words = NonNull::slice_from_raw_parts(start.cast(), bytes / 8);
            Ok(Self {
                block,
                layout,
                words,
            })
        }
    }

    /// The whole block.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the words are aligned, start as zeros, and live as long as `self`.
        unsafe { self.words.as_ref() }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the block was allocated with this layout, and nothing borrows it any more.
        unsafe { dealloc(self.block.as_ptr(), self.layout) }
    }
}
