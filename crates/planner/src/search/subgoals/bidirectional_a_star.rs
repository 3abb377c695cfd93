//! Bidirectional A*, depth first among ties, for straight steps among specks of wall.
//!
//! A search from one end floods the whole box between the ends if the other end is in a small
//! pocket. From both ends, each leaves its own pocket and then runs straight for the other.

use crate::search::board::Board;
use crate::search::graph_search::{ANY_REACH, Node, Numbering, Point};
use crate::search::preprocessing::Work;
use crate::{SearchError, Watch};

const UNREACHED: u32 = u32::MAX / 2;

/// The work that [`HopLists`] save each time that a corner is left, and take for each corner.
pub(super) const HOPS_WORK: Work = 100;

/// The hops of every corner, as [`Board::hops`] gives them, listed in advance.
pub(super) struct HopLists {
    numbering: Numbering,
    firsts: Vec<u32>,
    hops: Vec<(Node, Point)>,
}

impl HopLists {
    pub(super) fn new(board: &Board, watch: Watch<'_>) -> Result<Self, SearchError> {
        let numbering = Numbering::of(board.size, board.subgoals());
        let (mut firsts, mut hops) = (vec![0], Vec::new());
        for corner in board.subgoals() {
            watch.check_cancelled()?;
            board.hops(corner, ANY_REACH, |next| {
                hops.push((numbering.node(next), next))
            });
            firsts.push(hops.len() as u32);
        }
        Ok(Self {
            numbering,
            firsts,
            hops,
        })
    }

    fn of(&self, corner: Node) -> &[(Node, Point)] {
        &self.hops[self.firsts[corner as usize] as usize..self.firsts[corner as usize + 1] as usize]
    }
}

/// The best known way to a corner. A first hop has the corner itself before it.
#[derive(Clone, Copy)]
struct Way {
    steps: u32,
    before: Node,
}

const NO_WAY: Way = Way {
    steps: UNREACHED,
    before: 0,
};

/// A corner that waits to be left.
#[derive(Clone, Copy)]
struct Waiting {
    corner: Node,
    point: Point,
    steps: u32,
}

/// The search from one end. Its tables are reused.
#[derive(Default)]
struct Front {
    origin: Point,
    target: Point,
    ways: Vec<Way>,
    reached: Vec<Node>,
    /// A stack for each [`Front::waste`], of which none before `least_waste` holds anything.
    stacks: Vec<Vec<Waiting>>,
    least_waste: usize,
}

/// The shortest path so far, and a corner of it that both fronts have reached.
struct Meeting {
    steps: u32,
    corner: Node,
}

impl Front {
    /// Makes room for so many corners.
    fn widen(&mut self, corners: usize) {
        if self.ways.len() < corners {
            self.ways.resize(corners, NO_WAY);
        }
    }

    fn reset(&mut self, origin: Point, target: Point) {
        for corner in self.reached.drain(..) {
            self.ways[corner as usize] = NO_WAY;
        }
        self.stacks.iter_mut().for_each(Vec::clear);
        (self.origin, self.target, self.least_waste) = (origin, target, 0);
    }

    /// The steps of a way that made no progress, where progress is the mean of getting away from
    /// the origin and nearer to the target. It never falls along a way, and the wastes of the two
    /// fronts at a corner add up to what the path through it takes over the straight distance.
    fn waste(&self, point: Point, steps: u32) -> usize {
        let twice_progress = self.origin.steps_to(point) + self.origin.steps_to(self.target)
            - point.steps_to(self.target);
        (u64::from(steps) - twice_progress / 2) as usize
    }

    /// Takes each hop that is a better way to its corner.
    #[inline]
    fn offer(
        &mut self,
        from: Option<Waiting>,
        hops: &[(Node, Point)],
        other: &Self,
        meeting: &mut Meeting,
    ) {
        let (start, so_far) = from.map_or((self.origin, 0), |from| (from.point, from.steps));
        let height = self.stacks.get(self.least_waste).map_or(0, Vec::len);
        for &(corner, point) in hops {
            let steps = so_far + start.steps_to(point) as u32;
            if steps >= self.ways[corner as usize].steps {
                continue;
            }
            self.ways[corner as usize] = Way {
                steps,
                before: from.map_or(corner, |from| from.corner),
            };
            self.reached.push(corner);
            let whole = steps + other.ways[corner as usize].steps;
            if whole < meeting.steps {
                *meeting = Meeting {
                    steps: whole,
                    corner,
                };
            }
            let waste = self.waste(point, steps);
            if waste >= self.stacks.len() {
                self.stacks.resize_with(waste + 1, Vec::new);
            }
            self.stacks[waste].push(Waiting {
                corner,
                point,
                steps,
            });
        }
        self.aim(height);
    }

