//! A game on screen, and the changes that can be made to it.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::Result;
use gridwright_app::games::{Command, Controller, Outcome, words};
use gridwright_app::study::Rating;
use gridwright_rules::{Cell, Disc, Play};
use gridwright_store::saves::Keeper;
use ratatui::text::Line;

use crate::tui::context::Context;
use crate::tui::games::table::{Sign, Table};
use crate::tui::widgets::notice;

/// A game, its files, and all about it that is only on screen.
pub struct Sitting {
    context: Context,
    pub controller: Controller,
    pub keeper: Keeper,
    pub table: Table,
    /// Whether each rematch is against the level that suits the player's rating by then.
    auto_level: bool,
    /// Plays typed while the computer thinks.
    typed_ahead: VecDeque<Play>,
    /// What the last hint points out, until the position changes.
    pub signs: Vec<(Cell, Sign)>,
    pub notice: Line<'static>,
    /// The player's rating when this game began, if it is rated.
    pub rating: Option<Rating>,
    was_rated: bool,
    /// What the result, or taking help, did to the player's rating.
    pub rating_news: Option<String>,
}

impl Sitting {
    pub fn new(
        context: &Context,
        controller: Controller,
        mut keeper: Keeper,
        auto_level: bool,
    ) -> Self {
        keeper.keep_in(context.history());
        let mut sitting = Self {
            context: context.clone(),
            table: Table::new(context, controller.rules()),
            controller,
            keeper,
            auto_level,
            typed_ahead: VecDeque::new(),
            signs: Vec::new(),
            notice: Line::default(),
            rating: None,
            was_rated: false,
            rating_news: None,
        };
        sitting.begin(None);
        sitting
    }

    /// Starts on a new or loaded game.
    fn begin(&mut self, news: Option<String>) {
        let rules = self.controller.rules();
        self.table = Table::new(&self.context, rules);
        self.table.aim_at_open_column(self.controller.position());
        let news = Vec::from_iter(news.into_iter().chain(self.keeper.take_notice()));
        self.notice = match words::awkward_line(rules) {
            _ if !news.is_empty() => notice::news(news.join(" ")),
            Some(warning) => notice::refusal(warning),
            None => notice::news(words::goal(rules)),
        };
        self.typed_ahead.clear();
        self.signs.clear();
        (self.was_rated, self.rating_news) = (self.controller.is_rated(), None);
        self.rating = self
            .was_rated
            .then(|| self.context.history().rating(rules.variant()));
    }

    pub fn is_over(&self) -> bool {
        self.controller.next_player().is_none()
    }

    /// Shows what came of a command, and gives whether it was carried out. A refusal spoils the
    /// plays that were typed after it.
    pub fn settle(&mut self, result: Result<Option<Outcome>>) -> bool {
        match result {
            Ok(outcome) => {
                outcome.inspect(|outcome| self.show(outcome));
                self.keep();
                true
            }
            Err(error) => {
                self.notice = notice::refusal(error);
                self.typed_ahead.clear();
                false
            }
        }
    }

    pub fn command(&mut self, command: Command) -> bool {
        let result = self.controller.apply(command);
        self.settle(result.map(Some))
    }

    fn show(&mut self, outcome: &Outcome) {
        let mut text = words::outcome_in(&self.controller, outcome);
        let position = self.controller.position();
        self.signs.clear();
        if !matches!(outcome, Outcome::Hint(_)) {
            self.rating_news = None;
        }
        match outcome {
            Outcome::Played(played) => {
                if played.goes_again {
                    text = format!("{text} {}", words::goes_again(played.turn.player));
                }
                self.table.show_play(played);
            }
            Outcome::Hint(hint) => {
                self.table.aim.disc = hint.play.disc;
                self.table.aim_at(hint.play.column, position);
                self.signs = Sign::of_hint(hint, position);
            }
            _ => {
                self.table.aim.disc = Disc::Ordinary;
                self.table.aim_at(self.table.aim.column, position);
            }
        }
        self.notice = notice::news(text);
    }

    /// Brings the history and the file of `--save` up to date.
    fn keep(&mut self) {
        if let Err(error) = self.keeper.keep(&self.controller) {
            self.notice = notice::refusal(error);
        }
        if self.is_over() {
            self.typed_ahead.clear();
            if self.rating_news.is_none() {
                self.rating_news = self.keeper.rating_news(&self.controller);
            }
        } else if self.was_rated && !self.controller.is_rated() {
            self.rating_news = Some(words::NOT_RATED.to_owned());
        }
        self.was_rated = self.controller.is_rated();
    }

    /// Makes the user's play, now or as soon as the computer has made its own.
    pub fn play(&mut self, play: Play) {
        if self.controller.computer_to_play().is_some() {
            self.typed_ahead.push_back(play);
        } else if !self.make(play) {
            return;
        }
        self.table.dropped(play);
    }

    fn make(&mut self, play: Play) -> bool {
        let played = self.controller.play(play).map(Outcome::Played);
        self.settle(played.map(Some).map_err(Into::into))
    }

    /// Makes the plays that were typed ahead, as far as it is the user's turn.
    pub fn catch_up(&mut self) {
        while self.controller.computer_to_play().is_none()
            && let Some(play) = self.typed_ahead.pop_front()
        {
            self.table.skip_animation();
            self.make(play);
            if !self.typed_ahead.is_empty() {
                self.table.skip_animation();
            }
        }
    }

    /// Takes back the last play that was typed ahead, or else the last that was made.
    pub fn undo(&mut self) {
        if self.typed_ahead.pop_back().is_none() {
            self.command(Command::Undo);
        }
    }

    pub fn rematch(&mut self) -> Result<()> {
        let history = self.context.history();
        let next = history.rematch(&self.controller, self.auto_level);
        self.keeper.replace(&mut self.controller, next)?;
        self.begin(None);
        Ok(())
    }

    pub fn save(&mut self, file: &Path) -> Result<()> {
        self.keeper.save(file, &self.controller)?;
        self.notice = notice::news(words::saved(file));
        Ok(())
    }

    pub fn load(&mut self, file: &Path) -> Result<()> {
        self.keeper.load(file, &mut self.controller)?;
        self.auto_level = false;
        self.begin(Some(words::loaded(file)));
        Ok(())
    }
}
