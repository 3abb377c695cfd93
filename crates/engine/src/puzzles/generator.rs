//! Finds puzzles in games: those that the levels play against each other, or a player's own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::{Column, Disc, Game, Level, Play, Player, Rules, Specials};
use rand::seq::IndexedRandom;
use rand::{Rng, RngCore};

use super::finder::{Finder, LONGEST_CHOSEN};
use super::{Puzzle, PuzzleError, PuzzleKind, PuzzleRequest, themes};
use crate::budget::Budget;
use crate::coach::themes_of_line;
use crate::random::{self, Generator};
use crate::{Engine, Limits, Theme, levels};

/// The levels whose games are looked through. They are quick, and err as club players do.
const PLAYERS: [Level; 2] = [Level::Five, Level::Medium];
/// Only careful players last until the grid fills, where waiting decides.
const CAREFUL_PLAYERS: [Level; 2] = [Level::Medium, Level::Seven];
/// The ratings that are drawn from when none is asked for.
const USUAL_RATINGS: std::ops::Range<i32> = 800..1700;
/// A puzzle's length is chosen for a rating this far from the wanted one at most.
const SPREAD: i32 = 200;
/// With fewer open columns a puzzle could be solved by guessing.
const LEAST_COLUMNS: usize = 5;
const LEAST_COLUMNS_TO_WAIT: usize = 3;
/// A win by waiting leaves few choices, so even the mate search proves one of this length.
const LONGEST_TO_WAIT: u32 = 5;
/// So many last plays of a game show how it was won.
const ENDING_PLAYS: usize = 5;
/// The discs from which positions differ enough to make puzzles, and from which the solver takes
/// under a millisecond.
const FEWEST_DISCS: usize = 6;
const QUICKLY_SOLVED_DISCS: usize = 16;
/// The shares of puzzles that should be defences, and that should need a special disc.
const DEFEND_PERCENT: u32 = 25;
const SPECIAL_PERCENT: u32 = 70;
/// Stacked threats decide three games in four, so only this share of puzzles may lead with them.
const STACKED_PERCENT: u32 = 40;

/// Work is counted in nodes of 6×7, of which four million take about a second. Preferences are dropped
/// after `PREFERENCE_NODES`, a defence that was not asked for after `DEFENCE_NODES`, and the whole
/// search after `MOST_NODES`.
const PREFERENCE_NODES: u64 = 400_000;
const DEFENCE_NODES: u64 = 1_200_000;
const MOST_NODES: u64 = 40_000_000;

/// What is looked for in each position.
#[derive(Clone, Copy)]
struct Target {
    kind: PuzzleKind,
    /// The plays of the win, or at most those of the wins that a defence stops.
    length: u32,
}

/// A search for puzzles under one set of rules.
struct PuzzleGenerator<'a> {
    rules: Rules,
    theme: Option<Theme>,
    finder: Finder<'a>,
    cancel: &'a AtomicBool,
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
        request.check(rules)?;
        let mut generator = PuzzleGenerator {
            rules,
            theme: request.theme,
            finder: Finder::new(self, rules, cancel),
            cancel,
        };
        let most = generator.finder.longest();
        if request
            .wins_in
            .is_some_and(|plays| !(1..=most).contains(&plays))
        {
            return Err(PuzzleError::WinsInOutOfRange { most });
        }
        let line_fits = rules.win_length() <= rules.rows().max(rules.cols());
        let puzzle = line_fits.then(|| generator.make(request, &mut random::from_numbers([seed])));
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
        let mut finder = Finder::new(self, game.rules(), cancel);
        let (mut so_far, mut puzzles) = (Game::from_position(game.start().clone()), Vec::new());
        for turn in game.turns() {
            if turn.player == player && !cancel.load(Relaxed) {
                puzzles.extend(finder.mistake(&so_far, turn.play).ok().flatten());
            }
            so_far.play(turn.play).ok()?;
        }
        (!cancel.load(Relaxed)).then_some(puzzles)
    }
}

