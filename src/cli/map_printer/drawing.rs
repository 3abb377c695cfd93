//! A map for people: in colour, with axes and a legend.

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use gridwright_app::map::words::cost_mark;
use gridwright_app::map::{Canvas, Layers, Marker, Role, Units, Viewport, Waymark, kinds};
use gridwright_planner::{
    Cell, Colour, Door, Explanation, Lookout, Map, Obstacle, Rect, Route, Scene, Tile,
};

use crate::output::say;
use crate::palette;

const TRAIL: char = '*';
const WAIT: char = 'H';
const TO_REMOVE: char = '!';

/// The most columns and rows in which a scene is drawn. With its axes it fits 80 columns.
const ROOM: (u64, u64) = (68, 40);

/// The legend breaks between its entries, to fit this many columns.
const LEGEND_WIDTH: usize = 80;

/// What some letters stand for, and how they look.
struct Key {
    letters: String,
    meaning: String,
    style: Style,
}

fn keys() -> Vec<Key> {
    let key = |letter: char, meaning: &str, style: Style| Key {
        letters: letter.into(),
        meaning: meaning.to_owned(),
        style,
    };
    let shade = |colour: Colour| Ansi256Color(palette::shade(colour)).on_default();
    let trail = Ansi256Color(palette::GOOD).on_default().bold();
    let mut keys = vec![
        key(Marker::Start.letter(), "start", trail),
        key(Marker::Waypoint(0).letter(), "waypoint", trail),
        key(Marker::Objective(0).letter(), "objective", trail),
        key(TRAIL, "path", trail),
        key(WAIT, "wait", trail),
        key(Map::LOOKOUT, "watcher", shade(Colour::Red).bold().invert()),
        key(Map::SHUT_DOOR, "shut door", shade(Colour::Green).bold()),
        key(
            TO_REMOVE,
            "remove this",
            shade(Colour::Yellow).bold().invert(),
        ),
    ];
    for kind in kinds().kinds() {
        let (letter, name) = (kind.letter(), kind.name());
        let barrier = shade(Colour::Red).bold().invert();
        keys.push(key(
            letter.to_ascii_uppercase(),
            &format!("{name} in the way"),
            barrier,
        ));
        let name = if name == Lookout::NAME {
            "in a lookout's view"
        } else {
            name
        };
        keys.push(key(letter, name, shade(kind.colour())));
    }
    keys.extend([
        key(Map::WALL, "wall", Style::new()),
        key(Map::GLASS, "glass", shade(Colour::Cyan)),
        key(Map::WATER, "water", shade(Colour::Blue)),
        Key {
            letters: "123456789".to_owned(),
            ..key('1', "cost", shade(Colour::Yellow))
        },
        key(
            cost_mark(f64::MAX),
            "cost over 9",
            shade(Colour::Yellow).bold(),
        ),
        key(cost_mark(0.0), "cost under 1", shade(Colour::Cyan)),
        key(Map::FREE, "free", Style::new().dimmed()),
    ]);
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

    /// A scene's markers with its route, or with what closes the way, zoomed out if need be.
    pub fn of_answer(scene: &Scene, route: Option<&Route>, why: Option<&Explanation>) -> Self {
        let viewport = viewport_on(scene, route, why);
        let world = (scene.world.at(scene.tick)).unwrap_or_else(|_| scene.world.clone());
        let mut canvas = Canvas::new(&world, scene.tick, viewport);
        why.inspect(|why| canvas.add_barrier(&world, why, 0));
        route.inspect(|route| canvas.add_route(route));
        let letter = |layers: &Layers| match (layers.obstacle, layers.tile) {
            _ if layers.waymark == Some(Waymark::Wait) => WAIT,
            _ if !layers.trail.is_empty() => TRAIL,
            (Some((_, Role::Removal)), _) => TO_REMOVE,
            _ if layers.watcher.is_some() => Map::LOOKOUT,
            (_, Some(Tile::Wall)) if viewport.scale == 1 => Map::WALL,
            (Some((kind, Role::Blocking)), _) if kind.name() == Door::NAME => Map::SHUT_DOOR,
            (Some((kind, Role::Barrier)), _) => kind.letter().to_ascii_uppercase(),
            (Some((kind, _)), _) => kind.letter(),
            (_, Some(Tile::Water)) => Map::WATER,
            (_, Some(Tile::Glass)) => Map::GLASS,
            (_, Some(Tile::Ground(cost))) => cost_mark(cost),
            _ => Map::WALL,
        };
        let mut letters = Vec::from_iter(canvas.spots.iter().map(letter));
        for (marker, cell) in Marker::all(scene) {
            if let Some(index) = viewport.index(viewport.spot_of(cell)) {
                letters[index] = marker.letter();
            }
        }
        Self {
            top_left: viewport.origin,
            scale: viewport.scale,
            columns: viewport.columns.into(),
            letters: letters.into_iter().map(|letter| letter as u8).collect(),
        }
    }

    /// Prints the X axis, the rows with their Y, and the legend.
    pub fn print(&self, units: Units) -> Result<()> {
        let keys = keys();
        let y_of = |row: usize| label(units.point(self.cell(0, row))[1]);
        let rows = self.letters.chunks(self.columns).enumerate();
        let indent = (0..rows.len())
            .map(|row| y_of(row).len())
            .max()
            .unwrap_or(0);
        for line in self.x_axis(units) {
            say(format_args!("{:indent$} {line}", ""))?;
        }
        let paint = |same: &[u8]| {
            let key = keys
                .iter()
                .find(|key| key.letters.as_bytes().contains(&same[0]));
            let style = key.map(|key| key.style).unwrap_or_default();
            format!("{style}{}{style:#}", String::from_utf8_lossy(same))
        };
        for (row, letters) in rows {
            let painted: String = letters.chunk_by(|a, b| a == b).map(paint).collect();
            say(format_args!("{:>indent$} {painted}", y_of(row)))?;
        }
        let legend = keys.iter().filter_map(|key| {
            let shown = key
                .letters
                .bytes()
                .filter(|letter| self.letters.contains(letter));
            let shown: Vec<u8> = shown.collect();
            let width = shown.len() + 1 + key.meaning.len();
            (!shown.is_empty()).then(|| (format!("{} {}", paint(&shown), key.meaning), width))
        });
        let (mut text, mut column) = (String::new(), 0);
        for (entry, width) in legend {
            let (gap, start) = match column {
                0 => ("", 0),
                _ if column + 2 + width > LEGEND_WIDTH => ("\n", 0),
                _ => ("  ", column + 2),
            };
            text.extend([gap, &entry]);
            column = start + width;
        }
        say(text)?;
        match self.scale {
            1 => Ok(()),
            scale => say(format_args!(
                "Each letter stands for {scale} by {scale} cells."
            )),
        }
    }

    /// The top-left cell of a letter's square.
    fn cell(&self, column: usize, row: usize) -> Cell {
        let Cell { x, y } = self.top_left;
        Cell::new(x + column as i64 * self.scale, y + row as i64 * self.scale)
    }

    /// A line of numbers, and a line of marks at their columns.
    fn x_axis(&self, units: Units) -> [String; 2] {
        let reach = self
            .top_left
            .x
            .abs()
            .max(self.cell(self.columns, 0).x.abs());
        let stride = if reach < 1000 && units == Units::Cells {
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
            line(&|column| label(units.point(self.cell(column, 0))[0])),
            line(&|_| "|".to_owned()),
        ]
    }
}

