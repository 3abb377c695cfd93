//! What a transport can do with an open board or map.

use anyhow::Result;
use jiff::Timestamp;

use super::job::{Job, Outcome};
use super::message::{ClientMessage, Navigation, ServerMessage};
use crate::friend::Person;
use crate::secret::Secret;
use crate::text::sentence;

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewer {
    /// Nobody, for a watcher. The owner is always the host.
    pub person: Option<Person>,
    /// Whether they have asked for their review of a friend game. They get it while that is over.
    pub in_review: bool,
}

/// What there is to say of a command, and where it leads.
pub type Answer = (Vec<String>, Option<Navigation>);

/// A board or a map, which all who have its address open share.
pub trait Screen {
    /// Whether this token holds the guest's seat.
    fn is_guest(&self, _token: Secret) -> bool {
        false
    }

    /// Gets ready for a viewer who has just connected.
    fn arrive(&mut self, viewer: Viewer, now: Timestamp) -> Result<()>;

    /// What a viewer sees, while these people are connected.
    fn view(&self, viewer: Viewer, present: &[Person], now: Timestamp) -> ServerMessage;

    /// Carries out a viewer's command. Every view may have changed afterwards.
    fn carry_out(
        &mut self,
        viewer: Viewer,
        message: ClientMessage,
        now: Timestamp,
    ) -> Result<Answer>;

    /// The same, with the answer as the page gets it.
    fn handle(&mut self, viewer: Viewer, message: ClientMessage, now: Timestamp) -> ServerMessage {
        match self.carry_out(viewer, message, now) {
            Ok((said, then)) => ServerMessage::Done { said, then },
            Err(cause) => ServerMessage::Refused {
                message: sentence(cause),
            },
        }
    }

    /// The search that a viewer needs now.
    fn job(&self, viewer: Viewer) -> Option<Job>;

    /// Takes in what a search found for a person.
    fn accept(&mut self, person: Person, outcome: Outcome, now: Timestamp);

    /// When [`Screen::refresh`] is due.
    fn deadline(&self) -> Option<Timestamp>;

    /// Catches up with the time and with other programs, and gives whether a view may have changed.
    /// After an error, which says why, there is nothing more to show.
    fn refresh(&mut self, now: Timestamp) -> Result<bool>;

    /// Says that nobody is looking any more. That stops the clocks, except between friends.
    fn close(&mut self, now: Timestamp);

    /// Whether it must stay open without viewers: a clock between friends is running, or there is
    /// work that could not be stored.
    fn must_stay_open(&self) -> bool;
}
