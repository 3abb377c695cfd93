//! The map's dialogs: a field's value, "go to", and files.

use std::path::Path;

use anyhow::{Context, Result};
use gridwright_planner::{Cell, Picture};
use gridwright_store::read::typed_path;
use gridwright_store::write::write_file;
use ratatui::crossterm::event::KeyEvent;

use super::editor::Edit;
use super::screen::MapScreen;
use super::tool::Draft;
use crate::safepath::files;
use crate::tui::widgets::dialog::{Dialog, Reply};
use crate::tui::widgets::notice;

/// A number on offer reaches this many spots, so that it suits the zoom.
const OFFERED_SPOTS: i64 = 3;

/// What a dialog asks.
pub enum Question {
    Field(Draft),
    GoTo,
    Open,
    Save,
    Export,
}

impl MapScreen {
    pub(super) fn ask(&mut self, question: Question) {
        let file = self.file.as_deref().unwrap_or(Path::new("world.json"));
        let dialog = match &question {
            Question::Field(draft) => self.field_dialog(draft),
            Question::GoTo => Dialog::new("Go to", "Cell (X,Y):", self.cursor),
            Question::Open => Dialog::open_file("Open a world", &["json"]),
            Question::Save => Dialog::new("Save the world", "File name:", file.display()),
            Question::Export => Dialog::new(
                "Export SVG",
                "File name:",
                file.with_extension("svg").display(),
            ),
        };
        self.dialog = Some((question, dialog));
    }

    fn field_dialog(&self, draft: &Draft) -> Dialog {
        let field = draft.wanted().expect("a finished draft asks nothing");
        let prompt = field
            .prompt()
            .map_or_else(|| format!("Its {}:", field.key()), str::to_owned);
        let suited = (OFFERED_SPOTS * self.viewport.scale()).to_string();
        let offer = match draft.old_value() {
            Some(old) => old.to_string(),
            None if field.parse(&suited).is_ok() => suited,
            None => OFFERED_SPOTS.to_string(),
        };
        Dialog::new(draft.kind().name(), prompt, offer)
    }

    pub(super) fn dialog_key(&mut self, question: Question, mut dialog: Dialog, key: KeyEvent) {
        match dialog.key(key) {
            Reply::Cancelled => return,
            Reply::Open => {}
            Reply::Entered(answer)
                if self.replaces(&question, &answer) && !dialog.may_replace(answer.as_ref()) => {}
            Reply::Entered(answer) => match self.take(&question, &answer) {
                Ok(()) => return,
                Err(error) => dialog.refuse(error),
            },
        }
        self.dialog = Some((question, dialog));
    }

    /// Whether the answer names a file that would be lost.
    fn replaces(&self, question: &Question, answer: &str) -> bool {
        let file = typed_path(answer);
        match question {
            Question::Save => file.is_file() && self.file != Some(file),
            Question::Export => file.is_file(),
            _ => false,
        }
    }

    fn take(&mut self, question: &Question, answer: &str) -> Result<()> {
        let file = typed_path(answer);
        match question {
            Question::Field(draft) => {
                let field = draft.wanted().context("nothing was asked")?;
                self.go_on(draft.clone().with(field.parse(answer)?));
            }
            Question::GoTo => {
                self.cursor = answer.parse::<Cell>()?.checked()?;
                self.viewport.centre_on(self.cursor);
            }
            Question::Open => {
                self.edit(
                    Edit::Obstacles(files::load_world(&file)?),
                    &format!("Opened {answer}."),
                );
                (self.file, self.fit_next) = (Some(file), true);
            }
            Question::Save => {
                files::save_world(&file, self.editor.world())?;
                (self.file, self.notice) =
                    (Some(file), notice::news(format_args!("Saved to {answer}.")));
            }
            Question::Export => {
                self.export(&file)?;
                self.notice = notice::news(format_args!("Exported to {answer}."));
            }
        }
        Ok(())
    }

    fn export(&self, file: &Path) -> Result<()> {
        let world = self.editor.world();
        anyhow::ensure!(
            !self.route.is_searching(),
            "the path is not found yet: try again"
        );
        match (self.editor.query(), self.route.answer()) {
            (Some(ends), Some(answer)) => files::save_answer_picture(file, world, ends, answer),
            _ => write_file(file, Picture::new(world).to_svg()),
        }
    }
}
