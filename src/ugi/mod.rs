//! UGI, the game-neutral form of chess's UCI: our engine's side of it.

mod go;
mod request;
mod server;
#[cfg(test)]
mod tests;

pub use self::server::{Settings, serve};
