//! The keys and the rules of a game, as the screen lists them.

use gridwright_app::games::words;
use gridwright_rules::{Rules, Specials};
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use super::play::DIGIT_COLUMNS;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

/// The main keys, during a game or after it.
pub fn keys(rules: Rules, is_over: bool) -> Vec<Key> {
    let mut keys = Vec::new();
    if is_over {
        keys.extend([Key::letter('n', "rematch"), Key::letter('R', "review")]);
    } else {
        keys.extend([
            Key::group("←→", "aim"),
            Key::named("Enter", KeyCode::Enter, "drop"),
        ]);
        if rules.cols() <= DIGIT_COLUMNS {
            keys.push(Key::group(&format!("1-{}", rules.cols()), "drop at once"));
        }
        if rules.specials() != Specials::NONE {
            let letters: Vec<String> = rules.discs().map(|d| d.name()[..1].to_owned()).collect();
            keys.push(Key::group(&letters.join(" "), "disc"));
        }
        keys.extend([Key::letter('H', "hint"), Key::letter('v', "values")]);
    }
    keys.extend([
        Key::letter('u', "undo"),
        Key::letter('r', "redo"),
        Key::letter('s', "save"),
        Key::letter('L', "load"),
    ]);
    keys
}

/// The rules, and then every key.
pub fn page(rules: Rules) -> Vec<Line<'static>> {
    let mut lines = rules_page(rules);
    lines.extend([
        heading("Keys"),
        entry(
            "← → h l",
            "aim, or point with the mouse; Home and End go to the edges",
        ),
        entry(
            "Enter",
            "drop the disc; so do Space, a click and a column's digit",
        ),
    ]);
    if rules.specials() != Specials::NONE {
        lines.extend([
            entry(
                "o b m e",
                "choose a disc; so do ↑ ↓ j k and a click on its name",
            ),
            entry("", "the grid marks what it would remove (×) and move (↑ ↓)"),
        ]);
    }
    lines.extend([
        entry("u r", "undo, redo"),
        entry(
            "H v",
            "a hint; each column's value (a percentage is an estimate)",
        ),
        entry(
            "s L",
            "save, load; the game is also kept for Continue after each play",
        ),
        entry(
            "R n",
            "review the plays so far; a rematch, once the game is over",
        ),
        entry("PgUp PgDn", "scroll a tall grid; so does the wheel"),
        entry("Esc q", "go back; quit, as Ctrl-C does"),
    ]);
    lines
}

/// The goal, and what each special disc does.
pub fn rules_page(rules: Rules) -> Vec<Line<'static>> {
    let mut lines = vec![
        heading("Rules"),
        words::goal(rules).into(),
        words::judging(rules).into(),
    ];
    let specials = rules.specials().iter();
    lines.extend(specials.map(|disc| entry(disc.name(), words::effect(disc))));
    lines.push(Line::default());
    lines
}
