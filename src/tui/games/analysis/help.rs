//! The keys of the analysis board, as the screen lists them.

use gridwright_rules::Player;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use super::state::Desk;
use crate::tui::games::rules_help::rules_help;
use crate::tui::games::table::Table;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

/// The keys that matter most where the board stands.
pub fn keys(Desk { view, table, .. }: &Desk) -> Vec<Key> {
    let mut keys = vec![Key::group("←→", "step")];
    keys.extend(
        view.better
            .as_ref()
            .map(|_| Key::letter('i', "better line")),
    );
    if view.review.is_some() {
        keys.extend([Key::letter('n', "next mistake"), Key::letter('r', "retry")]);
    }
    if view.moves.iter().any(|play| play.depth > 0) {
        keys.push(Key::group("↑↓", "variation"));
    }
    keys.extend(
        view.review
            .as_ref()
            .map(|_| Key::letter('t', "train on mistakes")),
    );
    keys.extend(table.keys());
    if !table.has_digits() {
        keys.extend([
            Key::group(", .", "aim"),
            Key::named("Enter", KeyCode::Enter, "drop"),
        ]);
    }
    keys.push(Key::named("Space", KeyCode::Char(' '), "best"));
    if view.review.is_none() && !view.moves.is_empty() {
        keys.push(Key::letter('R', "review"));
    }
    keys.extend([
        Key::letter('g', "position"),
        Key::letter('S', "set up"),
        Key::letter('c', "copy"),
        Key::letter('s', "save"),
        Key::letter('p', "play on"),
    ]);
    keys
}

/// What the board shows, every key, and the rules.
#[rustfmt::skip]
pub fn page(table: &Table) -> Vec<Line<'static>> {
    let [one, two] = Player::BOTH.map(|player| table.sprites.mark(player));
    let mut lines = vec![
        heading("On the board"),
        entry("wins in 7", "proved, for the player to move; it counts the winner's plays"),
        entry("62%", "an estimate of that player's score, which refines"),
        entry("★", "the best play, or in a review the one that was better"),
        entry(&format!("{one}! !{two}"), "a threat: that side's disc there would complete a line"),
        entry("?! ? ??", "an inaccuracy, a mistake, a blunder"),
        Line::default(),
        heading("Moving about"),
        entry("← → h l", "back, forward; so does the wheel. Home and End go all the way"),
        entry("↑ ↓ j k", "another variation; or click a play or the graph"),
        entry("1-9", "play; so does a click. Another play begins a variation"),
        entry(", . Enter", "aim and play; Shift with ← → aims too"),
    ];
    lines.extend(table.disc_help());
    lines.extend([
        entry("Space v", "make the best play; hide or show the engine's opinion"),
        entry("d + u", "delete from this play on; make this the main line; undo"),
        entry("p", "play on from here against the computer"),
        Line::default(),
        heading("Review"),
        entry("R", "judge the main line; the graph is up while Player 1 leads"),
        entry("! n N", "the largest swing; the next mistake; the one before"),
        entry("i", "the line that was better, to step through"),
        entry("r", "retry: play the computer from just before this play"),
        entry("t", "train on the wins and defences that were missed"),
        Line::default(),
        heading("Positions"),
        entry("paste", "plays, a board, a link or a drawn grid; g asks for one"),
        entry("S c", "set one up disc by disc; copy this one as a line"),
        entry("s L", "save with all variations; load"),
        Line::default(),
    ]);
    lines.extend(rules_help(table.rules()));
    lines
}
