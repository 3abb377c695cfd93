//! Safepath's editor on the full screen: keys and clicks become commands, and the view is drawn.

mod canvas;
mod files;
mod glyphs;
mod help;
mod keys;
mod layout;
mod side;
mod time_bar;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridwright_app::map::{Button, Command, Finding, MapController, Opening, Task, View};
use gridwright_planner::Legend;
use jiff::Timestamp;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::files::{FileAction, FileDialog};
use self::keys::Action;
use self::layout::Areas;
use super::context::Context;
use super::events::Event;
use super::screen::{Flow, Screen};
use super::widgets::dialog::{Dialog, Reply};
use super::widgets::keys::Key;
use super::widgets::{cycle, is_click, pointer, with_vi_keys};
use crate::jobs::{Pool, Runner};

/// Enough for a search, a write to the history and a file, and for cancelled ones to wind down.
const THREADS: usize = 8;

/// A file that is done within this time is never shown as waiting.
const BRIEF_WAIT: Duration = Duration::from_millis(200);

/// The live map.
pub struct MapScreen {
    map: MapController,
    legend: Legend,
    /// The view and its places on the screen, as they were last laid out.
    view: View,
    areas: Areas,
    overlay: Option<Overlay>,
    /// The row that is chosen in the controller's form.
    row: usize,
    /// Whether the button that is down was pressed on the time bar.
    is_seeking: bool,
    /// Keys that were pressed while a file was being read or written.
    typed_ahead: VecDeque<KeyEvent>,
    pool: Pool<()>,
    runners: [Runner<Task>; 2],
    findings: (Sender<Finding>, Receiver<Finding>),
    events: Sender<Event>,
}

/// What lies over the map and takes all input.
enum Overlay {
    /// The controller's question.
    Question(Dialog),
    File(FileDialog),
}

impl MapScreen {
    pub fn new(context: &Context, opening: Opening) -> Self {
        let legend = opening.legend.clone();
        let history = Some(context.history.worlds());
        let map = MapController::new(opening, history, crate::seed::fresh());
        Self {
            view: map.view(),
            map,
            legend,
            areas: Areas::default(),
            overlay: None,
            row: 0,
            is_seeking: false,
            typed_ahead: VecDeque::new(),
            pool: Pool::new(THREADS, || ()),
            runners: Default::default(),
            findings: mpsc::channel(),
            events: context.events.clone(),
        }
    }

