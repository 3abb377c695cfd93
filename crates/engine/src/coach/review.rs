//! A game, judged play by play.

use std::mem::discriminant;
use std::sync::atomic::AtomicBool;

use gridwright_rules::{Game, Play, Player, Position};

use super::comment::Comment;
use super::ideas::Motif;
use super::marks::{self, Mark};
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

/// A game, judged play by play.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_engine::{Effort, Engine, Mark};
/// use gridwright_rules::{Game, Rules, Variant};
///
/// // Player 2's last play lets the pair on the bottom row grow at both ends.
/// let mut game = Game::new(Rules::standard(Variant::Connect4));
/// for play in ["4", "4", "5", "5"] {
///     game.play(play.parse()?)?;
/// }
/// let review = Engine::new(Effort::default())
///     .review(&game, |_| (), &AtomicBool::new(false))
///     .expect("it was not cancelled");
/// assert_eq!(review.plays[3].mark, Some(Mark::Blunder));
/// assert_eq!(review.losing_play, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// Each play, from the first.
    pub plays: Vec<PlayReview>,
    /// The index in `plays` of the one that lost the game: of the loser's plays since they last had
    /// a fighting chance, the one that gave away most. Where every value is proved, that is their
    /// last play that loses while another does not. An unfinished game has one if its end is proved.
    pub losing_play: Option<usize>,
    /// The index of the play that gave away most, if any gave away anything.
    pub largest_swing: Option<usize>,
    /// Each player's accuracy in percent, by [`Player::index`], unless they made no play.
    pub accuracy: [Option<u32>; 2],
}

/// One play of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayReview {
    /// Who played.
    pub player: Player,
    /// What they played.
    pub play: Play,
    /// What the play was worth to them.
    pub value: Value,
    /// A clearly better play and its value, if there was one.
    pub better: Option<(Play, Value)>,
    /// How the game would have gone on from the better play, which it starts with. It is empty if
    /// there was none.
    pub better_line: Vec<Play>,
    /// The percentage of the expected score that it gave away, against the better play.
    pub given_away: u32,
    /// Its mark, if it gave away enough for one.
    pub mark: Option<Mark>,
    /// What there is to say of it, in full sentences. It is empty for an unremarkable play.
    pub comment: String,
}

/// One position of the game, and what is known of it so far.
struct Step {
    position: Position,
    player: Player,
    play: Play,
    /// The value of the play and the best play, once they have been searched.
    found: Option<(Value, Choice)>,
    was_deepened: bool,
}

/// A review in progress.
struct Reviewer<'a> {
    engine: &'a mut Engine,
    cancel: &'a AtomicBool,
    steps: Vec<Step>,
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
        game: &Game,
        mut progress: impl FnMut(usize),
        cancel: &AtomicBool,
    ) -> Option<Review> {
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
                found: None,
                was_deepened: false,
            });
            position.play(turn.play).ok()?;
        }
        let last = self.search_fully(&position, Focus::Best, first_pass, cancel);
        let mut reviewer = Reviewer {
            engine: self,
            cancel,
            steps,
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
        if count > 0 {
            progress(count);
        }
        Some(reviewer.report())
    }
}

impl Step {
    fn value(&self) -> Value {
        self.found
            .as_ref()
            .map_or(Value::Estimate(0), |(value, _)| *value)
    }

    fn best(&self) -> Option<&Choice> {
        self.found.as_ref().map(|(_, best)| best)
    }

    /// The best play, if it is clearly better than the one that was made.
    fn better(&self) -> Option<&Choice> {
        let (value, best) = (self.value(), self.best()?);
        let margin = match value.is_proved() && best.value.is_proved() {
            true => 1,
            false => CLEARLY,
        };
        let is_clear = best.value.score() - value.score() >= margin
            || Mark::of(marks::given_away(best.value, value)).is_some();
        (best.play != self.play && is_clear).then_some(best)
    }

    fn given_away(&self) -> u32 {
        self.better()
            .map_or(0, |better| marks::given_away(better.value, self.value()))
    }
}

impl Reviewer<'_> {
    /// The best play in the position after a step.
    fn best_reply(&self, index: usize) -> Option<&Choice> {
        self.steps
            .get(index + 1)
            .map_or(self.last.as_ref(), Step::best)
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
        let known = known.or(Some(step.value()).filter(|value| value.is_proved()));
        let focus = Focus::BestAnd(step.play, known);
        let found = self
            .engine
            .search_fully(&step.position, focus, limits, self.cancel)?;
        let &(_, value) = found.values.iter().find(|(play, _)| *play == step.play)?;
        // A search that does not reach an earlier proof must not undo it.
        let best = match step.found.take() {
            Some((_, old)) if old.value.is_proved() && !found.best.value.is_proved() => old,
            _ => found.best,
        };
        step.found = Some((value, best));
        Some(())
    }

    /// Searches the plays before a step again, for as long as each gains a proof from the next.
    fn propagate_proof(&mut self, from: usize, limits: Limits) -> Option<()> {
        for index in (0..from).rev() {
            if self.steps[index].value().is_proved() || self.value_from_next(index).is_none() {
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
            let is_settled =
                step.value().is_proved() && step.best().is_some_and(|b| b.value.is_proved());
            !step.was_deepened && !is_settled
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
        match last.value() {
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
            .rposition(|step| step.player == loser && step.best().is_some_and(has_chance));
        let since = self.steps.iter().enumerate().skip(last_chance.unwrap_or(0));
        let errors =
            since.filter(|(_, s)| s.player == loser && !is_lost(s) && s.better().is_some());
        let (index, _) = errors.max_by_key(|(_, step)| step.given_away())?;
        Some(index)
    }

    fn report(&self) -> Review {
        let mut plays = Vec::new();
        let mut last_ideas = [None; 2];
        for (index, step) in self.steps.iter().enumerate() {
            let (value, better) = (step.value(), step.better());
            // An idea is named when it appears, and not again for as long as it lasts.
            let wins = matches!(value, Value::Win(_));
            let idea = wins.then(|| Motif::of(&step.position, step.play)).flatten();
            let idea = idea.filter(Motif::wins);
            let kind = idea.as_ref().map(discriminant);
            let is_new = std::mem::replace(&mut last_ideas[step.player.index()], kind) != kind;
            let comment = Comment {
                position: &step.position,
                player: step.player,
                play: step.play,
                value,
                better,
                sequel: self.best_reply(index),
                idea: idea.filter(|_| is_new),
            };
            plays.push(PlayReview {
                player: step.player,
                play: step.play,
                value,
                better: better.map(|better| (better.play, better.value)),
                better_line: better.map_or_else(Vec::new, |better| better.line.clone()),
                given_away: step.given_away(),
                mark: Mark::of(step.given_away()),
                comment: comment.text(),
            });
        }
        let swings = (0..plays.len()).filter(|&index| plays[index].given_away > 0);
        Review {
            losing_play: self.losing_play(),
            largest_swing: swings.max_by_key(|&index| plays[index].given_away),
            accuracy: Player::BOTH.map(|player| {
                let own = plays.iter().filter(|play| play.player == player);
                marks::accuracy(own.map(|play| play.given_away))
            }),
            plays,
        }
    }
}

/// Whether every play of a step is proved to lose.
fn is_lost(step: &Step) -> bool {
    step.best()
        .is_some_and(|best| matches!(best.value, Value::Loss(_)))
}
