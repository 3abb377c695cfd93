//! What the keys do.

use gridwright_app::map::{Command, Draft, Marker, kinds};
use gridwright_planner::{Direction, FieldType, Tile, Value};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::text::Line;

use super::super::state::{Overlay, Question, Row, State};
use super::super::tool::{Brush, PAINTS, Tool};
use super::super::viewport::within_limits;
use super::questions::ask;
use super::{actions, answers};
use crate::tui::screen::Flow;
use crate::tui::widgets::{cycle, with_vi_keys};

/// The spots that one key pans by.
const PAN: i64 = 8;

pub fn key(state: &mut State, key: KeyEvent) -> Flow {
    (state.notice, state.drag) = (Line::default(), None);
    match state.overlay.take() {
        Some(Overlay::Asking(question, dialog)) => answers::key(state, question, dialog, key),
        Some(Overlay::Settings(row)) => return settings(state, row, key.code),
        Some(Overlay::Waiting(_, Question::Open | Question::Export, _))
            if key.code == KeyCode::Esc =>
        {
            state.typed_ahead.clear();
        }
        waiting @ Some(Overlay::Waiting(..)) => {
            state.overlay = waiting;
            if key.code == KeyCode::Char('q') && state.typed_ahead.is_empty() {
                return Flow::Pass;
            }
            state.typed_ahead.push_back(key);
        }
        None => return on_map(state, key),
    }
    Flow::Stay
}

fn on_map(state: &mut State, key: KeyEvent) -> Flow {
    if let Some(draft) = faced(&state.tool, key.code) {
        actions::go_on(state, draft);
    } else if !travel(state, key) {
        match (key.code, &state.tool) {
            (KeyCode::Enter | KeyCode::Char(' '), _)
            | (KeyCode::Char('m'), Tool::Move(..))
            | (KeyCode::Char('G'), Tool::Gate(_)) => actions::use_tool(state),
            (code, Tool::Browse) => return browse(state, code),
            (KeyCode::Esc | KeyCode::Char('u'), Tool::Box(Some(_))) => state.tool = Tool::Box(None),
            (KeyCode::Esc, _) => state.tool = Tool::Browse,
            (code, tool) if tool.paints() => return paint(state, code),
            (KeyCode::Char('u'), _) => state.tool = Tool::Browse,
            _ => return Flow::Pass,
        }
    }
    Flow::Stay
}

/// The draft with the direction that this key names, if that is what it lacks.
fn faced(tool: &Tool, code: KeyCode) -> Option<Draft> {
    let Tool::Place(draft) = tool else {
        return None;
    };
    let way = arrow(code).or_else(|| code.as_char()?.to_string().parse().ok())?;
    (draft.wanted()?.holds() == FieldType::Direction)
        .then(|| draft.clone().with(Value::Direction(way)))
}

fn arrow(code: KeyCode) -> Option<Direction> {
    match with_vi_keys(code) {
        KeyCode::Up => Some(Direction::North),
        KeyCode::Down => Some(Direction::South),
        KeyCode::Right => Some(Direction::East),
        KeyCode::Left => Some(Direction::West),
        _ => None,
    }
}

/// Handles a key that moves the cursor or the view, which works with any tool.
fn travel(state: &mut State, key: KeyEvent) -> bool {
    let (code, capital) = match key.code {
        KeyCode::Char(letter) => (
            KeyCode::Char(letter.to_ascii_lowercase()),
            letter.is_uppercase(),
        ),
        other => (other, false),
    };
    match (arrow(code), key.code) {
        (Some(way), _) => step(
            state,
            way,
            capital || key.modifiers.contains(KeyModifiers::SHIFT),
        ),
        (_, KeyCode::PageUp) => step(state, Direction::North, true),
        (_, KeyCode::PageDown) => step(state, Direction::South, true),
        (_, KeyCode::Char('+' | '=')) => state.viewport.zoom(true, state.cursor),
        (_, KeyCode::Char('-' | '_')) => state.viewport.zoom(false, state.cursor),
        (_, KeyCode::Char('0') | KeyCode::Home) => state.fit_next = true,
        (_, KeyCode::Char('g')) => ask(state, Question::GoTo),
        _ => return false,
    }
    true
}

