//! The screen on which a game is played: what keys and clicks do. `view` draws it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::games::{Command, Controller, Outcome};
use gridwright_engine::Value;
use gridwright_rules::{Cell, Column, Disc, Play, Player, Row};
use gridwright_store::saves::Keeper;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::animation::Animation;
use super::board::Board;
use super::coach::{Answer, Coach, Question};
use super::questions::FileAction;
use super::review::ReviewScreen;
use super::{help, view};
use crate::launch::Launch;
use crate::tui::context::Context;
use crate::tui::screen::{Flow, Screen};
use crate::tui::state_folder::Kept;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{cycle, is_click, notice, pointer, with_vi_keys};

/// With more columns than this, one digit cannot name each.
pub const DIGIT_COLUMNS: usize = 9;
const PAGE_ROWS: isize = 5;

/// A game, and all about it that is only on screen.
pub struct PlayScreen {
    pub(super) context: Context,
    pub(super) controller: Controller,
    pub(super) coach: Coach,
    pub(super) board: Board,
    /// The disc in hand and the column that it hangs over.
    pub(super) aim: Play,
    /// Plays typed while the computer thinks.
    pub(super) typed_ahead: VecDeque<Play>,
    pub(super) animation: Option<Animation>,
    pub(super) show_values: bool,
    pub(super) values: Option<Vec<(Play, Value)>>,
    pub(super) notice: Line<'static>,
    pub(super) dialog: Option<(FileAction, Dialog)>,
    /// Where each kind of disc is listed, for the mouse.
    pub(super) hand_rows: Vec<(Rect, Disc)>,
    /// The name that a save is offered under.
    pub(super) file_name: PathBuf,
    pub(super) keeper: Keeper,
}

impl PlayScreen {
    pub fn new(context: &Context, controller: Controller, launch: &Launch) -> Self {
        let mut screen = Self {
            context: context.clone(),
            coach: Coach::new(context, launch.effort),
            board: Board::default(),
            aim: Play::ordinary(Column::from_index(0)),
            typed_ahead: VecDeque::new(),
            animation: None,
            show_values: false,
            values: None,
            notice: Line::default(),
            dialog: None,
            hand_rows: Vec::new(),
            file_name: format!("{}.json", launch.variant.id()).into(),
            keeper: launch.keeper.clone(),
            controller,
        };
        screen.begin();
        screen
    }

    /// Starts on a new or loaded game.
    fn begin(&mut self) {
        let rules = self.controller.rules();
        self.aim_at(Column::from_index(rules.cols() / 2));
        self.notice = match words::awkward_line(rules) {
            Some(warning) => notice::refusal(warning),
            None => notice::news(words::goal(rules)),
        };
        self.typed_ahead.clear();
        self.position_changed();
    }

    fn position_changed(&mut self) {
        self.coach.cancel();
        self.values = None;
        if self.is_over() {
            self.typed_ahead.clear();
        }
        self.aim_at(self.aim.column);
        // A game that has not begun must not push out the one that "Continue" holds.
        let game = self.controller.game();
        if game.turns().len() + game.undone().len() > 0
            && let Err(error) = self
                .context
                .folder
                .keep(Kept::Game, &self.controller.save().to_json())
        {
            self.notice = notice::refusal(error.context("this game is not kept for Continue"));
        }
    }

    /// Carries out a command, and shows what happened.
    pub(super) fn command(&mut self, command: Command) -> Result<()> {
        let outcome = self.controller.apply(command)?;
        let mut text = words::outcome(self.controller.rules().variant(), &outcome);
        match &outcome {
            Outcome::Played(played) => {
                if played.goes_again {
                    text = format!("{text} {}", words::goes_again(played.turn.player));
                }
                let animate = self.context.animate && self.typed_ahead.is_empty();
                self.animation = animate.then(|| Animation::new(played, Instant::now()));
            }
            Outcome::Undone(_) | Outcome::Redone(_) => self.aim.disc = Disc::Ordinary,
            _ => {}
        }
        self.notice = notice::news(text);
        self.position_changed();
        if let Outcome::Played(played) = outcome {
            self.board.show(played.turn.landed);
        }
        Ok(())
    }

