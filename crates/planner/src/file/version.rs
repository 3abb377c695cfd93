//! The versions of the world file, and the fields that each has.

use super::json::{Object, text};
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

/// The first version that has a field.
pub(super) fn since(key: &str) -> u64 {
    let field = FIELDS.iter().find(|&&(known, _)| known == key);
    field.map_or(NEWEST, |&(_, since)| since)
}

/// Refuses a file of another format or of a later release, and a field that its version lacks.
pub(super) fn check(file: &Object<'_>) -> Result<(), Invalid> {
    file.optional("format", |format| match text(format) {
        Ok(format) if format.trim().eq_ignore_ascii_case(FORMAT) => Ok(()),
        _ => Err(Invalid::new(format!("a world has the format \"{FORMAT}\""))),
    })?;
    file.optional("version", |json| {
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
    file.check_keys(&Vec::from_iter(FIELDS.iter().map(|&(key, _)| key)))
}
