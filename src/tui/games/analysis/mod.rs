//! The analysis board, which is also the review: what keys and clicks do.

mod graph;
mod help;
mod moves;
mod set_up;
mod state;
mod view;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context as _, Result};
use gridwright_app::games::Controller;
use gridwright_app::study::{AnalysisBoard, BoardCommand};
use gridwright_app::task::{Finding, Task};
use gridwright_store::saves::Keeper;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::set_up::SetUp;
use self::state::Desk;
use self::view::Places;
use super::files::{file_key, load_dialog, save_dialog};
use super::table::Gesture;
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::confirm::Confirm;
use crate::tui::widgets::dialog::{Dialog, Reply};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{is_click, notice, pointer, with_vi_keys};

/// What a line of text is asked for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    FileToSave,
    FileToLoad,
    Position,
}

/// What has the keyboard.
enum Mode {
    Board,
    SetUp(Box<SetUp>),
    Asking(Wanted, Dialog),
    /// The question whether to load although the analysis is not saved.
    LoadAnyway(Confirm),
}

/// An analysis or a review.
pub struct AnalysisScreen {
    context: Context,
    desk: Desk,
    mode: Mode,
    places: Places,
}

impl AnalysisScreen {
    pub fn new(context: &Context, board: AnalysisBoard, file: Option<PathBuf>) -> Self {
        Self {
            context: context.clone(),
            desk: Desk::new(context, board, file),
            mode: Mode::Board,
            places: Places::default(),
        }
    }

    fn board_key(&mut self, key: KeyEvent) -> Flow {
        let shift = key.modifiers.contains(KeyModifiers::SHIFT);
        let command = match with_vi_keys(key.code) {
            KeyCode::Left if shift => return self.table_key(KeyCode::Left),
            KeyCode::Right if shift => return self.table_key(KeyCode::Right),
            KeyCode::Char(',') => return self.table_key(KeyCode::Left),
            KeyCode::Char('.') => return self.table_key(KeyCode::Right),
            KeyCode::Enter if !self.desk.aiming => {
                self.desk.aiming = true;
                self.desk.notice = notice::news("The keys , and . aim, and Enter then plays.");
                return Flow::Stay;
            }
            KeyCode::Left | KeyCode::Backspace => BoardCommand::Back,
            KeyCode::Right => BoardCommand::Forward,
            KeyCode::Up => BoardCommand::PreviousVariation,
            KeyCode::Down => BoardCommand::NextVariation,
            KeyCode::Home => BoardCommand::Start,
            KeyCode::End => BoardCommand::End,
            KeyCode::Char(' ') => BoardCommand::PlayBest,
            KeyCode::Char('d') | KeyCode::Delete => BoardCommand::Delete,
            KeyCode::Char('+') => BoardCommand::Promote,
            KeyCode::Char('u') => BoardCommand::Undo,
            KeyCode::Char('R') => BoardCommand::Review,
            KeyCode::Char('!') => BoardCommand::LargestSwing,
            KeyCode::Char('n') => BoardCommand::NextMistake,
            KeyCode::Char('N') => BoardCommand::PreviousMistake,
            KeyCode::Char('i') => BoardCommand::BetterLine,
            KeyCode::Char(letter) => return self.letter(letter),
            code => return self.table_key(code),
        };
        self.desk.command(command);
        Flow::Stay
    }

    fn letter(&mut self, letter: char) -> Flow {
        let desk = &mut self.desk;
        let game = |controller: Controller| Destination::game(controller, Keeper::default());
        self.mode = match letter {
            'r' => return self.go_to(self.desk.board.retry().map(game)),
            'p' => return self.go_to(self.desk.board.play_on().map(game)),
            't' => return Destination::Puzzles(Box::new(desk.board.training())).into(),
            'c' => {
                let line = desk.board.copy();
                desk.notice = notice::news(format_args!("Sent to the clipboard: {line}"));
                return Flow::Copy(line);
            }
            'v' => {
                desk.shows_engine ^= true;
                Mode::Board
            }
            'g' => {
                let question = "Type or paste plays, a board or a link:";
                Mode::Asking(
                    Wanted::Position,
                    Dialog::new("Go to a position", question, ""),
                )
            }
            'S' => Mode::SetUp(Box::new(SetUp::new(&self.context, desk.position()))),
            's' => Mode::Asking(
                Wanted::FileToSave,
                save_dialog("Save the analysis", &desk.file_name),
            ),
            'L' if desk.is_unsaved() => {
                let question = "The analysis is not saved. Load another in its place?";
                Mode::LoadAnyway(Confirm::new("Not saved", question))
            }
            'L' => Mode::Asking(Wanted::FileToLoad, load_dialog()),
            _ => return self.table_key(KeyCode::Char(letter)),
        };
        Flow::Stay
    }

    fn go_to(&mut self, destination: Result<Destination>) -> Flow {
        destination.map(Flow::from).unwrap_or_else(|error| {
            self.desk.notice = notice::refusal(error);
            Flow::Stay
        })
    }

    fn table_key(&mut self, code: KeyCode) -> Flow {
        let Desk { table, board, .. } = &mut self.desk;
        let gesture = table.key(code, board.game().position());
        self.follow(gesture)
    }

    fn follow(&mut self, gesture: Option<Gesture>) -> Flow {
        match gesture {
            None => return Flow::Pass,
            Some(Gesture::Aimed) => self.desk.aiming = true,
            Some(Gesture::Drop(play)) => self.desk.command(BoardCommand::Play(play)),
            Some(Gesture::Refused(cause)) => self.desk.notice = notice::refusal(cause),
        }
        Flow::Stay
    }

