//! How the agent moves and what is asked of the route, as a list that the user can change.

use anyhow::{Context, Result};
use gridwright_planner::{Diagonals, Moves, Scene};

use super::body::Body;
use super::units::Units;
use super::words;

/// One of a scene's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The directions of a step.
    Moves,
    /// The distance to keep from blocked cells.
    Margin,
    /// The radius of an agent that is a disc.
    Radius,
    /// The side of an agent that is a square of cells.
    Size,
    /// When a diagonal step is allowed.
    Diagonals,
    /// The distance that the agent prefers to keep from walls.
    Clearance,
    /// How strongly it prefers that.
    ClearanceWeight,
    /// The box to stay in.
    Within,
    /// Whether to choose a route with the fewest turns among the cheapest.
    FewestTurns,
    /// Whether to go as near as possible to an objective that cannot be reached.
    Nearest,
    /// The tick at which the agent starts.
    Tick,
    /// Whether lookouts may see the agent, for as few ticks as possible.
    LeastSeen,
    /// Whether places are shown in metres. This one is no change to the scene.
    Units,
}

impl Setting {
    /// Every setting, in the order of the list.
    pub const ALL: &[Self] = &[
        Self::Moves,
        Self::Margin,
        Self::Radius,
        Self::Size,
        Self::Diagonals,
        Self::Clearance,
        Self::ClearanceWeight,
        Self::Within,
        Self::FewestTurns,
        Self::Nearest,
        Self::Tick,
        Self::LeastSeen,
        Self::Units,
    ];

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "Moves",
            Self::Margin => "Margin",
            Self::Radius => "Radius",
            Self::Size => "Size",
            Self::Diagonals => "Diagonals",
            Self::Clearance => "Clearance",
            Self::ClearanceWeight => "Its weight",
            Self::Within => "Box",
            Self::FewestTurns => "Turns",
            Self::Nearest => "Cut off",
            Self::Tick => "Start tick",
            Self::LeastSeen => "In view",
            Self::Units => "Units",
        }
    }

    /// Its value, in a word or two.
    pub(super) fn value(self, scene: &Scene, units: Units) -> String {
        let either = |on: bool, yes: &str, no: &str| if on { yes } else { no }.to_owned();
        let travel = scene.travel;
        match self {
            Self::Moves if travel.moves == Moves::Any => "any angle".to_owned(),
            Self::Moves => format!("{} ways", travel.moves),
            Self::Radius => words::length(travel.radius, units),
            Self::Size => travel.size.to_string(),
            Self::Diagonals => travel.diagonals.to_string(),
            Self::Clearance => words::length(travel.clearance, units),
            Self::ClearanceWeight => travel.clearance_weight.to_string(),
            Self::Margin => words::length(travel.margin, units),
            Self::Within => {
                (travel.within).map_or("none".to_owned(), |area| words::corners(area, units))
            }
            Self::FewestTurns => either(scene.fewest_turns, "fewest", "any"),
            Self::Nearest => either(scene.nearest, "go near", "stay"),
            Self::Tick => scene.tick.to_string(),
            Self::LeastSeen => either(scene.least_seen, "least", "never"),
            Self::Units => units.name().to_owned(),
        }
    }

    /// The question for its value. A setting without one goes round its few values.
    pub(super) fn question(self, units: Units) -> Option<String> {
        let unit = units.name();
        Some(match self {
            Self::Margin => format!("Keep more than this far from all that blocks, in {unit}:"),
            Self::Radius => format!("The radius of a round agent in {unit}, or 0:"),
            Self::Size => "The side of a square agent in cells, from its top-left one:".to_owned(),
            Self::Clearance => format!("Prefer to keep this far from walls, in {unit}:"),
            Self::ClearanceWeight => "How much more a cell costs that touches a wall:".to_owned(),
            Self::Within => format!("Stay between two corners in {unit}, as X,Y:X,Y, or none:"),
            Self::Tick => "The tick at which the agent starts:".to_owned(),
            _ => return None,
        })
    }

    pub(super) fn set(self, scene: &mut Scene, units: Units, answer: &str) -> Result<()> {
        let number = || {
            let number = answer.trim().trim_end_matches(" m").parse::<f64>().ok();
            number.context("type a number such as 1.5, or 0 for none")
        };
        let whole = answer.trim().parse::<u32>().ok();
        let whole = || whole.context("type a whole number");
        let (travel, mut body) = (&mut scene.travel, Body::default());
        match self {
            Self::Moves => {
                travel.moves = after(travel.moves, [Moves::Four, Moves::Eight, Moves::Any])
            }
            Self::Radius => body.radius = Some(number()?),
            Self::Size => body.size = Some(whole()?),
            Self::Diagonals => body.diagonals = Some(after(travel.diagonals, Diagonals::ALL)),
            Self::Clearance => body.clearance = Some(number()?),
            Self::ClearanceWeight => body.clearance_weight = Some(number()?),
            Self::Margin => travel.margin = units.margin(number()?, false)?,
            Self::Within if answer.trim().eq_ignore_ascii_case("none") => travel.within = None,
            Self::Within => travel.within = Some(units.rect(answer)?),
            Self::FewestTurns => scene.fewest_turns ^= true,
            Self::Nearest => scene.nearest ^= true,
            Self::Tick => scene.tick = whole()?.into(),
            Self::LeastSeen => scene.least_seen ^= true,
            Self::Units => {}
        }
        scene.travel = body.replace_in(scene.travel, units, scene.georeference.is_some())?;
        // A body that cannot move at any angle goes on to the next kind of moves.
        if self == Self::Moves && scene.planner().is_err() {
            scene.travel.moves = Moves::Four;
        }
        Ok(())
    }
}

/// The value that follows another in a ring.
fn after<T: Copy + PartialEq>(value: T, ring: [T; 3]) -> T {
    let place = ring.iter().position(|&other| other == value);
    ring[place.map_or(0, |place| (place + 1) % ring.len())]
}
