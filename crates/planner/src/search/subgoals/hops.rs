//! Which subgoals are one hop from a cell.
//!
//! A hop crosses only plain cells, whichever shortest way it takes: those ways fill a box for
//! straight steps, and a parallelogram with diagonal ones. It grazes the corners at its ends, and
//! no other such subgoal lies in its way. Between any two plain cells there is a shortest path over
//! plain cells that is made of hops (Uras, Koenig and Hernández, 2013).

use std::ops::Range;

use crate::Moves;
use crate::search::bits::{Bits, Sign};
use crate::search::board::Board;
use crate::search::graph_search::{ANY_REACH, Point};

/// Runs a look for each quadrant with its signs as constants, which takes the branches out of it.
macro_rules! in_each_quadrant {
    ($board:ident.$look:ident($($argument:expr),*) if $wanted:expr) => {
        if $wanted[0] {
            $board.$look::<1, 1>($($argument),*);
            $board.$look::<-1, -1>($($argument),*);
        }
        if $wanted[1] {
            $board.$look::<1, -1>($($argument),*);
            $board.$look::<-1, 1>($($argument),*);
        }
    };
}

#[inline]
fn moved(place: usize, sign: Sign, steps: usize) -> usize {
    place.wrapping_add_signed(sign * steps as isize)
}

impl Board {
    /// Visits the subgoals that can be the first hop of a path from a plain cell, some twice. It
    /// may leave out those that are more than `reach` rows or columns away.
    pub(super) fn first_hops(&self, from: Point, reach: usize, mut visit: impl FnMut(Point)) {
        in_each_quadrant!(self.look(from, reach, &mut visit) if [true, true]);
    }

    /// Visits rows and columns of cells that have a subgoal among their first hops. Some of the
    /// cells may be solid or rough, and so have no first hops at all.
    pub(super) fn cells_with_first_hop(
        &self,
        to: Point,
        mut visit: impl FnMut(Range<usize>, Range<usize>),
    ) {
        let ((to_x, to_y), is_slanted) = (to.xy(), self.moves != Moves::Four);
        for (east, south) in [(1, 1), (-1, -1), (1, -1), (-1, 1)] {
            let stops = &self.stops[usize::from(east != south)];
            if self.is_solid(to_x, to_y) || !stops.rows.get(to_y, to_x) {
                continue;
            }
            // The cells from a place on that a view of some width takes in, which end at a stop.
            let narrow = |bits: &Bits, line: usize, place: usize, sign: Sign, width: &mut usize| {
                let own = usize::from(*width == ANY_REACH);
                let run = own + bits.run(line, moved(place, sign, own), sign, *width);
                let count = std::mem::replace(width, run.min(*width)).min(run + 1);
                match sign > 0 {
                    true => place + own..place + count,
                    false => place + 1 - count..place + 1 - own,
                }
            };
            let (mut x, mut y, mut width, mut height) = (to_x, to_y, ANY_REACH, ANY_REACH);
            while width > 0 {
                visit(narrow(&stops.rows, y, x, east, &mut width), y..y + 1);
                if is_slanted {
                    visit(x..x + 1, narrow(&stops.columns, x, y, south, &mut height));
                    if width == 0 || !self.has_plain_sides(x, y, east, south) {
                        break;
                    }
                    x = moved(x, east, 1);
                }
                y = moved(y, south, 1);
            }
        }
    }

    /// Visits once each subgoal that is one hop from a plain subgoal.
    pub(super) fn hops(&self, from: Point, reach: usize, mut visit: impl FnMut(Point)) {
        let (x, y) = from.xy();
        let [falling, rising] = &self.stops;
        let is_grazed = [falling.rows.get(y, x), rising.rows.get(y, x)];
        let mut visit_aslant = |to: Point| {
            if to.x != from.x && to.y != from.y {
                visit(to);
            }
        };
        in_each_quadrant!(self.look(from, reach, &mut visit_aslant) if is_grazed);
        // Where a path turns back, a straight hop joins corners of unlike diagonals.
        for sign in [1, -1] {
            let stop = |[first, second]: [&Bits; 2], line: usize, place: usize| {
                let run = |bits: &Bits, cap: usize| {
                    bits.run(line, moved(place, sign, 1), sign, cap).min(cap)
                };
                let run = run(second, run(first, reach));
                (run < reach).then(|| moved(place, sign, run + 1))
            };
            let level = stop([&falling.rows, &rising.rows], y, x).map(|x| (x, y));
            let upright = stop([&falling.columns, &rising.columns], x, y).map(|y| (x, y));
            for (x, y) in level.into_iter().chain(upright) {
                self.visit_stop(x, y, &mut visit);
            }
        }
    }

