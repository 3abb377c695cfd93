//! The marks and lines that are drawn over the map, and again in the legend.

use svg::node::element::{Element, Polygon, Polyline};

use super::canvas::{circle, points};
use super::clip::Point;

const ROUTE: &str = "#0a7d33";
pub(super) const ALERT: &str = "#e8380d";

/// A place on the route.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Waypoint,
    Objective,
    /// The end of a route that stops short of its objective.
    Nearest,
}

impl Mark {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Waypoint => "waypoint",
            Self::Objective => "objective",
            Self::Nearest => "nearest cell",
        }
    }

    pub(super) fn draw(self, at @ (x, y): Point) -> Element {
        let dot = |paint: &str| circle(at, 5.0).set("fill", paint).set("stroke", "white");
        match self {
            Self::Start => circle(at, 5.5)
                .set("fill", "white")
                .set("stroke", ROUTE)
                .set("stroke-width", 3)
                .into(),
            Self::Waypoint => dot(ROUTE).into(),
            Self::Nearest => dot(ALERT).into(),
            Self::Objective => Polygon::new()
                .set(
                    "points",
                    points([(x, y - 8.0), (x + 8.0, y), (x, y + 8.0), (x - 8.0, y)]),
                )
                .set("fill", ROUTE)
                .set("stroke", "white")
                .into(),
        }
    }
}

/// A kind of line.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Route,
    /// The route that a removal would open.
    Opened,
    Barrier,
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
        Stroke::Barrier => line.set("stroke", ALERT),
    }
}
