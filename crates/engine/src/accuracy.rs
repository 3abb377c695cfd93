//! How well a player played, as the exact solver judges it.

use std::ops::AddAssign;
use std::sync::atomic::AtomicBool;

use gridwright_rules::Game;

use crate::Engine;

/// Counts of one player's plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    /// All the plays that were judged.
    pub plays: usize,
    /// Those that gave away neither a win nor a draw.
    pub sound: usize,
    /// Those with the best score, which win soonest or lose latest.
    pub perfect: usize,
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.plays += other.plays;
        self.sound += other.sound;
        self.perfect += other.perfect;
    }
}

impl Engine {
    /// Player 1's and Player 2's accuracy, leaving out so many `opening_plays`. There is none unless
    /// the game is Connect 4 on 6×7, or if `cancel` is set.
    pub fn accuracy(
        &mut self,
        game: &Game,
        opening_plays: usize,
        cancel: &AtomicBool,
    ) -> Option<[Accuracy; 2]> {
        let exact = self.standard_solver(game.rules())?;
        let mut accuracy = [Accuracy::default(); 2];
        let mut position = game.position_after(opening_plays);
        for turn in game.turns().iter().skip(opening_plays) {
            let best = exact.value(&position, cancel)?;
            let played = exact.value_of(&position, turn.play, cancel)?;
            accuracy[turn.player.index()] += Accuracy {
                plays: 1,
                sound: usize::from(played.score().signum() == best.score().signum()),
                perfect: usize::from(played == best),
            };
            position.play(turn.play).ok()?;
        }
        Some(accuracy)
    }
}
