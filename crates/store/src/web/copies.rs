//! The copies of friend games in the history. The journal is the original, and they follow it.

use anyhow::Result;
use gridwright_app::study::GameId;
use gridwright_rules::Save;

use super::{Record, Secret, WebStore};
use crate::history::undated;

/// One game of a series, and its copy as the history holds it.
struct Round {
    id: GameId,
    found: Save,
    /// Whether the game ever stood as the copy does. If not, the owner has played on in the copy.
    is_unchanged: bool,
    latest: Save,
}

impl Round {
    /// A copy in which the owner has played on from where the friends stopped lacks nothing.
    fn is_behind(&self) -> bool {
        let (found, latest) = (&self.found, &self.latest);
        let is_ahead = !self.is_unchanged
            && latest.details.resigned.is_none()
            && found.game.turns().starts_with(latest.game.turns());
        found != latest && !is_ahead
    }
}

impl WebStore {
    /// Brings the copies of a series up to date. A copy that was deleted stays deleted, and one
    /// that the owner has played on in the terminal is kept as a game of its own. It tells whether
    /// anything had to be written.
    pub fn update_copies(&self, invitation: Secret) -> Result<bool> {
        let history = self.history();
        let mut rounds: Vec<Option<Round>> = Vec::new();
        Record::replay(&self.journal_text(invitation)?, |record| {
            let latest = record.game.host_copy();
            if rounds.len() < record.game.round() {
                rounds.push(record.copy_id().ok().and_then(|id| {
                    Some(Round {
                        found: undated(history.open(&id).ok()?),
                        id,
                        is_unchanged: false,
                        latest: latest.clone(),
                    })
                }));
            }
            if let Some(Some(copy)) = rounds.last_mut() {
                copy.is_unchanged |= copy.found == latest;
                copy.latest = latest;
            }
        })?;
        let mut behind = rounds.into_iter().flatten().collect::<Vec<_>>();
        behind.retain(Round::is_behind);
        for copy in &behind {
            if !copy.is_unchanged {
                history.add(&copy.found)?;
            }
            history.update(&copy.id, &copy.found, &copy.latest)?;
        }
        Ok(!behind.is_empty())
    }
}
