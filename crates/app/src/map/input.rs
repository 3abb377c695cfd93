//! The editor's commands as the page sends them.

use anyhow::{Context, Result};
use gridwright_planner::Cell;
use serde::{Deserialize, Serialize};

use super::viewport::within_limits;
use super::{Button, Command, MapController, Marker, Question, Tool, words};

/// What the user did on the page. Most are a [`Command`] of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "act", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MapCommand"))]
#[expect(missing_docs, reason = "each is documented as a command")]
pub enum Input {
    Point {
        at: [i32; 2],
    },
    Press {
        at: [i32; 2],
        secondary: bool,
    },
    Release,
    Step {
        way: String,
    },
    Face {
        way: String,
    },
    /// The name is that of a tool, a marker or a kind of obstacle.
    Take {
        name: String,
    },
    Paint {
        tile: String,
    },
    GrowBrush {
        by: i32,
    },
    Seek {
        tick: u32,
    },
    Choose {
        row: usize,
    },
    Answer {
        text: String,
    },
    Use,
    Cancel,
    Undo,
    Redo,
    Clear,
    Fit,
    NextRemoval,
    Play,
    Remove,
    Change,
    DrawPatrol,
    ListSettings,
    AskPlace,
    AskPaint,
    NewWorld,
}

impl Input {
    /// The command that it stands for.
    pub fn command(self, map: &MapController) -> Result<Command> {
        let cell = |[x, y]: [i32; 2]| within_limits(Cell::new(x.into(), y.into()));
        Ok(match self {
            Self::Point { at } => Command::Point(cell(at)),
            Self::Press {
                at,
                secondary: true,
            } => Command::Press(cell(at), Button::Secondary),
            Self::Press { at, .. } => Command::Press(cell(at), Button::Primary),
            Self::Release => Command::Release(None),
            Self::Step { way } => Command::Step(way.parse()?),
            Self::Face { way } => Command::Face(way.parse()?),
            Self::Take { name } => take(&name, map)?,
            Self::Paint { tile } => Command::Paint(words::read_tile(&tile)?),
            Self::GrowBrush { by } => Command::GrowBrush(by.into()),
            Self::Seek { tick } => Command::Seek(tick.into()),
            Self::Choose { row } => Command::Choose(row),
            Self::Answer { text } => Command::Answer(text.trim().to_owned()),
            Self::Use => Command::Use,
            Self::Cancel => Command::Cancel,
            Self::Undo => Command::Undo,
            Self::Redo => Command::Redo,
            Self::Clear => Command::Clear,
            Self::Fit => Command::Fit,
            Self::NextRemoval => Command::NextRemoval,
            Self::Play => Command::Play,
            Self::Remove => Command::Remove,
            Self::Change => Command::Change,
            Self::DrawPatrol => Command::DrawPatrol,
            Self::ListSettings => Command::ListSettings,
            Self::AskPlace => Command::Ask(Question::GoTo),
            Self::AskPaint => Command::Ask(Question::Paint),
            Self::NewWorld => Command::Ask(Question::NewWorld),
        })
    }
}

fn take(name: &str, map: &MapController) -> Result<Command> {
    let scene = map.scene();
    Ok(Command::Take(match name {
        "select" => Tool::Select,
        "brush" => Tool::Brush(false),
        "box" => Tool::Box(None),
        "gate" => Tool::Gate(None),
        "start" => Tool::Mark(Marker::Start),
        "objective" => Tool::Mark(Marker::Objective(0)),
        "another objective" => Tool::Mark(Marker::Objective(scene.objectives.len())),
        "waypoint" => Tool::Mark(Marker::Waypoint(scene.via.len())),
        _ => {
            let kind = map.kinds().into_iter().find(|kind| kind.name() == name);
            return kind
                .map(Command::Place)
                .context("that needs a grid, or a box to stay in");
        }
    }))
}

/// The name by which a tool is taken up.
pub(crate) fn tool_name(tool: &Tool) -> &'static str {
    match tool {
        Tool::Select | Tool::Move(..) | Tool::Turn(_) => "select",
        Tool::Place(draft) => draft.kind().name(),
        Tool::Mark(Marker::Start) => "start",
        Tool::Mark(Marker::Objective(0)) => "objective",
        Tool::Mark(Marker::Objective(_)) => "another objective",
        Tool::Mark(Marker::Waypoint(_)) => "waypoint",
        Tool::Patrol(..) => "patrol",
        Tool::Brush(_) => "brush",
        Tool::Box(_) => "box",
        Tool::Gate(_) => "gate",
    }
}

/// What the page asks of an editor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum MapRequest {
    /// Carries out a command.
    Edit { input: Input },
    /// Sets the viewport.
    Look {
        origin: [i32; 2],
        scale: u32,
        columns: u16,
        rows: u16,
    },
    /// Opens files, each a name and its bytes in Base64. The flags say how to read a grid. With
    /// `keeps`, a grid goes under the obstacles that are there, and obstacles go over the grid.
    Open {
        files: Vec<(String, String)>,
        flags: String,
        keeps: bool,
    },
    /// Gives the scene as a world file, or as a picture.
    Download { svg: bool },
}
