//! The stored invitations, and their games' copies in the history.
//!
//! The journal is the original, and the copies follow it. A link works for as long as its latest
//! game is in the history, so whatever deletes that game also ends the link.

use anyhow::{Context, Result, anyhow};
use gridwright_rules::{Clock, Game, Save};
use jiff::Timestamp;

use super::journal;
use super::series::{Act, COPY_PREFIX, Person, Series};
use crate::fault::bad_input;
use crate::history::History;
use crate::new_game::Settings;
use crate::secret::Secret;
use crate::storage::Lock;
use crate::target::Id;

const FOLDER: &str = "web/friends";
/// The most invitations whose links work.
const MOST_INVITATIONS: usize = 1000;

fn journal_key(invitation: Secret) -> String {
    format!("{FOLDER}/{invitation}.jsonl")
}

fn lock_key(invitation: Secret) -> String {
    format!("{FOLDER}/{invitation}.lock")
}

/// The invitations that are stored beside a history. Each is named by the secret of its link.
#[derive(Clone, Debug)]
pub struct Invitations {
    pub(super) history: History,
}

/// One game of a series, and its copy in the history.
struct Round {
    id: Id,
    found: Save,
    /// Whether the game ever stood as the copy does. If not, the owner has played on in the copy.
    is_unchanged: bool,
    latest: Save,
}

impl Invitations {
    /// The invitations beside a history.
    pub fn new(history: History) -> Self {
        Self { history }
    }

    /// Every invitation.
    pub fn all(&self) -> Vec<Secret> {
        let names = self.history.storage.list(FOLDER).unwrap_or_default();
        let secret = |name: &String| name.strip_suffix(".jsonl")?.parse().ok();
        names.iter().filter_map(secret).collect()
    }

    /// Stores a new series with its host seated. The seed settles who starts, if that is open.
    pub fn create(
        &self,
        invitation: Secret,
        settings: &Settings,
        name: String,
        seed: u64,
        now: Timestamp,
    ) -> Result<()> {
        let mut empty = Save::new(Game::new(settings.rules), None);
        empty.details.clock = settings.clock.map(Clock::new);
        let series = format!("{}-{seed:010x}", now.strftime("%Y%m%d-%H%M%S"));
        let header = journal::header(series, &empty, settings.first.own_side(seed))?;
        let sit = Act::Sit { name, seat: None };
        let sit = journal::line(Some((Person::Host, &sit)), Timestamp::UNIX_EPOCH)?;
        let text = format!("{header}\n{sit}\n");
        let series =
            journal::replay(&text, |_| ()).map_err(|cause| bad_input(cause.root_cause()))?;
        self.make_room(now)?;
        self.history
            .put(&series.copy_id()?, &series.copy_for(Person::Host), now)?;
        self.history.storage.write(&journal_key(invitation), &text)
    }

    /// At the limit, this ends the link of the finished game that was played longest ago.
    fn make_room(&self, now: Timestamp) -> Result<()> {
        let mut all = self.all();
        if all.len() < MOST_INVITATIONS {
            return Ok(());
        }
        let stat = |invitation| self.history.storage.stat(&journal_key(invitation));
        all.sort_by_cached_key(|&invitation| stat(invitation).map(|stat| stat.modified));
        for invitation in all {
            if self.read(invitation).is_ok_and(|series| series.is_over())
                && let Ok(_lock) = self.lock(invitation)
            {
                self.update_copies(invitation, now)?;
                return self.end(invitation);
            }
        }
        Err(bad_input(format_args!(
            "there are {MOST_INVITATIONS} unfinished friend games, which is the limit: delete one from the history"
        )))
    }

    /// Reads a series without opening it for play.
    pub fn read(&self, invitation: Secret) -> Result<Series> {
        let series = journal::replay(&self.text(invitation)?, |_| ());
        let series = series.context("this game's file is damaged")?;
        self.check_link(invitation, &series).map(|()| series)
    }

    /// Refuses a link whose game has been deleted, and removes its journal.
    pub(super) fn check_link(&self, invitation: Secret, series: &Series) -> Result<()> {
        let exists = |key: String| self.history.storage.stat(&key).is_some();
        if exists(series.copy_id()?.key()) && exists(journal_key(invitation)) {
            return Ok(());
        }
        // The link is refused even if the journal cannot be removed.
        let _ = self.end(invitation);
        Err(bad_input(
            "the host has deleted this game, so its link no longer works",
        ))
    }

    /// The invitation whose latest game has this name in the history.
    pub fn of_game(&self, id: &Id) -> Option<Secret> {
        let (series, _round) = id.as_str().strip_prefix(COPY_PREFIX)?.rsplit_once('-')?;
        self.all().into_iter().find(|&invitation| {
            let latest = || self.read(invitation)?.copy_id();
            self.text(invitation)
                .is_ok_and(|text| text.contains(series))
                && latest().is_ok_and(|latest| latest == *id)
        })
    }

    /// Ends an invitation. Its games stay in the history.
    pub fn end(&self, invitation: Secret) -> Result<()> {
        self.history.storage.remove(&journal_key(invitation))?;
        self.history.storage.remove(&lock_key(invitation))
    }

    /// Keeps other servers from writing a journal.
    pub(super) fn lock(&self, invitation: Secret) -> Result<Lock> {
        self.text(invitation)?;
        let lock = self.history.storage.try_lock(&lock_key(invitation))?;
        lock.context("another running server has this game open")
    }

    pub(super) fn append(&self, invitation: Secret, line: &str) -> Result<()> {
        // The cause names the file, which is no business of a guest's.
        let stored = self.history.storage.append(&journal_key(invitation), line);
        stored.map_err(|_| anyhow!("the server could not store that, so it was not done"))
    }

    fn text(&self, invitation: Secret) -> Result<String> {
        let text = self.history.storage.read(&journal_key(invitation))?;
        text.ok_or_else(|| {
            bad_input("this link leads to no game: it is incomplete, or the game has been deleted")
        })
    }

    /// Brings the copies of a series up to date. A copy that was deleted stays deleted, and one
    /// that the owner has played on in the terminal is kept as a game of its own.
    pub(super) fn update_copies(&self, invitation: Secret, now: Timestamp) -> Result<()> {
        let mut rounds: Vec<Option<Round>> = Vec::new();
        journal::replay(&self.text(invitation)?, |series| {
            let latest = series.copy_for(Person::Host);
            if rounds.len() < series.round {
                rounds.push(series.copy_id().ok().and_then(|id| {
                    let (found, latest) = (self.history.open(&id).ok()?, latest.clone());
                    Some(Round {
                        id,
                        found,
                        is_unchanged: false,
                        latest,
                    })
                }));
            }
            if let Some(Some(round)) = rounds.last_mut() {
                round.is_unchanged |=
                    round.found.game == latest.game && round.found.status() == latest.status();
                round.latest = latest;
            }
        })?;
        for round in rounds.iter().flatten() {
            let (found, latest) = (&round.found, &round.latest);
            // A copy in which the owner has played on from where the friends stopped lacks nothing.
            let is_ahead = !round.is_unchanged
                && latest.details.resigned.is_none()
                && found.game.turns().starts_with(latest.game.turns());
            if found != latest && !is_ahead {
                if !round.is_unchanged {
                    self.history.add(found, now)?;
                }
                self.history.update(&round.id, found, latest, now)?;
            }
        }
        Ok(())
    }
}
