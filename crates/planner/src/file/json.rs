//! JSON read one level at a time, so that a fault can be named and memory follows the obstacles.

use std::fmt;
use std::iter::from_fn;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::Invalid;
use crate::error::{grouped, shortened};

/// More keys than any object of ours has.
const KEY_LIMIT: usize = 256;

/// An object whose values are still text. Letter case and spaces around a key make no difference.
pub(super) struct Object<'a> {
    keys: Vec<String>,
    values: Vec<&'a RawValue>,
}

impl<'a> Object<'a> {
    /// Reads an object. `example` shows one to whoever wrote something else.
    pub(super) fn read(json: &'a RawValue, example: &str) -> Result<Self, Invalid> {
        let object = Deserializer::from_str(json.get()).deserialize_map(AtMost(KEY_LIMIT));
        object.map_err(|_| Invalid::new(format!("it must be an object, such as {example}")))
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a RawValue> {
        let index = self.keys.iter().position(|given| same_key(given, key))?;
        Some(self.values[index])
    }

    /// Reads a field that must be there, and puts its key and value in front of any fault.
    pub(super) fn field<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let missing = || Invalid::new(format!("field \"{key}\" is missing"));
        let json = self.get(key).ok_or_else(missing)?;
        read(json).map_err(|cause| {
            let given = shortened(json.get());
            let given = Vec::from_iter(given.split_whitespace()).join(" ");
            cause.at(format_args!("field \"{key}\" is {given}"))
        })
    }

    /// The same for a field that may be left out.
    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
    ) -> Result<Option<T>, Invalid> {
        self.get(key).map(|_| self.field(key, read)).transpose()
    }

    /// Refuses a key that is not among `known`, or that comes twice.
    pub(super) fn check_keys(&self, known: &[&str]) -> Result<(), Invalid> {
        for (index, key) in self.keys.iter().enumerate() {
            let cause = if !known.iter().any(|known| same_key(key, known)) {
                let (key, known) = (shortened(key), known.join(", "));
                format!("unknown field \"{key}\"; the fields are {known}")
            } else if self.keys[..index].iter().any(|other| same_key(other, key)) {
                format!("field \"{}\" is given twice", key.trim())
            } else {
                continue;
            };
            return Err(Invalid::new(cause));
        }
        Ok(())
    }
}

fn same_key(a: &str, b: &str) -> bool {
    a.trim().eq_ignore_ascii_case(b.trim())
}

/// The items of a list, of which there may be up to `limit`. `noun` says what they are.
pub(super) fn list<'a>(
    json: &'a RawValue,
    limit: usize,
    noun: &str,
) -> Result<Vec<&'a RawValue>, Invalid> {
    match Deserializer::from_str(json.get()).deserialize_seq(AtMost(limit)) {
        Ok(items) => Ok(items.values),
        Err(_) if !json.get().starts_with('[') => Err(Invalid::new("it must be a list")),
        Err(_) => Err(Invalid::limit(format!(
            "it is over the limit of {} {noun}",
            grouped(limit as u64)
        ))),
    }
}

/// Takes up to so many items of an object or a list. The parser fails if any are left.
struct AtMost(usize);

impl<'a> Visitor<'a> for AtMost {
    type Value = Object<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Object<'a>, A::Error> {
        let entries = from_fn(|| map.next_entry::<String, &RawValue>().transpose()).take(self.0);
        let (keys, values) = entries.collect::<Result<_, _>>()?;
        Ok(Object { keys, values })
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Object<'a>, A::Error> {
        let items = from_fn(|| list.next_element::<&RawValue>().transpose()).take(self.0);
        let (keys, values) = (Vec::new(), items.collect::<Result<_, _>>()?);
        Ok(Object { keys, values })
    }
}

pub(super) fn text(json: &RawValue) -> Result<String, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be text in quotes"))
}

pub(super) fn number(json: &RawValue) -> Result<f64, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be a number"))
}

pub(super) fn truth(json: &RawValue) -> Result<bool, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be true or false"))
}
