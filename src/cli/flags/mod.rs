//! The flags that several of the games' commands share.

pub mod level;
pub mod play;
pub mod position;
pub mod rules;
