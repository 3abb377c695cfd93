//! The menu's questions, each asked until it has a usable answer.

use anyhow::Result;
use gridwright_planner::{Cell, Field, FieldType, Invalid, Value};

use crate::output::note;
use crate::prompts::console::Console;

pub const INVALID_INPUT: &str = "Invalid input.";

/// Gives the fixed reply to a wrong answer. A broken limit is also named, on standard error.
pub fn complaint(reply: &'static str, cause: &Invalid) -> &'static str {
    if cause.breaks_limit() {
        note(format_args!("Limit: {cause}."));
    }
    reply
}

pub fn cell(console: &mut Console, prompt: &str) -> Result<Cell> {
    console.ask_until(prompt, |answer| {
        answer
            .parse()
            .map_err(|cause| complaint(INVALID_INPUT, &cause))
    })
}

pub fn value(console: &mut Console, field: &Field, prompt: &str) -> Result<Value> {
    let reply = if field.holds() == FieldType::Direction {
        "Invalid direction."
    } else {
        INVALID_INPUT
    };
    console.ask_until(prompt, |answer| {
        field
            .parse(answer)
            .map_err(|cause| complaint(reply, &cause))
    })
}
