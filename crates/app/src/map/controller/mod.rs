//! The work behind Safepath's editor and its menu.

mod changes;
mod command;
mod drawing;
mod pointer;
mod questions;
mod tasks;
mod tools;
mod view;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use anyhow::Result;
use gridwright_planner::{Cell, Invalid, Planner, Scene, Tile, World};
use jiff::Timestamp;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

pub use self::command::{Button, Command, Question};
pub use self::drawing::Drawing;
pub(crate) use self::drawing::corners;
use self::pointer::Drag;
use self::questions::List;
pub use self::questions::{Form, Prompt};
use self::tasks::Search;
pub use self::view::{Message, Preview, Tone, View};
use super::timeline::Playback;
use super::undo::UndoStack;
use super::{Brush, Canvas, Document, Opening, Tool, Units, Viewport, words};
use crate::history::worlds::Worlds;

/// A world that is being edited, with the user's tool, viewport and route.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use gridwright_app::map::{Command, MapController, Marker, Opening};
/// use gridwright_planner::Direction;
///
/// let (mut map, now) = (MapController::new(Opening::default(), None, 1), Default::default());
/// map.apply(Command::Mark(Marker::Start), now)?;
/// map.apply(Command::Step(Direction::East), now)?;
/// map.apply(Command::Mark(Marker::Objective(0)), now)?;
///
/// let search = map.task().expect("both ends are set");
/// search.run(&AtomicBool::new(false), |finding| map.accept(finding));
/// assert_eq!(map.view().status[0].text, "Path, at cost 1: 1E");
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct MapController {
    document: Document,
    undo: Option<UndoStack>,
    /// Whether the last step is a stroke or a drag that may go on.
    is_gesture_open: bool,
    /// Grows with every change to the scene or to its file.
    revision: u64,
    /// The time of the last command.
    now: Timestamp,
    random: Pcg64,

    history: Option<Worlds>,
    /// Documents that were put aside before the history was known to have them.
    unstored: Vec<Document>,
    /// The revision that the last write to the history was for, whether or not it failed.
    store_tried: u64,

    /// It keeps its index until the world or the movement changes.
    planner: OnceCell<Result<Planner, Invalid>>,
    search: Search,

    viewport: Viewport,
    /// How often the whole world was to be shown.
    fits: u64,
    cursor: Cell,
    tool: Tool,
    brush: Brush,
    drag: Option<Drag>,
    question: Option<Question>,
    list: Option<List>,
    playback: Playback,
    notice: Option<Message>,
    /// The world and the canvas as they were last shown, each with its tick, unless they have changed.
    shown: RefCell<Option<(u64, World)>>,
    canvas: RefCell<Option<(u64, Arc<Canvas>)>>,
}

impl MapController {
    /// Starts work, which is kept in `history` if there is one. `seed` is used if the opening has
    /// none.
    pub fn new(opening: Opening, history: Option<Worlds>, seed: u64) -> Self {
        let mut controller = Self {
            undo: Some(UndoStack::default()),
            is_gesture_open: false,
            revision: 0,
            now: Timestamp::default(),
            random: Pcg64::seed_from_u64(opening.seed.unwrap_or(seed)),
            history,
            unstored: Vec::new(),
            store_tried: 0,
            planner: OnceCell::new(),
            search: Search::default(),
            viewport: Viewport::default(),
            fits: 0,
            cursor: opening.scene.start.unwrap_or_default(),
            tool: Tool::Select,
            brush: Brush {
                tile: Tile::Wall,
                size: 1,
            },
            drag: None,
            question: None,
            list: None,
            playback: Playback::default(),
            notice: words::warnings(&opening.warnings).map(Message::refusal),
            shown: RefCell::default(),
            canvas: RefCell::default(),
            document: Document::new(opening),
        };
        controller.restart_search();
        controller
    }

    /// The same, for a front end that offers no undo. An edit then copies nothing.
    pub fn without_undo(self) -> Self {
        Self { undo: None, ..self }
    }

