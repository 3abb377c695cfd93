//! The limits of a `go` line, and how much of a clock one play may take.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridwright_engine::Limits;
use gridwright_rules::{Player, Position};

/// Time kept back from every limit, for the answer to reach the client on a busy machine.
const OVERHEAD: Duration = Duration::from_millis(15);
/// A clock is divided among at most this many plays, since most games are decided by then.
const MOST_PLAYS_AHEAD: u32 = 14;
/// It is divided among at least this many, since a special disc can make a game longer.
const FEWEST_PLAYS_AHEAD: u32 = 4;
/// Longer times are cut to this, so that no deadline overflows.
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// What a `go` line asks for. The first limit that is reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    /// Whether the answer waits for `stop`.
    pub infinite: bool,
    move_time: Option<Duration>,
    clocks: [Option<Duration>; 2],
    increments: [Duration; 2],
    plays_to_go: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Go {
    /// Reads the words after `go`.
    pub fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut go = Self::default();
        while let Some(name) = words.next() {
            let mut number = |least: i64| {
                let number = words.next().and_then(|word| word.parse::<i64>().ok());
                let number = number.with_context(|| format!("{name} needs a whole number"))?;
                ensure!(number >= least, "{name} must be at least {least}");
                Ok(u64::try_from(number).unwrap_or(0))
            };
            let time = |ms: u64| Duration::from_millis(ms).min(LONGEST_TIME);
            let count = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
            match name.to_ascii_lowercase().as_str() {
                "infinite" => go.infinite = true,
                "movetime" => go.move_time = Some(time(number(0)?)),
                // Some runners let a clock run below zero.
                "p1time" => go.clocks[0] = Some(time(number(i64::MIN)?)),
                "p2time" => go.clocks[1] = Some(time(number(i64::MIN)?)),
                "p1inc" => go.increments[0] = time(number(0)?),
                "p2inc" => go.increments[1] = time(number(0)?),
                "movestogo" => go.plays_to_go = Some(count(number(1)?)),
                "depth" => go.depth = Some(count(number(0)?).max(1)),
                "nodes" => go.nodes = Some(number(0)?),
                _ => bail!(
                    "'{name:.20}' is not a limit: use movetime, p1time, p2time, p1inc, p2inc, \
                     movestogo, depth, nodes or infinite"
                ),
            }
        }
        Ok(go)
    }

    /// The engine's limits for `player`. A line without any limit gets `usual_time`.
    pub fn limits(
        &self,
        position: &Position,
        player: Player,
        usual_time: Duration,
    ) -> Result<Limits> {
        let mut limits = Limits::NONE;
        let has_clock = self.clocks.iter().any(Option::is_some);
        let clock = self.clocks[player.index()];
        ensure!(
            clock.is_some() || !has_clock,
            "{player} is to play, so give p{}time",
            player.number()
        );
        let times = [
            clock.map(|clock| self.share_of(clock, position, player)),
            self.move_time.map(|time| time - OVERHEAD.min(time / 4)),
        ];
        if let Some(time) = times.into_iter().flatten().min() {
            limits = limits.time(time);
        }
        limits = self.depth.map_or(limits, |depth| limits.depth(depth));
        limits = self.nodes.map_or(limits, |nodes| limits.nodes(nodes));
        Ok(match limits == Limits::NONE && !self.infinite {
            true => limits.time(usual_time),
            false => limits,
        })
    }

    /// An even share of the clock and most of the increment, but never over half of what is left.
    fn share_of(&self, clock: Duration, position: &Position, player: Player) -> Duration {
        let grid = position.grid();
        let free = grid.cells().filter(|&cell| grid.owner(cell).is_none());
        let expected = (free.count() as u32 / 2).clamp(FEWEST_PLAYS_AHEAD, MOST_PLAYS_AHEAD);
        let plays = self
            .plays_to_go
            .map_or(expected, |plays| plays.min(expected));
        let usable = clock.saturating_sub(2 * OVERHEAD);
        (usable / plays + self.increments[player.index()] * 3 / 4).min(usable / 2)
    }
}
