//! The review of an analysis board's main line, and playing on from the board.

use anyhow::{Context, Result, ensure};
use gridwright_engine::{PlayReview, Review};
use gridwright_rules::{Computer, Game, IllegalPlay, Level, Player, Save};

use super::{AnalysisBoard, NodeId};
use crate::games::Controller;
use crate::study::{Rating, Training};
use crate::task::Finding;

/// A proof can run to the end of the game, which would bury the tree. The engine's best play
/// continues a line that is cut short.
const LONGEST_BETTER_LINE: usize = 11;

/// The review of the first plays of the main line, finished or not.
#[derive(Clone, Debug)]
pub(super) struct Judging {
    pub game: Game,
    /// The node after each play of `game`.
    pub nodes: Vec<NodeId>,
    /// How many plays have been judged so far.
    pub judged: usize,
    pub review: Option<Review>,
    /// Whether the user has stayed put, so that the finished review may choose what is in view.
    pub opens_at_swing: bool,
}

impl AnalysisBoard {
    /// The review, once it is finished.
    pub fn review(&self) -> Option<&Review> {
        self.study.judging.as_ref()?.review.as_ref()
    }

    /// The game that is under review.
    pub fn reviewed_game(&self) -> Option<&Game> {
        self.study.judging.as_ref().map(|judging| &judging.game)
    }

    /// Gives up on a review that is not finished.
    pub fn abandon_review(&mut self) {
        self.study
            .judging
            .take_if(|judging| judging.review.is_none());
    }

    /// The wins and defences that the player missed in this game, as puzzles. In a game without
    /// the computer, they are those of both sides.
    pub fn training(&self) -> Training {
        let Save { game, computer, .. } = self.save();
        let is_person = |side: &Player| computer.is_none_or(|computer| computer.side != *side);
        let sides = Player::BOTH.into_iter().filter(is_person);
        let games = sides.map(|side| (game.clone(), side)).collect();
        Training::from_mistakes(games, Rating::first_at_puzzles())
    }

    /// A game against the computer from just before the play in view, or before the variation that
    /// is in view. The player takes the side that made that play.
    pub fn retry(&self) -> Result<Controller> {
        let mut game = self.game().clone();
        let shared = self.shared_plays();
        let is_aside = self.review().is_some() && shared < game.turns().len();
        let last = game.turns().len().checked_sub(1);
        let last = last.context("there is no play here to retry")?;
        game.rewind(if is_aside { shared } else { last });
        self.against_computer(&game)
    }

    /// A game against the computer from the position in view. The player takes the side to play.
    pub fn play_on(&self) -> Result<Controller> {
        self.against_computer(self.game())
    }

    /// The computer keeps the level that it had in the game, and otherwise plays its best.
    fn against_computer(&self, game: &Game) -> Result<Controller> {
        let side: Player = game.position().next_player().ok_or(IllegalPlay::GameOver)?;
        let before = self.study.origin.computer;
        let (level, seed) = before.map_or((Level::Best, 0), |c| (c.level, c.seed));
        let plays: Vec<_> = game.turns().iter().map(|turn| turn.play).collect();
        let computer = Computer::new(side.opponent(), level, seed);
        let save = Save::new(self.study.game_of(&plays), Some(computer));
        Ok(Controller::resume(save))
    }

    /// Starts to judge the game as it was played, or else the whole main line.
    pub(super) fn start_review(&mut self) -> Result<NodeId> {
        let game = self.save().game;
        let mut nodes = self.study.tree.line_after(NodeId::START);
        if !game.turns().is_empty() {
            nodes.truncate(game.turns().len());
        }
        ensure!(!nodes.is_empty(), "there are no plays to review");
        if self.study.judging.as_ref().is_none_or(|j| j.nodes != nodes) {
            self.study.judging = Some(Judging {
                game: self.study.game_of(&self.study.tree.plays(&nodes)),
                nodes,
                judged: 0,
                review: None,
                opens_at_swing: true,
            });
        }
        Ok(self.largest_swing().unwrap_or(self.study.cursor))
    }

