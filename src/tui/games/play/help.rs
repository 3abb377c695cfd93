//! The keys of a game, as the screen lists them.

use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use crate::tui::games::rules_help::rules_help;
use crate::tui::games::table::Table;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

/// The main keys, during a game or after it.
pub fn keys(table: &Table, is_over: bool) -> Vec<Key> {
    let mut keys = Vec::new();
    if is_over {
        keys.extend([Key::letter('R', "review"), Key::letter('n', "rematch")]);
    } else {
        keys.extend([
            Key::group("←→", "aim"),
            Key::named("Enter", KeyCode::Enter, "drop"),
        ]);
        keys.extend(table.keys());
        keys.extend([Key::letter('H', "hint"), Key::letter('v', "values")]);
    }
    keys.extend([
        Key::letter('u', "undo"),
        Key::letter('r', "redo"),
        Key::letter('a', "analyse"),
        Key::letter('s', "save"),
        Key::letter('L', "load"),
    ]);
    keys.extend((!is_over).then(|| Key::letter('X', "resign")));
    keys
}

/// The rules, and then every key.
#[rustfmt::skip]
pub fn page(table: &Table) -> Vec<Line<'static>> {
    let mut lines = rules_help(table.rules());
    lines.extend([
        heading("Keys"),
        entry("← → h l", "aim, or point with the mouse; Home and End go to the edges"),
        entry("Enter", "drop the disc; so do Space, a click and a column's digit"),
    ]);
    lines.extend(table.disc_help());
    lines.extend([
        entry("u r", "undo, redo"),
        entry("H v", "a hint; each column's value (a percentage is an estimate)"),
        entry("a R", "the analysis board; a review of the plays so far"),
        entry("", "an undo or any of this help leaves the game unrated"),
        entry("s L", "save, load; the history also keeps the game after each play"),
        entry("X n", "resign; a rematch, in which the other player starts"),
        entry("PgUp PgDn", "scroll a tall grid; so does the wheel"),
        entry("Esc q", "go back; quit, as Ctrl-C does"),
    ]);
    lines
}
