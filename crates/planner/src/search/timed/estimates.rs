//! Lower bounds for the search in time: what is left to pay if nothing that moves were in the way.

use super::queue::Queue;
use super::schedule::{Schedule, Status};
use crate::error::grouped;
use crate::{Heading, Invalid, SearchError, Watch};

/// With more bounds than this, they take every key as held, which makes them weaker but few.
const COMFORTABLE_SIZE: usize = 20_000_000;

/// The most cells, counted once for each leg of a route.
const SIZE_LIMIT: usize = 64_000_000;

/// Some keys as bits, and the positions of the further keys that an agent with those can reach.
type KeySet = (u8, Vec<usize>);

/// A question in the positions of a schedule.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub(super) schedule: &'a Schedule,
    pub(super) start: usize,
    pub(super) tick: u64,
    pub(super) via: &'a [usize],
    pub(super) objectives: &'a [usize],
    /// The worst status in which the agent may stand.
    pub(super) tolerated: Status,
    pub(super) watch: Watch<'a>,
}

/// What the agent has done: the keys that it holds, and the waypoints that it has passed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Progress(u32);

impl Progress {
    pub(super) fn keys(self) -> u8 {
        self.0 as u8
    }

    pub(super) fn waypoints(self) -> usize {
        self.0 as usize >> 8
    }
}

impl Trip<'_> {
    pub(super) fn headings(&self) -> &'static [Heading] {
        self.schedule.surface.moves().headings()
    }

    /// Whether an agent with these keys can ever stand at a position.
    #[inline]
    pub(super) fn admits(&self, position: usize, keys: u8) -> bool {
        let site = self.schedule.sites[position];
        site.always <= self.tolerated && site.needs & !keys == 0
    }

    /// The progress of an agent once it stands at a position.
    #[inline]
    pub(super) fn advanced(&self, mut progress: Progress, position: usize) -> Progress {
        while self.via.get(progress.waypoints()) == Some(&position) {
            progress.0 += 1 << 8;
        }
        Progress(progress.0 | u32::from(self.schedule.sites[position].gives))
    }

    /// The least weight from each position to one of the ends, with the end's own added, by
    /// Dijkstra's search. `weights` gives those of a straight and a diagonal step onto a position.
    pub(super) fn weights_to(
        &self,
        ends: &[(usize, f64)],
        keys: u8,
        weights: impl Fn(usize) -> [f64; 2],
    ) -> Result<Vec<f64>, SearchError> {
        let mut least = vec![f64::INFINITY; self.schedule.sites.len()];
        // The bits of floats that are not negative are in the same order as the floats.
        let (mut queue, mut count) = (Queue::<u64, u32>::new(), 0_u32);
        for &(end, weight) in ends {
            if weight < least[end] && self.admits(end, keys) {
                least[end] = weight;
                queue.push(weight.to_bits(), end as u32);
            }
        }
        while let Some((bits, here)) = queue.pop() {
            let here = here as usize;
            if least[here].to_bits() != bits {
                continue;
            }
            count += 1;
            if count % 4096 == 0 {
                self.watch.visit(4096)?;
            }
            let through = weights(here).map(|step| least[here] + step);
            for &heading in self.headings() {
                let weight = through[usize::from(heading.is_diagonal())];
                if let Some(next) = self.schedule.step(here, heading)
                    && weight < least[next]
                    && self.admits(next, keys)
                {
                    least[next] = weight;
                    queue.push(weight.to_bits(), next as u32);
                }
            }
        }
        Ok(least)
    }

    /// The sets of keys that the agent could come to hold, with each before its subsets, unless
    /// there are more than `limit`.
    fn key_sets(&self, limit: usize) -> Result<Option<Vec<KeySet>>, SearchError> {
        let gives = |position: usize| self.schedule.sites[position].gives;
        let (mut is_possible, mut sets) = ([false; 256], Vec::new());
        is_possible[usize::from(gives(self.start))] = true;
        for keys in 0..=u8::MAX {
            if !is_possible[usize::from(keys)] {
                continue;
            }
            let mut further = self.schedule.keys.clone();
            further.retain(|&key| gives(key) & !keys != 0);
            if !further.is_empty() {
                let reach = self.weights_to(&[(self.start, 0.0)], keys, |_| [0.0; 2])?;
                further.retain(|&key| reach[key] == 0.0);
            }
            (further.iter()).for_each(|&key| is_possible[usize::from(keys | gives(key))] = true);
            sets.insert(0, (keys, further));
            if sets.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(sets))
    }
}

/// The least weight that is left at each position, for each [`Progress`].
pub(super) struct Estimates {
    /// For each leg from the last to the first, a table for each set of keys.
    tables: Vec<Vec<f64>>,
    place_of_set: [u8; 256],
    set_count: usize,
    last_leg: usize,
}

impl Estimates {
    pub(super) fn new(
        trip: &Trip<'_>,
        weights: impl Fn(usize) -> [f64; 2],
    ) -> Result<Self, SearchError> {
        let (sites, last_leg) = (&trip.schedule.sites, trip.via.len());
        let size = sites.len().saturating_mul(last_leg + 1);
        if size > SIZE_LIMIT {
            let limit = grouped(SIZE_LIMIT as u64);
            let cause = format!(
                "among lookouts and doors, a route's legs times the cells are at most {limit}"
            );
            return Err(Invalid::limit(cause).into());
        }
        let sets = trip.key_sets(COMFORTABLE_SIZE / size)?;
        let sets = sets.unwrap_or_else(|| vec![(u8::MAX, Vec::new())]);
        let mut all = Self {
            tables: Vec::new(),
            place_of_set: [0; 256],
            set_count: sets.len(),
            last_leg,
        };
        for (place, (keys, _)) in (0..=u8::MAX).zip(&sets) {
            all.place_of_set[usize::from(*keys)] = place;
        }
        for leg in (0..=last_leg).rev() {
            for (keys, further) in &sets {
                let onward =
                    |leg: usize, at: usize| (at, all.table(leg, keys | sites[at].gives)[at]);
                let mut ends: Vec<_> = further.iter().map(|&key| onward(leg, key)).collect();
                match trip.via.get(leg) {
                    Some(&waypoint) => ends.push((waypoint, all.table(leg + 1, *keys)[waypoint])),
                    None => ends.extend(trip.objectives.iter().map(|&end| (end, 0.0))),
                }
                all.tables.push(trip.weights_to(&ends, *keys, &weights)?);
            }
        }
        Ok(all)
    }

    #[inline]
    pub(super) fn get(&self, progress: Progress, position: usize) -> f64 {
        self.table(progress.waypoints(), progress.keys())[position]
    }

    #[inline]
    fn table(&self, leg: usize, keys: u8) -> &[f64] {
        let set = usize::from(self.place_of_set[usize::from(keys)]);
        &self.tables[(self.last_leg - leg) * self.set_count + set]
    }
}
