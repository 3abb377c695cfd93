//! Where a training session gets its puzzles.

use std::collections::{HashSet, VecDeque};

use gridwright_engine::Puzzle;
use gridwright_rules::{Game, Play, Player};

use crate::notation;
use crate::study::{PuzzleSeries, Rating};
use crate::task::{Finding, Task};
use crate::text::sentence;

/// A mistake that is rated this much above the player waits until the easier ones are done.
const WITHIN_REACH: i32 = 500;

/// A supply of puzzles, which passes over those that the player has seen.
#[derive(Clone, Debug)]
pub(super) struct Source {
    origin: Origin,
    /// The puzzles at hand, each with the play that was made instead if it is from a real game.
    ready: VecDeque<(Puzzle, Option<Play>)>,
}

#[derive(Clone, Debug)]
enum Origin {
    Series(PuzzleSeries),
    Mistakes {
        /// The games that are still to be looked through, and the player's side in each.
        games: VecDeque<(Game, Player)>,
        seen: HashSet<String>,
        too_hard: Vec<(Puzzle, Option<Play>)>,
    },
    /// No puzzle could be made, for this reason.
    Failed(String),
}

impl Source {
    pub fn series(series: PuzzleSeries) -> Self {
        Self::new(Origin::Series(series))
    }

    pub fn mistakes(games: Vec<(Game, Player)>) -> Self {
        Self::new(Origin::Mistakes {
            games: games.into(),
            seen: HashSet::new(),
            too_hard: Vec::new(),
        })
    }

    fn new(origin: Origin) -> Self {
        let ready = VecDeque::new();
        Self { origin, ready }
    }

    /// Leaves out these positions, each given as a board on one line.
    pub fn pass_over(&mut self, boards: impl IntoIterator<Item = String>) {
        match &mut self.origin {
            Origin::Series(series) => series.seen.extend(boards),
            Origin::Mistakes { seen, .. } => seen.extend(boards),
            Origin::Failed(_) => {}
        }
    }

    pub fn resume_at(&mut self, seed: u64) {
        if let Origin::Series(series) = &mut self.origin {
            series.seed = seed;
        }
    }

    pub fn is_own_games(&self) -> bool {
        matches!(self.origin, Origin::Mistakes { .. })
    }

    /// The next puzzle, if one is at hand.
    pub fn take(&mut self) -> Option<(Puzzle, Option<Play>)> {
        self.ready.pop_front()
    }

    /// The work that may bring a puzzle, or the reason why there are no more.
    pub fn task(&self, rating: Rating) -> Result<Task, String> {
        match &self.origin {
            Origin::Series(series) => {
                Ok(Task::MakePuzzle(series.rules, rating.points(), series.seed))
            }
            Origin::Mistakes { games, .. } => match games.front() {
                Some((game, side)) => Ok(Task::FindMistakes(game.clone(), *side)),
                None => Err("There are no more missed wins or defences to practise.".into()),
            },
            Origin::Failed(reason) => Err(reason.clone()),
        }
    }

    pub fn accept(&mut self, finding: Finding, rating: Rating) {
        match (&mut self.origin, finding) {
            (Origin::Series(series), Finding::Puzzle(seed, made)) if seed == series.seed => {
                match *made {
                    Ok(puzzle) if series.admits(&puzzle) => self.ready.push_back((puzzle, None)),
                    Ok(_) => {}
                    Err(cause) => self.origin = Origin::Failed(sentence(cause)),
                }
            }
            (
                Origin::Mistakes {
                    games,
                    seen,
                    too_hard,
                },
                Finding::Mistakes(game, side, puzzles),
            ) if games
                .front()
                .is_some_and(|front| front.0 == *game && front.1 == side) =>
            {
                games.pop_front();
                for puzzle in puzzles {
                    let instead = game.turns().get(puzzle.game.turns().len());
                    let instead = instead.map(|turn| turn.play);
                    if !seen.insert(notation::board(puzzle.game.position())) {
                        continue;
                    }
                    match puzzle.rating <= rating.points() + WITHIN_REACH {
                        true => self.ready.push_back((puzzle, instead)),
                        false => too_hard.push((puzzle, instead)),
                    }
                }
                if games.is_empty() {
                    too_hard.sort_by_key(|(puzzle, _)| puzzle.rating);
                    self.ready.extend(too_hard.drain(..));
                }
            }
            _ => {}
        }
    }
}