/// Moves the cursor. If it is panning, the map moves under it.
fn step(state: &mut State, way: Direction, panning: bool) {
    let spot = state.viewport.window().spot_of(state.cursor);
    let distance = state.viewport.scale() * if panning { PAN } else { 1 };
    let to = within_limits(state.cursor.moved(way, distance));
    match state.tool {
        Tool::Brush(true) => actions::stroke(state, to, state.brush.tile),
        _ => state.cursor = to,
    }
    if panning {
        state.viewport.pin(to, spot);
    }
}

fn browse(state: &mut State, code: KeyCode) -> Flow {
    match code {
        KeyCode::Char(digit @ '1'..='9') => {
            if let Some(&kind) = kinds().kinds().get(digit as usize - '1' as usize) {
                actions::arm(state, kind);
                actions::use_tool(state);
            }
        }
        KeyCode::Char('m') => actions::use_tool(state),
        KeyCode::Char('c') => actions::change(state),
        _ => return anywhere(state, code),
    }
    Flow::Stay
}

fn paint(state: &mut State, code: KeyCode) -> Flow {
    let chosen = PAINTS
        .into_iter()
        .find(|&(key, _)| code == KeyCode::Char(key));
    let brush = &mut state.brush;
    match (code, chosen) {
        (_, Some((_, tile))) => brush.tile = tile,
        (KeyCode::Char(digit @ '1'..='9'), _) => {
            brush.tile = Tile::Ground((digit as u8 - b'0').into())
        }
        (KeyCode::Char('['), _) => brush.size = (brush.size - 1).max(1),
        (KeyCode::Char(']'), _) => brush.size = (brush.size + 1).min(Brush::LARGEST),
        (KeyCode::Char('c'), _) => ask(state, Question::Paint),
        _ => {
            actions::lift_brush(state);
            return anywhere(state, code);
        }
    }
    Flow::Stay
}

/// The keys that work both with empty hands and while painting.
fn anywhere(state: &mut State, code: KeyCode) -> Flow {
    let scene = state.controller.scene();
    let (waypoints, objectives) = (scene.via.len(), scene.objectives.len());
    match code {
        KeyCode::Char('a') => actions::mark(state, Marker::Start),
        KeyCode::Char('x') => actions::mark(state, Marker::Objective(0)),
        KeyCode::Char('X') => actions::mark(state, Marker::Objective(objectives)),
        KeyCode::Char('v') => actions::mark(state, Marker::Waypoint(waypoints)),
        KeyCode::Char('d') | KeyCode::Delete | KeyCode::Backspace => actions::remove(state),
        KeyCode::Char('b') => actions::start_painting(state, Tool::Brush(false)),
        KeyCode::Char('B') => actions::start_painting(state, Tool::Box(None)),
        KeyCode::Char('G') => {
            state.tool = Tool::Gate(None);
            actions::use_tool(state);
        }
        KeyCode::Char('D') => actions::change_setting(state, Row::Moves),
        KeyCode::Char('M') => state.overlay = Some(Overlay::Settings(Row::Moves)),
        KeyCode::Char('!') => actions::visit_removal(state),
        KeyCode::Char('u') => actions::run(state, Command::Undo),
        KeyCode::Char('r') => actions::run(state, Command::Redo),
        KeyCode::Char('n') => actions::run(state, Command::Clear),
        KeyCode::Char('N') => ask(state, Question::NewWorld),
        KeyCode::Char('o') => ask(state, Question::Open),
        KeyCode::Char('s') => ask(state, Question::Save),
        KeyCode::Char('e') => ask(state, Question::Export),
        _ => return Flow::Pass,
    }
    Flow::Stay
}

fn settings(state: &mut State, row: Row, code: KeyCode) -> Flow {
    let moved = |by: isize| {
        Some(Overlay::Settings(
            Row::ALL[cycle(row as usize, by, Row::ALL.len())],
        ))
    };
    match with_vi_keys(code) {
        KeyCode::Esc | KeyCode::Char('M') => {}
        KeyCode::Up | KeyCode::BackTab => state.overlay = moved(-1),
        KeyCode::Down | KeyCode::Tab => state.overlay = moved(1),
        KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Left | KeyCode::Right => {
            actions::choose_setting(state, row);
        }
        _ => {
            state.overlay = moved(0);
            return Flow::Pass;
        }
    }
    Flow::Stay
}
