//! The best play, and why.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Column, Disc, Play, Position};

use super::ideas::{self, Idea};
use super::reason::Reason;
use super::tactics::Tactics;
use super::words::{self, Names};
use crate::{Analysis, Engine, PlayValue, Value};

/// An idea is looked for among so many plays of the expected line.
const LONGEST_LINE: usize = 11;

/// The best play, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// Full sentences that name the play and say why, to the player whose turn it is.
    pub reason: String,
    /// How the game is expected to go on, from `play`.
    pub line: Vec<Play>,
    /// The idea that `reason` names, if it names one.
    pub idea: Option<Reason>,
}

impl Engine {
    /// The best play of [`Engine::analysis`] and why, unless the game is over or `cancel` is set.
    pub fn hint(&mut self, position: &Position, cancel: &AtomicBool) -> Option<Hint> {
        Some(self.analysis(position, cancel)?.hint(position))
    }
}

impl Analysis {
    /// Its best play and why. This needs no further search, and so agrees with its values.
    ///
    /// # Panics
    /// If the best play is not legal in `position`, which must be the one that was analysed.
    pub fn hint(&self, position: &Position) -> Hint {
        let (best, tactics) = (&self.best, Tactics::of(position, self.best.play));
        let (player, line) = (
            tactics.turn.player,
            &best.line[..best.line.len().min(LONGEST_LINE)],
        );
        let idea = match best.value {
            Value::Win(2..) => ideas::in_line(position, line, player).into_iter().next(),
            Value::Loss(2..) => ideas::in_line(position, line, player.opponent())
                .into_iter()
                .next(),
            Value::Tie => Idea::of(position, best.play).map(|idea| (1, idea)),
            _ => None,
        };
        let wording = Wording {
            analysis: self,
            tactics: &tactics,
            names: Names {
                you: player,
                against_computer: false,
            },
        };
        Hint {
            play: best.play,
            value: best.value,
            reason: words::paragraph(wording.sentences(idea.as_ref())),
            line: best.line.clone(),
            idea: idea.map(|(after, idea)| Reason::of_idea(position, &best.line, after, &idea)),
        }
    }
}

/// Chooses what is worth saying of the best play.
struct Wording<'a> {
    analysis: &'a Analysis,
    tactics: &'a Tactics,
    names: Names,
}

impl Wording<'_> {
    fn sentences(&self, idea: Option<&(usize, Idea)>) -> Vec<String> {
        let (tactics, best) = (self.tactics, &self.analysis.best);
        let (player, opponent) = (tactics.turn.player, tactics.turn.player.opponent());
        let mut sentences = vec![self.advice()];
        let is_at_hand = matches!(idea, Some((1, _)));
        if !tactics.allowed.is_empty() {
            let ways = words::ways(&tactics.allowed);
            sentences.push(format!("{opponent} can then win {ways}."));
        } else if tactics.has_effect() {
            sentences.push(format!("It will {}.", self.names.effect(tactics)));
        } else if tactics.blocks() && !tactics.wins() {
            let ways = words::ways(&tactics.faced);
            sentences.push(format!("It stops {opponent}'s threat to win {ways}."));
        }
        if matches!(best.value, Value::Win(1) | Value::Loss(0 | 1)) {
            return sentences;
        }
        if !is_at_hand && !tactics.has_effect() {
            sentences.extend(match &tactics.made[..] {
                [] => tactics
                    .new_threat()
                    .map(|cell| format!("It leaves you one disc short of a line, at {cell}.")),
                wins => Some(format!("It threatens to win {}.", words::ways(wins))),
            });
        }
        if !is_at_hand && !matches!(best.value, Value::Loss(_)) {
            sentences.extend(self.warning());
        }
        if let Some((_, idea)) = idea {
            let (name, meaning) = (words::idea(idea), idea.theme().meaning());
            sentences.push(match best.value {
                _ if is_at_hand => {
                    let method = self.names.method(idea, player, tactics.before.rules());
                    format!("The idea is {name}: {method} {meaning}")
                }
                Value::Loss(_) => format!("For {opponent}, best play leads to {name}. {meaning}"),
                _ => format!("Best play leads to {name}. {meaning}"),
            });
        }
        sentences.extend(self.outlook());
        sentences
    }

    fn advice(&self) -> String {
        let Tactics { turn, after, .. } = self.tactics;
        let (play, opponent) = (
            after.rules().variant().notation(turn.play),
            turn.player.opponent(),
        );
        match self.analysis.best.value {
            Value::Win(1) => {
                let span = words::span(after, turn.player);
                format!("Play {play}: it wins on the spot, with a line {span}.")
            }
            Value::Win(plays) => {
                let wins = words::wins_in(plays);
                format!("Play {play}: it {wins}, whatever {opponent} does.")
            }
            Value::Loss(0 | 1) => format!("Play {play}, though nothing saves the game."),
            Value::Loss(plays) => format!(
                "Play {play}: it is your best try, but with perfect play {opponent} {}.",
                words::wins_in(plays)
            ),
            Value::Tie | Value::Estimate(_) => format!("Play {play}."),
        }
    }

    /// What is wrong with the other plays.
    fn warning(&self) -> Option<String> {
        let others = self.analysis.plays.get(1..).filter(|o| !o.is_empty())?;
        if others.iter().all(|p| matches!(p.value, Value::Loss(_))) {
            return Some("Every other play loses.".to_owned());
        }
        let cannot_win = |p: &PlayValue| matches!(p.value, Value::Loss(_) | Value::Tie);
        if matches!(self.analysis.best.value, Value::Win(_)) && others.iter().all(cannot_win) {
            return Some("No other play wins.".to_owned());
        }
        let is_trap = |p: &&PlayValue| p.play.disc == Disc::Ordinary && p.value == Value::Loss(1);
        let traps = others.iter().filter(is_trap);
        let traps: Vec<Column> = traps.map(|p| p.play.column).collect();
        let disc = match self.tactics.before.rules().discs().count() {
            1 => "A disc",
            _ => "An ordinary disc",
        };
        let (columns, opponent) = (words::columns(&traps, "or"), self.names.you.opponent());
        (self.tactics.faced.is_empty() && !traps.is_empty())
            .then(|| format!("{disc} in {columns} would let {opponent} win at once."))
    }

    /// A tie or an estimate, in words.
    fn outlook(&self) -> Option<String> {
        let (value, depth) = (self.analysis.best.value, self.analysis.best.depth);
        Some(match value {
            Value::Win(_) | Value::Loss(_) => return None,
            Value::Tie => format!(
                "With best play on both sides the game is a {}.",
                self.tactics.before.rules().variant().tie_word()
            ),
            _ if depth == 1 => format!("At a glance your position {value}."),
            _ => format!(
                "Nothing is proved, but {} plays ahead your position {value}.",
                words::number(depth as usize)
            ),
        })
    }
}
