//! A map for people: in colour, with axes and a legend.

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use gridwright_app::maps::kinds;
use gridwright_planner::{Cell, Map, Path, Rect, Sight, World};

use crate::output::say;
use crate::palette;

const START: u8 = b'A';
const OBJECTIVE: u8 = b'X';
const TRAIL: u8 = b'*';

/// The most columns and rows in which a path is drawn. With its axes it fits 80 columns.
const PATH_VIEW: (u64, u64) = (68, 40);

/// What a letter stands for, and how it looks.
struct Key {
    letter: u8,
    meaning: &'static str,
    style: Style,
}

fn keys() -> Vec<Key> {
    let key = |letter: u8, meaning: &'static str, style: Style| Key {
        letter,
        meaning,
        style,
    };
    let trail = Ansi256Color(palette::GOOD).on_default().bold();
    let mut keys = vec![
        key(START, "start", trail),
        key(OBJECTIVE, "objective", trail),
        key(TRAIL, "path", trail),
    ];
    keys.extend(kinds().kinds().iter().map(|kind| {
        let style = Ansi256Color(palette::shade(kind.colour())).on_default();
        key(kind.letter() as u8, kind.name(), style)
    }));
    keys.push(key(Map::WALL as u8, "wall", Style::new()));
    keys.push(key(Map::FREE as u8, "free", Style::new().dimmed()));
    keys
}

/// Rows of letters, each of which stands for a square of cells.
pub struct Drawing {
    top_left: Cell,
    /// The side of each square.
    scale: i64,
    columns: usize,
    letters: Vec<u8>,
}

impl Drawing {
    /// A map, cell for cell.
    pub fn of_map(map: &Map) -> Self {
        let (top_left, columns) = (map.window().top_left(), map.window().width() as usize);
        Self {
            top_left,
            scale: 1,
            columns,
            letters: map.rows().flat_map(str::bytes).collect(),
        }
    }

    /// A path and what is around it, zoomed out if need be.
    pub fn of_path(world: &World, path: &Path) -> Self {
        const MARGIN: u64 = 2;
        let bounds = path.bounds();
        let fit = |cells: u64, room: u64| cells.div_ceil(room - 2 * MARGIN);
        let scale = fit(bounds.width(), PATH_VIEW.0).max(fit(bounds.height(), PATH_VIEW.1));
        let [columns, rows] = [bounds.width(), bounds.height()]
            .map(|cells| (cells.div_ceil(scale) + 2 * MARGIN) as u16);
        let shifted = |by: i64| Cell::new(bounds.top_left().x + by, bounds.top_left().y + by);
        let (scale, margin) = (scale as i64, (scale * MARGIN) as i64);
        let first = Rect::spanning(shifted(-margin), shifted(scale - margin - 1));
        let letter = |sight: Sight| match sight {
            Sight::Free => Map::FREE as u8,
            Sight::Wall => Map::WALL as u8,
            Sight::Obstacle(index) => world.obstacles()[index].kind().letter() as u8,
        };
        let letters = world
            .overview(first, columns, rows)
            .into_iter()
            .map(letter)
            .collect();
        let mut drawing = Self {
            top_left: first.top_left(),
            scale,
            columns: columns.into(),
            letters,
        };
        path.legs().for_each(|leg| drawing.mark(leg, TRAIL));
        drawing.mark(path.start().into(), START);
        drawing.mark(path.end().into(), OBJECTIVE);
        drawing
    }

    fn mark(&mut self, cells: Rect, letter: u8) {
        let square = |cell: Cell| {
            Cell::new(
                (cell.x - self.top_left.x) / self.scale,
                (cell.y - self.top_left.y) / self.scale,
            )
        };
        for square in Rect::spanning(square(cells.top_left()), square(cells.bottom_right())).cells()
        {
            self.letters[square.y as usize * self.columns + square.x as usize] = letter;
        }
    }

    /// Prints the X axis, the rows with their Y, and the legend.
    pub fn print(&self) -> Result<()> {
        let keys = keys();
        let y_of = |row: usize| self.top_left.y + row as i64 * self.scale;
        let last_row = self.letters.len() / self.columns - 1;
        let indent = y_of(0)
            .to_string()
            .len()
            .max(y_of(last_row).to_string().len());
        for line in self.x_axis() {
            say(format_args!("{:indent$} {line}", ""))?;
        }
        let paint = |same: &[u8]| {
            let style = keys
                .iter()
                .find(|key| key.letter == same[0])
                .map(|key| key.style)
                .unwrap_or_default();
            format!("{style}{}{style:#}", String::from_utf8_lossy(same))
        };
        for (row, letters) in self.letters.chunks(self.columns).enumerate() {
            let painted: String = letters.chunk_by(|a, b| a == b).map(paint).collect();
            say(format_args!("{:indent$} {painted}", y_of(row)))?;
        }
        let shown = keys.iter().filter(|key| self.letters.contains(&key.letter));
        let legend: Vec<String> = shown
            .map(|key| format!("{} {}", paint(&[key.letter]), key.meaning))
            .collect();
        say(legend.join("  "))?;
        match self.scale {
            1 => Ok(()),
            scale => say(format_args!(
                "Each letter stands for {scale} by {scale} cells."
            )),
        }
    }

    /// A line of numbers, and a line of marks at their columns.
    fn x_axis(&self) -> [String; 2] {
        let x_of = |column: usize| self.top_left.x + column as i64 * self.scale;
        let stride = if x_of(0).abs().max(x_of(self.columns).abs()) < 1000 {
            5
        } else {
            10
        };
        // Cell for cell, the marks stand at round numbers, if the map is wide enough to have one.
        let round = (-self.top_left.x).rem_euclid(stride as i64) as usize;
        let first = if self.scale == 1 && round < self.columns {
            round
        } else {
            0
        };
        let line = |text: &dyn Fn(usize) -> String| {
            let parts = (first..self.columns)
                .step_by(stride)
                .map(|column| format!("{:stride$}", text(column)));
            format!("{:first$}{}", "", parts.collect::<String>().trim_end())
        };
        [
            line(&|column| x_of(column).to_string()),
            line(&|_| "|".to_owned()),
        ]
    }
}
