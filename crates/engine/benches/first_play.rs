//! The first player's score when `best` plays itself from the empty grid of default LineUp, with
//! each first play in turn. It counts nodes and not time, so it repeats exactly.
//!
//! `cargo bench -p gridwright-engine --features lab --bench first_play`

use std::collections::HashSet;
use std::error::Error;
use std::ops::Range;

use gridwright_engine::Limits;
use gridwright_engine::Tally;
use gridwright_engine::lab::{Evaluator, Searcher};
use gridwright_rules::{Game, Play, Player, Rules, Status, Variant};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

const GAMES: usize = 100;
/// Games that agree in so many plays count as one opening.
const OPENING: usize = 12;
/// Each side of each game gets a budget in this range, so that the games differ.
const NODES: Range<u64> = 10_000..30_000;

fn main() -> Result<(), Box<dyn Error>> {
    // The other columns are mirror images, and a special disc on the empty grid is only wasted.
    for first in ["O4", "O3", "O2", "O1"] {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let (mut tally, mut distinct) = (Tally::default(), HashSet::new());
        for _ in 0..GAMES {
            let game = self_play(first.parse()?, &mut rng)?;
            match game.position().status() {
                Status::Won(Player::One) => tally.wins += 1,
                Status::Won(Player::Two) => tally.losses += 1,
                _ => tally.ties += 1,
            }
            distinct.insert(
                game.turns()
                    .iter()
                    .take(OPENING)
                    .map(|turn| turn.play)
                    .collect::<Vec<Play>>(),
            );
        }
        println!(
            "{first}: +{} ={} -{}, {:.1}%, in {} different openings",
            tally.wins,
            tally.ties,
            tally.losses,
            100.0 * tally.score(),
            distinct.len()
        );
    }
    Ok(())
}

fn self_play(first: Play, rng: &mut Pcg64Mcg) -> Result<Game, Box<dyn Error>> {
    let rules = Rules::standard(Variant::LineUp);
    let mut players = Player::BOTH.map(|_| {
        Searcher::new(
            Evaluator::new(rules),
            Limits::NONE.nodes(rng.random_range(NODES)),
        )
    });
    let mut game = Game::new(rules);
    game.play(first)?;
    while let Some(player) = game.position().next_player()
        && let Some(choice) = players[player.index()].choose(game.position(), rng.random())
    {
        game.play(choice.play)?;
    }
    Ok(game)
}
