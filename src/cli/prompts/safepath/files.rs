//! The menu's saving and loading. A failure is reported, and the menu goes on.

use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use gridwright_app::map::{Command, MapController, holds_only_obstacles, words};
use gridwright_app::text::printable;
use gridwright_planner::{Legend, Scene};
use gridwright_store::documents::{open_typed, relative, would_replace};
use gridwright_store::replace::{FileKind, NotReplaced, OutputFile};
use gridwright_store::worlds::{DISK, save_scene};
use gridwright_store::write::is_stream;
use jiff::Timestamp;

use crate::cli::prompts::console::{Console, on_terminal};
use crate::output::{FORCE_ADVICE, note, say};

/// Saves `asked`, which is the controller's scene with the ends that were last asked for.
pub fn save(
    console: &mut Console,
    map: &mut MapController,
    asked: Scene,
    force: bool,
) -> Result<()> {
    let question = "Enter the file to save to, or nothing to go back:";
    let Some(file) = console.ask_for_file(question)? else {
        return Ok(());
    };
    let is_occupied = would_replace(map.document(), &file, FileKind::World).map(|is| is && !force);
    if matches!(is_occupied, Ok(true)) && !agrees(console, "That file exists. Replace it? (y/N)")? {
        return Ok(());
    }
    // A world of plain obstacles stays a plain file, without the ends of the last path.
    let scene = if holds_only_obstacles(map.scene()) {
        map.scene().clone()
    } else {
        asked
    };
    let write = |is_occupied: bool| write(&file, &scene, !is_occupied || on_terminal());
    if let Err(cause) = is_occupied.and_then(write) {
        let advice = if cause.is::<NotReplaced>() {
            FORCE_ADVICE
        } else {
            ""
        };
        return tell(format_args!("The world was not saved: {cause:#}{advice}"));
    }
    if !is_stream(&file) {
        map.apply(Command::Saved(DISK.user_file(&file)), Timestamp::now())?;
    }
    tell(format_args!(
        "Saved {} to {}.",
        words::contents(&scene),
        file.display()
    ))
}

fn write(file: &Path, scene: &Scene, may_replace: bool) -> Result<()> {
    OutputFile::new(file, FileKind::World, may_replace).check()?;
    save_scene(file, scene)
}

/// Gives whether a file was loaded.
pub fn load(console: &mut Console, map: &mut MapController, legend: &Legend) -> Result<bool> {
    let answer = console.ask("Enter the file to load, or nothing to go back:")?;
    if answer.is_empty() {
        return Ok(false);
    }
    let loaded = match open_typed(&answer, legend, map.scene(), map.units()) {
        Ok(loaded) => loaded,
        Err(cause) => {
            return tell(format_args!("The world is unchanged: {cause:#}")).map(|()| false);
        }
    };
    let grid = loaded.scene.world.grid().filter(|_| loaded.is_grid);
    let contents = grid.map_or_else(|| words::contents(&loaded.scene), words::grid);
    let question = "This world has unsaved changes. Replace it? (y/N)";
    if !loaded.is_grid && map.document().is_unsaved() && !agrees(console, question)? {
        return Ok(false);
    }
    for warning in &loaded.warnings {
        note(format_args!("warning: {warning}."));
    }
    let done = format!(
        "Loaded {contents} from {}.",
        relative(&loaded.file.path).display()
    );
    map.apply(Command::Open(Box::new(loaded)), Timestamp::now())?;
    tell(done).map(|()| true)
}

/// Asks before something is lost. A script is not asked, so its questions never vary.
fn agrees(console: &mut Console, question: &str) -> Result<bool> {
    Ok(!on_terminal() || console.confirm(question, Some(false))?)
}

fn tell(line: impl Display) -> Result<()> {
    say(printable(line))
}
