//! A series of games between two people at different screens: its seats, its offers and its wording.
//!
//! Everything that happens is an [`Act`] of the host or the guest, so the list of acts is all that
//! has to be stored.

#[cfg(test)]
mod tests;
pub mod words;

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::{Game, Play, Player, Rules, Save};
use serde::{Deserialize, Serialize};

use crate::games::{Command, Controller, Seat};
use crate::text::printable;

/// The most characters in a player's name.
pub const LONGEST_NAME: usize = 24;

/// One of the two people. Unlike a side, it stays the same in a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Person {
    /// The one who sent the invitation.
    Host,
    /// The one who accepted it.
    Guest,
}

impl Person {
    /// The other person.
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// Something that happens only if both people agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    /// The last play of the person who asks is taken back, with any reply to it.
    TakeBack,
    /// Another game is played, in which the other person starts.
    Rematch,
}

/// What a person can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// Takes their seat, under a name that may be empty.
    Sit(String),
    /// Makes a play.
    Play(Play),
    /// Gives up the game.
    Resign,
    /// Makes an offer.
    Offer(Offer),
    /// Accepts or declines the other person's offer.
    Answer(Offer, bool),
}

/// The games that one invitation leads to.
///
/// ```
/// use gridwright_app::friend::{Act, FriendGame, Person};
/// use gridwright_rules::{Player, Rules, Variant};
///
/// let mut game = FriendGame::new(Rules::standard(Variant::Connect4), Player::Two);
/// game.act(Person::Host, &Act::Sit("Ada".into()))?;
/// game.act(Person::Guest, &Act::Sit("Ben".into()))?;
/// assert!(game.act(Person::Host, &Act::Play("4".parse()?)).is_err());
/// game.act(Person::Guest, &Act::Play("4".parse()?))?;
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FriendGame {
    controller: Controller,
    host_side: Player,
    seated: Vec<Person>,
    offer: Option<(Person, Offer)>,
    /// The offers that were declined in this position. They cannot be made again, so nobody can nag.
    declined: Vec<(Person, Offer)>,
    rematches: usize,
    take_backs: usize,
}

impl FriendGame {
    /// A game in which nobody has sat down yet.
    pub fn new(rules: Rules, host_side: Player) -> Self {
        Self {
            controller: Controller::seated(Game::new(rules), [Seat::Elsewhere; 2]),
            host_side,
            seated: Vec::new(),
            offer: None,
            declined: Vec::new(),
            rematches: 0,
            take_backs: 0,
        }
    }

    /// The game that is being played, or has just ended.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// The side that a person plays in this game.
    pub fn side(&self, person: Person) -> Player {
        match person {
            Person::Host => self.host_side,
            Person::Guest => self.host_side.opponent(),
        }
    }

    /// The person who plays a side in this game.
    pub fn person(&self, side: Player) -> Person {
        match side == self.host_side {
            true => Person::Host,
            false => Person::Guest,
        }
    }

    /// Whether both seats are taken.
    pub fn has_begun(&self) -> bool {
        self.seated.len() == 2
    }

    /// Whether this game has ended.
    pub fn is_over(&self) -> bool {
        self.controller.next_player().is_none()
    }

    /// Which game of the series this is, counted from 1.
    pub fn round(&self) -> usize {
        self.rematches + 1
    }

    /// How often the grid has gone back. With the position, it tells each moment from all others.
    pub fn rewinds(&self) -> usize {
        self.rematches + self.take_backs
    }

    /// The offer that waits for an answer, and who made it.
    pub fn offer(&self) -> Option<(Person, Offer)> {
        self.offer
    }

    /// Whether a person may make an offer now.
    pub fn can_offer(&self, person: Person, offer: Offer) -> bool {
        self.check_offer(person, offer).is_ok()
    }

    /// This game as the host's history keeps it. There, only the opponent has a name.
    pub fn host_copy(&self) -> Save {
        let mut save = self.controller.save().clone();
        let names = &mut save.details.names;
        names[self.host_side.index()] = None;
        names[self.side(Person::Guest).index()].get_or_insert_with(|| "a friend".to_owned());
        save
    }

    /// Carries out an act. A refused one changes nothing, and its error names the cause.
    pub fn act(&mut self, person: Person, act: &Act) -> Result<()> {
        let (side, is_sitting_down) = (self.side(person), matches!(act, Act::Sit(_)));
        ensure!(
            self.has_begun() || is_sitting_down,
            "the game begins when your friend accepts the invitation"
        );
        match *act {
            Act::Sit(ref name) => self.sit(person, name),
            Act::Play(play) => {
                let next = self.controller.next_player();
                ensure!(next != Some(side.opponent()), "it is not your turn");
                self.change(Command::Play(side, play))
            }
            Act::Resign => self.change(Command::Resign(side)),
            // Two people who offer a rematch at the same moment have agreed to one.
            Act::Offer(Offer::Rematch) if self.offer == Some((person.other(), Offer::Rematch)) => {
                self.answer(person, Offer::Rematch, true)
            }
            Act::Offer(offer) => {
                self.check_offer(person, offer)?;
                self.offer = Some((person, offer));
                Ok(())
            }
            Act::Answer(offer, agrees) => self.answer(person, offer, agrees),
        }
    }

    fn sit(&mut self, person: Person, name: &str) -> Result<()> {
        let name = name.trim();
        ensure!(
            !self.seated.contains(&person),
            "somebody else has taken the seat, so you are watching"
        );
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            "a name may have at most {LONGEST_NAME} characters"
        );
        ensure!(printable(name) == name, "a name must be one line of text");
        if !name.is_empty() {
            self.controller.name(self.side(person), name);
        }
        self.seated.push(person);
        Ok(())
    }

    fn check_offer(&self, person: Person, offer: Offer) -> Result<()> {
        let mut turns = self.controller.game().turns().iter();
        match offer {
            _ if self.offer.is_some() => bail!("an offer is still waiting for its answer"),
            _ if self.declined.contains(&(person, offer)) => bail!("your friend has declined that"),
            Offer::Rematch => ensure!(self.is_over(), "this game is not over yet"),
            Offer::TakeBack => {
                ensure!(!self.is_over(), "the game is over");
                let has_played = turns.any(|turn| turn.player == self.side(person));
                ensure!(has_played, "you have no play to take back");
            }
        }
        Ok(())
    }

    fn answer(&mut self, person: Person, offer: Offer, agrees: bool) -> Result<()> {
        let asker = person.other();
        let waiting = self.offer.take_if(|waiting| *waiting == (asker, offer));
        let waiting = waiting.context("no such offer waits for your answer")?;
        match (offer, agrees) {
            (_, false) => self.declined.push(waiting),
            (Offer::TakeBack, true) => {
                self.change(Command::TakeBack(self.side(asker)))?;
                self.change(Command::AnswerTakeBack(self.side(person), true))?;
                self.take_backs += 1;
            }
            (Offer::Rematch, true) => {
                self.controller = self.controller.rematch();
                self.host_side = self.host_side.opponent();
                self.declined.clear();
                self.rematches += 1;
            }
        }
        Ok(())
    }

    /// Changes the game, which ends all offers about the position that it leaves.
    fn change(&mut self, command: Command) -> Result<()> {
        self.controller.apply(command)?;
        self.offer = None;
        self.declined.clear();
        Ok(())
    }
}
