//! Bitboards, and what they show without a search.
//!
//! Each formula is written once over [`Bits`], so that it serves one board in an integer and
//! several boards in the lanes of a vector.

mod assets;
mod bits;
mod follow_up;
mod lanes;
mod layout;
mod lines;
mod node;
mod requirements;
mod shape;

pub(crate) use assets::AssetSet;
pub(crate) use bits::{Bits, SetBits, Word};
pub(crate) use lanes::Vectorize;
pub(crate) use layout::{Layout, STANDARD};
pub(crate) use node::Node;
pub(crate) use requirements::{assets_to_punish, assets_to_survive};
pub(crate) use shape::{Large, Medium, Shape, Small, Standard, assets_of, is_medium};
