//! The question-and-answer front end.

pub mod console;
pub mod games;
pub mod home;
pub mod safepath;
