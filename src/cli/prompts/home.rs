//! Asks which of the three programs to start.

use anyhow::Result;
use gridwright_app::map::Opening;
use gridwright_rules::Variant;

use super::console::{Console, until_input_ends};
use crate::options::{DisplayOptions, GameOptions};

#[derive(Clone, Copy)]
enum Program {
    Game(Variant),
    Safepath,
}

/// Asks, and runs the program at the prompts.
pub fn run(display: DisplayOptions) -> Result<()> {
    let console = &mut Console::open()?;
    let programs = [
        (
            "lineup",
            "LineUp: Connect Four with special discs",
            Program::Game(Variant::LineUp),
        ),
        (
            "connect4",
            "Connect 4: the plain game",
            Program::Game(Variant::Connect4),
        ),
        ("safepath", "Safepath: plan a safe route", Program::Safepath),
    ];
    let chosen = console.choose("Welcome to Gridwright. Which program?", &programs);
    until_input_ends(chosen.and_then(|program| match program {
        Program::Game(variant) => {
            super::games::run(console, display, GameOptions::new(variant, None))
        }
        Program::Safepath => super::safepath::run(console, &Opening::default()),
    }))
}
