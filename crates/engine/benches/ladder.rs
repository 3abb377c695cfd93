//! The ladder: each level against the one below, its time a play, its first plays, and how often
//! a line that beat it once does so again.
//!
//! `cargo bench -p gridwright-engine --features lab --bench ladder -- RULES GAMES SEED PLAYER...`
//!
//! RULES is `connect4`, `lineup` or `8x9`. Each player meets the one before it. A player is a
//! level, `best:NODES`, or settings to try, as `LAPSES,DEPTH,NODES,NOISE,AID`. With one player
//! the bench reports on its openings and repeats instead.

use std::collections::BTreeMap;
use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridwright_engine::lab::{self, Aid, Strength};
use gridwright_engine::{Choice, Effort, Engine, Match};
use gridwright_rules::{Game, Level, Play, Player, Position, Rules, Status, Variant};

/// The time of level 12.
const TIME: Duration = Duration::from_millis(200);
/// How many new games each winning line is replayed in.
const REPLAYS: u64 = 100;

#[derive(Clone, Copy)]
enum Contestant {
    Level(Level),
    BestByNodes(u64),
    Trial(Strength),
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|w| w != "--bench")
        .collect();
    let [rules, games, seed, names @ ..] = &words[..] else {
        println!("arguments: connect4|lineup|8x9 GAMES SEED PLAYER...");
        return Ok(());
    };
    let rules = match rules.as_str() {
        "connect4" => Rules::standard(Variant::Connect4),
        "lineup" => Rules::standard(Variant::LineUp),
        _ => Rules::new(Variant::LineUp, 8, 9)?.with_win_length(4)?,
    };
    let series = Match::new(rules, games.parse()?, seed.parse()?);
    if let [name] = names {
        variety(series, name.parse()?);
    }
    for pair in names.windows(2) {
        let result = step(series, [parse(&pair[1])?, parse(&pair[0])?]);
        println!("{} against {}: {result}", pair[1], pair[0]);
    }
    Ok(())
}

fn parse(name: &str) -> Result<Contestant, Box<dyn Error>> {
    if let Some(nodes) = name.strip_prefix("best:") {
        return Ok(Contestant::BestByNodes(nodes.parse()?));
    }
    let [lapses, depth, nodes, noise, aid] = name.split(',').collect::<Vec<_>>()[..] else {
        return Ok(Contestant::Level(name.parse()?));
    };
    Ok(Contestant::Trial(Strength {
        lapses: lapses.parse()?,
        depth: depth.parse()?,
        nodes: nodes.parse()?,
        noise: noise.parse()?,
        aid: match aid {
            "network" => Aid::Network,
            "solver" => Aid::Solver,
            _ => Aid::None,
        },
    }))
}

impl Contestant {
    /// A function that gives its play in a position under a seed.
    fn player(self) -> impl FnMut(&Position, u64) -> Option<Choice> {
        let effort = Effort::new(TIME, NonZeroUsize::MIN);
        let mut engine = Engine::new(match self {
            Self::BestByNodes(nodes) => effort.with_nodes(nodes),
            _ => effort,
        });
        move |position, seed| {
            let never = AtomicBool::new(false);
            match self {
                Self::Level(level) => engine.choose(position, level, seed, &never),
                Self::BestByNodes(_) => engine.choose(position, Level::Best, seed, &never),
                Self::Trial(strength) => lab::play_at(strength, position, seed),
            }
        }
    }
}

/// What one side has spent in a match.
#[derive(Default)]
struct Spent {
    plays: AtomicU64,
    nodes: AtomicU64,
    microseconds: AtomicU64,
}

/// The result of a match, and what each player spent on a play.
fn step(series: Match, contestants: [Contestant; 2]) -> String {
    let spent = <[Spent; 2]>::default();
    let tally = lab::play_match(series, Effort::default().threads, || {
        let (mut players, spent) = (contestants.map(Contestant::player), &spent);
        move |side: usize, position: &Position, seed: u64| {
            let (start, spent) = (Instant::now(), &spent[side]);
            let choice = players[side](position, seed)?;
            let time = start.elapsed().as_micros() as u64;
            spent.plays.fetch_add(1, Relaxed);
            spent.nodes.fetch_add(choice.nodes, Relaxed);
            spent.microseconds.fetch_add(time, Relaxed);
            Some(choice.play)
        }
    });
    let [first, second] = spent.map(|spent| {
        let plays = spent.plays.into_inner().max(1);
        let time = spent.microseconds.into_inner() as f64 / plays as f64 / 1e3;
        format!("{} nodes in {time:.2} ms", spent.nodes.into_inner() / plays)
    });
    format!(
        "+{} ={} -{}, {:.1}%, Elo {:+.0}; a play takes {first}, against {second}",
        tally.wins,
        tally.ties,
        tally.losses,
        100.0 * tally.score(),
        tally.elo().difference,
    )
}

/// Prints a level's first plays, and how often the games that the level above won repeat.
fn variety(series: Match, level: Level) {
    let mut player = Contestant::Level(level).player();
    let mut play = |position: &Position, seed: u64| player(position, seed).map(|c| c.play);
    let seeds = series.seed..series.seed + series.games as u64;
    let mut first_plays = BTreeMap::new();
    for first in seeds
        .clone()
        .filter_map(|seed| play(&Position::new(series.rules), seed))
    {
        *first_plays.entry(first.to_string()).or_insert(0) += 1;
    }
    println!("first plays: {first_plays:?}");

    let above = Level::from_number(level.number() + 1).unwrap_or(level);
    let (mut rival, mut repeats) = (
        Contestant::Level(above.min(Level::Eleven)).player(),
        Vec::new(),
    );
    for seed in seeds {
        let (mut game, side) = (Game::new(series.rules), Player::BOTH[seed as usize % 2]);
        while let Some(next) = match game.position().next_player() == Some(side) {
            true => play(game.position(), seed),
            false => rival(game.position(), seed).map(|choice| choice.play),
        } {
            game.play(next).expect("a level's play is legal");
        }
        if game.position().status() == Status::Won(side.opponent()) {
            let own = game
                .turns()
                .iter()
                .enumerate()
                .filter(|(_, t)| t.player == side);
            let own: Vec<(Position, Play)> =
                own.map(|(i, t)| (game.position_after(i), t.play)).collect();
            let same = |&new: &u64| own.iter().all(|(at, old)| play(at, !new) == Some(*old));
            repeats.push((0..REPLAYS).filter(same).count());
        }
    }
    let (sum, most) = (
        repeats.iter().sum::<usize>(),
        repeats.iter().max().unwrap_or(&0),
    );
    let mean = sum as f64 / repeats.len().max(1) as f64;
    println!(
        "{} lost games repeat {mean:.1} times in {REPLAYS}, and at most {most}",
        repeats.len()
    );
}
