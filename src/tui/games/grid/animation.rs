//! A play as a short run of pictures, made from its effect alone.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gridwright_app::controller::Played;
use gridwright_rules::{Cell, Row, Shift, Step};

use super::picture::{CellView, Highlight, Picture};

const DROP_STEP: Duration = Duration::from_millis(28);
const EFFECT_STEP: Duration = Duration::from_millis(70);
const HOLD: Duration = Duration::from_millis(160);
/// A disc moves in at most this many steps, so that a tall grid takes no longer.
const MOST_STEPS: usize = 6;

/// The pictures still to show, each with the time at which it ends.
#[derive(Default)]
pub struct Animation(VecDeque<(Picture, Instant)>);

impl Animation {
    /// Adds a play, which starts when the pictures before it end, or else `now`.
    pub fn add(&mut self, played: &Played, now: Instant) {
        let frames = played.frames.iter();
        let pictures: Vec<Picture> = frames.map(|f| Picture::of_frame(f, &played.turn)).collect();
        let mut shown = falling(&pictures[0], played.turn.landed);
        for (step, before) in played.turn.steps.iter().zip(&pictures) {
            shown.push((before.clone(), HOLD));
            shown.extend(effect(before, step));
        }
        if let [_, .., last] = &pictures[..] {
            shown.push((last.clone(), HOLD));
        }
        let mut end = self.0.back().map_or(now, |&(_, end)| end);
        for (picture, time) in shown {
            end += time;
            self.0.push_back((picture, end));
        }
    }

    /// Drops the pictures whose time is over.
    pub fn advance(&mut self, now: Instant) {
        self.0.retain(|&(_, end)| end > now);
    }

    /// The picture to show, and until when.
    pub fn scene(&self) -> Option<&(Picture, Instant)> {
        self.0.front()
    }
}

/// The pictures of a part of a play, each with how long it stays.
type Frames = Vec<(Picture, Duration)>;

fn falling(landed_picture: &Picture, landed: Cell) -> Frames {
    let top = Cell::new(landed.column, Row::from_index(landed_picture.rows() - 1));
    let fall = Shift {
        from: top,
        to: landed,
    };
    let steps = length(fall).clamp(1, MOST_STEPS);
    let frame = |done| {
        let mut picture = landed_picture.clone();
        let disc = std::mem::take(&mut picture[landed]);
        picture[along(fall, done, steps)] = disc;
        (picture, DROP_STEP)
    };
    (0..steps).map(frame).collect()
}

fn effect(before: &Picture, step: &Step) -> Frames {
    let Some(longest) = step.moved.iter().copied().map(length).max() else {
        let mut picture = before.clone();
        for &cell in &step.removed {
            picture[cell].mark = Highlight::Burst;
        }
        return vec![(picture, HOLD)];
    };
    let steps = longest.min(MOST_STEPS);
    let frame = |done| {
        let mut picture = before.clone();
        for &shift in &step.moved {
            picture[shift.from] = CellView::default();
        }
        for &shift in &step.moved {
            let here = along(shift, done, steps);
            // A drilling disc clears the discs that it has passed.
            for &passed in step.removed.iter().filter(|cell| cell.row > here.row) {
                picture[passed] = CellView::default();
            }
            picture[here] = before[shift.from];
        }
        (picture, EFFECT_STEP)
    };
    (1..=steps).map(frame).collect()
}

fn length(shift: Shift) -> usize {
    shift.from.row.index().abs_diff(shift.to.row.index())
}

/// Where a disc is after `done` of `steps` equal parts of its way.
fn along(shift: Shift, done: usize, steps: usize) -> Cell {
    let (from, to) = (shift.from.row.index(), shift.to.row.index());
    let row = (from * (steps - done) + to * done) / steps;
    Cell::new(shift.from.column, Row::from_index(row))
}
