//! What can be counted on any grid.

use crate::board::{Board, Cells, Direction, Kind, Layout, Threats, runs};

/// What is counted for each side. A window is the room for one line, and it is open while it
/// holds no disc of the other side.
pub const NAMES: [&str; 21] = [
    "open windows",
    "open windows that lack one disc",
    "open windows that lack two",
    "open windows that lack three",
    "open upright windows",
    "open upright windows that lack one",
    "open upright windows that lack two",
    "open upright windows that lack three",
    "discs in the fullest open window",
    "completing cells that fall to this side as the grid fills",
    "other free completing cells",
    "completing cells on top of each other",
    "completing cells that hold a disc of the other side",
    "a first boring disc in hand",
    "a second boring disc",
    "a first magnetic disc",
    "a second magnetic disc",
    "a first exploding disc",
    "a second exploding disc",
    "discs in hand beyond the other side's, up to four",
    "the turn",
];

/// How many of the features, from the first, grow with the grid.
const ON_THE_GRID: usize = 13;

/// The counts that [`NAMES`] describes, for the player to move and for the opponent.
pub type Features = [[i32; NAMES.len()]; 2];

pub fn count<L: Layout>(board: &Board<L>, threats: &Threats<L>) -> Features {
    let layout = board.layout;
    let free = layout.grid() & !board.occupied();
    // If all other cells fill first, the parity of their number says who gets a cell.
    let parity = (free.count() as usize + layout.shape().rows) % 2;
    let [mut own, mut other] = [0, 1].map(|side| {
        let along = |direction: Direction| Windows::count(board, side, direction);
        let upright = along(Direction::UP);
        let across = along(Direction::RIGHT)
            .and(along(Direction::RISING))
            .and(along(Direction::FALLING));
        let rows = (0x5555_5555_5555_5555 << (parity ^ side)) & layout.shape().full_column();
        let (completing, own_rows) = (threats.cells[side] & free, layout.in_every_column(rows));
        let held = |kind: Kind, count: usize| i32::from(board.hands[side].count(kind) >= count);
        let discs = |side: usize| {
            Kind::ALL
                .map(|kind| board.hands[side].count(kind))
                .iter()
                .sum::<usize>()
        };
        [
            across.open,
            across.lacking[0],
            across.lacking[1],
            across.lacking[2],
            upright.open,
            upright.lacking[0],
            upright.lacking[1],
            upright.lacking[2],
            across.fullest.max(upright.fullest),
            (completing & own_rows).count(),
            (completing & !own_rows).count(),
            (completing & layout.leading_to(completing, Direction::UP, 1)).count(),
            (threats.cells[side] & !free).count(),
            held(Kind::Boring, 1),
            held(Kind::Boring, 2),
            held(Kind::Magnetic, 1),
            held(Kind::Magnetic, 2),
            held(Kind::Exploding, 1),
            held(Kind::Exploding, 2),
            discs(side).saturating_sub(discs(1 - side)).min(4) as i32,
            i32::from(side == 0),
        ]
    });
    // The two sides' weights differ a little. Times the thousands of windows of a large grid that
    // would swamp all else, so only a side's lead is counted.
    for (own, other) in own.iter_mut().zip(&mut other).take(ON_THE_GRID) {
        let common = (*own).min(*other);
        (*own, *other) = (*own - common, *other - common);
    }
    [own, other]
}

/// One side's open windows.
#[derive(Clone, Copy, Default)]
struct Windows {
    open: i32,
    /// How many lack one, two and three discs.
    lacking: [i32; 3],
    fullest: i32,
}

impl Windows {
    fn count<L: Layout>(board: &Board<L>, side: usize, direction: Direction) -> Self {
        let (layout, line) = (board.layout, board.layout.shape().line);
        let open = runs(
            layout,
            layout.grid() & !board.discs[1 - side],
            direction,
            line,
        );
        if !open.any() {
            return Self::default();
        }
        // Every window's count of discs at once, in binary: one set of cells for each digit.
        let mut digits = [L::Cells::NONE; 7];
        let digits = &mut digits[..=line.ilog2() as usize];
        for step in 0..line {
            let mut carry = layout.leading_to(board.discs[side], direction, step as i32);
            for digit in &mut digits[..=(step + 1).ilog2() as usize] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        let holding = |count: usize| {
            let agree = |windows: L::Cells, (place, &digit): (usize, &L::Cells)| {
                windows
                    & if count >> place & 1 == 1 {
                        digit
                    } else {
                        !digit
                    }
            };
            digits.iter().enumerate().fold(open, agree).count()
        };
        Self {
            open: open.count(),
            lacking: [1, 2, 3].map(|lack| holding(line - lack)),
            fullest: largest(digits, open),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            open: self.open + other.open,
            lacking: [0, 1, 2].map(|i| self.lacking[i] + other.lacking[i]),
            fullest: self.fullest.max(other.fullest),
        }
    }
}

/// The largest of the binary counts at these cells, found digit by digit from the highest.
fn largest<C: Cells>(digits: &[C], mut leaders: C) -> i32 {
    digits.iter().rev().fold(0, |count, &digit| {
        let ahead = (leaders & digit).any();
        if ahead {
            leaders = leaders & digit;
        }
        2 * count + i32::from(ahead)
    })
}
