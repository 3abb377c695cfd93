//! The question-and-answer front end.

pub mod console;
pub mod games;
pub mod home;
mod keyboard;
pub mod safepath;
