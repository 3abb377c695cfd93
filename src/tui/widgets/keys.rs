//! The bar of keys at the foot of the screen. A click on one presses it.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{is_click, pointer};
use crate::tui::theme::KEY;

const GAP: u16 = 2;

/// A key, or a group of them, and what it does.
pub struct Key {
    code: Option<KeyCode>,
    label: Line<'static>,
}

impl Key {
    pub fn letter(letter: char, action: &str) -> Self {
        Self::named(&letter.to_string(), KeyCode::Char(letter), action)
    }

    pub fn named(name: &str, code: KeyCode, action: &str) -> Self {
        Self {
            code: Some(code),
            ..Self::group(name, action)
        }
    }

    /// Several keys under one name, which a click cannot press.
    pub fn group(name: &str, action: &str) -> Self {
        let spans = vec![
            Span::styled(name.to_owned(), KEY),
            format!(" {action}").into(),
        ];
        Self {
            code: None,
            label: Line::from(spans),
        }
    }

    fn width(&self) -> u16 {
        self.label.width() as u16
    }
}

/// The keys that fit, each in its place.
#[derive(Default)]
pub struct KeyBar(Vec<(Rect, Key)>);

impl KeyBar {
    /// Puts all of `common` at the end of the last row, and before them as many of `own` as fit.
    pub fn new(own: Vec<Key>, common: Vec<Key>, area: Rect) -> Self {
        let mut bar = Self::default();
        let last_row = area.bottom() - 1;
        let mut end = area.right() + 1;
        for key in common.into_iter().rev() {
            end = end.saturating_sub(key.width() + GAP);
            bar.place(key, end, last_row);
        }
        let fits_one_row = own.iter().map(|key| key.width() + GAP).sum::<u16>() < end;
        let (mut x, mut y) = (area.x + 1, if fits_one_row { last_row } else { area.y });
        for key in own {
            if x + key.width() >= area.right() && y < last_row {
                (x, y) = (area.x + 1, y + 1);
            }
            let next = x + key.width() + GAP;
            if y == last_row && next > end {
                break;
            }
            bar.place(key, x, y);
            x = next;
        }
        bar
    }

    fn place(&mut self, key: Key, x: u16, y: u16) {
        self.0.push((Rect::new(x, y, key.width(), 1), key));
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        for (area, key) in &self.0 {
            (&key.label).render(*area, buffer);
        }
    }

    /// The key that was clicked, if one was.
    pub fn clicked(&self, mouse: MouseEvent) -> Option<KeyCode> {
        let point = pointer(mouse);
        let hit = self.0.iter().find(|(area, _)| area.contains(point));
        hit.filter(|_| is_click(mouse))?.1.code
    }
}
