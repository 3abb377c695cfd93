//! The one screen for a game, an analysis, the position editor and puzzles.
//!
//! It turns keys and clicks into commands, and draws the view that comes back.

mod graph;
mod keys;
mod layout;
mod moves;
mod text;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridwright_app::command::Command;
use gridwright_app::controller::{Event, Reply, Then};
use gridwright_app::task::{Finding, Task};
use gridwright_app::view::{ClockView, Kind};
use gridwright_app::words;
use gridwright_rules::Disc;
use gridwright_store::saves::OpenBoard;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::layout::Sections;
use super::files::{file_key, load_dialog};
use super::grid::{Gesture, GridWidget};
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::confirm::Confirm;
use crate::tui::widgets::dialog::{Dialog, Reply as Answer};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{is_click, notice, pointer, with_vi_keys};

/// What a line of text is asked for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    FileToSave,
    FileToLoad,
    Position,
}

/// A question that lies over the board.
enum Question {
    Text(Wanted, Dialog),
    /// Whether to send a command. Without one, whether to load although work is in no file.
    Confirm(Confirm, Option<Command>),
}

/// A board, and all about it that is only on screen.
pub struct BoardScreen {
    context: Context,
    board: OpenBoard,
    grid: GridWidget,
    sections: Sections,
    /// Whether the disc in hand is shown on an analysis board. Stepping through plays puts it away.
    is_aiming: bool,
    /// What the last input led to.
    notice: Line<'static>,
    question: Option<Question>,
    /// The name that a save is offered under.
    file_name: PathBuf,
    /// Whether the user has agreed to lose work that could not be stored.
    is_discarded: bool,
}

impl BoardScreen {
    pub fn new(context: &Context, board: OpenBoard, file: Option<PathBuf>) -> Self {
        let rules = board.view.game.rules();
        let name = match board.view.kind {
            Kind::Game => rules.variant().id(),
            _ => "analysis",
        };
        let mut screen = Self {
            context: context.clone(),
            grid: GridWidget::new(context, rules),
            board,
            sections: Sections::default(),
            is_aiming: false,
            notice: Line::default(),
            question: None,
            file_name: file.unwrap_or_else(|| format!("{name}.json").into()),
            is_discarded: false,
        };
        screen.grid.follow(&screen.board.view);
        screen
    }

    fn kind(&self) -> Kind {
        self.board.view.kind
    }

    fn shows_aim(&self) -> bool {
        self.board.view.can_play && (self.is_aiming || self.kind() != Kind::Analysis)
    }

    /// Sends a command, unless its action has a question to ask first.
    fn request(&mut self, command: Command) -> Flow {
        let action = self.board.view.action(&command);
        match action.and_then(|action| Some((&action.label, action.confirm.as_ref()?))) {
            Some((title, text)) => {
                self.question = Some(Question::Confirm(Confirm::new(title, text), Some(command)));
                Flow::Stay
            }
            None => self.send(command, OpenBoard::apply),
        }
    }

    /// Sends a command by way of [`OpenBoard::apply`] for a key, or [`OpenBoard::answer`] for a click.
    fn send(&mut self, command: Command, by: fn(&mut OpenBoard, Command) -> Result<Reply>) -> Flow {
        let result = by(&mut self.board, command.clone());
        match command {
            _ if result.is_err() => {}
            Command::Play { play } => self.grid.dropped(play),
            Command::Values { .. } | Command::Hint | Command::Refresh => {}
            _ => (self.is_aiming, self.grid.aim.disc) = (false, Disc::Ordinary),
        }
        self.notice = Line::default();
        result
            .and_then(|reply| self.show(reply))
            .unwrap_or_else(|error| {
                self.notice = notice::refusal(error);
                Flow::Stay
            })
    }

    fn show(&mut self, reply: Reply) -> Result<Flow> {
        let view = &self.board.view;
        if view.game.rules() != self.grid.rules() {
            self.grid = GridWidget::new(&self.context, view.game.rules());
        }
        self.grid.follow(view);
        for event in reply.events {
            match event {
                Event::Played(played) => self.grid.show_play(&played),
                Event::Hinted(play) => {
                    self.grid.aim.disc = play.disc;
                    self.grid.aim_at(play.column, &view.grid);
                }
                Event::Said(text) if view.notes.contains(&text) => {}
                Event::Said(text) => self.notice = notice::plain(text),
                Event::Refused(text) => self.notice = notice::refusal(text),
            }
        }
        Ok(match reply.then {
            Some(Then::Open(target)) => Destination::board(&self.context, *target)?.into(),
            Some(Then::Leave) => Flow::Close,
            Some(Then::Download(_)) => {
                let dialog = Dialog::new("Save", "File name:", self.file_name.display());
                self.question = Some(Question::Text(Wanted::FileToSave, dialog));
                Flow::Stay
            }
            None => Flow::Stay,
        })
    }

