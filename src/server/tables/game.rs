//! A game at the owner's screen: two people, or one against the computer.

use anyhow::{Context, Result};
use gridwright_app::friend::Person;
use gridwright_app::games::{self, Controller, Outcome, Seat, words};
use gridwright_app::task::{Finding, Task};
use gridwright_engine::Hint;
use gridwright_rules::{Play, Player};
use gridwright_store::saves::Keeper;
use gridwright_store::web::{Pacing, Sitting};

use super::{Reply, Slot, Table, create, not_here, study};
use crate::server::auth::Visitor;
use crate::server::message::Command;
use crate::server::view::{Action, Effect, View};

pub struct GameTable {
    slot: Slot,
    controller: Controller,
    keeper: Keeper,
    pacing: Pacing,
    /// What a finished game has done to the rating.
    rating_news: Option<String>,
    /// The hint for the position on the board.
    hint: Option<Hint>,
}

impl GameTable {
    pub(super) fn open(slot: Slot) -> Result<Self> {
        let mut keeper = Keeper::default();
        keeper.keep_in(slot.store.history());
        let (controller, pacing) = match &slot.sitting {
            Sitting::KeptGame(id, pacing) => (keeper.resume(id)?, *pacing),
            Sitting::NewGame(save, pacing) => (Controller::resume_kept(save.clone()), *pacing),
            _ => return Err(not_here()),
        };
        Ok(Self {
            slot,
            rating_news: rating_news(&keeper, &controller),
            keeper,
            controller,
            pacing,
            hint: None,
        })
    }

    /// The owner's side against the computer.
    fn own_side(&self) -> Option<Player> {
        let computer = self.controller.save().computer;
        computer.map(|computer| computer.side.opponent())
    }

    /// Stores the game in the history once a person has played in it, and with the table till then.
    fn keep(&mut self) -> Result<()> {
        self.keeper.keep(&self.controller)?;
        let sitting = match self.keeper.id() {
            Some(id) => Sitting::KeptGame(id.clone(), self.pacing),
            None => new_game(&self.controller, self.pacing),
        };
        self.rating_news = rating_news(&self.keeper, &self.controller);
        self.slot.keep(sitting)
    }

    /// Makes a change that counts only if it is stored.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<Reply> {
        let before = (
            self.controller.clone(),
            self.keeper.clone(),
            self.hint.clone(),
        );
        if let Err(cause) = change(self).and_then(|()| self.keep()) {
            (self.controller, self.keeper, self.hint) = before;
            return Err(cause);
        }
        Ok(Reply::Changed)
    }

    fn apply(&mut self, command: games::Command) -> Result<Reply> {
        self.change(|table| {
            let outcome = table.controller.apply(command)?;
            table.note(Some(outcome));
            Ok(())
        })
    }

    fn note(&mut self, outcome: Option<Outcome>) {
        match outcome {
            Some(Outcome::Hint(hint)) => self.hint = Some(hint),
            Some(_) => self.hint = None,
            None => {}
        }
    }

    fn study(&mut self, review: bool) -> Result<Reply> {
        self.change(|table| table.controller.take_help())?;
        let sitting = study(self.controller.save().clone(), review);
        Ok(Reply::go(create(&self.slot.store, &sitting)?))
    }

    fn actions(&self) -> Vec<Action> {
        let (controller, game) = (&self.controller, self.controller.game());
        let undo = Action::new("Undo", "undo", Command::Undo)
            .key("u")
            .enabled(controller.can_undo());
        if controller.next_player().is_none() {
            return vec![
                Action::new("Rematch", "rematch", Command::Rematch)
                    .key("n")
                    .primary(true),
                Action::new("Review", "review", Command::Review).enabled(!game.turns().is_empty()),
                undo,
                Action::download(),
            ];
        }
        let (shown, can_play) = (
            controller.shows_values(),
            controller.here_to_play().is_some(),
        );
        vec![
            undo,
            Action::new("Redo", "redo", Command::Redo)
                .key("r")
                .enabled(game.undone().len() > 0),
            Action::new("Hint", "hint", Command::Hint)
                .key("h")
                .enabled(can_play),
            Action::new("Values", "values", Command::Values { on: !shown })
                .key("v")
                .pressed(shown),
            Action::new("Analyze", "analysis", Command::Analyze),
            Action::resign(),
            Action::download(),
        ]
    }
}

