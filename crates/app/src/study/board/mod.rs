//! The analysis board: a tree of variations, a place in it, and what the engine says there.
//!
//! A review is the same board with its main line judged.

mod review;
#[cfg(test)]
mod tests;
mod tree;
mod view;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use gridwright_rules::{Game, IllegalPlay, Play, Position, Save};

use self::review::Judging;
pub use self::tree::NodeId;
use self::tree::{Edge, Tree};
pub use self::view::{Better, BoardView, Move, PlayWorth, ReviewView, ThreatView};
use crate::games::{Played, state};
use crate::notation;
use crate::task::{Finding, Insight, Task};

/// The analyses of this many positions are remembered, so that stepping back shows them at once.
const INSIGHTS_KEPT: usize = 512;

/// What a user can ask of an analysis board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardCommand {
    /// Makes a play. Where another already follows, it begins a variation.
    Play(Play),
    /// Makes the best play that the engine has found.
    PlayBest,
    /// Goes back one play.
    Back,
    /// Goes forward one play in this line.
    Forward,
    /// Goes to the start.
    Start,
    /// Goes to the end of this line.
    End,
    /// Goes to a play of [`BoardView::moves`].
    GoTo(NodeId),
    /// Goes to the position after so many plays of the main line, or to its end.
    MainLine(usize),
    /// Goes to the next alternative at the nearest branching.
    NextVariation,
    /// Goes to the alternative before it.
    PreviousVariation,
    /// Makes this line the main line.
    Promote,
    /// Deletes the play in view, and all that follows it.
    Delete,
    /// Takes back a deletion, a promotion, a paste or a set-up.
    Undo,
    /// Has the main line judged.
    Review,
    /// Goes to the play that gave away most.
    LargestSwing,
    /// Goes to the next marked play.
    NextMistake,
    /// Goes to the marked play before this one.
    PreviousMistake,
    /// Adds the line that was better than the play in view, and makes its first play.
    BetterLine,
}

/// All that an undo puts back.
#[derive(Clone, Debug)]
struct Study {
    /// The save that the tree grew from. It gives the start, the players and the game as played.
    origin: Save,
    tree: Tree,
    cursor: NodeId,
    /// The plays from the start to the cursor.
    game: Game,
    judging: Option<Judging>,
}

/// A position with variations, on which the engine comments.
///
/// ```
/// use gridwright_app::notation;
/// use gridwright_app::study::{AnalysisBoard, BoardCommand};
/// use gridwright_rules::{Rules, Variant};
///
/// let game = notation::read(Rules::standard(Variant::Connect4), "443")?;
/// let mut board = AnalysisBoard::of_game(game);
/// board.apply(BoardCommand::Back)?;
/// board.apply(BoardCommand::Play("5".parse()?))?;
/// assert_eq!(board.copy(), "4,4,5");
///
/// // The main line is still there.
/// assert_eq!(notation::line(&board.save().game), "4,4,3");
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnalysisBoard {
    study: Study,
    earlier: Vec<Study>,
    insights: HashMap<Position, Insight>,
    /// The lines as they were opened or last saved.
    saved: Save,
}

impl AnalysisBoard {
    /// A saved game with its variations, in view where the game stands.
    pub fn new(save: &Save) -> Self {
        let study = Study::new(save.clone());
        Self {
            saved: study.save(),
            study,
            earlier: Vec::new(),
            insights: HashMap::new(),
        }
    }

    /// A game that has no players.
    pub fn of_game(game: Game) -> Self {
        Self::new(&Save::new(game, None))
    }

    /// A saved game under review. Unless the user has moved by then, the finished review opens at
    /// the largest swing.
    pub fn reviewing(save: &Save) -> Self {
        let mut board = Self::new(save);
        // A game without plays has nothing to judge, and is a plain board.
        let _ = board.start_review();
        board
    }

    /// The plays from the start to the position in view.
    pub fn game(&self) -> &Game {
        &self.study.game
    }

    /// Whether [`BoardCommand::Forward`] has a play to go to.
    pub fn can_go_forward(&self) -> bool {
        !self.study.tree.children(self.study.cursor).is_empty()
    }

