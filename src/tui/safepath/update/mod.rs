//! What input, finished jobs and a new size do to the editor's state.

mod actions;
mod answers;
mod keys;
mod mouse;
mod questions;

use std::time::Duration;

use anyhow::Result;
use gridwright_app::map::overview::{middle, whole};
use gridwright_planner::{Cell, Rect as Cells};
use ratatui::layout::Rect;

pub use self::keys::key;
pub use self::mouse::mouse;
use super::state::{Overlay, Question, State};
use super::viewport::within_limits;
use crate::tui::screen::Flow;
use crate::tui::widgets::notice;

/// Only a dialog takes pasted text.
pub fn paste(state: &mut State, text: &str) -> Flow {
    let Some(Overlay::Asking(_, dialog)) = &mut state.overlay else {
        return Flow::Pass;
    };
    dialog.paste(text);
    Flow::Stay
}

/// Collects what other threads have finished, and starts the work that the last edits need.
pub fn catch_up(state: &mut State) {
    answers::collect(state, Duration::ZERO);
    while !matches!(state.overlay, Some(Overlay::Waiting(..)))
        && let Some(typed) = state.typed_ahead.pop_front()
    {
        key(state, typed);
    }
    state.route.follow(&mut state.controller, &state.context);
    state.keeper.catch_up(&state.controller);
    if let Some(failure) = state.keeper.take_failure() {
        state.notice = notice::refusal(failure);
    }
}

/// Gives the map its part of the screen, and keeps the cursor in view.
pub fn resize(state: &mut State, map: Rect) {
    state.viewport.set_area(map);
    if std::mem::take(&mut state.fit_next) {
        let scene = state.controller.scene();
        let parts = scene.places().map(Cells::from).chain(whole(&scene.world));
        let parts = parts.chain(state.route.route().map(|route| route.bounds()));
        let bounds = parts.reduce(Cells::union).unwrap_or(Cell::default().into());
        state.viewport.fit(bounds);
        let is_astray = scene.world.grid().is_some() && !bounds.contains(state.cursor);
        if is_astray || !state.viewport.shows(state.cursor) {
            state.cursor = within_limits(middle(bounds));
        }
    }
    state.viewport.show(state.cursor);
}

/// Finishes a save that is under way, and the history.
pub fn close(state: &mut State) -> Result<()> {
    let mut saved = Ok(());
    if let Some(Overlay::Waiting(chore, Question::Save, _)) = state.overlay.take()
        && let Some(result) = chore.wait(Duration::MAX)
    {
        saved = result.and_then(|done| answers::finish(state, done));
    }
    saved.and(state.keeper.close(&state.controller))
}
