//! Hints and reviews: what the search found, in a player's words.

mod hint;
mod review;
mod words;

use gridwright_rules::{Play, Player, Position};
pub use hint::Hint;
pub use review::{PlayReview, Review};

use crate::board::{Move, with_board};

/// The plays with which a player would win on the spot, whether or not it is their turn.
pub fn winning_plays(position: &Position, player: Player) -> Vec<Play> {
    let moves = with_board!(position, player, |board| board.winning_moves());
    moves.into_iter().map(Move::play).collect()
}

/// The wins on the spot around one play.
struct Tactics {
    opponent: Player,
    /// The position after the play.
    after: Position,
    /// What the opponent threatened before it.
    faced: Vec<Play>,
    /// What the opponent wins with after it.
    allowed: Vec<Play>,
    /// What the player threatens after it.
    made: Vec<Play>,
}

impl Tactics {
    fn of(position: &Position, player: Player, play: Play) -> Self {
        let after = position.after(play).expect("only legal plays are judged");
        let next = |side: Player| match after.next_player() {
            Some(_) => winning_plays(&after, side),
            None => Vec::new(),
        };
        let (allowed, made) = (next(player.opponent()), next(player));
        Self {
            opponent: player.opponent(),
            faced: winning_plays(position, player.opponent()),
            allowed,
            made,
            after,
        }
    }

    /// The sentence for a threat that the play stops.
    fn defence(&self) -> Option<String> {
        let stops = !self.faced.is_empty() && self.allowed.is_empty();
        stops.then(|| {
            format!(
                "It stops {}'s threat to win {}.",
                self.opponent,
                words::ways(&self.faced)
            )
        })
    }

    /// The sentence for a threat that the play makes.
    fn attack(&self) -> Option<String> {
        (!self.made.is_empty()).then(|| format!("It threatens to win {}.", words::ways(&self.made)))
    }
}
