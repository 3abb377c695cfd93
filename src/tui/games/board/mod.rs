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
use super::files::{ask_for_save, typed_file};
use super::grid::{Gesture, GridWidget};
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::confirm::Confirm;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{is_click, notice, pointer, with_vi_keys};

/// How a command reaches the board: [`OpenBoard::apply`] for a key, [`OpenBoard::answer`] for a click.
type Route = fn(&mut OpenBoard, Command) -> Result<Reply>;

/// What the screen's last question was for.
enum Question {
    Save,
    Load,
    Position,
    Send(Command),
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
    question: Question,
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
            question: Question::Position,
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
                self.question = Question::Send(command);
                Flow::Confirm(Confirm::new(title, text).into())
            }
            None => self.send(command, OpenBoard::apply),
        }
    }

    fn send(&mut self, command: Command, by: Route) -> Flow {
        let result = by(&mut self.board, command.clone());
        match command {
            _ if result.is_err() => {}
            Command::Play { play } => self.grid.dropped(play),
            Command::Values { .. } | Command::Hint | Command::Refresh => {}
            _ => (self.is_aiming, self.grid.aim.disc) = (false, Disc::Ordinary),
        }
        self.notice = Line::default();
        Flow::or_refusal(result.and_then(|reply| self.show(reply)), &mut self.notice)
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
                self.question = Question::Save;
                Flow::Ask(Dialog::new("Save", "File name:", self.file_name.display()).into())
            }
            None => Flow::Stay,
        })
    }

    fn follow(&mut self, gesture: Option<Gesture>, by: Route) -> Flow {
        match gesture {
            None => return Flow::Pass,
            Some(Gesture::Aimed) => self.is_aiming = true,
            Some(Gesture::Drop(play)) => return self.send(Command::Play { play }, by),
            Some(Gesture::Refused(cause)) => self.notice = notice::refusal(cause),
        }
        Flow::Stay
    }

    fn position_dialog(&mut self, text: &str) -> Box<Dialog> {
        let question = "Type or paste plays, a board or a link:";
        let mut dialog = Dialog::new("Go to a position", question, text);
        (self.question, dialog.enters_pastes) = (Question::Position, true);
        dialog.into()
    }

    fn ask_to_load(&mut self) -> Flow {
        self.question = Question::Load;
        let question = match (self.board.unsaved(), self.board.has_plays_in_no_file()) {
            (Some(_), _) => "This is not saved. Load another in its place?",
            (_, true) => "This game is in no file, though Continue keeps it. Load another?",
            _ => return ask_for_save(),
        };
        Flow::Confirm(Confirm::new("Load a game", question).into())
    }

    fn show_position(&mut self, text: &str) -> Result<Flow> {
        let text = text.to_owned();
        let reply = self.board.apply(Command::Paste { text })?;
        self.show(reply)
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
        keys::bar(&self.board.view, &self.grid)
    }

    fn help(&self) -> Vec<Line<'static>> {
        keys::help(self.kind(), &self.grid)
    }

    fn lay_out(&mut self, area: Rect) {
        self.sections = Sections::new(&self.board.view, area);
        let has_values = self.board.view.valued || self.kind() == Kind::Analysis;
        (self.grid).lay_out(self.sections.areas.board, self.sections.hands, has_values);
    }

    fn draw(&self, _area: Rect, buffer: &mut Buffer) {
        let (view, is_aiming) = (&self.board.view, self.shows_aim());
        self.sections.draw(view, self.grid.sprites, buffer);
        self.grid.draw(view, is_aiming, buffer);
        let heading = text::heading(view, &self.grid, is_aiming);
        let paragraphs = text::paragraphs(view, &self.notice, self.sections.aside.as_ref());
        self.sections.areas.say(heading, paragraphs, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.grid.skip_animation();
        let (view, kind) = (&self.board.view, self.kind());
        let code = with_vi_keys(key.code);
        let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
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
            (Kind::Analysis, KeyCode::Char('g')) => return Flow::Ask(self.position_dialog("")),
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

    fn confirmed(&mut self) -> Flow {
        match &self.question {
            Question::Send(command) => self.send(command.clone(), OpenBoard::apply),
            _ => ask_for_save(),
        }
    }

    fn answer(&mut self, text: &str, dialog: &mut Dialog) -> Result<Flow> {
        if let Question::Position = self.question {
            return self.show_position(text);
        }
        let file = typed_file(text)?;
        if let Question::Load = self.question {
            let reply = self.board.replace(self.board.read(&file)?, Some(&file))?;
            self.notice = notice::plain(words::loaded(&file));
            self.show(reply)?;
        } else if self.board.would_replace(&file) && !dialog.may_replace(&file) {
            return Ok(Flow::Pass);
        } else {
            self.board.save(&file)?;
            self.notice = notice::plain(words::saved(&file));
        }
        self.file_name = file;
        Ok(Flow::Stay)
    }

    fn paste(&mut self, text: &str) -> Flow {
        match self.kind() {
            Kind::Analysis => self.show_position(text).unwrap_or_else(|error| {
                // The text stays in a field, where it can be put right.
                let line = format!("{:.1000}", text.trim().replace('\n', " "));
                let mut dialog = self.position_dialog(&line);
                dialog.refuse(error.context("cannot read the paste"));
                Flow::Ask(dialog)
            }),
            Kind::Game => {
                let cause =
                    "the paste was ignored; to study a position, press a and paste it there";
                self.notice = notice::refusal(cause);
                Flow::Stay
            }
            _ => Flow::Pass,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let (kind, point) = (self.kind(), pointer(mouse));
        let steps = kind == Kind::Analysis && !self.grid.scrolls();
        let beside = self.sections.command_at(&self.board.view, point);
        let command = match mouse.kind {
            MouseEventKind::ScrollUp if steps => Some(Command::Back),
            MouseEventKind::ScrollDown if steps => Some(Command::Forward),
            MouseEventKind::Down(MouseButton::Right) if kind == Kind::Editor => {
                (self.grid.column_at(point)).map(|column| Command::RemoveTop { column })
            }
            _ => beside.filter(|_| is_click(mouse)),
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
