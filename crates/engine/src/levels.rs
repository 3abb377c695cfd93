//! The levels below `best`. Each starts from nothing and counts nodes, so a seed repeats it.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Disc, Play, Player, Position, Status};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::chance::Chance;
use crate::coach::winning_plays;
use crate::judge::Judge;
use crate::search::{Analysis, Focus, Limit, Search, Table};
use crate::{Choice, Value};

const TABLE_BYTES: usize = 256 << 10;

/// How far a level looks, and how far its judgement may be off.
struct Sight {
    depth: i32,
    nodes: u64,
    /// Up to this many points are added to each estimate.
    blur: i32,
}

const EASY: Sight = Sight {
    depth: 1,
    nodes: 0,
    blur: 300,
};
const MEDIUM: Sight = Sight {
    depth: 2,
    nodes: 3_000,
    blur: 100,
};
const HARD: Sight = Sight {
    depth: 7,
    nodes: 5_000,
    blur: 0,
};

/// `easy` plays without looking in one turn out of this many.
const LAPSE_EVERY: u32 = 4;
/// It does so more often when only a special disc threatens to win, as beginners do.
const OVERLOOK_SPECIAL_EVERY: u32 = 2;

/// A win on the spot, or else any play.
pub fn random(position: &Position, player: Player, chance: &mut Chance) -> Choice {
    let mut plays = winning_plays(position, player);
    if plays.is_empty() {
        plays = position.legal_plays();
    }
    let play = *plays
        .choose(chance)
        .expect("a game that goes on has a play");
    let value = match position.after(play).map(|next| next.status()) {
        Ok(Status::Won(winner)) if winner == player => Value::Win(1),
        Ok(Status::Won(_)) => Value::Loss(0),
        _ => Value::Estimate(0),
    };
    Choice {
        play,
        value,
        depth: 1,
        nodes: 1,
        line: vec![play],
    }
}

/// Sees wins on the spot and no further, and now and then drops a disc without looking.
pub fn easy(
    position: &Position,
    player: Player,
    chance: &mut Chance,
    cancel: &AtomicBool,
) -> Choice {
    let analysis = EASY.search(position, player, chance, cancel);
    let mut ordinary = analysis.values.clone();
    ordinary.retain(|(play, _)| play.disc == Disc::Ordinary);
    let subtle = winning_plays(position, player.opponent())
        .first()
        .is_some_and(|threat| threat.disc != Disc::Ordinary);
    let every = if subtle {
        OVERLOOK_SPECIAL_EVERY
    } else {
        LAPSE_EVERY
    };
    let lapses = analysis.best.value != Value::Win(1) && chance.random_ratio(1, every);
    match ordinary.choose(chance) {
        Some(&careless) if lapses => instead(analysis.best, careless),
        _ => EASY.pick(analysis, chance),
    }
}

/// Sees double threats and forced lines, but judges roughly.
pub fn medium(
    position: &Position,
    player: Player,
    chance: &mut Chance,
    cancel: &AtomicBool,
) -> Choice {
    let analysis = MEDIUM.search(position, player, chance, cancel);
    MEDIUM.pick(analysis, chance)
}

/// The search of `best`, cut short.
pub fn hard(
    position: &Position,
    player: Player,
    chance: &mut Chance,
    cancel: &AtomicBool,
) -> Choice {
    HARD.search(position, player, chance, cancel).best
}

impl Sight {
    fn search(
        &self,
        position: &Position,
        player: Player,
        chance: &mut Chance,
        cancel: &AtomicBool,
    ) -> Analysis {
        let search = Search {
            judge: &Judge::counting(position.rules()),
            table: &Table::new(TABLE_BYTES),
            limit: Limit {
                depth: self.depth,
                ..Limit::nodes(self.nodes, cancel)
            },
            threads: 1,
            focus: if self.blur > 0 {
                Focus::All
            } else {
                Focus::Best
            },
        };
        search.run(position, player, chance)
    }

    /// The play that looks best through the blur.
    fn pick(&self, analysis: Analysis, chance: &mut Chance) -> Choice {
        let blurred = |&(_, value): &(Play, Value)| match value {
            Value::Estimate(points) => points + chance.random_range(0..=self.blur),
            Value::Tie => self.blur / 2,
            proved => proved.score(),
        };
        let picked = analysis.values.into_iter().rev().max_by_key(blurred);
        instead(
            analysis.best,
            picked.expect("a game that goes on has a play"),
        )
    }
}

/// Another play than the search's best. A proof is kept only if it holds for the position too.
fn instead(best: Choice, (play, value): (Play, Value)) -> Choice {
    if play == best.play {
        return best;
    }
    let value = if value == best.value || !value.is_proved() {
        value
    } else {
        Value::Estimate(value.score().clamp(-3_000, 3_000))
    };
    Choice {
        play,
        value,
        line: vec![play],
        ..best
    }
}
