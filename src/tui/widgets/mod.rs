//! Pieces that several screens use.

pub mod chart;
pub mod confirm;
pub mod dialog;
pub mod help;
pub mod keys;
pub mod notice;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::Color;
use ratatui::text::{Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget, Wrap};

use super::theme::{BOLD, MUTED};

/// Draws a titled box, and gives the space inside.
pub fn panel(title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(MUTED)
        .title(Span::styled(format!(" {title} "), BOLD.fg(Color::Reset)));
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside(area)
}

/// The space inside a panel.
pub fn inside(panel: Rect) -> Rect {
    panel.inner(Margin::new(2, 1))
}

/// A space of at most this size, in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// Text whose lines break between words.
pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

/// Which of these rows the pointer is on.
pub fn row_under(mouse: MouseEvent, rows: &[Rect]) -> Option<usize> {
    rows.iter().position(|row| row.contains(pointer(mouse)))
}

/// Where the pointer is.
pub fn pointer(mouse: MouseEvent) -> Position {
    Position::new(mouse.column, mouse.row)
}

/// Whether the left button went down.
pub fn is_click(mouse: MouseEvent) -> bool {
    mouse.kind == MouseEventKind::Down(MouseButton::Left)
}

/// The key, with `hjkl` read as arrows.
pub fn with_vi_keys(code: KeyCode) -> KeyCode {
    match code {
        KeyCode::Char('h') => KeyCode::Left,
        KeyCode::Char('j') => KeyCode::Down,
        KeyCode::Char('k') => KeyCode::Up,
        KeyCode::Char('l') => KeyCode::Right,
        other => other,
    }
}

/// The index `by` places on in a ring of `count`.
pub fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}
