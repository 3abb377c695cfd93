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

/// Some letters, what they stand for, and how they look.
type Key = (String, String, Style);

fn keys() -> Vec<Key> {
    let shade = |colour: Colour| Ansi256Color(palette::shade(colour)).on_default();
    let [red, yellow, cyan] = [Colour::Red, Colour::Yellow, Colour::Cyan].map(shade);
    let trail = Ansi256Color(palette::GOOD).on_default().bold();
    let key = |letter: char, meaning: &str, style: Style| (letter.into(), meaning.into(), style);
    let mut keys: Vec<Key> = vec![
        key(Marker::Start.letter(), "start", trail),
        key(Marker::Waypoint(0).letter(), "waypoint", trail),
        key(Marker::Objective(0).letter(), "objective", trail),
        key(TRAIL, "path", trail),
        key(WAIT, "wait", trail),
        key(Map::LOOKOUT, "watcher", red.bold().invert()),
        key(Map::SHUT_DOOR, "shut door", shade(Colour::Green).bold()),
        key(TO_REMOVE, "remove this", yellow.bold().invert()),
    ];
    for kind in kinds().kinds() {
        let (capital, barrier) = (kind.letter().to_ascii_uppercase(), red.bold().invert());
        let in_the_way = format!("{} in the way", kind.name());
        keys.push(key(capital, &in_the_way, barrier));
        let meaning = kind.name().replace(Lookout::NAME, "in a lookout's view");
        keys.push(key(kind.letter(), &meaning, shade(kind.colour())));
    }
    keys.extend([
        key(Map::WALL, "wall", Style::new()),
        key(Map::GLASS, "glass", cyan),
        key(Map::WATER, "water", shade(Colour::Blue)),
        ("123456789".into(), "cost".into(), yellow),
        key(cost_mark(f64::MAX), "cost over 9", yellow.bold()),
        key(cost_mark(0.0), "cost under 1", cyan),
        key(Map::FREE, "free", Style::new().dimmed()),
    ]);
    keys
}

/// Rows of letters, each of which stands for a spot of a viewport.
pub struct Drawing {
    /// A map may be larger than any viewport, and then has an X axis over its first part only.
    viewport: Viewport,
    rows: Vec<String>,
}

impl Drawing {
    /// A map, cell for cell.
    pub fn of_map(map: &Map) -> Self {
        let viewport = Viewport {
            origin: map.window().top_left(),
            columns: map.window().width().try_into().unwrap_or(u16::MAX),
            ..Viewport::default()
        };
        let rows = map.rows().map(str::to_owned).collect();
        Self { viewport, rows }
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
        let rows = letters.chunks(viewport.columns.into());
        let rows = rows.map(String::from_iter).collect();
        Self { viewport, rows }
    }

    /// Prints the X axis, the rows with their Y, and the legend.
    pub fn print(&self, units: Units) -> Result<()> {
        let (viewport, keys) = (self.viewport, keys());
        // Metres are given to the millimetre.
        let label = |row: usize, axis: usize| {
            let at = units.point(viewport.square((0, row as i64)).top_left())[axis];
            ((at * 1e3).round() / 1e3 + 0.0).to_string()
        };
        let labels = Vec::from_iter((0..self.rows.len()).map(|row| label(row, 1)));
        let indent = labels.iter().map(String::len).max().unwrap_or(0);

        let mut ticks = viewport.x_ticks(units, 1);
        ticks.extend(ticks.is_empty().then(|| (0, label(0, 0))));
        let [mut numbers, mut marks] = [String::new(), String::new()];
        for (column, number) in &ticks {
            for (line, text) in [(&mut numbers, number.as_str()), (&mut marks, "|")] {
                let gap = (indent + 1 + usize::from(*column)).saturating_sub(line.len());
                line.extend([&" ".repeat(gap.max(1)), text]);
            }
        }
        say(format_args!("{numbers}\n{marks}"))?;

        let paint = |same: &[u8]| {
            let key = keys.iter().find(|key| key.0.contains(char::from(same[0])));
            let style = key.map(|&(.., style)| style).unwrap_or_default();
            format!("{style}{}{style:#}", String::from_utf8_lossy(same))
        };
        for (label, row) in labels.iter().zip(&self.rows) {
            let painted: String = row.as_bytes().chunk_by(u8::eq).map(paint).collect();
            say(format_args!("{label:>indent$} {painted}"))?;
        }
        let is_shown = |&letter: &u8| self.rows.iter().any(|row| row.contains(char::from(letter)));
        // The spaces within an entry are hidden from the wrapping.
        let legend = keys.iter().filter_map(|(letters, meaning, _)| {
            let shown = Vec::from_iter(letters.bytes().filter(is_shown));
            (!shown.is_empty()).then(|| format!("{} {meaning}", paint(&shown)).replace(' ', "_"))
        });
        say(textwrap::fill(&Vec::from_iter(legend).join("  "), LEGEND_WIDTH).replace('_', " "))?;
        let scale = viewport.scale;
        let remark = format!("Each letter stands for {scale} by {scale} cells.");
        if scale > 1 { say(remark) } else { Ok(()) }
    }
}

/// The closest view of the markers, the route and the barrier that fits the room.
fn viewport_on(scene: &Scene, route: Option<&Route>, why: Option<&Explanation>) -> Viewport {
    const MARGIN: u64 = 2;
    let barrier = why.into_iter().flat_map(|why| &why.barrier);
    let barrier = barrier.map(|&index| scene.world.obstacles()[index].extent().finite_part());
    let grid = scene.world.grid().map(|grid| grid.bounds());
    let around = route.map(Route::bounds).or(scene.travel.within).or(grid);
    let parts = scene.places().map(Rect::from).chain(barrier).chain(around);
    let bounds = parts.reduce(Rect::union).unwrap_or(Cell::default().into());
    let fit = |cells: u64, room: u64| cells.div_ceil(room - 2 * MARGIN);
    let scale = fit(bounds.width(), ROOM.0).max(fit(bounds.height(), ROOM.1));
    let spots = |cells: u64| (cells.div_ceil(scale) + 2 * MARGIN) as u16;
    // Squares start at multiples of the scale, where the axis has its numbers.
    let first = |at: i64| (at.div_euclid(scale as i64) - MARGIN as i64) * scale as i64;
    Viewport {
        origin: Cell::new(first(bounds.top_left().x), first(bounds.top_left().y)),
        scale: scale as i64,
        columns: spots(bounds.width()),
        rows: spots(bounds.height()),
    }
}
