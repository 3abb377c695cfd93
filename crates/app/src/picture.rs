//! A game as a still SVG picture, for a notebook.

use gridwright_rules::{Cell, Game, Player, Turn};

use crate::words;

/// The side of a cell, in the picture's units.
const CELL: usize = 40;
/// A picture is shown no wider than this many pixels.
const WIDEST: usize = 640;

/// The grid with its column numbers. The last disc and any winning line stand out.
pub fn to_svg(game: &Game) -> String {
    let (position, rules) = (game.position(), game.rules());
    let (width, frame) = (rules.cols() * CELL, rules.rows() * CELL);
    let (height, shown) = (frame + CELL * 3 / 5, width.min(WIDEST));
    let title = words::goal(rules);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{shown}\" \
         role=\"img\"><title>{title}</title>\
         <rect width=\"{width}\" height=\"{frame}\" rx=\"8\" fill=\"#1f4fa8\"/>"
    );
    let circle = |cell: Cell, radius: usize, paint: &str| {
        let x = cell.column.index() * CELL + CELL / 2;
        let y = frame - cell.row.index() * CELL - CELL / 2;
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>")
    };
    svg.extend(position.grid().cells().map(|cell| {
        let paint = match position.grid().owner(cell) {
            Some(Player::One) => "fill=\"#d9382f\"",
            Some(Player::Two) => "fill=\"#f7cf3d\"",
            None => "fill=\"#eef2f8\"",
        };
        circle(cell, 16, paint)
    }));
    let winning = position.lines().iter().flat_map(|line| &line.cells);
    svg.extend(
        winning.map(|&cell| circle(cell, 11, "fill=\"none\" stroke=\"#111\" stroke-width=\"3\"")),
    );
    let last = game.turns().last().and_then(Turn::resting);
    svg.extend(last.map(|cell| circle(cell, 4, "fill=\"#111\"")));
    svg.extend(position.grid().columns().map(|column| {
        let (x, y) = (column.index() * CELL + CELL / 2, height - 6);
        format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#808080\">{column}</text>")
    }));
    svg + "</svg>"
}
