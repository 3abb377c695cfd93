//! Self-play, and its file: a game a line, as `ROWS COLS LINE SPECIALS PLAY:SCORE...`.
//!
//! A score is the search's, before the play and for its player. A `?` marks a random play. A game
//! stops once its result is proved.

use std::fmt::Write as _;
use std::io::Write as _;

use gridwright_engine::Limits;
use gridwright_engine::lab::{self, Evaluator, Searcher};
use gridwright_rules::{Column, Disc, Play, Player, Position, Rules, Specials, Status, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Result, sigmoid};

/// How much of a position's target comes from what followed it, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// A game opens with up to this many random plays, and later ones are random at this rate.
const OPENING: usize = 8;
const SLIPS: f64 = 0.06;

/// A game, and for each play the score that its player could expect before it.
pub struct Record {
    pub rules: Rules,
    pub plays: Vec<(Play, f32)>,
}

impl Record {
    /// Calls `visit` with each position and its target.
    pub fn replay(&self, mirrored: bool, mut visit: impl FnMut(&Position, f32)) {
        let mut position = Position::new(self.rules);
        for &(mut play, target) in &self.plays {
            visit(&position, target);
            if mirrored {
                play.column = Column::from_index(self.rules.cols() - play.column.number());
            }
            position
                .play(play)
                .expect("it was replayed when it was read");
        }
    }
}

fn rules(rows: usize, cols: usize, line: usize, specials: Specials) -> Result<Rules> {
    Ok(Rules::any_size(Variant::LineUp, rows, cols)?
        .with_win_length(line)?
        .with_specials(specials)?)
}

/// One of the rule sets that a set of weights is fitted to.
fn pick_rules(family: &str, rng: &mut Pcg64Mcg) -> Result<Rules> {
    let shapes: &[(usize, usize, usize)] = match family {
        "standard" | "counted" => &[(6, 7, 4)],
        "plain" | "special" => &[
            (6, 7, 4),
            (6, 8, 4),
            (7, 7, 4),
            (7, 8, 4),
            (8, 8, 4),
            (8, 9, 4),
        ],
        "long" => &[
            (6, 9, 5),
            (7, 8, 5),
            (8, 9, 5),
            (8, 8, 6),
            (7, 9, 6),
            (8, 9, 7),
        ],
        _ => return Err(format!("no family is called {family}").into()),
    };
    let specials = match family {
        "plain" => Specials::NONE,
        _ if rng.random_ratio(9, 10) => Specials::STANDARD,
        _ => ["b", "m", "e", "b,m", "b,e", "m,e"][rng.random_range(0..6)].parse()?,
    };
    let (rows, cols, line) = shapes[rng.random_range(0..shapes.len())];
    rules(rows, cols, line, specials)
}

pub fn play(family: &str, games: usize, nodes: u64, seed: u64) -> Result<()> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    for _ in 0..games {
        let rules = pick_rules(family, &mut rng)?;
        let evaluator = if family == "standard" {
            Evaluator::new(rules)
        } else {
            Evaluator::linear(rules)
        };
        let mut searcher = Searcher::new(evaluator, Limits::NONE.nodes(nodes));
        let mut position = Position::new(rules);
        let mut text = format!(
            "{} {} {} {}",
            rules.rows(),
            rules.cols(),
            rules.win_length(),
            rules.specials()
        );
        let (opening, mut made) = (rng.random_range(1..=OPENING), 0);
        while let Some(choice) = searcher.choose(&position, rng.random()) {
            let slips = made < opening || rng.random_bool(SLIPS);
            let slip = slips.then(|| random_play(&position, &mut rng)).flatten();
            let play = slip.unwrap_or(choice.play);
            write!(
                text,
                " {play}:{}{}",
                choice.value.score(),
                if slip.is_some() { "?" } else { "" }
            )?;
            if choice.value.is_proved() {
                break;
            }
            position.play(play)?;
            made += 1;
        }
        writeln!(std::io::stdout(), "{text}")?;
    }
    Ok(())
}

/// A play, mostly of an ordinary disc, after which nobody threatens to win.
fn random_play(position: &Position, rng: &mut Pcg64Mcg) -> Option<Play> {
    let mut plays = position.legal_plays();
    if rng.random_ratio(3, 4) {
        plays.retain(|play| play.disc == Disc::Ordinary);
    }
    let play = *plays.choose(rng)?;
    lab::is_quiet(&position.after(play).ok()?).then_some(play)
}

pub fn read(files: &[&str]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for file in files {
        for line in std::fs::read_to_string(file)?.lines() {
            records.push(parse(line)?);
        }
    }
    Ok(records)
}

fn parse(line: &str) -> Result<Record> {
    let words: Vec<&str> = line.split(' ').collect();
    let [rows, cols, length, specials, words @ ..] = &words[..] else {
        return Err(format!("not a game: {line}").into());
    };
    let rules = rules(
        rows.parse()?,
        cols.parse()?,
        length.parse()?,
        specials.parse()?,
    )?;
    let mut position = Position::new(rules);
    let mut turns = Vec::new();
    for word in words {
        let (play, score) = word.split_once(':').ok_or("a play has no score")?;
        let expected = sigmoid(score.trim_end_matches('?').parse::<f32>()? / 100.0);
        turns.push((
            position.play(play.parse()?)?,
            expected,
            score.ends_with('?'),
        ));
    }
    // Targets are worked out from the end, for Player 1. A random play cuts the chain.
    let flip = |player: Player, score: f32| {
        if player == Player::One {
            score
        } else {
            1.0 - score
        }
    };
    let mut later = (position.status() == Status::Tie).then_some(0.5);
    let mut plays = Vec::new();
    for (turn, expected, random) in turns.into_iter().rev() {
        let own = flip(turn.player, expected);
        let target = later
            .filter(|_| !random)
            .map_or(own, |later| own + HINDSIGHT * (later - own));
        plays.push((turn.play, flip(turn.player, target)));
        later = Some(target);
    }
    plays.reverse();
    Ok(Record { rules, plays })
}
