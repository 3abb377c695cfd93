//! The work behind Safepath's editor and its menu.

mod command;
mod pointer;
mod questions;
mod tools;
mod view;

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{
    Cell, Explanation, Invalid, Plan, Planner, Scene, SearchError, Tile, World,
};
use jiff::Timestamp;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

pub use self::command::{Button, Command, Question};
use self::pointer::Drag;
use self::questions::List;
pub use self::questions::{Form, Prompt};
pub use self::view::{Message, Preview, Tone, View};
use super::task::{Found, Work};
use super::timeline::Playback;
use super::undo::UndoStack;
use super::{
    Brush, Canvas, Document, Edit, Finding, Loaded, Opening, Task, Tool, Units, UserFile, Viewport,
    words,
};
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

/// How far the search for the scene's route has come.
#[derive(Default)]
struct Search {
    /// The revision at which the scene last changed.
    revision: u64,
    /// The latest answer. It stays in view until the next one is there.
    plan: Option<Result<Plan, SearchError>>,
    is_planned: bool,
    is_finished: bool,
    why: Option<Explanation>,
    /// Which of the explanation's removals the user has gone to.
    visited: Option<usize>,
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
            Command::Open(loaded) => self.open(*loaded),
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

    /// The search that the route needs now.
    pub fn task(&self) -> Option<Task> {
        let planner = self.planner().ok().filter(|_| !self.search.is_finished)?;
        let work = Work::Search(Box::new((self.scene().clone(), planner.clone())));
        Some(Task {
            revision: self.search.revision,
            work,
        })
    }

    /// The write that the history needs now, which should not wait for the search. There is none
    /// in the middle of a stroke or a drag, and one that failed is tried again at the next change.
    pub fn store_task(&self) -> Option<Task> {
        let is_due = self.store_tried < self.revision && !self.is_gesture_open;
        let history = self.history.clone().filter(|_| is_due)?;
        let work = Work::Store(history, self.documents().cloned().collect());
        Some(Task {
            revision: self.revision,
            work,
        })
    }

    /// Takes a finding of either task. One that is out of date is passed over.
    pub fn accept(&mut self, Finding { revision, found }: Finding) {
        let search = &mut self.search;
        match found {
            Found::Stored(outcome) if revision == self.revision => {
                self.store_tried = revision;
                match outcome {
                    Ok(()) => self.unstored.clear(),
                    Err(cause) => self.notice = Some(Message::refusal(cause)),
                }
            }
            Found::Plan(plan) if revision == search.revision => {
                (search.plan, search.is_planned) = (Some(plan), true);
                self.canvas.take();
            }
            Found::Explanation(why) if revision == search.revision => {
                self.canvas.get_mut().take_if(|_| why.is_some());
                (search.why, search.is_finished) = (why, true);
            }
            _ => {}
        }
    }

    /// Brings the history up to date on this thread.
    pub fn store(&self) -> Result<()> {
        let store = |history| self.documents().try_for_each(|one| one.store(history));
        self.history.as_ref().map_or(Ok(()), store)
    }

    /// Whether leaving now would lose work that is in no file, because it cannot be stored.
    pub fn would_lose_work(&self) -> bool {
        let is_lost = |one: &Document| {
            self.history
                .as_ref()
                .is_some_and(|history| one.store(history).is_err())
        };
        self.documents().any(|one| one.is_unsaved() && is_lost(one))
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.unstored.iter().chain([&self.document])
    }

    fn say(&mut self, text: String) {
        self.notice = Some(Message::new(Tone::Plain, text));
    }

    /// Makes an edit as a step of its own.
    fn edit(&mut self, edit: Edit) -> Result<()> {
        self.end_gesture();
        let outcome = self.continue_gesture(edit);
        self.is_gesture_open = false;
        outcome
    }

    /// Makes an edit that one undo takes back together with the earlier ones of its gesture.
    fn continue_gesture(&mut self, edit: Edit) -> Result<()> {
        if !matches!(edit, Edit::Mark(..)) {
            self.planner.take();
        }
        let units = self.units();
        let Some(undo) = &mut self.undo else {
            let said = edit.apply(&mut self.document.scene, units)?;
            self.say(said);
            self.record_edit();
            return Ok(());
        };
        let mut scene = self.document.scene.clone();
        let said = edit.apply(&mut scene, units)?;
        // A scene that has no planner would not open again once it was saved.
        scene.planner()?;
        if !is_same(&scene, &self.document.scene) {
            let before = self.document.clone();
            self.document.scene = scene;
            match std::mem::replace(&mut self.is_gesture_open, true) {
                true => undo.amend(said.clone()),
                false => undo.push(before, &self.document, said.clone()),
            }
            self.record_edit();
        }
        self.say(said);
        Ok(())
    }

