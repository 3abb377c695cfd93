//! The time bar, which moves the patrols, the doors and the agent together.

use gridwright_planner::{Door, Lookout, Placed, Route, Scene};
use jiff::{SignedDuration, Timestamp};

/// How long a tick is shown while the bar plays.
const TICK_TIME: SignedDuration = SignedDuration::from_millis(200);

/// The ticks that the user can go through, and the one that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct TimeBar {
    /// The tick at which the agent starts.
    pub first: u64,
    /// The tick at which it arrives. Without a route, the longest cycle has gone round by then.
    pub last: u64,
    /// The tick that the map shows.
    pub tick: u64,
    /// Whether the tick goes on by itself.
    pub is_playing: bool,
}

/// Where the user is on the bar. It outlasts the changes that make the bar longer or shorter.
#[derive(Default)]
pub struct Playback {
    /// The ticks since the first.
    elapsed: u64,
    /// When the next tick is due, while it plays.
    pub deadline: Option<Timestamp>,
}

impl Playback {
    /// The bar for a scene, which has one only if it has a lookout, a door or a key.
    pub fn bar(&self, scene: &Scene, route: Option<&Route>) -> Option<TimeBar> {
        let period = |one: &Placed| {
            let door = || one.downcast().map(Door::period);
            one.downcast().map(Lookout::period).or_else(door)
        };
        let periods = scene.world.obstacles().iter().filter_map(period);
        let cycle = || periods.max().unwrap_or(1).into();
        let length = (scene.world.needs_box()).then(|| route.map_or_else(cycle, Route::ticks))?;
        Some(TimeBar {
            first: scene.tick,
            last: scene.tick + length,
            tick: scene.tick + self.elapsed.min(length),
            is_playing: self.deadline.is_some(),
        })
    }

    /// Pauses, or else plays. At the end of the bar it plays from the start.
    pub fn toggle(&mut self, bar: TimeBar, now: Timestamp) {
        let starts_over = bar.tick == bar.last && !bar.is_playing;
        self.seek(bar, if starts_over { 0 } else { bar.tick });
        self.deadline = (!bar.is_playing).then(|| now + TICK_TIME);
    }

    /// Pauses at the nearest tick that the bar has.
    pub fn seek(&mut self, bar: TimeBar, tick: u64) {
        (self.elapsed, self.deadline) = (tick.clamp(bar.first, bar.last) - bar.first, None);
    }

    /// Goes on by one tick if that is due. A slow screen makes it play slowly, and skip nothing.
    pub fn advance(&mut self, bar: Option<TimeBar>, now: Timestamp) {
        if self.deadline.take_if(|deadline| *deadline <= now).is_some()
            && let Some(bar) = bar
        {
            self.seek(bar, bar.tick + 1);
            self.deadline = (bar.tick + 1 < bar.last).then(|| now + TICK_TIME);
        }
    }
}