    /// Of the corners above `height` on the current stack, puts on top the one nearest the target
    /// as the crow flies. That keeps steps in hand on both axes, for getting round the next wall.
    fn aim(&mut self, height: usize) {
        let Some([new @ .., top]) = self
            .stacks
            .get_mut(self.least_waste)
            .map(|stack| &mut stack[height..])
        else {
            return;
        };
        let squared = |a: u16, b: u16| u64::from(a.abs_diff(b)).pow(2);
        let distance =
            |to: &Waiting| squared(to.point.x, self.target.x) + squared(to.point.y, self.target.y);
        for waiting in new {
            if distance(waiting) < distance(top) {
                std::mem::swap(waiting, top);
            }
        }
    }

    fn next(&mut self) -> Option<Waiting> {
        loop {
            match self.stacks.get_mut(self.least_waste)?.pop() {
                Some(waiting) if waiting.steps == self.ways[waiting.corner as usize].steps => {
                    return Some(waiting);
                }
                Some(_) => {}
                None => self.least_waste += 1,
            }
        }
    }

    /// The corners from this one back to the origin.
    fn way_back(&self, corner: Node) -> impl Iterator<Item = Node> {
        let before = |&corner: &Node| {
            Some(self.ways[corner as usize].before).filter(|&before| before != corner)
        };
        std::iter::successors(Some(corner), before)
    }
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(crate) struct BidirectionalAStar {
    fronts: [Front; 2],
    /// The corners that have been met, if there are no lists.
    numbering: Numbering,
    hops: Vec<(Node, Point)>,
    /// What lists would have saved the last search.
    pub(super) work: Work,
}

impl BidirectionalAStar {
    /// Puts the corners of a shortest path in the empty `points`, and tells whether there is a
    /// path. The board must have no weighted cells.
    pub(super) fn search(
        &mut self,
        board: &Board,
        lists: Option<&HopLists>,
        [from, to]: [Point; 2],
        watch: Watch<'_>,
        points: &mut Vec<Point>,
    ) -> Result<bool, SearchError> {
        let Self {
            fronts: [forward, backward],
            numbering,
            hops,
            work,
        } = self;
        if lists.is_none() {
            numbering.reset(board.size);
        }
        *work = 0;
        forward.reset(from, to);
        backward.reset(to, from);
        let mut meeting = Meeting {
            steps: UNREACHED,
            corner: 0,
        };
        let (mut front, mut other) = (&mut *forward, &mut *backward);
        for _ in 0..2 {
            hops.clear();
            board.first_hops(front.origin, ANY_REACH, |next| {
                let node =
                    lists.map_or_else(|| numbering.number(next), |all| all.numbering.node(next));
                hops.push((node, next));
            });
            let corners = lists.map_or(&*numbering, |lists| &lists.numbering).len();
            front.widen(corners);
            other.widen(corners);
            front.offer(None, hops, other, &mut meeting);
            std::mem::swap(&mut front, &mut other);
        }
        while let Some(here) = front.next() {
            watch.check_cancelled()?;
            // Every path has the same parity, so a shorter one would be shorter by two.
            let least_left = from.steps_to(to) + (front.least_waste + other.least_waste) as u64;
            if least_left + 2 > u64::from(meeting.steps) {
                break;
            }
            if lists.is_none() {
                *work += HOPS_WORK;
                hops.clear();
                board.hops(here.point, ANY_REACH, |next| {
                    hops.push((numbering.number(next), next))
                });
                front.widen(numbering.len());
                other.widen(numbering.len());
            }
            let hops = lists.map_or(&hops[..], |lists| lists.of(here.corner));
            front.offer(Some(here), hops, other, &mut meeting);
            std::mem::swap(&mut front, &mut other);
        }
        if meeting.steps < UNREACHED {
            let numbering = lists.map_or(&*numbering, |lists| &lists.numbering);
            let point = |corner: Node| numbering.point(corner);
            points.extend(forward.way_back(meeting.corner).map(point));
            points.reverse();
            points.extend(backward.way_back(meeting.corner).skip(1).map(point));
        }
        Ok(meeting.steps < UNREACHED)
    }
}