    /// Lifts the brush, and drops any tool that holds the index of an obstacle.
    fn end_gesture(&mut self) {
        self.is_gesture_open = false;
        self.tool = match self.tool {
            _ if self.scene().world.grid().is_none() => Tool::Select,
            Tool::Brush(_) => Tool::Brush(false),
            Tool::Box(_) => Tool::Box(None),
            _ => Tool::Select,
        };
    }

    fn record_edit(&mut self) {
        self.record_change(true);
        self.document.version = self.revision;
        self.restart_search();
    }

    /// Counts a change. Only the user's own work belongs in the history: opening a file does not.
    fn record_change(&mut self, is_work: bool) {
        self.revision += 1;
        if is_work {
            self.document.changed = Some((self.revision, self.now));
        }
    }

    fn restart_search(&mut self) {
        let has_ends = self.scene().query().is_some();
        let refusal = has_ends
            .then(|| self.planner().err())
            .flatten()
            .map(SearchError::from);
        // A front end without undo shows no status, so its edits need no check of the whole world.
        let refusal =
            refusal.or_else(|| self.undo.as_ref().and_then(|_| self.scene().check().err()));
        let is_finished = !has_ends || refusal.is_some();
        let earlier = self.search.plan.take().filter(|_| has_ends);
        self.search = Search {
            revision: self.revision,
            plan: refusal.map(Err).or(earlier),
            is_planned: is_finished,
            is_finished,
            ..Search::default()
        };
        self.shown.take();
        self.canvas.take();
    }

    fn undo(&mut self, is_backwards: bool) -> Result<()> {
        let before = self.document.clone();
        let (undo, document) = (self.undo.as_mut(), &mut self.document);
        let said = match is_backwards {
            true => undo
                .and_then(|undo| undo.undo(document))
                .map(|said| format!("Undone: {said}")),
            false => undo.and_then(|undo| undo.redo(document)),
        };
        let verb = if is_backwards { "undo" } else { "redo" };
        self.say(said.with_context(|| format!("there is nothing to {verb}"))?);
        self.arrive_from(before);
        Ok(())
    }

    fn clear(&mut self) -> Result<()> {
        let is_clear = self.scene().world.obstacles().is_empty();
        ensure!(!is_clear, "there are no obstacles to clear");
        let (mut new, viewport, cursor) = (self.document.successor(), self.viewport, self.cursor);
        new.scene.world.take_obstacles_from(World::default());
        self.switch_to(new, "Cleared the obstacles.".to_owned());
        (self.viewport, self.cursor) = (viewport, cursor);
        self.say("Cleared the obstacles. Undo brings them back.".to_owned());
        Ok(())
    }

    fn open(&mut self, loaded: Loaded) {
        let (name, warnings) = (
            file_name(&loaded.file.path),
            words::warnings(&loaded.warnings),
        );
        let new = self.document.opening(loaded);
        let said = format!("Opened {name}: {}.", words::contents(&new.scene));
        self.switch_to(new, said);
        self.notice = warnings.map(Message::refusal).or(self.notice.take());
    }

    fn switch_to(&mut self, new: Document, said: String) {
        let before = std::mem::replace(&mut self.document, new);
        if let Some(undo) = &mut self.undo {
            undo.push(before.clone(), &self.document, said.clone());
        }
        self.say(said);
        self.arrive_from(before);
    }

    /// Catches up with a state that has taken the place of another. Another document is shown whole.
    fn arrive_from(&mut self, before: Document) {
        let is_same_document = before.is(&self.document);
        self.record_change(is_same_document || self.document.is_unsaved());
        self.planner.take();
        self.end_gesture();
        (self.question, self.list) = (None, None);
        if !is_same_document {
            self.unstored.retain(|other| !other.is(&self.document));
            self.unstored
                .extend(Some(before).filter(|_| self.history.is_some()));
            (self.search.plan, self.playback) = (None, Playback::default());
            self.fit();
        }
        self.restart_search();
    }

    fn saved_to(&mut self, file: UserFile) {
        // Another document that undo can bring back has just lost its file.
        for other in self.undo.iter_mut().flat_map(UndoStack::others) {
            other.saved = other.saved.filter(|_| other.path() != Some(&file.path));
        }
        let contents = words::contents(self.scene());
        self.say(format!("Saved to {}: {contents}.", file_name(&file.path)));
        (self.document.file, self.document.saved) = (Some(file), Some(self.document.version));
        self.end_gesture();
        self.record_change(true);
    }
}

/// Whether an edit has changed nothing. One that copied the grid has changed it, which spares
/// comparing its cells.
fn is_same(after: &Scene, before: &Scene) -> bool {
    let address = |scene: &Scene| scene.world.grid().map(std::ptr::from_ref);
    address(after) == address(before) && after == before
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
