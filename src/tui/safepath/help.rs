//! The keys and the rules of the map, as the screen lists them.

use gridwright_app::map::{Tool, View};
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

fn enter(action: &str) -> Key {
    Key::named("Enter", KeyCode::Enter, action)
}

pub fn form_keys() -> Vec<Key> {
    let close = Key::named("Esc", KeyCode::Esc, "close");
    vec![Key::group("↑↓", "choose"), enter("change"), close]
}

/// The main keys of the tool in hand, the most needed first.
pub fn keys(view: &View) -> Vec<Key> {
    let letters = |keys: &[(char, &str)]| {
        Vec::from_iter(keys.iter().map(|&(key, action)| Key::letter(key, action)))
    };
    let (cursor, zoom) = (Key::group("←↑↓→", "cursor"), Key::group("+ -", "zoom"));
    let place = Key::group(&format!("1-{}", view.kinds.len().min(9)), "place");
    let cost = Key::group("1-9", "cost");
    let (mut first, rest) = match &view.tool {
        Tool::Select => (
            vec![cursor, place, zoom],
            letters(&[
                ('0', "all"),
                ('b', "brush"),
                ('B', "box"),
                ('G', "gate"),
                ('M', "settings"),
                ('m', "move"),
                ('d', "remove"),
                ('u', "undo"),
                ('o', "open"),
                ('s', "save"),
                ('e', "export"),
                ('D', "moves"),
                ('c', "change"),
                ('g', "go to"),
                ('N', "new"),
            ]),
        ),
        Tool::Brush(is_down) => (
            vec![
                cursor,
                enter(if *is_down { "lift" } else { "put down" }),
                cost,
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
            vec![cursor, enter("corner"), cost, zoom],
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
    if view.time.is_some() {
        first.splice(2..2, [Key::letter('p', "play"), Key::group(", .", "step")]);
    }
    first.extend(rest);
    first
}

const RULES: &str = "The agent takes the cheapest safe path from A to X, and waits at H. A step \
    costs what the ground costs, or the depth of the quicksand if that is more; all else blocks. \
    @ is a watcher. Walls and shut doors block a lookout's view. With no path, the obstacles that \
    close the way are in red capitals, and ! marks what to remove.";

/// A line with keys and their meaning is an entry, and any other is a heading.
const KEYS: &str = "Looking
arrows hjkl  move the cursor; with Shift, pan; so does dragging the ground
+ - 0 g  zoom in or out, as the wheel does; whole world; go to X,Y
!  with no path, go to each obstacle to remove
Obstacles and markers
digits  place an obstacle; or click it in the legend, then on the map
a x  set the start, set the objective
v X  add a waypoint, add another objective
m Enter  pick up a thing or turn a view, and let go; or drag it
d  remove it; so does a right click
c  change its range, direction, sweep, times or name
G  cut a gate in a fence
Lookouts and time, on a grid
P  draw a new patrol for the lookout at the cursor
p  play or pause; a click on the time bar goes to that tick
, . < >  go back a tick, go on a tick; to the start, to the end
Painting
b B  take the brush, take the box; Esc puts it away
Enter  put the brush down or lift it, or set a corner; or drag
w f i ~  paint wall, free ground, glass or water; the right button frees
1-9 c  paint that cost, paint any cost
[ ]  a smaller or a larger brush
The scene
D  move in four directions, in eight, or at any angle
M  the agent's body, a box to stay in, metres and other settings
u r  undo, redo
n N  clear the obstacles; start a new world or an empty grid
o s e  open a world or a grid, save the scene, export SVG
Esc q  cancel or go back; quit. The world is kept for Continue";

/// The rules, and then every key.
pub fn page() -> Vec<Line<'static>> {
    let line = |line: &'static str| match line.split_once("  ") {
        Some((keys, meaning)) => entry(keys, meaning),
        None => heading(line),
    };
    let rules = [heading("Rules"), RULES.into(), Line::default()];
    rules.into_iter().chain(KEYS.lines().map(line)).collect()
}
