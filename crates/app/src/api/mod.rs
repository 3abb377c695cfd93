//! All that the web page can ask, as one request to one reply. A transport only carries the JSON.
//!
//! [`Api::handle`] answers the home screen and the lists, and [`Screen`] a board or a map.
//! `web/wire.d.ts` is generated from these types.

mod board;
mod board_screen;
#[cfg(test)]
mod friend_tests;
mod job;
mod lobby;
mod map;
mod map_view;
mod message;
mod screen;
#[cfg(test)]
mod tests;
mod uploads;

use anyhow::Result;
use jiff::Timestamp;

pub use self::board_screen::BoardScreen;
pub use self::job::{Job, Outcome};
pub use self::lobby::{Api, Request, Response};
pub use self::map::MapScreen;
pub use self::message::{Address, ClientMessage, Invitation, ServerMessage};
pub use self::screen::{Screen, Viewer};

/// Opens what an address names. If that is gone, the error is a [`crate::fault::BadInput`].
pub fn open(api: &Api, address: &Address, now: Timestamp) -> Result<Box<dyn Screen>> {
    Ok(match address {
        Address::Map(name, _) => Box::new(MapScreen::open(api, name)?),
        _ => Box::new(BoardScreen::open(api, address, now)?),
    })
}
