//! Cells and shapes in the units of the page.
//!
//! Viewers work in 32-bit floats, which cannot tell cells apart ten million from the origin. So
//! all is scaled here, and nothing is left to a transform.

use svg::Document;
use svg::node::Blob;
use svg::node::element::{
    Circle, ClipPath, Element, Group, Path as Outline, Polygon, Polyline, Rectangle, Text,
};

use super::legend::{self, Legend};
use crate::{Cell, Colour, Grid, Path, Rect, Shape};

pub(super) const INK: &str = "#1d2330";
pub(super) const WALL: &str = "#b4b8c0";
pub(super) const ROUTE: &str = "#0a7d33";

/// The longer side of the map.
const SIZE: f64 = 900.0;
/// The room for coordinates to the left of the map and above it.
const MARGIN: (f64, f64) = (84.0, 36.0);
const LARGEST_CELL: f64 = 40.0;
/// Cells of at least this size are drawn as they are.
const VISIBLE_CELL: f64 = 4.0;
/// No obstacle is drawn thinner than this.
const THINNEST: f64 = 2.0;

pub(super) fn paint(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "#d62828",
        Colour::Green => "#6a994e",
        Colour::Yellow => "#c98a12",
        Colour::Blue => "#3a6fd8",
        Colour::Magenta => "#b04ab5",
        Colour::Cyan => "#12a5b8",
        Colour::Grey => "#3d4350",
    }
}

