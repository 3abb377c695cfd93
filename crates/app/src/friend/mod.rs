//! A series of games between two people at different screens, which anybody with its link can watch.
//!
//! An act is stored before it counts, since the other player will act on it.

mod invitations;
mod journal;
mod series;
mod view;

use anyhow::{Context, Result, bail, ensure};
use jiff::{SignedDuration, Timestamp};

pub use self::invitations::Invitations;
pub use self::journal::replay;
use self::series::Act;
pub use self::series::{Person, Series};
pub use self::view::FriendView;
use crate::command::{Command, Offer};
use crate::controller::not_here;
use crate::secret::Secret;
use crate::session::DOUBLE_TAP;
use crate::storage::Lock;

/// How often a running clock is stored. A killed server gives back at most this much time.
const CHECKPOINT: SignedDuration = SignedDuration::from_secs(2);
/// A server that misses its checkpoints for this long was suspended, which counts as being down.
const SUSPENDED: SignedDuration = SignedDuration::from_secs(15);
/// The least time between two writes of the history's copy, which costs far more than the journal.
const COPY_INTERVAL: SignedDuration = SignedDuration::from_secs(5);
/// How long a declined offer cannot be made again, so that nobody can nag.
const ASK_AGAIN: SignedDuration = SignedDuration::from_secs(10);

/// A series that is open for play. Only one server can have it open.
pub struct FriendController {
    invitations: Invitations,
    invitation: Secret,
    series: Series,
    /// When the series' own time was last brought up to date, and when somebody last acted.
    seen: Timestamp,
    acted: Timestamp,
    /// When the history's copy is to be written, if it is behind, and the earliest time for that.
    copy_due: Option<Timestamp>,
    next_copy: Timestamp,
    /// When a declined offer may be made again.
    ask_again: Option<Timestamp>,
    _lock: Lock,
}

impl FriendController {
    /// Opens a series. Its clocks go on from where they were last stored.
    pub fn open(invitations: &Invitations, invitation: Secret, now: Timestamp) -> Result<Self> {
        Ok(Self {
            _lock: invitations.lock(invitation)?,
            series: invitations.read(invitation)?,
            invitations: invitations.clone(),
            invitation,
            seen: now,
            acted: Timestamp::MIN,
            // A kill may have left the copy behind.
            copy_due: Some(now),
            next_copy: now,
            ask_again: None,
        })
    }

    /// The secret of its link.
    pub fn invitation(&self) -> Secret {
        self.invitation
    }

    /// The games so far.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Whether a clock is running, so that it must stay open although nobody is looking.
    pub fn is_timed(&self) -> bool {
        self.series.game.deadline().is_some()
    }

    /// When [`Self::refresh`] is due.
    pub fn deadline(&self) -> Timestamp {
        let flag = self.series.game.deadline();
        let flag = flag.map(|flag| self.seen + flag.duration_since(self.series.time));
        let due = [flag, self.copy_due, self.ask_again].into_iter().flatten();
        due.fold(self.seen + CHECKPOINT, Timestamp::min)
    }

    /// The series' own time, which leaves out the time when the server was not running.
    fn time(&self, now: Timestamp) -> Timestamp {
        let passed = now.as_millisecond() - self.seen.as_millisecond();
        let passed = SignedDuration::from_millis(passed);
        match self.is_timed() && passed.is_positive() && passed < SUSPENDED {
            true => self.series.time + passed,
            false => self.series.time,
        }
    }

    /// Lets the time pass, and gives whether the view has changed. It fails once the game is deleted.
    pub fn refresh(&mut self, now: Timestamp) -> Result<bool> {
        self.invitations.check_link(self.invitation, &self.series)?;
        let (was_timed, time) = (self.is_timed(), self.time(now));
        let was_suspended = was_timed && now.duration_since(self.seen) >= SUSPENDED;
        let has_passed = time > self.series.time;
        self.series.advance(time);
        self.seen = now;
        if has_passed {
            // The next line that is stored carries the time too, so a failure loses nothing.
            let _ = self
                .invitations
                .append(self.invitation, &journal::line(None, time)?);
        }
        let flag_fell = was_timed && self.series.is_over();
        if flag_fell || self.copy_due.is_some_and(|due| due <= now) {
            self.update_copies(now);
        }
        Ok(self.ask_again.take_if(|due| *due <= now).is_some() || flag_fell || was_suspended)
    }