    pub(super) fn use_file(&mut self, action: FileAction, file: &Path) -> Result<()> {
        self.notice = notice::news(match action {
            FileAction::Save => {
                self.keeper.save(file, &self.controller)?;
                words::saved(file)
            }
            FileAction::Load => {
                self.keeper.load(file, &mut self.controller)?;
                self.aim.disc = Disc::Ordinary;
                self.begin();
                words::loaded(file)
            }
        });
        Ok(())
    }

    fn attempt_play(&mut self, play: Play) -> bool {
        let side = self.controller.next_player().unwrap_or(Player::One);
        self.attempt(Command::Play(side, play))
    }

    /// Like `command`, but a refusal is shown too, and spoils the plays typed after it.
    fn attempt(&mut self, command: Command) -> bool {
        let done = self.command(command);
        if let Err(error) = &done {
            self.notice = notice::refusal(error);
            self.typed_ahead.clear();
        }
        done.is_ok()
    }

    fn aim_at(&mut self, column: Column) {
        self.aim.column = column;
        let top = Row::from_index(self.controller.rules().rows() - 1);
        let landing = self.controller.position().grid().landing(column);
        self.board.show(landing.unwrap_or(Cell::new(column, top)));
    }

    fn move_aim(&mut self, by: isize) {
        let next = cycle(self.aim.column.index(), by, self.controller.rules().cols());
        self.aim_at(Column::from_index(next));
    }

    fn drop_in(&mut self, column: Column) {
        let play = Play::new(self.aim.disc, column);
        if self.controller.computer_to_play().is_some() || !self.typed_ahead.is_empty() {
            self.typed_ahead.push_back(play);
        } else if !self.attempt_play(play) {
            return;
        }
        self.aim.disc = Disc::Ordinary;
        if column.index() < self.controller.rules().cols() {
            self.aim.column = column;
        }
    }

    fn choose(&mut self, disc: Disc) {
        match self.controller.rules().discs().any(|kind| kind == disc) {
            true => self.aim.disc = disc,
            false => self.notice = notice::refusal(format_args!("this game has no {disc} discs")),
        }
    }

    /// Up and down go through the kinds of disc, or scroll if there is only one.
    fn step_disc(&mut self, by: isize) {
        let discs: Vec<Disc> = self.controller.rules().discs().collect();
        let now = discs.iter().position(|&disc| disc == self.aim.disc);
        self.aim.disc = discs[cycle(now.unwrap_or(0), by, discs.len())];
        if discs.len() == 1 {
            self.board.scroll(-by);
        }
    }

    fn undo(&mut self) {
        if self.typed_ahead.pop_back().is_none() {
            self.attempt(Command::Undo);
        }
    }