    pub(super) fn accept_review(&mut self, finding: Finding) {
        let Some(judging) = self.study.judging.as_mut().filter(|j| j.review.is_none()) else {
            return;
        };
        match finding {
            Finding::Judged(count) => judging.judged = count.min(judging.nodes.len()),
            Finding::Review(game, review) if *game == judging.game => {
                (judging.judged, judging.review) = (judging.nodes.len(), Some(review));
                if judging.opens_at_swing {
                    // A game without a mistake stays where it is.
                    let _ = self.largest_swing().and_then(|id| self.study.go_to(id));
                }
            }
            _ => {}
        }
    }

    /// The judged plays, each with its node.
    fn judged(&self) -> Result<impl DoubleEndedIterator<Item = (usize, NodeId, &PlayReview)>> {
        let judging = self.study.judging.as_ref();
        let judging = judging.context("the game has not been reviewed")?;
        let review = judging.review.as_ref();
        let review = review.context("the review is not finished yet")?;
        let plays = judging.nodes.iter().zip(&review.plays).enumerate();
        Ok(plays.map(|(index, (&id, play))| (index, id, play)))
    }

    /// The review's word on the play in view.
    pub(super) fn judged_in_view(&self) -> Option<&PlayReview> {
        let found = self
            .judged()
            .ok()?
            .find(|&(_, id, _)| id == self.study.cursor);
        found.map(|(.., play)| play)
    }

    /// How many plays on the way to the cursor are on the main line.
    pub(super) fn shared_plays(&self) -> usize {
        let tree = &self.study.tree;
        let path = tree.path(self.study.cursor).unwrap_or_default();
        let pairs = path.into_iter().zip(tree.line_after(NodeId::START));
        pairs.take_while(|(own, main)| own == main).count()
    }

    pub(super) fn largest_swing(&self) -> Result<NodeId> {
        let mut judged = self.judged()?;
        let swing = self.review().and_then(|review| review.largest_swing);
        let found = swing.and_then(|index| judged.nth(index));
        Ok(found.context("no play gave anything away")?.1)
    }

    pub(super) fn next_mistake(&self) -> Result<NodeId> {
        // A variation stands in for the play that it branches off at, which has been seen.
        let seen = self.shared_plays() + usize::from(self.study.main_line_ply().is_none());
        let mut later = self.judged()?.skip(seen);
        let found = later.find(|(.., play)| play.mark.is_some());
        Ok(found.context("no later play is marked")?.1)
    }

    pub(super) fn previous_mistake(&self) -> Result<NodeId> {
        let seen = self.shared_plays() + usize::from(self.study.main_line_ply().is_none());
        let is_earlier = |index: usize| index + 1 < seen;
        let mut judged = self.judged()?;
        let found = judged.rfind(|&(index, _, play)| is_earlier(index) && play.mark.is_some());
        Ok(found.context("no earlier play is marked")?.1)
    }

    /// Adds the better line as a variation, and gives its first node.
    pub(super) fn add_better_line(&mut self) -> Result<NodeId> {
        self.judged().map(drop)?;
        let line = self.judged_in_view().map(|play| play.better_line.clone());
        let line = line.filter(|line| !line.is_empty());
        let mut line = line.context("the review has no better play here")?;
        line.truncate(LONGEST_BETTER_LINE);
        let edge = self.study.tree.edge(self.study.cursor);
        let parent = edge.map_or(NodeId::START, |edge| edge.parent);
        // The engine can find its line again, so that alone is no work to be saved.
        let was_saved = !self.has_unsaved_work();
        self.study.add(parent, self.at(parent), &line)?;
        if was_saved {
            self.mark_saved();
        }
        self.study.add(parent, self.at(parent), &line[..1])
    }
}
