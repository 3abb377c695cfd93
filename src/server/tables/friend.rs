//! A game between the owner and the friend who accepted its invitation. Everybody else watches.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridwright_app::friend::{Act, FriendGame, Offer, Person, words};
use gridwright_rules::{Play, Player};
use gridwright_store::web::{Journal, Record, Secret, WebStore};

use super::{Reply, Table, TableKey, not_here};
use crate::server::Shared;
use crate::server::auth::Visitor;
use crate::server::message::Command;
use crate::server::view::{Action, Invitation, Question, View};

const NO_HELP: &str = "hints, values and reviews are off until the game is over";

pub struct FriendTable {
    shared: Arc<Shared>,
    invitation: Secret,
    journal: Journal,
}

fn person(record: &Record, visitor: Visitor) -> Option<Person> {
    match visitor {
        Visitor::Owner(_) => Some(Person::Host),
        Visitor::Guest(seat) if record.guest == Some(seat) => Some(Person::Guest),
        _ => None,
    }
}

/// The table on which a visitor may review a friend game.
pub fn review_key(store: &WebStore, invitation: Secret, visitor: Visitor) -> Result<TableKey> {
    let record = store.friend_game(invitation)?;
    let person = person(&record, visitor).context("only its two players can review this game")?;
    ensure!(record.game.is_over(), NO_HELP);
    Ok(TableKey::Review(invitation, person, record.game.round()))
}

/// Refuses help on a round once the next has begun, or while it is still being played.
pub fn check_reviewable(record: &Record, round: usize) -> Result<()> {
    ensure!(record.game.is_over(), NO_HELP);
    ensure!(
        record.game.round() == round,
        "a later game has ended, so reload the page"
    );
    Ok(())
}

impl FriendTable {
    pub(super) fn open(shared: &Arc<Shared>, invitation: Secret) -> Result<Self> {
        Ok(Self {
            journal: shared.store.journal(invitation)?,
            shared: shared.clone(),
            invitation,
        })
    }

    fn game(&self) -> &FriendGame {
        &self.journal.record().game
    }

    fn player(&self, visitor: Visitor) -> Result<Person> {
        self.person(visitor)
            .context("you are watching, so you cannot do that")
    }

    fn act(&mut self, person: Person, act: &Act, seat: Option<Secret>) -> Result<Reply> {
        ensure!(!self.is_stale(), "this game has been deleted");
        self.journal.act(person, act, seat)?;
        self.shared.archivist.update(self.invitation);
        Ok(Reply::Changed)
    }

    fn actions(&self, person: Person) -> Vec<Action> {
        let game = self.game();
        let offer = |label: &str, icon, offer: Offer| {
            Action::new(label, icon, Command::Offer { offer })
                .enabled(game.can_offer(person, offer))
        };
        let has_plays = !game.controller().game().turns().is_empty();
        let mut actions = match game.is_over() {
            true => vec![
                offer("Rematch", "rematch", Offer::Rematch).primary(true),
                Action::new("Review", "review", Command::Review).enabled(has_plays),
            ],
            false => vec![
                offer("Take back", "undo", Offer::TakeBack),
                Action::resign(),
            ],
        };
        actions.push(Action::download());
        actions
    }

    fn question(&self, viewer: Person) -> Option<Question> {
        let (asker, offer) = self.game().offer().filter(|&(asker, _)| asker != viewer)?;
        let answer = |label: &str, icon, agrees| {
            Action::new(label, icon, Command::Answer { offer, agrees }).primary(agrees)
        };
        Some(Question {
            text: words::question(self.game(), asker, offer),
            actions: vec![
                answer("Decline", "close", false),
                answer("Accept", "check", true),
            ],
        })
    }
}

impl Table for FriendTable {
    fn person(&self, visitor: Visitor) -> Option<Person> {
        person(self.journal.record(), visitor)
    }

    fn view(&self, viewer: Option<Person>, present: &[Person]) -> View {
        let (game, controller) = (self.game(), self.game().controller());
        let own = viewer.map(|viewer| game.side(viewer));
        let mut view = View::of_game(controller, own);
        view.at = format!("{}-{}", game.rewinds(), view.at);
        view.status.text = words::standing(game, viewer);
        if !game.has_begun() {
            view.status.notes.clear();
        }
        view.note(words::remark(game, viewer));
        for (side, seat) in Player::BOTH.into_iter().zip(&mut view.seats) {
            let (person, connected) = (game.person(side), present.contains(&game.person(side)));
            seat.detail = words::presence(game, person, viewer, connected).to_owned();
            seat.active &= game.has_begun();
            seat.connected = (viewer != Some(person)).then_some(connected);
        }
        match viewer {
            Some(viewer) if game.has_begun() => {
                view.actions = self.actions(viewer);
                view.question = self.question(viewer);
                if controller.next_player() == own {
                    view.offer(controller.position());
                }
            }
            Some(_) => {
                let (link, note) = self.shared.site.invitation(self.invitation);
                view.invitation = Some(Invitation::new(link, note));
                view.discs.clear();
            }
            None => {
                view.joining = (!game.has_begun()).then(|| words::invitation(game));
                view.discs.clear();
            }
        }
        view
    }

    fn play(&mut self, from: Visitor, play: Play) -> Result<Reply> {
        self.act(self.player(from)?, &Act::Play(play), None)
    }

    fn command(&mut self, from: Visitor, command: Command) -> Result<Reply> {
        if let Command::Join { name, seat } = command {
            if self.person(from).is_some() || self.person(Visitor::Guest(seat)).is_some() {
                return Ok(Reply::Unchanged);
            }
            return self.act(Person::Guest, &Act::Sit(name), Some(seat));
        }
        let person = self.player(from)?;
        let act = match command {
            Command::Resign => Act::Resign,
            Command::Offer { offer } => Act::Offer(offer),
            Command::Answer { offer, agrees } => Act::Answer(offer, agrees),
            Command::Download => return Ok(Reply::download(self.game().controller().save())),
            Command::Review | Command::Analyze | Command::Hint | Command::Values { .. } => {
                ensure!(self.game().is_over(), NO_HELP);
                return Ok(Reply::go(format!("friend/{}/review", self.invitation)));
            }
            _ => return Err(not_here()),
        };
        self.act(person, &act, None)
    }

    fn is_stale(&self) -> bool {
        let record = self.journal.record();
        self.shared.store.end_if_deleted(self.invitation, record)
    }

    /// The journal holds all there is, and closing it lets another server open it.
    fn linger(&self) -> Duration {
        Duration::ZERO
    }
}
