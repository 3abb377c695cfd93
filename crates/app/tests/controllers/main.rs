//! The controllers, on a store in memory and a clock that the tests move.

mod analysis;
mod clocks;
mod coach;
mod games;
mod history;
mod page_map;
mod puzzles;

use std::sync::atomic::AtomicBool;

use gridwright_app::command::Command;
use gridwright_app::controller::{Controller, Event, Reply, Then};
use gridwright_app::history::History;
use gridwright_app::new_game::Settings;
use gridwright_app::notation;
use gridwright_app::session::Session;
use gridwright_app::storage::MemoryStorage;
use gridwright_app::target::Target;
use gridwright_app::view::View;
use gridwright_engine::{Effort, Engine};
use gridwright_rules::{Game, Level, Rules, Variant};
use jiff::{SignedDuration, Timestamp};

const C4: Variant = Variant::Connect4;
const WIN: &str = "1 2 1 2 1 2 1";

fn game(variant: Variant, plays: &str) -> Game {
    let rules = Rules::standard(variant);
    match plays {
        "" => Game::new(rules),
        _ => notation::read(rules, plays).unwrap(),
    }
}

fn play(text: &str) -> Command {
    let play = text.parse().unwrap();
    Command::Play { play }
}

fn for_two(variant: Variant) -> Settings {
    Settings {
        computer: false,
        ..Settings::standard(variant)
    }
}

fn against_easy(variant: Variant) -> Settings {
    Settings {
        level: Level::Easy.into(),
        ..Settings::standard(variant)
    }
}

fn said(reply: &Reply) -> String {
    let text = |event: &Event| match event {
        Event::Said(text) | Event::Refused(text) => Some(text.clone()),
        _ => None,
    };
    Vec::from_iter(reply.events.iter().filter_map(text)).join(" ")
}

/// One running copy of the program.
struct User {
    storage: MemoryStorage,
    history: History,
    session: Session,
    now: Timestamp,
    engine: Engine,
}

impl User {
    fn on(storage: &MemoryStorage, target: Target, now: Timestamp) -> Self {
        let history = History::new(storage.clone());
        Self {
            storage: storage.clone(),
            session: Session::open(&history, target, now).unwrap(),
            history,
            now,
            engine: Engine::new(Effort::default().with_nodes(20_000)),
        }
    }

    fn new(target: Target) -> Self {
        let now = "2027-01-01T12:00:00Z".parse().unwrap();
        Self::on(&MemoryStorage::default(), target, now)
    }

    fn playing(settings: Settings) -> Self {
        Self::new(settings.target(&History::new(MemoryStorage::default()), 1))
    }

    /// Another copy of the program on the same store, a minute later.
    fn open(&self, target: Target) -> Self {
        Self::on(
            &self.storage,
            target,
            self.now + SignedDuration::from_mins(1),
        )
    }

    /// The same board after a restart, by way of a table as the page keeps it.
    fn restarted(&self) -> Self {
        let name = "tab".parse().unwrap();
        let target = self.session.target();
        self.history.keep_table(&name, &target).unwrap();
        self.open(self.history.table(&name).unwrap())
    }

    fn follow(&mut self, command: Command) -> Self {
        let Some(Then::Open(target)) = self.send(command).then else {
            panic!("it opens nothing");
        };
        self.open(*target)
    }

    fn wait(&mut self, millis: i64) -> &mut Self {
        self.now += SignedDuration::from_millis(millis);
        self
    }

    fn send(&mut self, command: Command) -> Reply {
        self.session.apply(command, self.now).unwrap()
    }

    fn refusal(&mut self, command: Command) -> String {
        let refused = self.session.apply(command, self.now);
        refused.unwrap_err().to_string()
    }

    fn plays(&mut self, plays: &str) -> &mut Self {
        for text in plays.split(' ') {
            self.send(play(text));
        }
        self
    }

    fn think(&mut self) -> &mut Self {
        while let Some(task) = self.session.task() {
            let finding = task.finish(&mut self.engine, &AtomicBool::new(false));
            self.session.accept(finding.unwrap(), self.now);
        }
        self
    }

    /// Makes the plays in turn, and hands the computer's to it as findings.
    fn script(&mut self, plays: &str) -> &mut Self {
        for text in plays.split(' ') {
            let view = self.view();
            if view.can_play {
                self.send(play(text));
            } else {
                let position = view.game.position().clone();
                let finding = gridwright_app::task::Finding::Play(position, text.parse().unwrap());
                self.session.accept(finding, self.now);
            }
        }
        self
    }

    fn view(&self) -> View {
        self.session.view(self.now)
    }

    fn line(&self) -> String {
        notation::line(&self.view().game)
    }

    fn notes(&self) -> String {
        self.view().notes.join(" ")
    }

    /// Each game of the history: its plays, its result and whether it is rated.
    fn games(&self) -> Vec<(usize, String, bool)> {
        let games = self.history.list().games.into_iter();
        let brief = games.map(|e| (e.save.game.turns().len(), e.result(), e.save.details.rated));
        let mut games: Vec<_> = brief.collect();
        games.sort();
        games
    }
}