    /// Gives a key to a dialog, and returns whether that is done with.
    fn answer(desk: &mut Desk, wanted: Wanted, dialog: &mut Dialog, key: KeyEvent) -> bool {
        let replaces =
            |file: &_| wanted == Wanted::FileToSave && desk.own_files.would_replace(file);
        let reply = match wanted {
            Wanted::Position => dialog.key(key).map(|text| desk.paste(&text)),
            Wanted::FileToSave => file_key(dialog, key, replaces).map(|file| desk.save(&file)),
            Wanted::FileToLoad => file_key(dialog, key, replaces).map(|file| desk.load(&file)),
        };
        dialog.settle(reply)
    }
}

impl Screen for AnalysisScreen {
    fn title(&self) -> String {
        let rules = self.desk.table.rules();
        let what = match (&self.mode, &self.desk.view.review) {
            (Mode::SetUp(_), _) => "Set up a position",
            (_, Some(_)) => "Review",
            (_, None) => "Analysis",
        };
        format!(
            "{what}: {} {}x{}",
            rules.variant(),
            rules.rows(),
            rules.cols()
        )
    }

    fn keys(&self) -> Vec<Key> {
        match &self.mode {
            Mode::Board => help::keys(&self.desk),
            Mode::SetUp(set_up) => set_up.keys(),
            Mode::Asking(_, dialog) => dialog.keys(),
            Mode::LoadAnyway(confirm) => confirm.keys(),
        }
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Asking(..) | Mode::LoadAnyway(_))
    }

    fn help(&self) -> Vec<Line<'static>> {
        match &self.mode {
            Mode::SetUp(set_up) => set_up.help(),
            _ => help::page(&self.desk.table),
        }
    }

    fn lay_out(&mut self, area: Rect) {
        if let Mode::SetUp(set_up) = &mut self.mode {
            return set_up.lay_out(area);
        }
        self.places = Places::new(&self.desk, area);
        self.desk
            .table
            .lay_out(self.places.parts.board, self.places.hands, true);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        if let Mode::SetUp(set_up) = &self.mode {
            return set_up.draw(area, buffer);
        }
        view::draw(&self.desk, &self.places, buffer);
        match &self.mode {
            Mode::Asking(_, dialog) => dialog.draw(area, buffer),
            Mode::LoadAnyway(confirm) => confirm.draw(area, buffer),
            Mode::Board | Mode::SetUp(_) => {}
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.desk.table.skip_animation();
        self.desk.notice = Line::default();
        match &mut self.mode {
            Mode::Board => return self.board_key(key),
            Mode::SetUp(_) if matches!(key.code, KeyCode::Char('?' | 'q') | KeyCode::F(1)) => {
                return Flow::Pass;
            }
            Mode::SetUp(set_up) => match set_up.key(key.code) {
                Reply::Open => {}
                Reply::Cancelled => self.mode = Mode::Board,
                Reply::Entered(position) => {
                    self.desk.set_up(position);
                    self.mode = Mode::Board;
                }
            },
            Mode::Asking(wanted, dialog) => {
                if Self::answer(&mut self.desk, *wanted, dialog, key) {
                    self.mode = Mode::Board;
                }
            }
            Mode::LoadAnyway(confirm) => match confirm.key(key) {
                Some(true) => self.mode = Mode::Asking(Wanted::FileToLoad, load_dialog()),
                Some(false) => self.mode = Mode::Board,
                None => {}
            },
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.mode {
            Mode::Board | Mode::Asking(Wanted::Position, _) => {
                self.mode = Mode::Board;
                if let Err(error) = self.desk.paste(text) {
                    self.desk.notice = notice::refusal(error.context("cannot read the paste"));
                }
            }
            Mode::Asking(_, dialog) => dialog.paste(text),
            Mode::SetUp(_) | Mode::LoadAnyway(_) => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match &mut self.mode {
            Mode::Board => {}
            Mode::SetUp(set_up) => {
                set_up.mouse(mouse);
                return Flow::Stay;
            }
            Mode::Asking(..) | Mode::LoadAnyway(_) => return Flow::Stay,
        }
        let steps = !self.desk.table.scrolls();
        let command = match (mouse.kind, self.places.command_at(pointer(mouse))) {
            (MouseEventKind::ScrollUp, _) if steps => BoardCommand::Back,
            (MouseEventKind::ScrollDown, _) if steps => BoardCommand::Forward,
            (_, Some(command)) if is_click(mouse) => command,
            _ => {
                let gesture = self.desk.table.mouse(mouse);
                return self.follow(gesture);
            }
        };
        self.desk.table.skip_animation();
        self.desk.command(command);
        Flow::Stay
    }

    fn update(&mut self, now: Instant) {
        self.desk.table.update(now);
    }

    fn next_update(&self) -> Option<Instant> {
        self.desk.table.next_update()
    }

    fn task(&self) -> Option<Task> {
        self.desk.board.task()
    }

    fn accept(&mut self, finding: Finding) {
        let plays = self.desk.board.game().turns().len();
        self.desk.board.accept(finding);
        self.desk.refresh(plays);
    }

    fn unsaved(&self) -> Option<&'static str> {
        let is_setting_up = matches!(self.mode, Mode::SetUp(_));
        (is_setting_up || self.desk.is_unsaved()).then_some("the analysis")
    }

    fn discard(&mut self) {
        self.desk.edited = false;
    }

    /// Ctrl-C and signals ask no question, so the work goes to the history.
    fn close(&mut self) -> Result<()> {
        if self.desk.is_unsaved() {
            let kept = self.context.history().add(&self.desk.board.save());
            kept.context("the analysis is not kept in the history")?;
        }
        Ok(())
    }
}
