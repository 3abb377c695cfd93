//! Asks which of the three programs to start.

use anyhow::Result;
use gridwright_app::map::Opening;
use gridwright_rules::Variant;

use super::console::{Console, until_input_ends};
use crate::options::{DisplayOptions, GameOptions};

/// Asks, and runs the program at the prompts.
pub fn run(display: DisplayOptions) -> Result<()> {
    let console = &mut Console::open()?;
    let (lineup, connect4) = (Some(Variant::LineUp), Some(Variant::Connect4));
    let programs = [
        ("lineup", "LineUp: Connect Four with special discs", lineup),
        ("connect4", "Connect 4: the plain game", connect4),
        ("safepath", "Safepath: plan a safe route", None),
    ];
    let game = console.choose("Welcome to Gridwright. Which program?", &programs);
    until_input_ends(game.and_then(|game| match game {
        Some(variant) => super::games::run(console, display, GameOptions::new(variant, None)),
        None => super::safepath::run(console, &Opening::default()),
    }))
}