    /// Whether [`BoardCommand::Undo`] has something to take back.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Carries out a command, and gives the play if it went forward by one. A refused command
    /// changes nothing, and its error names the cause.
    pub fn apply(&mut self, command: BoardCommand) -> Result<Option<Played>> {
        let (cursor, before) = (self.study.cursor, self.game().position().clone());
        let target = self.target(command)?;
        self.study.go_to(target)?;
        let advanced = self
            .study
            .tree
            .edge(target)
            .is_some_and(|e| e.parent == cursor);
        let turn = self.game().turns().last().cloned();
        let turn = turn.filter(|_| advanced && command != BoardCommand::Undo);
        Ok(turn.map(|turn| Played::new(&before, turn, self.game().position(), false)))
    }

    /// Changes the tree as a command asks, and gives the node to go to.
    fn target(&mut self, command: BoardCommand) -> Result<NodeId> {
        let (tree, cursor) = (&self.study.tree, self.study.cursor);
        let parent = || Some(tree.edge(cursor)?.parent);
        Ok(match command {
            BoardCommand::Play(play) => self.study.add(cursor, self.at(cursor), &[play])?,
            BoardCommand::PlayBest => {
                self.game()
                    .position()
                    .next_player()
                    .ok_or(IllegalPlay::GameOver)?;
                let best = self.insight().context("the best play is not known yet")?;
                return self.target(BoardCommand::Play(best.analysis.best.play));
            }
            BoardCommand::Back => parent().context("this is the start")?,
            BoardCommand::Forward => *tree
                .children(cursor)
                .first()
                .context("the line ends here")?,
            BoardCommand::Start => NodeId::START,
            BoardCommand::End => tree.line_after(cursor).pop().unwrap_or(cursor),
            BoardCommand::GoTo(id) => id,
            BoardCommand::MainLine(plays) => self.study.main_line_after(plays),
            BoardCommand::NextVariation => self.study.alternative(1)?,
            BoardCommand::PreviousVariation => self.study.alternative(-1)?,
            BoardCommand::Promote => {
                ensure!(
                    self.study.main_line_ply().is_none(),
                    "this is the main line"
                );
                self.edit(|tree| tree.promote(cursor));
                cursor
            }
            BoardCommand::Delete => {
                let parent = parent().context("there is no play here to delete")?;
                self.edit(|tree| tree.delete(cursor));
                parent
            }
            BoardCommand::Undo => {
                self.study = self.earlier.pop().context("there is nothing to undo")?;
                self.study.cursor
            }
            BoardCommand::Review => self.start_review()?,
            BoardCommand::LargestSwing => self.largest_swing()?,
            BoardCommand::NextMistake => self.next_mistake()?,
            BoardCommand::PreviousMistake => self.previous_mistake()?,
            BoardCommand::BetterLine => self.add_better_line()?,
        })
    }

    /// Changes the tree so that it can be undone. A review goes if its plays leave the main line.
    fn edit(&mut self, change: impl FnOnce(&mut Tree)) {
        self.earlier.push(self.study.clone());
        change(&mut self.study.tree);
        let main_line = self.study.tree.line_after(NodeId::START);
        self.study
            .judging
            .take_if(|j| !main_line.starts_with(&j.nodes));
    }

