//! Where puzzles come from: a series of new ones, or the player's own games.

use std::collections::VecDeque;

use anyhow::Result;
use gridwright_engine::{Puzzle, PuzzleRequest};
use gridwright_rules::{Game, Play, Player, Save};

use super::PuzzleSeries;
use crate::fault::bad_input;
use crate::history::{Attempt, History, own_side};
use crate::notation;
use crate::target::PuzzleSet;
use crate::task::{Finding, Task};
use crate::text::sentence;

/// A mistake that is rated this much above the player waits until the easier ones are done.
const WITHIN_REACH: i32 = 500;
/// Mistakes are drawn from this many of the latest games. Older ones teach less.
const GAMES_FOR_MISTAKES: usize = 200;

/// A puzzle, and the play that was made instead if it is from a real game.
pub(super) type Found = (Puzzle, Option<Play>);

/// A supply of puzzles, which passes over those that the player has solved or just seen.
pub(super) struct Source {
    pub series: PuzzleSeries,
    /// The games that are still to be looked through for mistakes, with the player's side in each.
    games: VecDeque<(Game, Player)>,
    pub ready: VecDeque<Found>,
    too_hard: Vec<Found>,
    request: PuzzleRequest,
    /// Why the series gives no puzzles.
    end: Option<String>,
}

impl Source {
    pub fn new(history: &History, set: &PuzzleSet, attempts: &[Attempt]) -> Result<Self> {
        let (rules, is_one_game) = (set.save.game.rules(), !set.save.game.turns().is_empty());
        let request = PuzzleRequest::ANY.theme(set.theme);
        request.check(rules).map_err(bad_input)?;
        let mut series = PuzzleSeries::new(rules, 0);
        series.seed = set.seed;
        let solved = attempts.iter().filter(|a| a.score >= 1.0 && !is_one_game);
        series.seen.extend(solved.map(|a| a.position.clone()));
        let saves: Vec<Save> = match set.mistakes {
            false => Vec::new(),
            true if is_one_game => vec![set.save.clone()],
            true => (history.list().games.into_iter())
                .filter(|entry| entry.variant() == rules.variant() && !entry.is_unfinished())
                .map(|entry| entry.save)
                .take(GAMES_FOR_MISTAKES)
                .collect(),
        };
        if set.mistakes && saves.is_empty() {
            return Err(bad_input(format_args!(
                "the history has no finished game of {} to draw mistakes from: play one first",
                rules.variant()
            )));
        }
        let own_games = |save: Save| {
            let sides = own_side(&save).map_or(Player::BOTH.to_vec(), |side| vec![side]);
            sides.into_iter().map(move |side| (save.game.clone(), side))
        };
        let end = "There are no more missed wins or defences to practise.";
        Ok(Self {
            series,
            games: saves.into_iter().flat_map(own_games).collect(),
            ready: VecDeque::new(),
            too_hard: Vec::new(),
            request,
            end: set.mistakes.then(|| end.to_owned()),
        })
    }

    /// The work that may bring a puzzle near a rating, or the reason why there are no more.
    pub fn task(&self, rating: i32) -> Result<Task, &str> {
        match (self.games.front(), &self.end) {
            (Some((game, side)), _) => Ok(Task::FindMistakes(game.clone(), *side)),
            (None, None) => Ok(Task::MakePuzzle(
                self.series.rules,
                self.request.rating(rating),
                self.series.seed,
            )),
            (None, Some(reason)) => Err(reason),
        }
    }

    pub fn accept(&mut self, finding: Finding, rating: i32) {
        match finding {
            Finding::Puzzle(seed, made) if seed == self.series.seed => match *made {
                Ok(puzzle) if self.series.admits(&puzzle) => self.ready.push_back((puzzle, None)),
                Ok(_) => {}
                Err(cause) => self.end = Some(sentence(cause)),
            },
            Finding::Mistakes(game, side, puzzles)
                if self.games.front() == Some(&((*game).clone(), side)) =>
            {
                self.games.pop_front();
                for puzzle in puzzles {
                    let instead = game.turns().get(puzzle.game.turns().len()).map(|t| t.play);
                    let position = notation::board(puzzle.game.position());
                    if !self.series.seen.insert(position) {
                        continue;
                    }
                    match puzzle.rating <= rating + WITHIN_REACH {
                        true => self.ready.push_back((puzzle, instead)),
                        false => self.too_hard.push((puzzle, instead)),
                    }
                }
                if self.games.is_empty() {
                    self.too_hard.sort_by_key(|(puzzle, _)| puzzle.rating);
                    self.ready.extend(self.too_hard.drain(..));
                }
            }
            _ => {}
        }
    }
}
