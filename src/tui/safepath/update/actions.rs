//! What a key and a click have in common.

use anyhow::Result;
use gridwright_app::map::overview::{middle, open_cell};
use gridwright_app::map::{Command, Draft, Marker, Setting, Units};
use gridwright_planner::{Cell, Fence, FieldType, Kind, Moves, Obstacle, Sight, Tile};

use super::super::state::{Overlay, Question, Row, State};
use super::super::tool::{Thing, Tool};
use super::super::viewport::within_limits;
use super::questions::ask;
use crate::tui::widgets::notice;

/// Carries out a command, and says what was done. Another grid or document is shown whole.
pub fn try_to(state: &mut State, command: Command) -> Result<()> {
    let before = state.controller.document().id;
    let is_clearing = matches!(command, Command::Clear);
    let done = state.keeper.apply(&mut state.controller, command)?;
    state.fit_next |= state.controller.document().id != before && !is_clearing;
    state.notice = notice::news(
        done + if is_clearing {
            " u brings them back."
        } else {
            ""
        },
    );
    if state.tool.paints() && state.controller.world().grid().is_none() {
        state.tool = Tool::Browse;
    }
    Ok(())
}

/// The same, and it says why if nothing could be done.
pub fn run(state: &mut State, command: Command) {
    if let Err(cause) = try_to(state, command) {
        state.notice = notice::refusal(cause);
    }
}

pub fn arm(state: &mut State, kind: Kind) {
    let draft = Draft::new(kind, || state.controller.random());
    go_on(state, draft);
}

/// Adds a finished draft to the world, or asks for its next field.
pub fn go_on(state: &mut State, draft: Draft) {
    state.tool = Tool::Browse;
    match (draft.finish(), draft.wanted().map(|field| field.holds())) {
        (Some(Ok(command)), _) => run(state, command),
        (Some(Err(cause)), _) => state.notice = notice::refusal(cause.detailed()),
        (None, Some(FieldType::Cell | FieldType::Direction)) => state.tool = Tool::Place(draft),
        (None, _) => ask(state, Question::Field(draft)),
    }
}

/// Takes up the brush or the box, or first asks for a grid to paint on.
pub fn start_painting(state: &mut State, tool: Tool) {
    match state.controller.world().grid() {
        Some(_) => state.tool = tool,
        None => ask(state, Question::AddGrid(tool)),
    }
}

/// Uses the tool at the cursor, as Enter and a click do.
pub fn use_tool(state: &mut State) {
    let cursor = state.cursor;
    match std::mem::take(&mut state.tool) {
        Tool::Browse => {
            state.tool = state
                .thing()
                .map_or(Tool::Browse, |t| Tool::Move(t, cursor))
        }
        Tool::Place(draft) => go_on(state, draft.pointed_at(cursor).unwrap_or(draft)),
        Tool::Move(_, from) if from == cursor => {}
        Tool::Mark(marker) | Tool::Move(Thing::Marker(marker), _) => mark(state, marker),
        Tool::Move(Thing::Obstacle(index), from) => {
            run(
                state,
                Command::Move(index, [cursor.x - from.x, cursor.y - from.y]),
            );
        }
        Tool::Brush(was_down) => {
            state.tool = Tool::Brush(!was_down);
            if !was_down {
                dab(state, state.brush.tile);
            }
        }
        Tool::Box(None) => state.tool = Tool::Box(Some(cursor)),
        Tool::Box(Some(corner)) => fill_box(state, corner, state.brush.tile),
        Tool::Gate(None) => state.tool = Tool::Gate(fence_here(state).map(|index| (index, cursor))),
        Tool::Gate(Some((index, end))) => {
            run(
                state,
                Command::CutGate(index, state.viewport.squares_between(end, cursor)),
            );
        }
    }
}

/// The fence in the cursor's spot, even if a guard stands on it.
fn fence_here(state: &State) -> Option<usize> {
    let square = state.viewport.square_of(state.cursor);
    state
        .controller
        .world()
        .obstacles()
        .iter()
        .rposition(|obstacle| {
            obstacle.kind().name() == Fence::NAME
                && obstacle
                    .extent()
                    .finite_part()
                    .intersection(square)
                    .is_some()
        })
}

