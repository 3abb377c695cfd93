//! The games that one invitation leads to, as a function of what the two people did and when.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::{Play, Player, Save, Score};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::command::Offer;
use crate::game::GameState;
use crate::secret::Secret;
use crate::target::Id;
use crate::text::printable;

/// The most characters in a player's name.
const LONGEST_NAME: usize = 24;
/// How the names of these games begin in the history.
pub(super) const COPY_PREFIX: &str = "friend-";

/// One of the two people. Unlike a side, it stays the same in a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Person {
    /// The one who sent the invitation.
    Host,
    /// The one who accepted it.
    Guest,
}

impl Person {
    /// The host, and then the guest.
    pub const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a person can do. Journals store it in this form, so no name may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Act {
    /// The name may be empty. A guest is known by their `seat` token from then on.
    Sit {
        name: String,
        seat: Option<Secret>,
    },
    FreeSeat,
    Play(Play),
    Resign,
    AskTakeBack,
    AnswerTakeBack(bool),
    OfferRematch,
    AnswerRematch(bool),
}

/// A series of games between two people at different screens.
#[derive(Clone, Debug)]
pub struct Series {
    /// The name of its games in the history, to which the round is added.
    name: String,
    /// The game that is being played, or has just ended.
    pub(super) game: GameState,
    /// The time that its clocks go by. It starts at zero, and passes only while the server runs.
    pub(super) time: Timestamp,
    host_side: Player,
    guest: Option<Secret>,
    /// The offer that waits for an answer, and the last one that was declined in this position.
    pub(super) offer: Option<(Person, Offer)>,
    pub(super) declined: Option<(Person, Offer)>,
    /// Which game this is, counted from 1.
    pub(super) round: usize,
    pub(super) take_backs: usize,
}

impl Series {
    pub(super) fn new(name: String, empty: Save, host_side: Player) -> Self {
        Self {
            name,
            game: GameState::new(empty),
            time: Timestamp::UNIX_EPOCH,
            host_side,
            guest: None,
            offer: None,
            declined: None,
            round: 1,
            take_backs: 0,
        }
    }

    /// The token of the browser that holds the guest's seat.
    pub fn guest(&self) -> Option<Secret> {
        self.guest
    }

    /// The side that a person plays in this game.
    pub fn side(&self, person: Person) -> Player {
        match person {
            Person::Host => self.host_side,
            Person::Guest => self.host_side.opponent(),
        }
    }

    /// Whether this game has ended.
    pub fn is_over(&self) -> bool {
        self.game.next_player().is_none()
    }

    /// The name of this game in the history.
    pub fn copy_id(&self) -> Result<Id> {
        format!("{COPY_PREFIX}{}-{}", self.name, self.round).parse()
    }

    /// This game as one person keeps it. There, only the opponent has a name.
    pub fn copy_for(&self, person: Person) -> Save {
        let (mut save, side) = (self.game.save.clone(), self.side(person));
        save.details.series = Score::default();
        save.details.names[side.index()] = None;
        save.details.names[side.opponent().index()].get_or_insert_with(|| "a friend".to_owned());
        save
    }

    /// Lets the time pass, which ends the game if the running clock reaches zero.
    pub(super) fn advance(&mut self, time: Timestamp) {
        self.time = self.time.max(time);
        if self.game.tick(self.time) {
            (self.offer, self.declined) = (None, None);
        }
    }

    /// Carries out an act. The error of a refused one names the cause.
    pub(super) fn act(&mut self, person: Person, act: &Act) -> Result<()> {
        let side = self.side(person);
        match *act {
            Act::Sit { ref name, seat } => return self.sit(person, name.trim(), seat),
            _ if self.guest.is_none() => {
                bail!("the game begins when your friend accepts the invitation")
            }
            Act::FreeSeat => {
                ensure!(person == Person::Host, "only the host can free the seat");
                self.game.pause(self.time);
                ensure!(!self.is_over(), "the game is over");
                self.game.save.details.names[side.opponent().index()] = None;
                self.guest = None;
            }
            Act::Play(play) => {
                ensure!(
                    self.game.next_player() != Some(side.opponent()),
                    "it is not your turn"
                );
                self.game.play(play, self.time)?;
            }
            Act::Resign => self.game.resign(side, self.time)?,
            // Two people who offer a rematch at the same moment have agreed to one.
            Act::OfferRematch if self.offer == Some((person.other(), Offer::Rematch)) => {
                return self.answer(person, Offer::Rematch, true);
            }
            Act::OfferRematch => return self.ask(person, Offer::Rematch),
            Act::AskTakeBack => return self.ask(person, Offer::TakeBack),
            Act::AnswerRematch(agrees) => return self.answer(person, Offer::Rematch, agrees),
            Act::AnswerTakeBack(agrees) => return self.answer(person, Offer::TakeBack, agrees),
        }
        // An offer is about the position in which it was made.
        (self.offer, self.declined) = (None, None);
        Ok(())
    }

    fn sit(&mut self, person: Person, name: &str, seat: Option<Secret>) -> Result<()> {
        ensure!(
            self.guest.is_none(),
            "somebody else has taken the seat, so you are watching"
        );
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            "a name may have at most {LONGEST_NAME} characters"
        );
        ensure!(printable(name) == name, "a name must be one line of text");
        let side = self.side(person);
        self.game.save.details.names[side.index()] = (!name.is_empty()).then(|| name.to_owned());
        self.guest = seat;
        self.game.resume(self.time);
        Ok(())
    }

    /// How many turns stay if a person's last play is taken back.
    pub(super) fn take_back_point(&self, person: Person) -> Result<usize> {
        let mut turns = self.game.save.game.turns().iter();
        let last = turns.rposition(|turn| turn.player == self.side(person));
        last.context("you have no play to take back")
    }

    pub(super) fn check_offer(&self, person: Person, offer: Offer) -> Result<()> {
        match offer {
            _ if self.offer.is_some() => bail!("an offer is still waiting for its answer"),
            Offer::Rematch => ensure!(self.is_over(), "this game is not over yet"),
            Offer::TakeBack => {
                ensure!(!self.is_over(), "the game is over");
                self.take_back_point(person)?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, person: Person, offer: Offer) -> Result<()> {
        self.check_offer(person, offer)?;
        (self.offer, self.declined) = (Some((person, offer)), None);
        Ok(())
    }

    fn answer(&mut self, person: Person, offer: Offer, agrees: bool) -> Result<()> {
        let asker = person.other();
        let waiting = self.offer.take_if(|waiting| *waiting == (asker, offer));
        ensure!(waiting.is_some(), "no such offer waits for your answer");
        match (offer, agrees) {
            (_, false) => self.declined = waiting,
            (Offer::TakeBack, true) => {
                self.game.rewind(self.take_back_point(asker)?, self.time);
                self.take_backs += 1;
            }
            (Offer::Rematch, true) => {
                (self.game, self.host_side) = (self.game.rematch(), self.host_side.opponent());
                self.round += 1;
            }
        }
        Ok(())
    }
}