    /// Applies commands until one fails, which the view then tells of.
    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        let now = Timestamp::now();
        let _ = (commands.into_iter()).try_for_each(|command| self.map.apply(command, now));
        if let Some(prompt) = self.map.prompt() {
            let dialog = Dialog::new(prompt.title, prompt.text, prompt.offer);
            self.overlay = Some(Overlay::Question(dialog));
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Apply(commands) => {
                self.row = 0;
                self.apply(commands);
            }
            Action::File(action) => {
                self.overlay = Some(Overlay::File(FileDialog::new(action, &self.map)))
            }
        }
    }

    fn question_key(&mut self, mut dialog: Dialog, key: KeyEvent) {
        let reply = dialog.key(key);
        let cancel = matches!(reply, Reply::Cancelled).then_some(Command::Cancel);
        let reply = reply.map(|answer| self.map.apply(Command::Answer(answer), Timestamp::now()));
        match dialog.settle(reply) {
            true => self.apply(cancel),
            false => self.overlay = Some(Overlay::Question(dialog)),
        }
    }

    fn file_key(&mut self, mut file: FileDialog, key: KeyEvent) -> Flow {
        let mut flow = Flow::Stay;
        if !file.is_waiting() {
            match file.dialog.key(key) {
                Reply::Cancelled => return flow,
                Reply::Entered(name) => {
                    file.start(&name, &self.map, &self.legend, &self.pool, &self.events)
                }
                Reply::Open => {}
            }
        } else if key.code == KeyCode::Esc && file.action != FileAction::Save {
            self.typed_ahead.clear();
            return flow;
        } else if key.code == KeyCode::Char('q') && self.typed_ahead.is_empty() {
            flow = Flow::Pass;
        } else {
            self.typed_ahead.push_back(key);
        }
        self.overlay = Some(Overlay::File(file));
        let is_new = key.code == KeyCode::Enter && self.typed_ahead.is_empty();
        let _ = self.finish_file(if is_new { BRIEF_WAIT } else { Duration::ZERO });
        flow
    }

    /// Takes the result of reading or writing a file, if it is there within this time.
    fn finish_file(&mut self, patience: Duration) -> Result<()> {
        if let Some(Overlay::File(file)) = &mut self.overlay
            && let Some(command) = file.finish(patience)?
        {
            self.overlay = None;
            self.apply([command]);
        }
        Ok(())
    }

    fn form_key(&mut self, rows: usize, code: KeyCode) -> Flow {
        match with_vi_keys(code) {
            KeyCode::Esc | KeyCode::Char('M' | 'c') => self.apply([Command::Cancel]),
            KeyCode::Up | KeyCode::BackTab => self.row = cycle(self.row, -1, rows),
            KeyCode::Down | KeyCode::Tab => self.row = cycle(self.row, 1, rows),
            KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Left | KeyCode::Right => {
                self.apply([Command::Choose(self.row)])
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn map_mouse(&mut self, mouse: MouseEvent) {
        let cell = self.areas.cell_at(self.map.viewport(), pointer(mouse));
        let press = |button| cell.map(|cell| Command::Press(cell, button));
        self.apply(match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => press(Button::Primary),
            MouseEventKind::Down(MouseButton::Right) => press(Button::Secondary),
            MouseEventKind::Down(MouseButton::Middle) => press(Button::Middle),
            MouseEventKind::Up(_) => Some(Command::Release(cell)),
            MouseEventKind::Moved | MouseEventKind::Drag(_) => cell.map(Command::Point),
            MouseEventKind::ScrollUp => cell.map(|cell| Command::Zoom(true, Some(cell))),
            MouseEventKind::ScrollDown => cell.map(|cell| Command::Zoom(false, Some(cell))),
            _ => None,
        });
    }
}

impl Screen for MapScreen {
    fn title(&self) -> String {
        self.view.title.clone()
    }

    fn keys(&self) -> Vec<Key> {
        match &self.overlay {
            Some(Overlay::Question(dialog)) => dialog.keys(),
            Some(Overlay::File(file)) => file.keys(),
            None if self.view.form.is_some() => help::form_keys(),
            None => help::keys(&self.view),
        }
    }

    fn is_typing(&self) -> bool {
        self.overlay.is_some() || self.map.form().is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page()
    }

    fn lay_out(&mut self, area: Rect) {
        self.view = self.map.view();
        self.areas = self.areas.divide(&self.view, area);
        let (columns, rows) = self.areas.spots();
        let viewport = self.view.canvas.viewport;
        if (columns, rows) != (viewport.columns, viewport.rows) {
            let resize = Command::Resize(columns, rows);
            let _ = self.map.apply(resize, Timestamp::now());
            self.view = self.map.view();
        }
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        self.areas.draw(&self.view, self.row, buffer);
        match &self.overlay {
            Some(Overlay::Question(dialog)) => dialog.draw(area, buffer),
            Some(Overlay::File(file)) => file.draw(area, buffer),
            None => {}
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        match self.overlay.take() {
            Some(Overlay::Question(dialog)) => self.question_key(dialog, key),
            Some(Overlay::File(file)) => return self.file_key(file, key),
            None => match (self.map.form(), keys::action(&self.map, key)) {
                (Some(form), _) => return self.form_key(form.rows.len(), key.code),
                (None, Some(action)) => self.act(action),
                (None, None) => return Flow::Pass,
            },
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let row_in = |panel: Rect| side::row_at(panel, pointer(mouse)).filter(|_| is_click(mouse));
        let (bar, point) = (self.areas.time_bar, pointer(mouse));
        let was_seeking = self.is_seeking && matches!(mouse.kind, MouseEventKind::Drag(_));
        self.is_seeking = was_seeking || is_click(mouse) && bar.contains(point);
        match (self.map.form(), row_in(self.areas.side)) {
            _ if self.overlay.is_some() => {}
            (Some(_), _) if is_click(mouse) => {
                let form = self.areas.form;
                let row = row_in(form).map(|row| row + side::scrolled(self.row, form));
                self.row = row.unwrap_or_default();
                self.apply([row.map_or(Command::Cancel, Command::Choose)]);
            }
            (Some(_), _) => {}
            (None, _) if self.is_seeking => {
                self.apply(
                    (self.view.time).map(|time| time_bar::command(time, bar, point.x, was_seeking)),
                );
            }
            (None, Some(row)) => self.apply(side::command(&self.map.view(), row)),
            (None, None) => self.map_mouse(mouse),
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.overlay {
            Some(Overlay::Question(dialog)) => dialog.paste(text),
            Some(Overlay::File(file)) if !file.is_waiting() => file.dialog.paste(text),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn update(&mut self, _: Instant) {
        let _ = self.finish_file(Duration::ZERO);
        while !matches!(&self.overlay, Some(Overlay::File(file)) if file.is_waiting())
            && let Some(typed) = self.typed_ahead.pop_front()
        {
            self.key(typed);
        }
        (self.findings.1.try_iter()).for_each(|finding| self.map.accept(finding));
        let _ = self.map.apply(Command::Refresh, Timestamp::now());
        let tasks = [self.map.task(), self.map.store_task()];
        for (runner, task) in self.runners.iter_mut().zip(tasks) {
            runner.follow(task, |task| {
                let (findings, events) = (self.findings.0.clone(), self.events.clone());
                self.pool.submit(move |_, cancel| {
                    task.run(cancel, |finding| {
                        let _ = findings.send(finding);
                        let _ = events.send(Event::Wake);
                    });
                })
            });
        }
    }

    fn next_update(&self) -> Option<Instant> {
        let wait = self.map.deadline()?.duration_since(Timestamp::now());
        Some(Instant::now() + wait.try_into().unwrap_or(Duration::ZERO))
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.map.would_lose_work().then_some("the world")
    }

    fn close(&mut self) -> Result<()> {
        let patience = match &self.overlay {
            Some(Overlay::File(file)) if file.action == FileAction::Save => Duration::MAX,
            _ => Duration::ZERO,
        };
        let saved = self.finish_file(patience);
        saved.and(self.map.store())
    }
}