impl PuzzleGenerator<'_> {
    fn is_exhausted(&self) -> bool {
        self.finder.has_spent(MOST_NODES) || self.cancel.load(Relaxed)
    }

    /// Looks through game after game. For a while it also insists on its preferences, which keep a
    /// series varied. After that it takes the nearest puzzle that it has, or tries an easier target.
    fn make(&mut self, request: PuzzleRequest, rng: &mut Generator) -> Option<Puzzle> {
        let rating = request
            .rating
            .unwrap_or_else(|| rng.random_range(USUAL_RATINGS));
        let rating = rating.saturating_add(rng.random_range(-SPREAD..=SPREAD));
        let chosen = themes::length_for(rating, self.finder.longest_chosen());
        if let Some(theme) = self.theme {
            return self.make_on(theme, request, chosen, rng);
        }
        let mut target = Target {
            kind: match (request.wins_in, request.kind) {
                (None, Some(kind)) => kind,
                (None, None) if rng.random_ratio(DEFEND_PERCENT, 100) => PuzzleKind::Defend,
                _ => PuzzleKind::Win,
            },
            length: request.wins_in.unwrap_or(chosen),
        };
        let wants_special =
            self.rules.specials() != Specials::NONE && rng.random_ratio(SPECIAL_PERCENT, 100);
        let may_stack = rng.random_ratio(STACKED_PERCENT, 100);
        let unmet_preferences = |puzzle: &Puzzle| {
            let is_special = |theme: &Theme| matches!(theme, Theme::SpecialDisc(_));
            let stacks = puzzle.themes.first() == Some(&Theme::StackedThreats);
            u32::from(wants_special != puzzle.themes.iter().any(is_special))
                + u32::from(stacks && !may_stack)
        };

        let (mut nearest, mut since): (Option<Puzzle>, _) = (None, 0);
        while !self.is_exhausted() {
            let game = self.play_game(rng);
            let found = self.find_in_game(game, target);
            nearest = nearest
                .into_iter()
                .chain(found)
                .min_by_key(unmet_preferences);
            let has_spent = |nodes: u64| self.finder.has_spent(nodes);
            if nearest
                .as_ref()
                .is_some_and(|puzzle| unmet_preferences(puzzle) == 0 || has_spent(PREFERENCE_NODES))
            {
                break;
            }
            let nodes_per_target = match target.kind {
                PuzzleKind::Defend => DEFENCE_NODES,
                PuzzleKind::Win => 2 * PREFERENCE_NODES,
            };
            if request.wins_in.is_none() && has_spent(since + nodes_per_target) {
                since += nodes_per_target;
                match request.kind.unwrap_or(PuzzleKind::Win) {
                    kind if kind != target.kind => target.kind = kind,
                    _ => target.length = (target.length - 1).max(2),
                }
            }
        }
        nearest
    }

    /// Looks for a puzzle on a theme: for a while only of the length that suits the rating, and
    /// then of any length that is quick to prove.
    fn make_on(
        &mut self,
        theme: Theme,
        request: PuzzleRequest,
        chosen: u32,
        rng: &mut Generator,
    ) -> Option<Puzzle> {
        let longest = match self.is_about_waiting() {
            true => self.finder.longest_chosen().max(LONGEST_TO_WAIT),
            false if self.finder.has_solver => LONGEST_CHOSEN,
            false => LONGEST_CHOSEN - 1,
        };
        let target = |kind: PuzzleKind| move |length: u32| Target { kind, length };
        let wins = themes::lengths(theme).take_while(|&length| length <= longest);
        let defences = match theme {
            Theme::MissedBlock | Theme::Block => 1..2,
            Theme::UnderThreat => 2..4,
            _ => 0..0,
        };
        let defences = defences.map(target(PuzzleKind::Defend));
        let mut targets: Vec<Target> = defences.chain(wins.map(target(PuzzleKind::Win))).collect();
        targets.sort_by_key(|target| target.length.abs_diff(chosen));
        if let Some(length) = request.wins_in {
            targets = vec![target(PuzzleKind::Win)(length)];
        }
        while !self.is_exhausted() {
            let is_early = !self.finder.has_spent(PREFERENCE_NODES / 2);
            let game = self.play_game(rng);
            // A game that did not end on such an idea seldom holds such a puzzle, and proofs are dear.
            let is_ending = self.is_about_waiting() || theme == Theme::StackedThreats;
            if is_ending && !ends_on(&game, theme) {
                continue;
            }
            let mut tried = targets.iter().take(if is_early { 1 } else { usize::MAX });
            if let Some(mut puzzle) = tried.find_map(|&t| self.find_in_game(game.clone(), t)) {
                puzzle.themes.sort_by_key(|&other| other != theme);
                return Some(puzzle);
            }
        }
        None
    }

    /// Whether the theme comes up only as the grid fills.
    fn is_about_waiting(&self) -> bool {
        use Theme::{EvenThreat, FollowUp, OddThreat, Zugzwang};
        matches!(
            self.theme,
            Some(OddThreat | EvenThreat | Zugzwang | FollowUp)
        )
    }

    /// A game in which both players have thrown their special discs away, so that the grid can fill.
    fn without_specials(&self, rng: &mut Generator) -> Game {
        let mut game = Game::new(self.rules);
        // Blasts come first, while there is nothing for them to destroy.
        for &disc in Disc::ALL[1..].iter().rev() {
            let mut column = || Column::from_index(rng.random_range(0..self.rules.cols()));
            while game.play(Play::new(disc, column())).is_ok() {}
        }
        game
    }

    fn play_game(&mut self, rng: &mut Generator) -> Game {
        let (levels, mut game) = match self.is_about_waiting() {
            true => (CAREFUL_PLAYERS, self.without_specials(rng)),
            false => (PLAYERS, Game::new(self.rules)),
        };
        let players = Player::BOTH.map(|_| *levels.choose(rng).unwrap_or(&Level::Medium));
        let seed = rng.next_u64();
        let budget = Budget::new(Limits::NONE, self.cancel);
        // Setting up a search reads the whole grid a few times.
        let overhead = (self.rules.rows() * self.rules.cols()) as u64;
        while let Some(player) = game.position().next_player()
            && let Some(choice) =
                levels::choose(game.position(), players[player.index()], seed, budget)
            && game.play(choice.play).is_ok()
            && !self.is_exhausted()
        {
            self.finder.played += choice.nodes + self.finder.scaled(overhead);
        }
        game
    }

    /// A puzzle from a game. It goes back from the end, where proofs are cheap, and stops where
    /// they get slow: in the opening, or without the solver where the wins are too long to see.
    fn find_in_game(&mut self, mut game: Game, target: Target) -> Option<Puzzle> {
        let (cells, reach) = (
            self.rules.rows() * self.rules.cols(),
            2 * target.length as usize + 6,
        );
        let first = match self.finder.has_solver {
            true if target.length <= LONGEST_CHOSEN => FEWEST_DISCS,
            true => cells.saturating_sub(reach).clamp(1, QUICKLY_SOLVED_DISCS),
            false => game.turns().len().saturating_sub(reach).max(1),
        };
        let least_columns = match self.is_about_waiting() {
            true => LEAST_COLUMNS_TO_WAIT,
            false => LEAST_COLUMNS.min(self.rules.cols()),
        };
        let winner = game.position().lines().first().map(|line| line.player);
        for count in (first..game.turns().len()).rev() {
            if self.cancel.load(Relaxed) {
                break;
            }
            game.rewind(count);
            let grid = game.position().grid();
            let open = grid.columns().filter_map(|column| grid.landing(column));
            if open.count() < least_columns {
                continue;
            }
            let is_loser = game.position().next_player() != winner;
            if is_loser && !self.finder.has_solver && target.length > LONGEST_CHOSEN {
                continue;
            }
            self.finder.reset_budget();
            let found = match target.kind {
                PuzzleKind::Win => self.finder.unique_win(&game, target.length),
                PuzzleKind::Defend => self.finder.only_defence(&game, target.length),
            };
            if let Ok(Some(puzzle)) = found
                && self
                    .theme
                    .is_none_or(|theme| puzzle.themes.contains(&theme))
            {
                return Some(puzzle);
            }
        }
        None
    }
}

/// Whether the last plays of a game show a theme for its winner.
fn ends_on(game: &Game, theme: Theme) -> bool {
    let start = game.turns().len().saturating_sub(ENDING_PLAYS);
    let ending: Vec<Play> = game.turns()[start..].iter().map(|turn| turn.play).collect();
    game.position().lines().first().is_some_and(|line| {
        themes_of_line(&game.position_after(start), &ending, line.player).contains(&theme)
    })
}
