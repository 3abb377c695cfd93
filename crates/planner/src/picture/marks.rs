//! The marks and lines that are drawn over the map, and again in the legend.

use svg::Node;
use svg::node::element::{Element, Group, Path as Outline, Polygon, Polyline};

use super::canvas::{INK, circle, points, rectangle, rounded};
use super::clip::Point;

const ROUTE: &str = "#0a7d33";
pub(super) const ALERT: &str = "#e8380d";
const LOOKOUT: &str = "#8f1016";
const DOOR: &str = "#8a5a2b";
const KEY: &str = "#e0a100";

/// A small figure in the middle of a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Waypoint,
    Objective,
    /// The end of a route that stops short of its objective.
    Nearest,
    Wait,
    Agent {
        is_seen: bool,
    },
    /// The cell of a sensor, a camera or a spotlight.
    Watcher,
    Lookout {
        facing: f64,
    },
    Door {
        is_open: bool,
    },
    LockedDoor,
    Key,
}

impl Mark {
    pub(super) fn draw(self, at: Point) -> Element {
        self.draw_sized(at, 16.0)
    }

    /// Things in the world follow the size of a cell, down to one that can still be seen.
    pub(super) fn draw_sized(self, at @ (x, y): Point, cell: f64) -> Element {
        let size = cell.max(6.0);
        let square = |side: f64| rectangle(x - side / 2.0, y - side / 2.0, side, side);
        // A figure that is drawn around 0,0 in a cell of 16.
        let figure = |outline: &str, turn: f64| {
            let (x, y, turn, scale) = (rounded(x), rounded(y), rounded(turn), rounded(size / 16.0));
            let placed = format!("translate({x} {y}) rotate({turn}) scale({scale})");
            Outline::new().set("d", outline).set("transform", placed)
        };
        let (mut shape, fill, stroke, width): (Element, _, _, _) = match self {
            Self::Start => (circle(at, 5.5).into(), "white", ROUTE, Some(3)),
            Self::Waypoint => (circle(at, 5.0).into(), ROUTE, "white", None),
            Self::Nearest => (circle(at, 5.0).into(), ALERT, "white", None),
            Self::Objective => {
                let corners = points([(x, y - 8.0), (x + 8.0, y), (x, y + 8.0), (x - 8.0, y)]);
                let diamond = Polygon::new().set("points", corners);
                (diamond.into(), ROUTE, "white", None)
            }
            Self::Wait => (square(8.0).into(), "white", ROUTE, Some(2)),
            Self::Agent { is_seen } => {
                let fill = if is_seen { ALERT } else { "#1261d6" };
                let disc = circle(at, (0.4 * size).max(5.0));
                (disc.into(), fill, "white", Some(2))
            }
            Self::Watcher => (circle(at, 0.3 * size).into(), INK, "white", None),
            Self::Lookout { facing } => {
                let body = figure("M0 -9L4.3 -2.6A5.2 5.2 0 1 1 -4.3 -2.6z", facing);
                (body.into(), LOOKOUT, "white", None)
            }
            Self::Door { is_open } => {
                let fill = if is_open { "none" } else { DOOR };
                (square(size - 2.0).into(), fill, DOOR, Some(2))
            }
            Self::LockedDoor => {
                let keyhole = figure("M-2.5 5L-1.3 0A2.8 2.8 0 1 1 1.3 0L2.5 5z", 0.0);
                let door = Group::new().add(square(size).set("fill", DOOR));
                return door.add(keyhole.set("fill", KEY)).into();
            }
            Self::Key => {
                let key = figure("M-1 0A2.7 2.7 0 1 0 -1 .1M-1 0H7V3.5M4 0V3", 0.0);
                (key.into(), "none", KEY, Some(2))
            }
        };
        shape.assign("fill", fill);
        shape.assign("stroke", stroke);
        if let Some(width) = width {
            shape.assign("stroke-width", width);
        }
        shape
    }
}

/// A kind of line.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Route,
    /// The route that a removal would open.
    Opened,
    Barrier,
    Patrol,
}

pub(super) fn line(through: impl IntoIterator<Item = Point>, stroke: Stroke) -> Polyline {
    let line = Polyline::new()
        .set("points", points(through))
        .set("fill", "none")
        .set("stroke", ROUTE)
        .set("stroke-width", 2.5)
        .set("stroke-linejoin", "round");
    match stroke {
        Stroke::Route => line,
        Stroke::Opened => line.set("stroke-dasharray", "6 4"),
        Stroke::Patrol => line
            .set("stroke", LOOKOUT)
            .set("stroke-width", 1)
            .set("stroke-dasharray", "3 3"),
        Stroke::Barrier => line.set("stroke", ALERT),
    }
}
