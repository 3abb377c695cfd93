//! The panels: the legend or the paints, the route's figures, and the form.

use gridwright_app::map::{Command, Form, Marker, Question, Role, Tool, View, words};
use gridwright_planner::Tile;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::glyphs::{self, Shading};
use super::keys::PAINTS;
use crate::tui::theme::{BOLD, KEY, MUTED, SELECTED};
use crate::tui::widgets::{inside, panel};

/// The costs that the list of paints offers. Any digit will do.
const OFFERED_COSTS: [u8; 3] = [2, 5, 9];

/// One row of the upper panel, and what a click on it does.
type Item = (Command, Line<'static>);

fn item(command: Command, key: char, sample: Span<'static>, name: Span<'static>) -> Item {
    let key = Span::styled(format!("{key} "), KEY);
    (command, Line::from(vec![key, sample, " ".into(), name]))
}

/// Each thing that can be placed: its key, its letter on the map and its name.
fn legend(view: &View) -> Vec<Item> {
    let kinds = view.kinds.iter().zip('1'..).map(|(&kind, key)| {
        let style = glyphs::obstacle(kind, Role::Passable).style.patch(BOLD);
        let letter = Span::styled(kind.letter().to_string(), style);
        item(Command::Place(kind), key, letter, kind.name().into())
    });
    let markers = [
        (Marker::Start, "start"),
        (Marker::Objective(0), "objective"),
    ];
    let markers = markers.map(|(marker, name)| {
        let key = marker.letter().to_ascii_lowercase();
        let take = Command::Take(Tool::Mark(marker));
        item(take, key, glyphs::marker(marker), name.into())
    });
    kinds.chain(markers).collect()
}

/// Each paint, with the one in use marked.
fn paints(view: &View) -> Vec<Item> {
    let (chosen, shading) = (view.brush.tile, Shading::of(view));
    let costs = OFFERED_COSTS.map(|cost| (char::from(b'0' + cost), Tile::Ground(cost.into())));
    let offered = || PAINTS.into_iter().chain(costs);
    let row = |command: Command, key: char, tile: Tile| {
        let is_chosen = tile == chosen;
        let style = if is_chosen { SELECTED } else { Style::new() };
        let name = Span::styled(words::tile(tile), style);
        item(command, key, shading.tile(tile).span(), name)
    };
    let ask = Command::Ask(Question::Paint);
    let other = match offered().any(|(_, tile)| tile == chosen) {
        true => item(ask, 'c', "  ".into(), "any cost".into()),
        false => row(ask, 'c', chosen),
    };
    let rows = offered().map(|(key, tile)| row(Command::Paint(tile), key, tile));
    rows.chain([other]).collect()
}

/// The title and the rows of the upper panel.
fn upper(view: &View) -> (&'static str, Vec<Item>) {
    match view.tool.paints() {
        true => ("Paint", paints(view)),
        false => ("Legend", legend(view)),
    }
}

/// The upper panel's rows as one line, for a narrow window.
pub fn strip(view: &View) -> Line<'static> {
    let items = upper(view).1.into_iter();
    Line::from_iter(items.flat_map(|(_, line)| line + Span::raw(" ")))
}

/// The row of a panel that a point is on.
pub fn row_at(panel: Rect, point: Position) -> Option<usize> {
    (panel.inner(Margin::new(1, 1)).rows()).position(|row| row.contains(point))
}

/// What a click on a row of the upper panel does.
pub fn command(view: &View, row: usize) -> Option<Command> {
    Some(upper(view).1.into_iter().nth(row)?.0)
}

pub fn draw(view: &View, area: Rect, buffer: &mut Buffer) {
    let (title, items) = upper(view);
    let mut lines = Vec::from_iter(items.into_iter().map(|(_, line)| line));
    lines.extend(Shading::of(view).legend());
    let height = Constraint::Length(lines.len() as u16 + 2);
    let [above, below] = Layout::vertical([height, Constraint::Fill(1)]).areas(area);
    Text::from(lines).render(panel(title, above, buffer), buffer);

    let figures = view.figures.iter().map(|(name, value)| {
        let fits = name.len() + 1 + value.text.len() <= inside(below).width.into();
        let name = (fits && !name.is_empty()).then(|| Span::styled(format!("{name:<5} "), MUTED));
        Line::from_iter(name.into_iter().chain([glyphs::styled(value)]))
    });
    let markers = view.markers.iter().take(below.height.into());
    let markers = markers.map(|&(marker, cell)| {
        glyphs::marker(marker) + Span::raw(format!(" {}", view.units.place(cell)))
    });
    Text::from_iter(figures.chain(markers)).render(panel("Route", below, buffer), buffer);
}

/// The rows of a form that have scrolled off the top of a small window.
pub fn scrolled(chosen: usize, area: Rect) -> usize {
    (chosen + 1).saturating_sub(inside(area).height.into())
}

pub fn draw_form(form: &Form, chosen: usize, area: Rect, buffer: &mut Buffer) {
    let lines = form.rows.iter().enumerate().map(|(row, (name, value))| {
        let style = if row == chosen { SELECTED } else { BOLD };
        Span::styled(format!("{name:<10}"), style) + Span::raw(format!(" {value}"))
    });
    Text::from_iter(lines.skip(scrolled(chosen, area)))
        .render(panel(form.title, area, buffer), buffer);
}
