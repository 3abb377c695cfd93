//! The key beside the map.

use svg::Node;
use svg::node::element::{Element, Group};

use super::canvas::{INK, ROUTE, WALL, label, objective_mark, paint, rectangle, start_mark};
use crate::field::grouped;
use crate::{Cell, Kind, Path, Placed};

pub(super) const WIDTH: f64 = 260.0;
const LINE: f64 = 24.0;

enum Sample {
    Area(&'static str),
    Line,
    Start,
    Objective,
}

/// One line for each sort of thing that the picture shows.
pub(super) struct Legend(Vec<(Sample, String)>);

impl Legend {
    /// `obstacles` are in painting order.
    pub(super) fn new(
        obstacles: &[&Placed],
        has_walls: bool,
        ends: Option<[Cell; 2]>,
        path: Option<&Path>,
    ) -> Self {
        let mut kinds: Vec<Kind> = Vec::new();
        for kind in obstacles.iter().rev().map(|obstacle| obstacle.kind()) {
            if kinds.iter().all(|listed| listed.letter() != kind.letter()) {
                kinds.push(kind);
            }
        }
        let mut lines: Vec<_> = kinds
            .iter()
            .map(|kind| (Sample::Area(paint(kind.colour())), kind.name().to_owned()))
            .collect();
        lines.extend(has_walls.then(|| (Sample::Area(WALL), "wall".to_owned())));
        if let Some([from, to]) = ends {
            lines.push((Sample::Start, format!("start {from}")));
            lines.push((Sample::Objective, format!("objective {to}")));
        }
        lines.extend(
            path.map(|path| (Sample::Line, format!("path, cost {}", grouped(path.cost())))),
        );
        Self(lines)
    }

    pub(super) fn height(&self) -> f64 {
        LINE * (self.0.len() + 1) as f64
    }

    pub(super) fn draw(&self, left: f64, top: f64) -> Group {
        let heading = label(left, top + 12.0, "Legend").set("font-weight", "bold");
        let mut group = Group::new()
            .set("class", "legend")
            .set("fill", INK)
            .add(heading);
        for (line, (sample, text)) in (1..).zip(&self.0) {
            let middle = top + 8.0 + LINE * f64::from(line);
            let sample: Element = match sample {
                Sample::Area(paint) => rectangle(left, middle - 8.0, 16.0, 16.0)
                    .set("fill", *paint)
                    .set("fill-opacity", "0.75")
                    .into(),
                Sample::Line => rectangle(left, middle - 1.25, 16.0, 2.5)
                    .set("fill", ROUTE)
                    .into(),
                Sample::Start => start_mark((left + 8.0, middle)).into(),
                Sample::Objective => objective_mark((left + 8.0, middle)).into(),
            };
            group.append(sample);
            group.append(label(left + 26.0, middle + 4.5, text));
        }
        group
    }
}
