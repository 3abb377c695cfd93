//! What a review says of one play.

use gridwright_rules::{Play, Player, Position};

use super::ideas::Motif;
use super::marks::{Mark, given_away};
use super::reason::{Reason, Speaker};
use super::{Tactics, words};
use crate::{Choice, Value};

/// All that a review knows of one play.
pub struct Comment<'a> {
    pub position: &'a Position,
    pub player: Player,
    pub play: Play,
    pub value: Value,
    /// A clearly better play, if there was one.
    pub better: Option<&'a Choice>,
    /// The best play after it, unless the game ended.
    pub sequel: Option<&'a Choice>,
    /// The idea with which it wins, if that is new.
    pub idea: Option<Motif>,
}

impl Comment<'_> {
    /// Full sentences, or nothing for an unremarkable play.
    pub fn text(&self) -> String {
        let speaker = Speaker {
            position: self.position,
            player: self.player,
            play: self.play,
            addresses_player: false,
        };
        let mut reasons = self.deeds();
        let better = self.better.filter(|better| self.matters(better.value));
        reasons.extend(better.map(|b| Reason::Better(b.clone(), self.value)));
        speaker.say(&reasons)
    }

    /// Whether a better value is worth a sentence. A few plays more or less to a distant end are not.
    fn matters(&self, better: Value) -> bool {
        match (better, self.value) {
            (Value::Win(sooner), Value::Win(_)) | (Value::Loss(_), Value::Loss(sooner)) => {
                words::is_short(sooner) || Mark::of(given_away(better, self.value)).is_some()
            }
            _ => true,
        }
    }

    /// What the play did.
    fn deeds(&self) -> Vec<Reason> {
        let tactics = Tactics::of(self.position, self.player, self.play);
        let best = self.better.map(|better| better.value);
        let throws_away = best.is_some_and(|best| !matches!(best, Value::Loss(_)));
        if tactics.after.next_player().is_none() {
            vec![Reason::Ends(tactics.after)]
        } else if tactics
            .allowed
            .iter()
            .any(|win| tactics.faced.contains(win))
        {
            vec![Reason::Ignores(tactics.allowed)]
        } else if !tactics.allowed.is_empty() {
            vec![Reason::Allows(tactics.allowed)]
        } else if let (Value::Loss(plays), true) = (self.value, throws_away) {
            let proof = self.sequel.filter(|next| next.value.is_proved());
            let line = proof.map_or_else(Vec::new, |next| next.line.clone());
            vec![Reason::Refutation(plays, line)]
        } else if best == Some(Value::Win(1)) {
            Vec::new()
        } else {
            let is_double = matches!(self.idea, Some(Motif::DoubleThreat(..)));
            let attack = tactics.attack().filter(|_| !is_double);
            let idea = self
                .idea
                .clone()
                .map(|m| Reason::Idea(m, self.player, Vec::new()));
            [tactics.defence(), attack, idea]
                .into_iter()
                .flatten()
                .collect()
        }
    }
}
