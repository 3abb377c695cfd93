//! All the file handling of one run of the menu or the editor.

use std::collections::BTreeMap;
use std::mem::replace;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use gridwright_app::map::{Command, Contents, DocumentId, Loaded, MapController, Opening, Units};
use gridwright_planner::Legend;

use super::Scenes;
use super::entry::{About, stamp};
use super::writer::Writer;
use crate::STANDARD_STREAM;
use crate::read::typed_path;
use crate::worlds::{is_grid_file, load_grid, load_scene};
use crate::write::{OwnFiles, is_stream, same_file};

/// Keeps a controller's documents in the history, and knows which files they may replace.
pub struct Keeper {
    own: BTreeMap<DocumentId, OwnFiles>,
    /// The files that grids were read from, which nothing may replace.
    grid_files: Vec<PathBuf>,
    /// The world files that were opened or saved, which no picture may replace.
    world_files: Vec<PathBuf>,
    legend: Legend,
    writer: Option<Writer>,
    /// The controller's revision that was last kept.
    revision: u64,
}

impl Keeper {
    /// A keeper for the controller that starts from `opening`. A pipe gives it no history.
    pub fn new(opening: &Opening, history: Option<Scenes>) -> Self {
        let resumed = opening.resumed.as_ref();
        let file = opening.world_file.as_deref();
        let own = file.filter(|_| resumed.is_none_or(|resumed| resumed.owns_file));
        let others = opening
            .inputs
            .iter()
            .filter(|&input| Some(input.as_path()) != file);
        Self {
            own: BTreeMap::from_iter(own.map(|file| (DocumentId::default(), OwnFiles::of(file)))),
            grid_files: others.cloned().collect(),
            world_files: Vec::from_iter(opening.world_file.clone()),
            legend: opening.legend.clone(),
            writer: history.map(|Scenes(state)| Writer::start(state, resumed)),
            revision: 0,
        }
    }

    /// The meanings with which grid files are read.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Carries out a command as [`MapController::apply`] does, and keeps the result.
    ///
    /// Paint waits for [`Keeper::catch_up`]. Each state that is kept costs a copy of the grid, and
    /// a stroke is many commands.
    pub fn apply(&mut self, controller: &mut MapController, command: Command) -> Result<String> {
        if matches!(command, Command::Paint(..) | Command::PaintOn(..)) {
            return controller.apply(command);
        }
        self.catch_up(controller);
        let mut own = None;
        if let Command::Open(loaded) = &command {
            if let Contents::World(_) = loaded.contents {
                own = Some(OwnFiles::of(&loaded.file));
                self.world_files.push(loaded.file.clone());
            } else {
                self.grid_files.extend_from_slice(&loaded.inputs);
            }
        }
        let done = controller.apply(command)?;
        self.own
            .extend(own.map(|own| (controller.document().id, own)));
        self.catch_up(controller);
        Ok(done)
    }

    /// Keeps the document, if it has changed since it was last kept.
    pub fn catch_up(&mut self, controller: &MapController) {
        if replace(&mut self.revision, controller.revision()) != controller.revision() {
            self.keep(controller);
        }
    }

    /// Whether saving the document here would replace other work, so that a person must be asked.
    /// It refuses a file that a grid was read from.
    pub fn save_would_replace(&self, controller: &MapController, file: &Path) -> Result<bool> {
        refuse_input(file, &self.grid_files, "grid")?;
        Ok(match self.own.get(&controller.document().id) {
            Some(own) => own.would_replace(file),
            None => OwnFiles::default().would_replace(file),
        })
    }

    /// The same for a picture, which may replace no grid and no world.
    pub fn picture_would_replace(&self, file: &Path) -> Result<bool> {
        refuse_input(file, &self.grid_files, "grid")?;
        refuse_input(file, &self.world_files, "world")?;
        Ok(OwnFiles::default().would_replace(file))
    }

    /// Records that the document has just been written to a file.
    pub fn saved_to(&mut self, controller: &mut MapController, file: &Path) {
        if !is_stream(file) {
            controller.saved_to(file);
            self.own
                .entry(controller.document().id)
                .or_default()
                .add(file);
            self.world_files.push(file.to_owned());
            self.keep(controller);
        }
    }

    /// Why a write to the history has failed, if one has since the last call.
    pub fn take_failure(&self) -> Option<Error> {
        self.writer.as_ref()?.take_failure()
    }

    /// Whether some work is not in the history because it could not be written.
    pub fn is_failing(&self) -> bool {
        self.writer.as_ref().is_some_and(Writer::is_failing)
    }

    /// Returns once the history is up to date.
    pub fn close(&mut self, controller: &MapController) -> Result<()> {
        self.catch_up(controller);
        self.writer
            .take()
            .map_or(Ok(()), |mut writer| writer.finish())
    }

    fn keep(&self, controller: &MapController) {
        let document = controller.document();
        let Some(writer) = self.writer.as_ref().filter(|_| document.is_touched()) else {
            return;
        };
        let absolute = |file: &Option<PathBuf>| {
            let path = std::path::absolute(file.as_ref()?).ok()?;
            path.into_os_string().into_string().ok()
        };
        let is_own = |file: &&Path| matches!(self.save_would_replace(controller, file), Ok(false));
        let about = About {
            file: absolute(&document.file),
            file_stamp: document.file.as_deref().filter(is_own).and_then(stamp),
            grid_file: absolute(&document.grid_file),
            saved: !document.is_unsaved(),
            metres: matches!(controller.units(), Units::Metres(_)),
            ..About::default()
        };
        writer.send(document.id, document.scene.clone(), about);
    }
}

fn refuse_input(file: &Path, inputs: &[PathBuf], what: &str) -> Result<()> {
    let is_input = inputs.iter().any(|input| same_file(input, file));
    ensure!(
        !is_input,
        "the file {} holds the {what}, so choose another name",
        file.display()
    );
    Ok(())
}

/// Reads the world or the grid that a person has named. The name may be followed by `--legend
/// SYMBOL=COST`, as on the command line, any number of times.
pub fn open_typed(answer: &str, legend: &Legend) -> Result<Loaded> {
    let mut parts = answer.split(" --legend");
    let file = typed_path(parts.next().unwrap_or_default());
    ensure!(
        file.as_os_str() != STANDARD_STREAM,
        "standard input is in use, so name a file"
    );
    let mut legend = legend.clone();
    for entry in parts {
        legend.add(
            entry
                .trim_start_matches('=')
                .trim()
                .trim_matches(['\'', '"']),
        )?;
    }
    let world = || {
        anyhow::Ok(Loaded {
            contents: Contents::World(Box::new(load_scene(&file)?)),
            file: file.clone(),
            inputs: vec![file.clone()],
            warnings: Vec::new(),
        })
    };
    let grid = || {
        let loaded = load_grid(&file, &legend)?;
        anyhow::Ok(Loaded {
            contents: Contents::Grid(loaded.grid, loaded.georeference),
            file: file.clone(),
            inputs: loaded.files,
            warnings: loaded.warnings,
        })
    };
    // A world or a Moving AI map may have any extension, which only decides whose fault is told.
    match (file.is_file(), is_grid_file(&file)) {
        (true, true) => grid().or_else(|fault| world().map_err(|_| fault)),
        (true, false) => world().or_else(|fault| grid().map_err(|_| fault)),
        (false, true) => grid(),
        (false, false) => world(),
    }
}
