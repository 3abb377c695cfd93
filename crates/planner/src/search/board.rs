//! Which cells are subgoals, as rows and columns of bits.
//!
//! A cell is *plain* if it costs 1, *weighted* if it costs anything else or is slow, and otherwise
//! wall. A *corner* is a plain cell that touches one which is not plain only at a point. A path
//! *grazes* a corner if that other cell is beside its way, not ahead or behind. A *rough* cell is
//! weighted or one step from a weighted one. The subgoals are the corners and the rough cells.

use std::ops::Range;

use super::bits::{Bits, ones};
use super::graph_search::Point;
use super::surface::{BLOCKED, Surface};
use crate::packed::Packed;
use crate::{Moves, Rect, SearchError, Watch};

/// How a board takes the weighted cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighted {
    Kept,
    AsPlain,
    AsWall,
}

/// The same bits twice, for scans along either axis.
#[derive(Clone)]
pub(super) struct Layer {
    pub(super) rows: Bits,
    pub(super) columns: Bits,
}

/// Sums over the words of a board, which a change keeps up to date.
#[derive(Clone, Copy, Default)]
struct Census {
    /// Four times the islands of wall less the pockets of open cells (the Euler number).
    quarter_islands: i64,
    open_cells: i64,
    subgoals: i64,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) moves: Moves,
    /// The columns and the rows, border included.
    pub(super) size: (usize, usize),
    pub(super) weighted: Weighted,
    walls: Bits,
    /// The cells that are not plain.
    pub(super) solid: Layer,
    /// Where a scan stops if it leads along the falling diagonal, and if along the rising one: at
    /// solid and rough cells, and at the corners that it grazes.
    pub(super) stops: [Layer; 2],
    census: Census,
}

impl Board {
    /// The board of a surface that has no side over what a [`Point`] can span.
    pub(super) fn new(
        surface: &Surface,
        weighted: Weighted,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        let (width, height) = (surface.stride(), surface.len() / surface.stride());
        let layer = || Layer {
            rows: Bits::new(height, width),
            columns: Bits::new(width, height),
        };
        let mut board = Self {
            moves: surface.moves(),
            size: (width, height),
            weighted,
            walls: Bits::new(height, width),
            solid: layer(),
            stops: [layer(), layer()],
            census: Census::default(),
        };
        let (rows, strips) = (1..height - 1, 0..width.div_ceil(64));
        for first in rows.clone().step_by(64) {
            watch.check_cancelled()?;
            board.read(surface, first..rows.end.min(first + 64), strips.clone());
        }
        board.derive(rows.clone(), strips.clone());
        watch.check_cancelled()?;
        board.count(rows, strips, 1);
        Ok(board)
    }

    /// Catches up with a part of the surface that has changed.
    pub(super) fn patch(&mut self, surface: &Surface, part: Rect) {
        let (corner, near) = (surface.window().grown(1).top_left(), part.grown(1));
        let span = |first: i64, last: i64| first as usize..last as usize + 1;
        let rows = span((near.top - corner.y).max(1), near.bottom - corner.y);
        let rows = rows.start..rows.end.min(self.size.1 - 1);
        let strips = span((near.left - corner.x) / 64, (near.right - corner.x) / 64);
        self.count(rows.clone(), strips.clone(), -1);
        self.read(surface, rows.clone(), strips.clone());
        self.derive(rows.clone(), strips.clone());
        self.count(rows, strips, 1);
    }

    pub(super) fn subgoal_count(&self) -> usize {
        self.census.subgoals as usize
    }

    /// Every subgoal, with neighbours mostly close together.
    pub(super) fn subgoals(&self) -> impl Iterator<Item = Point> {
        let words = (0..self.size.0.div_ceil(64))
            .flat_map(|strip| (1..self.size.1 - 1).map(move |y| (y, strip)));
        words.flat_map(|(y, strip)| {
            ones(self.subgoal_word(y, strip)).map(move |bit| Point::new(strip * 64 + bit, y))
        })
    }

    /// Whether the walls are many small specks, or for straight steps a great many islands of any
    /// size. So many paths then tie that no corner matters more than another.
    pub(super) fn is_speckled(&self) -> bool {
        let islands = self.census.quarter_islands / 4;
        let walls = (self.size.0 as i64 - 2) * (self.size.1 as i64 - 2) - self.census.open_cells;
        (islands > 5000 && self.moves == Moves::Four) || (islands > 500 && walls < 12 * islands)
    }

    #[inline]
    pub(super) fn is_solid(&self, x: usize, y: usize) -> bool {
        self.solid.rows.get(y, x)
    }

    pub(super) fn is_rough(&self, point: Point) -> bool {
        let (x, y) = point.xy();
        self.stops.iter().all(|stops| stops.rows.get(y, x))
            && self.rough_word(y, x / 64) >> (x % 64) & 1 != 0
    }