/// This reads the whole history, so it waits for the end of the game.
fn rating_news(keeper: &Keeper, controller: &Controller) -> Option<String> {
    let is_over = controller.next_player().is_none();
    is_over.then(|| keeper.rating_news(controller))?
}

/// A game in which nobody has played yet.
pub fn new_game(controller: &Controller, pacing: Pacing) -> Sitting {
    let mut save = controller.save().clone();
    save.details.rated = controller.is_rated();
    Sitting::NewGame(save, pacing)
}

impl Table for GameTable {
    fn view(&self, _viewer: Option<Person>, _present: &[Person]) -> View {
        let (controller, own) = (&self.controller, self.own_side());
        let mut view = View::of_game(controller, own);
        for (side, shown) in Player::BOTH.into_iter().zip(&mut view.seats) {
            shown.detail = match controller.seats()[side.index()] {
                Seat::Level(level, _) => format!("Level {}", words::level_name(level)),
                // The coach calls the sides by their numbers.
                _ if own.is_some() => side.to_string(),
                _ => String::new(),
            };
        }
        let task = controller.task();
        (view.status.busy, view.valued) = (task.is_some(), controller.shows_values());
        if controller.here_to_play().is_some() {
            let position = controller.position();
            view.board
                .offer(position, controller.values().unwrap_or_default());
            if let Some(hint) = &self.hint {
                view.board.suggestion = Effect::of(position, hint.play);
                view.note(Some(words::outcome_in(
                    controller,
                    &Outcome::Hint(hint.clone()),
                )));
            }
        } else if let Some(task) = task {
            view.status.text = task.doing().to_owned();
        }
        view.subtitle = match (own, controller.is_rated()) {
            (None, _) => "Two players",
            (_, true) => "Rated game",
            (_, false) => "Unrated game",
        }
        .to_owned();
        view.note(self.rating_news.clone());
        view.actions = self.actions();
        view
    }

    fn play(&mut self, _from: Visitor, play: Play) -> Result<Reply> {
        let next = self.controller.next_player().context("the game is over")?;
        anyhow::ensure!(
            self.controller.here_to_play().is_some(),
            "it is the computer's turn"
        );
        self.apply(games::Command::Play(next, play))
    }

    fn command(&mut self, _from: Visitor, command: Command) -> Result<Reply> {
        match command {
            Command::Undo => self.apply(games::Command::Undo),
            Command::Redo => self.apply(games::Command::Redo),
            Command::Resign => {
                let side = self.own_side().or(self.controller.next_player());
                self.apply(games::Command::Resign(side.context("the game is over")?))
            }
            Command::Hint => self.change(|table| {
                let known = table.controller.ask_for_hint()?;
                table.note(known);
                Ok(())
            }),
            Command::Values { on } => self.change(|table| table.controller.show_values(on)),
            Command::Rematch => self.change(|table| {
                anyhow::ensure!(
                    table.controller.next_player().is_none(),
                    "this game is not over yet"
                );
                let (history, is_auto) = (table.slot.store.history(), table.pacing == Pacing::Auto);
                let next = history.rematch(&table.controller, is_auto);
                table.keeper.replace(&mut table.controller, next)
            }),
            Command::Review => self.study(true),
            Command::Analyze => self.study(false),
            Command::Download => Ok(Reply::download(self.controller.save())),
            _ => Err(not_here()),
        }
    }

    fn task(&self) -> Option<Task> {
        self.controller.task()
    }

    fn accept(&mut self, finding: Finding) -> Result<()> {
        let outcome = self.controller.accept(finding);
        self.note(outcome);
        self.keep()
    }

    fn is_stale(&self) -> bool {
        let stored = |id| self.slot.store.history().open(id);
        let differs = |save: gridwright_rules::Save| {
            save.game != *self.controller.game()
                || save.details.resigned != self.controller.resigned()
        };
        self.keeper
            .id()
            .is_some_and(|id| stored(id).map_or(true, differs))
    }
}
