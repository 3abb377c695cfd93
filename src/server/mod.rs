//! The web front end: a server for the person who runs it and the friends whom they invite.
//!
//! ```text
//! browser ── http ── guard ─┬─ assets           the page's files, for anybody
//!                           ├─ routes ── auth   signing in
//!                           ├─ routes ────────── app::api::Api
//!                           └─ socket ── room ── app::api::Screen
//!                                         └─ pool: the engine
//! ```
//!
//! Each screen with a board runs in a room, which is a thread, so one game never waits for another.

mod address;
mod assets;
mod auth;
mod guard;
mod http;
mod limits;
mod pool;
mod refusal;
mod room;
mod routes;
mod socket;

pub use self::address::{PublicUrl, Site};
pub use self::auth::Auth;
pub use self::http::Server;
