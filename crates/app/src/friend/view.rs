//! What a friend game shows. The viewer is one of its two people, or else a watcher.

use jiff::Timestamp;
use serde::Serialize;

use super::FriendController;
use super::series::Person;
use crate::command::{Command, Offer};
use crate::view::{Action, View};
use crate::words::{self, Names, YOUR_TURN};

/// What a friend game shows beside its board, or beside a player's review of it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FriendView {
    /// Whether the guest's seat is taken.
    pub has_begun: bool,
    /// Whether the viewer has no seat.
    pub is_watching: bool,
    /// Whether each side is connected, unless it is the viewer's.
    pub connected: [Option<bool>; 2],
    /// What a visitor who may take the free seat is told.
    pub joining: Option<String>,
    /// The other player's offer, and its answers.
    pub question: Option<(String, Vec<Action>)>,
}

impl FriendController {
    fn name(&self, person: Person) -> String {
        let names = Names::formal(&self.series.game.save);
        names.of(self.series.side(person)).to_owned()
    }

    /// The game as a viewer sees it.
    pub fn view(&self, viewer: Option<Person>, now: Timestamp) -> View {
        let (series, has_begun) = (&self.series, self.series.guest().is_some());
        let mut view = series
            .game
            .view(viewer.map(|viewer| series.side(viewer)), self.time(now));
        view.at = format!("{}.{}-{}", series.round, series.take_backs, view.at);
        view.can_play &= has_begun && viewer.is_some();
        view.seats
            .iter_mut()
            .for_each(|seat| seat.active &= has_begun);
        let status = match viewer {
            Some(_) if !has_begun => Some("Waiting for your friend"),
            None if !has_begun => Some("The seat is free"),
            _ => view.can_play.then_some(YOUR_TURN),
        };
        view.status = status.map_or(view.status, str::to_owned);
        if let Some(clock) = series.game.save.details.clock {
            view.subtitle = format!("Clock {}", clock.control);
        }
        match viewer {
            _ if !has_begun => view.notes.clear(),
            None => view.notes.push("You are watching.".to_owned()),
            Some(viewer) => {
                view.notes.splice(0..0, self.own_offer(viewer));
                view.actions = self.actions(viewer);
            }
        }
        view
    }

    /// Adds to the view of the game, or of a review, who is there and what they ask.
    pub fn surround(
        &self,
        view: &mut View,
        viewer: Option<Person>,
        present: &[Person],
    ) -> FriendView {
        let (has_begun, mut connected) = (self.series.guest().is_some(), [None; 2]);
        for person in Person::BOTH {
            let (index, is_here) = (self.series.side(person).index(), present.contains(&person));
            connected[index] = (viewer != Some(person)).then_some(is_here);
            view.seats[index].name = self.name(person);
            view.seats[index].detail = match person {
                _ if viewer == Some(person) => "You",
                Person::Guest if !has_begun => "Not here yet",
                _ if is_here => "Connected",
                _ => "Disconnected",
            }
            .to_owned();
        }
        FriendView {
            has_begun,
            is_watching: viewer.is_none(),
            connected,
            joining: (viewer.is_none() && !has_begun).then(|| self.invitation_text()),
            question: viewer.and_then(|viewer| self.question(viewer)),
        }
    }

    fn invitation_text(&self) -> String {
        let (save, host) = (&self.series.game.save, self.series.side(Person::Host));
        let variant = save.game.rules().variant();
        let game = match save.details.clock {
            Some(clock) => format!("{variant}, with a {} clock", clock.control),
            None => variant.to_string(),
        };
        match save.details.names[host.index()] {
            Some(_) => format!("{} invites you to play {game}", self.name(Person::Host)),
            None => format!("You are invited to play {game}"),
        }
    }

    /// What became of the viewer's own offer.
    fn own_offer(&self, viewer: Person) -> Option<String> {
        let (asker, offer) = self.series.offer.or(self.series.declined)?;
        let other = self.name(viewer.other());
        let noun = match offer {
            Offer::TakeBack => "take-back",
            Offer::Rematch => "rematch",
        };
        let when = if self.must_wait(viewer, offer) {
            " in a few seconds"
        } else {
            ""
        };
        (asker == viewer).then(|| match self.series.offer {
            Some(_) => format!("You have asked {other} for a {noun}."),
            None => format!("{other} declined the {noun}. You can ask again{when}."),
        })
    }

    fn question(&self, viewer: Person) -> Option<(String, Vec<Action>)> {
        let (asker, offer) = self.series.offer.filter(|&(asker, _)| asker != viewer)?;
        let (name, game) = (self.name(asker), &self.series.game.save.game);
        let named =
            |index: usize| words::named_play(game.rules().variant(), game.turns()[index].play);
        let text = match offer {
            Offer::Rematch => format!("{name} offers a rematch."),
            Offer::TakeBack => {
                let kept = self.series.take_back_point(asker).ok()?;
                let also = match game.turns().len() - kept - 1 {
                    0 => String::new(),
                    1 => format!(" Your reply, {}, goes too.", named(kept + 1)),
                    count => format!(" Your {count} plays since then go too."),
                };
                format!(
                    "{name} asks to take back their last play, {}.{also}",
                    named(kept)
                )
            }
        };
        let answer =
            |label, agrees| Action::new(label, Command::Answer { offer, agrees }).primary(agrees);
        Some((text, vec![answer("Decline", false), answer("Accept", true)]))
    }

    fn actions(&self, person: Person) -> Vec<Action> {
        let offer = |label, offer| {
            let is_open =
                self.series.check_offer(person, offer).is_ok() && !self.must_wait(person, offer);
            Action::new(label, Command::Offer { offer }).enabled(is_open)
        };
        let download = Action::new("Download", Command::Download);
        if self.series.is_over() {
            let has_plays = !self.series.game.save.game.turns().is_empty();
            let review = Action::new("Review", Command::Review).enabled(has_plays);
            return vec![
                offer("Rematch", Offer::Rematch).primary(true),
                review,
                download,
            ];
        }
        let resign =
            Action::new("Resign", Command::Resign).confirm(Some("Give up this game?".into()));
        let mut actions = vec![offer("Take back", Offer::TakeBack), resign, download];
        if person == Person::Host {
            let guest = self.name(Person::Guest);
            let question = format!(
                "Take the seat from {guest}? The next to accept the link plays on from here."
            );
            actions.push(Action::new("Free the seat", Command::FreeSeat).confirm(Some(question)));
        }
        actions
    }
}
