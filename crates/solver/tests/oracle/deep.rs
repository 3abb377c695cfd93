//! Deep positions, where the solver uses symmetry and divides its work among threads. They are
//! checked by a textbook null-window search that shares no code with it.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use gridwright_solver::{Instructions, Limits, Options, Position, Size, Solver};

/// A thread searches this many nodes alone before it gets helpers.
const NODES_ALONE: u64 = 4096;

struct Textbook {
    rows: usize,
    cols: usize,
    /// The columns, from the middle outwards.
    order: Vec<usize>,
    known: HashMap<(u64, u64), bool>,
}

impl Textbook {
    fn landing(&self, discs: u64, column: usize) -> Option<u64> {
        let cells = (0..self.rows).map(|row| 1 << (column * (self.rows + 1) + row));
        cells.into_iter().find(|cell| discs & cell == 0)
    }

    fn has_line(&self, discs: u64) -> bool {
        let is_line = |step| discs & discs >> step & discs >> (2 * step) & discs >> (3 * step) != 0;
        [1, self.rows, self.rows + 1, self.rows + 2]
            .into_iter()
            .any(is_line)
    }

    /// Whether the player with `mine` scores at least `target`. Every node of one search has the
    /// same target for the same player, so the discs alone are the key.
    fn reaches(&mut self, mine: u64, theirs: u64, target: i32) -> bool {
        let empty = (self.rows * self.cols) as i32 - (mine | theirs).count_ones() as i32;
        let cells = self
            .order
            .iter()
            .filter_map(|&column| self.landing(mine | theirs, column));
        let mut cells: Vec<u64> = cells.collect();
        if cells.iter().any(|cell| self.has_line(mine | cell)) {
            return (empty + 1) / 2 >= target;
        }
        if empty == 0 || (empty - 1) / 2 < target {
            return target <= 0;
        }
        if let Some(&known) = self.known.get(&(mine, theirs)) {
            return known;
        }
        cells.sort_by_key(|cell| !self.has_line(theirs | cell));
        let reaches = cells
            .iter()
            .any(|cell| !self.reaches(theirs, mine | cell, 1 - target));
        self.known.insert((mine, theirs), reaches);
        reaches
    }

    fn confirms(size: Size, plays: &str, score: i32) -> bool {
        let (rows, cols) = (size.rows(), size.cols());
        let mut order: Vec<usize> = (0..cols).collect();
        order.sort_by_key(|&column| (2 * column).abs_diff(cols - 1));
        let mut search = Self {
            rows,
            cols,
            order,
            known: HashMap::new(),
        };
        let (mut mine, mut theirs) = (0, 0);
        for digit in plays.bytes().filter(u8::is_ascii_digit) {
            let cell = search
                .landing(mine | theirs, usize::from(digit - b'1'))
                .unwrap();
            (mine, theirs) = (theirs, mine | cell);
        }
        let is_reached = search.reaches(mine, theirs, score);
        search.known.clear();
        is_reached && !search.reaches(mine, theirs, score + 1)
    }
}

#[test]
fn deep_and_symmetric_positions_agree_with_a_textbook_search() {
    let mut shared = 0;
    for (rows, cols, plays) in [
        (5, 5, "empty"),
        (4, 6, "empty"),
        (5, 6, "1166"),
        (6, 5, "33"),
        (6, 7, "4444216722662167"),
        (6, 7, "4444117732561177"),
    ] {
        let size = Size::new(rows, cols).unwrap();
        let position = Position::parse(size, plays).unwrap();
        assert!(size.cells() - position.discs() >= 24);
        let solve = |options: Options| {
            let solver = Solver::new(size, options.book(false)).unwrap();
            solver.solve(&position, Limits::NONE).unwrap()
        };
        let alone = solve(Options::default());
        assert!(
            Textbook::confirms(size, plays, alone.value.value()),
            "{plays}"
        );
        let team = Options::default().threads(NonZeroUsize::new(5).unwrap());
        for options in [
            team,
            team.memory(20_000).instructions(Instructions::Portable),
        ] {
            assert_eq!(solve(options).value, alone.value, "{plays}");
        }
        shared += usize::from(alone.nodes > 3 * NODES_ALONE);
    }
    assert!(
        shared >= 2,
        "too few searches are long enough to get helpers"
    );
}
