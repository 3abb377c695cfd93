//! Finds puzzles in games: those that the levels play against each other, or a player's own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::{Disc, Game, Level, Play, Player, Position, Rules, Specials};
use rand::seq::IndexedRandom;
use rand::{Rng, RngCore};

use super::examiner::Examiner;
use super::{Puzzle, PuzzleError, PuzzleKind, PuzzleRequest, themes};
use crate::board::node_cost;
use crate::random::{self, Generator};
use crate::search::{Budget, Stopped};
use crate::{Engine, Limits, Theme, Value, levels};

/// The levels whose games are looked through. They are quick, and err as club players do.
const PLAYERS: [Level; 3] = [Level::Five, Level::Medium, Level::Seven];
/// The longest win with the solver, and with the mate search with and without special discs.
const LONGEST_SOLVED: u32 = 20;
const LONGEST_PLAIN: u32 = 8;
const LONGEST_SPECIAL: u32 = 6;
/// The longest combination that is chosen for a rating, or looked for in a player's own game.
const LONGEST_CHOSEN_SOLVED: u32 = 9;
const LONGEST_CHOSEN: u32 = 4;
/// The ratings that are drawn from when none is asked for.
const USUAL_RATINGS: std::ops::Range<i32> = 800..1700;
/// How far from the wanted rating a puzzle may be, at first.
const TOLERANCE: i32 = 200;
/// With fewer open columns a puzzle could be solved by guessing.
const LEAST_COLUMNS: usize = 5;
/// The discs from which positions differ enough to make puzzles, and from which the solver takes
/// under a millisecond.
const FEWEST_DISCS: usize = 6;
const QUICKLY_SOLVED_DISCS: usize = 16;
const DEFEND_PERCENT: u32 = 25;
const SPECIAL_PERCENT: u32 = 60;

/// Work is counted in nodes of 6×7, of which ten million take about a second. Wishes are given up
/// after `PICKY_NODES`, and the whole search after `MOST_NODES`.
const PICKY_NODES: u64 = 1_000_000;
const MOST_NODES: u64 = 40_000_000;
/// The most for the proof of one position, and for showing that a defence holds to the end.
const PROOF_NODES: u64 = 1_500_000;
const HOLD_NODES: u64 = 30_000;
/// A first look at a defence. Only an ending, or a position that looks won, can be proved to hold.
const GLANCE_NODES: u64 = 1_500;
const ENDING_DISCS: usize = 7;
const LOOKS_WON: i32 = 250;
/// A long win is tried only where the player's own choices multiply to no more than this.
const MOST_VARIATIONS: u64 = 900_000;

/// What is looked for in each position.
#[derive(Clone, Copy)]
struct Target {
    kind: PuzzleKind,
    /// The plays of the win, or at most those of the wins that a defence stops.
    length: u32,
}

/// A search for puzzles under one set of rules.
struct Maker<'a> {
    rules: Rules,
    examiner: Examiner<'a>,
    has_solver: bool,
    cancel: &'a AtomicBool,
    /// The nodes of the games that it has played.
    played: u64,
}

