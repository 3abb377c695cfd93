//! What a screen is, and what it may ask of the stack.

use std::time::Instant;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::widgets::keys::Key;

/// What follows an input.
pub enum Flow {
    Stay,
    /// The screen has no use for the input. `?`, `q` and Esc then do what they do everywhere, and
    /// the user is told that a paste was ignored.
    Pass,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Go back to the screen below.
    Close,
    /// Put this text on the clipboard.
    Copy(String),
}

/// One screen. The frame around it, with its title, keys and help, is drawn for it.
///
/// Each pass of the main loop calls `update`, `lay_out` and `draw`, and then hands over any input.
pub trait Screen {
    fn title(&self) -> String;

    /// The main keys, the most needed first.
    fn keys(&self) -> Vec<Key>;

    /// Whether letters are being typed into a field, so that they are no commands.
    fn is_typing(&self) -> bool {
        false
    }

    /// What `?` shows: all the keys, and the rules.
    fn help(&self) -> Vec<Line<'static>>;

    /// Fits the screen to the space that it has, and notes where things are for the mouse.
    fn lay_out(&mut self, area: Rect);

    /// Draws into the space that `lay_out` was last given.
    fn draw(&self, area: Rect, buffer: &mut Buffer);

    fn key(&mut self, key: KeyEvent) -> Flow;

    fn mouse(&mut self, mouse: MouseEvent) -> Flow;

    /// Takes pasted text, whose lines end in `\n`. A paste never arrives as keys.
    fn paste(&mut self, _text: &str) -> Flow {
        Flow::Pass
    }

    /// Moves animations on, and collects the results of jobs.
    fn update(&mut self, _now: Instant) {}

    /// When `update` is next needed, if no input or job comes first.
    fn next_update(&self) -> Option<Instant> {
        None
    }

    /// The screen above this one has been closed.
    fn resume(&mut self) {}

    /// Writes what would otherwise be lost with the screen.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}