    /// The cell where a shortest way between two cells turns, if it can turn only once and cross
    /// only plain cells. With straight steps it goes north or south first if it can.
    #[inline]
    pub(super) fn single_turn(&self, from: Point, to: Point) -> Option<Point> {
        let is_clear = |a: Point, b: Point| {
            let ((ax, ay), (bx, by)) = (a.xy(), b.xy());
            let length = a.steps_to(b) as usize + 1;
            let run = match ay == by {
                true => self.solid.rows.run(ay, ax.min(bx), 1, length),
                false => self.solid.columns.run(ax, ay.min(by), 1, length),
            };
            run >= length
        };
        if self.moves == Moves::Four {
            let turns = [Point { x: from.x, y: to.y }, Point { x: to.x, y: from.y }];
            return (turns.into_iter()).find(|&turn| is_clear(from, turn) && is_clear(turn, to));
        }
        let (x, y) = from.xy();
        let (east, south) = (
            if to.x < from.x { -1 } else { 1 },
            if to.y < from.y { -1 } else { 1 },
        );
        let diagonals = usize::from(from.x.abs_diff(to.x).min(from.y.abs_diff(to.y)));
        let turn = Point::new(moved(x, east, diagonals), moved(y, south, diagonals));
        let is_open = |step: usize| {
            let (x, y) = (moved(x, east, step), moved(y, south, step));
            !self.is_solid(x, y) && self.has_plain_sides(x, y, east, south)
        };
        (is_clear(turn, to) && (0..diagonals).all(is_open)).then_some(turn)
    }

    /// Whether both cells beside a diagonal step are plain.
    #[inline]
    fn has_plain_sides(&self, x: usize, y: usize, east: Sign, south: Sign) -> bool {
        !(self.is_solid(moved(x, east, 1), y) | self.is_solid(x, moved(y, south, 1)))
    }

    #[inline(always)]
    fn visit_stop(&self, x: usize, y: usize, visit: &mut impl FnMut(Point)) {
        if !self.is_solid(x, y) {
            visit(Point::new(x, y));
        }
    }

    #[inline]
    fn look<const EAST: Sign, const SOUTH: Sign>(
        &self,
        from: Point,
        reach: usize,
        visit: &mut impl FnMut(Point),
    ) {
        match self.moves {
            Moves::Four => self.look_in_boxes::<EAST, SOUTH>(from, reach, visit),
            _ => self.look_in_parallelograms::<EAST, SOUTH>(from, reach, visit),
        }
    }

    /// Row by row the view only narrows, and each stop that narrows it is wall or a hop.
    #[inline]
    fn look_in_boxes<const EAST: Sign, const SOUTH: Sign>(
        &self,
        from: Point,
        reach: usize,
        visit: &mut impl FnMut(Point),
    ) {
        let (stops, (x, first_y)) = (&self.stops[usize::from(EAST != SOUTH)].rows, from.xy());
        let mut width = stops
            .run(first_y, moved(x, EAST, 1), EAST, reach)
            .min(reach)
            + 1;
        if width <= reach {
            self.visit_stop(moved(x, EAST, width), first_y, visit);
        }
        let mut rows = 0;
        while width > 0 && rows < reach {
            let next = (moved(first_y, SOUTH, rows + 1), SOUTH);
            rows += 1 + stops.clear_lines(next, (x, EAST), width, reach - rows);
            if rows <= reach {
                let y = moved(first_y, SOUTH, rows);
                width = stops.run(y, x, EAST, width);
                self.visit_stop(moved(x, EAST, width), y, visit);
            }
        }
    }

    /// It walks the diagonal, and from each of its cells looks along the row and along the column.
    /// Both views only narrow.
    #[inline]
    fn look_in_parallelograms<const EAST: Sign, const SOUTH: Sign>(
        &self,
        from: Point,
        reach: usize,
        visit: &mut impl FnMut(Point),
    ) {
        let (stops, (mut x, mut y)) = (&self.stops[usize::from(EAST != SOUTH)], from.xy());
        let (mut width, mut height) = (reach + 1, reach + 1);
        for _ in 0..=reach {
            let (next_x, next_y) = (moved(x, EAST, 1), moved(y, SOUTH, 1));
            let across = stops.rows.run(y, next_x, EAST, width - 1) + 1;
            if across < width {
                width = across;
                self.visit_stop(moved(x, EAST, width), y, visit);
            }
            let down = stops.columns.run(x, next_y, SOUTH, height - 1) + 1;
            if down < height {
                height = down;
                self.visit_stop(x, moved(y, SOUTH, height), visit);
            }
            if across.min(down) == 1 && !self.has_plain_sides(x, y, EAST, SOUTH) {
                return;
            }
            (x, y) = (next_x, next_y);
            if stops.rows.get(y, x) {
                return self.visit_stop(x, y, visit);
            }
        }
    }
}
