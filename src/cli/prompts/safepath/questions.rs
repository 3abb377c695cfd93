//! The menu's questions, each asked until it has a usable answer.

use anyhow::Result;
use gridwright_app::map::Units;
use gridwright_planner::{Cell, Field, FieldType, Invalid, Value};

use crate::cli::prompts::console::Console;
use crate::output::note;

pub const INVALID_INPUT: &str = "Invalid input.";

/// Gives the fixed reply to a wrong answer. A broken limit is also named, on standard error.
pub fn complaint(reply: &'static str, cause: &Invalid) -> &'static str {
    if cause.breaks_limit() {
        note(format_args!("Limit: {cause}."));
    }
    reply
}

pub fn cell(console: &mut Console, units: Units, prompt: &str) -> Result<Cell> {
    console.ask_until(prompt, |answer| {
        units
            .cell(answer)
            .map_err(|cause| complaint(INVALID_INPUT, &cause))
    })
}

pub fn value(console: &mut Console, units: Units, field: &Field, prompt: &str) -> Result<Value> {
    let reply = match field.holds() {
        FieldType::Direction | FieldType::Bearing | FieldType::Bearings => "Invalid direction.",
        _ => INVALID_INPUT,
    };
    let read = |answer: &str| match field.holds() {
        FieldType::Cell => units.cell(answer).map(Value::Cell),
        FieldType::Cells if units != Units::Cells && !answer.is_empty() => {
            let stops = answer.split_whitespace().map(|stop| units.cell(stop));
            stops.collect::<Result<_, _>>().map(Value::Cells)
        }
        _ => field.parse(answer),
    };
    console.ask_until(prompt, |answer| {
        read(answer).map_err(|cause| complaint(reply, &cause))
    })
}
