//! Things that change from tick to tick, as SVG that plays by itself (SMIL).

use std::collections::BTreeMap;

use svg::Node;
use svg::node::Blob;
use svg::node::element::{Animate, Group};

const SECONDS_A_TICK: f64 = 0.25;

/// The looks of one thing. Each is stored once, with the frames in which it shows.
#[derive(Default)]
pub(super) struct Track {
    looks: BTreeMap<String, Vec<usize>>,
    frames: usize,
}

impl Track {
    /// Adds the next frame, and gives the bytes by which the picture grows.
    pub(super) fn add(&mut self, look: String) -> usize {
        let size = if self.looks.contains_key(&look) {
            0
        } else {
            look.len() + 200
        };
        self.looks.entry(look).or_default().push(self.frames);
        self.frames += 1;
        size + 30
    }

    /// Plays the frames in a loop, in which the last one stays for `rest` ticks more. A viewer
    /// that plays nothing shows the first.
    pub(super) fn draw(self, rest: usize) -> Group {
        let (mut group, length) = (Group::new(), (self.frames + rest) as f64);
        let state = |shows: bool| if shows { "visible" } else { "hidden" };
        for (look, frames) in self.looks.into_iter().filter(|(look, _)| !look.is_empty()) {
            let mut part = Group::new().add(Blob::new(look));
            if frames.len() < self.frames {
                let mut changes = BTreeMap::from([(0, false)]);
                for run in frames.chunk_by(|a, b| a + 1 == *b) {
                    changes.extend([(run[0], true), (run[run.len() - 1] + 1, false)]);
                }
                changes.remove(&self.frames);
                let times = changes
                    .keys()
                    .map(|&frame| format!("{:.5}", frame as f64 / length));
                let animation = Animate::new()
                    .set("attributeName", "visibility")
                    .set("calcMode", "discrete")
                    .set(
                        "values",
                        Vec::from_iter(changes.values().copied().map(state)).join(";"),
                    )
                    .set("keyTimes", Vec::from_iter(times).join(";"))
                    .set("dur", format!("{}s", length * SECONDS_A_TICK))
                    .set("repeatCount", "indefinite");
                part = part.set("visibility", state(frames[0] == 0)).add(animation);
            }
            group.append(part);
        }
        group
    }
}
