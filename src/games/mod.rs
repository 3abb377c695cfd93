//! What both front ends share of LineUp and Connect 4: the controller, the files and the words.

pub mod controller;
pub mod files;
pub mod launch;
pub mod plays;
pub mod state;
pub mod words;
