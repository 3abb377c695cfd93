//! The history: every game with the ratings that they gave, and all that can be continued.

mod view;

use gridwright_app::history::{HistoryItem, Listing};
use gridwright_rules::Variant;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::context::Context;
use super::destination::{Destination, Tab};
use super::screen::{Flow, Screen};
use super::widgets::confirm::Confirm;
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{is_click, notice, pointer, with_vi_keys};

/// A list of games, analyses and worlds.
pub struct HistoryScreen {
    context: Context,
    tab: Tab,
    listing: Listing,
    items: Vec<HistoryItem>,
    selected: usize,
    /// The first item in view.
    first: usize,
    /// Where the items are on screen.
    rows: Rect,
    notice: Line<'static>,
}

impl HistoryScreen {
    pub fn new(context: &Context, tab: Tab) -> Self {
        let listing = match tab {
            Tab::Games => context.history.list(),
            Tab::Continue => context.history.list_with_worlds(),
        };
        let items = listing.items(tab == Tab::Games);
        Self {
            context: context.clone(),
            tab,
            listing,
            items,
            selected: 0,
            first: 0,
            rows: Rect::ZERO,
            notice: Line::default(),
        }
    }

    fn chosen(&self) -> Option<&HistoryItem> {
        self.items.get(self.selected)
    }

    /// Chooses an item, or the last if there are fewer, and scrolls it into view.
    fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
        let height = usize::from(self.rows.height).max(1);
        let earliest = (self.selected + 1).saturating_sub(height);
        let latest = self.selected.min(self.items.len().saturating_sub(height));
        self.first = self.first.clamp(earliest, latest);
    }

    fn step(&mut self, by: isize) {
        self.select(self.selected.saturating_add_signed(by));
    }

    /// The item at a point of the screen.
    fn row_at(&self, point: Position) -> Option<usize> {
        let line = self.rows.contains(point).then(|| point.y - self.rows.y)?;
        Some(self.first + usize::from(line)).filter(|&index| index < self.items.len())
    }

    /// Reads the list again. The same item stays chosen, wherever it has moved to.
    fn reread(&mut self) {
        let mut list = Self::new(&self.context, self.tab);
        let chosen = self.chosen().map(HistoryItem::id);
        let moved = list.items.iter().position(|item| Some(item.id()) == chosen);
        (list.rows, list.first) = (self.rows, self.first);
        list.select(moved.unwrap_or(self.selected));
        *self = list;
    }

    /// Goes on with the chosen item. A finished game is reviewed, and with `review` any is.
    fn open(&mut self, review: bool) -> Flow {
        let open = |item| Destination::item(&self.context, item, review);
        let opened = self.chosen().map(open);
        opened.map_or(Flow::Stay, |place| {
            Flow::or_refusal(place, &mut self.notice)
        })
    }
}

impl Screen for HistoryScreen {
    fn title(&self) -> String {
        match self.tab {
            Tab::Games => "History".to_owned(),
            Tab::Continue => "Continue".to_owned(),
        }
    }

    fn keys(&self) -> Vec<Key> {
        let enter = |action: &str| Key::named("Enter", KeyCode::Enter, action);
        let mut keys = match self.chosen() {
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
        keys.extend((self.tab == Tab::Games).then(|| Key::letter('w', "weaknesses")));
        let other = match self.tab {
            Tab::Games => "unfinished, worlds",
            Tab::Continue => "all games",
        };
        keys.push(Key::named("Tab", KeyCode::Tab, other));
        keys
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
        if !self.listing.damaged.is_empty() {
            lines.extend([Line::default(), heading("Files that were skipped")]);
            lines.extend(self.listing.damaged.iter().take(100).map(notice::plain));
        }
        lines
    }

    fn lay_out(&mut self, area: Rect) {
        self.rows = view::parts(self, area)[2];
        self.select(self.selected);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(self, area, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let page = 10;
        self.notice = Line::default();
        match with_vi_keys(key.code) {
            KeyCode::Up => self.step(-1),
            KeyCode::Down => self.step(1),
            KeyCode::PageUp => self.step(-page),
            KeyCode::PageDown => self.step(page),
            KeyCode::Home => self.select(0),
            KeyCode::End => self.select(usize::MAX),
            KeyCode::Tab | KeyCode::BackTab | KeyCode::Left | KeyCode::Right => {
                let other = match self.tab {
                    Tab::Games => Tab::Continue,
                    Tab::Continue => Tab::Games,
                };
                *self = Self::new(&self.context, other);
            }
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(false),
            KeyCode::Char('w') => {
                let variant = match self.chosen() {
                    Some(HistoryItem::Board(entry)) => entry.variant(),
                    _ => Variant::LineUp,
                };
                return Destination::Weaknesses(variant).into();
            }
            KeyCode::Char('R') => return self.open(true),
            KeyCode::Char('d') | KeyCode::Delete => {
                let question = self.chosen().map(HistoryItem::delete_question);
                return question.map_or(Flow::Stay, |q| {
                    Flow::Confirm(Confirm::new("Delete", q).into())
                });
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match (mouse.kind, self.row_at(pointer(mouse))) {
            (MouseEventKind::ScrollUp, _) => self.step(-1),
            (MouseEventKind::ScrollDown, _) => self.step(1),
            (_, Some(row)) if is_click(mouse) && row == self.selected => {
                return self.open(false);
            }
            (_, Some(row)) if is_click(mouse) => self.select(row),
            _ => {}
        }
        Flow::Stay
    }

    fn confirmed(&mut self) -> Flow {
        if let Some(item) = self.chosen().cloned() {
            let deleted = item.delete(&self.context.history);
            self.reread();
            self.notice = deleted.map_or_else(notice::refusal, notice::plain);
        }
        Flow::Stay
    }

    fn resume(&mut self) {
        self.reread();
    }
}
