//! The two large files in `data`. They are built in, except on WebAssembly, where a page can fetch
//! them when it needs them. Without them the scores are the same, and only slower to find.

use std::sync::OnceLock;

/// A file that WebAssembly lacks until it is supplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFile {
    /// `book.bin`, the opening book of 6×7.
    Book,
    /// `network.bin`, which orders the plays on every other grid.
    Network,
}

static SUPPLIED: [OnceLock<Vec<u8>>; 2] = [OnceLock::new(), OnceLock::new()];

/// Bytes that start on a cache line.
#[repr(align(64))]
pub(crate) struct Aligned<Bytes: ?Sized>(pub Bytes);

impl DataFile {
    /// Hands over the file's bytes. Only the first call counts, and only on WebAssembly.
    pub fn supply(self, bytes: Vec<u8>) {
        SUPPLIED[self as usize].get_or_init(|| bytes);
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> Option<&'static [u8]> {
        #[cfg(target_family = "wasm")]
        return SUPPLIED[self as usize].get().map(Vec::as_slice);
        #[cfg(not(target_family = "wasm"))]
        {
            static BOOK: &[u8] = include_bytes!("../data/book.bin");
            static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!("../data/network.bin"));
            Some([BOOK, &NETWORK.0][self as usize])
        }
    }
}
