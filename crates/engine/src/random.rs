//! Random choices that follow from a seed and a position, the same on every machine.

use gridwright_rules::{Disc, Player, Position};
use rand::{RngCore, SeedableRng};

use crate::board::column_bits;

/// A random generator whose output is fixed for good, so that a seed repeats a game.
pub type Generator = rand_pcg::Pcg64Mcg;

/// The kinds of disc whose counts go into a seed. This is not [`Disc::ALL`], because a new kind
/// would then change every seeded game.
const SEEDED_DISCS: [Disc; 4] = [
    Disc::Ordinary,
    Disc::Boring,
    Disc::Magnetic,
    Disc::Exploding,
];

/// The generator for one choice. Nothing is carried over from earlier ones.
pub fn for_position(position: &Position, seed: u64) -> Generator {
    let grid = position.grid();
    let discs = |column| Player::BOTH.map(|player| column_bits(grid, column, player));
    let columns = grid.columns().flat_map(discs);
    let hands = SEEDED_DISCS
        .iter()
        .flat_map(|&disc| Player::BOTH.map(|player| position.hand(player).count(disc) as u64));
    let turn = position.next_player().map(|player| player.number() as u64);
    from_numbers(columns.chain(hands).chain(turn).chain([seed]))
}

/// The generator that is seeded with all these numbers.
pub fn from_numbers(numbers: impl IntoIterator<Item = u64>) -> Generator {
    let absorb =
        |mut rng: Generator, number: u64| Generator::seed_from_u64(rng.next_u64() ^ number);
    numbers
        .into_iter()
        .fold(Generator::seed_from_u64(0), absorb)
}
