//! The screen that sets one puzzle after another: what keys and clicks do.

mod view;

use std::time::Instant;

use gridwright_app::study::{AnalysisBoard, Stage, Training, TrainingCommand};
use gridwright_app::task::{Finding, Task};
use gridwright_rules::{Disc, Game, Rules, Variant};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::rules_help::rules_help;
use super::table::{Gesture, Table};
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{notice, with_vi_keys};

/// A training session on screen.
pub struct PuzzleScreen {
    context: Context,
    training: Training,
    table: Table,
    /// The score of each first try in this session.
    scores: Vec<f64>,
    notice: Line<'static>,
}

impl PuzzleScreen {
    pub fn new(context: &Context, training: Training) -> Self {
        Self {
            context: context.clone(),
            // The grid is not drawn before the first puzzle, which brings its own rules.
            table: Table::new(
                context,
                training
                    .game()
                    .map_or(Rules::standard(Variant::Connect4), Game::rules),
            ),
            training,
            scores: Vec::new(),
            notice: Line::default(),
        }
    }

    fn stage(&self) -> Stage {
        self.training.view().stage
    }

    fn command(&mut self, command: TrainingCommand) {
        match self.training.apply(command) {
            Err(error) => return self.notice = notice::refusal(error),
            Ok(Some(played)) => self.table.show_play(&played),
            Ok(None) => {}
        }
        match command {
            TrainingCommand::Play(play) => self.table.dropped(play),
            TrainingCommand::Hint => {}
            _ => self.table.aim.disc = Disc::Ordinary,
        }
        self.changed();
    }

    /// Records a first try, and follows the session to a puzzle with other rules, or to a hint.
    fn changed(&mut self) {
        self.notice = Line::default();
        if let Some(attempt) = self.training.take_attempt() {
            self.scores.push(attempt.score);
            if let Err(error) = self.context.history().record(&attempt) {
                self.notice =
                    notice::refusal(error.context("this puzzle is not kept in the history"));
            }
        }
        let Some(game) = self.training.game() else {
            return;
        };
        if game.rules() != self.table.rules() {
            self.table = Table::new(&self.context, game.rules());
        }
        match self.training.view().hint {
            Some(column) => self.table.aim_at(column, game.position()),
            None => self.table.aim_at_open_column(game.position()),
        }
    }

    fn follow(&mut self, gesture: Option<Gesture>) -> Flow {
        match gesture {
            None => return Flow::Pass,
            Some(Gesture::Aimed) => {}
            Some(Gesture::Drop(play)) => self.command(TrainingCommand::Play(play)),
            Some(Gesture::Refused(cause)) => self.notice = notice::refusal(cause),
        }
        Flow::Stay
    }

    /// Opens the analysis board. It would give the answer away, so the puzzle must be over.
    fn analyse(&mut self) -> Flow {
        match self
            .training
            .game()
            .filter(|_| self.stage().ending().is_some())
        {
            Some(game) => {
                return Destination::analysis(AnalysisBoard::of_game(game.clone())).into();
            }
            None => self.notice = notice::refusal("answer first, or press S for the solution"),
        }
        Flow::Stay
    }
}

impl Screen for PuzzleScreen {
    fn title(&self) -> String {
        match self.training.view().number {
            0 => "Puzzles".to_owned(),
            _ => format!("Puzzles: {}", self.table.rules().variant()),
        }
    }

    fn keys(&self) -> Vec<Key> {
        let view = self.training.view();
        let enter = |action: &str| Key::named("Enter", KeyCode::Enter, action);
        let (solution, analyse) = (Key::letter('S', "solution"), Key::letter('a', "analyse"));
        let step = |what: &str| view.can_step.then(|| Key::named("→", KeyCode::Right, what));
        let mut keys = Vec::new();
        match view.stage {
            Stage::Making | Stage::Exhausted => {}
            Stage::Solving | Stage::Checking => {
                keys.extend([Key::group("←→", "aim"), enter("drop")]);
                keys.extend(self.table.keys());
                keys.extend([Key::letter('H', "hint"), solution, Key::letter('n', "skip")]);
            }
            Stage::Failed | Stage::Slower => {
                keys.push(enter("try again"));
                keys.extend(step("how it goes on"));
                keys.extend([solution, Key::letter('n', "next puzzle"), analyse]);
            }
            Stage::Solved | Stage::Shown => {
                keys.extend(step("next play"));
                keys.extend([enter("next puzzle"), Key::letter('r', "again"), analyse]);
            }
        }
        keys
    }

    #[rustfmt::skip]
    fn help(&self) -> Vec<Line<'static>> {
        let mut lines = vec![
            heading("Puzzles"),
            "Every puzzle is proved, and the computer defends as long as it can. \"Win in 3\" \
             counts your own plays. Only your first try is rated, and not after a hint.".into(),
            Line::default(),
            heading("Keys"),
            entry("← → h l", "aim; after an answer, → shows the next play of the line"),
            entry("Enter", "drop the disc; so do Space, a click and a column's digit"),
        ];
        lines.extend(self.table.disc_help());
        lines.extend([
            entry("H S", "a hint, and then a stronger one; the solution"),
            entry("r n", "try again; the next puzzle"),
            entry("a", "the analysis board, once you have answered"),
            Line::default(),
        ]);
        lines.extend(rules_help(self.table.rules()));
        lines
    }

    fn lay_out(&mut self, area: Rect) {
        let (parts, [hands, _]) = view::parts(self.table.rules(), area);
        self.table.lay_out(parts.board, hands, false);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(
            &self.training,
            &self.table,
            &self.scores,
            &self.notice,
            area,
            buffer,
        );
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.table.skip_animation();
        let stage = self.stage();
        self.command(match (with_vi_keys(key.code), stage) {
            (KeyCode::Enter, Stage::Solved | Stage::Shown) => TrainingCommand::Next,
            (KeyCode::Enter, Stage::Failed | Stage::Slower) => TrainingCommand::Retry,
            (KeyCode::Right | KeyCode::Char(' '), _) if stage.ending().is_some() => {
                TrainingCommand::Step
            }
            (KeyCode::Char('n'), _) => TrainingCommand::Next,
            (KeyCode::Char('r' | 'u'), _) => TrainingCommand::Retry,
            (KeyCode::Char('H'), _) => TrainingCommand::Hint,
            (KeyCode::Char('S'), _) => TrainingCommand::Solution,
            (KeyCode::Char('a'), _) => return self.analyse(),
            (code, _) => {
                let game = self.training.game();
                let gesture = game.and_then(|game| self.table.key(code, game.position()));
                return self.follow(gesture);
            }
        });
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let gesture = self.table.mouse(mouse);
        self.follow(gesture)
    }

    fn update(&mut self, now: Instant) {
        self.table.update(now);
    }

    fn next_update(&self) -> Option<Instant> {
        self.table.next_update()
    }

    fn task(&self) -> Option<Task> {
        self.training.task()
    }

    fn accept(&mut self, finding: Finding) {
        for played in self.training.accept(finding) {
            self.table.show_play(&played);
        }
        // The refutation's first play is made at once, so that a wrong answer is seen to fail.
        if self.stage() == Stage::Failed && self.training.view().can_step {
            return self.command(TrainingCommand::Step);
        }
        self.changed();
    }
}
