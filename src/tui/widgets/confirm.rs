//! A box that asks yes or no.

use std::fmt::Display;

use gridwright_app::text::printable;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget};

use super::keys::Key;
use super::{middle, panel, wrapped};

const WIDTH: u16 = 62;

/// A question that only `y` says yes to, so that an Enter typed ahead cannot lose anything.
pub struct Confirm {
    title: String,
    question: Paragraph<'static>,
}

impl Confirm {
    pub fn new(title: impl Display, question: impl Display) -> Self {
        Self {
            title: title.to_string(),
            question: wrapped(format!("{} (y/n)", printable(question))),
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        vec![Key::letter('y', "yes"), Key::letter('n', "no")]
    }

    /// The answer, if this key gives one.
    pub fn key(&self, key: KeyEvent) -> Option<bool> {
        match key.code {
            KeyCode::Char('y' | 'Y') => Some(true),
            KeyCode::Char('n' | 'N') | KeyCode::Esc => Some(false),
            _ => None,
        }
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let height = self.question.line_count(WIDTH.min(area.width) - 4) as u16;
        let inside = panel(&self.title, middle(area, WIDTH, height + 2), buffer);
        (&self.question).render(inside, buffer);
    }
}
