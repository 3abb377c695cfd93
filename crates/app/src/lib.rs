//! What a user of Gridwright can do, and all the wording, with no input or output.
//!
//! Every front end turns its input into a command for this crate and draws what comes back. It is
//! not a stable interface: it changes whenever the front ends need it to.

pub mod advice;
pub mod analysis;
pub mod api;
pub mod coach;
pub mod command;
pub mod controller;
pub mod fault;
pub mod friend;
pub mod game;
pub mod history;
pub mod json;
pub mod map;
pub mod new_game;
pub mod notation;
pub mod picture;
pub mod puzzles;
pub mod rating;
pub mod secret;
pub mod session;
pub mod solve;
pub mod storage;
pub mod target;
pub mod task;
pub mod text;
pub mod view;
pub mod words;
