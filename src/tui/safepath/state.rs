//! All that the editor holds.

use std::collections::VecDeque;

use gridwright_app::map::{Draft, MapController, Marker, Opening, words};
use gridwright_planner::{Cell, Kind, Sight};
use gridwright_store::scenes::{Keeper, Scenes};
use ratatui::crossterm::event::KeyEvent;
use ratatui::text::Line;

use super::chore::Chore;
use super::route::LiveRoute;
use super::tool::{Brush, Drag, Thing, Tool};
use super::viewport::Viewport;
use crate::tui::context::Context;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::notice;

/// The work, and how the user is looking at it.
pub struct State {
    pub context: Context,
    pub controller: MapController,
    pub keeper: Keeper,
    pub route: LiveRoute,
    pub viewport: Viewport,
    /// Whether the next layout, which knows the room that there is, zooms to the whole world.
    pub fit_next: bool,
    pub cursor: Cell,
    pub tool: Tool,
    pub brush: Brush,
    pub drag: Option<Drag>,
    pub overlay: Option<Overlay>,
    /// Keys that were pressed while a file was being read or written.
    pub typed_ahead: VecDeque<KeyEvent>,
    /// What just happened.
    pub notice: Line<'static>,
}

/// What lies over the map and takes all input.
pub enum Overlay {
    Asking(Question, Dialog),
    /// The list of settings, and the row that is chosen.
    Settings(Row),
    /// The answer to a question is being acted on. If that fails, the dialog comes back.
    Waiting(Chore, Question, Dialog),
}

/// What a dialog asks.
pub enum Question {
    Field(Draft),
    GoTo,
    Paint,
    /// The size of a grid, which this tool needs.
    AddGrid(Tool),
    NewWorld,
    Margin,
    Within,
    Open,
    Save,
    Export,
}

/// A row of the list of settings.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Moves,
    Margin,
    Within,
    FewestTurns,
    Nearest,
    Units,
}

impl Row {
    pub const ALL: [Self; 6] = [
        Self::Moves,
        Self::Margin,
        Self::Within,
        Self::FewestTurns,
        Self::Nearest,
        Self::Units,
    ];
}

/// Something beside the map that can be clicked.
#[derive(Clone, Copy)]
pub enum Button {
    /// The next click on the map places this.
    Kind(Kind),
    Marker(Marker),
    /// It does what this key does.
    Key(char),
    Setting(Row),
}

impl State {
    pub fn new(context: &Context, opening: &Opening) -> Self {
        Self {
            context: context.clone(),
            controller: MapController::new(opening, crate::seed::fresh()),
            keeper: Keeper::new(opening, Some(Scenes::new(&context.folder))),
            route: LiveRoute::default(),
            viewport: Viewport::default(),
            fit_next: true,
            cursor: opening.scene.start.unwrap_or_default(),
            tool: Tool::Browse,
            brush: Brush::default(),
            drag: None,
            overlay: None,
            typed_ahead: VecDeque::new(),
            notice: match opening.warnings.as_slice() {
                [] => Line::default(),
                warnings => notice::refusal(words::warnings(warnings)),
            },
        }
    }

    /// The obstacle or wall that shows in the cursor's spot.
    pub fn sight(&self) -> Sight {
        let square = self.viewport.square_of(self.cursor);
        self.controller.world().overview(square, 1, 1)[0]
    }

    /// What shows in the cursor's spot and can be picked up.
    pub fn thing(&self) -> Option<Thing> {
        let square = self.viewport.square_of(self.cursor);
        let markers = Marker::all(self.controller.scene());
        let here = markers.filter(|&(_, cell)| square.contains(cell)).last();
        match (here, self.sight()) {
            (Some((marker, _)), _) => Some(Thing::Marker(marker)),
            (None, Sight::Obstacle(index)) => Some(Thing::Obstacle(index)),
            (None, _) => None,
        }
    }
}
