//! UGI, the game-neutral form of chess's UCI: our engine's side of it, and a client for matches.

mod client;
mod go;
mod request;
mod server;
#[cfg(test)]
mod tests;

pub use self::client::{Client, Fault, Link};
pub use self::server::{Settings, serve};
