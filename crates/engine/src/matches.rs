//! Matches between two players, and what their result says of their strength.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridwright_rules::{Column, Game, Play, Player, Rules, Status};
use rand::{Rng, RngCore};
use rayon::ThreadPoolBuilder;

use crate::random::{self, Generator};
use crate::{Effort, levels};

/// Standard errors either way in a 95% interval.
const Z: f64 = 1.96;

/// A series of games from random openings, each played with both colours.
///
/// ```
/// use gridwright_engine::{Effort, Match};
/// use gridwright_rules::{Player, Rules, Status, Variant};
///
/// // Each entrant is Player 1 in half of the games.
/// let series = Match::new(Rules::standard(Variant::Connect4), 10, 1);
/// let tally = series.play_each(|| |_| Some(Status::Won(Player::One)), Effort::default());
/// assert_eq!(tally.map(|tally| (tally.wins, tally.losses)), Some((5, 5)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The rules of every game.
    pub rules: Rules,
    /// How many games are played.
    pub games: usize,
    /// It picks the openings, and makes the levels below `best` repeat.
    pub seed: u64,
}

/// One game of a match, before it is played.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// Its place in the match, counted from 0.
    pub index: usize,
    /// Its first plays, which are random.
    pub opening: Game,
    /// The seed for the levels that play it.
    pub seed: u64,
}

/// The result of a match, for the player who was named first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The games won.
    pub wins: usize,
    /// The games tied.
    pub ties: usize,
    /// The games lost.
    pub losses: usize,
}

/// A difference in strength. One of 190 means a score of 75%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The estimate. After a clean sweep one tie is added, so that it is always finite.
    pub difference: f64,
    /// The lower end of its 95% interval, which after a sweep of losses is infinite.
    pub low: f64,
    /// The upper end, which after a sweep of wins is infinite.
    pub high: f64,
}

impl Match {
    /// The random plays that open a game. The number is even, so Player 1 is next.
    pub const OPENING_PLAYS: usize = 4;

    /// So many games under these rules.
    pub const fn new(rules: Rules, games: usize, seed: u64) -> Self {
        Self { rules, games, seed }
    }

    /// Has the caller play each game, so that any players can meet. `referee` makes a function for
    /// each of the effort's threads, which plays one game and returns how it ended. If one returns
    /// `None`, so does the match.
    pub fn play_each<R: FnMut(Pairing) -> Option<Status>>(
        &self,
        referee: impl Fn() -> R + Sync,
        effort: Effort,
    ) -> Option<Tally> {
        let (started, tally) = (AtomicUsize::new(0), Mutex::new(Tally::default()));
        let work = || {
            let mut referee = referee();
            while let Some(index) = Some(started.fetch_add(1, Relaxed)).filter(|&i| i < self.games)
            {
                let pairing = self.pairing(index);
                let entrants = Player::BOTH.map(|player| pairing.entrant(player));
                let (status, mut tally) = (referee(pairing)?, tally.lock().ok()?);
                match status {
                    Status::Won(player) if entrants[player.index()] == 0 => tally.wins += 1,
                    Status::Won(_) => tally.losses += 1,
                    Status::Tie | Status::Next(_) => tally.ties += 1,
                }
            }
            Some(())
        };
        // If the system refuses the threads, the caller's own plays every game.
        let pool = ThreadPoolBuilder::new().num_threads(effort.useful_threads().get());
        let finished = match pool.build() {
            Ok(pool) => pool.broadcast(|_| work()).into_iter().collect(),
            Err(_) => work(),
        };
        finished.and(tally.into_inner().ok())
    }

    fn pairing(&self, index: usize) -> Pairing {
        let mut rng = random::from_numbers([self.seed, index as u64 / 2]);
        Pairing {
            index,
            opening: self.opening(&mut rng),
            seed: rng.next_u64() ^ index as u64,
        }
    }

    /// A few ordinary discs in random columns. An opening with a quick forced win is drawn again,
    /// because there even a random player may beat a perfect one.
    fn opening(&self, rng: &mut Generator) -> Game {
        loop {
            let mut game = Game::new(self.rules);
            for _ in 0..Self::OPENING_PLAYS {
                let column = Column::from_index(rng.random_range(0..self.rules.cols()));
                game.play(Play::ordinary(column))
                    .expect("the smallest grid and hand allow it");
            }
            if !levels::has_quick_result(game.position(), rng) {
                return game;
            }
        }
    }
}

impl Pairing {
    /// Who plays this side: 0 for the player who was named first, or 1.
    pub fn entrant(&self, side: Player) -> usize {
        (side.index() + self.index) % 2
    }
}

impl Tally {
    /// How many games were played.
    pub fn games(self) -> usize {
        self.wins + self.ties + self.losses
    }

    /// The share of the points, from 0 to 1, with a tie as half a win. No games score one half.
    pub fn score(self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.ties as f64 / 2.0) / games as f64,
        }
    }

    /// The difference in strength. The interval is Wilson's, which holds for lopsided results too.
    /// It treats each game as won or lost, so ties make it wider than it need be.
    pub fn elo(self) -> Elo {
        let (games, score) = (self.games().max(1) as f64, self.score());
        let prior = Z * Z / games;
        let spread = Z * ((score * (1.0 - score) + prior / 4.0) / games).sqrt();
        let end = |sign: f64| (score + prior / 2.0 + sign * spread) / (1.0 + prior);
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let half_a_game = 0.5 / (games + 1.0);
        Elo {
            difference: elo(score.clamp(half_a_game, 1.0 - half_a_game)),
            low: if score > 0.0 {
                elo(end(-1.0))
            } else {
                f64::NEG_INFINITY
            },
            high: if score < 1.0 {
                elo(end(1.0))
            } else {
                f64::INFINITY
            },
        }
    }
}
