//! The rules and the save format of LineUp and Connect 4.
//!
//! This is the slow, obvious model of both games, against which the fast ones are tested. It never
//! prints or reads: a play returns its effect as a [`Turn`], for a front end to show.
//!
//! ```
//! use gridwright_rules::{Game, Player, Rules, Status, Variant};
//!
//! let mut game = Game::new(Rules::standard(Variant::LineUp));
//! for play in ["O4", "O5", "O3", "O5", "B5"] {
//!     game.play(play.parse()?)?;
//! }
//! // The boring disc sent both discs in column 5 back to Player 2.
//! assert_eq!(game.position().grid().to_rows().last().unwrap(), "..@@@..");
//! assert_eq!(game.position().status(), Status::Next(Player::Two));
//!
//! game.undo();
//! assert_eq!(game.position().grid().to_rows().last().unwrap(), "..@@#..");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod clock;
mod computer;
mod disc;
mod effect;
mod game;
mod grid;
mod hand;
mod line;
mod play;
mod player;
mod position;
mod rules;
mod save;
mod serialize;
mod setup;

pub use cell::{Cell, Column, Row};
pub use clock::{Clock, ParseTimeControlError, TimeControl};
pub use computer::{Computer, Level, UnknownLevel};
pub use disc::{Disc, Specials, UnknownSpecial};
pub use effect::{Frame, Shift, Step, Turn};
pub use game::Game;
pub use grid::Grid;
pub use hand::Hand;
pub use line::Line;
pub use play::{ParsePlayError, Play};
pub use player::Player;
pub use position::{IllegalPlay, Position, Status};
pub use rules::{Rules, RulesError, Variant};
pub use save::{Details, Save, SaveError, Score};
pub use setup::{Setup, SetupError};
