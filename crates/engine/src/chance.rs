//! Random choices that follow from a seed and a position, the same on every machine.

use gridwright_rules::{Cell, Disc, Player, Position};
use rand::{RngCore, SeedableRng};

/// A generator whose output is fixed for good, so that a saved game goes on as it would have.
pub type Chance = rand_pcg::Pcg64Mcg;

/// The generator for one choice. Nothing is carried over from earlier ones.
pub fn at(position: &Position, seed: u64) -> Chance {
    let grid = position.grid();
    let columns = grid.columns().flat_map(|column| {
        Player::BOTH.map(|player| {
            let rows = grid
                .rows()
                .filter(|&row| grid.owner(Cell::new(column, row)) == Some(player));
            rows.map(|row| 1 << row.index()).sum()
        })
    });
    let hands = Disc::ALL
        .iter()
        .flat_map(|&disc| Player::BOTH.map(|player| position.hand(player).count(disc) as u64));
    let turn = position.next_player().map(|player| player.number() as u64);
    from(columns.chain(hands).chain(turn).chain([seed]))
}

/// The generator that these numbers name.
pub fn from(numbers: impl IntoIterator<Item = u64>) -> Chance {
    let absorb =
        |mut chance: Chance, number: u64| Chance::seed_from_u64(chance.next_u64() ^ number);
    numbers.into_iter().fold(Chance::seed_from_u64(0), absorb)
}
