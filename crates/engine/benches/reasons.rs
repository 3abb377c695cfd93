//! How many marked plays get a reason, in reviews of games between levels 1 to 8.
//!
//! `cargo bench -p gridwright-engine --bench reasons -- connect4|lineup GAMES SEED NODES [show]`
//!
//! The games go through all 64 pairs of levels in turn. `NODES` takes the place of a second of
//! thought, so that a run repeats. `show` prints the comment on every marked play.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::atomic::AtomicBool;

use gridwright_engine::{Effort, Engine};
use gridwright_rules::{Game, Level, Rules, Variant};

const OPENING_PLAYS: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().filter(|w| w != "--bench").collect();
    let [_, name, games, seed, nodes, show @ ..] = &words[..] else {
        println!("arguments: connect4|lineup GAMES SEED NODES [show]");
        return Ok(());
    };
    let variant = Variant::ALL.iter().find(|variant| variant.id() == name);
    let rules = Rules::standard(*variant.ok_or("no such game")?);
    let (first_seed, never) = (seed.parse::<u64>()?, AtomicBool::new(false));
    let mut engine = Engine::new(Effort::default().with_nodes(nodes.parse()?));
    let (mut names, mut distances) = (BTreeMap::new(), BTreeMap::new());
    let (mut marked, mut proved) = (0, 0);
    for index in 0..games.parse::<usize>()? {
        // This order spreads a few games over all the levels too.
        let levels = [index % 8, (index / 8 + 3 * index) % 8].map(|level| Level::LADDER[level]);
        let (mut game, seed) = (Game::new(rules), first_seed + index as u64);
        while let Some(player) = game.position().next_player() {
            let choice = engine.choose(game.position(), levels[player.index()], seed, &never);
            game.play(choice.ok_or("no play")?.play)?;
        }
        let review = engine.review(&game, |_| (), &never).ok_or("no review")?;
        for (before, judged) in review.plays.iter().enumerate() {
            let Some((_, best)) = judged.better.filter(|_| judged.mark.is_some()) else {
                continue;
            };
            let name = judged
                .reason
                .as_ref()
                .map(|r| r.theme.general().to_string());
            if !show.is_empty() {
                let plays: String = game.turns()[..=before]
                    .iter()
                    .map(|t| format!("{},", t.play))
                    .collect();
                println!(
                    "{plays} {} for {best}, {name:?}: {}",
                    judged.value, judged.comment
                );
            }
            if before >= OPENING_PLAYS {
                marked += 1;
                proved += usize::from(best.is_proved() || judged.value.is_proved());
                if let (Some(name), Some(reason)) = (name, &judged.reason) {
                    *names.entry(name).or_insert(0) += 1;
                    *distances.entry(reason.after).or_insert(0) += 1;
                }
            }
        }
    }
    let named: usize = names.values().sum();
    println!(
        "{named} of {marked} marked plays after the twelfth have a reason: {:.1}%\n\
         {proved} of them have a proved value\n{names:?}\n\
         plays of the line before the idea is on the board: {distances:?}",
        100.0 * named as f64 / marked as f64
    );
    Ok(())
}
