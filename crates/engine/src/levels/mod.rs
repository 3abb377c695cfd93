//! The levels below `best`. Each starts from nothing and counts nodes, so a seed repeats it.

mod ladder;

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Disc, Level, Play, Player, Position, Status};
pub use ladder::{Aid, Strength, rating, strength};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::analysis::SearchResult;
use crate::board::node_cost;
use crate::budget::Budget;
use crate::evaluation::Evaluator;
use crate::exact::Exact;
use crate::random::{self, Generator};
use crate::search::{Focus, Search, Table};
use crate::threats::winning_plays;
use crate::{Choice, Limits, Value};

const TABLE_BYTES_PER_NODE: usize = 16;
/// The most nodes of a play on 6×7. Larger grids get fewer, so that no level is ever slow.
const MOST_NODES: u64 = 150_000;
/// The points by which the centre is preferred to the edge on the empty grid. The preference
/// halves with every `CENTRE_HALF_LIFE` discs, as tactics come to matter more.
const CENTRE_POINTS: i32 = 90;
const CENTRE_HALF_LIFE: usize = 2;

/// While the grid has fewer discs than this, a level takes its second choice in so many percent of
/// its turns, if that is nearly as good. So a line that beat it once seldom comes up again.
const OPENING_DISCS: usize = 14;
const SECOND_CHOICE_PERCENT: u32 = 30;
/// "Nearly as good" is within so many times the level's noise, up to so many points.
const MARGIN_IN_NOISES: i32 = 3;
const MOST_MARGIN: i32 = 50;

/// The play of a level below `best`, unless the game is over.
pub fn choose(position: &Position, level: Level, seed: u64, budget: Budget) -> Option<Choice> {
    let rng = &mut random::for_position(position, seed);
    match strength(level, position.rules()) {
        Some(strength) => strength.choose(position, rng, budget),
        None => at_random(position, position.next_player()?, rng),
    }
}

/// Whether a look at the next play, the reply and the forced lines after them decides the game.
pub fn has_quick_result(position: &Position, rng: &mut Generator) -> bool {
    let never = AtomicBool::new(false);
    let budget = Budget::new(Limits::NONE.depth(2).nodes(3_000), &never);
    let evaluator = Evaluator::linear(position.rules());
    search_alone(position, &evaluator, Focus::All, budget, rng)
        .is_none_or(|found| matches!(found.best.value, Value::Win(_) | Value::Loss(_)))
}

/// A search on one thread with a table of its own, unless the game is over. The budget must
/// count nodes.
pub fn search_alone(
    position: &Position,
    evaluator: &Evaluator,
    focus: Focus,
    budget: Budget,
    rng: &mut Generator,
) -> Option<SearchResult> {
    let search = Search {
        evaluator,
        table: &Table::new(budget.nodes as usize * TABLE_BYTES_PER_NODE),
        budget,
        threads: 1,
        focus,
    };
    Some(search.run(position, position.next_player()?, rng, None))
}

/// A win on the spot, or else any play.
fn at_random(position: &Position, player: Player, rng: &mut Generator) -> Option<Choice> {
    let mut plays = winning_plays(position, player);
    if plays.is_empty() {
        plays = position.legal_plays();
    }
    let play = *plays.choose(rng)?;
    let value = match position.after(play).map(|next| next.status()) {
        Ok(Status::Won(winner)) if winner == player => Value::Win(1),
        Ok(Status::Won(_)) => Value::Loss(0),
        _ => Value::Estimate(0),
    };
    Some(Choice::unsearched(position, play, value))
}