impl Engine {
    /// Makes a puzzle, unless `cancel` is set. The same seed gives the same puzzle on any machine.
    /// In a win, only the first play of the solution wins that quickly.
    pub fn puzzle(
        &mut self,
        rules: Rules,
        request: PuzzleRequest,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Result<Puzzle, PuzzleError> {
        let mut maker = Maker::new(self, rules, cancel);
        let most = maker.longest();
        if request
            .wins_in
            .is_some_and(|plays| !(1..=most).contains(&plays))
        {
            return Err(PuzzleError::WinsInOutOfRange { most });
        }
        let line_fits = rules.win_length() <= rules.rows().max(rules.cols());
        let puzzle = line_fits.then(|| maker.make(request, &mut random::from_numbers([seed])));
        match cancel.load(Relaxed) {
            true => Err(PuzzleError::Cancelled),
            false => puzzle.flatten().ok_or(PuzzleError::NotFound),
        }
    }

    /// The puzzles that a player got wrong in a game, in order, unless `cancel` is set: quick wins
    /// that they missed, and only defences that they did not find. Such a win may have several
    /// first plays, and [`Engine::check_answer`] accepts any of them.
    pub fn puzzles_from(
        &mut self,
        game: &Game,
        player: Player,
        cancel: &AtomicBool,
    ) -> Option<Vec<Puzzle>> {
        let mut maker = Maker::new(self, game.rules(), cancel);
        let (mut so_far, mut puzzles) = (Game::from_position(game.start().clone()), Vec::new());
        for turn in game.turns() {
            if turn.player == player && !cancel.load(Relaxed) {
                puzzles.extend(maker.mistake(&so_far, turn.play).ok().flatten());
            }
            so_far.play(turn.play).ok()?;
        }
        (!cancel.load(Relaxed)).then_some(puzzles)
    }
}

impl<'a> Maker<'a> {
    fn new(engine: &'a mut Engine, rules: Rules, cancel: &'a AtomicBool) -> Self {
        let exact = engine.perfect(rules);
        Self {
            rules,
            examiner: Examiner::new(rules, exact, PROOF_NODES, cancel),
            has_solver: exact.is_some(),
            cancel,
            played: 0,
        }
    }

    fn longest(&self) -> u32 {
        match self.rules.specials() {
            _ if self.has_solver => LONGEST_SOLVED,
            Specials::NONE => LONGEST_PLAIN,
            _ => LONGEST_SPECIAL,
        }
    }

    fn longest_chosen(&self) -> u32 {
        match self.has_solver {
            true => LONGEST_CHOSEN_SOLVED,
            false => LONGEST_CHOSEN,
        }
    }

    /// So many nodes of 6×7 as nodes of this grid.
    fn scaled(&self, nodes: u64) -> u64 {
        nodes / node_cost(self.rules)
    }

    fn has_spent(&self, nodes: u64) -> bool {
        self.played + self.examiner.nodes() >= self.scaled(nodes) || self.cancel.load(Relaxed)
    }

    /// Looks through game after game. For a while it also insists on its wishes, which are the
    /// rating, a kind and a special disc. After that it takes the nearest puzzle that it has.
    fn make(&mut self, request: PuzzleRequest, rng: &mut Generator) -> Option<Puzzle> {
        let rating = request
            .rating
            .unwrap_or_else(|| rng.random_range(USUAL_RATINGS));
        let wants_special =
            self.rules.specials() != Specials::NONE && rng.random_ratio(SPECIAL_PERCENT, 100);
        let kind = match (request.wins_in, request.kind) {
            (None, Some(kind)) => kind,
            (None, None) if rng.random_ratio(DEFEND_PERCENT, 100) => PuzzleKind::Defend,
            _ => PuzzleKind::Win,
        };
        let jitter = rng.random_range(-TOLERANCE / 2..=TOLERANCE / 2);
        let chosen = themes::length_for(rating.saturating_add(jitter), self.longest_chosen());
        let mut target = Target {
            kind,
            length: request.wins_in.unwrap_or(chosen),
        };
        let misfit = |puzzle: &Puzzle| {
            let is_special = |theme: &Theme| matches!(theme, Theme::SpecialDisc(_));
            let lacks_special = wants_special && !puzzle.themes.iter().any(is_special);
            let distance = puzzle
                .rating
                .abs_diff(rating)
                .saturating_sub(TOLERANCE as u32);
            distance * u32::from(request.wins_in.is_none()) + u32::from(lacks_special)
        };

        let (mut nearest, mut patience): (Option<Puzzle>, _) = (None, PICKY_NODES);
        while !self.has_spent(MOST_NODES) {
            let game = self.play_game(rng);
            let found = self.look_through(game, target);
            nearest = nearest.into_iter().chain(found).min_by_key(misfit);
            let is_late = self.has_spent(patience);
            if nearest.as_ref().is_some_and(|p| is_late || misfit(p) == 0) {
                break;
            }
            if is_late && request.wins_in.is_none() {
                patience += PICKY_NODES;
                target = Target {
                    kind: request.kind.unwrap_or(PuzzleKind::Win),
                    length: (target.length - 1).max(2),
                };
            }
        }
        nearest
    }

