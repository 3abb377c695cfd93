//! What a screen is, and what it may ask of the stack.

use std::time::Instant;

use anyhow::Result;
use gridwright_app::task::{Finding, Task};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::destination::Destination;
use super::widgets::confirm::Confirm;
use super::widgets::dialog::Dialog;
use super::widgets::keys::Key;
use super::widgets::notice;

/// What follows an input.
pub enum Flow {
    Stay,
    /// The screen has no use for the input. `?`, `q` and Esc then do what they do everywhere, and
    /// the user is told that a paste was ignored.
    Pass,
    /// Open a screen over this one.
    Push(Box<Destination>),
    /// Open a screen in place of this one.
    Replace(Box<Destination>),
    /// Go back to the screen below.
    Close,
    /// Ask yes or no. A yes goes to [`Screen::confirmed`].
    Confirm(Box<Confirm>),
    /// Ask for a line of text, which goes to [`Screen::answer`].
    Ask(Box<Dialog>),
    /// Put this text on the clipboard.
    Copy(String),
    /// Leave the full screen for the line-by-line program that has these arguments.
    Prompts(&'static [&'static str]),
}

impl Flow {
    /// What an attempt leads to. One that has failed stays, and says why in `line`.
    pub fn or_refusal(attempt: Result<impl Into<Self>>, line: &mut Line<'static>) -> Self {
        attempt.map(Into::into).unwrap_or_else(|error| {
            *line = notice::refusal(error);
            Self::Stay
        })
    }
}

impl From<Destination> for Flow {
    fn from(destination: Destination) -> Self {
        Self::Push(Box::new(destination))
    }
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

    /// The user has said yes to this screen's question.
    fn confirmed(&mut self) -> Flow {
        Flow::Stay
    }

    /// Takes the answer to this screen's dialog, which stays open after an error or [`Flow::Pass`].
    fn answer(&mut self, _text: &str, _dialog: &mut Dialog) -> Result<Flow> {
        Ok(Flow::Stay)
    }

    /// Moves animations on, and collects the results of jobs.
    fn update(&mut self, _now: Instant) {}

    /// When `update` is next needed, if no input or job comes first.
    fn next_update(&self) -> Option<Instant> {
        None
    }

    /// What the engine should work on while this screen is in view.
    fn task(&self) -> Option<Task> {
        None
    }

    /// Whether it is ready for a finding of that task.
    fn takes_findings(&self) -> bool {
        true
    }

    /// Takes a finding of that task.
    fn accept(&mut self, _finding: Finding) {}

    /// What would be lost with this screen, such as "the analysis". The user is asked first.
    fn unsaved(&self) -> Option<&'static str> {
        None
    }

    /// The user has agreed to lose that.
    fn discard(&mut self) {}

    /// The screen above this one has been closed.
    fn resume(&mut self) {}

    /// Writes what would otherwise be lost with the screen.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}
