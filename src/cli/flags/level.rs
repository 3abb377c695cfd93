//! Reads `--level`, and tells a shell's completion what it may be.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use gridwright_app::rating::LevelChoice;
use gridwright_rules::Level;

use crate::matches::Entrant;

const NUMBERS: [&str; 12] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12",
];

/// A parser that offers some words for completion, but leaves what it accepts to another.
#[derive(Clone)]
struct Offering<P>(P, &'static [&'static str]);

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Level::ALL.iter().map(|level| level.name());
        let words = NUMBERS
            .into_iter()
            .chain(names)
            .chain(self.1.iter().copied());
        Some(Box::new(words.map(PossibleValue::new)))
    }
}

/// Reads a level's number or name.
pub fn level() -> impl TypedValueParser<Value = Level> {
    Offering(
        StringValueParser::new().try_map(|text| Level::from_str(&text)),
        &[],
    )
}

/// Reads a level's number or name, or `cmd:COMMAND`.
pub fn level_or_program() -> impl TypedValueParser<Value = Entrant> {
    let read = |text: String| Entrant::from_str(&text);
    Offering(StringValueParser::new().try_map(read), &[])
}

/// Reads a level's number or name, or `auto`.
pub fn level_or_auto() -> impl TypedValueParser<Value = LevelChoice> {
    let read = |text: String| LevelChoice::from_str(&text);
    Offering(StringValueParser::new().try_map(read), &["auto"])
}
