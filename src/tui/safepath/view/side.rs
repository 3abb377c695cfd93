//! The panels beside the map: the legend or the paints, and the route's figures.

use gridwright_app::map::{Marker, kinds, words};
use gridwright_planner::{Plan, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::super::state::{Button, State};
use super::super::tool::PAINTS;
use super::glyphs::{self, Shading};
use crate::tui::theme::{BAD, BOLD, GOOD, KEY, MUTED, SELECTED};
use crate::tui::widgets::panel;

/// The costs that the list of paints offers. Any digit will do.
const OFFERED_COSTS: [u8; 3] = [2, 5, 9];

/// One row of the upper panel, and what a click on it does.
type Item = (Button, Line<'static>);

fn item(button: Button, key: char, sample: Span<'static>, name: Span<'static>) -> Item {
    let key = Span::styled(format!("{key} "), KEY);
    (button, Line::from(vec![key, sample, " ".into(), name]))
}

/// Each thing that can be placed: its key, its letter on the map and its name.
fn legend() -> Vec<Item> {
    let mut items = Vec::new();
    for (&kind, key) in kinds().kinds().iter().zip('1'..) {
        let letter = Span::styled(
            kind.letter().to_string(),
            glyphs::obstacle(kind, false).style.patch(BOLD),
        );
        items.push(item(Button::Kind(kind), key, letter, kind.name().into()));
    }
    for (marker, name) in [
        (Marker::Start, "start"),
        (Marker::Objective(0), "objective"),
    ] {
        let key = marker.letter().to_ascii_lowercase();
        items.push(item(
            Button::Marker(marker),
            key,
            glyphs::marker(marker),
            name.into(),
        ));
    }
    items
}

/// Each paint, with the one in use marked.
fn paints(state: &State, shading: Shading) -> Vec<Item> {
    let costs = OFFERED_COSTS.map(|cost| (char::from(b'0' + cost), Tile::Ground(cost.into())));
    let offered = || PAINTS.into_iter().chain(costs);
    let row = |key: char, tile: Tile| {
        let style = if tile == state.brush.tile {
            SELECTED
        } else {
            Default::default()
        };
        let name = Span::styled(words::tile(tile), style);
        item(Button::Key(key), key, shading.tile(tile).span(), name)
    };
    let mut items: Vec<Item> = offered().map(|(key, tile)| row(key, tile)).collect();
    items.push(match offered().any(|(_, tile)| tile == state.brush.tile) {
        true => item(Button::Key('c'), 'c', "  ".into(), "any cost".into()),
        false => row('c', state.brush.tile),
    });
    items
}

fn items(state: &State, shading: Shading) -> Vec<Item> {
    match state.tool.paints() {
        true => paints(state, shading),
        false => legend(),
    }
}

/// The upper panel's rows as one line, for a narrow window.
pub fn strip(state: &State) -> Line<'static> {
    let rows = items(state, Shading::default()).into_iter();
    rows.flat_map(|(_, line)| line.spans.into_iter().chain([" ".into()]))
        .collect()
}

/// The button at a point, if the panels are drawn in `area`.
pub fn button_at(state: &State, area: Rect, point: Position) -> Option<Button> {
    let rows = area.inner(Margin::new(1, 1)).rows();
    let mut items = rows.zip(items(state, Shading::default()));
    items.find_map(|(row, (button, _))| row.contains(point).then_some(button))
}

pub fn draw(state: &State, shading: Shading, area: Rect, buffer: &mut Buffer) {
    let mut lines: Vec<Line> = items(state, shading)
        .into_iter()
        .map(|(_, line)| line)
        .collect();
    if shading.dearest > 1.0 {
        let top = format!(" {}", shading.top().round());
        lines.push(Line::from_iter(
            ["1 ".into()]
                .into_iter()
                .chain(Shading::scale())
                .chain([top.into()]),
        ));
    }
    let heights = [
        Constraint::Length(lines.len() as u16 + 2),
        Constraint::Fill(1),
    ];
    let [above, below] = Layout::vertical(heights).areas(area);
    let title = if state.tool.paints() {
        "Paint"
    } else {
        "Legend"
    };
    Text::from(lines).render(panel(title, above, buffer), buffer);
    Text::from(figures(state)).render(panel("Route", below, buffer), buffer);
}

/// The route's cost and the settings behind it, the most needed first.
fn figures(state: &State) -> Vec<Line<'static>> {
    let (scene, units) = (state.controller.scene(), state.controller.units());
    let figure = |name: &str, value: String| {
        Line::from(vec![
            Span::styled(format!("{name:<5} "), MUTED),
            Span::styled(value, GOOD.patch(BOLD)),
        ])
    };
    let setting = |name: &str, value: String| {
        Line::from(vec![
            Span::styled(format!("{name:<5} "), MUTED),
            value.into(),
        ])
    };
    let mut lines = match state.route.answer() {
        _ if scene.query().is_none() => vec![Line::styled("needs both ends", MUTED)],
        None => vec![Line::styled("searching…", MUTED), Line::default()],
        Some(Ok(Plan::Found(route) | Plan::Nearest(route))) => vec![
            figure("Cost", words::length(route.cost(), units)),
            figure("Steps", route.steps().to_string()),
        ],
        Some(Ok(_)) => vec![Line::styled("No path.", BAD)],
        Some(Err(_)) => vec![Line::styled("Not searched.", BAD)],
    };
    lines.push(setting("Moves", format!("{} ways", scene.travel.moves)));
    if scene.travel.margin > 0.0 {
        lines.push(setting("Margin", words::length(scene.travel.margin, units)));
    }
    let switches = [
        (scene.travel.within.is_some(), "in a box"),
        (scene.fewest_turns, "fewest turns"),
        (scene.nearest, "or the nearest"),
    ];
    lines.extend(
        switches
            .into_iter()
            .filter(|&(on, _)| on)
            .map(|(_, name)| name.into()),
    );
    let markers = Marker::all(scene).take(u8::MAX.into());
    lines.extend(markers.map(|(marker, cell)| {
        Line::from(vec![
            glyphs::marker(marker),
            format!(" {}", units.place(cell)).into(),
        ])
    }));
    lines
}
