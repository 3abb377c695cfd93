//! Draws the history: a rating graph for each game, and the list.

use gridwright_app::history::{HistoryItem, Listing, own_side, when};
use gridwright_app::rating::Rating;
use gridwright_rules::{Status, Variant};
use jiff::Timestamp;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::HistoryScreen;
use crate::tui::destination::Tab;
use crate::tui::theme::{BAD, GOOD, MUTED, SELECTED};
use crate::tui::widgets::{chart, middle, notice, panel, wrapped};

const LEAST_SPAN: i32 = 100;
const WIDEST: u16 = 110;
/// In a narrower window the list has fewer columns.
const WIDE: u16 = 76;

/// The graphs, the list's heading, its rows and the line under them.
pub fn parts(list: &HistoryScreen, area: Rect) -> [Rect; 4] {
    let graphs = match list.tab {
        Tab::Games => (area.height * 2 / 5).min(14),
        Tab::Continue => 0,
    };
    let length = Constraint::Length;
    let rows = [length(graphs), length(1), Constraint::Fill(1), length(2)];
    Layout::vertical(rows).areas(middle(area, WIDEST, area.height))
}

pub fn draw(list: &HistoryScreen, area: Rect, buffer: &mut Buffer) {
    let [graphs, heading, rows, below] = parts(list, area);
    let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(graphs);
    let shown = Variant::ALL.iter().zip(halves);
    for (&variant, half) in shown.filter(|_| !graphs.is_empty()) {
        draw_rating(&list.listing, variant, half, buffer);
    }
    let names = ["Date", "Game", "Opponent", "Result", "Plays", "Rating"].map(Span::raw);
    columns(names, heading.width)
        .style(MUTED)
        .render(heading, buffer);
    let items = list.items.iter().enumerate().skip(list.first);
    for ((index, item), row) in items.zip(rows.rows()) {
        let mut line = columns(cells(item, row.width < WIDE), row.width);
        if index == list.selected {
            line.spans[0] = "›".into();
            line = line.style(SELECTED);
            line.spans
                .iter_mut()
                .for_each(|span| span.style = Style::new());
        }
        line.render(row, buffer);
    }
    wrapped(remark(list)).render(below.inner(Margin::new(1, 0)), buffer);
}

fn draw_rating(listing: &Listing, variant: Variant, area: Rect, buffer: &mut Buffer) {
    let ratings = listing.ratings(variant);
    let mut title = variant.to_string();
    if !ratings.is_empty() {
        title += &format!(" {}", listing.rating(variant));
    }
    if listing.attempts.iter().any(|a| a.variant == variant) && area.width >= WIDE / 2 {
        title += &format!(" · puzzles {}", listing.puzzle_rating(variant));
    }
    let inside = panel(&title, area, buffer);
    let (Some((first, _)), Some((last, _))) = (ratings.first(), ratings.last()) else {
        let text = "No rated games yet. Play the computer without hints or undo.";
        return wrapped(Line::styled(text, MUTED)).render(inside, buffer);
    };
    let mut points = vec![Rating::first(variant).points()];
    points.extend(ratings.iter().map(|&(_, points)| points));
    chart::draw(&points, LEAST_SPAN, inside, buffer);
    if area.width >= WIDE / 2 {
        let day =
            |date: &Timestamp| Line::from(Span::styled(format!(" {:.10} ", when(*date)), MUTED));
        let foot = Rect::new(inside.x, inside.bottom(), inside.width, 1);
        day(first).render(foot, buffer);
        day(last).right_aligned().render(foot, buffer);
    }
}

fn cells(item: &HistoryItem, narrow: bool) -> [Span<'static>; 6] {
    let mut date = when(item.date());
    if narrow {
        date = date.chars().skip(5).take(5).collect();
    }
    match item {
        HistoryItem::Board(entry) => {
            let style = match (entry.save.status(), own_side(&entry.save)) {
                _ if entry.id.is_analysis() => MUTED,
                (Status::Won(winner), Some(side)) if winner == side => GOOD,
                (Status::Won(_), Some(_)) => BAD,
                (Status::Next(_), _) => MUTED,
                _ => Style::new(),
            };
            let rating = entry.rating.map(|rating| rating.to_string());
            let game = match narrow {
                true => entry.variant().to_string(),
                false => entry.game(),
            };
            let opponent = match entry.id.is_analysis() {
                true => "(analysis)".to_owned(),
                false => entry.opponent(),
            };
            [
                date.into(),
                game.into(),
                opponent.into(),
                Span::styled(entry.result(), style),
                entry.save.game.turns().len().to_string().into(),
                rating.unwrap_or_default().into(),
            ]
        }
        HistoryItem::World(world) => {
            let title = world.title();
            [&date, "Safepath", &title, "", "", ""].map(|text| text.to_owned().into())
        }
    }
}

/// A row of the list. A cell runs on into any empty ones after it.
fn columns(cells: [Span<'static>; 6], width: u16) -> Line<'static> {
    let widths = match usize::from(width) {
        _ if width < WIDE => [5, 9, usize::from(width) - 29, 10, 0, 0],
        width => [16, 15, width - 61, 12, 5, 6],
    };
    let mut line = Line::from(" ");
    for (index, (cell, width)) in cells.iter().zip(widths).enumerate() {
        let is_last = cells[index + 1..].iter().all(|c| c.content.is_empty());
        let text = match (width, is_last) {
            (0, _) => continue,
            (_, true) => format!("{:<width$} ", cell.content),
            (_, false) => format!("{:<width$.width$} ", cell.content),
        };
        line.push_span(Span::styled(text, cell.style));
    }
    line
}

/// What just happened, what was skipped, or where the player stands in the chosen game.
fn remark(list: &HistoryScreen) -> Line<'static> {
    match (&list.listing.damaged[..], list.chosen()) {
        _ if list.notice.width() > 0 => list.notice.clone(),
        ([only], _) => notice::refusal(only),
        ([_, ..], _) => notice::refusal(format_args!(
            "{} damaged files were skipped; ? lists them",
            list.listing.damaged.len()
        )),
        (_, Some(HistoryItem::Board(entry))) => {
            Line::styled(list.listing.summary(entry.variant()), MUTED)
        }
        (_, Some(HistoryItem::World(_))) => Line::default(),
        (_, None) => Line::styled(
            "Nothing yet. Each game is kept from your first play.",
            MUTED,
        ),
    }
}
