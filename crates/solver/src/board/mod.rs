//! Bitboards, and what they show without a search.
//!
//! Each formula is written once over [`Bits`], so that it serves one board in an integer and
//! several boards in the lanes of a vector.

mod bits;
mod follow_up;
mod key;
mod layout;
mod lines;
mod node;

pub(crate) use bits::{Bits, Word};
pub(crate) use key::Key;
pub(crate) use layout::{AnyShape, Layout, Shape, Standard};
pub(crate) use node::Node;
