//! The history: every game with the ratings that they gave, and all that can be continued.

mod state;
mod view;

use gridwright_rules::Variant;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::state::List;
use super::context::Context;
use super::destination::{Destination, Tab};
use super::history_item::HistoryItem;
use super::screen::{Flow, Screen};
use super::widgets::confirm::Confirm;
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{is_click, notice, pointer, with_vi_keys};

/// A list of games, analyses and worlds, and the question whether to delete one.
pub struct HistoryScreen {
    context: Context,
    list: List,
    deleting: Option<Confirm>,
}

impl HistoryScreen {
    pub fn new(context: &Context, tab: Tab) -> Self {
        Self {
            context: context.clone(),
            list: List::read(context, tab),
            deleting: None,
        }
    }

    /// Reads the list again. The same item stays chosen, wherever it has moved to.
    fn reread(&mut self) {
        let mut list = List::read(&self.context, self.list.tab);
        let chosen = self.list.chosen().map(HistoryItem::id);
        let moved = list.items.iter().position(|item| Some(item.id()) == chosen);
        (list.rows, list.first) = (self.list.rows, self.list.first);
        list.select(moved.unwrap_or(self.list.selected));
        self.list = list;
    }

    /// Goes on with the chosen item. A finished game is reviewed, and with `review` any is.
    fn open(&mut self, review: bool) -> Flow {
        match self
            .list
            .chosen()
            .map(|item| item.open(&self.context, review))
        {
            Some(Ok(destination)) => return destination.into(),
            Some(Err(error)) => self.list.notice = notice::refusal(error),
            None => {}
        }
        Flow::Stay
    }

    fn delete(&mut self) {
        if let Some(item) = self.list.chosen().cloned() {
            let deleted = item.delete(&self.context);
            self.reread();
            self.list.notice = match deleted {
                Ok(()) => notice::plain(format_args!("Deleted {}.", item.title())),
                Err(error) => notice::refusal(error),
            };
        }
    }
}

impl Screen for HistoryScreen {
    fn title(&self) -> String {
        match self.list.tab {
            Tab::Games => "History".to_owned(),
            Tab::Continue => "Continue".to_owned(),
        }
    }

    fn keys(&self) -> Vec<Key> {
        if let Some(question) = &self.deleting {
            return question.keys();
        }
        let enter = |action: &str| Key::named("Enter", KeyCode::Enter, action);
        let mut keys = match self.list.chosen() {
            None => Vec::new(),
            Some(HistoryItem::Board(entry)) if entry.is_unfinished() => {
                vec![enter("continue"), Key::letter('R', "review")]
            }
            Some(HistoryItem::Board(entry)) if !entry.id.is_analysis() => vec![enter("review")],
            Some(_) => vec![enter("open")],
        };
        if !keys.is_empty() {
            keys.extend([Key::group("↑↓", "choose"), Key::letter('d', "delete")]);
        }
        keys.extend((self.list.tab == Tab::Games).then(|| Key::letter('w', "weaknesses")));
        let other = match self.list.tab {
            Tab::Games => "unfinished, worlds",
            Tab::Continue => "all games",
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
            entry("Enter", "review a finished game; go on with anything else"),
            entry("R", "review the game, finished or not"),
            entry("w", "your accuracy over time, and your commonest mistakes"),
            entry("d", "delete it, after a question"),
            entry("Tab", "switch between all games, and what can be continued"),
        ];
        if !self.list.listing.damaged.is_empty() {
            lines.extend([Line::default(), heading("Files that were skipped")]);
            lines.extend(self.list.listing.damaged.iter().take(100).map(notice::plain));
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
                let other = match list.tab {
                    Tab::Games => Tab::Continue,
                    Tab::Continue => Tab::Games,
                };
                *list = List::read(&self.context, other);
            }
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(false),
            KeyCode::Char('w') => {
                let variant = match list.chosen() {
                    Some(HistoryItem::Board(entry)) => entry.variant(),
                    _ => Variant::LineUp,
                };
                return Destination::Weaknesses(variant).into();
            }
            KeyCode::Char('R') => return self.open(true),
            KeyCode::Char('d') | KeyCode::Delete => {
                let question = list.chosen().map(HistoryItem::delete_question);
                self.deleting = question.map(|text| Confirm::new("Delete", text));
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
                return self.open(false);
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
