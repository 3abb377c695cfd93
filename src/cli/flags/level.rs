//! Reads `--level`, and tells a shell's completion what it may be.

use std::error::Error;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use gridwright_rules::Level;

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

/// Reads a level's number or name, or whatever else a `T` may be. Completion offers `more` too.
pub fn level<T>(more: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    Offering(StringValueParser::new().try_map(|text| text.parse()), more)
}
