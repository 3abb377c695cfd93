//! A tree of plays with a place in it, and the save that it is kept as.

use anyhow::{Context, Result};
use gridwright_rules::{Game, Play, Save};

use super::tree::{Edge, Tree};
use crate::command::NodeId;
use crate::game::main_line;

/// All that an undo puts back.
#[derive(Clone, Debug)]
pub(super) struct Study {
    /// The save that the tree grew from. It gives the start, the players and the game as played.
    pub origin: Save,
    /// Which of the controller's records it is kept in.
    pub record: usize,
    pub tree: Tree,
    pub cursor: NodeId,
    /// The plays from the start to the cursor.
    pub game: Game,
}

impl Study {
    /// A save's lines, in view where its game stands.
    pub fn new(mut origin: Save, record: usize) -> Self {
        let details = &mut origin.details;
        (details.date, details.rated, details.auto_level) = (None, false, false);
        let mut study = Self {
            record,
            tree: Tree::new(),
            cursor: NodeId::START,
            game: origin.game.clone(),
            origin: origin.clone(),
        };
        study.add_lines(&origin);
        let _ = study.go_to(study.main_line_after(origin.game.turns().len()));
        study
    }

    /// Adds the lines of a save with the same start.
    pub fn add_lines(&mut self, save: &Save) {
        for line in [main_line(&save.game)].iter().chain(&save.variations) {
            // A save's lines were replayed when it was opened, so none is refused.
            let _ = self.add(0, line);
        }
    }

    /// Adds plays after the first `keep` of those that lead to the cursor, and gives the last node.
    pub fn add(&mut self, keep: usize, plays: &[Play]) -> Result<NodeId> {
        let path = self.tree.path(self.cursor).unwrap_or_default();
        let from = path[..keep].last().copied().unwrap_or(NodeId::START);
        let mut position = self.game.position_after(keep);
        plays.iter().try_fold(from, |parent, &play| {
            let player = position.play(play)?.player;
            Ok(self.tree.add(Edge {
                parent,
                player,
                play,
            }))
        })
    }

    pub fn go_to(&mut self, id: NodeId) -> Result<()> {
        let path = self.tree.path(id);
        let path = path.context("that play is not on the board")?;
        (self.cursor, self.game) = (id, self.game_of(&self.tree.plays(&path)));
        Ok(())
    }

    pub fn game_of(&self, plays: &[Play]) -> Game {
        let mut game = Game::from_position(self.origin.game.start().clone());
        for &play in plays {
            game.play(play).expect("the tree holds only legal plays");
        }
        game
    }

    /// The node after each play of the main line.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.tree.line_after(NodeId::START)
    }

    pub fn main_line_after(&self, plays: usize) -> NodeId {
        let mut first = self.main_line().into_iter().take(plays);
        first.next_back().unwrap_or(NodeId::START)
    }

    /// How many plays on the way to the cursor are on the main line.
    pub fn shared_plays(&self) -> usize {
        let path = self.tree.path(self.cursor).unwrap_or_default();
        let pairs = path.into_iter().zip(self.main_line());
        pairs.take_while(|(own, main)| own == main).count()
    }

    pub fn is_in_variation(&self) -> bool {
        self.shared_plays() < self.game.turns().len()
    }

    /// Another play at the nearest branching on the way to the cursor.
    pub fn alternative(&self, by: isize) -> Result<NodeId> {
        let beside = |&id: &NodeId| {
            let siblings = self.tree.children(self.tree.edge(id)?.parent);
            let (index, count) = (siblings.iter().position(|&s| s == id)?, siblings.len());
            (count > 1).then(|| siblings[(index + count).wrapping_add_signed(by) % count])
        };
        let path = self.tree.path(self.cursor).unwrap_or_default();
        let ahead = || self.tree.children(self.cursor).get(1).copied();
        let found = path.iter().rev().find_map(beside).or_else(ahead);
        found.context("no variation branches off before this position")
    }

    /// The game stays as it was played for as long as the main line does.
    pub fn save(&self) -> Save {
        let mut lines = self.tree.lines();
        let (first, mut save) = (lines.remove(0), self.origin.clone());
        if first != main_line(&save.game) {
            (save.game, save.details.resigned) = (self.game_of(&first), None);
        }
        save.variations = lines;
        save
    }
}
