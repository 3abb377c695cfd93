//! The menu's saving and loading. A failure is reported, and the menu goes on.

use std::fmt::Display;

use anyhow::Result;
use gridwright_app::map::{Command, Contents, MapController, holds_only_obstacles, words};
use gridwright_app::text::printable;
use gridwright_planner::Scene;
use gridwright_store::scenes::{Keeper, open_typed};
use gridwright_store::worlds::save_scene;

use crate::cli::prompts::console::{Console, on_terminal};
use crate::output::{note, say};

/// Saves `asked`, which is the controller's scene with the ends that were last asked for.
pub fn save(
    console: &mut Console,
    controller: &mut MapController,
    keeper: &mut Keeper,
    asked: Scene,
) -> Result<()> {
    let Some(file) = console.ask_for_file("Enter the file to save to, or nothing to go back:")?
    else {
        return Ok(());
    };
    let failed = |cause: anyhow::Error| tell(format_args!("The world was not saved: {cause:#}"));
    match keeper.save_would_replace(controller, &file) {
        Err(cause) => return failed(cause),
        Ok(true) if !agrees(console, "That file exists. Replace it? (y/N)")? => return Ok(()),
        Ok(_) => {}
    }
    // A world of plain obstacles stays a plain file, without the ends of the last path.
    let scene = match holds_only_obstacles(controller.scene()) {
        true => controller.scene().clone(),
        false => asked,
    };
    if let Err(cause) = save_scene(&file, &scene) {
        return failed(cause);
    }
    keeper.saved_to(controller, &file);
    tell(format_args!(
        "Saved {} to {}.",
        words::contents(&scene),
        file.display()
    ))
}

pub fn load(
    console: &mut Console,
    controller: &mut MapController,
    keeper: &mut Keeper,
) -> Result<()> {
    let answer = console.ask("Enter the file to load, or nothing to go back:")?;
    if answer.is_empty() {
        return Ok(());
    }
    let loaded = match open_typed(&answer, keeper.legend()) {
        Ok(loaded) => loaded,
        Err(cause) => return tell(format_args!("The world is unchanged: {cause:#}")),
    };
    let (contents, is_world) = match &loaded.contents {
        Contents::World(scene) => (words::contents(scene), true),
        Contents::Grid(grid, _) => (words::grid(grid), false),
    };
    let question = "This world has unsaved changes. Replace it? (y/N)";
    if is_world && controller.document().is_unsaved() && !agrees(console, question)? {
        return Ok(());
    }
    for warning in &loaded.warnings {
        note(format_args!("warning: {warning}."));
    }
    let done = format!("Loaded {contents} from {}.", loaded.file.display());
    keeper.apply(controller, Command::Open(loaded))?;
    tell(done)
}

/// Asks before something is lost. A script is not asked, so its questions never vary.
fn agrees(console: &mut Console, question: &str) -> Result<bool> {
    Ok(!on_terminal() || console.confirm(question, Some(false))?)
}

fn tell(line: impl Display) -> Result<()> {
    say(printable(line))
}
