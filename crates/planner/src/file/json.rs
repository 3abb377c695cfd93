//! JSON read one level at a time, so that a fault can be named and memory follows the obstacles.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::Invalid;
use crate::error::shortened;

/// More keys than any object of ours has. Those past it need not be kept to refuse the object.
const KEY_LIMIT: usize = 256;

/// An object whose values are still text. Letter case and spaces around a key make no difference.
pub(super) struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    /// The entries of `json`, or `None` if it is no object.
    pub(super) fn read(json: &'a RawValue) -> Option<Self> {
        Deserializer::from_str(json.get())
            .deserialize_map(Entries)
            .ok()
            .map(Self)
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a RawValue> {
        let found = self.0.iter().find(|(given, _)| same_key(given, key));
        found.map(|&(_, value)| value)
    }

    /// Refuses a key that is not among `known`, or that comes twice.
    pub(super) fn check_keys<'k>(
        &self,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Result<(), Invalid> {
        for (index, (key, _)) in self.0.iter().enumerate() {
            if !known.clone().any(|known| same_key(key, known)) {
                let (key, known) = (shortened(key), known.collect::<Vec<_>>().join(", "));
                return Err(Invalid::new(format!(
                    "unknown field \"{key}\"; the fields are {known}"
                )));
            }
            if self.0[..index]
                .iter()
                .any(|(earlier, _)| same_key(earlier, key))
            {
                return Err(Invalid::new(format!(
                    "field \"{}\" is given twice",
                    key.trim()
                )));
            }
        }
        Ok(())
    }
}

fn same_key(a: &str, b: &str) -> bool {
    a.trim().eq_ignore_ascii_case(b.trim())
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            if entries.len() < KEY_LIMIT {
                entries.push(entry);
            }
        }
        Ok(entries)
    }
}

/// The first `limit` items of `json`, or `None` if it is no list.
pub(super) fn first_items(json: &RawValue, limit: usize) -> Option<Vec<&RawValue>> {
    Deserializer::from_str(json.get())
        .deserialize_seq(Items { limit })
        .ok()
}

struct Items {
    limit: usize,
}

impl<'a> Visitor<'a> for Items {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() < self.limit {
                items.push(item);
            }
        }
        Ok(items)
    }
}

/// Reads a field that may be left out, as [`in_field`] does.
pub(super) fn optional<'a, T>(
    object: &Object<'a>,
    key: &str,
    read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
) -> Result<Option<T>, Invalid> {
    let json = object.get(key);
    json.map(|_| in_field(key, json, read)).transpose()
}

/// Reads a field that must be there, and puts its key and value in front of any fault.
pub(super) fn in_field<'a, T>(
    key: &str,
    json: Option<&'a RawValue>,
    read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    let json = json.ok_or_else(|| Invalid::new(format!("field \"{key}\" is missing")))?;
    read(json).map_err(|cause| {
        let given = shortened(json.get())
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        cause.at(format_args!("field \"{key}\" is {given}"))
    })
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
