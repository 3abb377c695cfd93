//! A match between any two players, with what each of them spent on it.
//!
//! `cargo bench -p gridwright-engine --features lab --bench strength -- lineup best baseline 200 50`

mod baseline;

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gridwright_engine::{Effort, Engine, Match, Value, lab};
use gridwright_rules::{Level, Play, Player, Position, Rules, Status, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

const USAGE: &str = "arguments: lineup|connect4 PLAYER PLAYER GAMES MILLISECONDS, where a player is a level, baseline or novice";

#[derive(Clone, Copy)]
enum Contestant {
    Level(Level),
    Baseline,
    Novice,
}

/// What one side spent. Depth and speed are over the plays that were not yet proved.
#[derive(Default)]
struct Spent {
    plays: u32,
    time: Duration,
    longest: Duration,
    searches: u32,
    search_time: Duration,
    depth: u32,
    nodes: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let [game, first, second, games, milliseconds] = &arguments[..] else {
        println!("{USAGE}");
        return Ok(());
    };
    let rules = Rules::standard(if game == "connect4" {
        Variant::Connect4
    } else {
        Variant::LineUp
    });
    let contestant = |name: &str| match name {
        "baseline" => Ok(Contestant::Baseline),
        "novice" => Ok(Contestant::Novice),
        level => level.parse().map(Contestant::Level),
    };
    let contestants = [contestant(first)?, contestant(second)?];
    let effort = Effort::new(
        Duration::from_millis(milliseconds.parse()?),
        NonZeroUsize::MIN,
    );
    let spent = [(); 2].map(|()| Mutex::new(Spent::default()));
    let tally = lab::play_match(
        Match::new(rules, games.parse()?, 1),
        Effort::default().threads,
        || {
            let (mut engines, spent) = ([(); 2].map(|()| Engine::new(effort)), &spent);
            move |side: usize, position: &Position, seed: u64| {
                contestants[side].play(&mut engines[side], position, seed, &spent[side])
            }
        },
    );
    let elo = tally.elo();
    println!(
        "{game}, {first} against {second}: +{} ={} -{}, {:.1}%, Elo {:+.0} ({:+.0} to {:+.0})",
        tally.wins,
        tally.ties,
        tally.losses,
        100.0 * tally.score(),
        elo.difference,
        elo.low,
        elo.high
    );
    for (name, spent) in [first, second].into_iter().zip(spent) {
        spent.into_inner()?.print(name);
    }
    Ok(())
}

impl Contestant {
    fn play(
        self,
        engine: &mut Engine,
        position: &Position,
        seed: u64,
        spent: &Mutex<Spent>,
    ) -> Option<Play> {
        let start = Instant::now();
        let (play, search) = match self {
            Self::Baseline => (baseline::choose(position)?, None),
            Self::Novice => (novice(position, seed)?, None),
            Self::Level(level) => {
                let choice = engine.choose(position, level, seed, &AtomicBool::new(false))?;
                let solves =
                    level == Level::Best && position.rules().variant() == Variant::Connect4;
                let counts = solves || matches!(choice.value, Value::Estimate(_));
                (choice.play, counts.then_some(choice))
            }
        };
        let (time, mut spent) = (start.elapsed(), spent.lock().ok()?);
        spent.plays += 1;
        spent.time += time;
        spent.longest = spent.longest.max(time);
        if let Some(choice) = search {
            spent.searches += 1;
            spent.search_time += time;
            spent.depth += choice.depth;
            spent.nodes += choice.nodes;
        }
        Some(play)
    }
}

impl Spent {
    fn print(&self, name: &str) {
        print!(
            "  {name}: {:.2?} a play, at most {:.2?}",
            self.time / self.plays.max(1),
            self.longest
        );
        if self.searches > 0 {
            print!(
                "; depth {:.1}, {} nodes a play, {:.1} million a second",
                f64::from(self.depth) / f64::from(self.searches),
                self.nodes / u64::from(self.searches),
                self.nodes as f64 / self.search_time.as_secs_f64() / 1e6
            );
        }
        println!();
    }
}

/// Someone who has just learnt the rules: takes a win, stops one if they can, and otherwise plays
/// anything, with no plan at all.
fn novice(position: &Position, seed: u64) -> Option<Play> {
    let player = position.next_player()?;
    let wins = |position: &Position, player: Player| {
        let won = |play: &Play| {
            position
                .after(*play)
                .is_ok_and(|next| next.status() == Status::Won(player))
        };
        position.legal_plays().into_iter().find(won)
    };
    let mut plays = position.legal_plays();
    let first = *plays.first()?;
    plays.retain(|&play| {
        position
            .after(play)
            .is_ok_and(|next| wins(&next, player.opponent()).is_none())
    });
    let turn = position.hand(player).total() as u64;
    let any = plays
        .choose(&mut Pcg64Mcg::seed_from_u64(seed ^ turn << 32))
        .copied();
    wins(position, player).or(any).or(Some(first))
}
