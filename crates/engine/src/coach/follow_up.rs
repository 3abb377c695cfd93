//! Follow-up: a way to play out a whole game by answering every disc in the same column.
//!
//! The *follower* has just played. Each column gets a last cell: one of the follower's threats,
//! or else its top. The free cells are paired downwards from there, and whenever the opponent
//! takes the lower cell of a pair, the follower takes the upper one (Allis's claimeven). A column
//! may have its lowest free cell left over. If two do, the follower answers one such cell
//! with the other (baseinverse), and so never runs out of answers.
//!
//! ```text
//! . . T . .      T is the follower's threat, and ends column 3.
//! f f o f f      f goes to the follower, because the opponent must take the o under it first.
//! o o X o o
//! ```
//!
//! If the cells that the opponent can get hold no line, the follower cannot lose.

use gridwright_rules::{Cell, Column, Disc, Play, Player, Position};

use crate::board::{Board, Cells, Direction, Layout, runs, with_board};
use crate::threats::ways_to_win;

/// Plans are tried with every choice among this many of the follower's threats, lowest first.
const MOST_THREATS: usize = 6;

/// A follow-up that is proved not to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub follower: Player,
    /// The threats at which columns end. The opponent must play under one of them in the end.
    pub threats: Vec<Cell>,
    /// The two columns whose next cell is left over, and is answered in the other one.
    pub odd_columns: Option<[Column; 2]>,
    /// The free cells that the follower is sure to get.
    pub claimed: Vec<Cell>,
    /// Whether it is proved to win.
    pub wins: bool,
}

impl Plan {
    /// The rest of a game in which the follower keeps to the plan, and the opponent holds out.
    pub fn play_out(&self, mut position: Position) -> Vec<Play> {
        let (mut line, mut odd_columns) = (Vec::<Play>::new(), self.odd_columns);
        while let Some(player) = position.next_player() {
            let play = if player == self.follower {
                let column = line.last().expect("the opponent plays first").column;
                let other = odd_columns.take_if(|pair| pair.contains(&column));
                let answer = other.map_or(column, |[a, b]| if a == column { b } else { a });
                let win = ways_to_win(&position, player).first().copied();
                win.unwrap_or(Play::ordinary(answer))
            } else {
                let loses = |&play: &Play| {
                    let next = position.after(play);
                    next.is_ok_and(|next| !ways_to_win(&next, self.follower).is_empty())
                };
                let is_elsewhere =
                    |play: &Play| self.threats.iter().all(|t| t.column != play.column);
                let plays = position.legal_plays().into_iter();
                let safest =
                    plays.min_by_key(|play| (loses(play), loses(play) == is_elsewhere(play)));
                safest.expect("the game goes on")
            };
            position.play(play).expect("the plan has a legal answer");
            line.push(play);
        }
        line
    }
}

/// The best plan of the player who is not to move, if there is one.
pub fn plan(position: &Position) -> Option<Plan> {
    let opponent = position.next_player()?;
    let follower = opponent.opponent();
    let (rules, grid) = (position.rules(), position.grid());
    let free = rules.rows() * rules.cols() - grid.count(follower) - grid.count(opponent);
    // Both players must be able to fill the grid, and the opponent in no other way.
    let ordinary = |player: Player| position.hand(player).count(Disc::Ordinary);
    if ordinary(opponent) != position.hand(opponent).total()
        || ordinary(opponent) < free.div_ceil(2)
        || ordinary(follower) < free / 2
    {
        return None;
    }
    with_board!(position, follower, |board| {
        let mut threats = board.threat_cells();
        threats.retain(|&cell| grid.landing(cell.column) != Some(cell));
        threats.sort_by_key(|cell| cell.row);
        threats.truncate(MOST_THREATS);
        // A plan with one threat is the easiest to explain, and one with none the hardest.
        let mut choices: Vec<u32> = (0..1 << threats.len()).collect();
        choices.sort_by_key(|choice| choice.count_ones().wrapping_sub(1));
        choices.into_iter().find_map(|choice| {
            let chosen = (0..threats.len()).filter(|index| choice >> index & 1 == 1);
            let ends = chosen.map(|index| threats[index]).collect();
            prove(board, follower, ends)
        })
    })
}

/// The plan that ends columns at these threats, if it holds. The board is the follower's view.
fn prove<L: Layout>(board: &Board<L>, follower: Player, threats: Vec<Cell>) -> Option<Plan> {
    let (layout, shape) = (board.layout, board.layout.shape());
    let [mut own, mut other] = board.discs;
    let mut odd_columns = Vec::new();
    for column in 0..shape.cols {
        let mut ends = threats.iter().filter(|cell| cell.column.index() == column);
        let top = ends.next().map_or(shape.rows, |cell| cell.row.number());
        if ends.next().is_some() {
            return None;
        }
        let (height, mut cells) = (board.height(column), board.column(column));
        for row in height..top {
            let claimed = (top - row) % 2 == 1 && row > height;
            cells[usize::from(!claimed)] |= 1 << row;
        }
        layout.set_column(&mut own, column, cells[0]);
        layout.set_column(&mut other, column, cells[1]);
        if (top - height) % 2 == 1 {
            odd_columns.push(Column::from_index(column));
        }
    }
    // More odd columns could be paired too, but that is too much to tell a player.
    let odd_columns = match odd_columns[..] {
        [] => None,
        [a, b] => Some([a, b]),
        _ => return None,
    };
    let mut wins = false;
    for direction in Direction::ALL {
        let starts = [own, other].map(|cells| runs(layout, cells, direction, shape.line));
        // A line straight above one of the follower's is filled later, so it comes too late.
        let in_time = |column: usize| {
            let [own, other] = starts.map(|starts| layout.column(&starts, column));
            other.trailing_zeros() < own.trailing_zeros()
        };
        if layout.columns_of(starts[1]).any(in_time) {
            return None;
        }
        wins |= starts[0].any();
    }
    Some(Plan {
        follower,
        threats,
        odd_columns,
        claimed: board.cells(own & !board.discs[0]),
        wins,
    })
}