/// Text without the characters that XML cannot hold.
pub(super) fn plain(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// A length to a hundredth, which is finer than can be seen.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

pub(super) fn label(x: f64, y: f64, text: &str) -> Text {
    Text::new(plain(text))
        .set("x", rounded(x))
        .set("y", rounded(y))
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    let placed = Rectangle::new().set("x", rounded(x)).set("y", rounded(y));
    placed
        .set("width", rounded(width))
        .set("height", rounded(height))
}

fn circle((x, y): (f64, f64), radius: f64) -> Circle {
    Circle::new()
        .set("cx", rounded(x))
        .set("cy", rounded(y))
        .set("r", rounded(radius))
}

pub(super) fn start_mark(at: (f64, f64)) -> Circle {
    circle(at, 5.5)
        .set("fill", "white")
        .set("stroke", ROUTE)
        .set("stroke-width", 3)
}

pub(super) fn objective_mark((x, y): (f64, f64)) -> Polygon {
    let corners = [(x, y - 8.0), (x + 8.0, y), (x, y + 8.0), (x - 8.0, y)];
    Polygon::new()
        .set("points", points(corners))
        .set("fill", ROUTE)
        .set("stroke", "white")
}

fn points(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let pairs = points
        .into_iter()
        .map(|(x, y)| format!("{},{}", rounded(x), rounded(y)));
    pairs.collect::<Vec<_>>().join(" ")
}

/// A window of cells, laid on the page.
pub(super) struct Canvas {
    pub(super) window: Rect,
    /// The size of one cell.
    pub(super) scale: f64,
}

impl Canvas {
    pub(super) fn new(window: Rect) -> Self {
        Self {
            window,
            scale: (SIZE / window.width().max(window.height()) as f64).min(LARGEST_CELL),
        }
    }

    pub(super) fn shows_cells(&self) -> bool {
        self.scale >= VISIBLE_CELL
    }

    pub(super) fn centre_of(&self, cell: Cell) -> (f64, f64) {
        let along = |offset: i64| (offset as f64 + 0.5) * self.scale;
        (
            MARGIN.0 + along(cell.x - self.window.left),
            MARGIN.1 + along(cell.y - self.window.top),
        )
    }

    /// The left, top, width and height of a box, widened to at least `least`.
    fn area_of(&self, rect: Rect, least: f64) -> [f64; 4] {
        let (first, last) = (
            self.centre_of(rect.top_left()),
            self.centre_of(rect.bottom_right()),
        );
        let [width, height] =
            [rect.width(), rect.height()].map(|cells| least.max(cells as f64 * self.scale));
        [
            (first.0 + last.0 - width) / 2.0,
            (first.1 + last.1 - height) / 2.0,
            width,
            height,
        ]
    }

    /// A shape, if it can be seen.
    pub(super) fn shape(&self, shape: Shape) -> Option<Element> {
        let part = shape.within(self.window)?;
        Some(match shape {
            Shape::Box(_) => {
                let [x, y, width, height] = self.area_of(part, THINNEST);
                rectangle(x, y, width, height).into()
            }
            Shape::Disc {
                centre,
                radius_squared,
            } => {
                let radius = (radius_squared as f64).sqrt() * self.scale;
                if self.shows_cells() && radius > 100.0 * SIZE {
                    return None;
                }
                circle(self.centre_of(centre), radius.max(THINNEST)).into()
            }
            Shape::Cone { apex, facing } => {
                let all = self.window.union(apex.into());
                let depth = all.width().max(all.height()) as i64;
                let (far, (east, south)) = (apex.moved(facing, depth), facing.offset());
                let tip = |side: i64| {
                    Cell::new(far.x + side * south * depth, far.y + side * east * depth)
                };
                let corners = [apex, tip(1), tip(-1)].map(|cell| self.centre_of(cell));
                Polygon::new().set("points", points(corners)).into()
            }
        })
    }

    /// Boxes of cells, as one outline.
    pub(super) fn boxes(&self, boxes: impl IntoIterator<Item = Rect>) -> Outline {
        let outline = |rect: Rect| {
            let [x, y, width, height] = self.area_of(rect, 0.0).map(rounded);
            format!("M{x} {y}h{width}v{height}h-{width}z")
        };
        Outline::new().set("d", boxes.into_iter().map(outline).collect::<String>())
    }

    /// The walls of a grid, row by row. Cells far too small to see are taken in blocks.
    pub(super) fn walls(&self, grid: &Grid) -> Outline {
        let block = (1.0 / self.scale).max(1.0) as i64;
        let mut boxes: Vec<Rect> = Vec::new();
        for top in self.window.rows().step_by(block as usize) {
            for left in self.window.columns().step_by(block as usize) {
                let cells = Rect {
                    left,
                    top,
                    right: left + block - 1,
                    bottom: top + block - 1,
                };
                match boxes.last_mut() {
                    _ if !grid.is_wall(cells.top_left()) => {}
                    Some(last) if last.top == top && last.right == left - 1 => {
                        last.right = cells.right
                    }
                    _ => boxes.push(cells),
                }
            }
        }
        self.boxes(boxes)
    }

    /// The lines between cells, where cells are large.
    pub(super) fn cell_lines(&self) -> Outline {
        let [x, y, width, height] = self.area_of(self.window, 0.0).map(rounded);
        let lines = |count: u64| (1..count).take_while(|_| self.scale >= 2.0 * VISIBLE_CELL);
        let at = |start: f64, line: u64| rounded(start + line as f64 * self.scale);
        let upright =
            lines(self.window.width()).map(|line| format!("M{} {y}v{height}", at(x, line)));
        let level = lines(self.window.height()).map(|line| format!("M{x} {}h{width}", at(y, line)));
        let lines = Outline::new().set("d", upright.chain(level).collect::<String>());
        lines.set("stroke", INK).set("stroke-opacity", "0.08")
    }

    /// A path, without the turns that are too close together to see.
    pub(super) fn path(&self, path: &Path) -> Polyline {
        let mut shown = vec![self.centre_of(path.start())];
        for (x, y) in path.corners().map(|cell| self.centre_of(cell)) {
            if shown
                .last()
                .is_some_and(|last| (last.0 - x).abs() + (last.1 - y).abs() >= 0.5)
            {
                shown.push((x, y));
            }
        }
        let line = Polyline::new()
            .set("class", "path")
            .set("points", points(shown));
        line.set("fill", "none")
            .set("stroke", ROUTE)
            .set("stroke-width", 2.5)
            .set("stroke-linejoin", "round")
    }

    /// The whole page: the map, cut to its frame, with coordinates and the legend.
    pub(super) fn document(&self, layers: String, legend: &Legend) -> Document {
        let [x, y, width, height] = self.area_of(self.window, 12.0);
        let frame = || rectangle(x, y, width, height);
        let legend_left = MARGIN.0 + width + 44.0;
        let (page_width, page_height) = (
            (legend_left + legend::WIDTH).ceil(),
            (MARGIN.1 + height.max(legend.height()) + 20.0).ceil(),
        );
        Document::new()
            .set("viewBox", (0, 0, page_width, page_height))
            .set("width", page_width)
            .set("height", page_height)
            .set("font-family", "sans-serif")
            .set("font-size", 13)
            .add(rectangle(0.0, 0.0, page_width, page_height).set("fill", "white"))
            .add(ClipPath::new().set("id", "frame").add(frame()))
            .add(
                Group::new()
                    .set("clip-path", "url(#frame)")
                    .add(Blob::new(layers)),
            )
            .add(frame().set("fill", "none").set("stroke", INK))
            .add(self.axes(x, y))
            .add(legend.draw(legend_left, MARGIN.1))
    }

    /// Round coordinates along the top and the left of the frame.
    fn axes(&self, left: f64, top: f64) -> Group {
        let mut strides =
            (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let stride = strides
            .find(|&stride| stride as f64 * self.scale >= 76.0)
            .unwrap_or(i64::MAX);
        let ticks = |first: i64, last: i64| {
            (first + (-first).rem_euclid(stride)..=last).step_by(stride as usize)
        };
        let tick = |x: f64, y: f64, way: &str| {
            Outline::new()
                .set("d", format!("M{} {}{way}-5", rounded(x), rounded(y)))
                .set("stroke", INK)
        };
        let mut axes = Group::new()
            .set("class", "axes")
            .set("fill", INK)
            .set("font-size", 11);
        for column in ticks(self.window.left, self.window.right) {
            let (x, _) = self.centre_of(Cell::new(column, self.window.top));
            let text = label(x, top - 9.0, &column.to_string()).set("text-anchor", "middle");
            axes = axes.add(tick(x, top, "v")).add(text);
        }
        for row in ticks(self.window.top, self.window.bottom) {
            let (_, y) = self.centre_of(Cell::new(self.window.left, row));
            let text = label(left - 9.0, y + 4.0, &row.to_string()).set("text-anchor", "end");
            axes = axes.add(tick(left, y, "h")).add(text);
        }
        axes
    }
}
