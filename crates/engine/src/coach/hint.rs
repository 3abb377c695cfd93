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
        let player = tactics.turn.player;
        let line = &best.line[..best.line.len().min(LONGEST_LINE)];
        let first_idea = |winner| ideas::in_line(position, line, winner).into_iter().next();
        let idea = match best.value {
            Value::Win(2..) => first_idea(player),
            Value::Loss(2..) => first_idea(player.opponent()),
            Value::Tie => Idea::of(position, best.play).map(|idea| (1, idea)),
            _ => None,
        };
        Hint {
            play: best.play,
            value: best.value,
            reason: words::paragraph(self.sentences(&tactics, idea.as_ref())),
            line: best.line.clone(),
            idea: idea.map(|(after, idea)| Reason::of_idea(position, &best.line, after, &idea)),
        }
    }

    /// Chooses what is worth saying of the best play.
    fn sentences(&self, tactics: &Tactics, idea: Option<&(usize, Idea)>) -> Vec<String> {
        let (player, opponent) = (tactics.turn.player, tactics.turn.player.opponent());
        let names = Names {
            you: player,
            against_computer: false,
        };
        let mut sentences = vec![self.advice(tactics)];
        let is_at_hand = matches!(idea, Some((1, _)));
        if !tactics.allowed.is_empty() {
            let ways = words::ways(&tactics.allowed);
            sentences.push(format!("{opponent} can then win {ways}."));
        } else if tactics.has_effect() {
            sentences.push(format!("It will {}.", names.effect(tactics)));
        } else if tactics.blocks() && !tactics.wins() {
            let ways = words::ways(&tactics.faced);
            sentences.push(format!("It stops {opponent}'s threat to win {ways}."));
        }
        if matches!(self.best.value, Value::Win(1) | Value::Loss(0 | 1)) {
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
        if !is_at_hand && !matches!(self.best.value, Value::Loss(_)) {
            sentences.extend(self.warning(tactics));
        }
        if let Some((_, idea)) = idea {
            let (name, meaning) = (words::idea(idea), idea.theme().meaning());
            sentences.push(match self.best.value {
                _ if is_at_hand => {
                    let method = names.method(idea, player, tactics.before.rules());
                    format!("The idea is {name}: {method} {meaning}")
                }
                Value::Loss(_) => format!("For {opponent}, best play leads to {name}. {meaning}"),
                _ => format!("Best play leads to {name}. {meaning}"),
            });
        }
        sentences.extend(self.outlook(tactics));
        sentences
    }

    fn advice(&self, tactics: &Tactics) -> String {
        let Tactics { turn, after, .. } = tactics;
        let play = after.rules().variant().notation(turn.play);
        let opponent = turn.player.opponent();
        match self.best.value {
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
    fn warning(&self, tactics: &Tactics) -> Option<String> {
        let others = self.plays.get(1..).filter(|o| !o.is_empty())?;
        if others.iter().all(|p| matches!(p.value, Value::Loss(_))) {
            return Some("Every other play loses.".to_owned());
        }
        let cannot_win = |p: &PlayValue| matches!(p.value, Value::Loss(_) | Value::Tie);
        if matches!(self.best.value, Value::Win(_)) && others.iter().all(cannot_win) {
            return Some("No other play wins.".to_owned());
        }
        let is_trap = |p: &&PlayValue| p.play.disc == Disc::Ordinary && p.value == Value::Loss(1);
        let traps = others.iter().filter(is_trap);
        let traps: Vec<Column> = traps.map(|p| p.play.column).collect();
        let disc = match tactics.before.rules().discs().count() {
            1 => "A disc",
            _ => "An ordinary disc",
        };
        let (columns, opponent) = (words::columns(&traps, "or"), tactics.turn.player.opponent());
        (tactics.faced.is_empty() && !traps.is_empty())
            .then(|| format!("{disc} in {columns} would let {opponent} win at once."))
    }

    /// A tie or an estimate, in words.
    fn outlook(&self, tactics: &Tactics) -> Option<String> {
        let (value, depth) = (self.best.value, self.best.depth);
        Some(match value {
            Value::Win(_) | Value::Loss(_) => return None,
            Value::Tie => format!(
                "With best play on both sides the game is a {}.",
                tactics.before.rules().variant().tie_word()
            ),
            _ if depth == 1 => format!("At a glance your position {value}."),
            _ => format!(
                "Nothing is proved, but {} plays ahead your position {value}.",
                words::number(depth as usize)
            ),
        })
    }
}
