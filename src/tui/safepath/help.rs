//! The keys and the rules of the map, as the screen lists them.

use gridwright_app::maps::kinds;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use super::tool::Tool;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

/// The main keys, with this tool in hand.
pub fn keys(tool: &Tool) -> Vec<Key> {
    let (cursor, zoom) = (Key::group("←↑↓→", "cursor"), Key::group("+ -", "zoom"));
    let (whole, go_to) = (Key::letter('0', "all"), Key::letter('g', "go to"));
    if !matches!(tool, Tool::Browse) {
        return vec![
            cursor,
            Key::named("Enter", KeyCode::Enter, "here"),
            zoom,
            whole,
            go_to,
        ];
    }
    vec![
        cursor,
        Key::group(&format!("1-{}", kinds().kinds().len().min(9)), "place"),
        zoom,
        whole,
        go_to,
        Key::letter('m', "move"),
        Key::letter('d', "remove"),
        Key::letter('u', "undo"),
        Key::letter('c', "change"),
        Key::letter('o', "open"),
        Key::letter('s', "save"),
        Key::letter('e', "export"),
    ]
}

/// The rules, and then every key.
pub fn page() -> Vec<Line<'static>> {
    vec![
        heading("Rules"),
        "The agent goes from A to X by steps north, south, east and west, on the cheapest safe \
         path. A step costs 1, or the depth of the quicksand; all else blocks. X grows to the \
         east and Y to the south. Zoomed out, a spot shows any obstacle that touches it, \
         and is solid if its middle is blocked."
            .into(),
        Line::default(),
        heading("Keys"),
        entry(
            "arrows hjkl",
            "move the cursor; with Shift, pan; so does dragging the ground",
        ),
        entry(
            "+ - 0 g",
            "zoom in or out, as the wheel does; whole world; go to X,Y",
        ),
        entry(
            "digits",
            "place an obstacle; or click it in the legend, then on the map",
        ),
        entry("a x", "set the start, set the objective"),
        entry(
            "m Enter",
            "pick up what is at the cursor, and put it down; or drag it",
        ),
        entry("d", "remove it; so does a right click"),
        entry("c", "change its range, direction, far end or name"),
        entry("u r n", "undo, redo; clear the world"),
        entry("o s e", "open a world, save it, export SVG"),
        entry(
            "Esc q",
            "cancel or go back; quit. The world is kept for Continue",
        ),
    ]
}
