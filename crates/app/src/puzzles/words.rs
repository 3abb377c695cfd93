//! What every front end says about a puzzle.

use gridwright_engine::{Puzzle, PuzzleKind};
use gridwright_rules::Player;

use crate::words;

/// What a puzzle asks for.
pub fn goal(puzzle: &Puzzle) -> String {
    let side = puzzle.game.position().next_player().unwrap_or(Player::One);
    match (puzzle.kind, puzzle.wins_in) {
        (PuzzleKind::Defend, _) => {
            format!("{side} to play: find the only play that does not lose.")
        }
        (_, Some(1)) => format!("{side} to play and win on the spot."),
        (_, Some(plays)) => format!("{side} to play and win in {plays}."),
        (_, None) => format!("{side} to play and win."),
    }
}

/// A puzzle's solution, with its themes.
pub fn solution(puzzle: &Puzzle) -> String {
    let variant = puzzle.game.rules().variant();
    let plays = words::plays(variant, puzzle.solution.iter().copied());
    match themes(puzzle).join(", ") {
        themes if themes.is_empty() => format!("The solution is {plays}."),
        themes => format!("The solution is {plays} ({themes})."),
    }
}

/// The main idea of a puzzle, explained to someone who may not know its name.
pub fn lesson(puzzle: &Puzzle) -> Option<String> {
    let theme = *puzzle.themes.first()?;
    Some(format!("The idea: {theme}. {}", theme.meaning()))
}

/// The names of a puzzle's main themes.
pub fn themes(puzzle: &Puzzle) -> Vec<String> {
    puzzle
        .themes
        .iter()
        .take(3)
        .map(ToString::to_string)
        .collect()
}
