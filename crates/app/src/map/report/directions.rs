//! The safe steps from one cell.

use gridwright_planner::{Cell, Direction, Heading, Moves, Scene, SearchError};
use serde::Serialize;

use super::causes::{COMPROMISED, blocked_by};
use crate::map::Units;

/// The ways in which the agent can step. A blocked cell has none.
#[derive(Serialize)]
pub struct DirectionsReport {
    blocked: bool,
    /// Letters, such as `SEW`. With eight moves they need spaces: `S E SE`.
    directions: String,
    /// If the agent cannot move, a line for each thing that stops it.
    #[serde(skip)]
    pub causes: Vec<String>,
}

impl DirectionsReport {
    /// Looks around a cell.
    pub fn new(scene: &Scene, units: Units, at: Cell) -> Result<Self, SearchError> {
        let safe = scene.planner()?.headings_at(at, scene.tick)?;
        let closed = match safe.as_deref() {
            None => vec![at],
            Some([]) => Direction::ALL.map(|way| at.moved(way, 1)).into(),
            Some(_) => Vec::new(),
        };
        let mut from_here = scene.clone();
        from_here.start = Some(at);
        // A step ends a tick later.
        from_here.tick += u64::from(safe.is_some());
        let cause = |cell: Cell| blocked_by(&from_here, units, cell);
        let gap = match scene.travel.moves {
            Moves::Four => "",
            _ => " ",
        };
        Ok(Self {
            blocked: safe.is_none(),
            directions: Vec::from_iter(safe.iter().flatten().map(Heading::to_string)).join(gap),
            causes: closed.into_iter().filter_map(cause).collect(),
        })
    }

    /// The answer as a sentence.
    pub fn text(&self) -> String {
        match self.directions.as_str() {
            _ if self.blocked => COMPROMISED.to_owned(),
            "" => "You cannot safely move in any direction. Abort mission.".to_owned(),
            ways => format!("You can safely take any of the following directions: {ways}"),
        }
    }
}
