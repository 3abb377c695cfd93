//! What the page and a screen with a board say to each other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::board::{Board, Guide};
use super::map_view::MapView;
use super::uploads::Question;
use crate::command::Command;
use crate::friend::FriendView;
use crate::secret::Secret;
use crate::target::Id;
use crate::view::View;

/// Which screen with a board. It is written as the part of the page's address after `#/`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// One of the owner's games, analyses or sets of puzzles.
    Table(Id),
    /// A friend game.
    Friend(Secret),
    /// Safepath's editor: the name of an example or of a kept world, and then one for the tab.
    Map(String, String),
}

impl FromStr for Address {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.split_once('/') {
            Some(("table", name)) => name.parse().map(Self::Table),
            Some(("friend", invitation)) => invitation.parse().map(Self::Friend),
            Some(("map", rest)) => {
                let (name, tab) = rest.split_once('/').unwrap_or((rest, ""));
                Ok(Self::Map(name.to_owned(), tab.to_owned()))
            }
            _ => anyhow::bail!("no board has that address"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(name) => write!(f, "table/{name}"),
            Self::Friend(invitation) => write!(f, "friend/{invitation}"),
            Self::Map(name, tab) => write!(f, "map/{name}/{tab}"),
        }
    }
}

/// A command from the page. Each gets one answer, which is `done` or `refused`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClientMessage {
    /// The view in which it was chosen.
    pub at: String,
    /// What to do.
    #[serde(flatten)]
    pub command: Command,
}

/// What the page is told.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ServerMessage {
    /// All that there is to draw.
    View(Box<PageView>),
    /// The same for a map.
    Map(Box<MapView>),
    /// The link of a friend game, for its host.
    Invitation(Invitation),
    /// A command is carried out.
    Done {
        /// What there is to say of it, beyond what the view says.
        said: Vec<String>,
        /// What the page is to do now.
        then: Option<Navigation>,
    },
    /// A command is refused.
    Refused {
        /// Why.
        message: String,
    },
    /// The connection ends, and the page is not to make another by itself.
    Ended {
        /// Why.
        message: String,
    },
    /// The connection is alive.
    Heartbeat,
}

impl ServerMessage {
    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only text and numbers")
    }
}

/// A controller's view, with what only the page draws.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageView {
    #[serde(flatten)]
    pub(super) view: View,
    pub(super) board: Board,
    pub(super) guide: Guide,
    pub(super) friend: Option<FriendView>,
}

/// Where a command leads.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Navigation {
    Go {
        to: String,
    },
    Back,
    Download {
        name: String,
        text: String,
    },
    /// Ask how a file is to be read.
    Ask(Question),
}

/// The link that the host sends to a friend.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    /// The link.
    pub link: String,
    /// Who can open it.
    pub note: &'static str,
    /// Its QR code, row by row, with `#` for a dark module.
    pub qr: Vec<String>,
}
