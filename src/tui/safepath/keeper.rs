//! Keeps the world for "Continue" after each edit, without holding up the screen.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, Result};
use gridwright_planner::Cell;
use gridwright_store::read::{MB, read_file};
use serde::{Deserialize, Serialize};

use super::editor::{Editor, End};
use super::screen::Opening;
use crate::safepath::files;
use crate::tui::context::Context;
use crate::tui::job::Job;
use gridwright_store::folder::StateFolder;
use gridwright_store::write::write_file;

/// What a world file does not hold. Any field may be missing, and unknown ones are passed over.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RouteFile {
    start: Option<[i64; 2]>,
    objective: Option<[i64; 2]>,
    grid: Option<String>,
}

/// The world that was kept in this file, with its grid and its ends.
pub fn resume(folder: &StateFolder, world_file: &Path) -> Result<Opening> {
    let mut world = files::load_world(world_file)?;
    let text = folder
        .find("route.json")
        .and_then(|file| read_file(&file, MB).ok());
    let route: RouteFile = text
        .and_then(|text| serde_json::from_str(&text).ok())
        .unwrap_or_default();
    let grid_file = route.grid.map(PathBuf::from);
    world.set_grid(grid_file.as_deref().map(files::load_grid).transpose()?);
    let cell = |[x, y]: [i64; 2]| Cell::new(x, y).checked().ok();
    Ok(Opening {
        world,
        grid_file,
        ends: [route.start, route.objective].map(|end| end.and_then(cell)),
        ..Opening::default()
    })
}

/// Writes revisions in order, and skips those that are overtaken.
pub struct Keeper {
    context: Context,
    grid_file: Option<PathBuf>,
    /// The newest revision on disk. Whoever writes holds the lock.
    written: Arc<Mutex<u64>>,
    started: u64,
    job: Option<Job<Result<()>>>,
}

impl Keeper {
    pub fn new(context: &Context, grid_file: Option<PathBuf>) -> Self {
        Self {
            context: context.clone(),
            grid_file: grid_file.and_then(|file| std::path::absolute(file).ok()),
            written: Arc::default(),
            started: 0,
            job: None,
        }
    }

    /// Starts a write if one is due. The error is that of a write that has finished.
    pub fn follow(&mut self, editor: &Editor) -> Result<()> {
        let finished = Job::finish(&mut self.job);
        if self.job.is_none() && self.started != editor.revision() {
            self.started = editor.revision();
            let write = self.write(editor);
            self.job = Some(Job::spawn(&self.context, |_| Some(write())));
        }
        finished.unwrap_or(Ok(()))
    }

    /// Returns once the latest revision is on disk.
    pub fn finish(&self, editor: &Editor) -> Result<()> {
        self.write(editor)()
    }

    fn write(&self, editor: &Editor) -> impl FnOnce() -> Result<()> + Send + use<> {
        let (world, revision) = (editor.world().clone(), editor.revision());
        let (folder, written) = (self.context.folder.clone(), Arc::clone(&self.written));
        let [start, objective] = End::BOTH.map(|end| editor.end(end).map(|cell| [cell.x, cell.y]));
        let grid = self
            .grid_file
            .as_ref()
            .map(|file| file.display().to_string());
        let route = RouteFile {
            start,
            objective,
            grid,
        };
        move || {
            let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
            // A world in which nothing was ever placed must not push out the one that is kept.
            let is_blank = *written == 0 && world.bounds().is_none();
            if *written < revision && !is_blank {
                folder
                    .make("")
                    .and_then(|folder| {
                        write_file(&folder.join("world.json"), world.to_json())?;
                        write_file(&folder.join("route.json"), serde_json::to_string(&route)?)
                    })
                    .context("this world is not kept for Continue")?;
                *written = revision;
            }
            Ok(())
        }
    }
}
