//! All that the web page can ask, as one request to one reply. A transport only carries the JSON.
//!
//! [`Api::handle`] answers the screens without a board, and [`Screen`] those with one.
//! `web/wire.d.ts` is generated from these types.

mod board;
#[cfg(test)]
mod friend_tests;
mod lobby;
mod message;
mod screen;
#[cfg(test)]
mod tests;

pub use self::lobby::{Api, Request, Response};
pub use self::message::{Address, ClientMessage, Invitation, ServerMessage};
pub use self::screen::{Screen, Viewer};
