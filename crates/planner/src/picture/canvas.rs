//! Cells and shapes in the units of the page.
//!
//! Viewers work in 32-bit floats, which cannot tell cells apart ten million from the origin. So
//! all is scaled here, and nothing is left to a transform.

use svg::node::element::{Circle, Element, Path as Outline, Polygon, Rectangle, Text};

use super::clip::{Point, clipped};
use crate::{Cell, Colour, Rect, Shape};

pub(super) const INK: &str = "#1d2330";

/// The longer side of the map.
const SIZE: f64 = 900.0;
/// The room for coordinates to the left of the map and above it.
pub(super) const MARGIN: (f64, f64) = (84.0, 36.0);
const LARGEST_CELL: f64 = 40.0;
/// Cells of at least this size are drawn as they are.
const VISIBLE_CELL: f64 = 4.0;
/// No obstacle is drawn thinner than this.
const THINNEST: f64 = 2.0;
/// A disc of a larger radius is drawn as the piece of it that is near the page.
const LARGEST_RADIUS: f64 = 10.0 * SIZE;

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

pub(super) fn circle((x, y): Point, radius: f64) -> Circle {
    Circle::new()
        .set("cx", rounded(x))
        .set("cy", rounded(y))
        .set("r", rounded(radius))
}

pub(super) fn points(points: impl IntoIterator<Item = Point>) -> String {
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

    pub(super) fn centre_of(&self, cell: Cell) -> Point {
        self.point_at(cell.centre())
    }

    /// Where a point of the world lies. The centre of cell X,Y is the point X,Y.
    pub(super) fn point_at(&self, [x, y]: [f64; 2]) -> Point {
        let along = |place: f64, first: i64| (place - first as f64 + 0.5) * self.scale;
        (
            MARGIN.0 + along(x, self.window.left),
            MARGIN.1 + along(y, self.window.top),
        )
    }

    /// The left, top, width and height of a box, widened to at least `least`.
    pub(super) fn area_of(&self, rect: Rect, least: f64) -> [f64; 4] {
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
                match radius > LARGEST_RADIUS {
                    true => self.polygon(piece_of_disc(self.centre_of(centre), radius)),
                    false => circle(self.centre_of(centre), radius.max(THINNEST)).into(),
                }
            }
            Shape::Cone { apex, facing } => {
                let all = self.window.union(apex.into());
                let depth = all.width().max(all.height()) as i64;
                let (far, (east, south)) = (apex.moved(facing, depth), facing.offset());
                let tip = |side: i64| {
                    Cell::new(far.x + side * south * depth, far.y + side * east * depth)
                };
                let corners = [apex, tip(1), tip(-1)].map(|cell| self.centre_of(cell));
                self.polygon(corners.into())
            }
        })
    }

    fn polygon(&self, mut corners: Vec<Point>) -> Element {
        corners.push(corners[0]);
        let corners = points(self.on_page(corners));
        Polygon::new().set("points", corners).into()
    }

    /// Cuts a line a little outside the frame, where the cut cannot be seen.
    fn on_page(&self, line: Vec<Point>) -> Vec<Point> {
        let [x, y, width, height] = self.area_of(self.window, 0.0);
        clipped(
            line,
            [x - 20.0, y - 20.0, x + width + 20.0, y + height + 20.0],
        )
    }

    /// A word so far below the middle of a cell, with a rim that keeps it readable on any ground.
    pub(super) fn caption(&self, cell: Cell, drop: f64, text: &str) -> Text {
        let (x, y) = self.centre_of(cell);
        label(x, y + drop, &String::from_iter(text.chars().take(24)))
            .set("text-anchor", "middle")
            .set("font-size", 11)
            .set("fill", INK)
            .set("stroke", "white")
            .set("stroke-width", 3)
            .set("paint-order", "stroke")
    }

    /// Boxes of cells, as one outline.
    pub(super) fn boxes(&self, boxes: impl IntoIterator<Item = Rect>) -> Outline {
        let outline = |rect: Rect| {
            let [x, y, width, height] = self.area_of(rect, 0.0).map(rounded);
            format!("M{x} {y}h{width}v{height}h-{width}z")
        };
        Outline::new().set("d", boxes.into_iter().map(outline).collect::<String>())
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

    /// The line through the corners of a route, without those too close together to see.
    pub(super) fn line(&self, corners: Vec<[f64; 2]>) -> Vec<Point> {
        let mut shown: Vec<Point> = Vec::new();
        for (x, y) in corners.into_iter().map(|corner| self.point_at(corner)) {
            if (shown.last()).is_none_or(|last| (last.0 - x).abs() + (last.1 - y).abs() >= 0.5) {
                shown.push((x, y));
            }
        }
        self.on_page(shown)
    }
}

/// The first of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at least `least`.
pub(super) fn round_stride(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let strides = [1.0, 2.0, 5.0].map(|digit| digit * power);
    let enough = strides.into_iter().find(|&stride| stride >= least);
    enough.unwrap_or(10.0 * power)
}

/// A polygon that covers the same part of the page as a disc far larger than the page.
fn piece_of_disc((x, y): Point, radius: f64) -> Vec<Point> {
    const CORNERS: i32 = 32;
    let (east, south) = (MARGIN.0 + SIZE / 2.0 - x, MARGIN.1 + SIZE / 2.0 - y);
    // Deep inside the disc, a smaller one covers the page just as well.
    let radius = radius.min(east.hypot(south) + 2.0 * SIZE);
    let half_angle = match radius > 4.0 * SIZE {
        true => 2.0 * SIZE / radius,
        false => std::f64::consts::PI,
    };
    let arc = (-CORNERS..=CORNERS).map(|step| {
        let angle = south.atan2(east) + half_angle * f64::from(step) / f64::from(CORNERS);
        (x + radius * angle.cos(), y + radius * angle.sin())
    });
    arc.chain((radius > 4.0 * SIZE).then_some((x, y))).collect()
}
