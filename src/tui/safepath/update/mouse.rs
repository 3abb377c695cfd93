//! What the mouse does.

use gridwright_planner::{Cell, Tile};
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::text::Line;

use super::super::state::{Button, Overlay, State};
use super::super::tool::{Drag, Tool};
use super::{actions, keys};
use crate::tui::widgets::{is_click, pointer};

/// `button` is what lies under the pointer beside the map, or over it.
pub fn mouse(state: &mut State, mouse: MouseEvent, button: Option<Button>) {
    match (&state.overlay, button.filter(|_| is_click(mouse))) {
        (Some(Overlay::Settings(_)), Some(Button::Setting(row))) => {
            actions::choose_setting(state, row)
        }
        (Some(Overlay::Settings(_)), _) if is_click(mouse) => state.overlay = None,
        (Some(_), _) => {}
        (None, Some(Button::Kind(kind))) => actions::arm(state, kind),
        (None, Some(Button::Marker(marker))) => state.tool = Tool::Mark(marker),
        (None, Some(Button::Key(key))) => _ = keys::key(state, KeyCode::Char(key).into()),
        (None, _) => match (state.viewport.cell_at(pointer(mouse)), mouse.kind) {
            (Some(cell), kind) => point_at(state, cell, kind),
            // A drag that ends off the map ends where it left the map.
            (None, kind @ MouseEventKind::Up(_)) => point_at(state, state.cursor, kind),
            (None, _) => {}
        },
    }
}

fn point_at(state: &mut State, cell: Cell, kind: MouseEventKind) {
    let is_browsing = matches!(state.tool, Tool::Browse);
    match (kind, state.drag) {
        (MouseEventKind::Down(button), _) => press(state, cell, button),
        (MouseEventKind::Drag(_), Some(Drag::Pan(held))) => {
            state
                .viewport
                .pin(held, state.viewport.window().spot_of(cell));
        }
        (MouseEventKind::Drag(_), Some(Drag::Paint(tile)))
            if matches!(state.tool, Tool::Brush(_)) =>
        {
            actions::stroke(state, cell, tile);
        }
        (MouseEventKind::Up(_), Some(drag)) => release(state, cell, drag),
        (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) => {
            state.cursor = cell;
            state.viewport.zoom(kind == MouseEventKind::ScrollUp, cell);
        }
        // A brush that the keyboard has put down stays where it is.
        (MouseEventKind::Moved, _) if matches!(state.tool, Tool::Brush(true)) => {}
        (MouseEventKind::Moved | MouseEventKind::Drag(_), _) if !is_browsing => state.cursor = cell,
        _ => {}
    }
}

fn press(state: &mut State, cell: Cell, button: MouseButton) {
    (state.cursor, state.notice) = (cell, Line::default());
    let tile = match button {
        MouseButton::Right => Tile::FREE,
        _ => state.brush.tile,
    };
    match (&state.tool, button) {
        (_, MouseButton::Middle) => state.drag = Some(Drag::Pan(cell)),
        (Tool::Brush(_), _) => {
            (state.tool, state.drag) = (Tool::Brush(false), Some(Drag::Paint(tile)));
            actions::dab(state, tile);
        }
        (&Tool::Box(Some(corner)), _) => actions::fill_box(state, corner, tile),
        (Tool::Box(None), _) => {
            (state.tool, state.drag) = (Tool::Box(Some(cell)), Some(Drag::Paint(tile)))
        }
        (Tool::Browse, MouseButton::Right) => actions::remove(state),
        (_, MouseButton::Right) => state.tool = Tool::Browse,
        (tool, MouseButton::Left) => {
            let was_browsing = matches!(tool, Tool::Browse);
            actions::use_tool(state);
            state.drag = match state.tool {
                Tool::Browse => was_browsing.then_some(Drag::Pan(cell)),
                _ => Some(Drag::Tool(cell)),
            };
        }
    }
}

fn release(state: &mut State, cell: Cell, drag: Drag) {
    state.drag = None;
    match (drag, &state.tool) {
        (Drag::Paint(tile), &Tool::Box(Some(corner))) if corner != cell => {
            state.cursor = cell;
            actions::fill_box(state, corner, tile);
        }
        (Drag::Tool(from), tool)
            if cell != from || matches!(tool, Tool::Move(..) | Tool::Gate(Some(_))) =>
        {
            state.cursor = cell;
            actions::use_tool(state);
        }
        _ => {}
    }
}
