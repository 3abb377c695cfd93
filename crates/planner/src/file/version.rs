//! The versions of the world file, and the fields that each has.

use super::json::{Object, optional, text};
use crate::Invalid;

pub(super) const FORMAT: &str = "gridwright-world";

const NEWEST: u64 = 3;

/// Every field of a world file, with the first version that has it.
const FIELDS: &[(&str, u64)] = &[
    ("format", 1),
    ("version", 1),
    ("obstacles", 1),
    ("start", 2),
    ("objective", 2),
    ("via", 2),
    ("nearest", 2),
    ("fewest_turns", 2),
    ("moves", 2),
    ("margin", 2),
    ("within", 2),
    ("grid", 2),
    ("unit", 3),
    ("points", 3),
    ("tick", 3),
    ("least_seen", 3),
    ("radius", 3),
    ("size", 3),
    ("diagonals", 3),
    ("clearance", 3),
    ("clearance_weight", 3),
];

/// The oldest version that has all of these fields.
pub(super) fn needed<'a>(keys: impl IntoIterator<Item = &'a str>) -> u64 {
    let version = |key: &str| {
        FIELDS
            .iter()
            .find(|field| field.0 == key)
            .map_or(NEWEST, |field| field.1)
    };
    keys.into_iter().map(version).max().unwrap_or(1)
}

/// Refuses a file of another format or of a later release, and a field that its version lacks.
pub(super) fn check(file: &Object<'_>) -> Result<(), Invalid> {
    optional(file, "format", |format| match text(format) {
        Ok(format) if format.trim().eq_ignore_ascii_case(FORMAT) => Ok(()),
        _ => Err(Invalid::new(format!("a world has the format \"{FORMAT}\""))),
    })?;
    optional(file, "version", |json| {
        let number = json
            .get()
            .parse::<f64>()
            .map_err(|_| Invalid::new("it must be a number"))?;
        let version = (1..=NEWEST)
            .find(|&version| version as f64 == number)
            .ok_or_else(|| {
                Invalid::new(format!("this release reads only versions 1 to {NEWEST}"))
            })?;
        let is_newer = |(key, since): &&(&str, u64)| *since > version && file.get(key).is_some();
        FIELDS.iter().find(is_newer).map_or(Ok(()), |(key, since)| {
            Err(Invalid::new(format!(
                "the field \"{key}\" needs version {since}"
            )))
        })
    })?;
    file.check_keys(FIELDS.iter().map(|&(key, _)| key))
}
