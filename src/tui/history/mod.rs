//! The history: every game with the ratings that they gave, and all that can be continued.

mod chart;
mod state;
mod view;

use anyhow::Result;
use gridwright_app::study::AnalysisBoard;
use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::state::List;
use super::context::Context;
use super::destination::{Destination, Shelf};
use super::kept::Kept;
use super::screen::{Flow, Screen};
use super::widgets::confirm::Confirm;
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{is_click, notice, pointer, with_vi_keys};

/// A list of games and worlds, and the question whether to delete one.
pub struct HistoryScreen {
    context: Context,
    list: List,
    deleting: Option<Confirm>,
}

impl HistoryScreen {
    pub fn new(context: &Context, shelf: Shelf) -> Self {
        Self {
            context: context.clone(),
            list: List::read(context, shelf),
            deleting: None,
        }
    }

    fn reread(&mut self) {
        let (selected, rows) = (self.list.selected, self.list.rows);
        self.list = List::read(&self.context, self.list.shelf);
        self.list.rows = rows;
        self.list.select(selected);
    }

    /// Opens the chosen game for review, or else goes on with it.
    fn open(&mut self, review: bool) -> Flow {
        let opened: Result<Destination> = match self.list.chosen() {
            None => return Flow::Stay,
            Some(Kept::Game(entry)) if review => {
                let save = self.context.history().open_for_study(&entry.id);
                save.map(|save| Destination::analysis(AnalysisBoard::reviewing(&save)))
            }
            Some(kept) => kept.resume(&self.context),
        };
        opened.map(Flow::from).unwrap_or_else(|error| {
            self.list.notice = notice::refusal(error);
            Flow::Stay
        })
    }

    fn is_finished(&self) -> bool {
        matches!(self.list.chosen(), Some(Kept::Game(entry)) if !entry.is_unfinished())
    }

    fn delete(&mut self) {
        if let Some(kept) = self.list.chosen().cloned() {
            let deleted = kept.delete(&self.context);
            self.reread();
            self.list.notice = match deleted {
                Ok(()) => notice::news(format_args!("Deleted {}.", kept.title())),
                Err(error) => notice::refusal(error),
            };
        }
    }
}

impl Screen for HistoryScreen {
    fn title(&self) -> String {
        match self.list.shelf {
            Shelf::Games => "History".to_owned(),
            Shelf::Continue => "Continue".to_owned(),
        }
    }

    fn keys(&self) -> Vec<Key> {
        if let Some(question) = &self.deleting {
            return question.keys();
        }
        let enter = |action: &str| Key::named("Enter", KeyCode::Enter, action);
        let mut keys = match self.list.chosen() {
            None => Vec::new(),
            Some(_) if self.is_finished() => vec![enter("review")],
            Some(Kept::Game(_)) => vec![enter("continue"), Key::letter('R', "review")],
            Some(Kept::World(_)) => vec![enter("open")],
        };
        if !keys.is_empty() {
            keys.extend([Key::group("↑↓", "choose"), Key::letter('d', "delete")]);
        }
        let other = match self.list.shelf {
            Shelf::Games => "unfinished, worlds",
            Shelf::Continue => "all games",
        };
        keys.push(Key::named("Tab", KeyCode::Tab, other));
        keys
    }

    fn is_typing(&self) -> bool {
        self.deleting.is_some()
    }

    #[rustfmt::skip]
    fn help(&self) -> Vec<Line<'static>> {
        let mut lines = vec![
            heading("Ratings"),
            "A game is rated if it is against the computer under the standard rules, and you take \
             no hint, values, analysis or undo. A rating with ? rests on few games. The level auto \
             is the one nearest to your rating.".into(),
            Line::default(),
            heading("Keys"),
            entry("↑ ↓ j k", "choose; so do PgUp, PgDn, Home, End, a click and the wheel"),
            entry("Enter", "review a finished game; continue any other, or a world"),
            entry("R", "review the game, finished or not"),
            entry("d", "delete it, after a question"),
            entry("Tab", "switch between all games, and what can be continued"),
        ];
        if !self.list.damaged.is_empty() {
            lines.extend([Line::default(), heading("Files that were skipped")]);
            lines.extend(self.list.damaged.iter().take(100).map(notice::news));
        }
        lines
    }

    fn lay_out(&mut self, area: Rect) {
        self.list.rows = view::parts(&self.list, area)[2];
        self.list.select(self.list.selected);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(&self.list, area, buffer);
        if let Some(question) = &self.deleting {
            question.draw(area, buffer);
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        if let Some(question) = &self.deleting {
            if let Some(agreed) = question.key(key) {
                self.deleting = None;
                if agreed {
                    self.delete();
                }
            }
            return Flow::Stay;
        }
        let (list, page) = (&mut self.list, 10);
        list.notice = Line::default();
        match with_vi_keys(key.code) {
            KeyCode::Up => list.step(-1),
            KeyCode::Down => list.step(1),
            KeyCode::PageUp => list.step(-page),
            KeyCode::PageDown => list.step(page),
            KeyCode::Home => list.select(0),
            KeyCode::End => list.select(usize::MAX),
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Left | KeyCode::Right => {
                let other = match list.shelf {
                    Shelf::Games => Shelf::Continue,
                    Shelf::Continue => Shelf::Games,
                };
                *list = List::read(&self.context, other);
            }
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(self.is_finished()),
            KeyCode::Char('R') => return self.open(true),
            KeyCode::Char('d') | KeyCode::Delete => {
                let question = |kept: &Kept| {
                    let when = kept
                        .date()
                        .to_zoned(TimeZone::system())
                        .strftime("%Y-%m-%d %H:%M")
                        .to_string();
                    let warning = match kept {
                        Kept::Game(entry) => entry.deletion_warning(),
                        Kept::World(_) => None,
                    };
                    let warning = warning.unwrap_or("This cannot be undone.");
                    format!("Delete {}, of {when}? {warning}", kept.title())
                };
                self.deleting = list.chosen().map(|k| Confirm::new("Delete", question(k)));
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match (mouse.kind, self.list.row_at(pointer(mouse))) {
            _ if self.deleting.is_some() => {}
            (MouseEventKind::ScrollUp, _) => self.list.step(-1),
            (MouseEventKind::ScrollDown, _) => self.list.step(1),
            (_, Some(row)) if is_click(mouse) && row == self.list.selected => {
                return self.open(self.is_finished());
            }
            (_, Some(row)) if is_click(mouse) => self.list.select(row),
            _ => {}
        }
        Flow::Stay
    }

    fn resume(&mut self) {
        self.reread();
    }
}
