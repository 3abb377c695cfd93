//! A position with its history.

use crate::{IllegalPlay, Play, Position, Rules, Turn};

/// A starting position and the turns since, with undo and redo.
///
/// ```
/// use gridwright_rules::{Game, Rules, Variant};
///
/// let mut game = Game::new(Rules::standard(Variant::Connect4));
/// game.play("4".parse()?)?;
///
/// // A second game starts where the first one stands, and cannot be taken back beyond that.
/// let mut study = Game::from_position(game.position().clone());
/// assert!(study.undo().is_none());
/// assert!(game.undo().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Game {
    start: Position,
    position: Position,
    turns: Vec<Turn>,
    /// The plays taken back. The next one to redo is last.
    undone: Vec<Play>,
}

impl Game {
    /// A game that starts on the empty grid.
    pub fn new(rules: Rules) -> Self {
        Self::from_position(Position::new(rules))
    }

    /// A game that starts from any position.
    pub fn from_position(start: Position) -> Self {
        Self {
            position: start.clone(),
            start,
            turns: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// The position before the first turn.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether it starts on the empty grid with full hands, so that its plays alone describe it.
    pub fn starts_empty(&self) -> bool {
        self.start == Position::new(self.rules())
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The turns so far, from the first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The plays that [`Game::redo`] would make, in order.
    pub fn undone(&self) -> impl ExactSizeIterator<Item = Play> {
        self.undone.iter().rev().copied()
    }

    /// The position after the first `count` turns, or after all if there are fewer.
    pub fn position_after(&self, count: usize) -> Position {
        let mut position = self.start.clone();
        for turn in self.turns.iter().take(count) {
            position.play(turn.play).expect("it was legal before");
        }
        position
    }

    /// Makes a play, and forgets what could have been redone. An illegal one changes nothing.
    pub fn play(&mut self, play: Play) -> Result<&Turn, IllegalPlay> {
        let turn = self.position.play(play)?;
        self.undone.clear();
        Ok(self.record(turn))
    }

    /// Takes back the last turn and gives it, if there is one.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.last().cloned()?;
        self.rewind(self.turns.len() - 1);
        Some(turn)
    }

    /// Makes again the play that was last taken back, if there is one.
    pub fn redo(&mut self) -> Option<&Turn> {
        let turn = self.position.play(self.undone.pop()?);
        Some(self.record(turn.expect("it was legal before")))
    }

    /// Takes back all turns but the first `count`.
    pub fn rewind(&mut self, count: usize) {
        if count >= self.turns.len() {
            return;
        }
        let taken_back = self.turns.drain(count..);
        self.undone.extend(taken_back.rev().map(|turn| turn.play));
        self.position = self.position_after(count);
    }

    fn record(&mut self, turn: Turn) -> &Turn {
        self.turns.push(turn);
        &self.turns[self.turns.len() - 1]
    }
}
