//! Undo and redo, by keeping earlier states. States share the grid and the obstacles that an edit
//! left alone.

use std::collections::VecDeque;
use std::{mem, ptr};

use super::document::Document;

/// The earliest steps are forgotten once the later ones hold about this much memory.
const BYTE_LIMIT: u64 = 500_000_000;

/// The states before and after the one in hand.
#[derive(Default)]
pub struct UndoStack {
    steps: VecDeque<Step>,
    /// How many of the steps have been done. The rest can be redone.
    done: usize,
    bytes: u64,
}

struct Step {
    /// The state on the other side of the step.
    other: Document,
    /// What the user was told when it was first done.
    said: String,
    bytes: u64,
}

impl UndoStack {
    /// Records the step from one state to the next, and drops those that could be redone.
    pub fn push(&mut self, before: Document, after: &Document, said: String) {
        let (old, new) = (&before.scene.world, &after.scene.world);
        let grid = old
            .grid()
            .filter(|&grid| !new.grid().is_some_and(|new| ptr::eq(grid, new)));
        let mut bytes = grid.map_or(0, |grid| grid.bounds().area());
        if !ptr::eq(old.obstacles(), new.obstacles()) {
            bytes += size_of_val(old.obstacles()) as u64;
        }
        self.bytes -= (self.steps.drain(self.done..).map(|step| step.bytes)).sum::<u64>();
        self.bytes += bytes;
        self.steps.push_back(Step {
            other: before,
            said,
            bytes,
        });
        while self.bytes > BYTE_LIMIT
            && let Some(earliest) = self.steps.pop_front()
        {
            self.bytes -= earliest.bytes;
        }
        self.done = self.steps.len();
    }

    /// Changes what the last step is said to have done, since it has gone on.
    pub fn amend(&mut self, said: String) {
        if let Some(step) = self.steps.back_mut() {
            step.said = said;
        }
    }

    /// Takes back the last step, and gives what it did.
    pub fn undo(&mut self, document: &mut Document) -> Option<String> {
        self.done = self.done.checked_sub(1)?;
        Some(self.steps[self.done].cross(document))
    }

    /// Repeats the last step that was taken back, and gives what it does.
    pub fn redo(&mut self, document: &mut Document) -> Option<String> {
        let said = self.steps.get_mut(self.done)?.cross(document);
        self.done += 1;
        Some(said)
    }

    /// Every other state that undo or redo can reach.
    pub fn others(&mut self) -> impl Iterator<Item = &mut Document> {
        self.steps.iter_mut().map(|step| &mut step.other)
    }
}

impl Step {
    fn cross(&mut self, document: &mut Document) -> String {
        // Within one document, what has been saved since stays saved.
        if document.is(&self.other) {
            mem::swap(&mut document.scene, &mut self.other.scene);
            mem::swap(&mut document.version, &mut self.other.version);
        } else {
            mem::swap(document, &mut self.other);
        }
        self.said.clone()
    }
}
