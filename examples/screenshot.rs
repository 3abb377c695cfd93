//! Makes the README's picture, by playing the real program on a pseudo-terminal.
//!
//! `cargo build && cargo run --example screenshot -- target/debug/gridwright docs/screen.svg`

#[path = "../tests/common/pty.rs"]
mod pty;

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use pty::Terminal;
use vt100::{Cell, Color, Screen};

const WIDTH: u16 = 9;
const HEIGHT: u16 = 18;
const MARGIN: u16 = 12;
const PAPER: &str = "#14161b";
const INK: &str = "#e4e4e4";

const WORLD: &str = r#"{"obstacles": [
    {"type": "sensor", "at": [-2, 1], "range": 3.2},
    {"type": "fence", "from": [5, -5], "to": [5, 2]},
    {"type": "fence", "from": [-11, -2], "to": [-6, -2]},
    {"type": "camera", "at": [9, 3], "facing": "s"},
    {"type": "spotlight", "at": [-10, -5], "facing": "e", "range": 3},
    {"type": "quicksand", "at": [1, 4], "range": 3, "depth": 9, "seed": 4},
    {"type": "guard", "at": [7, -1]}, {"type": "guard", "at": [-7, 6]}]}"#;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let mut argument = || {
        arguments
            .next()
            .context("usage: screenshot PROGRAM FILE.svg")
    };
    let (program, file) = (std::fs::canonicalize(argument()?)?, argument()?);
    let home = tempfile::tempdir()?;
    std::fs::write(home.path().join("base.json"), WORLD)?;
    let scenes = [
        (
            "lineup --tui --mode hvh",
            "4453342563eh",
            "explosion destroys",
        ),
        (
            "safepath --tui --world base.json",
            "g-10,3\rag10,-2\rx0",
            "Steps",
        ),
    ];
    let (width, height) = (80 * WIDTH + 2 * MARGIN, 24 * HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {height}' font-size='15' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n",
        2 * width + MARGIN,
    );
    for ((arguments, keys, last_words), place) in scenes.into_iter().zip(0_u16..) {
        let mut terminal = Terminal::start(&program.to_string_lossy(), home.path(), arguments, &[]);
        terminal.wait_for("quit").keys(keys).wait_for(last_words);
        while terminal.read(Duration::from_millis(500)) {}
        let left = place * (width + MARGIN);
        writeln!(
            svg,
            "<rect x='{left}' width='{width}' height='{height}' rx='8' fill='{PAPER}'/>"
        )?;
        draw(&mut svg, terminal.parser.screen(), left + MARGIN)?;
    }
    Ok(std::fs::write(file, svg + "</svg>\n")?)
}

fn draw(svg: &mut String, screen: &Screen, left: u16) -> Result<()> {
    let (rows, columns) = screen.size();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).context("the cell is on screen")?;
        draw_cell(svg, cell, left + column * WIDTH, MARGIN + row * HEIGHT)?;
    }
    Ok(())
}

/// The quarters of its cell that a block character fills, as bits from the top left in reading order.
fn quarters(glyph: char) -> Option<usize> {
    " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().position(|block| block == glyph)
}

/// Blocks are drawn as boxes, so that no font leaves seams in a disc.
fn draw_cell(svg: &mut String, cell: &Cell, x: u16, y: u16) -> std::fmt::Result {
    let (mut ink, glyph) = (colour(cell.fgcolor()), cell.contents().chars().next());
    let filled = match cell.inverse() {
        true => 0b1111,
        false => glyph.and_then(quarters).unwrap_or(0),
    };
    if filled != 0 {
        let (width, height) = (f32::from(WIDTH) / 2.0, HEIGHT / 2);
        let boxes = (0..4_u16).filter(|quarter| filled >> quarter & 1 == 1);
        let path: String = boxes
            .map(|quarter| {
                let x = f32::from(x) + width * f32::from(quarter % 2);
                let y = y + height * (quarter / 2);
                format!("M{x} {y}h{width}v{height}h-{width}z")
            })
            .collect();
        writeln!(
            svg,
            "<path d='{path}' fill='{ink}' shape-rendering='crispEdges'/>"
        )?;
        ink = PAPER.to_owned();
    }
    match glyph.filter(|&glyph| quarters(glyph).is_none()) {
        None => Ok(()),
        Some(glyph) => {
            let weight = if cell.bold() {
                " font-weight='bold'"
            } else {
                ""
            };
            let (y, code) = (y + 14, u32::from(glyph));
            writeln!(
                svg,
                "<text x='{x}' y='{y}' fill='{ink}'{weight}>&#{code};</text>"
            )
        }
    }
}

/// A colour of the usual 256-colour palette, past its first sixteen.
fn colour(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
        _ => return INK.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