    fn hint(&mut self) {
        if self.is_humans_turn() {
            self.coach.ask(Question::Hint, self.controller.position());
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.controller.position().next_player().is_none()
    }

    pub(super) fn is_humans_turn(&self) -> bool {
        !self.is_over() && self.controller.computer_to_play().is_none()
    }

    fn letter(&mut self, letter: char) -> Flow {
        let cols = self.controller.rules().cols();
        match letter {
            '1'..='9' if cols <= DIGIT_COLUMNS => {
                self.drop_in(Column::from_index(letter as usize - '1' as usize));
            }
            '1'..='9' => self.notice = notice::news("On a grid this wide, aim and press Enter."),
            'u' => self.undo(),
            'r' => drop(self.attempt(Command::Redo)),
            'H' => self.hint(),
            'v' => self.show_values = !self.show_values,
            's' => self.ask_for_file(FileAction::Save),
            'L' => self.ask_for_file(FileAction::Load),
            'n' if self.is_over() => {
                let next = self.controller.next_game(self.controller.rules());
                match self.keeper.replace(&mut self.controller, next) {
                    Ok(()) => self.begin(),
                    Err(error) => self.notice = notice::refusal(error),
                }
            }
            'R' if !self.controller.game().turns().is_empty() => {
                self.coach.cancel();
                let review = ReviewScreen::new(&self.context, &self.coach, self.controller.game());
                return Flow::Push(Box::new(review));
            }
            _ => match Disc::from_letter(letter) {
                Some(disc) => self.choose(disc),
                None => return Flow::Pass,
            },
        }
        Flow::Stay
    }

    fn take_answer(&mut self) {
        match self.coach.answer() {
            Some(Answer::Play(play)) => drop(self.attempt_play(play)),
            Some(Answer::Values(values)) => self.values = Some(values),
            Some(Answer::Hint(hint)) => {
                self.aim.disc = hint.play.disc;
                self.aim_at(hint.play.column);
                self.notice = notice::news(format_args!("Hint: {}", hint.reason));
            }
            None => {}
        }
    }

    /// Sets the engine to work, if it is idle and there is something to find out.
    fn ask_next(&mut self) {
        let wants_values = self.show_values && self.values.is_none() && self.is_humans_turn();
        let question = match self.controller.computer_to_play() {
            Some(computer) => Some(Question::Play(computer)),
            None => wants_values.then_some(Question::Values),
        };
        if let (Some(question), None) = (question, self.coach.question()) {
            self.coach.ask(question, self.controller.position());
        }
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        words::title(self.controller.save())
    }

    fn keys(&self) -> Vec<Key> {
        match &self.dialog {
            Some((_, dialog)) => dialog.keys(),
            None => help::keys(self.controller.rules(), self.is_over()),
        }
    }

    fn is_typing(&self) -> bool {
        self.dialog.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page(self.controller.rules())
    }

    fn lay_out(&mut self, area: Rect) {
        view::lay_out(self, area);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(self, area, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.animation = None;
        if let Some((action, dialog)) = self.dialog.take() {
            self.dialog_key(action, dialog, key);
            return Flow::Stay;
        }
        let last_column = self.controller.rules().cols() - 1;
        match with_vi_keys(key.code) {
            KeyCode::Left => self.move_aim(-1),
            KeyCode::Right => self.move_aim(1),
            KeyCode::Home => self.aim_at(Column::from_index(0)),
            KeyCode::End => self.aim_at(Column::from_index(last_column)),
            KeyCode::Up | KeyCode::BackTab => self.step_disc(-1),
            KeyCode::Down | KeyCode::Tab => self.step_disc(1),
            KeyCode::PageUp => self.board.scroll(PAGE_ROWS),
            KeyCode::PageDown => self.board.scroll(-PAGE_ROWS),
            KeyCode::Enter | KeyCode::Char(' ') => self.drop_in(self.aim.column),
            KeyCode::Esc if self.aim.disc != Disc::Ordinary => self.aim.disc = Disc::Ordinary,
            KeyCode::Char(letter) => return self.letter(letter),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.dialog {
            Some((_, dialog)) => dialog.paste(text),
            None => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let point = pointer(mouse);
        let listed = self.hand_rows.iter().find(|(row, _)| row.contains(point));
        match (mouse.kind, self.board.column_at(point), listed) {
            _ if self.dialog.is_some() => {}
            (MouseEventKind::ScrollUp, ..) => self.board.scroll(1),
            (MouseEventKind::ScrollDown, ..) => self.board.scroll(-1),
            (MouseEventKind::Moved, Some(column), _) => self.aim.column = column,
            (_, Some(column), _) if is_click(mouse) => {
                self.animation = None;
                self.drop_in(column);
            }
            (_, _, Some(&(_, disc))) if is_click(mouse) => self.choose(disc),
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, now: Instant) {
        self.animation.take_if(|animation| !animation.advance(now));
        // The computer's reply waits until the play that it answers has been seen.
        if self.animation.is_none() {
            self.take_answer();
        }
        while self.controller.computer_to_play().is_none()
            && let Some(play) = self.typed_ahead.pop_front()
        {
            self.attempt_play(play);
        }
        self.ask_next();
    }

    fn next_update(&self) -> Option<Instant> {
        self.animation.as_ref()?.scene().map(|&(_, end)| end)
    }

    fn close(&mut self) -> Result<()> {
        self.coach.cancel();
        self.keeper.close(&self.controller)
    }
}
