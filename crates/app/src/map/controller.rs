//! Carries out commands on a world, with undo and redo.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Fence, Invalid, Placed, Planner, Rect, Scene, Tile, World};
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::document::{Document, DocumentId, Edit};
use super::{Command, Contents, Loaded, Opening, Setting, Units, words};
use crate::text::printable;

/// The work behind Safepath's menu and its editor.
///
/// ```
/// use gridwright_app::map::{Command, MapController, Opening};
/// use gridwright_planner::{Cell, Sensor};
///
/// let mut controller = MapController::new(&Opening::default(), 1);
/// let done = controller.apply(Command::Add(Sensor::new(Cell::new(4, 9), 2.5)?))?;
/// assert_eq!(done, "Added sensor at 4,9, range 2.5.");
/// assert!(controller.document().is_unsaved());
///
/// controller.apply(Command::Undo)?;
/// assert!(!controller.document().is_unsaved());
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct MapController {
    document: Document,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the last step is a stroke of paint that may go on.
    is_stroke_open: bool,
    revision: u64,
    metres: bool,
    /// The planner of the scene as it is now, once one was needed.
    planner: Option<Planner>,
    random: Pcg64,
}

/// What one undo or redo does: these edits, from the last to the first.
struct Step {
    edits: Vec<Edit>,
    /// What the user was told when it was first done.
    done: String,
}

impl MapController {
    /// Starts work. `seed` is used if the opening has none.
    pub fn new(opening: &Opening, seed: u64) -> Self {
        let is_unsaved = opening.resumed.as_ref().is_some_and(|kept| kept.unsaved);
        Self {
            document: Document {
                scene: opening.scene.clone(),
                file: opening.world_file.clone(),
                grid_file: opening.grid_file.clone(),
                saved: (!is_unsaved).then_some(0),
                ..Document::default()
            },
            undo: Vec::new(),
            redo: Vec::new(),
            is_stroke_open: false,
            revision: 0,
            metres: opening.metres,
            planner: None,
            random: Pcg64::seed_from_u64(opening.seed.unwrap_or(seed)),
        }
    }

    /// The document in hand.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The document's scene.
    pub fn scene(&self) -> &Scene {
        &self.document.scene
    }

    /// The scene's world.
    pub fn world(&self) -> &World {
        &self.scene().world
    }

    /// A number that grows whenever the scene changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The units in which places and costs are typed and shown.
    pub fn units(&self) -> Units {
        Units::of(self.scene(), self.metres).unwrap_or_default()
    }

    /// Chooses metres or cells. A scene that did not come from a ROS map has only cells.
    pub fn use_metres(&mut self, metres: bool) {
        self.metres = metres;
    }