    /// Stores all that is still due, before it is dropped.
    pub fn close(&mut self, now: Timestamp) {
        self.copy_due = self.copy_due.map(|_| now);
        // A deleted game has nothing to store.
        let _ = self.refresh(now);
    }

    fn update_copies(&mut self, now: Timestamp) {
        let updated = self.invitations.update_copies(self.invitation, now);
        self.next_copy = now + COPY_INTERVAL;
        self.copy_due = updated.is_err().then_some(self.next_copy);
    }

    /// Carries out a command that was chosen in the view named `at`, by a player or a watcher. A
    /// refused one changes nothing, and one that is sent again after a lost answer does nothing.
    pub fn answer(
        &mut self,
        from: Option<Person>,
        at: &str,
        command: Command,
        now: Timestamp,
    ) -> Result<()> {
        self.invitations.check_link(self.invitation, &self.series)?;
        let flag = self.series.game.deadline();
        if flag.is_some_and(|flag| flag <= self.time(now)) {
            self.refresh(now)?;
        }
        if let Command::Join { name, seat } = command {
            if from.is_some() || self.series.guest() == Some(seat) {
                return Ok(());
            }
            let seat = Some(seat);
            return self.act(Person::Guest, &Act::Sit { name, seat }, now);
        }
        let person = from.context("you are watching, so you cannot do that")?;
        let (series, side) = (&self.series, self.series.side(person));
        let is_this_game = at.starts_with(&format!("{}.", series.round));
        let act = match command {
            // The opponent may have played meanwhile, which makes no difference to these.
            Command::Resign if is_this_game => match series.game.save.details.resigned {
                Some(loser) if loser == side => return Ok(()),
                _ => Act::Resign,
            },
            Command::FreeSeat => Act::FreeSeat,
            Command::Offer { offer } if series.offer == Some((person, offer)) => return Ok(()),
            _ if !self.view(from, now).awaits(at, &command)? => return Ok(()),
            Command::Play { play } => {
                // After a pass it is the same player's turn, so a double tap would be legal.
                let last = series.game.save.game.turns().last();
                let repeats =
                    last.is_some_and(|t| (t.player, t.play.column) == (side, play.column));
                if repeats
                    && now.duration_since(self.acted) < DOUBLE_TAP
                    && series.game.next_player() == Some(side)
                {
                    return Ok(());
                }
                Act::Play(play)
            }
            Command::Offer { offer } => {
                ensure!(
                    !self.must_wait(person, offer),
                    "your friend has just declined that"
                );
                match offer {
                    Offer::TakeBack => Act::AskTakeBack,
                    Offer::Rematch => Act::OfferRematch,
                }
            }
            Command::Answer { offer, agrees } => match offer {
                Offer::TakeBack => Act::AnswerTakeBack(agrees),
                Offer::Rematch => Act::AnswerRematch(agrees),
            },
            Command::Hint | Command::Values { .. } | Command::Analyze | Command::Review => {
                bail!("hints, values and reviews are off until the game is over")
            }
            _ => return Err(not_here()),
        };
        self.act(person, &act, now)
    }

    fn must_wait(&self, person: Person, offer: Offer) -> bool {
        self.ask_again.is_some() && self.series.declined == Some((person, offer))
    }

    fn act(&mut self, person: Person, act: &Act, now: Timestamp) -> Result<()> {
        let mut next = self.series.clone();
        next.advance(self.time(now));
        next.act(person, act)?;
        // A link works only while its latest game is in the history, so a rematch goes there first.
        if next.round != self.series.round {
            let put =
                (self.invitations.history).put(&next.copy_id()?, &next.copy_for(Person::Host), now);
            ensure!(put.is_ok(), "the server could not store the next game");
        }
        let line = journal::line(Some((person, act)), next.time)?;
        self.invitations.append(self.invitation, &line)?;
        let can_wait = matches!(act, Act::Play(_)) && !next.is_over();
        self.copy_due = Some(if can_wait { self.next_copy } else { now });
        self.ask_again = next.declined.map(|_| now + ASK_AGAIN);
        (self.series, self.seen, self.acted) = (next, now, now);
        Ok(())
    }
}