impl Strength {
    /// Its play, unless the game is over.
    pub(crate) fn choose(
        self,
        position: &Position,
        rng: &mut Generator,
        budget: Budget,
    ) -> Option<Choice> {
        let (rules, grid) = (position.rules(), position.grid());
        if let Some(play) = self.lapse(position, position.next_player()?, rng) {
            return Some(Choice::unsearched(position, play, Value::Estimate(0)));
        }
        let discs = grid.count(Player::One) + grid.count(Player::Two);
        let centre = CENTRE_POINTS.unbounded_shr((discs / CENTRE_HALF_LIFE) as u32);
        let budget = budget.at_most(self.nodes.min(MOST_NODES / node_cost(rules)));
        let (solved, spent) = self.solve(position, budget, rng).unwrap_or_default();
        if let Some(SearchResult { best, .. }) = solved {
            return Some(Choice {
                nodes: spent,
                ..best
            });
        }
        let depth = (self.depth + rng.random_range(0..10)) / 10;
        let budget = Budget {
            depth: budget.depth.min(depth as i32),
            ..budget.after(spent)
        };
        let evaluator = match self.aid {
            Aid::Network => Evaluator::new(rules),
            Aid::None | Aid::Solver => Evaluator::linear(rules),
        };
        let varies = discs < OPENING_DISCS && rng.random_ratio(SECOND_CHOICE_PERCENT, 100);
        let margin = i32::from(varies) * (MARGIN_IN_NOISES * self.noise).min(MOST_MARGIN);
        let focus = Focus::Within(self.noise + centre + margin + 1);
        let SearchResult { mut best, values } =
            search_alone(position, &evaluator, focus, budget, rng)?;
        best.nodes += spent;

        let mut noisy_score = |play: Play, value: Value| match value {
            Value::Estimate(_) | Value::Tie => {
                let centre_bonus =
                    centre * centrality(position, play) / ((rules.cols() as i32 - 1) / 2);
                value.score() + centre_bonus + rng.random_range(0..=self.noise)
            }
            decisive => decisive.score(),
        };
        let rank = |(play, value): (Play, Value)| (noisy_score(play, value), play, value);
        let mut ranked: Vec<(i32, Play, Value)> = values.into_iter().map(rank).collect();
        ranked.sort_by_key(|&(noisy_score, ..)| -noisy_score);
        // Noise can make a special disc look best on the empty grid, where nobody would waste one.
        let is_ordinary = |(_, play, _): &(i32, Play, Value)| play.disc == Disc::Ordinary;
        if discs == 0 && *position == Position::new(rules) && ranked.iter().any(is_ordinary) {
            ranked.retain(is_ordinary);
        }
        let (play, value) = match ranked[..] {
            [(first, ..), (second, play, value @ Value::Estimate(_)), ..]
                if first - second < margin =>
            {
                (play, value)
            }
            _ => ranked.first().map(|&(_, play, value)| (play, value))?,
        };
        if play == best.play {
            return Some(best);
        }
        // A choice's proof is read as the position's, so it is kept only if it holds for both.
        let value = match value {
            Value::Tie if best.value != Value::Tie => Value::Estimate(0),
            value => value,
        };
        Some(Choice {
            depth: best.depth,
            nodes: best.nodes,
            ..Choice::unsearched(position, play, value)
        })
    }

    /// What the solver finds and the nodes that it takes, if this level may ask it here.
    fn solve(
        self,
        position: &Position,
        budget: Budget,
        rng: &mut Generator,
    ) -> Option<(Option<SearchResult>, u64)> {
        let exact = (self.aid == Aid::Solver).then(|| Exact::without_book(position.rules()))??;
        let root = exact.root(position, budget)?;
        Some(exact.solve(&root, Focus::Best, budget, false, rng))
    }

    /// Now and then, an ordinary disc dropped without a look, most often near the centre. A win on
    /// the spot is never missed, and a threat that needs a special disc is missed twice as often.
    fn lapse(self, position: &Position, player: Player, rng: &mut Generator) -> Option<Play> {
        if self.lapses == 0 || !winning_plays(position, player).is_empty() {
            return None;
        }
        let subtle = winning_plays(position, player.opponent())
            .first()
            .is_some_and(|threat| threat.disc != Disc::Ordinary);
        if rng.random_range(0..100) >= self.lapses << u32::from(subtle) {
            return None;
        }
        let mut plays = position.legal_plays();
        plays.retain(|play| play.disc == Disc::Ordinary);
        let weight = |&play: &Play| 1 + centrality(position, play);
        plays.choose_weighted(rng, weight).ok().copied()
    }
}

/// How many columns a play is from the nearer edge.
fn centrality(position: &Position, play: Play) -> i32 {
    let column = play.column.index();
    column.min(position.rules().cols() - 1 - column) as i32
}
