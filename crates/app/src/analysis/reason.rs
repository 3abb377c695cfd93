//! The reason for a marked play: its cells on the grid, its line and its lesson.

use anyhow::{Context, Result};
use gridwright_engine::{PlayReview, Reason};
use jiff::Timestamp;

use super::AnalysisController;
use crate::coach::Lesson;
use crate::controller::Reply;
use crate::target::Target;

/// A marked play whose reason is on show.
pub(super) struct Shown<'a> {
    /// The index of the play in the game.
    index: usize,
    pub judged: &'a PlayReview,
    pub reason: &'a Reason,
    /// How many plays of the reason's line are on the grid.
    pub made: usize,
}

impl Shown<'_> {
    /// What [`Command::ReasonLine`](crate::command::Command::ReasonLine) is called here.
    pub fn label(&self, is_in_line: bool) -> &'static str {
        match (is_in_line, self.made < self.reason.line.len()) {
            (false, _) => "Show why",
            (true, true) => "Show more",
            (true, false) => "Back to the game",
        }
    }
}

impl AnalysisController {
    /// The reason whose line the user is stepping through.
    pub(super) fn reason_in_line(&self) -> Option<Shown<'_>> {
        let shown = self.shown(self.explained?)?;
        (shown.made > 0 && shown.index + shown.made == self.study.game.turns().len())
            .then_some(shown)
    }

    /// That reason, or else the one for the play in view.
    pub(super) fn reason_in_view(&self) -> Option<Shown<'_>> {
        self.reason_in_line().or_else(|| {
            self.judged_in_view()?;
            self.shown(self.study.game.turns().len() - 1)
        })
    }

    fn shown(&self, index: usize) -> Option<Shown<'_>> {
        let judged = self.judged().ok()?.get(index)?;
        let reason = judged.reason.as_ref()?;
        let pairs = self.study.game.turns().iter().skip(index).zip(&reason.line);
        let made = pairs.take_while(|(turn, play)| turn.play == **play).count();
        (self.study.shared_plays() >= index).then_some(Shown {
            index,
            judged,
            reason,
            made,
        })
    }

    /// Adds the reason's line as a variation and makes its next play, or goes back from its end.
    pub(super) fn step_reason_line(&mut self, now: Timestamp) -> Result<Reply> {
        let shown = self.reason_in_view().context(NO_REASON)?;
        let (index, made, line) = (shown.index, shown.made, shown.reason.line.clone());
        if made == line.len() {
            self.explained = None;
            return self.go_to(self.study.main_line_after(index + 1));
        }
        let reply = self.edit(now, |study| {
            study.add(index, &line)?;
            study.add(index, &line[..=made])
        })?;
        self.explained = Some(index);
        Ok(reply)
    }

    pub(super) fn lesson(&self) -> Result<Target> {
        let theme = self.reason_in_view().context(NO_REASON)?.reason.theme;
        let variant = self.study.game.rules().variant();
        Ok(Lesson::on(variant, theme)?.target(variant, &self.history.attempts()))
    }
}

const NO_REASON: &str = "the review has no reason to show here: go to a marked play";