    fn board_key(&mut self, key: KeyEvent) -> Flow {
        let (view, kind) = (&self.board.view, self.kind());
        let (code, is_shifted) = (
            with_vi_keys(key.code),
            key.modifiers.contains(KeyModifiers::SHIFT),
        );
        let code = match (kind, code) {
            (Kind::Analysis, KeyCode::Left | KeyCode::Right) if is_shifted => code,
            (Kind::Analysis, KeyCode::Char(',')) => KeyCode::Left,
            (Kind::Analysis, KeyCode::Char('.')) => KeyCode::Right,
            (Kind::Analysis, KeyCode::Enter) if !self.is_aiming => {
                self.is_aiming = true;
                self.notice = notice::plain("The keys , and . aim, and Enter then plays.");
                return Flow::Stay;
            }
            (Kind::Analysis, KeyCode::Char('c')) => {
                let line = view.position.clone().unwrap_or_default();
                self.notice = notice::plain(format_args!("Sent to the clipboard: {line}"));
                return Flow::Copy(line);
            }
            (Kind::Analysis, KeyCode::Char('g')) => return self.ask_for_position(""),
            (Kind::Analysis | Kind::Game, KeyCode::Char('L')) => return self.ask_to_load(),
            _ => match keys::command(view, self.grid.aim, code) {
                Some(command) => return self.request(command),
                None => code,
            },
        };
        match self.grid.key(code, &view.grid) {
            // Where the terminal tells a held key from a typed one, holding makes no play.
            Some(Gesture::Drop(_)) if key.kind == KeyEventKind::Repeat => Flow::Stay,
            gesture => self.follow(gesture, OpenBoard::apply),
        }
    }

    fn follow(
        &mut self,
        gesture: Option<Gesture>,
        by: fn(&mut OpenBoard, Command) -> Result<Reply>,
    ) -> Flow {
        match gesture {
            None => return Flow::Pass,
            Some(Gesture::Aimed) => self.is_aiming = true,
            Some(Gesture::Drop(play)) => return self.send(Command::Play { play }, by),
            Some(Gesture::Refused(cause)) => self.notice = notice::refusal(cause),
        }
        Flow::Stay
    }

    fn ask_for_position(&mut self, text: &str) -> Flow {
        let dialog = Dialog::new(
            "Go to a position",
            "Type or paste plays, a board or a link:",
            text,
        );
        self.question = Some(Question::Text(Wanted::Position, dialog));
        Flow::Stay
    }

    fn ask_to_load(&mut self) -> Flow {
        let question = match (self.board.unsaved(), self.board.has_plays_in_no_file()) {
            (Some(_), _) => Some("This is not saved. Load another in its place?"),
            (_, true) => Some("This game is in no file, though Continue keeps it. Load another?"),
            _ => None,
        };
        self.question = Some(match question {
            Some(text) => Question::Confirm(Confirm::new("Load a game", text), None),
            None => Question::Text(Wanted::FileToLoad, load_dialog()),
        });
        Flow::Stay
    }

    fn paste_position(&mut self, text: String) -> Result<()> {
        let reply = self.board.apply(Command::Paste { text })?;
        self.show(reply).map(drop)
    }

    fn use_file(&mut self, wanted: Wanted, file: PathBuf) -> Result<()> {
        if wanted == Wanted::FileToSave {
            self.board.save(&file)?;
            self.notice = notice::plain(words::saved(&file));
        } else {
            let reply = self.board.replace(self.board.read(&file)?, Some(&file))?;
            self.notice = notice::plain(words::loaded(&file));
            self.show(reply)?;
        }
        self.file_name = file;
        Ok(())
    }

    fn question_key(&mut self, mut question: Question, key: KeyEvent) -> Flow {
        match &mut question {
            Question::Text(wanted, dialog) => {
                let saves = *wanted == Wanted::FileToSave;
                let answer: Answer<Result<()>> = match *wanted {
                    Wanted::Position => dialog.key(key).map(|text| self.paste_position(text)),
                    wanted => file_key(dialog, key, |f| saves && self.board.would_replace(f))
                        .map(|file| self.use_file(wanted, file)),
                };
                if dialog.settle(answer) {
                    return Flow::Stay;
                }
            }
            Question::Confirm(confirm, command) => match (confirm.key(key), command.clone()) {
                (Some(true), Some(command)) => return self.send(command, OpenBoard::apply),
                (Some(true), None) => question = Question::Text(Wanted::FileToLoad, load_dialog()),
                (Some(false), _) => return Flow::Stay,
                (None, _) => {}
            },
        }
        self.question = Some(question);
        Flow::Stay
    }

    fn running_clock(&self) -> Option<ClockView> {
        let mut clocks = self.board.view.seats.iter().filter_map(|seat| seat.clock);
        clocks.find(|clock| clock.running)
    }
}

impl Screen for BoardScreen {
    fn title(&self) -> String {
        self.board.view.title.clone()
    }

