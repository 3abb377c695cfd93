//! The engine: which way of thinking answers which question.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridwright_rules::{Level, Play, Position, Rules};

use crate::exact::Exact;
use crate::judge::Judge;
use crate::search::{Analysis, Focus, Limit, Search, Table};
use crate::{Effort, Value, chance, levels};

/// The table grows with the work that it must hold, between these sizes.
const TABLE_BYTES: [u128; 2] = [1 << 20, 64 << 20];
const TABLE_BYTES_PER_MILLISECOND: u128 = 32 << 10;

/// A play that the computer chose, and what it saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// How many plays ahead it looked, counting both players'.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How it expects the game to go on, from `play`.
    pub line: Vec<Play>,
}

/// A computer player and coach for any rules.
///
/// It takes no memory until it must think at [`Level::Best`] or as a coach. From then on it keeps
/// what it has found, for as long as the rules stay the same.
pub struct Engine {
    effort: Effort,
    memory: Option<Memory>,
}

struct Memory {
    rules: Rules,
    table: Table,
    exact: Option<Exact>,
}

impl Engine {
    /// An engine that works this hard.
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            memory: None,
        }
    }

    /// How hard it works.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The play of a level, unless the game is over or `cancel` is set.
    ///
    /// Below [`Level::Best`] it depends on the position, the level and the seed, and on nothing
    /// else: not on the effort, the machine or earlier calls.
    pub fn choose(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<Choice> {
        let (player, chance) = (position.next_player()?, &mut chance::at(position, seed));
        let choice = match level {
            Level::Random => levels::random(position, player, chance),
            Level::Easy => levels::easy(position, player, chance, cancel),
            Level::Medium => levels::medium(position, player, chance, cancel),
            Level::Hard => levels::hard(position, player, chance, cancel),
            _ => {
                self.analyse(position, Focus::Best, self.effort.time, seed, cancel)?
                    .best
            }
        };
        (!cancel.load(Relaxed)).then_some(choice)
    }

    /// The value of every legal play, in the order of [`Position::legal_plays`], unless the game
    /// is over or `cancel` is set. In Connect 4 on 6×7 all are exact.
    pub fn values(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Option<Vec<(Play, Value)>> {
        let mut values = self
            .analyse(position, Focus::All, self.effort.time, 0, cancel)?
            .values;
        values.sort_by_key(|&(play, _)| play);
        Some(values)
    }

    /// Asks the solver where it can answer, and otherwise searches for what is left of the time.
    pub(crate) fn analyse(
        &mut self,
        position: &Position,
        focus: Focus,
        time: Duration,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<Analysis> {
        let limit = Limit::time(time, cancel);
        let (player, rules) = (position.next_player()?, position.rules());
        let chance = &mut chance::at(position, seed);
        let (time, threads) = (self.effort.time, self.effort.useful_threads());
        self.memory.take_if(|memory| memory.rules != rules);
        let memory = self
            .memory
            .get_or_insert_with(|| Memory::new(rules, time, threads));
        let solved = memory
            .exact
            .as_ref()
            .and_then(|exact| exact.analyse(position, player, focus, limit, chance));
        let analysis = solved.unwrap_or_else(|| {
            memory.table.grow_older();
            let search = Search {
                judge: &Judge::new(rules),
                table: &memory.table,
                limit,
                threads: threads.get(),
                focus,
            };
            search.run(position, player, chance)
        });
        (!limit.is_cancelled()).then_some(analysis)
    }
}

impl Memory {
    fn new(rules: Rules, time: Duration, threads: NonZeroUsize) -> Self {
        let wanted = time.as_millis() * threads.get() as u128 * TABLE_BYTES_PER_MILLISECOND;
        let bytes = wanted.clamp(TABLE_BYTES[0], TABLE_BYTES[1]) as usize;
        Self {
            rules,
            table: Table::new(bytes),
            exact: Exact::new(rules, threads),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}
