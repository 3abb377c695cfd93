//! What surrounds the map on the page: its frame, its axes and its legend.

use svg::Document;
use svg::node::Blob;
use svg::node::element::{ClipPath, Group, Path as Outline};

use super::canvas::{Canvas, INK, MARGIN, label, rectangle, round_stride, rounded};
use super::legend::LegendPanel;
use crate::{Cell, Georeference};

/// The least room between two coordinates on an axis.
const TICK_GAP: f64 = 76.0;

/// The whole page: the map, cut to its frame, with coordinates and the legend.
pub(super) fn document(
    canvas: &Canvas,
    layers: String,
    legend: &LegendPanel,
    metres: Option<Georeference>,
) -> Document {
    let [x, y, width, height] = canvas.area_of(canvas.window, 12.0);
    let frame = || rectangle(x, y, width, height);
    let legend_left = MARGIN.0 + width + 44.0;
    let (page_width, page_height) = (
        (legend_left + legend.width()).ceil(),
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
        .add(axes(canvas, x, y, metres))
        .add(legend.draw(legend_left, MARGIN.1))
}

/// Round coordinates along the top and the left of the frame. They are in metres if those are
/// given, unless the map is turned against the metres' axes.
fn axes(canvas: &Canvas, left: f64, top: f64, metres: Option<Georeference>) -> Group {
    let (first, last) = (canvas.window.top_left(), canvas.window.bottom_right());
    let metres = metres.filter(|metres| metres.origin()[2] == 0.0);
    let centre = |cell: Cell| metres.map_or(cell.centre(), |metres| metres.centre_of(cell));
    let [from, to] = [first, last].map(centre);
    let (unit, cell_size) = metres.map_or(("", 1.0), |metres| (" m", metres.resolution()));
    let stride = round_stride(cell_size * (TICK_GAP / canvas.scale).max(1.0));
    // Each tick is a coordinate, and its distance on the page from the first cell's centre.
    let ticks = |axis: usize| {
        let (least, most) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        let counts = (least / stride).ceil() as i64..=(most / stride).floor() as i64;
        counts.map(move |count| {
            let value = (count as f64 * stride * 1e6).round() / 1e6;
            let distance = (value - from[axis]).abs() / cell_size * canvas.scale;
            (format!("{value}{unit}"), distance)
        })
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
    let corner = canvas.centre_of(first);
    for (text, distance) in ticks(0) {
        let x = corner.0 + distance;
        let text = label(x, top - 9.0, &text).set("text-anchor", "middle");
        axes = axes.add(tick(x, top, "v")).add(text);
    }
    for (text, distance) in ticks(1) {
        let y = corner.1 + distance;
        let text = label(left - 9.0, y + 4.0, &text).set("text-anchor", "end");
        axes = axes.add(tick(left, y, "h")).add(text);
    }
    axes
}