    fn read(&mut self, surface: &Surface, rows: Range<usize>, strips: Range<usize>) {
        let width = self.size.0;
        for strip in strips {
            for y in rows.clone() {
                let cells = y * width + strip * 64..y * width + width.min(strip * 64 + 64);
                let [solid, walls] = match (solid_and_walls(surface, cells), self.weighted) {
                    (both, Weighted::Kept) => both,
                    ([_, walls], Weighted::AsPlain) => [walls; 2],
                    ([solid, _], Weighted::AsWall) => [solid; 2],
                };
                self.walls.set_word(y, strip, walls);
                self.solid.rows.set_word(y, strip, solid);
            }
        }
    }

    /// Works out the stops and the columns from the rows of solid cells and of walls.
    fn derive(&mut self, rows: Range<usize>, strips: Range<usize>) {
        for strip in strips.clone() {
            for y in rows.clone() {
                let [
                    [north_west, north, north_east],
                    [west, own, east],
                    [south_west, south, south_east],
                ] = [y - 1, y, y + 1].map(|y| self.solid.rows.neighbours(y, strip));
                let falling = north_east & !(north | east) | south_west & !(south | west);
                let rising = north_west & !(north | west) | south_east & !(south | east);
                let always = own | self.rough_word(y, strip);
                self.stops[0].rows.set_word(y, strip, always | falling);
                self.stops[1].rows.set_word(y, strip, always | rising);
            }
        }
        for layer in self.stops.iter_mut().chain([&mut self.solid]) {
            (layer.columns).transpose(&layer.rows, rows.clone(), strips.clone());
        }
    }

    /// The cells that are weighted or one step from such a one, walls included.
    fn rough_word(&self, y: usize, strip: usize) -> u64 {
        let [above, level, below] = [y - 1, y, y + 1].map(|y| {
            let (solid, walls) = (
                self.solid.rows.neighbours(y, strip),
                self.walls.neighbours(y, strip),
            );
            [0, 1, 2].map(|side| solid[side] & !walls[side])
        });
        let straight = above[1] | level[0] | level[1] | level[2] | below[1];
        match self.moves {
            Moves::Four => straight,
            _ => straight | above[0] | above[2] | below[0] | below[2],
        }
    }

    fn subgoal_word(&self, y: usize, strip: usize) -> u64 {
        let [falling, rising] = &self.stops;
        (falling.rows.word(y, strip) | rising.rows.word(y, strip)) & !self.walls.word(y, strip)
    }

    /// Adds some words to the census, or with a `sign` of -1 takes them out.
    fn count(&mut self, rows: Range<usize>, strips: Range<usize>, sign: i64) {
        let ones = |word: u64| {
            if word == 0 {
                0
            } else {
                sign * i64::from(word.count_ones())
            }
        };
        for strip in strips {
            for y in rows.clone() {
                self.census.open_cells += ones(!self.walls.word(y, strip));
                self.census.subgoals += ones(self.subgoal_word(y, strip));
            }
            // Going round an island turns four times more one way than the other, so the islands
            // are a sum over each square of four cells.
            for y in rows.start - 1..rows.end {
                let [[_, a, b], [_, c, d]] = [y, y + 1].map(|y| self.walls.neighbours(y, strip));
                let (is_odd, has_pair) = (a ^ b ^ c ^ d, a & b | c & d);
                let is_diagonal = !(a ^ d) & !(b ^ c) & (a ^ b);
                self.census.quarter_islands +=
                    ones(is_odd & !has_pair) - ones(is_odd & has_pair) - 2 * ones(is_diagonal);
            }
        }
    }
}

/// The cells that are not plain and those that are wall, among up to 64 positions. The bits past
/// them are set.
fn solid_and_walls(surface: &Surface, positions: Range<usize>) -> [u64; 2] {
    const EACH: u64 = u64::MAX / 255;
    let nonzero_bytes = |bytes: u64| {
        let tops = (((bytes & (EACH * 0x7f)) + EACH * 0x7f) | bytes) >> 7 & EACH;
        tops.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let mut codes = [Packed::INFINITY; 64];
    match surface.grounds() {
        Packed::Coded { codes: all, .. } => {
            codes[..positions.len()].copy_from_slice(&all[positions])
        }
        Packed::Full(grounds) => {
            for (code, &ground) in codes.iter_mut().zip(&grounds[positions]) {
                *code = match ground {
                    1.0 => Packed::ONE,
                    BLOCKED => Packed::INFINITY,
                    _ => u8::MAX,
                };
            }
        }
    }
    let differing_from = |code: u8| {
        let eights = codes
            .as_chunks()
            .0
            .iter()
            .map(|&eight| u64::from_le_bytes(eight));
        eights.rfold(0, |word, eight| {
            word << 8 | nonzero_bytes(eight ^ (EACH * u64::from(code)))
        })
    };
    [
        differing_from(Packed::ONE),
        !differing_from(Packed::INFINITY),
    ]
}
