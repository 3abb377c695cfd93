//! The searches that make a review.

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::{Column, Play, Player, Position};

use super::comment::Comment;
use super::ideas::Idea;
use super::marks::{self, Mark};
use super::reason::{Mistake, Variation};
use super::review::{PlayReview, Review, ReviewRequest};
use super::tactics::{Tactics, after_line};
use super::words::Names;
use crate::budget::Budget;
use crate::search::Focus;
use crate::{Choice, Engine, Limits, Value};

/// A play first gets the effort divided by this, and a whole game at most `MOST_SHARES` of those.
const SHARES_IN_EFFORT: u32 = 16;
const MOST_SHARES: u32 = 160;
/// Then so many of the plays that matter most are searched again, each with a fifth of the shares
/// of the whole first pass.
const DEEPER_SEARCHES: u32 = 4;
const SECOND_PASS_DIVISOR: u32 = 5;
/// An estimate must be this many points higher to count as better, unless the play earns a mark.
const CLEARLY: i32 = 60;
/// A player with this expected score is still in the game.
const FIGHTING_CHANCE: f32 = 0.3;
/// The opening lasts until so many discs have been played.
const OPENING_PLAYS: usize = 12;
/// In the opening, the line of a longer win takes too long to find, and would explain little.
const SHORT_WIN: u32 = 8;
/// The most nodes for finding every column that keeps the result of an opening.
const OPENING_NODES: u64 = 300_000;
/// A proved line that stops short is continued so many times, each with this part of a play's share.
const CONTINUATIONS: u32 = 3;
const CONTINUATION_DIVISOR: u32 = 8;

/// One position of the game, and what is known of it so far.
struct Step {
    position: Position,
    player: Player,
    play: Play,
    /// The value of the play, which is even until it has been searched.
    value: Value,
    /// The best play, once it has been searched.
    best: Option<Choice>,
    was_deepened: bool,
    is_random: bool,
}

/// A review in progress.
struct Reviewer<'a> {
    engine: &'a mut Engine,
    cancel: &'a AtomicBool,
    steps: Vec<Step>,
    computer: Option<Player>,
    /// The limits of each search that continues a line.
    continuation: Limits,
    /// The best play in the last position, if the game is unfinished.
    last: Option<Choice>,
}

impl Engine {
    /// Judges each play of a game, unless `cancel` is set. `progress` gets the number done.
    ///
    /// It takes up to an eighth of the effort for each play, and less in a game of over 160 plays.
    /// The last play is judged first, so that what is proved of the end carries back. Then the
    /// plays that decided the game are searched again, more deeply.
    pub fn review(
        &mut self,
        request: impl Into<ReviewRequest>,
        mut progress: impl FnMut(usize),
        cancel: &AtomicBool,
    ) -> Option<Review> {
        let request: ReviewRequest = request.into();
        let game = &request.game;
        let (effort, count) = (self.effort().limits(), game.turns().len());
        let shares = (count as u32).clamp(1, MOST_SHARES);
        let first_pass = effort.share(shares, SHARES_IN_EFFORT * (count as u32).max(1));
        let second_pass = effort.share(
            shares.max(2 * SECOND_PASS_DIVISOR),
            SHARES_IN_EFFORT * SECOND_PASS_DIVISOR,
        );

        let (mut position, mut steps) = (game.start().clone(), Vec::new());
        for turn in game.turns() {
            steps.push(Step {
                position: position.clone(),
                player: turn.player,
                play: turn.play,
                value: Value::Estimate(0),
                best: None,
                was_deepened: false,
                is_random: steps.len() < request.random_plays,
            });
            position.play(turn.play).ok()?;
        }
        let last = self.search_fully(&position, Focus::Best, first_pass, cancel);
        let mut reviewer = Reviewer {
            engine: self,
            cancel,
            steps,
            computer: request.computer,
            continuation: first_pass.share(1, CONTINUATION_DIVISOR),
            last: last.map(|result| result.best),
        };
        for index in (0..count).rev() {
            reviewer.search(index, first_pass)?;
            // The last step of progress waits for the deeper searches.
            if index > 0 {
                progress(count - index);
            }
        }
        for _ in 0..DEEPER_SEARCHES {
            let Some(index) = reviewer.least_certain() else {
                break;
            };
            reviewer.steps[index].was_deepened = true;
            reviewer.search(index, second_pass)?;
            reviewer.propagate_proof(index, first_pass)?;
        }
        let review = reviewer.report();
        if count > 0 {
            progress(count);
        }
        (!cancel.load(Relaxed)).then_some(review)
    }
}

