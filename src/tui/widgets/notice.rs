//! A message to the user, which may quote their own text.

use std::fmt::Display;

use gridwright_app::text::{printable, sentence};
use ratatui::text::Line;

use crate::tui::theme::BAD;

/// What just happened.
pub fn plain(text: impl Display) -> Line<'static> {
    Line::raw(printable(text))
}

/// Why something could not be done.
pub fn refusal(error: impl Display) -> Line<'static> {
    Line::styled(printable(sentence(error)), BAD)
}
