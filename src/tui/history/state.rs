//! What the history lists, and which row is chosen.

use gridwright_app::history::Listing;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::tui::context::Context;
use crate::tui::destination::Tab;
use crate::tui::history_item::HistoryItem;

/// One tab of the history, as it was last read.
pub struct List {
    pub tab: Tab,
    pub listing: Listing,
    pub items: Vec<HistoryItem>,
    pub selected: usize,
    /// The first item in view.
    pub first: usize,
    /// Where the items are on screen.
    pub rows: Rect,
    pub notice: Line<'static>,
}

impl List {
    pub fn read(context: &Context, tab: Tab) -> Self {
        let mut listing = context.history.list();
        let items = HistoryItem::all(tab, &mut listing, context);
        Self {
            tab,
            listing,
            items,
            selected: 0,
            first: 0,
            rows: Rect::ZERO,
            notice: Line::default(),
        }
    }

    pub fn chosen(&self) -> Option<&HistoryItem> {
        self.items.get(self.selected)
    }

    /// Chooses an item, or the last if there are fewer, and scrolls it into view.
    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
        let height = usize::from(self.rows.height).max(1);
        let earliest = (self.selected + 1).saturating_sub(height);
        let latest = self.selected.min(self.items.len().saturating_sub(height));
        self.first = self.first.clamp(earliest, latest);
    }

    pub fn step(&mut self, by: isize) {
        self.select(self.selected.saturating_add_signed(by));
    }

    /// The item at a point of the screen.
    pub fn row_at(&self, point: Position) -> Option<usize> {
        let line = self.rows.contains(point).then(|| point.y - self.rows.y)?;
        Some(self.first + usize::from(line)).filter(|&index| index < self.items.len())
    }
}
