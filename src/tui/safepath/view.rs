//! Draws the map's screen.

use gridwright_app::maps::{kinds, words};
use gridwright_planner::{Cell, FieldType, Placed, Rect as Cells, Sight};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::canvas::{self, draw_at, end_mark};
use super::editor::End;
use super::mouse::LegendItem;
use super::screen::MapScreen;
use super::tool::{Thing, Tool};
use super::viewport::{SPOT_WIDTH, middle, within_limits};
use crate::tui::theme::{ACCENT, BOLD, GOOD, KEY, MUTED};
use crate::tui::widgets::{inside, notice, panel};

const SIDE_WIDTH: u16 = 20;
/// In a narrower window the legend is two lines under the map.
const WIDE: u16 = 60;
/// Room for `-10000000 `.
const Y_AXIS_WIDTH: u16 = 10;
/// The most runs of a path that are spelt out under the map.
const RUNS_SHOWN: usize = 14;

/// The map, the side, the strip that replaces the side in a narrow window, and the message.
fn parts(area: Rect) -> [Rect; 4] {
    let (fill, length) = (Constraint::Fill(1), Constraint::Length);
    let wide = area.width >= WIDE;
    let [top, strip, message] =
        Layout::vertical([fill, length(if wide { 0 } else { 2 }), length(3)]).areas(area);
    let [map, side] =
        Layout::horizontal([fill, length(if wide { SIDE_WIDTH } else { 0 })]).areas(top);
    [map, side, strip, message]
}

/// The two axes, and the spots between them.
fn map_parts(area: Rect) -> [Rect; 3] {
    let (fill, length) = (Constraint::Fill(1), Constraint::Length);
    let spots = (area.width - Y_AXIS_WIDTH) / SPOT_WIDTH * SPOT_WIDTH;
    let columns = Layout::horizontal([fill, length(spots)]);
    let [above, below] = Layout::vertical([length(1), fill]).areas(area);
    let ([_, x_axis], [y_axis, map]) = (columns.areas(above), columns.areas(below));
    [x_axis, y_axis, map]
}

pub fn lay_out(screen: &mut MapScreen, area: Rect) {
    let [map, side, ..] = parts(area);
    screen.viewport.set_area(map_parts(map)[2]);
    if std::mem::take(&mut screen.fit_next) {
        fit(screen);
    }
    screen.viewport.show(screen.cursor);
    let (view, world) = (screen.viewport, screen.editor.world());
    let revisions = [screen.editor.revision(), screen.route.revision()];
    screen
        .canvas
        .refresh(view, revisions, world, screen.route.path());
    let items = legend().into_iter().map(|(item, _)| item);
    screen.legend = inside(side).rows().zip(items).collect();
}

pub fn draw(screen: &MapScreen, area: Rect, buffer: &mut Buffer) {
    let (fill, length) = (Constraint::Fill(1), Constraint::Length);
    let wide = area.width >= WIDE;
    let [map, side, strip, message] = parts(area);
    draw_map(screen, map, buffer);
    if wide {
        draw_side(screen, side, buffer);
    } else {
        let items = legend()
            .into_iter()
            .flat_map(|(_, line)| line.spans.into_iter().chain([" ".into()]));
        wrapped(Line::from_iter(items), strip, buffer);
    }
    let [first, rest] = Layout::vertical([length(1), fill]).areas(message);
    whereabouts(screen).render(first.inner(Margin::new(1, 0)), buffer);
    wrapped(advice(screen), rest, buffer);
    if let Some((_, dialog)) = &screen.dialog {
        dialog.draw(area, buffer);
    }
}

fn wrapped(line: Line, area: Rect, buffer: &mut Buffer) {
    let text = Paragraph::new(line).wrap(Wrap { trim: true });
    text.render(area.inner(Margin::new(1, 0)), buffer);
}

fn draw_map(screen: &MapScreen, area: Rect, buffer: &mut Buffer) {
    let [x_axis, y_axis, _] = map_parts(area);
    let (view, world) = (screen.viewport, screen.editor.world());
    screen.canvas.draw(view, world, buffer);
    canvas::draw_axes(view, x_axis, y_axis, buffer);
    if let Some(obstacle) = ghost(screen) {
        canvas::draw_ghost(view, obstacle, buffer);
    }
    for end in End::BOTH {
        let in_hand =
            matches!(screen.tool, Tool::SetEnd(e) | Tool::Move(Thing::End(e), _) if e == end);
        if let Some(cell) = in_hand.then_some(screen.cursor).or(screen.editor.end(end)) {
            draw_at(view, cell, 0, end_mark(end), buffer);
        }
    }
    draw_at(view, screen.cursor, -1, ("[", KEY), buffer);
    draw_at(view, screen.cursor, 1, ("]", KEY), buffer);
}

/// Zooms to the whole world, and brings the cursor along if it would be left outside.
fn fit(screen: &mut MapScreen) {
    let parts = screen
        .editor
        .bounds()
        .into_iter()
        .chain(screen.route.path().map(|path| path.bounds()));
    let bounds = parts.reduce(Cells::union).unwrap_or(Cell::default().into());
    screen.viewport.fit(bounds);
    if screen
        .viewport
        .index(screen.viewport.spot_of(screen.cursor))
        .is_none()
    {
        screen.cursor = within_limits(middle(bounds));
    }
}

