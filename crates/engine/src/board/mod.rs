//! The fast model of both games: bitboards, with each effect as operations on a column's bits.

mod layout;
mod lines;
mod moves;
#[cfg(test)]
mod tests;
mod threats;

use gridwright_rules::{Cell, Column, Grid, Player, Position, Row, Rules};
pub use layout::{Cells, Direction, Layout, Packed, Shape, Standard, Wide, ones};
pub use lines::runs;
pub use moves::{Hand, Kind, Move};
pub use threats::Threats;

/// Evaluates an expression with a player's view of a position, in the layout that suits its grid.
macro_rules! with_board {
    ($position:expr, $player:expr, |$board:ident| $body:expr) => {{
        use $crate::board::{Board, Packed, Shape, Standard, Wide};
        let shape = Shape::of($position.rules());
        if (shape.rows, shape.cols, shape.line) == (6, 7, 4) {
            let $board = &Board::new(Standard, $position, $player);
            $body
        } else if (shape.rows + 1) * shape.cols <= 128 {
            let $board = &Board::new(Packed::new(shape), $position, $player);
            $body
        } else if shape.cols <= 16 {
            let $board = &Board::new(Wide::<16>(shape), $position, $player);
            $body
        } else {
            let $board = &Board::new(Wide::<64>(shape), $position, $player);
            $body
        }
    }};
}
pub(crate) use with_board;

/// About how many times as long as on 6×7 a node takes on this grid.
pub fn node_cost(rules: Rules) -> u64 {
    match (rules.rows(), rules.cols(), rules.win_length()) {
        (6, 7, 4) => 1,
        (rows, cols, 4) if (rows + 1) * cols <= 128 => 3,
        (rows, cols, _) if (rows + 1) * cols <= 128 => 7,
        (_, ..=16, _) => 14,
        (_, _, line) => 10 * line as u64,
    }
}

/// A player's discs in a column, with the bottom row in bit 0.
pub fn column_bits(grid: &Grid, column: Column, player: Player) -> u64 {
    let is_own = |&row: &Row| grid.owner(Cell::new(column, row)) == Some(player);
    grid.rows().filter(is_own).map(|row| 1 << row.index()).sum()
}

/// A position as the player to move sees it. Index 0 is theirs and 1 is the opponent's, so whose
/// turn it is needs no field.
#[derive(Clone, Copy)]
pub struct Board<L: Layout> {
    pub layout: L,
    pub discs: [L::Cells; 2],
    pub hands: [Hand; 2],
}

/// What a play led to, for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveResult {
    Won,
    /// It completed the opponent's line, and only theirs.
    Lost,
    Tie,
    /// The opponent is to play, and the board is now their view.
    Reply,
    /// The opponent's hand is empty, so the same player goes again.
    Again,
}

impl<L: Layout> Board<L> {
    /// The position as if it were this player's turn.
    pub fn new(layout: L, position: &Position, player: Player) -> Self {
        let (grid, players) = (position.grid(), [player, player.opponent()]);
        let discs_of = |player: Player| {
            let mut discs = Cells::NONE;
            for column in grid.columns() {
                let bits = column_bits(grid, column, player);
                layout.set_column(&mut discs, column.index(), bits);
            }
            discs
        };
        Self {
            layout,
            discs: players.map(discs_of),
            hands: players.map(|player| Hand::of(position.hand(player))),
        }
    }

    #[inline]
    pub fn occupied(&self) -> L::Cells {
        self.discs[0] | self.discs[1]
    }

    /// The lowest free cell of each column.
    #[inline]
    pub fn landings(&self) -> L::Cells {
        let (layout, occupied) = (self.layout, self.occupied());
        let supported = layout.leading_to(occupied, Direction::UP, -1) | layout.in_every_column(1);
        supported & !occupied & layout.grid()
    }

    /// Each side's discs in a column.
    #[inline]
    pub fn column(&self, column: usize) -> [u64; 2] {
        [
            self.layout.column(&self.discs[0], column),
            self.layout.column(&self.discs[1], column),
        ]
    }

    #[inline]
    pub fn height(&self, column: usize) -> usize {
        let [mine, theirs] = self.column(column);
        (mine | theirs).trailing_ones() as usize
    }

    /// The cells of a set that are on the grid, by column and then by row.
    pub fn cells(&self, set: L::Cells) -> Vec<Cell> {
        let in_column = |column: usize| {
            let cell = move |row| Cell::new(Column::from_index(column), Row::from_index(row));
            ones(self.layout.column(&set, column)).map(cell)
        };
        self.layout.columns_of(set).flat_map(in_column).collect()
    }

    /// The free cells where one more disc of the player to move would complete a line.
    pub fn threat_cells(&self) -> Vec<Cell> {
        self.cells(lines::completions(self.layout, self.discs[0]) & !self.occupied())
    }

