//! For each cell, the ticks at which it is seen, stood on or shut.
//!
//! Each lookout and door adds spans with its own period, so nothing here grows with the period
//! that they have in common.

use std::collections::BTreeMap;

use crate::cycle::Cycle;
use crate::error::grouped;
use crate::search::surface::{BLOCKED, Surface};
use crate::stealth::{Occluders, all};
use crate::vision::{cast, crossings};
use crate::{Cell, Door, Heading, Invalid, Key, Lookout, SearchError, Watch, World};

/// The most spans and conditions. Each takes about 32 bytes.
const SPAN_LIMIT: usize = 20_000_000;

/// How a cell stands for the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Clear,
    Seen,
    /// A lookout stands on it, or its door is shut.
    Closed,
}

/// What does not change about a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// Its newest span, or 0.
    first_span: u32,
    /// The best status that it ever has.
    pub(super) always: Status,
    is_door: bool,
    /// The key that its door needs, as a bit.
    pub(super) needs: u8,
    /// The keys that lie on it, as bits.
    pub(super) gives: u8,
}

/// Recurring ticks in which one obstacle gives a cell a status.
#[derive(Clone, Copy)]
pub(super) struct Span {
    when: Cycle,
    status: Status,
    /// The step by which a patrol enters the cell as the span begins.
    entry: Option<Heading>,
    pub(super) obstacle: u32,
    /// The place of its condition in the schedule's list.
    condition: u32,
    next: u32,
}

/// The openings of the timed doors on a line of sight. It is clear while one of each pair is open.
type Condition = Vec<[Cycle; 2]>;

/// A surface of the walls and the unchanging obstacles, with what happens on it in time.
#[derive(Clone)]
pub(super) struct Schedule {
    pub(super) surface: Surface,
    pub(super) sites: Vec<Site>,
    /// The positions of the keys that open a door.
    pub(super) keys: Vec<usize>,
    pub(super) obstacle_count: usize,
    /// What a step in each heading adds to a position.
    offsets: [isize; 8],
    spans: Vec<Span>,
    /// The first is empty, and so always holds.
    conditions: Vec<Condition>,
    condition_size: usize,
}

impl Schedule {
    pub(super) fn new(
        world: &World,
        surface: Surface,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        let unused = Span::new(Cycle::new(1, 0, 0, 0), Status::Clear, 0);
        let site = |position: usize| Site {
            always: if surface.ground(position) == BLOCKED {
                Status::Closed
            } else {
                Status::Clear
            },
            ..Site::default()
        };
        let offset = |way: Heading| {
            way.offset().0 as isize + way.offset().1 as isize * surface.stride() as isize
        };
        let mut schedule = Self {
            sites: (0..surface.len()).map(site).collect(),
            offsets: Heading::ALL.map(offset),
            surface,
            keys: Vec::new(),
            obstacle_count: world.obstacles().len(),
            spans: vec![unused],
            conditions: vec![Condition::new()],
            condition_size: 0,
        };
        let occluders = Occluders::new(world);
        for (index, lookout) in all::<Lookout>(world) {
            schedule.add_views(index, lookout, &occluders, watch)?;
            schedule.add_body(index, lookout);
        }
        schedule.add_doors(world)?;
        Ok(schedule)
    }

    /// The position of a cell, if it is in the surface's window.
    #[inline]
    pub(super) fn position(&self, cell: Cell) -> Option<usize> {
        (self.surface.window().contains(cell)).then(|| self.surface.position(cell))
    }

    /// Where a step leads, unless that is always closed or the step may not pass its corner.
    #[inline(always)]
    pub(super) fn step(&self, from: usize, heading: Heading) -> Option<usize> {
        let to = from.wrapping_add_signed(self.offsets[heading as usize]);
        let is_open = self.sites[to].always != Status::Closed;
        (is_open && (!heading.is_diagonal() || self.passes_corner(from, heading, to))).then_some(to)
    }

