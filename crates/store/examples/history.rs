//! Fills a state folder with 10,000 random games, and times the listing of them.
//!
//! `cargo run -p gridwright-store --example history`

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridwright_app::history::History;
use gridwright_rules::{Computer, Game, Level, Player, Rules, Save, Variant};
use gridwright_store::folder::StateFolder;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

const GAMES: usize = 10_000;

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let folder = StateFolder::at(home.path());
    let (games, mut random) = (home.path().join("games"), rand_pcg::Pcg64::seed_from_u64(1));
    fs::create_dir(&games)?;
    let mut plays = 0;
    for (number, &variant) in Variant::ALL.iter().cycle().take(GAMES).enumerate() {
        let mut game = Game::new(Rules::standard(variant));
        while let Some(&play) = game.position().legal_plays().choose(&mut random) {
            game.play(play)?;
            plays += 1;
        }
        let mut save = Save::new(game, Some(Computer::new(Player::Two, Level::Medium, 1)));
        save.details.date = Some(jiff::Timestamp::from_second(number as i64)?.to_string());
        save.details.rated = true;
        fs::write(games.join(format!("{number}.json")), save.to_json())?;
    }
    let history = History::new(folder);
    for _ in 0..5 {
        let start = Instant::now();
        ensure!(history.list().games.len() == GAMES, "a game was skipped");
        println!(
            "{GAMES} games of {plays} plays in all: {:.0?}",
            start.elapsed()
        );
    }
    Ok(())
}