impl Step {
    /// The best play, if it is clearly better than the one that was made.
    fn better(&self) -> Option<&Choice> {
        let (value, best) = (self.value, self.best.as_ref()?);
        let margin = match value.is_proved() && best.value.is_proved() {
            true => 1,
            false => CLEARLY,
        };
        let is_clear = best.value.score() - value.score() >= margin
            || Mark::of(marks::given_away(best.value, value)).is_some();
        (best.play != self.play && is_clear && !self.is_random).then_some(best)
    }

    fn given_away(&self) -> u32 {
        self.better()
            .map_or(0, |better| marks::given_away(better.value, self.value))
    }
}

impl Reviewer<'_> {
    /// The best play in the position after a step.
    fn best_reply(&self, index: usize) -> Option<&Choice> {
        let next = self.steps.get(index + 1);
        next.map_or(&self.last, |step| &step.best).as_ref()
    }

    /// What the position after a step proves of its play.
    fn value_from_next(&self, index: usize) -> Option<Value> {
        let step = &self.steps[index];
        let again = step.position.after(step.play).ok()?.next_player() == Some(step.player);
        Some(self.best_reply(index)?.value.one_play_earlier(again))
            .filter(|value| value.is_proved())
    }

    /// Searches a step's play and the best one, unless the review is cancelled.
    fn search(&mut self, index: usize, limits: Limits) -> Option<()> {
        let known = self.value_from_next(index);
        let step = &mut self.steps[index];
        let known = known.or(Some(step.value).filter(|value| value.is_proved()));
        let focus = Focus::BestAnd(step.play, known);
        let found = self
            .engine
            .search_fully(&step.position, focus, limits, self.cancel)?;
        let &(_, value) = found.values.iter().find(|(play, _)| *play == step.play)?;
        // A search that does not reach an earlier proof must not undo it.
        let is_stronger = |old: &Choice| old.value.is_proved() && !found.best.value.is_proved();
        step.best = step.best.take().filter(is_stronger).or(Some(found.best));
        step.value = value;
        Some(())
    }

    /// Searches the plays before a step again, for as long as each gains a proof from the next.
    fn propagate_proof(&mut self, from: usize, limits: Limits) -> Option<()> {
        for index in (0..from).rev() {
            if self.steps[index].value.is_proved() || self.value_from_next(index).is_none() {
                break;
            }
            self.search(index, limits)?;
        }
        Some(())
    }

    /// The step that most needs a deeper search. First comes the place where the proof of the
    /// result runs out, since the game may have been lost before. Then come the largest swings.
    fn least_certain(&self) -> Option<usize> {
        let in_doubt = |step: &Step| {
            let is_proved = |best: &Choice| best.value.is_proved() && step.value.is_proved();
            !step.was_deepened && !step.best.as_ref().is_some_and(is_proved)
        };
        let end_of_proof = self.loser().and_then(|loser| {
            let is_open = |step: &Step| step.player == loser && !is_lost(step);
            self.steps.iter().rposition(is_open)
        });
        let swings = (0..self.steps.len()).filter(|&i| in_doubt(&self.steps[i]));
        end_of_proof
            .filter(|&index| in_doubt(&self.steps[index]))
            .or_else(|| {
                swings
                    .filter(|&index| self.steps[index].given_away() > 0)
                    .max_by_key(|&index| self.steps[index].given_away())
            })
    }

    fn loser(&self) -> Option<Player> {
        let last = self.steps.last()?;
        match last.value {
            Value::Win(_) => Some(last.player.opponent()),
            Value::Loss(_) => Some(last.player),
            Value::Tie | Value::Estimate(_) => None,
        }
    }

    fn losing_play(&self) -> Option<usize> {
        let loser = self.loser()?;
        let has_chance = |best: &Choice| best.value.expected_score() >= FIGHTING_CHANCE;
        let last_chance = self
            .steps
            .iter()
            .rposition(|step| step.player == loser && step.best.as_ref().is_some_and(has_chance));
        let since = self.steps.iter().enumerate().skip(last_chance.unwrap_or(0));
        let errors =
            since.filter(|(_, s)| s.player == loser && !is_lost(s) && s.better().is_some());
        let (index, _) = errors.max_by_key(|(_, step)| step.given_away())?;
        Some(index)
    }

    /// Continues a line that is proved to win or to lose, as far as a few short searches can.
    fn continue_line(&mut self, position: &Position, value: Value, line: &mut Vec<Play>) {
        for _ in 0..CONTINUATIONS {
            let end = after_line(position, line);
            let is_own_turn = end.next_player() == position.next_player();
            let (focus, limits) = (Focus::Within(0), self.continuation);
            let found = self.engine.search_fully(&end, focus, limits, self.cancel);
            let agrees = |best: &Choice| match best.value {
                Value::Win(_) => matches!(value, Value::Win(_)) == is_own_turn,
                Value::Loss(_) => matches!(value, Value::Win(_)) != is_own_turn,
                _ => false,
            };
            match found.map(|result| result.best).filter(agrees) {
                Some(best) => line.extend(best.line),
                None => break,
            }
        }
    }

    /// A step's play, and the line that is expected after it.
    fn played_line(&self, index: usize) -> Vec<Play> {
        let step = &self.steps[index];
        let fits = |reply: &&Choice| reply.value.is_proved() || !step.value.is_proved();
        let reply = self.best_reply(index).filter(fits);
        let rest = reply.iter().flat_map(|reply| reply.line.iter().copied());
        [step.play].into_iter().chain(rest).collect()
    }

    /// The columns that keep a position's win or draw, if the solver finds them quickly.
    fn columns_keeping(&mut self, position: &Position) -> Option<Vec<Column>> {
        let budget = Budget::new(Limits::NONE.nodes(OPENING_NODES), self.cancel);
        let solver = self.engine.standard_solver(position.rules())?;
        solver.columns_keeping(position, budget)
    }

    /// Finds the reason for a marked play, and says it.
    fn explain(&mut self, index: usize, comment: &Comment, judged: &mut PlayReview) {
        let (position, tactics) = (&comment.tactics.before, comment.tactics);
        let (Some((_, best)), mut line) = (judged.better, self.played_line(index)) else {
            return;
        };
        let discs = Player::BOTH.map(|player| position.grid().count(player));
        let is_opening = index.max(discs[0] + discs[1]) < OPENING_PLAYS;
        for (value, line) in [(judged.value, &mut line), (best, &mut judged.better_line)] {
            if matches!(value, Value::Win(plays) | Value::Loss(plays) if !is_opening || plays <= SHORT_WIN)
            {
                self.continue_line(position, value, line);
            }
        }
        let variation = |value, line| Variation { value, line };
        let mistake = Mistake {
            tactics,
            played: variation(judged.value, &line),
            better: variation(best, &judged.better_line),
        };
        let explanation = mistake.explain();
        let is_plain_to_see = explanation.as_ref().is_some_and(|(r, _)| r.after <= 1);
        let changes_result = discriminant(&best) != discriminant(&judged.value);
        let keepers = (is_opening && changes_result && !is_plain_to_see)
            .then(|| self.columns_keeping(position).unwrap_or_default());
        let keepers = keepers.unwrap_or_default();
        judged.comment = comment.marked(mistake.better, explanation.as_ref(), &keepers);
        judged.reason = explanation.map(|(reason, _)| reason);
    }

    fn report(&mut self) -> Review {
        let (mut plays, mut last_ideas) = (Vec::new(), [None; 2]);
        for index in 0..self.steps.len() {
            let step = &self.steps[index];
            let (value, better) = (step.value, step.better());
            let mut judged = PlayReview {
                player: step.player,
                play: step.play,
                value,
                better: better.map(|better| (better.play, better.value)),
                better_line: better.map_or_else(Vec::new, |better| better.line.clone()),
                given_away: step.given_away(),
                mark: Mark::of(step.given_away()),
                reason: None,
                comment: "This play was drawn at random, to open a match.".to_owned(),
            };
            // An idea is named when it appears, and not again for as long as it lasts.
            let wins = matches!(value, Value::Win(_));
            let idea = wins.then(|| Idea::of(&step.position, step.play)).flatten();
            let idea = idea.filter(Idea::wins);
            let kind = idea.as_ref().map(discriminant);
            let is_new = std::mem::replace(&mut last_ideas[step.player.index()], kind) != kind;
            let comment = Comment {
                tactics: &Tactics::of(&step.position, step.play),
                value,
                names: Names {
                    you: self.computer.map_or(step.player, Player::opponent),
                    against_computer: self.computer.is_some(),
                },
            };
            if judged.mark.is_some() {
                self.explain(index, &comment, &mut judged);
            } else if !step.is_random {
                let better = better.map(|better| Variation {
                    value: better.value,
                    line: &better.line,
                });
                judged.comment = comment.unmarked(better, idea.as_ref().filter(|_| is_new));
            }
            plays.push(judged);
        }
        let swings = (0..plays.len()).filter(|&index| plays[index].given_away > 0);
        Review {
            losing_play: self.losing_play(),
            largest_swing: swings.max_by_key(|&index| plays[index].given_away),
            accuracy: Player::BOTH.map(|player| {
                let own = self
                    .steps
                    .iter()
                    .filter(|s| s.player == player && !s.is_random);
                marks::accuracy(own.map(Step::given_away))
            }),
            plays,
        }
    }
}

/// Whether every play of a step is proved to lose.
fn is_lost(step: &Step) -> bool {
    matches!(&step.best, Some(best) if matches!(best.value, Value::Loss(_)))
}
