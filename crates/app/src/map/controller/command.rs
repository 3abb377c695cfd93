//! What a user can do in the editor.

use std::path::PathBuf;

use gridwright_planner::{Cell, Direction, Field, Kind, Tile};

use crate::map::{Draft, Edit, Loaded, Marker, Setting, Tool, UserFile};

/// A command for a [`MapController`](super::MapController).
pub enum Command {
    /// Changes the scene directly.
    Edit(Edit),
    /// Takes back the last change.
    Undo,
    /// Repeats the last change that was taken back.
    Redo,
    /// Starts a new document with the same grid, markers and movement, but no obstacles.
    Clear,
    /// Starts a new document from a file that the front end has read.
    Open(Box<Loaded>),
    /// The same, for a file that cannot be read again, so it goes in the history at once. With
    /// `false`, nothing is kept of the document in hand.
    Import(Box<Loaded>, bool),
    /// The front end has written the scene to this file.
    Saved(UserFile),
    /// The front end has written a picture to this file.
    Exported(PathBuf),

    /// Gives the viewport so many columns and rows of spots.
    Resize(u16, u16),
    /// Moves the cursor by one spot.
    Step(Direction),
    /// Moves the viewport and the cursor by some spots.
    Pan(Direction),
    /// Zooms in, or else out, around the cursor or a given cell.
    Zoom(bool, Option<Cell>),
    /// Shows the whole world.
    Fit,
    /// Puts the cursor on the next obstacle whose removal opens the way.
    NextRemoval,

    /// Plays the time bar, or pauses it.
    Play,
    /// Pauses at a tick.
    Seek(u64),
    /// Pauses so many ticks later.
    StepTime(i64),
    /// The controller's deadline has come.
    Refresh,

    /// The pointer has moved to a cell.
    Point(Cell),
    /// A button of the pointer has gone down on a cell.
    Press(Cell, Button),
    /// The button has come up, on a cell or off the map.
    Release(Option<Cell>),

    /// Takes up a tool.
    Take(Tool),
    /// Takes up a new obstacle to place.
    Place(Kind),
    /// Uses the tool at the cursor.
    Use,
    /// Gives the obstacle in hand its direction.
    Face(Direction),
    /// Drops the question or the list, or else takes back what the tool has begun, or else puts
    /// it away.
    Cancel,
    /// Sets a marker at the cursor.
    Mark(Marker),
    /// Removes what is at the cursor.
    Remove,
    /// Asks again for the fields of the obstacle at the cursor, or lists them if it has many.
    Change,
    /// Draws a new patrol for the lookout at the cursor.
    DrawPatrol,
    /// Lists the settings.
    ListSettings,
    /// Changes what is in this row of the list.
    Choose(usize),
    /// Chooses the paint.
    Paint(Tile),
    /// Makes the brush larger by so many spots.
    GrowBrush(i64),
    /// Gives a setting its next value, or asks for one.
    Set(Setting),
    /// Opens a question, which the view then shows as a prompt.
    Ask(Question),
    /// Answers the question. If the answer is refused, the question stays open.
    Answer(String),
}

/// A button of the pointer.
#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    /// It uses the tool.
    Primary,
    /// It removes and erases.
    Secondary,
    /// It pans.
    Middle,
}

/// Something that the user must type.
#[derive(Clone)]
pub enum Question {
    /// The next field of an obstacle.
    Field(Draft),
    /// A field of the obstacle at this index.
    Value(usize, Field),
    /// A place for the cursor.
    GoTo,
    /// The paint.
    Paint,
    /// The size of a grid, which this tool needs.
    AddGrid(Tool),
    /// The size of a new world.
    NewWorld,
    /// The value of a setting.
    Setting(Setting),
}