    /// Every legal play, by kind and then by column.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let shape = self.layout.shape();
        let kinds = Kind::ALL
            .into_iter()
            .filter(|&kind| self.hands[0].has(kind));
        let all = kinds.flat_map(move |kind| (0..shape.cols).map(move |c| Move::new(kind, c)));
        all.filter(move |play| self.height(play.column()) < shape.rows)
    }

    /// The board after a legal play, and how the game then stands.
    #[inline]
    pub fn after(&self, play: Move) -> (Self, MoveResult) {
        let mut next = *self;
        next.drop_disc(play);
        let outcome = next.result_of_lines().unwrap_or_else(|| next.pass_turn());
        (next, outcome)
    }

    /// The same, for a play that is known not to win. A line can then appear only where discs
    /// were lifted or fell, so most plays need no look for one.
    #[inline(always)]
    pub fn after_no_win(&self, play: Move) -> (Self, MoveResult) {
        let mut next = *self;
        let ended = next
            .drop_disc(play)
            .then(|| next.result_of_lines())
            .flatten();
        let outcome = ended.unwrap_or_else(|| next.pass_turn());
        (next, outcome)
    }

    /// The same discs and hands, with the other side to play.
    #[inline]
    pub fn swapped(&self) -> Self {
        Self {
            layout: self.layout,
            discs: [self.discs[1], self.discs[0]],
            hands: [self.hands[1], self.hands[0]],
        }
    }

    /// Whether a magnet in this column would move anything.
    #[inline]
    pub fn lifts(&self, column: usize) -> bool {
        let [mine, theirs] = self.column(column);
        mine != 0 && theirs > mine
    }

    /// Two portable hashes of the grid, the hands and, through the point of view, the turn.
    #[inline]
    pub fn key(&self) -> [u64; 2] {
        let discs = self.discs[0].words().zip(self.discs[1].words());
        let pairs = discs.chain([(self.hands[0].0, self.hands[1].0)]);
        pairs.fold([1, 2], |[a, b], (mine, theirs)| {
            let a = scramble(a ^ mine).wrapping_add(b);
            let b = scramble(b ^ theirs).wrapping_add(scramble(a));
            [a ^ scramble(b), b]
        })
    }

    /// Plays a disc with its effect, and tells whether other discs were lifted or fell.
    #[inline(always)]
    fn drop_disc(&mut self, play: Move) -> bool {
        let column = play.column();
        let [mine, theirs] = self.column(column);
        let landed = (mine | theirs) + 1;
        self.hands[0].spend(play.kind());
        match play.kind() {
            Kind::Exploding => self.explode(column),
            Kind::Magnetic if self.lifts(column) => {
                // The player's top disc and the opponent's on it change owners.
                let pair = 0b11 << mine.ilog2();
                self.set_column(column, [(mine ^ pair) | landed, theirs ^ pair]);
                true
            }
            Kind::Boring => {
                self.hands[0].take_back(mine.count_ones());
                self.hands[1].take_back(theirs.count_ones());
                self.set_column(column, [1, 0]);
                false
            }
            Kind::Ordinary | Kind::Magnetic => {
                self.layout
                    .set_column(&mut self.discs[0], column, mine | landed);
                false
            }
        }
    }

    /// Cuts the rows of the blast out of three columns, and tells whether any disc fell.
    #[inline(always)]
    fn explode(&mut self, column: usize) -> bool {
        let row = self.height(column) as u32;
        let (lowest, above) = (row.saturating_sub(1), row + 2);
        let mut fell = 0;
        for column in column.saturating_sub(1)..self.layout.shape().cols.min(column + 2) {
            let cut = self.column(column).map(|bits| {
                let falling = bits.unbounded_shr(above);
                fell |= falling;
                (bits & ((1 << lowest) - 1)) | falling << lowest
            });
            self.set_column(column, cut);
        }
        fell != 0
    }

    #[inline]
    fn set_column(&mut self, column: usize, [mine, theirs]: [u64; 2]) {
        self.layout.set_column(&mut self.discs[0], column, mine);
        self.layout.set_column(&mut self.discs[1], column, theirs);
    }

    #[inline(always)]
    fn result_of_lines(&self) -> Option<MoveResult> {
        let has_line = |side: usize| lines::has_line(self.layout, self.discs[side]);
        match (has_line(0), has_line(1)) {
            (true, true) => Some(MoveResult::Tie),
            (true, false) => Some(MoveResult::Won),
            (false, true) => Some(MoveResult::Lost),
            (false, false) => None,
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self) -> MoveResult {
        if self.occupied() == self.layout.grid() {
            MoveResult::Tie
        } else if !self.hands[1].is_empty() {
            *self = self.swapped();
            MoveResult::Reply
        } else if !self.hands[0].is_empty() {
            MoveResult::Again
        } else {
            MoveResult::Tie
        }
    }
}

/// A one-to-one mix of a word, in which high bits reach low ones and low bits high ones.
#[inline]
fn scramble(word: u64) -> u64 {
    let product = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