    /// A random number, for a field that the user is not asked for.
    pub fn random(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// The planner of the scene. It keeps its index until the world or the movement changes.
    pub fn planner(&mut self) -> Result<&mut Planner, Invalid> {
        let scene = &self.document.scene;
        let current = self.planner.take().filter(|p| p.travel() == scene.travel);
        let planner = current.map_or_else(|| scene.planner(), Ok)?;
        Ok(self.planner.insert(planner))
    }

    /// Records that the scene is now in this file.
    pub fn saved_to(&mut self, file: &Path) {
        let edits = self.undo.iter_mut().chain(&mut self.redo);
        for edit in edits.flat_map(|step| &mut step.edits) {
            match edit {
                Edit::Document(other) if other.file.as_deref() == Some(file) => other.saved = None,
                _ => {}
            }
        }
        let document = &mut self.document;
        (document.file, document.saved) = (Some(file.to_owned()), Some(document.version));
        (document.touched, self.is_stroke_open) = (true, false);
    }

    /// Carries out a command, and says what was done, in text that is safe for a terminal. A
    /// command that fails changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<String> {
        self.is_stroke_open &= matches!(command, Command::PaintOn(..));
        let done = match command {
            Command::Add(new) => {
                let (end, done) = (self.world().obstacles().len(), format!("Added {new}."));
                self.edit([Edit::Insert(end, new)], done)
            }
            Command::Change(index, new) => self.replace(index, new, "Changed to"),
            Command::Move(index, [east, south]) => {
                self.replace(index, self.obstacle(index)?.moved(east, south)?, "Moved:")
            }
            Command::Remove(index) => {
                let done = format!("Removed {}.", self.obstacle(index)?);
                self.edit([Edit::Remove(index)], done)
            }
            Command::CutGate(index, opening) => self.cut_gate(index, opening),
            Command::Mark(marker, cell) => {
                let cell = cell.map(|cell| cell.checked()).transpose()?;
                let done = words::marked(marker, cell, self.units());
                self.ask(|scene| marker.put(scene, cell), done)
            }
            Command::Paint(area, tile) | Command::PaintOn(area, tile) => self.paint(area, tile),
            Command::AddGrid(grid) => {
                let within = self.scene().travel.within.unwrap_or(grid.bounds());
                ensure!(
                    within.intersection(grid.bounds()).is_some(),
                    "the box that the agent stays in would be outside that grid"
                );
                let done = format!("Added {}.", words::grid(&grid));
                self.edit([Edit::Grid(Some(grid))], done)
            }
            Command::Set(setting) => {
                let done = words::setting(setting, self.units());
                self.ask(|scene| set(scene, setting), done)
            }
            Command::Clear => {
                ensure!(
                    !self.world().obstacles().is_empty(),
                    "there are no obstacles to clear"
                );
                let mut new = self.successor();
                new.scene.world.take_obstacles_from(World::default());
                self.switch_to(new, "Cleared the obstacles.".to_owned())
            }
            Command::New(grid) => {
                let mut new = Document::default();
                new.scene.world.set_grid(grid);
                self.switch_to(new, "Started a new world.".to_owned())
            }
            Command::Open(loaded) => self.open(loaded),
            Command::Undo => {
                let step = self.undo.pop().context("there is nothing to undo")?;
                let step = self.reverse(step)?;
                let done = format!("Undone: {}", step.done);
                self.redo.push(step);
                Ok(done)
            }
            Command::Redo => {
                let step = self.redo.pop().context("there is nothing to redo")?;
                let step = self.reverse(step)?;
                let done = step.done.clone();
                self.undo.push(step);
                Ok(done)
            }
        };
        done.map(printable)
    }

    fn obstacle(&self, index: usize) -> Result<&Placed> {
        let obstacle = self.world().obstacles().get(index);
        obstacle.with_context(|| format!("there is no obstacle {}", index + 1))
    }

    fn replace(&mut self, index: usize, new: Placed, verb: &str) -> Result<String> {
        let done = format!("{verb} {new}.");
        match *self.obstacle(index)? == new {
            true => Ok(done),
            false => self.edit([Edit::Replace(index, new)], done),
        }
    }

    fn cut_gate(&mut self, index: usize, opening: Rect) -> Result<String> {
        let fence = self.obstacle(index)?;
        let done = format!("Cut a gate in the {fence}.");
        let mut pieces = Fence::gate(fence, opening)?.into_iter();
        let first = pieces.next();
        let first = first.map_or(Edit::Remove(index), |piece| Edit::Replace(index, piece));
        // Only the insertion can fail, so it goes first.
        let second = pieces.map(|piece| Edit::Insert(index + 1, piece));
        self.edit(second.chain([first]), done)
    }

    /// Changes the markers or the settings.
    fn ask(&mut self, change: impl FnOnce(&mut Scene), done: String) -> Result<String> {
        let mut before = self.scene().clone();
        before.world = World::default();
        let mut after = before.clone();
        change(&mut after);
        Planner::with_travel(self.world(), after.travel)?;
        match after == before {
            true => Ok(done),
            false => self.edit([Edit::Question(Box::new(after))], done),
        }
    }

