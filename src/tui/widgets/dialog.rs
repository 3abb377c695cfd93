//! A box that asks for one line of text, or for a file.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use gridwright_app::text::printable;
use gridwright_store::read::typed_path;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::keys::Key;
use super::{cycle, middle, notice, panel, wrapped};
use crate::tui::theme::{ACCENT, MUTED, SELECTED};

const WIDTH: u16 = 62;
/// In bytes. No system allows a longer path.
const LONGEST_PASTE: usize = 4096;

/// What a key did to a dialog.
pub enum Reply<T = String> {
    Open,
    Cancelled,
    Entered(T),
}

impl<T> Reply<T> {
    /// The reply, with any answer put through `take`.
    pub fn map<U>(self, take: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Open => Reply::Open,
            Self::Cancelled => Reply::Cancelled,
            Self::Entered(answer) => Reply::Entered(take(answer)),
        }
    }
}

/// A question, and the answer as far as it is typed.
pub struct Dialog {
    title: String,
    question: String,
    input: Input,
    /// Whether the answer is still the one offered, which typing replaces. A space goes on from it
    /// instead, so that the flags which a refusal names can be added to a file's name.
    offered: bool,
    /// Answers that the up and down keys go through.
    suggestions: Vec<String>,
    remark: Option<Line<'static>>,
    /// The file that the user has been warned of replacing.
    warned_of: Option<PathBuf>,
    /// Whether a paste closes it and goes to the screen, as one of several lines must.
    pub enters_pastes: bool,
}

impl Dialog {
    /// A question with an answer on offer, which may be empty.
    pub fn new(title: impl Display, question: impl Display, offer: impl Display) -> Self {
        Self {
            title: title.to_string(),
            question: question.to_string(),
            input: Input::new(printable(offer)),
            offered: true,
            suggestions: Vec::new(),
            remark: None,
            warned_of: None,
            enters_pastes: false,
        }
    }

    /// A question for a file to open, which suggests those in the current folder that have one of
    /// these extensions.
    pub fn open_file(title: &str, extensions: &[&str]) -> Self {
        let suits = |name: &str| {
            let extension = Path::new(name).extension().unwrap_or_default();
            extensions.iter().any(|e| extension.eq_ignore_ascii_case(e))
        };
        let entries = fs::read_dir(".").into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut suggestions: Vec<String> = names
            .filter(|name| suits(name) && printable(name) == *name)
            .collect();
        suggestions.sort();
        Self {
            suggestions,
            ..Self::new(title, "File name:", "")
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::named("Enter", KeyCode::Enter, "accept"),
            Key::named("Esc", KeyCode::Esc, "cancel"),
        ];
        if !self.suggestions.is_empty() {
            keys.push(Key::group("↑↓", "files in this folder"));
        }
        keys
    }

    /// Says why the answer will not do, and offers it for another try.
    pub fn refuse(&mut self, error: impl Display) {
        self.remark = Some(notice::refusal(error));
        self.offered = true;
    }

    /// Takes what came of a key, and gives whether the dialog is done with. An answer that failed
    /// is refused.
    pub fn settle(&mut self, reply: Reply<anyhow::Result<()>>) -> bool {
        if let Reply::Entered(Err(error)) = &reply {
            self.refuse(error);
        }
        matches!(reply, Reply::Cancelled | Reply::Entered(Ok(())))
    }

    /// Whether the user has agreed to replace this file. The first time, it asks them to.
    pub fn may_replace(&mut self, file: &Path) -> bool {
        let warning = format!("{} exists. Enter replaces it.", printable(file.display()));
        self.remark = Some(Line::styled(warning, ACCENT));
        self.warned_of.replace(file.to_owned()).as_deref() == Some(file)
    }

    pub fn key(&mut self, key: KeyEvent) -> Reply {
        let answer = self.input.value().trim();
        match key.code {
            KeyCode::Esc => return Reply::Cancelled,
            KeyCode::Enter if answer.is_empty() => self.refuse("type an answer, or press Esc"),
            // As a file name it means standard input or output, which the screen is using.
            KeyCode::Enter if typed_path(answer) == Path::new("-") => {
                self.refuse("- alone is no answer here");
            }
            KeyCode::Enter => return Reply::Entered(answer.to_owned()),
            KeyCode::Up => self.suggest(-1),
            KeyCode::Down | KeyCode::Tab => self.suggest(1),
            code => {
                let replaces = matches!(code, KeyCode::Char(letter) if letter != ' ');
                if std::mem::take(&mut self.offered) && replaces {
                    self.input.reset();
                }
                self.input.handle_event(&Event::Key(key));
                (self.remark, self.warned_of) = (None, None);
            }
        }
        Reply::Open
    }

    /// Inserts pasted text. It is never entered by itself, even if it ends in a line break.
    pub fn paste(&mut self, text: &str) {
        let text = text.trim_matches('\n');
        if text.contains(char::is_control) || text.len() > LONGEST_PASTE {
            return self.remark = Some(notice::refusal("paste one short line of plain text"));
        }
        if std::mem::take(&mut self.offered) && !text.starts_with(' ') {
            self.input.reset();
        }
        for letter in text.chars() {
            self.input.handle(InputRequest::InsertChar(letter));
        }
        (self.remark, self.warned_of) = (None, None);
    }

    fn suggest(&mut self, by: isize) {
        if self.suggestions.is_empty() {
            return;
        }
        let value = self.input.value();
        let now = self.suggestions.iter().position(|s| s == value);
        let next = now.map_or(0, |index| cycle(index, by, self.suggestions.len()));
        self.input = Input::new(self.suggestions[next].clone());
        (self.offered, self.remark) = (true, None);
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let files = || Line::styled(self.suggestions.join("  "), MUTED);
        let remark = self.remark.clone().unwrap_or_else(files);
        let (question, remark) = (wrapped(Line::raw(&self.question)), wrapped(remark));
        let lines =
            |text: &Paragraph| text.line_count(WIDTH.min(area.width) - 4).clamp(1, 4) as u16;
        let heights = [lines(&question), 1, lines(&remark)];
        let frame = middle(area, WIDTH, heights.iter().sum::<u16>() + 2);
        let inside = panel(&self.title, frame, buffer);
        let [above, field, below] = Layout::vertical(heights.map(Constraint::Length)).areas(inside);
        question.render(above, buffer);
        self.draw_field(field, buffer);
        remark.render(below, buffer);
    }

    fn draw_field(&self, area: Rect, buffer: &mut Buffer) {
        let scroll = self
            .input
            .visual_scroll(area.width.saturating_sub(1).into());
        let line = match self.offered {
            true => Line::from(Span::styled(self.input.value(), SELECTED)),
            false => Line::raw(self.input.value()),
        };
        Paragraph::new(line)
            .style(Modifier::UNDERLINED)
            .scroll((0, scroll as u16))
            .render(area, buffer);
        let cursor = self.input.visual_cursor().saturating_sub(scroll) as u16;
        let cursor = Rect::new(area.x.saturating_add(cursor), area.y, 1, 1);
        buffer.set_style(cursor.intersection(area), SELECTED);
    }
}
