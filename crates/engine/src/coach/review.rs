//! A game, judged play by play.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Game, Play, Player, Position, Status, Variant};

use super::Tactics;
use super::words;
use crate::search::Focus;
use crate::{Choice, Engine, Value};

/// A play gets the effort's time divided by this, and a whole game at most `GAME_SHARES` of them.
const SHARES_IN_EFFORT: u32 = 8;
const GAME_SHARES: u32 = 160;
/// An estimate must be this many points higher to count as better: about 15% of a game.
const CLEARLY: i32 = 60;

/// A game, judged play by play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Each play, from the first.
    pub plays: Vec<PlayReview>,
    /// The index in `plays` of the one that lost the game: the loser's last play that is proved to
    /// lose while another was not. An unfinished game has one if its end is proved.
    pub losing_play: Option<usize>,
}

/// One play of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayReview {
    /// Who played.
    pub player: Player,
    /// What they played.
    pub play: Play,
    /// What the play was worth to them.
    pub value: Value,
    /// A clearly better play and its value, if there was one.
    pub better: Option<(Play, Value)>,
    /// What there is to say of it, in full sentences. It is empty for an unremarkable play.
    pub comment: String,
}

impl Engine {
    /// Judges each play of a game, unless `cancel` is set. `progress` gets the number done.
    ///
    /// A play gets an eighth of the effort's time, or less in a game of over 160 plays. The last
    /// is judged first, so that what is proved of the end carries back.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize),
        cancel: &AtomicBool,
    ) -> Option<Review> {
        let turns = game.turns();
        let share = self.effort().time / SHARES_IN_EFFORT;
        let time = share.min(share.saturating_mul(GAME_SHARES) / (turns.len() as u32).max(1));
        let mut positions = vec![game.start().clone()];
        for turn in turns {
            positions.push(positions.last()?.after(turn.play).ok()?);
        }

        let mut sequel = self
            .analyse(game.position(), Focus::Best, time, 0, cancel)
            .map(|a| a.best);
        let mut plays = Vec::with_capacity(turns.len());
        for (turn, position) in turns.iter().zip(&positions).rev() {
            let tactics = Tactics::of(position, turn.player, turn.play);
            let again = tactics.after.next_player() == Some(turn.player);
            let known = sequel
                .as_ref()
                .and_then(|next| one_play_earlier(next.value, again));
            let analysis =
                self.analyse(position, Focus::BestAnd(turn.play, known), time, 0, cancel)?;
            let (_, value) = *analysis
                .values
                .iter()
                .find(|(play, _)| *play == turn.play)?;
            let verdict = Verdict {
                position,
                player: turn.player,
                value,
                best: &analysis.best,
                sequel: sequel.as_ref(),
                tactics,
            };
            let better = (analysis.best.play != turn.play && verdict.falls_short())
                .then_some((analysis.best.play, analysis.best.value));
            plays.push(PlayReview {
                player: turn.player,
                play: turn.play,
                value,
                better,
                comment: verdict.comment(better.is_some()),
            });
            sequel = Some(analysis.best);
            progress(plays.len());
        }
        plays.reverse();
        Some(Review {
            losing_play: losing_play(&plays),
            plays,
        })
    }
}

/// What a proof about a position says of the play that led to it.
fn one_play_earlier(value: Value, same_player: bool) -> Option<Value> {
    match (value, same_player) {
        (Value::Win(plays), true) => Some(Value::Win(plays + 1)),
        (Value::Loss(plays), false) => Some(Value::Win(plays.max(1) + 1)),
        (Value::Win(plays), false) | (Value::Loss(plays), true) => Some(Value::Loss(plays.max(1))),
        (Value::Tie, _) => Some(Value::Tie),
        (Value::Estimate(_), _) => None,
    }
}

fn losing_play(plays: &[PlayReview]) -> Option<usize> {
    let last = plays.last()?;
    let loser = match last.value {
        Value::Win(_) => last.player.opponent(),
        Value::Loss(_) => last.player,
        Value::Tie | Value::Estimate(_) => return None,
    };
    let lost = |value: Value| matches!(value, Value::Loss(_));
    plays.iter().rposition(|play| {
        play.player == loser
            && lost(play.value)
            && play.better.is_some_and(|(_, value)| !lost(value))
    })
}

/// All that is known of one play.
struct Verdict<'a> {
    position: &'a Position,
    player: Player,
    value: Value,
    best: &'a Choice,
    /// The best play after it, unless the game ended.
    sequel: Option<&'a Choice>,
    tactics: Tactics,
}

impl Verdict<'_> {
    fn falls_short(&self) -> bool {
        let margin = if self.value.is_proved() && self.best.value.is_proved() {
            1
        } else {
            CLEARLY
        };
        self.best.value.score() - self.value.score() >= margin
    }

    fn comment(&self, has_better: bool) -> String {
        let mut sentences = self.deed(has_better);
        sentences.extend(has_better.then(|| self.alternative()));
        sentences.join(" ")
    }

    /// What the play did.
    fn deed(&self, has_better: bool) -> Vec<String> {
        let Tactics {
            after,
            faced,
            allowed,
            ..
        } = &self.tactics;
        let (opponent, variant) = (self.player.opponent(), after.rules().variant());
        let span = |player: Player| words::span(after, player).unwrap_or_default();
        let turns_the_game = has_better && !matches!(self.best.value, Value::Loss(_));
        let only = match (after.status(), self.value) {
            (Status::Won(winner), _) if winner == self.player => {
                format!("It wins, with a line {}.", span(winner))
            }
            (Status::Won(winner), _) => format!("It completes {winner}'s line, {}.", span(winner)),
            (Status::Tie, _) => format!("It ends the game in a {}.", words::tie(variant)),
            _ if allowed.iter().any(|win| faced.contains(win)) => format!(
                "It leaves {opponent}'s threat to win {}.",
                words::ways(allowed)
            ),
            _ if !allowed.is_empty() => format!("It lets {opponent} win {}.", words::ways(allowed)),
            (_, Value::Loss(plays)) if turns_the_game => {
                let line = self
                    .sequel
                    .filter(|next| next.value.is_proved())
                    .map(|next| format!(", by {}", words::line(&next.line, after)));
                format!(
                    "{opponent} now {}{}.",
                    words::wins_in(plays),
                    line.unwrap_or_default()
                )
            }
            _ if self.best.value == Value::Win(1) => return Vec::new(),
            _ => {
                return [self.tactics.defence(), self.tactics.attack()]
                    .into_iter()
                    .flatten()
                    .collect();
            }
        };
        vec![only]
    }

    /// What the better play would have done.
    fn alternative(&self) -> String {
        let variant = self.position.rules().variant();
        let play = match variant {
            Variant::Connect4 => format!("Column {}", self.best.play.column),
            _ => self.best.play.to_string(),
        };
        match (self.best.value, self.value) {
            (Value::Win(1), _) => format!("{play} would have won on the spot."),
            (Value::Win(_), Value::Win(_)) => format!("{play} would have won sooner."),
            (Value::Win(plays), _) => format!(
                "{play} would have won in {}, by {}.",
                words::number(plays as usize),
                words::line(&self.best.line, self.position)
            ),
            (Value::Loss(_), _) => format!("{play} would have held out longer."),
            (Value::Tie, _) => format!("{play} would have held the {}.", words::tie(variant)),
            (Value::Estimate(_), Value::Loss(_)) => {
                format!("{play} would have held, as far as the search can see.")
            }
            (Value::Estimate(_), _) => format!("{play} looks stronger."),
        }
    }
}
