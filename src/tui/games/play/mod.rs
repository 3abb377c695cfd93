//! The screen on which a game is played: what keys and clicks do.

mod help;
mod state;
mod view;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow};
use gridwright_app::games::{Command, Controller, Seat, words};
use gridwright_app::study::{AnalysisBoard, LevelChoice};
use gridwright_app::task::{Finding, Task};
use gridwright_rules::{Player, Save};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::state::Sitting;
use super::files::{file_key, load_dialog, save_dialog};
use super::table::Gesture;
use crate::launch::Launch;
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::confirm::Confirm;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::notice;

/// A question that lies over the game.
enum Question {
    Save(Dialog),
    Load(Dialog),
    /// Whether to load although this game is in no file.
    LoadAnyway(Confirm),
    Resign(Confirm, Player),
}

/// A game, and any question about it.
pub struct PlayScreen {
    sitting: Sitting,
    question: Option<Question>,
    /// The name that a save is offered under.
    file_name: PathBuf,
}

impl PlayScreen {
    pub fn new(context: &Context, controller: Controller, launch: Launch) -> Self {
        let auto_level = launch.level == LevelChoice::Auto;
        Self {
            sitting: Sitting::new(context, controller, launch.keeper, auto_level),
            question: None,
            file_name: format!("{}.json", launch.variant.id()).into(),
        }
    }

    fn follow(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Aimed => {}
            Gesture::Drop(play) => self.sitting.play(play),
            Gesture::Refused(cause) => self.sitting.notice = notice::refusal(cause),
        }
    }

    fn letter(&mut self, letter: char) -> Flow {
        let sitting = &mut self.sitting;
        let result = match letter {
            'u' => {
                sitting.undo();
                return Flow::Stay;
            }
            'r' => sitting.controller.apply(Command::Redo).map(Some),
            'H' => sitting.controller.ask_for_hint(),
            'v' => {
                let wanted = !sitting.controller.shows_values();
                // A long hint would cover them.
                sitting.notice = Line::default();
                sitting.controller.show_values(wanted).map(|()| None)
            }
            'n' if sitting.is_over() => sitting.rematch().map(|()| None),
            'n' => Err(anyhow!("a rematch needs the game to be over; X resigns")),
            'R' if sitting.controller.game().turns().is_empty() => {
                Err(anyhow!("there is no play to review yet"))
            }
            'R' => return self.study(AnalysisBoard::reviewing),
            'a' => return self.study(AnalysisBoard::new),
            _ => return self.ask(letter),
        };
        sitting.settle(result);
        Flow::Stay
    }

    fn study(&mut self, board: fn(&Save) -> AnalysisBoard) -> Flow {
        let allowed = self.sitting.controller.take_help();
        match self.sitting.settle(allowed.map(|()| None)) {
            true => Destination::analysis(board(self.sitting.controller.save())).into(),
            false => Flow::Stay,
        }
    }

    fn ask(&mut self, letter: char) -> Flow {
        let Sitting {
            controller, keeper, ..
        } = &self.sitting;
        self.question = Some(match (letter, controller.next_player()) {
            ('s', _) => Question::Save(save_dialog("Save the game", &self.file_name)),
            ('L', _) if keeper.would_lose_work(controller) => {
                let question = match keeper.id() {
                    Some(_) => "This game is in no file, though Continue keeps it. Load another?",
                    None => "This game is not saved. Load another in its place?",
                };
                Question::LoadAnyway(Confirm::new("Load a game", question))
            }
            ('L', _) => Question::Load(load_dialog()),
            ('X', Some(next)) => {
                let is_here = controller.seats()[next.index()] == Seat::Here;
                let side = if is_here { next } else { next.opponent() };
                let question = format!("Give up the game as {}?", words::side(controller, side));
                Question::Resign(Confirm::new("Resign", question), side)
            }
            _ => return Flow::Pass,
        });
        Flow::Stay
    }

    /// Gives a key to a question, and returns the question that is open after it.
    fn answer(&mut self, mut question: Question, key: KeyEvent) -> Option<Question> {
        let (sitting, saving) = (&mut self.sitting, matches!(question, Question::Save(_)));
        match &mut question {
            Question::Save(dialog) | Question::Load(dialog) => {
                let replaces = |file: &_| saving && sitting.keeper.would_replace(file);
                let reply = file_key(dialog, key, replaces).map(|file| {
                    if saving {
                        sitting.save(&file)
                    } else {
                        sitting.load(&file)
                    }?;
                    self.file_name = file;
                    Ok(())
                });
                if dialog.settle(reply) {
                    return None;
                }
            }
            Question::LoadAnyway(confirm) => {
                if let Some(agreed) = confirm.key(key) {
                    return agreed.then(|| Question::Load(load_dialog()));
                }
            }
            Question::Resign(confirm, side) => {
                if let Some(agreed) = confirm.key(key) {
                    if agreed {
                        sitting.command(Command::Resign(*side));
                    }
                    return None;
                }
            }
        }
        Some(question)
    }
}

impl Screen for PlayScreen {
    fn title(&self) -> String {
        words::title(self.sitting.controller.save())
    }

    fn keys(&self) -> Vec<Key> {
        match &self.question {
            Some(Question::Save(dialog) | Question::Load(dialog)) => dialog.keys(),
            Some(Question::LoadAnyway(confirm) | Question::Resign(confirm, _)) => confirm.keys(),
            None => help::keys(&self.sitting.table, self.sitting.is_over()),
        }
    }

    fn is_typing(&self) -> bool {
        self.question.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page(&self.sitting.table)
    }

    fn lay_out(&mut self, area: Rect) {
        let (parts, [_, hands, _]) = view::parts(self.sitting.controller.rules(), area);
        let with_values = self.sitting.controller.shows_values();
        self.sitting.table.lay_out(parts.board, hands, with_values);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(&self.sitting, area, buffer);
        match &self.question {
            Some(Question::Save(dialog) | Question::Load(dialog)) => dialog.draw(area, buffer),
            Some(Question::LoadAnyway(confirm) | Question::Resign(confirm, _)) => {
                confirm.draw(area, buffer);
            }
            None => {}
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let Sitting {
            table, controller, ..
        } = &mut self.sitting;
        table.skip_animation();
        if let Some(question) = self.question.take() {
            self.question = self.answer(question, key);
        } else if let Some(gesture) = table.key(key.code, controller.position()) {
            self.follow(gesture);
        } else if let KeyCode::Char(letter) = key.code {
            return self.letter(letter);
        } else {
            return Flow::Pass;
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.question {
            Some(Question::Save(dialog) | Question::Load(dialog)) => dialog.paste(text),
            Some(_) => return Flow::Pass,
            None => {
                let cause =
                    "the paste was ignored; to study a position, press a and paste it there";
                self.sitting.notice = notice::refusal(cause);
            }
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        if self.question.is_none()
            && let Some(gesture) = self.sitting.table.mouse(mouse)
        {
            self.follow(gesture);
        }
        Flow::Stay
    }

    fn update(&mut self, now: Instant) {
        self.sitting.table.update(now);
    }

    fn next_update(&self) -> Option<Instant> {
        self.sitting.table.next_update()
    }

    fn task(&self) -> Option<Task> {
        self.sitting.controller.task()
    }

    fn accept(&mut self, finding: Finding) {
        let outcome = self.sitting.controller.accept(finding);
        self.sitting.settle(Ok(outcome));
        self.sitting.catch_up();
    }

    fn close(&mut self) -> Result<()> {
        self.sitting.keeper.close(&self.sitting.controller)
    }
}
