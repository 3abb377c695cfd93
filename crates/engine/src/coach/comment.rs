//! What a review says of one play.

use gridwright_rules::{Column, Disc, Play, Player, Status};

use super::ideas::Idea;
use super::reason::{Cause, Reason, Variation};
use super::tactics::Tactics;
use super::words::{self, Names};
use crate::Value;

/// A play or two more or less to an end that is further off than this is not worth a sentence.
const SHORT_WIN: u32 = 6;

/// One play, and what its players are called.
pub struct Comment<'a> {
    pub tactics: &'a Tactics,
    pub value: Value,
    pub names: Names,
}

impl Comment<'_> {
    /// What a marked play allowed or missed, and what the better one does. `keepers` are the
    /// columns that keep the result, if they are known.
    pub fn marked(
        &self,
        better: Variation,
        explanation: Option<&(Reason, Cause)>,
        keepers: &[Column],
    ) -> String {
        let mut sentences = match explanation {
            Some((reason, cause)) => self.cause(reason, cause, better.value),
            None => vec![self.no_idea(better.value)],
        };
        let tells_better = explanation.is_some_and(|(r, _)| r.line[0] != self.tactics.turn.play);
        if !keepers.is_empty() {
            sentences.push(self.keepers(keepers, better.value));
        } else if !tells_better {
            sentences.extend(self.instead(better, explanation));
        }
        words::paragraph(sentences)
    }

    /// What a play without a mark did, or nothing if it is unremarkable. `idea` is the one with
    /// which it wins, if that is new.
    pub fn unmarked(&self, better: Option<Variation>, idea: Option<&Idea>) -> String {
        let matters = |better: &Variation| match (better.value, self.value) {
            (Value::Win(sooner), Value::Win(_)) | (Value::Loss(_), Value::Loss(sooner)) => {
                sooner <= SHORT_WIN
            }
            _ => true,
        };
        let instead = better.filter(matters).map(|b| self.instead(b, None));
        words::paragraph([self.facts(idea), instead.unwrap_or_default()].concat())
    }

    fn players(&self) -> (Player, Player) {
        let player = self.tactics.turn.player;
        (player, player.opponent())
    }

    fn tie(&self) -> &'static str {
        self.tactics.before.rules().variant().tie_word()
    }

    fn facts(&self, idea: Option<&Idea>) -> Vec<String> {
        let (tactics, (player, opponent)) = (self.tactics, self.players());
        let (other, others) = (self.names.of(opponent), self.names.whose(opponent));
        let (unblocked, allowed) = (tactics.unblocked(), words::ways(&tactics.allowed));
        let only = match tactics.after.status() {
            Status::Won(winner) if winner == player => {
                let span = words::span(&tactics.after, winner);
                format!("It wins, with a line {span}.")
            }
            Status::Won(winner) => {
                let span = words::span(&tactics.after, winner);
                format!("It completes {others} line, {span}.")
            }
            Status::Tie => format!("It ends the game in a {}.", self.tie()),
            _ if !unblocked.is_empty() => {
                let ways = words::ways(&unblocked);
                format!("It does not stop {others} threat to win {ways}.")
            }
            _ if allowed.is_empty() => return self.merits(idea),
            _ if tactics.faced.is_empty() => format!("It lets {other} win {allowed}."),
            _ => format!("It stops {others} threat, but opens another win {allowed}."),
        };
        vec![only]
    }

    fn merits(&self, idea: Option<&Idea>) -> Vec<String> {
        let (tactics, (player, opponent)) = (self.tactics, self.players());
        let mut sentences = Vec::new();
        if tactics.blocks() {
            let (others, ways) = (self.names.whose(opponent), words::ways(&tactics.faced));
            sentences.push(format!("It stops {others} threat to win {ways}."));
        }
        if let Some(idea) = idea {
            let method = self.names.method(idea, player, tactics.before.rules());
            sentences.push(format!("It wins with {}: {method}", words::idea(idea)));
        } else if !tactics.made.is_empty() {
            let ways = words::ways(&tactics.made);
            sentences.push(format!("It threatens to win {ways}."));
        }
        sentences
    }

    fn cause(&self, reason: &Reason, cause: &Cause, better: Value) -> Vec<String> {
        let (tactics, names, (player, opponent)) = (self.tactics, self.names, self.players());
        let (mover, other, others) = (names.of(player), names.of(opponent), names.whose(opponent));
        let own = if player == names.you { "your" } else { "its" };
        let Play { disc, column } = tactics.turn.play;
        let allowed = words::ways(&tactics.allowed);
        vec![match cause {
            Cause::Idea(idea) => return self.idea(reason, idea, better),
            Cause::NewThreat(maker) => self.new_threat(reason, maker),
            Cause::Special(special) => self.special(reason, special, better),
            Cause::MissedWin => {
                let way = words::ways(&reason.line);
                let missed = format!("{mover} could have won on the spot {way}.");
                match allowed.is_empty() {
                    true => missed,
                    false => format!("{missed} Now {other} can win {allowed}."),
                }
            }
            Cause::MissedBlock(wins) => format!(
                "{mover} left {others} threat open, so {other} can now win {}.",
                words::ways(wins)
            ),
            Cause::UnderThreat => format!(
                "{mover} played under {others} threat in column {column}, so {other} can now win \
                 on top of that disc."
            ),
            Cause::WastedThreat => format!(
                "{mover} played under {own} own threat in column {column}, so {other} can block it."
            ),
            Cause::Backfire => match allowed.is_empty() {
                true => format!("{mover} completed {others} line with {own} {disc} disc."),
                false => {
                    format!("{mover} opened a win for {other} {allowed} with {own} {disc} disc.")
                }
            },
            Cause::WastedDisc => {
                let why = match tactics.removed(player) > tactics.removed(opponent) {
                    true => format!(", and it cost {mover} more discs than {other}"),
                    false if !tactics.has_effect() => ", and it moved no other disc".to_owned(),
                    false => " where none was needed".to_owned(),
                };
                format!("{mover} spent {}{why}.", words::a_disc(disc))
            }
        }]
    }

    /// What the play allowed or missed, as the start of a sentence, if that is proved.
    fn outcome(&self, reason: &Reason, wins: bool, better: Value) -> String {
        let (player, opponent) = self.players();
        let (mover, other) = (self.names.of(player), self.names.of(opponent));
        match (reason.player == player, self.value) {
            (true, _) if !wins => format!("{mover} missed a {}", self.tie()),
            (false, _) if !wins => format!("This lets {other} hold the {}", self.tie()),
            (true, Value::Win(_)) => format!("{mover} missed a quicker win"),
            (true, _) => format!("{mover} missed a win"),
            (false, _) if matches!(better, Value::Loss(_)) => {
                format!("This lets {other} win sooner")
            }
            (false, _) => format!("This lets {other} force a win"),
        }
    }

    fn idea(&self, reason: &Reason, idea: &Idea, better: Value) -> Vec<String> {
        let first = usize::from(reason.player != self.tactics.turn.player);
        let (outcome, name) = (self.outcome(reason, idea.wins(), better), words::idea(idea));
        let start = words::play(reason.line[first]);
        if reason.after == first + 1 {
            let rules = self.tactics.before.rules();
            let method = self.names.method(idea, reason.player, rules);
            let lead = match reason.line[first].disc {
                Disc::Ordinary => format!("After a disc in {start}"),
                _ => format!("After {start}"),
            };
            return vec![
                format!("{outcome} with {name}."),
                format!("{lead}, {method}"),
            ];
        }
        let loser = self.names.of(reason.player.opponent());
        let end = match idea {
            Idea::Zugzwang(_) => format!(", which leaves {loser} without a safe play"),
            Idea::FollowUp(plan) if !plan.threats.is_empty() => {
                format!(", which leaves {loser} without a safe play as the grid fills")
            }
            Idea::FollowUp(_) => ", where each disc is answered in the same column".to_owned(),
            _ => String::new(),
        };
        vec![
            format!("{outcome}, starting with {start}."),
            format!("Best play leads to {name}{end}."),
        ]
    }

    fn special(&self, reason: &Reason, special: &Tactics, better: Value) -> String {
        let (player, _) = self.players();
        let first = usize::from(reason.player != player);
        let (disc, effect) = (words::play(special.turn.play), self.names.effect(special));
        let outcome = self.outcome(reason, true, better);
        let is_proved = match reason.player == player {
            true => matches!(better, Value::Win(_)),
            false => matches!(self.value, Value::Loss(_)),
        };
        let (mover, start) = (self.names.of(player), words::play(reason.line[first]));
        match (reason.after == first + 1, is_proved, first) {
            (true, .., 1) if special.wins() || !is_proved => format!("This lets {disc} {effect}."),
            (true, true, _) => format!("{outcome}: {disc} can {effect}."),
            (true, false, _) => format!("{mover} missed a stronger play: {disc} can {effect}."),
            (false, true, _) => {
                format!("{outcome}, starting with {start}. Later {disc} can {effect}.")
            }
            (false, false, 0) => {
                format!("{mover} missed a stronger play, {start}. Later {disc} can {effect}.")
            }
            (false, false, _) => format!("This allows {start}, and later {disc} can {effect}."),
        }
    }

    fn new_threat(&self, reason: &Reason, maker: &Tactics) -> String {
        let (player, name) = (self.tactics.turn.player, self.names.of(reason.player));
        let first = usize::from(reason.player != player);
        let threat = match &maker.made[..] {
            [] => format!("a threat in {}", reason.cells[0]),
            wins => format!("a threat to win {}", words::ways(wins)),
        };
        let how = if reason.after == first + 1 {
            "by playing"
        } else {
            "starting with"
        };
        let start = words::play(reason.line[first]);
        match first {
            0 => format!("{name} missed the chance to make {threat}, {how} {start}."),
            _ => format!("This lets {name} make {threat}, {how} {start}."),
        }
    }

    fn no_idea(&self, better: Value) -> String {
        let (_, opponent) = self.players();
        let loss = match (better, self.value) {
            (Value::Win(_), Value::Win(_)) => "makes the win slower".to_owned(),
            (Value::Loss(_), Value::Loss(_)) => "loses sooner".to_owned(),
            (_, Value::Loss(_)) => format!("lets {} force a win", self.names.of(opponent)),
            (Value::Win(_), _) => "gives up a forced win".to_owned(),
            _ => "looks weak".to_owned(),
        };
        format!("This {loss}, but no simple idea explains why.")
    }

    fn keepers(&self, keepers: &[Column], best: Value) -> String {
        let result = if best == Value::Tie {
            self.tie()
        } else {
            "win"
        };
        let verb = if keepers.len() == 1 { "keeps" } else { "keep" };
        format!(
            "Only {} {verb} the {result}.",
            words::columns(keepers, "and")
        )
    }

    /// What the better play does, and what that is worth.
    fn instead(&self, better: Variation, explanation: Option<&(Reason, Cause)>) -> Vec<String> {
        let (position, play) = (&self.tactics.before, better.line[0]);
        let (tactics, name) = (Tactics::of(position, play), words::play(play));
        let wins = matches!(better.value, Value::Win(_));
        let idea = wins.then(|| Idea::of(position, play)).flatten();
        if let Some(idea) = idea.filter(Idea::wins) {
            let method = self
                .names
                .method(&idea, tactics.turn.player, position.rules());
            let idea = words::idea(&idea);
            return vec![format!("Instead, {name} wins with {idea}: {method}")];
        }
        let result = match better.value {
            Value::Win(plays) => words::wins_in(plays),
            Value::Tie => format!("holds the {}", self.tie()),
            Value::Loss(_) => "holds out longer".to_owned(),
            Value::Estimate(_) if matches!(self.value, Value::Loss(_)) => {
                "keeps the game open".to_owned()
            }
            Value::Estimate(_) => "looks stronger".to_owned(),
        };
        if tactics.has_effect() {
            let effect = self.names.effect(&tactics);
            return vec![format!("Instead, {name} {result}: it can {effect}.")];
        }
        let elsewhere = play.column != self.tactics.turn.play.column;
        let takes_reply =
            |reason: &Reason| reason.line.get(1).map(|p| p.column) == Some(play.column);
        let deed = match (explanation, tactics.new_threat()) {
            _ if tactics.blocks() => "blocks the threat".to_owned(),
            (Some((_, Cause::UnderThreat)), _) if elsewhere => {
                "keeps out of that column".to_owned()
            }
            (Some((_, Cause::WastedThreat)), _) if elsewhere => "keeps the threat".to_owned(),
            (Some((_, Cause::WastedDisc)), _) => "saves that disc".to_owned(),
            (Some((reason, _)), _) if elsewhere && takes_reply(reason) => {
                "gets there first".to_owned()
            }
            (_, Some(cell)) => format!("makes a threat in {cell},"),
            _ => return vec![format!("Instead, {name} {result}.")],
        };
        let name = match (play.disc, self.tactics.turn.play.disc) {
            (Disc::Ordinary, played) if played != Disc::Ordinary => {
                format!("an ordinary disc in {name}")
            }
            _ => name,
        };
        vec![format!("Instead, {name} {deed} and {result}.")]
    }
}