    fn play_game(&mut self, rng: &mut Generator) -> Game {
        let players = Player::BOTH.map(|_| *PLAYERS.choose(rng).unwrap_or(&Level::Medium));
        let (mut game, seed) = (Game::new(self.rules), rng.next_u64());
        let budget = Budget::new(Limits::NONE, self.cancel);
        // Setting up a search reads the whole grid a few times.
        let overhead = (self.rules.rows() * self.rules.cols()) as u64;
        while let Some(player) = game.position().next_player()
            && let Some(choice) =
                levels::choose(game.position(), players[player.index()], seed, budget)
            && game.play(choice.play).is_ok()
            && !self.has_spent(MOST_NODES)
        {
            self.played += choice.nodes + self.scaled(overhead);
        }
        game
    }

    /// A puzzle from a game. It goes back from the end, where proofs are cheap, and stops where
    /// they get slow: in the opening, or without the solver where the wins are too long to see.
    fn look_through(&mut self, mut game: Game, target: Target) -> Option<Puzzle> {
        let (cells, reach) = (
            self.rules.rows() * self.rules.cols(),
            2 * target.length as usize + 6,
        );
        let first = match self.has_solver {
            true if target.length <= LONGEST_CHOSEN => FEWEST_DISCS,
            true => cells.saturating_sub(reach).clamp(1, QUICKLY_SOLVED_DISCS),
            false => game.turns().len().saturating_sub(reach).max(1),
        };
        let winner = game.position().lines().first().map(|line| line.player);
        for count in (first..game.turns().len()).rev() {
            if self.cancel.load(Relaxed) {
                break;
            }
            game.rewind(count);
            let grid = game.position().grid();
            let open = grid.columns().filter_map(|column| grid.landing(column));
            if open.count() < LEAST_COLUMNS.min(self.rules.cols()) {
                continue;
            }
            let is_loser = game.position().next_player() != winner;
            if is_loser && !self.has_solver && target.length > LONGEST_CHOSEN {
                continue;
            }
            self.examiner.allow(self.scaled(PROOF_NODES));
            let found = match target.kind {
                PuzzleKind::Win => self.unique_win(&game, target.length),
                PuzzleKind::Defend => self.only_defence(&game, target.length),
            };
            if let Ok(Some(puzzle)) = found {
                return Some(puzzle);
            }
        }
        None
    }

    /// The puzzle of a position that one play, and no other, wins in exactly so many.
    fn unique_win(&mut self, game: &Game, plays: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        if !self.may_win_in(position, plays) {
            return Ok(None);
        }
        match self.examiner.quickest_win(position, plays)? {
            Some((length, play)) if length == plays => {
                match self.examiner.has_rival(position, play, plays)? {
                    true => Ok(None),
                    false => self.win(game, plays),
                }
            }
            _ => Ok(None),
        }
    }

    /// A quick test that spares most positions the proof that they hold no long win.
    fn may_win_in(&mut self, position: &Position, plays: u32) -> bool {
        if plays < LONGEST_CHOSEN {
            true
        } else if self.has_solver {
            plays == LONGEST_CHOSEN || self.examiner.solve(position) == Some(Value::Win(plays))
        } else {
            let choices = position.legal_plays().len() as u64;
            if plays > LONGEST_CHOSEN && choices.saturating_pow(plays - 1) > MOST_VARIATIONS {
                return false;
            }
            let nodes = 2_000 << (plays - LONGEST_CHOSEN).min(3);
            let value = self.examiner.search(position, nodes).map(|best| best.value);
            matches!(value, Some(Value::Win(within)) if (plays..plays + 2).contains(&within))
        }
    }