    /// Whether the walls allow a diagonal step, and no door lies beside it.
    #[inline]
    fn passes_corner(&self, from: usize, heading: Heading, to: usize) -> bool {
        let east = heading.offset().0 as isize;
        let beside = [
            from.wrapping_add_signed(east),
            to.wrapping_add_signed(-east),
        ]
        .map(|at| self.sites[at]);
        let is_plain = |site: &Site| site.always != Status::Closed;
        !beside.iter().any(|site| site.is_door)
            && (beside.iter().all(is_plain) || self.surface.step(from, heading).is_some())
    }

    #[inline]
    pub(super) fn spans(&self, position: usize) -> impl Iterator<Item = &Span> {
        let span = |index: u32| (index != 0).then(|| &self.spans[index as usize]);
        std::iter::successors(span(self.sites[position].first_span), move |last| {
            span(last.next)
        })
    }

    /// The periods on which a span depends.
    pub(super) fn periods(&self, span: &Span) -> impl Iterator<Item = u64> {
        let doors = self.conditions[span.condition as usize]
            .iter()
            .flatten()
            .copied();
        doors.chain([span.when]).map(|cycle| cycle.period.into())
    }

    /// A cell's status at a tick, and a later tick before which it does not change, going by the
    /// obstacles that `counts` picks. Only a status of `Seen` may turn to `Closed` before then.
    #[inline]
    pub(super) fn status(
        &self,
        position: usize,
        tick: u64,
        counts: impl Fn(&Span) -> bool,
    ) -> (Status, u64) {
        let (mut worst, mut next_span) = ((self.sites[position].always, u64::MAX), u64::MAX);
        for span in self.spans(position).filter(|span| counts(span)) {
            let (mut holds, mut until) = span.when.at(tick);
            for pair in &self.conditions[span.condition as usize] {
                let [(a, a_until), (b, b_until)] = pair.map(|opening| opening.at(tick));
                let change = a_until.min(b_until);
                match (holds, a || b) {
                    (true, true) => until = until.min(change),
                    (true, false) => (holds, until) = (false, change),
                    (false, _) => break,
                }
            }
            match holds {
                true => worst = worst.max((span.status, until)),
                false => next_span = next_span.min(until),
            }
        }
        match worst {
            (Status::Clear, _) => (Status::Clear, next_span),
            _ => worst,
        }
    }

    /// Whether a step from a position that ends at `tick` changes places with a patrol.
    pub(super) fn swaps(
        &self,
        from: usize,
        heading: Heading,
        tick: u64,
        counts: impl Fn(&Span) -> bool,
    ) -> bool {
        let (east, south) = heading.offset();
        let against = Some(Heading::toward(-east, -south));
        (self.spans(from))
            .any(|span| span.entry == against && span.when.age(tick) == 0 && counts(span))
    }

    fn add_views(
        &mut self,
        index: usize,
        lookout: &Lookout,
        occluders: &Occluders<'_>,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        // The cast looks through timed doors, and the cells behind one get a condition.
        let timed = |cell: Cell| {
            occluders
                .door(cell)
                .filter(|door| door.key.is_none())?
                .opening
        };
        let is_opaque = |cell: Cell| {
            occluders.is_wall(cell) || occluders.door(cell).is_some_and(|door| door.key.is_some())
        };
        let (mut cells, mut known) = (Vec::new(), BTreeMap::from([(Condition::new(), 0)]));
        for (pose, when) in lookout.poses() {
            watch.check_cancelled()?;
            let mut meets_door = false;
            let probe = |cell: Cell| match occluders.door(cell) {
                Some(door) => {
                    meets_door |= door.key.is_none();
                    door.key.is_some()
                }
                None => occluders.is_wall(cell),
            };
            cast(pose.at, lookout.view(pose.facing), probe, |cell| {
                cells.push(cell)
            });
            for cell in cells.drain(..) {
                let Some(position) = self.position(cell) else {
                    continue;
                };
                let mut span = Span::new(when, Status::Seen, index);
                if meets_door {
                    let pairs =
                        crossings(pose.at, cell).filter_map(|[a, b]| match (timed(a), timed(b)) {
                            (Some(a), Some(b)) => Some([a, b]),
                            (Some(door), None) => is_opaque(b).then_some([door; 2]),
                            (None, Some(door)) => is_opaque(a).then_some([door; 2]),
                            (None, None) => None,
                        });
                    span.condition =
                        *known
                            .entry(pairs.collect())
                            .or_insert_with_key(|condition| {
                                self.condition_size += 2 * condition.len();
                                self.conditions.push(condition.clone());
                                self.conditions.len() as u32 - 1
                            });
                }
                self.add(position, span);
            }
            if self.spans.len() + self.condition_size > SPAN_LIMIT {
                let limit = grouped(SPAN_LIMIT as u64);
                let cause =
                    format!("cells come into view at most {limit} times in the lookouts' cycles");
                return Err(Invalid::limit(cause).into());
            }
        }
        Ok(())
    }