pub fn mark(state: &mut State, marker: Marker) {
    let square = state.viewport.square_of(state.cursor);
    state.cursor = open_cell(state.controller.world(), square, state.cursor);
    run(state, Command::Mark(marker, Some(state.cursor)));
}

pub fn remove(state: &mut State) {
    match state.thing() {
        Some(Thing::Marker(marker)) => run(state, Command::Mark(marker, None)),
        Some(Thing::Obstacle(index)) => run(state, Command::Remove(index)),
        None if state.sight() == Sight::Wall => {
            state.notice = notice::news("To remove a wall, paint free ground over it: b, then f.");
        }
        None => state.notice = notice::news("There is nothing here to remove."),
    }
}

pub fn change(state: &mut State) {
    match state.sight() {
        Sight::Obstacle(index) => {
            let draft = Draft::change(index, &state.controller.world().obstacles()[index]);
            go_on(state, draft);
        }
        _ => state.notice = notice::news("There is no obstacle here to change."),
    }
}

/// Starts a stroke at the cursor.
pub fn dab(state: &mut State, tile: Tile) {
    let area = state.brush.around(state.viewport.square_of(state.cursor));
    run(state, Command::Paint(area, tile));
}

/// Draws the stroke on to a cell, with no gap however far that is.
pub fn stroke(state: &mut State, to: Cell, tile: Tile) {
    let window = state.viewport.window();
    for spot in window.line(state.cursor, to) {
        run(
            state,
            Command::PaintOn(state.brush.around(window.square(spot)), tile),
        );
    }
    state.cursor = to;
}

pub fn fill_box(state: &mut State, corner: Cell, tile: Tile) {
    state.tool = Tool::Box(None);
    run(
        state,
        Command::Paint(state.viewport.squares_between(corner, state.cursor), tile),
    );
}

/// Puts the cursor on a cell. If that is out of view, it comes to the middle.
pub fn jump(state: &mut State, cell: Cell) {
    lift_brush(state);
    state.cursor = cell;
    if !state.viewport.shows(cell) {
        state.viewport.centre_on(cell);
    }
}

pub fn lift_brush(state: &mut State) {
    if let Tool::Brush(is_down) = &mut state.tool {
        *is_down = false;
    }
}

/// Goes to the next obstacle whose removal opens the way.
pub fn visit_removal(state: &mut State) {
    state.route.follow(&mut state.controller, &state.context);
    let Some(removal) = state.route.next_removal() else {
        return state.notice =
            notice::news("There is no obstacle known whose removal opens a way.");
    };
    let obstacle = &state.controller.world().obstacles()[removal.obstacle];
    let centre = middle(obstacle.extent().finite_part());
    let anchor = Draft::change(removal.obstacle, obstacle).anchor();
    let cell = anchor
        .filter(|_| !obstacle.covers(centre))
        .unwrap_or(centre);
    jump(state, within_limits(cell));
}

/// Switches a setting, or asks for its value.
pub fn change_setting(state: &mut State, row: Row) {
    let scene = state.controller.scene();
    let setting = match row {
        Row::Moves if scene.travel.moves == Moves::Four => Setting::Moves(Moves::Eight),
        Row::Moves => Setting::Moves(Moves::Four),
        Row::FewestTurns => Setting::FewestTurns(!scene.fewest_turns),
        Row::Nearest => Setting::Nearest(!scene.nearest),
        Row::Margin => return ask(state, Question::Margin),
        Row::Within => return ask(state, Question::Within),
        Row::Units if scene.georeference.is_none() => {
            return state.notice = notice::refusal("only a ROS map has metres");
        }
        Row::Units => {
            let is_in_cells = matches!(state.controller.units(), Units::Cells);
            return state.controller.use_metres(is_in_cells);
        }
    };
    run(state, Command::Set(setting));
}

/// The same, with the list of settings staying in view.
pub fn choose_setting(state: &mut State, row: Row) {
    state.overlay = Some(Overlay::Settings(row));
    change_setting(state, row);
}