/// The obstacle that Enter would leave at the cursor.
fn ghost(screen: &MapScreen) -> Option<Placed> {
    let cursor = screen.cursor;
    match &screen.tool {
        Tool::Place(draft) => draft.pointed_at(cursor)?.build()?.ok(),
        &Tool::Move(Thing::Obstacle(index), from) => {
            let obstacle = &screen.editor.world().obstacles()[index];
            obstacle.moved(cursor.x - from.x, cursor.y - from.y).ok()
        }
        _ => None,
    }
}

/// Each thing that can be placed: its key, its letter on the map and its name.
fn legend() -> Vec<(LegendItem, Line<'static>)> {
    let row = |key: String, letter: Span<'static>, name: &str| {
        Line::from(vec![
            Span::styled(key + " ", KEY),
            letter,
            format!(" {name}").into(),
        ])
    };
    let mut rows = Vec::new();
    for (&kind, number) in kinds().kinds().iter().zip(1_usize..) {
        let letter = Span::styled(kind.letter().to_string(), canvas::colour(kind).patch(BOLD));
        rows.push((
            LegendItem::Kind(kind),
            row(number.to_string(), letter, kind.name()),
        ));
    }
    for (end, name) in End::BOTH.into_iter().zip(["start", "objective"]) {
        let (letter, style) = end_mark(end);
        rows.push((
            LegendItem::End(end),
            row(letter.to_lowercase(), Span::styled(letter, style), name),
        ));
    }
    rows
}

fn draw_side(screen: &MapScreen, area: Rect, buffer: &mut Buffer) {
    let rows = legend();
    let heights = [
        Constraint::Length(rows.len() as u16 + 2),
        Constraint::Fill(1),
    ];
    let [above, below] = Layout::vertical(heights).areas(area);
    for ((_, line), row) in rows.into_iter().zip(panel("Legend", above, buffer).rows()) {
        line.render(row, buffer);
    }
    let figure = |name: &'static str, value: u64| {
        Line::from(vec![
            Span::styled(name, MUTED),
            Span::styled(value.to_string(), GOOD.patch(BOLD)),
        ])
    };
    let mut lines: Vec<Line> = match (screen.route.path(), screen.editor.query()) {
        (_, None) => vec![Line::styled("needs both ends", MUTED)],
        _ if screen.route.is_searching() => vec![Line::styled("searching…", MUTED)],
        (Some(path), _) => vec![
            figure("Cost  ", path.cost()),
            figure("Steps ", path.steps()),
        ],
        (None, _) => vec![notice::refusal("no path")],
    };
    for end in End::BOTH {
        let (letter, style) = end_mark(end);
        let line =
            |cell: Cell| Line::from(vec![Span::styled(letter, style), format!(" {cell}").into()]);
        lines.extend(screen.editor.end(end).map(line));
    }
    let inside = panel("Route", below, buffer);
    Paragraph::new(Text::from(lines))
        .wrap(Wrap { trim: true })
        .render(inside, buffer);
}

/// The cursor's cell, the zoom, and what is there.
fn whereabouts(screen: &MapScreen) -> Line<'static> {
    let zoom = match screen.viewport.scale() {
        1 => "single cells".to_owned(),
        scale => format!("zoom 1:{scale}"),
    };
    let seen = match screen.sight() {
        Sight::Free => String::new(),
        sight if screen.viewport.scale() > 1 => {
            format!("near {}", words::describe(screen.editor.world(), sight))
        }
        sight => words::describe(screen.editor.world(), sight),
    };
    Line::from(vec![
        Span::styled(screen.cursor.to_string(), KEY),
        Span::styled(format!("  {zoom}  "), MUTED),
        Span::raw(seen),
    ])
}

/// What to do next, what just happened, or how the route stands.
fn advice(screen: &MapScreen) -> Line<'static> {
    let ask = |text: String| Line::styled(text, ACCENT);
    match &screen.tool {
        Tool::Place(draft) => {
            let name = draft.kind().name();
            return ask(
                match (draft.wanted().map(|field| field.holds()), draft.anchor()) {
                    (Some(FieldType::Direction), _) => {
                        format!(
                            "Which way does the {name} face? Press an arrow, or click on that side."
                        )
                    }
                    (_, None) => {
                        format!("Click where the {name} goes, or move there and press Enter.")
                    }
                    (_, Some(_)) => {
                        format!("Click where the {name} ends, or move there and press Enter.")
                    }
                },
            );
        }
        Tool::SetEnd(_) | Tool::Move(..) => {
            return ask("Click where it goes, or move there and press Enter.".to_owned());
        }
        Tool::Browse => {}
    }
    let is_complaint = screen.notice.style != Default::default();
    match (screen.route.refusal(), screen.route.path()) {
        (Some(refusal), _) if !is_complaint => notice::refusal(refusal),
        _ if screen.notice.width() > 0 => screen.notice.clone(),
        (_, Some(path)) => {
            let runs = path.runs().take(RUNS_SHOWN);
            let runs: Vec<String> = runs
                .map(|run| format!("{}{}", run.steps, run.direction))
                .collect();
            let more = if path.runs().len() > RUNS_SHOWN {
                " …"
            } else {
                ""
            };
            Line::raw(format!(
                "Path, at cost {}: {}{more}",
                path.cost(),
                runs.join(" ")
            ))
        }
        _ if screen.editor.query().is_some() => Line::default(),
        _ => Line::styled(
            "A digit places an obstacle at the cursor. a and x set the two ends.",
            MUTED,
        ),
    }
}