    fn paint(&mut self, area: Rect, tile: Tile) -> Result<String> {
        let grid = self.world().grid().context("there is no grid to paint")?;
        let area = area.intersection(grid.bounds());
        let area = area.with_context(|| format!("that is outside {}", words::grid(grid)))?;
        let done = format!("Painted {}.", words::tile(tile));
        if area.cells().all(|cell| grid.tile(cell) == tile) {
            return Ok(done);
        }
        let done = self.edit([Edit::Fill(area, tile)], done)?;
        if std::mem::replace(&mut self.is_stroke_open, true)
            && let Some(last) = self.undo.pop()
            && let Some(stroke) = self.undo.last_mut()
            // A stroke that holds the whole earlier grid needs nothing more.
            && !stroke.edits.iter().any(|edit| matches!(edit, Edit::Grid(_)))
        {
            stroke.edits.extend(last.edits);
        }
        Ok(done)
    }

    /// A grid goes under the obstacles that are there. A file of obstacles alone goes over the
    /// grid that is there, unless that grid belongs to another world file.
    fn open(&mut self, loaded: Loaded) -> Result<String> {
        let mut new = self.successor();
        match loaded.contents {
            Contents::World(scene) => {
                let grid_is_own = new.grid_file.is_none() && self.world().grid().is_some();
                if holds_only_obstacles(&scene) && !grid_is_own {
                    new.scene.world.take_obstacles_from(scene.world);
                } else {
                    (new.scene, new.grid_file) = (*scene, None);
                }
                new.file = Some(loaded.file.clone());
            }
            Contents::Grid(grid, georeference) => {
                let (scene, bounds) = (&mut new.scene, grid.bounds());
                scene.start = scene.start.filter(|&cell| bounds.contains(cell));
                scene.via.retain(|&cell| bounds.contains(cell));
                scene.objectives.retain(|&cell| bounds.contains(cell));
                (scene.georeference, scene.travel.within) = (georeference, None);
                scene.world.set_grid(Some(grid));
                // Obstacles on a grid of their user's choice are work that no file holds.
                new.touched = !scene.world.obstacles().is_empty();
                new.grid_file = Some(loaded.file.clone());
            }
        }
        let (contents, file) = (words::contents(&new.scene), loaded.file.display());
        self.switch_to(new, format!("Opened {file}: {contents}."))
    }

    /// A document with the same scene and grid file, but no file of its own.
    fn successor(&self) -> Document {
        Document {
            scene: self.scene().clone(),
            grid_file: self.document.grid_file.clone(),
            ..Document::default()
        }
    }

    fn switch_to(&mut self, mut new: Document, done: String) -> Result<String> {
        new.id = DocumentId(self.revision + 1);
        new.saved = (!new.touched).then_some(new.version);
        self.record(vec![Edit::Document(Box::new(new))], done)
    }

    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>, done: String) -> Result<String> {
        let version = Edit::Version(self.revision + 1);
        self.record(edits.into_iter().chain([version]).collect(), done)
    }

    fn record(&mut self, mut edits: Vec<Edit>, done: String) -> Result<String> {
        edits.reverse();
        let back = self.reverse(Step { edits, done })?;
        let done = back.done.clone();
        self.undo.push(back);
        self.redo.clear();
        Ok(done)
    }

    /// Makes a step's edits, and gives the step that takes them back.
    fn reverse(&mut self, Step { edits, done }: Step) -> Result<Step> {
        if edits.iter().any(Edit::changes_world) {
            // Dropping it first also spares a copy of the grid that it shares.
            self.planner = None;
        }
        let edits = edits.into_iter().rev().map(|e| self.document.apply(e));
        let edits = edits.collect::<Result<_>>()?;
        self.revision += 1;
        Ok(Step { edits, done })
    }
}

fn set(scene: &mut Scene, setting: Setting) {
    match setting {
        Setting::Moves(moves) => scene.travel.moves = moves,
        Setting::Margin(margin) => scene.travel.margin = margin,
        Setting::Within(within) => scene.travel.within = within,
        Setting::FewestTurns(on) => scene.fewest_turns = on,
        Setting::Nearest(on) => scene.nearest = on,
    }
}

/// Whether a scene has no grid, marker or setting.
pub fn holds_only_obstacles(scene: &Scene) -> bool {
    let mut rest = scene.clone();
    rest.world.take_obstacles_from(World::default());
    rest == Scene::default()
}
