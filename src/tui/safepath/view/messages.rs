//! The lines under the map.

use gridwright_app::map::report::{RouteReport, describe};
use gridwright_app::map::words;
use gridwright_planner::{Cell, FieldType, Plan, Scene, SearchError, Sight, Tile};
use ratatui::text::{Line, Span};

use super::super::state::State;
use super::super::tool::Tool;
use crate::tui::theme::{ACCENT, BAD, KEY, MUTED};
use crate::tui::widgets::notice;

/// The cursor's place, the zoom, and what is there.
pub fn whereabouts(state: &State) -> Line<'static> {
    let (controller, scale) = (&state.controller, state.viewport.scale());
    let zoom = match scale {
        1 => "single cells".to_owned(),
        _ => format!("zoom 1:{scale}"),
    };
    Line::from(vec![
        Span::styled(controller.units().place(state.cursor), KEY),
        Span::styled(format!("  {zoom}  "), MUTED),
        Span::raw(seen(controller.scene(), state.cursor, state.sight())),
    ])
}

/// What just happened or what to do next, and then how the route stands. Neither hides the other.
pub fn lines(state: &State) -> Vec<Line<'static>> {
    let is_news = state.notice.style == Default::default();
    let first = match advice(state) {
        Some(advice) if is_news => Line::styled(advice, ACCENT),
        _ => state.notice.clone(),
    };
    let lines = [first, standing(state)].into_iter();
    lines.filter(|line| line.width() > 0).collect()
}

fn advice(state: &State) -> Option<String> {
    let paint = words::tile(state.brush.tile);
    let side = state.brush.size * state.viewport.scale();
    let size = |corner: Cell| {
        let cells = state.viewport.squares_between(corner, state.cursor);
        (cells.width(), cells.height())
    };
    Some(match &state.tool {
        Tool::Browse => return None,
        Tool::Place(draft) => {
            let name = draft.kind().name();
            match (draft.wanted().map(|field| field.holds()), draft.anchor()) {
                (Some(FieldType::Direction), _) => {
                    format!(
                        "Which way does the {name} face? Press an arrow, or click on that side."
                    )
                }
                (_, None) => format!("Click where the {name} goes, or move there and press Enter."),
                (_, Some(_)) => {
                    format!("Click where the {name} ends, or move there and press Enter.")
                }
            }
        }
        Tool::Mark(_) | Tool::Move(..) => {
            "Click where it goes, or move there and press Enter.".to_owned()
        }
        Tool::Brush(false) => {
            format!("Brush of {paint}, {side}×{side}. Drag, or press Enter to put it down.")
        }
        Tool::Brush(true) => {
            format!("Brush of {paint}, {side}×{side}. Move to paint. Enter lifts it.")
        }
        Tool::Box(None) => format!("Box of {paint}. Drag, or press Enter at one corner."),
        &Tool::Box(Some(corner)) => {
            let (width, height) = size(corner);
            format!("Box of {paint}, {width}×{height}. Click or press Enter at the other corner.")
        }
        Tool::Gate(None) => {
            "Click a fence or drag along it, or move onto one and press Enter.".to_owned()
        }
        Tool::Gate(Some(_)) => "Move along the fence to widen the gate. Enter cuts it.".to_owned(),
    })
}

fn standing(state: &State) -> Line<'static> {
    let (scene, units, route) = (
        state.controller.scene(),
        state.controller.units(),
        &state.route,
    );
    match route.answer() {
        None if route.is_searching() => Line::default(),
        None if state.tool.paints() => Line::default(),
        None => Line::styled(
            "A digit places an obstacle at the cursor. a and x set the two ends.",
            MUTED,
        ),
        Some(Err(SearchError::NeedsBox(_))) => {
            notice::refusal("these settings need a grid or a box. Press M, and choose Stay within")
        }
        Some(Err(error)) => notice::refusal(error),
        Some(Ok(plan @ Plan::Found(_))) => {
            Line::raw(RouteReport::new(scene, units, plan).summary())
        }
        Some(Ok(plan)) => {
            let report = RouteReport::new(scene, units, plan).explained(route.explanation());
            let mut line = Line::from(Span::styled(report.summary(), BAD));
            line.extend(
                report
                    .causes(route.chosen())
                    .iter()
                    .map(|cause| Span::raw(format!(" {cause}"))),
            );
            if route.is_explaining() {
                line.push_span(Span::styled(" Looking for the cause…", MUTED));
            }
            line
        }
    }
}

/// What is at a cell, given the `sight` of the spot around it.
fn seen(scene: &Scene, cell: Cell, sight: Sight) -> String {
    let world = &scene.world;
    match (sight, world.grid()) {
        (Sight::Obstacle(index), _) if world.obstacles()[index].covers(cell) => {
            describe(world, sight)
        }
        (Sight::Obstacle(_), _) => format!("near {}", describe(world, sight)),
        (_, Some(grid)) if !grid.bounds().contains(cell) => "outside the grid".to_owned(),
        (_, Some(grid)) if grid.tile(cell) != Tile::FREE => words::tile(grid.tile(cell)),
        _ => String::new(),
    }
}
