//! The board that a saved game starts from, in the form that the JSON state has.

use serde::{Deserialize, Serialize};

use super::{SaveError, damaged, player};
use crate::{Disc, Hand, Player, Position, Rules, Setup};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    /// The rows, from the top.
    grid: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hands: Option<[Counts; 2]>,
    next: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Counts {
    ordinary: usize,
    boring: usize,
    magnetic: usize,
    exploding: usize,
}

impl Start {
    pub(super) fn of(position: &Position) -> Self {
        let hands = Player::BOTH.map(|player| Counts::of(position.hand(player)));
        Self {
            grid: position.grid().to_rows(),
            hands: position.rules().has_hands().then_some(hands),
            next: position.next_player().map(Player::number),
        }
    }

    pub(super) fn position(&self, rules: Rules) -> Result<Position, SaveError> {
        let (rows, cols) = (rules.rows(), rules.cols());
        if self.grid.len() != rows || self.grid.iter().any(|row| row.len() != cols) {
            return Err(damaged(format_args!(
                "the start must have {rows} rows of {cols} cells"
            )));
        }
        if self.hands.is_none() && rules.has_hands() {
            return Err(damaged("the start has no \"hands\""));
        }
        let mut setup = Setup::new(rules);
        for cell in setup.grid().cells() {
            let mark = self.grid[rows - cell.row.number()].as_bytes()[cell.column.index()];
            let owner = Player::BOTH
                .into_iter()
                .find(|p| p.mark() == char::from(mark));
            if owner.is_none() && mark != b'.' {
                return Err(damaged(format_args!(
                    "{cell} of the start is not @, # or a dot"
                )));
            }
            setup.set(cell, owner);
        }
        setup.set_hands(self.hands.map(|hands| hands.map(Counts::hand)));
        setup.set_next(self.next.map(|n| player(n, "\"next\"")).transpose()?);
        setup
            .position()
            .map_err(|cause| damaged(format_args!("in the start, {cause}")))
    }
}

impl Counts {
    fn of(hand: Hand) -> Self {
        Self {
            ordinary: hand.count(Disc::Ordinary),
            boring: hand.count(Disc::Boring),
            magnetic: hand.count(Disc::Magnetic),
            exploding: hand.count(Disc::Exploding),
        }
    }

    fn hand(self) -> Hand {
        Hand::EMPTY
            .with(Disc::Ordinary, self.ordinary)
            .with(Disc::Boring, self.boring)
            .with(Disc::Magnetic, self.magnetic)
            .with(Disc::Exploding, self.exploding)
    }
}
