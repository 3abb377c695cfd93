//! Computer players, hints, reviews and matches for LineUp and Connect 4.

mod effort;
mod value;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};

use gridwright_rules::{Game, Level, Play, Player, Position, Status};

pub use effort::Effort;
pub use value::Value;

/// A play that the computer chose, and what it saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// How many plays ahead it looked.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How it expects the game to go on, from `play`.
    pub line: Vec<Play>,
}

/// The best play, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// Full sentences that name the play and say why.
    pub reason: String,
}

/// A game, judged play by play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Each play, from the first.
    pub plays: Vec<PlayReview>,
    /// The index in `plays` of the one that lost the game.
    pub losing_play: Option<usize>,
}

/// One play of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayReview {
    /// Who played.
    pub player: Player,
    /// What they played.
    pub play: Play,
    /// What the play was worth to them.
    pub value: Value,
    /// A clearly better play and its value, if there was one.
    pub better: Option<(Play, Value)>,
    /// What there is to say of it, in full sentences. It is empty for an unremarkable play.
    pub comment: String,
}

/// A computer player and coach for any rules.
#[derive(Debug)]
pub struct Engine {
    effort: Effort,
}

impl Engine {
    /// An engine that works this hard.
    pub fn new(effort: Effort) -> Self {
        Self { effort }
    }

    /// How hard it works.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The play of a level, unless the game is over or `cancel` is set.
    pub fn choose(
        &mut self,
        position: &Position,
        _level: Level,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<Choice> {
        let values = self.values(position, cancel)?;
        let mut hasher = DefaultHasher::new();
        (position, seed).hash(&mut hasher);
        let any = values[hasher.finish() as usize % values.len()];
        let (play, value) = values
            .iter()
            .copied()
            .find(|v| v.1 == Value::Win(1))
            .unwrap_or(any);
        Some(Choice {
            play,
            value,
            depth: 1,
            nodes: values.len() as u64,
            line: vec![play],
        })
    }

    /// The best play and why, unless the game is over or `cancel` is set.
    pub fn hint(&mut self, position: &Position, cancel: &AtomicBool) -> Option<Hint> {
        let Choice { play, value, .. } = self.choose(position, Level::Best, 0, cancel)?;
        Some(Hint {
            play,
            value,
            reason: format!("Play {play}: it {value}."),
        })
    }

    /// The value of every legal play, unless the game is over or `cancel` is set.
    pub fn values(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Option<Vec<(Play, Value)>> {
        position.next_player()?;
        let plays = position.legal_plays().into_iter();
        let values = plays
            .map(|play| (play, on_the_spot(position, play)))
            .collect();
        (!cancel.load(Ordering::Relaxed)).then_some(values)
    }

    /// Judges each play of a game, unless `cancel` is set. `progress` gets the number done.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize),
        cancel: &AtomicBool,
    ) -> Option<Review> {
        let mut position = Position::new(game.rules());
        let mut plays = Vec::new();
        for turn in game.turns() {
            let value = on_the_spot(&position, turn.play);
            plays.push(PlayReview {
                player: turn.player,
                play: turn.play,
                value,
                better: None,
                comment: String::new(),
            });
            position.play(turn.play).ok()?;
            progress(plays.len());
        }
        (!cancel.load(Ordering::Relaxed)).then_some(Review {
            plays,
            losing_play: None,
        })
    }
}

fn on_the_spot(position: &Position, play: Play) -> Value {
    match position.after(play).map(|next| next.status()) {
        Ok(Status::Won(player)) if Some(player) == position.next_player() => Value::Win(1),
        Ok(Status::Won(_)) => Value::Loss(0),
        Ok(Status::Tie) => Value::Tie,
        _ => Value::Estimate(0),
    }
}
