//! The keys and the rules of the map, as the screen lists them.

use gridwright_app::map::{Tool, View};
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

fn enter(action: &str) -> Key {
    Key::named("Enter", KeyCode::Enter, action)
}

pub fn settings_keys() -> Vec<Key> {
    let close = Key::named("Esc", KeyCode::Esc, "close");
    vec![Key::group("↑↓", "choose"), enter("change"), close]
}

/// The main keys of the tool in hand, the most needed first.
pub fn keys(view: &View) -> Vec<Key> {
    let letters = |keys: &[(char, &str)]| {
        Vec::from_iter(keys.iter().map(|&(key, action)| Key::letter(key, action)))
    };
    let (cursor, zoom) = (Key::group("←↑↓→", "cursor"), Key::group("+ -", "zoom"));
    let (mut first, rest) = match &view.tool {
        Tool::Select => (
            vec![
                cursor,
                Key::group(&format!("1-{}", view.kinds.len().min(9)), "place"),
                zoom,
            ],
            letters(&[
                ('0', "all"),
                ('b', "brush"),
                ('B', "box"),
                ('G', "gate"),
                ('M', "movement"),
                ('m', "move"),
                ('d', "remove"),
                ('u', "undo"),
                ('o', "open"),
                ('s', "save"),
                ('e', "export"),
                ('D', "diagonals"),
                ('c', "change"),
                ('g', "go to"),
                ('N', "new"),
            ]),
        ),
        Tool::Brush(is_down) => (
            vec![
                cursor,
                enter(if *is_down { "lift" } else { "put down" }),
                Key::group("1-9", "cost"),
                zoom,
            ],
            letters(&[
                ('[', "smaller"),
                (']', "larger"),
                ('B', "box"),
                ('u', "undo"),
                ('s', "save"),
            ]),
        ),
        Tool::Box(_) => (
            vec![cursor, enter("corner"), Key::group("1-9", "cost"), zoom],
            letters(&[('b', "brush"), ('u', "undo"), ('s', "save")]),
        ),
        _ => (
            vec![cursor, enter("here"), zoom],
            letters(&[('0', "all"), ('g', "go to")]),
        ),
    };
    if matches!(view.tool, Tool::Select) && view.has_removal {
        first.insert(0, Key::letter('!', "what to remove"));
    }
    first.extend(rest);
    first
}

/// The rules, and then every key.
pub fn page() -> Vec<Line<'static>> {
    vec![
        heading("Rules"),
        "The agent takes the cheapest safe path from A to X. A step costs what the ground costs, \
         or the depth of the quicksand if that is more; all else blocks. Darker ground is dearer. \
         With no path, the obstacles that close the way are in red capitals, and ! marks one \
         whose removal opens it."
            .into(),
        Line::default(),
        heading("Looking"),
        entry(
            "arrows hjkl",
            "move the cursor; with Shift, pan; so does dragging the ground",
        ),
        entry(
            "+ - 0 g",
            "zoom in or out, as the wheel does; whole world; go to X,Y",
        ),
        entry(
            "!",
            "with no path, go to each obstacle whose removal opens one",
        ),
        heading("Obstacles and markers"),
        entry(
            "digits",
            "place an obstacle; or click it in the legend, then on the map",
        ),
        entry("a x", "set the start, set the objective"),
        entry("v X", "add a waypoint, add another objective"),
        entry(
            "m Enter",
            "pick up what is at the cursor, and put it down; or drag it",
        ),
        entry("d", "remove it; so does a right click"),
        entry("c", "change its range, direction, far end or name"),
        entry("G", "cut a gate in a fence"),
        heading("Painting"),
        entry("b B", "take the brush, take the box; Esc puts it away"),
        entry(
            "Enter",
            "put the brush down or lift it, or set a corner; or drag",
        ),
        entry(
            "w f ~",
            "paint wall, free ground or water; the right button frees",
        ),
        entry("1-9 c", "paint that cost, paint any cost"),
        entry("[ ]", "a smaller or a larger brush"),
        heading("The scene"),
        entry("D", "switch between four and eight directions"),
        entry(
            "M",
            "the margin, a box to stay in, metres and other settings",
        ),
        entry("u r", "undo, redo"),
        entry(
            "n N",
            "clear the obstacles; start a new world or an empty grid",
        ),
        entry(
            "o s e",
            "open a world or a grid, save the scene, export SVG",
        ),
        entry(
            "Esc q",
            "cancel or go back; quit. The world is kept for Continue",
        ),
    ]
}
