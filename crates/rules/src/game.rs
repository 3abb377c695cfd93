//! A position with its history.

use crate::{IllegalPlay, Play, Position, Rules, Turn};

/// A game from its first play, with undo and redo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    turns: Vec<Turn>,
    /// The plays taken back. The next one to redo is last.
    undone: Vec<Play>,
}

impl Game {
    /// A game in which nothing has been played.
    pub fn new(rules: Rules) -> Self {
        Self {
            position: Position::new(rules),
            turns: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.position.rules()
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
        let mut position = Position::new(self.rules());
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
        let taken_back = self.turns.drain(count.min(self.turns.len())..);
        self.undone.extend(taken_back.rev().map(|turn| turn.play));
        self.position = self.position_after(count);
    }

    fn record(&mut self, turn: Turn) -> &Turn {
        self.turns.push(turn);
        &self.turns[self.turns.len() - 1]
    }
}