    fn add_body(&mut self, index: usize, lookout: &Lookout) {
        let mut last = lookout
            .poses()
            .last()
            .map_or(Cell::default(), |(pose, _)| pose.at);
        for (pose, when) in lookout.poses() {
            let (east, south) = (pose.at.x - last.x, pose.at.y - last.y);
            let entry = (pose.at != last).then(|| Heading::toward(east, south));
            if let Some(position) = self.position(pose.at) {
                self.add(
                    position,
                    Span {
                        entry,
                        ..Span::new(when, Status::Closed, index)
                    },
                );
            }
            last = pose.at;
        }
    }

    fn add_doors(&mut self, world: &World) -> Result<(), Invalid> {
        let names = world.key_names()?;
        let bit = |name: &str| {
            names
                .iter()
                .position(|&known| known == name)
                .map_or(0, |at| 1_u8 << at)
        };
        let mut needed = 0;
        for (index, door) in all::<Door>(world).filter(|(_, door)| !door.admits_all) {
            let Some(position) = self.position(door.at) else {
                continue;
            };
            let site = &mut self.sites[position];
            (site.is_door, site.needs) = (true, door.key.as_deref().map_or(0, bit));
            needed |= site.needs;
            if let Some(open) = door.opening.filter(|open| open.length < open.period) {
                let start = (open.start + open.length) % open.period;
                let shut = Cycle {
                    start,
                    length: open.period - open.length,
                    ..open
                };
                self.add(position, Span::new(shut, Status::Closed, index));
            }
        }
        for (_, key) in all::<Key>(world).filter(|(_, key)| bit(&key.name) & needed != 0) {
            if let Some(position) = self.position(key.at) {
                self.sites[position].gives |= bit(&key.name);
                self.keys.push(position);
            }
        }
        Ok(())
    }

    /// Adds a span, or lengthens the cell's newest one if this goes on from it.
    #[inline]
    fn add(&mut self, position: usize, span: Span) {
        let site = &mut self.sites[position];
        if site.always >= span.status {
            return;
        }
        let last = &mut self.spans[site.first_span as usize];
        let is_alike = (last.obstacle, last.status, last.condition, span.entry)
            == (span.obstacle, span.status, span.condition, None);
        if is_alike && span.when.start <= last.when.start + last.when.length {
            last.when.length = span.when.start + span.when.length - last.when.start;
        } else {
            self.spans.push(Span {
                next: site.first_span,
                ..span
            });
            site.first_span = self.spans.len() as u32 - 1;
        }
        let newest = self.spans[site.first_span as usize];
        if newest.when.length == newest.when.period && newest.condition == 0 {
            (site.always, site.first_span) = (newest.status, newest.next);
            if newest.when.period == 1 {
                self.spans.pop();
            }
        }
    }
}

impl Span {
    fn new(when: Cycle, status: Status, obstacle: usize) -> Self {
        Self {
            when,
            status,
            entry: None,
            obstacle: obstacle as u32,
            condition: 0,
            next: 0,
        }
    }
}
