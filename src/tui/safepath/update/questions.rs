//! Opens the editor's dialogs.

use std::path::{Path, PathBuf};

use gridwright_app::map::{Draft, Units, words};
use gridwright_planner::Tile;

use super::super::state::{Overlay, Question, State};
use crate::tui::widgets::dialog::Dialog;

/// A number on offer reaches this many spots, so that it suits the zoom.
const OFFERED_SPOTS: i64 = 3;

/// The width and height that are offered for a new grid. They fit a window of 80×24.
const OFFERED_GRID: [i64; 2] = [24, 16];

/// The files that the dialog for opening suggests.
const EXTENSIONS: [&str; 10] = [
    "json", "map", "txt", "csv", "tsv", "png", "pgm", "bmp", "yaml", "yml",
];

pub fn ask(state: &mut State, question: Question) {
    let (scene, units) = (state.controller.scene(), state.controller.units());
    let unit = match units {
        Units::Cells => "cells",
        Units::Metres(_) => "metres",
    };
    let [width, height] = OFFERED_GRID;
    let dialog = match &question {
        Question::Field(draft) => field_dialog(draft, state.viewport.scale()),
        Question::GoTo => Dialog::new(
            "Go to",
            format_args!("X,Y in {unit}:"),
            units.place(state.cursor),
        ),
        Question::Paint => Dialog::new(
            "Paint",
            "The cost of entering a cell, or wall, water or free:",
            match state.brush.tile {
                Tile::Ground(cost) => cost.to_string(),
                other => words::tile(other),
            },
        ),
        Question::AddGrid(_) => {
            let places = scene
                .places()
                .chain(scene.world.bounds().map(|all| all.bottom_right()));
            let [width, height] = places.fold([width, height], |[width, height], cell| {
                [width.max(cell.x + 1), height.max(cell.y + 1)]
            });
            Dialog::new(
                "Add a grid",
                "Paint needs a grid. It starts at 0,0, and all outside it is wall. Its size:",
                format_args!("{width}x{height}"),
            )
        }
        Question::NewWorld => Dialog::new(
            "New world",
            "The size of its grid, or endless for a world without one:",
            format_args!("{width}x{height}"),
        ),
        Question::Margin => Dialog::new(
            "Margin",
            format_args!("Keep more than this far from all that blocks, in {unit}:"),
            units.cost(scene.travel.margin).0,
        ),
        Question::Within => {
            let window = state.viewport.window();
            let last = (i64::from(window.columns) - 1, i64::from(window.rows) - 1);
            let in_view = window.square((0, 0)).union(window.square(last));
            Dialog::new(
                "Stay within",
                format_args!("Two corners in {unit}, as X,Y:X,Y, or none:"),
                words::corners(scene.travel.within.unwrap_or(in_view), units),
            )
        }
        Question::Open => Dialog::open_file("Open a world or a grid", &EXTENSIONS),
        Question::Save => Dialog::new(
            "Save the scene",
            "File name:",
            offered_file(state).display(),
        ),
        Question::Export => {
            let file = offered_file(state).with_extension("svg");
            Dialog::new("Export SVG", "File name:", file.display())
        }
    };
    state.overlay = Some(Overlay::Asking(question, dialog));
}

/// The document's own file, or else a name after its grid's.
fn offered_file(state: &State) -> PathBuf {
    let document = state.controller.document();
    document.file.clone().unwrap_or_else(|| {
        let name = document.name().unwrap_or_else(|| "world".to_owned());
        Path::new(&name).with_extension("json")
    })
}

fn field_dialog(draft: &Draft, scale: i64) -> Dialog {
    let field = draft.wanted().expect("a finished draft asks nothing");
    let prompt = field
        .prompt()
        .map_or_else(|| format!("Its {}:", field.key()), str::to_owned);
    let suited = (OFFERED_SPOTS * scale).to_string();
    let offer = match draft.old_value() {
        Some(old) => old.to_string(),
        None if field.parse(&suited).is_ok() => suited,
        None => OFFERED_SPOTS.to_string(),
    };
    Dialog::new(draft.kind().name(), prompt, offer)
}