    fn keys(&self) -> Vec<Key> {
        match &self.question {
            Some(Question::Text(_, dialog)) => dialog.keys(),
            Some(Question::Confirm(confirm, _)) => confirm.keys(),
            None => keys::bar(&self.board.view, &self.grid),
        }
    }

    fn is_typing(&self) -> bool {
        self.question.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        keys::help(self.kind(), &self.grid)
    }

    fn lay_out(&mut self, area: Rect) {
        self.sections = Sections::new(&self.board.view, area);
        let has_values = self.board.view.valued || self.kind() == Kind::Analysis;
        (self.grid).lay_out(self.sections.areas.board, self.sections.hands, has_values);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (view, is_aiming) = (&self.board.view, self.shows_aim());
        self.sections.draw(view, self.grid.sprites, buffer);
        self.grid.draw(view, is_aiming, buffer);
        let heading = text::heading(view, &self.grid, is_aiming);
        let paragraphs = text::paragraphs(view, &self.notice, self.sections.aside.as_ref());
        self.sections.areas.say(heading, paragraphs, buffer);
        match &self.question {
            Some(Question::Text(_, dialog)) => dialog.draw(area, buffer),
            Some(Question::Confirm(confirm, _)) => confirm.draw(area, buffer),
            None => {}
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.grid.skip_animation();
        match self.question.take() {
            Some(question) => self.question_key(question, key),
            None => self.board_key(key),
        }
    }

    fn paste(&mut self, text: &str) -> Flow {
        match (&mut self.question, self.board.view.kind) {
            (None | Some(Question::Text(Wanted::Position, _)), Kind::Analysis) => {
                self.question = None;
                if let Err(error) = self.paste_position(text.to_owned()) {
                    // The text stays in a field, where it can be put right.
                    self.ask_for_position(&format!("{:.1000}", text.trim().replace('\n', " ")));
                    if let Some(Question::Text(_, dialog)) = &mut self.question {
                        dialog.refuse(error.context("cannot read the paste"));
                    }
                }
            }
            (Some(Question::Text(_, dialog)), _) => dialog.paste(text),
            (None, Kind::Game) => {
                let cause =
                    "the paste was ignored; to study a position, press a and paste it there";
                self.notice = notice::refusal(cause);
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let (kind, point) = (self.kind(), pointer(mouse));
        let steps = kind == Kind::Analysis && !self.grid.scrolls();
        let command = match (
            mouse.kind,
            self.sections.command_at(&self.board.view, point),
        ) {
            _ if self.question.is_some() => return Flow::Stay,
            (MouseEventKind::ScrollUp, _) if steps => Some(Command::Back),
            (MouseEventKind::ScrollDown, _) if steps => Some(Command::Forward),
            (MouseEventKind::Down(MouseButton::Right), _) if kind == Kind::Editor => {
                (self.grid.column_at(point)).map(|column| Command::RemoveTop { column })
            }
            (_, command) => command.filter(|_| is_click(mouse)),
        };
        let Some(command) = command else {
            let gesture = self.grid.mouse(mouse);
            return self.follow(gesture, OpenBoard::answer);
        };
        self.grid.skip_animation();
        self.send(command, OpenBoard::answer)
    }

    fn update(&mut self, now: Instant) {
        self.grid.update(now);
        if self.running_clock().is_some() {
            self.board.update_view();
        }
        if self.running_clock().is_some_and(|clock| clock.millis == 0) {
            self.send(Command::Refresh, OpenBoard::apply);
        }
    }

    fn next_update(&self) -> Option<Instant> {
        let tick = self.running_clock().map(|ClockView { millis, .. }| {
            let step = if millis < 11_000 { 100 } else { 1000 };
            Instant::now() + Duration::from_millis((millis % step + 1).into())
        });
        tick.into_iter().chain(self.grid.next_update()).min()
    }

    fn task(&self) -> Option<Task> {
        self.board.task()
    }

    /// The computer's reply waits until the play that it answers has been seen, unless that would
    /// cost it time on its clock.
    fn takes_findings(&self) -> bool {
        self.grid.next_update().is_none() || self.running_clock().is_some()
    }

    fn accept(&mut self, finding: Finding) {
        let reply = self.board.accept(finding);
        if !reply.events.is_empty() {
            self.notice = Line::default();
        }
        let _ = self.show(reply);
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.board.unsaved()
    }

    fn discard(&mut self) {
        self.is_discarded = true;
    }

    fn resume(&mut self) {
        self.send(Command::Refresh, OpenBoard::apply);
    }

    /// Ctrl-C and signals ask no question, so work that could not be stored is reported on exit.
    fn close(&mut self) -> Result<()> {
        self.board.close()?;
        self.board.update_view();
        match (&self.board.view.warning, self.board.unsaved()) {
            (Some(warning), Some(_)) if !self.is_discarded => bail!("{warning}"),
            _ => Ok(()),
        }
    }
}
