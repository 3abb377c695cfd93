//! A game, judged play by play.

use gridwright_rules::{Game, Play, Player};

use super::marks::Mark;
use super::reason::Reason;
use crate::Value;

/// A game to review, and what its plays alone do not show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct ReviewRequest {
    /// The game.
    pub game: Game,
    /// The computer's side. The comments speak to the other player, or else to each in turn.
    pub computer: Option<Player>,
    /// How many of the first plays were drawn at random, and so count against nobody.
    pub random_plays: usize,
}

impl From<&Game> for ReviewRequest {
    fn from(game: &Game) -> Self {
        Self {
            game: game.clone(),
            computer: None,
            random_plays: 0,
        }
    }
}

/// A game, judged play by play.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_engine::{Effort, Engine, Mark};
/// use gridwright_rules::{Game, Rules, Variant};
///
/// // Player 2's last play lets the pair on the bottom row grow at both ends.
/// let mut game = Game::new(Rules::standard(Variant::Connect4));
/// for play in ["4", "4", "5", "5"] {
///     game.play(play.parse()?)?;
/// }
/// let review = Engine::new(Effort::default())
///     .review(&game, |_| (), &AtomicBool::new(false))
///     .expect("it was not cancelled");
/// assert_eq!(review.plays[3].mark, Some(Mark::Blunder));
/// assert_eq!(review.losing_play, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// Each play, from the first.
    pub plays: Vec<PlayReview>,
    /// The index in `plays` of the one that lost the game: of the loser's plays since they last had
    /// a fighting chance, the one that gave away most. Where every value is proved, that is their
    /// last play that loses while another does not. An unfinished game has one if its end is proved.
    pub losing_play: Option<usize>,
    /// The index of the play that gave away most, if any gave away anything.
    pub largest_swing: Option<usize>,
    /// Each player's accuracy in percent, by [`Player::index`], unless they made no play.
    pub accuracy: [Option<u32>; 2],
}

/// One play of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayReview {
    /// Who played.
    pub player: Player,
    /// What they played.
    pub play: Play,
    /// What the play was worth to them.
    pub value: Value,
    /// A clearly better play and its value, if there was one.
    pub better: Option<(Play, Value)>,
    /// How the game would have gone on from the better play, which it starts with. It is empty if
    /// there was none.
    pub better_line: Vec<Play>,
    /// The percentage of the expected score that it gave away, against the better play.
    pub given_away: u32,
    /// Its mark, if it gave away enough for one.
    pub mark: Option<Mark>,
    /// Why it was marked, if an idea explains that.
    pub reason: Option<Reason>,
    /// What there is to say of it, in full sentences. It is empty for an unremarkable play.
    pub comment: String,
}
