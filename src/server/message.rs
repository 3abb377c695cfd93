//! What the page and a table say to each other. `page/wire.d.ts` has the page's side.

use anyhow::{Context, Result};
use gridwright_app::friend::Offer;
use gridwright_app::study::NodeId;
use gridwright_rules::{Column, Disc, Play, Player};
use gridwright_store::web::Secret;
use serde::{Deserialize, Serialize};

use super::view::View;

/// What the page can ask of a table. Most are sent back just as a view's buttons gave them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    /// `at` is that of the view in which the play was chosen.
    Play {
        disc: String,
        column: usize,
        at: String,
    },
    /// Asks whether another program has gone on with the game.
    Refresh,
    Undo,
    Redo,
    Hint,
    Values {
        on: bool,
    },
    Resign,
    Rematch,
    Review,
    Analyze,
    Download,

    /// `seat` is the token by which the guest is known from then on.
    Join {
        name: String,
        seat: Secret,
    },
    Offer {
        offer: Offer,
    },
    Answer {
        offer: Offer,
        agrees: bool,
    },

    Start,
    Back,
    Forward,
    End,
    GoTo {
        node: NodeId,
    },
    MainLine {
        plays: usize,
    },
    PlayBest,
    Promote,
    Delete,
    PreviousMistake,
    NextMistake,
    BetterLine,
    Retry,
    Practise,
    PlayOn,
    Paste {
        text: String,
    },
    Leave,

    Edit,
    /// Chooses whose discs a column's button adds. With no side, it removes the top disc.
    Brush {
        side: Option<usize>,
    },
    Hand {
        side: usize,
        disc: String,
        count: usize,
    },
    Turn {
        side: usize,
    },
    Clear,
    Finish,
    Cancel,

    Solution,
    Next,
}

/// What a table tells the page.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum News {
    View(Box<View>),
    /// The play that this page sent is made and stored.
    Made,
    Refused {
        message: String,
    },
    /// Asks the page to open another address.
    Go {
        to: String,
    },
    /// A save to download.
    File {
        name: String,
        text: String,
    },
    /// Shows that the connection is alive.
    Beat,
}

impl News {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only text and numbers")
    }
}

/// The kind of disc with this name.
pub fn disc(name: &str) -> Result<Disc> {
    let found = Disc::ALL.iter().find(|disc| disc.name() == name);
    found.copied().context("there is no such kind of disc")
}

/// The play of a named disc in a column that is counted from 0.
pub fn play(name: &str, column: usize) -> Result<Play> {
    Ok(Play::new(disc(name)?, Column::from_index(column)))
}

/// Player 1 or Player 2.
pub fn side(number: usize) -> Result<Player> {
    let found = Player::BOTH.into_iter().find(|p| p.number() == number);
    found.context("a side is 1 or 2")
}
