//! Wins on the spot, found without trying every play.

use super::lines::completions;
use super::{Board, Cells, Direction, Kind, Layout, Move, MoveResult};

/// What the two sides threaten, where the player to move has no win on the spot.
pub struct Threats<L: Layout> {
    /// For each side, the cells where one more of its discs would complete a line. They are free,
    /// or hold a disc of the other side.
    pub cells: [L::Cells; 2],
    /// Whether the opponent could win on the spot, if it were their turn.
    pub urgent: bool,
}

impl<L: Layout> Board<L> {
    /// The threats, or `None` if the player to move wins on the spot.
    #[inline]
    pub fn threats(&self) -> Option<Threats<L>> {
        let landings = self.landings();
        let mine = completions(self.layout, self.discs[0]);
        if self.wins_by_placing(mine, landings) {
            return None;
        }
        let [blast_wins, blast_loses] = self.wins_by_blast(landings);
        if blast_wins {
            return None;
        }
        let theirs = completions(self.layout, self.discs[1]);
        Some(Threats {
            cells: [mine, theirs],
            urgent: blast_loses || self.swapped().wins_by_placing(theirs, landings),
        })
    }

    /// Whether the player to move wins on the spot.
    pub fn wins_now(&self) -> bool {
        let landings = self.landings();
        self.wins_by_placing(completions(self.layout, self.discs[0]), landings)
            || self.wins_by_blast(landings)[0]
    }

    /// The plays that win on the spot.
    pub fn winning_moves(&self) -> Vec<Move> {
        if !self.wins_now() {
            return Vec::new();
        }
        self.moves()
            .filter(|&play| self.after(play).1 == MoveResult::Won)
            .collect()
    }

    /// The landings where an ordinary disc lets the opponent's ordinary disc win: those right under
    /// a cell of theirs, and all others if such a cell is already open.
    #[inline]
    pub fn losing_landings(&self, threats: &Threats<L>) -> L::Cells {
        if !self.hands[1].has(Kind::Ordinary) {
            return Cells::NONE;
        }
        let landings = self.landings();
        let open = threats.cells[1] & landings;
        let under = self.layout.leading_to(threats.cells[1], Direction::UP, 1);
        if open.any() {
            landings & (under | !open)
        } else {
            landings & under
        }
    }

    /// Whether a disc that stays on the grid wins. It changes one column, so it must bring one of
    /// the player's discs to a completing cell there: the landing, the bottom row for a boring
    /// disc, or the cell above one of the player's discs for a magnet. Only those are tried.
    #[inline(always)]
    fn wins_by_placing(&self, completing: L::Cells, landings: L::Cells) -> bool {
        let (layout, hand) = (self.layout, self.hands[0]);
        let open = completing & landings;
        if hand.has(Kind::Ordinary) && open.any() {
            return true;
        }
        let wins = |kind: Kind, reached: L::Cells| {
            hand.has(kind) && reached.any() && self.wins_in_a_column_of(reached, kind)
        };
        let liftable = self.discs[1] & layout.leading_to(self.discs[0], Direction::UP, -1);
        wins(Kind::Boring, completing & layout.in_every_column(1))
            || wins(Kind::Magnetic, open | (completing & liftable))
    }

    fn wins_in_a_column_of(&self, cells: L::Cells, kind: Kind) -> bool {
        self.layout.columns_of(cells).any(|column| {
            self.height(column) < self.layout.shape().rows
                && (kind != Kind::Magnetic
                    || self.lifts(column)
                    || !self.hands[0].has(Kind::Ordinary))
                && self.after(Move::new(kind, column)).1 == MoveResult::Won
        })
    }

    /// Whether each side could win with an exploding disc. A blast does the same whoever plays it,
    /// and makes a line only if discs fall: those next door, two or more rows above the landing.
    #[inline]
    fn wins_by_blast(&self, landings: L::Cells) -> [bool; 2] {
        let armed = self.hands.map(|hand| hand.has(Kind::Exploding));
        let mut wins = [false; 2];
        if armed == wins {
            return wins;
        }
        let layout = self.layout;
        let lower = |cells: L::Cells| layout.leading_to(cells, Direction::UP, 1) & layout.grid();
        let buried = lower(lower(self.occupied()));
        let beside = |steps: i32| layout.leading_to(buried, Direction::RIGHT, steps);
        for column in layout.columns_of(landings & (beside(1) | beside(-1))) {
            let mut blasted = *self;
            blasted.explode(column);
            match blasted.result_of_lines() {
                Some(MoveResult::Won) => wins[0] = armed[0],
                Some(MoveResult::Lost) => wins[1] = armed[1],
                _ => {}
            }
        }
        wins
    }
}
