//! The review of an analysis board's main line, and playing on from the board.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridwright_engine::{PlayReview, Review};
use gridwright_rules::{Computer, Game, IllegalPlay, Level, Play, Player, Save};
use jiff::Timestamp;

use super::AnalysisController;
use super::study::Study;
use crate::coach;
use crate::command::NodeId;
use crate::controller::Reply;
use crate::game::main_line;
use crate::history::own_side;
use crate::target::{PuzzleSet, Target};
use crate::task::Finding;

/// A proof can run to the end of the game, which would bury the tree. The engine's best play
/// continues a line that is cut short.
const LONGEST_BETTER_LINE: usize = 11;

/// The review of the first plays of the main line, finished or not.
#[derive(Clone, Debug)]
pub(super) struct ReviewState {
    pub game: Game,
    /// How many plays have been judged so far.
    pub judged: usize,
    pub result: Option<Arc<(Game, Review)>>,
    /// Whether the user has stayed put, so that the finished review may choose what is in view.
    pub may_move_cursor: bool,
}

impl ReviewState {
    /// A review of the game as it was played, or else of the whole main line.
    pub fn of(study: &Study) -> Result<Self> {
        let game = study.save().game;
        let mut plays = main_line(&game);
        if !game.turns().is_empty() {
            plays.truncate(game.turns().len());
        }
        ensure!(!plays.is_empty(), "there are no plays to review");
        Ok(Self {
            game: study.game_of(&plays),
            judged: 0,
            result: None,
            may_move_cursor: true,
        })
    }
}

impl AnalysisController {
    /// The review, for as long as the main line begins with its plays.
    pub(super) fn review(&self) -> Option<&ReviewState> {
        let (study, review) = (&self.study, self.review.as_ref()?);
        let plays = study.tree.plays(&study.main_line());
        let fits = review.game.start() == study.game.start()
            && plays.starts_with(&main_line(&review.game));
        fits.then_some(review)
    }

    pub(super) fn finished_review(&self) -> Option<&Review> {
        Some(&self.review()?.result.as_ref()?.1)
    }

    /// The review's word on each play, once it is finished.
    pub(super) fn judged(&self) -> Result<&[PlayReview]> {
        let review = self.review().context("the game has not been reviewed")?;
        let result = review.result.as_ref();
        Ok(&result.context("the review is not finished yet")?.1.plays)
    }

    /// The review's word on the play in view.
    pub(super) fn judged_in_view(&self) -> Option<&PlayReview> {
        let index = self.study.game.turns().len().checked_sub(1)?;
        let judged = self.judged().ok()?.get(index);
        judged.filter(|_| !self.study.is_in_variation())
    }

    /// Whether the player made the plays of this side, and not the computer or a friend.
    pub(super) fn is_own(&self, side: Player) -> bool {
        own_side(&self.study.origin).is_none_or(|own| own == side)
    }

    pub(super) fn stay_in_place(&mut self) {
        if let Some(review) = &mut self.review {
            review.may_move_cursor = false;
        }
    }

    pub(super) fn start_review(&mut self) -> Result<NodeId> {
        let new = ReviewState::of(&self.study)?;
        if self.review().is_none_or(|review| review.game != new.game) {
            self.review = Some(new);
        }
        Ok(self.largest_swing().unwrap_or(self.study.cursor))
    }

    pub(super) fn accept_review(&mut self, finding: Finding) {
        let Some(review) = self.review.as_mut().filter(|r| r.result.is_none()) else {
            return;
        };
        match finding {
            Finding::Judged(count) => review.judged = count.min(review.game.turns().len()),
            Finding::Review(game, result) if *game == review.game => {
                if self.history.is_recording() {
                    // Without this note the history only has to review the game itself.
                    let _ = coach::remember(&self.history, &game, &result);
                }
                review.result = Some(Arc::new((*game, result)));
                if std::mem::take(&mut review.may_move_cursor) {
                    // A game without a mistake stays where it is.
                    let _ = self.largest_swing().and_then(|node| self.go_to(node));
                }
            }
            _ => {}
        }
    }

