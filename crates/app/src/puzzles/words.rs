//! What every front end says about a puzzle.

use gridwright_engine::{Puzzle, PuzzleKind, Theme};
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
    // The words fit either side, since in a defence the idea may be the opponent's.
    let meaning = match theme {
        Theme::DoubleThreat => "two lines are threatened at once, and only one can be stopped",
        Theme::StackedThreats => {
            "one threat lies on top of another, so blocking the lower one loses to the upper"
        }
        Theme::OddThreat => {
            "a threat in row 1, 3 or 5 waits, since as the grid fills those rows tend to fall to \
             the player who started"
        }
        Theme::EvenThreat => {
            "a threat in row 2, 4 or 6 waits, since as the grid fills those rows tend to fall to \
             the player who went second"
        }
        Theme::Zugzwang => "a player must play, and every play loses",
        Theme::FollowUp => "answering each disc in the same column gets every second cell",
        Theme::SpecialDisc(disc) => words::effect(disc),
        Theme::QuietPlay => "the first play threatens nothing yet, but prepares something",
        Theme::ForcingPlays => "one threat follows another, so that every reply is forced",
        Theme::Block => "first see what your opponent threatens",
        Theme::WinOnTheSpot => "one play completes a line",
        _ => return Some(format!("The idea: {theme}.")),
    };
    Some(match theme {
        Theme::SpecialDisc(_) => format!("The idea: the {theme}, which {meaning}."),
        _ => format!("The idea ({theme}): {meaning}."),
    })
}

/// The names of a puzzle's themes.
pub fn themes(puzzle: &Puzzle) -> Vec<String> {
    puzzle.themes.iter().map(ToString::to_string).collect()
}
