//! The screens with a board. Each turns the page's commands into those of `app`, stores what
//! changed, and says what to draw.

mod analysis;
mod editor;
pub mod friend;
pub mod game;
mod puzzles;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use gridwright_app::friend::Person;
use gridwright_app::study::GameId;
use gridwright_app::task::{Finding, Task};
use gridwright_rules::{Play, Save};
use gridwright_store::web::{Secret, Sitting, WebStore};

use self::analysis::AnalysisTable;
use self::friend::FriendTable;
use self::game::GameTable;
use self::puzzles::PuzzleTable;
use super::Shared;
use super::auth::Visitor;
use super::message::{Command, News};
use super::view::View;

/// Which table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TableKey {
    /// One of the owner's.
    Own(GameId),
    Friend(Secret),
    /// One person's review of a round of a friend game.
    Review(Secret, Person, usize),
}

/// What a command did.
pub enum Reply {
    Changed,
    Unchanged,
    /// The table has changed, but could not be stored.
    NotStored(anyhow::Error),
    /// There is something for the sender alone.
    Tell(News),
}

impl Reply {
    /// The reply to a change, given how storing it went.
    fn stored(result: Result<()>) -> Self {
        result.map_or_else(Self::NotStored, |()| Self::Changed)
    }

    fn go(to: String) -> Self {
        Self::Tell(News::Go { to })
    }

    fn download(save: &Save) -> Self {
        let time = jiff::Zoned::now().strftime("%Y%m%d-%H%M%S");
        Self::Tell(News::File {
            name: format!("{}-{time}.json", save.game.rules().variant().id()),
            text: save.to_json(),
        })
    }
}

/// A screen with a board. Only visitors who were admitted to it reach it.
pub trait Table {
    /// Who a visitor is here, unless they only watch.
    fn person(&self, _visitor: Visitor) -> Option<Person> {
        Some(Person::Host)
    }

    /// What a person or a watcher sees, while these people are connected.
    fn view(&self, viewer: Option<Person>, present: &[Person]) -> View;

    /// Makes a play that was chosen in the present view.
    fn play(&mut self, from: Visitor, play: Play) -> Result<Reply>;

    /// Carries out any other command. A refused one changes nothing.
    fn command(&mut self, from: Visitor, command: Command) -> Result<Reply>;

    /// What the engine should be working on now.
    fn task(&self) -> Option<Task> {
        None
    }

    /// Takes in what the engine found, and stores what that changes.
    fn accept(&mut self, _finding: Finding) -> Result<()> {
        Ok(())
    }

    /// Whether another program has changed what is stored, so that it must be opened again.
    fn is_stale(&self) -> bool {
        false
    }

    /// How long it stays open without visitors, so that the engine's work survives a reload.
    fn linger(&self) -> Duration {
        Duration::from_secs(120)
    }
}

/// Opens a table as it is stored.
pub fn open(shared: &Arc<Shared>, key: &TableKey) -> Result<Box<dyn Table>> {
    let store = shared.store.clone();
    let name = match *key {
        TableKey::Friend(invitation) => {
            return Ok(Box::new(FriendTable::open(shared, invitation)?));
        }
        TableKey::Review(invitation, person, round) => {
            return Ok(Box::new(AnalysisTable::of_friend_game(
                store, invitation, person, round,
            )?));
        }
        TableKey::Own(ref name) => name.clone(),
    };
    let sitting = store.table(&name)?;
    let slot = Slot {
        store,
        name,
        sitting,
    };
    Ok(match slot.sitting {
        Sitting::NewGame(..) | Sitting::KeptGame(..) => Box::new(GameTable::open(slot)?),
        Sitting::Analysis { .. } => Box::new(AnalysisTable::open(slot)?),
        Sitting::Puzzles { .. } => Box::new(PuzzleTable::open(slot)?),
    })
}

/// Stores a new table of the owner's, and gives its address on the page.
pub fn create(store: &WebStore, sitting: &Sitting) -> Result<String> {
    let name = format!("{:.12}", Secret::fresh()?.to_string()).parse()?;
    store.keep_table(&name, sitting)?;
    Ok(format!("table/{name}"))
}

/// A new analysis board, on which the game may be reviewed.
pub fn study(save: Save, review: bool) -> Sitting {
    Sitting::Analysis {
        save,
        cursor: None,
        review,
    }
}

/// A table's file, and what it holds.
struct Slot {
    store: WebStore,
    name: GameId,
    sitting: Sitting,
}

impl Slot {
    fn keep(&mut self, sitting: Sitting) -> Result<()> {
        if sitting != self.sitting {
            self.store.keep_table(&self.name, &sitting)?;
            self.sitting = sitting;
        }
        Ok(())
    }
}

fn not_here() -> anyhow::Error {
    anyhow!("that cannot be done on this screen")
}
