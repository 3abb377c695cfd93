//! The menu's saving and loading. A failure is reported, and the menu goes on.

use std::fmt::Display;

use anyhow::Result;
use gridwright_app::map::{Command, holds_only_obstacles, words};
use gridwright_app::text::printable;
use gridwright_store::documents::{open_typed, relative, would_replace};
use gridwright_store::replace::{FileKind, NotReplaced, OutputFile};
use gridwright_store::worlds::{DISK, save_scene};
use gridwright_store::write::is_stream;

use super::Conversation;
use crate::cli::prompts::console::on_terminal;
use crate::output::{FORCE_ADVICE, note, say};

impl Conversation<'_> {
    /// Saves the scene, with the ends that were last asked for.
    pub(super) fn save(&mut self) -> Result<()> {
        let question = "Enter the file to save to, or nothing to go back:";
        let Some(file) = self.console.ask_for_file(question)? else {
            return Ok(());
        };
        let is_occupied = would_replace(self.map.document(), &file, FileKind::World);
        let is_occupied = is_occupied.map(|is| is && !self.opening.force);
        if matches!(is_occupied, Ok(true)) && !self.agrees("That file exists. Replace it? (y/N)")? {
            return Ok(());
        }
        // A world of plain obstacles stays a plain file, without the ends of the last path.
        let scene = match holds_only_obstacles(self.map.scene()) {
            true => self.map.scene().clone(),
            false => self.asked_scene(),
        };
        let write = |is_occupied: bool| {
            OutputFile::new(&file, FileKind::World, !is_occupied || on_terminal()).check()?;
            save_scene(&file, &scene)
        };
        if let Err(cause) = is_occupied.and_then(write) {
            let is_kept = cause.is::<NotReplaced>();
            let advice = if is_kept { FORCE_ADVICE } else { "" };
            return tell(format_args!("The world was not saved: {cause:#}{advice}"));
        }
        if !is_stream(&file) {
            self.apply(Command::Saved(DISK.user_file(&file)))?;
        }
        let contents = words::contents(&scene);
        tell(format_args!("Saved {contents} to {}.", file.display()))
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let question = "Enter the file to load, or nothing to go back:";
        let answer = self.console.ask(question)?;
        if answer.is_empty() {
            return Ok(());
        }
        let (map, legend) = (&self.map, &self.opening.legend);
        let loaded = match open_typed(&answer, legend, map.scene(), map.units()) {
            Ok(loaded) => loaded,
            Err(cause) => return tell(format_args!("The world is unchanged: {cause:#}")),
        };
        let grid = loaded.scene.world.grid().filter(|_| loaded.is_grid);
        let contents = grid.map_or_else(|| words::contents(&loaded.scene), words::grid);
        let question = "This world has unsaved changes. Replace it? (y/N)";
        if !loaded.is_grid && map.document().is_unsaved() && !self.agrees(question)? {
            return Ok(());
        }
        for warning in &loaded.warnings {
            note(format_args!("warning: {warning}."));
        }
        let file = relative(&loaded.file.path).to_owned();
        self.apply(Command::Open(Box::new(loaded)))?;
        if self.map.scene().query().is_some() {
            self.last_ends = None;
        }
        tell(format_args!("Loaded {contents} from {}.", file.display()))
    }

    /// Asks before something is lost. A script is not asked, so its questions never vary.
    fn agrees(&mut self, question: &str) -> Result<bool> {
        Ok(!on_terminal() || self.console.confirm(question, Some(false))?)
    }
}

fn tell(line: impl Display) -> Result<()> {
    say(printable(line))
}
