//! Edits, undo, and going from one document to another.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Scene, World};

use super::{MapController, Message};
use crate::map::timeline::Playback;
use crate::map::undo::UndoStack;
use crate::map::{Document, Edit, Loaded, Tool, UserFile, words};

impl MapController {
    /// Makes an edit as a step of its own.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        self.end_gesture();
        let outcome = self.continue_gesture(edit);
        self.is_gesture_open = false;
        outcome
    }

    /// Makes an edit that one undo takes back together with the earlier ones of its gesture.
    pub(super) fn continue_gesture(&mut self, edit: Edit) -> Result<()> {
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
    pub(super) fn end_gesture(&mut self) {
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
    pub(super) fn record_change(&mut self, is_work: bool) {
        self.revision += 1;
        if is_work {
            self.document.changed = Some((self.revision, self.now));
        }
    }

    pub(super) fn undo(&mut self, is_backwards: bool) -> Result<()> {
        let before = self.document.clone();
        let (undo, document) = (self.undo.as_mut(), &mut self.document);
        let verb = if is_backwards { "undo" } else { "redo" };
        let said = undo.and_then(|undo| match is_backwards {
            true => undo.undo(document).map(|said| format!("Undone: {said}")),
            false => undo.redo(document),
        });
        self.say(said.with_context(|| format!("there is nothing to {verb}"))?);
        self.arrive_from(before);
        Ok(())
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        let is_clear = self.scene().world.obstacles().is_empty();
        ensure!(!is_clear, "there are no obstacles to clear");
        let (mut new, viewport, cursor) = (self.document.successor(), self.viewport, self.cursor);
        new.scene.world.take_obstacles_from(World::default());
        self.switch_to(new, "Cleared the obstacles.".to_owned());
        (self.viewport, self.cursor) = (viewport, cursor);
        self.say("Cleared the obstacles. Undo brings them back.".to_owned());
        Ok(())
    }

    pub(super) fn open(&mut self, loaded: Loaded, keeps: bool) {
        let name = file_name(&loaded.file.path);
        let warnings = words::warnings(&loaded.warnings);
        let blank = Document::default();
        let new = if keeps { &self.document } else { &blank }.opening(loaded);
        let said = format!("Opened {name}: {}.", words::contents(&new.scene));
        self.switch_to(new, said);
        self.notice = warnings.map(Message::refusal).or(self.notice.take());
    }

    pub(super) fn switch_to(&mut self, new: Document, said: String) {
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

    pub(super) fn saved_to(&mut self, file: UserFile) {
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