/// A coordinate on an axis. Metres are given to the millimetre.
fn label(at: f64) -> String {
    ((at * 1e3).round() / 1e3 + 0.0).to_string()
}

/// The closest view of the markers, the route and the barrier that fits the room.
fn viewport_on(scene: &Scene, route: Option<&Route>, why: Option<&Explanation>) -> Viewport {
    const MARGIN: u64 = 2;
    let barrier = why.into_iter().flat_map(|why| &why.barrier);
    let barrier = barrier.map(|&index| scene.world.obstacles()[index].extent().finite_part());
    let frame = scene
        .travel
        .within
        .or(scene.world.grid().map(|grid| grid.bounds()));
    let parts = scene
        .places()
        .map(Rect::from)
        .chain(route.map(Route::bounds));
    let parts = parts
        .chain(barrier)
        .chain(frame.filter(|_| route.is_none()));
    let bounds = parts.reduce(Rect::union).unwrap_or(Cell::default().into());
    let fit = |cells: u64, room: u64| cells.div_ceil(room - 2 * MARGIN);
    let scale = fit(bounds.width(), ROOM.0).max(fit(bounds.height(), ROOM.1));
    let [columns, rows] =
        [bounds.width(), bounds.height()].map(|cells| (cells.div_ceil(scale) + 2 * MARGIN) as u16);
    let (Cell { x, y }, margin) = (bounds.top_left(), (scale * MARGIN) as i64);
    Viewport {
        origin: Cell::new(x - margin, y - margin),
        scale: scale as i64,
        columns,
        rows,
    }
}