    /// The marked plays, each with its number.
    pub(super) fn mistakes(&self) -> Result<impl DoubleEndedIterator<Item = (usize, &PlayReview)>> {
        let plays = self.judged()?.iter().enumerate();
        Ok(plays.filter_map(|(index, play)| play.mark.map(|_| (index + 1, play))))
    }

    pub(super) fn largest_swing(&self) -> Result<NodeId> {
        let own = self.mistakes()?.filter(|(_, p)| self.is_own(p.player));
        let engines = self.finished_review().and_then(|found| found.largest_swing);
        // Among equal swings, the one that the review's summary names comes first.
        let largest = own.max_by_key(|&(number, p)| (engines == Some(number - 1), p.given_away));
        let (number, _) = largest.context("none of your plays gave anything away")?;
        Ok(self.study.main_line_after(number))
    }

    /// The number of the play in view. A variation stands in for the play that it branches off at.
    fn number_in_view(&self) -> usize {
        self.study.shared_plays() + usize::from(self.study.is_in_variation())
    }

    pub(super) fn next_mistake(&self) -> Result<NodeId> {
        let seen = self.number_in_view();
        let found = self.mistakes()?.find(|&(number, _)| number > seen);
        let (number, _) = found.context("no later play is marked")?;
        Ok(self.study.main_line_after(number))
    }

    pub(super) fn previous_mistake(&self) -> Result<NodeId> {
        let seen = self.number_in_view();
        let found = self.mistakes()?.rfind(|&(number, _)| number < seen);
        let (number, _) = found.context("no earlier play is marked")?;
        Ok(self.study.main_line_after(number))
    }

    /// Adds the better line as a variation, and makes its first play.
    pub(super) fn add_better_line(&mut self, now: Timestamp) -> Result<Reply> {
        self.judged()?;
        let judged = self.judged_in_view().filter(|p| !p.better_line.is_empty());
        let judged = judged.context("the review has no better play here")?;
        let mut line = judged.better_line.clone();
        line.truncate(LONGEST_BETTER_LINE);
        let before = self.study.game.turns().len() - 1;
        self.edit(now, |study| {
            study.add(before, &line)?;
            study.add(before, &line[..1])
        })?;
        Ok(Reply::said(
            "This is the better line. Step forward to see how it goes on.",
        ))
    }

    /// The wins and defences that the player missed in this game, as puzzles.
    pub(super) fn practise(&self) -> Result<Target> {
        let has_erred = self.mistakes()?.any(|(_, play)| self.is_own(play.player));
        ensure!(
            has_erred,
            "none of your plays is marked, so there is nothing to practise"
        );
        let mut save = self.study.save();
        save.variations.clear();
        Ok(Target::Puzzles(PuzzleSet {
            mistakes: true,
            ..PuzzleSet::new(save)
        }))
    }

    /// A game against the computer from just before the play in view, or before the variation that
    /// is in view. The player keeps their own side, so after the opponent's play it is their turn.
    pub(super) fn retry(&self) -> Result<Target> {
        let mut game = self.study.game.clone();
        let number = match self.judged() {
            Ok(_) => self.number_in_view(),
            Err(_) => game.turns().len(),
        };
        ensure!(number > 0, "there is no play here to retry");
        game.rewind(number - usize::from(self.is_own(game.turns()[number - 1].player)));
        let is_own = |side| self.is_own(side);
        while !game.position().next_player().is_some_and(is_own) && game.undo().is_some() {}
        self.against_computer(&game)
    }

    /// The player takes the side to play. The computer keeps the level that it had in the game, and
    /// otherwise plays its best.
    pub(super) fn against_computer(&self, game: &Game) -> Result<Target> {
        let side = game.position().next_player().ok_or(IllegalPlay::GameOver)?;
        let before = self.study.origin.computer;
        let (level, seed) = before.map_or((Level::Best, 0), |c| (c.level, c.seed));
        let plays: Vec<Play> = game.turns().iter().map(|turn| turn.play).collect();
        let computer = Computer::new(side.opponent(), level, seed);
        let save = Save::new(self.study.game_of(&plays), Some(computer));
        Ok(Target::loaded(save))
    }
}
