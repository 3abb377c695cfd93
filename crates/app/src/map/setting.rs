//! How the agent moves and what is asked of the route, as a list that the user can change.

use anyhow::{Context, Result};
use gridwright_planner::{Moves, Scene};

use super::units::Units;
use super::words;

/// One of a scene's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The directions of a step.
    Moves,
    /// The distance to keep from blocked cells.
    Margin,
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
            Self::Moves => format!("{} ways", travel.moves),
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
            Self::Within => format!("Stay between two corners in {unit}, as X,Y:X,Y, or none:"),
            Self::Tick => "The tick at which the agent starts:".to_owned(),
            _ => return None,
        })
    }

    pub(super) fn set(self, scene: &mut Scene, units: Units, answer: &str) -> Result<()> {
        let number = || {
            let number = answer.trim().trim_end_matches(" m").parse::<f64>().ok();
            number.context("type a distance such as 1.5, or 0 for none")
        };
        let travel = &mut scene.travel;
        match self {
            Self::Moves if travel.moves == Moves::Four => travel.moves = Moves::Eight,
            Self::Moves => travel.moves = Moves::Four,
            Self::Margin => travel.margin = units.margin(number()?, false)?,
            Self::Within if answer.trim().eq_ignore_ascii_case("none") => travel.within = None,
            Self::Within => travel.within = Some(units.rect(answer)?),
            Self::FewestTurns => scene.fewest_turns ^= true,
            Self::Nearest => scene.nearest ^= true,
            Self::Tick => {
                scene.tick = answer
                    .trim()
                    .parse()
                    .ok()
                    .context("type a whole number, from 0 up")?;
                scene.world.at(scene.tick)?;
            }
            Self::LeastSeen => scene.least_seen ^= true,
            Self::Units => {}
        }
        Ok(())
    }
}