    /// The document in hand.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The document's scene.
    pub fn scene(&self) -> &Scene {
        &self.document.scene
    }

    /// The units in which places and costs are typed and shown.
    pub fn units(&self) -> Units {
        Units::of(self.scene(), self.document.metres).unwrap_or_default()
    }

    /// The tool in hand, which decides what a key means.
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// The part of the world that is in view, which decides where a click lands.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// What the last command did, or why it failed.
    pub fn notice(&self) -> Option<&Message> {
        self.notice.as_ref()
    }

    /// A random number, for a field that the user is not asked for.
    pub fn random(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// The planner of the scene. Its clones share their work.
    pub fn planner(&self) -> Result<&Planner, Invalid> {
        let planner = self.planner.get_or_init(|| self.scene().planner());
        planner.as_ref().map_err(Clone::clone)
    }

    /// Carries out a command. One that fails changes nothing in the scene, and the view says why.
    pub fn apply(&mut self, command: Command, now: Timestamp) -> Result<()> {
        if !matches!(
            command,
            Command::Resize(..) | Command::Point(_) | Command::Release(_) | Command::Refresh
        ) {
            self.notice = None;
        }
        self.now = now;
        let outcome = self.handle(command);
        if let (Err(cause), None) = (&outcome, &self.question) {
            self.notice = Some(Message::refusal(cause));
        }
        self.viewport.show(self.cursor);
        outcome
    }

    fn handle(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Edit(edit) => self.edit(edit)?,
            Command::Undo => self.undo(true)?,
            Command::Redo => self.undo(false)?,
            Command::Clear => self.clear()?,
            Command::Open(loaded) => self.open(*loaded, true),
            Command::Import(loaded, keeps) => {
                self.open(*loaded, keeps);
                self.record_change(true);
            }
            Command::Saved(file) => self.saved_to(file),
            Command::Exported(file) => self.say(format!("Exported to {}.", file.display())),
            Command::Resize(columns, rows) => self.resize(columns, rows),
            Command::Step(way) => self.step(way, false)?,
            Command::Pan(way) => self.step(way, true)?,
            Command::Zoom(closer, around) => self.zoom(closer, around)?,
            Command::Fit => self.fit(),
            Command::NextRemoval => self.visit_removal()?,
            Command::Play => self.playback.toggle(self.moving_bar()?, self.now),
            Command::Seek(tick) => self.playback.seek(self.moving_bar()?, tick),
            Command::StepTime(by) => self
                .playback
                .seek(self.moving_bar()?, self.tick().saturating_add_signed(by)),
            Command::Refresh => self.playback.advance(self.time_bar(), self.now),
            Command::Point(cell) => self.point(cell)?,
            Command::Press(cell, button) => self.press(cell, button)?,
            Command::Release(cell) => self.release(cell)?,
            Command::Take(tool) => self.take(tool),
            Command::Place(kind) => self.place(kind)?,
            Command::Use => self.use_tool()?,
            Command::Face(way) => self.face(way)?,
            Command::Cancel => self.cancel()?,
            Command::Mark(marker) => self.mark(marker)?,
            Command::Remove => self.remove()?,
            Command::Change => self.change()?,
            Command::DrawPatrol => self.draw_patrol()?,
            Command::ListSettings => self.list = Some(List::Settings),
            Command::Choose(row) => self.choose(row)?,
            Command::Paint(tile) => self.brush.tile = tile,
            Command::GrowBrush(by) => {
                self.brush.size = (self.brush.size.saturating_add(by)).clamp(1, Brush::LARGEST)
            }
            Command::Set(setting) => self.set(setting)?,
            Command::Ask(question) => self.question = Some(question),
            Command::Answer(answer) => self.answer(&answer)?,
        }
        Ok(())
    }

    /// When the front end is to send [`Command::Refresh`].
    pub fn deadline(&self) -> Option<Timestamp> {
        self.playback.deadline
    }

    fn say(&mut self, text: String) {
        self.notice = Some(Message::new(Tone::Plain, text));
    }
}
