//! Opening, saving and exporting. The work is on another thread, so that a large file does not
//! freeze the screen.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridwright_app::map::files::extensions;
use gridwright_app::map::{Command, MapController, report};
use gridwright_app::text::printable;
use gridwright_planner::Legend;
use gridwright_store::documents::{open_typed, relative, would_replace};
use gridwright_store::read::typed_path;
use gridwright_store::replace::FileKind;
use gridwright_store::worlds::{DISK, save_scene};
use gridwright_store::write::{is_stream, write_file};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::jobs::{Pool, Ticket};
use crate::tui::events::Event;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{middle, panel};

#[derive(Clone, Copy, PartialEq)]
pub enum FileAction {
    Open,
    Save,
    Export,
}

/// The question for a file's name, and then the work on that file. If the work fails, the question
/// comes back. Dropping this cancels the work.
pub struct FileDialog {
    pub action: FileAction,
    pub dialog: Dialog,
    job: Option<FileJob>,
}

struct FileJob {
    name: String,
    /// The command that tells the controller of the result.
    result: Receiver<Result<Command>>,
    _ticket: Ticket,
}

type Work = Box<dyn FnOnce(&AtomicBool) -> Result<Command> + Send>;

impl FileDialog {
    pub fn new(action: FileAction, map: &MapController) -> Self {
        let file = relative(&map.document().offered_file()).to_owned();
        let dialog = match action {
            FileAction::Open => {
                Dialog::open_file("Open a world or a grid", &Vec::from_iter(extensions()))
            }
            FileAction::Save => Dialog::new("Save the scene", "File name:", file.display()),
            FileAction::Export => {
                let picture = file.with_extension("svg");
                Dialog::new("Export SVG", "File name:", picture.display())
            }
        };
        Self {
            action,
            dialog,
            job: None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.job.is_some()
    }

    /// Starts on the file, unless the dialog has to refuse it or to warn of what it would replace.
    pub fn start(
        &mut self,
        name: &str,
        map: &MapController,
        legend: &Legend,
        pool: &Pool<()>,
        events: &Sender<Event>,
    ) {
        match self.work(name, map, legend) {
            Err(cause) => self.dialog.refuse(cause),
            Ok(None) => {}
            Ok(Some(work)) => {
                let ((sender, result), events) = (mpsc::channel(), events.clone());
                let _ticket = pool.submit(move |_, cancel| {
                    let _ = sender.send(work(cancel));
                    let _ = events.send(Event::Wake);
                });
                self.job = Some(FileJob {
                    name: printable(name),
                    result,
                    _ticket,
                });
            }
        }
    }

    fn work(&mut self, name: &str, map: &MapController, legend: &Legend) -> Result<Option<Work>> {
        let (file, scene, units) = (typed_path(name), map.scene().clone(), map.units());
        let kind = match self.action {
            FileAction::Open => {
                let (name, legend) = (name.to_owned(), legend.clone());
                let open = move || open_typed(&name, &legend, &scene, units).context("not opened");
                return Ok(Some(Box::new(move |_| {
                    Ok(Command::Open(Box::new(open()?)))
                })));
            }
            FileAction::Save => FileKind::World,
            FileAction::Export => {
                report::check_picture_name(&file, "svg").map(|()| FileKind::Svg)?
            }
        };
        ensure!(!is_stream(&file), "that is not a plain file");
        if would_replace(map.document(), &file, kind)? && !self.dialog.may_replace(&file) {
            return Ok(None);
        }
        Ok(Some(Box::new(move |cancel| {
            if kind == FileKind::World {
                return save_scene(&file, &scene).map(|()| Command::Saved(DISK.user_file(&file)));
            }
            write_file(&file, report::planned_picture(&scene, units, cancel)?)?;
            Ok(Command::Exported(file))
        })))
    }

    /// The result of the work, if it is there within this time.
    pub fn finish(&mut self, patience: Duration) -> Result<Option<Command>> {
        let result = (self.job.as_ref()).and_then(|job| job.result.recv_timeout(patience).ok());
        self.job.take_if(|_| result.is_some());
        result
            .transpose()
            .inspect_err(|cause| self.dialog.refuse(cause))
    }

    pub fn keys(&self) -> Vec<Key> {
        match (&self.job, self.action) {
            (None, _) => self.dialog.keys(),
            (_, FileAction::Save) => Vec::new(),
            _ => vec![Key::named("Esc", KeyCode::Esc, "cancel")],
        }
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let Some(FileJob { name, .. }) = &self.job else {
            return self.dialog.draw(area, buffer);
        };
        let verb = match self.action {
            FileAction::Open => "Opening",
            _ => "Writing",
        };
        let line = Line::raw(format!("{verb} {name}…"));
        let frame = middle(area, line.width().min(area.width.into()) as u16 + 4, 3);
        line.render(panel("Wait", frame, buffer), buffer);
    }
}
