//! The web front end: a server for the person who runs it and the friends whom they invite.
//!
//! ```text
//! browser ── server ── guard ─┬─ assets        the page's files, for anybody
//!                             ├─ lobby         the owner's requests
//!                             └─ socket ── room ── table ── app, store
//!                                           └─ pool: the engine
//! ```
//!
//! A table is one screen with a board. Its room is the thread that runs it and tells each visitor
//! what to draw, so one game never waits for another.

mod address;
mod archivist;
mod assets;
mod auth;
mod guard;
mod http;
mod limits;
mod lobby;
mod message;
mod pool;
mod refusal;
mod room;
mod sign_in;
mod socket;
mod tables;
mod view;

use gridwright_store::web::WebStore;

pub use self::address::{PublicUrl, Site};
pub use self::auth::Auth;
pub use self::http::Server;

/// What every request and every room shares.
struct Shared {
    site: Site,
    auth: Auth,
    store: WebStore,
    rooms: room::Rooms,
    pool: pool::Pool,
    archivist: archivist::Archivist,
}
