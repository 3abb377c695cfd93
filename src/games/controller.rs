//! The one controller behind the prompts and the full screen: a command in, what happened out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridwright_rules::{
    Computer, Frame, Game, IllegalPlay, Play, Player, Position, Rules, Save, Status, Turn,
};

use super::files;

/// What a player can ask of a game.
pub enum Command {
    /// Make a play for whoever is to play.
    Play(Play),
    /// Go back one play; against the computer, to the human's turn.
    Undo,
    /// Go forward again, as far as one undo went back.
    Redo,
    /// Write the game to a file.
    Save(PathBuf),
    /// Go on with the game in a file.
    Load(PathBuf),
}

/// What a command did.
pub enum Outcome {
    Played(Played),
    /// These turns were taken back. They are in the order of play.
    Undone(Vec<Turn>),
    Redone(Vec<Turn>),
    Saved(PathBuf),
    Loaded(PathBuf),
}

/// A play that was just made.
pub struct Played {
    pub turn: Turn,
    pub frames: Vec<Frame>,
    pub by_computer: bool,
    /// Whether the opponent's hand is empty, so that the same player goes again.
    pub goes_again: bool,
}

/// The results of the games so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: [usize; 2],
    pub ties: usize,
}

/// A game in progress, who plays it, and the games before it.
pub struct Controller {
    save: Save,
    earlier: Tally,
    /// The files that this game was loaded from or saved to, with links resolved.
    own_files: Vec<PathBuf>,
}

impl Controller {
    /// A new game.
    pub fn new(rules: Rules, computer: Option<Computer>) -> Self {
        Self::resume(Save::new(Game::new(rules), computer), None)
    }

    /// A saved game, and the file that it came from.
    pub fn resume(save: Save, file: Option<&Path>) -> Self {
        let own_file = file.and_then(|file| fs::canonicalize(file).ok());
        Self {
            save,
            earlier: Tally::default(),
            own_files: own_file.into_iter().collect(),
        }
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    pub fn game(&self) -> &Game {
        &self.save.game
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn rules(&self) -> Rules {
        self.game().rules()
    }

    /// The computer, if it plays this side.
    pub fn computer_as(&self, side: Player) -> Option<Computer> {
        self.save.computer.filter(|computer| computer.side == side)
    }

    /// The computer, if it is to play. The front end asks the engine, and commands its choice.
    pub fn computer_to_play(&self) -> Option<Computer> {
        self.computer_as(self.position().next_player()?)
    }

    /// The results so far, with this game's if it is over.
    pub fn tally(&self) -> Tally {
        let mut tally = self.earlier;
        match self.position().status() {
            Status::Won(player) => tally.wins[player.index()] += 1,
            Status::Tie => tally.ties += 1,
            Status::Next(_) => {}
        }
        tally
    }

    /// Starts the next game between the same players. The computer's seed moves on, or it would
    /// repeat its last game.
    pub fn rematch(&mut self, rules: Rules) {
        let computer = self.save.computer.map(|computer| {
            Computer::new(computer.side, computer.level, computer.seed.wrapping_add(1))
        });
        *self = Self {
            earlier: self.tally(),
            ..Self::new(rules, computer)
        };
    }

    /// Whether saving here would replace a file that is not this game's own save.
    pub fn would_replace(&self, file: &Path) -> bool {
        fs::canonicalize(file).is_ok_and(|file| file.is_file() && !self.own_files.contains(&file))
    }

    /// Carries out a command. A refused one changes nothing, and its error names the cause.
    pub fn apply(&mut self, command: Command) -> Result<Outcome> {
        Ok(match command {
            Command::Play(play) => Outcome::Played(self.play(play)?),
            Command::Undo => Outcome::Undone(self.undo().context("there is nothing to undo")?),
            Command::Redo => Outcome::Redone(self.redo().context("there is nothing to redo")?),
            Command::Save(file) => {
                files::store(&file, &self.save)?;
                self.own_files.extend(fs::canonicalize(&file));
                Outcome::Saved(file)
            }
            Command::Load(file) => {
                let save = files::load_as(&file, self.rules().variant())?;
                *self = Self::resume(save, Some(&file));
                Outcome::Loaded(file)
            }
        })
    }

    /// Makes a play for whoever is to play.
    pub fn play(&mut self, play: Play) -> Result<Played, IllegalPlay> {
        let before = self.position().grid().clone();
        let turn = self.save.game.play(play)?.clone();
        Ok(Played {
            frames: turn.frames(&before),
            by_computer: self.computer_as(turn.player).is_some(),
            goes_again: self.position().next_player() == Some(turn.player),
            turn,
        })
    }

    fn undo(&mut self) -> Option<Vec<Turn>> {
        let turns = self.game().turns();
        let by_human = |turn: &Turn| self.computer_as(turn.player).is_none();
        let keep = turns.iter().rposition(by_human)?;
        let undone = turns[keep..].to_vec();
        self.save.game.rewind(keep);
        Some(undone)
    }

    fn redo(&mut self) -> Option<Vec<Turn>> {
        let mut redone = vec![self.save.game.redo()?.clone()];
        while self.computer_to_play().is_some()
            && let Some(turn) = self.save.game.redo()
        {
            redone.push(turn.clone());
        }
        Some(redone)
    }
}
