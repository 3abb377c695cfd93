//! The places that a route starts at, passes through and leads to.

use gridwright_planner::{Cell, Scene};

/// One of a scene's places. An index past the last stands for a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// Where the agent starts.
    Start,
    /// One of [`Scene::via`].
    Waypoint(usize),
    /// One of [`Scene::objectives`].
    Objective(usize),
}

impl Marker {
    /// The markers of a scene, in the order of the route.
    pub fn all(scene: &Scene) -> impl Iterator<Item = (Self, Cell)> {
        let numbered = |kind: fn(usize) -> Self| move |(index, &cell)| (kind(index), cell);
        let start = scene.start.map(|cell| (Self::Start, cell));
        let waypoints = scene.via.iter().enumerate().map(numbered(Self::Waypoint));
        let objectives = scene.objectives.iter().enumerate();
        let objectives = objectives.map(numbered(Self::Objective));
        start.into_iter().chain(waypoints).chain(objectives)
    }

    /// Its letter on a map.
    pub fn letter(self) -> char {
        match self {
            Self::Start => 'A',
            Self::Waypoint(_) => 'V',
            Self::Objective(_) => 'X',
        }
    }

    /// What it is called, such as `waypoint 2`.
    pub fn name(self) -> String {
        match self {
            Self::Start => "the start".to_owned(),
            Self::Waypoint(index) => format!("waypoint {}", index + 1),
            Self::Objective(0) => "the objective".to_owned(),
            Self::Objective(index) => format!("objective {}", index + 1),
        }
    }

    /// Moves it to a cell, or takes it away.
    pub(super) fn put(self, scene: &mut Scene, cell: Option<Cell>) {
        let (list, index) = match self {
            Self::Start => return scene.start = cell,
            Self::Waypoint(index) => (&mut scene.via, index),
            Self::Objective(index) => (&mut scene.objectives, index),
        };
        let count = list.len();
        list.splice(index.min(count)..index.saturating_add(1).min(count), cell);
    }
}
