//! The legend beside the map.

use svg::Node;
use svg::node::element::{Element, Group};

use super::canvas::{INK, label, rectangle};
use super::marks::{self, Mark, Stroke};

const LEAST_WIDTH: f64 = 260.0;
const LINE: f64 = 24.0;
/// A little more than the average letter is wide.
const LETTER: f64 = 7.4;

/// What stands in front of a line of the legend.
pub(super) enum Sample {
    Heading,
    Nothing,
    Area(String),
    Line(Stroke),
    Mark(Mark),
    /// Text at 0,0 that takes the place of the line's own.
    Changing(Group),
}

/// One line for each sort of thing that the picture shows.
#[derive(Default)]
pub(super) struct LegendPanel(Vec<(Sample, String)>);

impl LegendPanel {
    pub(super) fn add(&mut self, sample: Sample, text: impl Into<String>) {
        self.0.push((sample, text.into()));
    }

    pub(super) fn width(&self) -> f64 {
        let widths = self
            .0
            .iter()
            .map(|(_, text)| 40.0 + LETTER * text.chars().count() as f64);
        widths.fold(LEAST_WIDTH, f64::max)
    }

    pub(super) fn height(&self) -> f64 {
        LINE * self.0.len() as f64
    }

    pub(super) fn draw(&self, left: f64, top: f64) -> Group {
        let mut group = Group::new().set("class", "legend").set("fill", INK);
        for (line, (sample, text)) in (0..).zip(&self.0) {
            let middle = top + 8.0 + LINE * f64::from(line);
            let words = |indent: f64| label(left + indent, middle + 4.5, text);
            let sample: Element = match sample {
                Sample::Heading => {
                    group.append(words(0.0).set("font-weight", "bold"));
                    continue;
                }
                Sample::Nothing => Group::new().into(),
                Sample::Area(paint) => rectangle(left, middle - 8.0, 16.0, 16.0)
                    .set("fill", paint.as_str())
                    .set("stroke", INK)
                    .set("stroke-opacity", "0.25")
                    .into(),
                Sample::Line(stroke) => {
                    let ends = [(left, middle), (left + 18.0, middle)];
                    marks::line(ends, *stroke).into()
                }
                Sample::Changing(text) => {
                    let placed = format!("translate({} {})", left + 26.0, middle + 4.5);
                    text.clone()
                        .set("transform", placed)
                        .set("font-weight", "bold")
                        .into()
                }
                Sample::Mark(mark) => mark.draw((left + 8.0, middle)),
            };
            group.append(sample);
            group.append(words(26.0));
        }
        group
    }
}