    /// Shows a position in any notation. Plays from the same start join the tree. Anything else
    /// replaces it, which [`BoardCommand::Undo`] takes back.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        ensure!(!text.trim().is_empty(), "there is no position in the text");
        let game = notation::read(self.game().rules(), text)?;
        if game.start() != self.game().start() {
            self.replace(game);
            return Ok(());
        }
        self.earlier.push(self.study.clone());
        let plays = state::main_line(&game);
        let end = self
            .study
            .add(NodeId::START, game.start().clone(), &plays)?;
        self.study.go_to(end)
    }

    /// Starts afresh from a position, which [`BoardCommand::Undo`] takes back.
    pub fn set_up(&mut self, position: Position) {
        self.replace(Game::from_position(position));
    }

    fn replace(&mut self, game: Game) {
        let study = Study::new(Save::new(game, None));
        self.earlier.push(std::mem::replace(&mut self.study, study));
    }

    /// The position in view, as one line that every command reads.
    pub fn copy(&self) -> String {
        notation::line(self.game())
    }

    /// The main line and every variation, as a save.
    pub fn save(&self) -> Save {
        self.study.save()
    }

    /// Whether the tree has changed since it was opened or saved.
    pub fn has_unsaved_work(&self) -> bool {
        self.save() != self.saved
    }

    /// Notes that [`AnalysisBoard::save`] has been written to a file.
    pub fn mark_saved(&mut self) {
        self.saved = self.save();
    }

    /// What the engine should be working on now: a review, and otherwise the position in view.
    pub fn task(&self) -> Option<Task> {
        if let Some(judging) = self.study.judging.as_ref().filter(|j| j.review.is_none()) {
            return Some(Task::Review(judging.game.clone()));
        }
        let position = self.game().position();
        position.next_player()?;
        let is_final = self.insight().is_some_and(|insight| insight.is_final);
        (!is_final).then(|| Task::Analyze(position.clone()))
    }

    /// Takes in what the engine found.
    pub fn accept(&mut self, finding: Finding) {
        match finding {
            Finding::Analysis(position, insight) => self.remember(position, *insight),
            other => self.accept_review(other),
        }
    }

    /// Keeps an analysis, unless it is the shallow start of a search that was already deeper.
    fn remember(&mut self, position: Position, insight: Insight) {
        let depth = |insight: &Insight| insight.analysis.best.depth;
        let is_deeper = |known: &Insight| known.is_final || depth(known) > depth(&insight);
        if insight.is_final || !self.insights.get(&position).is_some_and(is_deeper) {
            if self.insights.len() >= INSIGHTS_KEPT {
                self.insights.clear();
            }
            self.insights.insert(position, insight);
        }
    }

    fn insight(&self) -> Option<&Insight> {
        self.insights.get(self.game().position())
    }

    /// The position at a node on the way to the cursor.
    fn at(&self, id: NodeId) -> Position {
        let plays = self.study.tree.path(id).map_or(0, |path| path.len());
        self.game().position_after(plays)
    }
}

impl Study {
    fn new(origin: Save) -> Self {
        let start = origin.game.start().clone();
        let mut study = Self {
            tree: Tree::new(),
            cursor: NodeId::START,
            game: Game::from_position(start.clone()),
            judging: None,
            origin: origin.clone(),
        };
        for line in [state::main_line(&origin.game)]
            .iter()
            .chain(&origin.variations)
        {
            // A save's lines were replayed when it was opened, so none is refused.
            let _ = study.add(NodeId::START, start.clone(), line);
        }
        let _ = study.go_to(study.main_line_after(origin.game.turns().len()));
        study
    }

    /// Adds plays after a node, which has this position, and gives the last node.
    fn add(&mut self, from: NodeId, mut position: Position, plays: &[Play]) -> Result<NodeId> {
        plays.iter().try_fold(from, |parent, &play| {
            let player = position.play(play)?.player;
            Ok(self.tree.add(Edge {
                parent,
                player,
                play,
            }))
        })
    }

    fn go_to(&mut self, id: NodeId) -> Result<()> {
        let path = self
            .tree
            .path(id)
            .context("that play is not on the board")?;
        if let Some(judging) = self.judging.as_mut().filter(|_| id != self.cursor) {
            judging.opens_at_swing = false;
        }
        (self.cursor, self.game) = (id, self.game_of(&self.tree.plays(&path)));
        Ok(())
    }

    fn game_of(&self, plays: &[Play]) -> Game {
        let mut game = Game::from_position(self.origin.game.start().clone());
        for &play in plays {
            game.play(play).expect("the tree holds only legal plays");
        }
        game
    }

    fn main_line_after(&self, plays: usize) -> NodeId {
        let main_line = self.tree.line_after(NodeId::START).into_iter();
        main_line.take(plays).next_back().unwrap_or(NodeId::START)
    }

    /// How many plays lead to the cursor, if it is on the main line.
    fn main_line_ply(&self) -> Option<usize> {
        let plays = self.game.turns().len();
        (self.main_line_after(plays) == self.cursor).then_some(plays)
    }

    /// Another play at the nearest branching on the way to the cursor.
    fn alternative(&self, by: isize) -> Result<NodeId> {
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
    fn save(&self) -> Save {
        let mut lines = self.tree.lines();
        let (main_line, mut save) = (lines.remove(0), self.origin.clone());
        if main_line != state::main_line(&save.game) {
            (save.game, save.details.resigned) = (self.game_of(&main_line), None);
        }
        (save.variations, save.details.rated) = (lines, false);
        save
    }
}
