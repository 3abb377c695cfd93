//! The page that `?` lays over a screen.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::keys::Key;
use super::{is_click, middle, panel, with_vi_keys};
use crate::tui::theme::{ACCENT, BOLD, KEY};

const WIDTH: u16 = 80;
const PAGE: i16 = 10;

/// A heading in a help page.
pub fn heading(text: &str) -> Line<'static> {
    Line::styled(text.to_owned(), BOLD)
}

/// A key or a term, and its meaning.
pub fn entry(term: &str, meaning: &str) -> Line<'static> {
    Line::from(vec![
        Span::styled(format!("{term:<13}"), KEY),
        Span::raw(meaning.to_owned()),
    ])
}

/// A page of help, and how far it is scrolled.
pub struct Help {
    text: Paragraph<'static>,
    scroll: u16,
}

impl Help {
    pub fn new(lines: Vec<Line<'static>>) -> Self {
        Self {
            text: Paragraph::new(lines).wrap(Wrap { trim: false }),
            scroll: 0,
        }
    }

    pub fn keys() -> Vec<Key> {
        vec![
            Key::group("↑↓", "scroll"),
            Key::named("Esc", KeyCode::Esc, "close"),
        ]
    }

    /// Scrolls, and gives whether the page stays open: any other key closes it.
    pub fn key(&mut self, code: KeyCode) -> bool {
        self.scroll = self.scroll.saturating_add_signed(match with_vi_keys(code) {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -PAGE,
            KeyCode::PageDown | KeyCode::Char(' ') => PAGE,
            _ => return false,
        });
        true
    }

    /// Scrolls, and gives whether the page stays open: a click closes it.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.key(KeyCode::Up),
            MouseEventKind::ScrollDown => self.key(KeyCode::Down),
            _ => !is_click(mouse),
        }
    }

    /// The page's frame, and the number of lines that do not fit in it.
    fn frame(&self, area: Rect) -> (Rect, u16) {
        let height = self.text.line_count(WIDTH.min(area.width) - 4) as u16 + 2;
        (
            middle(area, WIDTH, height),
            height.saturating_sub(area.height),
        )
    }

    pub fn lay_out(&mut self, area: Rect) {
        self.scroll = self.scroll.min(self.frame(area).1);
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (frame, hidden) = self.frame(area);
        Clear.render(area, buffer);
        let text = self.text.clone().scroll((self.scroll, 0));
        text.render(panel("Help", frame, buffer), buffer);
        if self.scroll < hidden {
            buffer.set_string(frame.right() - 11, frame.bottom() - 1, " ↓ more ", ACCENT);
        }
    }
}
