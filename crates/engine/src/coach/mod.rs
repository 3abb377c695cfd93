//! Hints and reviews: what the search found, in a player's words.
//!
//! `hint` and `comment` choose what is worth saying, as a list of [`reason::Reason`]s, and only
//! `reason` turns those into sentences. `ideas` and `follow_up` prove the ideas that they name.

mod comment;
mod follow_up;
mod hint;
mod ideas;
mod marks;
mod reason;
mod review;
pub mod words;

use gridwright_rules::{Play, Player, Position};
pub use hint::Hint;
pub use ideas::{Idea, Theme, themes_of_line};
pub use marks::Mark;
use reason::Reason;
pub use review::{PlayReview, Review};

use crate::threats::ways_to_win;

/// The wins on the spot around one play.
pub struct Tactics {
    /// The position after the play.
    pub after: Position,
    /// What the opponent threatened before it.
    pub faced: Vec<Play>,
    /// What the opponent wins with after it.
    pub allowed: Vec<Play>,
    /// What the player threatens after it.
    pub made: Vec<Play>,
}

impl Tactics {
    pub fn of(position: &Position, player: Player, play: Play) -> Self {
        let after = position.after(play).expect("only legal plays are judged");
        Self {
            faced: ways_to_win(position, player.opponent()),
            allowed: ways_to_win(&after, player.opponent()),
            made: ways_to_win(&after, player),
            after,
        }
    }

    /// The threat that the play stops, if it does.
    fn defence(&self) -> Option<Reason> {
        let stops = !self.faced.is_empty() && self.allowed.is_empty();
        stops.then(|| Reason::Stops(self.faced.clone()))
    }

    /// The threat that the play makes, if it does.
    fn attack(&self) -> Option<Reason> {
        (!self.made.is_empty()).then(|| Reason::Threatens(self.made.clone()))
    }
}