    /// The puzzle of a position whose quickest win takes so many plays. A line in which a player
    /// passes, or the loser completes the winner's line, would only confuse.
    fn win(&mut self, game: &Game, plays: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        let has_discs = |player: &Player| position.hand(*player).total() >= plays as usize;
        if !Player::BOTH.iter().all(has_discs) {
            return Ok(None);
        }
        let solution = self.examiner.line(position, true, plays)?;
        let is_whole = solution.len() as u32 == 2 * plays - 1;
        Ok(is_whole
            .then(|| themes::win(without_redo(game), solution))
            .flatten())
    }

    /// The puzzle of a position in which one play is proved not to lose, and all others lose
    /// within `most` plays.
    fn only_defence(&mut self, game: &Game, most: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        let (mut defence, mut longest, plays) = (None, None, position.legal_plays());
        if plays.len() < 3 {
            return Ok(None);
        }
        for play in plays {
            match self.examiner.loss_length(position, play, most)? {
                Some(length) => longest = longest.max(Some((length, play))),
                None if defence.is_some() => return Ok(None),
                None => defence = Some(play),
            }
        }
        let (Some(defence), Some((length, trap))) = (defence, longest) else {
            return Ok(None);
        };
        // A play that wins within the same few plays is a win to find, and no defence.
        if length + 2 < most
            || (length == 1 && most > 1 && defence.disc == Disc::Ordinary)
            || self.examiner.wins(position, defence, 3)?
            || !self.holds(position, defence)
        {
            return Ok(None);
        }
        let trap = position.after(trap).or(Err(Stopped))?;
        let winner_moves = trap.next_player() != position.next_player();
        let refutation = self.examiner.line(&trap, winner_moves, length)?;
        Ok(themes::defence(
            without_redo(game),
            defence,
            (&trap, &refutation),
            length,
        ))
    }

    /// Whether the only play that might not lose is proved to tie or to win.
    fn holds(&mut self, position: &Position, play: Play) -> bool {
        let is_ending = |player: &Player| position.hand(*player).total() <= ENDING_DISCS;
        let nodes = self.scaled(HOLD_NODES);
        let value = match self.has_solver {
            true => self.examiner.solve_play(position, play),
            false => self
                .examiner
                .search(position, GLANCE_NODES)
                .filter(|best| {
                    best.value.score() >= LOOKS_WON || Player::BOTH.iter().all(is_ending)
                })
                .and_then(|_| self.examiner.search(position, nodes))
                .map(|best| best.value),
        };
        matches!(value, Some(Value::Win(_) | Value::Tie))
    }

    /// The puzzle that a play got wrong, if it missed a quick win or the only defence.
    fn mistake(&mut self, game: &Game, played: Play) -> Result<Option<Puzzle>, Stopped> {
        let (position, most) = (game.position(), self.longest_chosen());
        self.examiner.allow(self.scaled(PROOF_NODES));
        if let Some((plays, _)) = self.examiner.quickest_win(position, most)? {
            // A win that takes one play longer is no mistake, unless the other was on the spot.
            let slack = u32::from(plays > 1);
            return match self.examiner.wins(position, played, plays + slack)? {
                true => Ok(None),
                false => self.win(game, plays),
            };
        }
        let Some(length) = self.examiner.loss_length(position, played, most)? else {
            return Ok(None);
        };
        for most in length.max(1)..=most {
            if let Some(puzzle) = self.only_defence(game, most)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}

/// The game without the plays that were taken back, which would give away how it went on.
fn without_redo(game: &Game) -> Game {
    let mut clean = Game::from_position(game.start().clone());
    for turn in game.turns() {
        clean.play(turn.play).expect("it was legal before");
    }
    clean
}
