//! A file's name as it is typed in the menu or the editor, with flags after it.

use anyhow::{Context, Result};
use gridwright_planner::{Legend, ReadOptions};

const FLAGS: [&str; 8] = [
    "legend",
    "layer",
    "map",
    "skip-rows",
    "skip-columns",
    "decimal",
    "from",
    "to",
];

/// A file's name, and the flags that say how to read it. They are those of the command line, so a
/// refusal's advice can be typed as it stands. A value needs no quotes.
#[derive(Debug, PartialEq)]
pub struct TypedFile<'a> {
    /// The name, as it was typed.
    pub name: &'a str,
    /// Whether any flag follows it.
    pub has_flags: bool,
    /// How to read the file, if it is a grid.
    pub options: ReadOptions,
    /// The start, as it was typed.
    pub from: Option<String>,
    /// The objectives, as they were typed.
    pub to: Vec<String>,
}

impl<'a> TypedFile<'a> {
    /// Reads an answer. Its entries of a legend are added to `legend`.
    pub fn parse(answer: &'a str, legend: &Legend) -> Result<Self> {
        let (name, mut next) = split_at_flag(answer);
        let (mut options, mut from, mut to) = (ReadOptions::from(legend), None, Vec::new());
        while let Some((flag, rest)) = next {
            let written;
            (written, next) = split_at_flag(rest);
            let value = unquoted(written.strip_prefix('=').unwrap_or(written).trim());
            let count =
                || (value.parse().ok()).with_context(|| format!("--{flag} takes a whole number"));
            match flag {
                "legend" => options.legend.add(&value)?,
                "layer" => options.layer = Some(value),
                "map" => options.map = Some(value),
                "skip-rows" => options.skip_rows = Some(count()?),
                "skip-columns" => options.skip_columns = Some(count()?),
                "decimal" => options.decimal = Some(ReadOptions::decimal_mark(&value)?),
                "from" => from = Some(value),
                _ => to.push(value),
            }
        }
        options.add_places(from.iter().chain(&to).map(String::as_str));
        Ok(Self {
            name,
            has_flags: name != answer,
            options,
            from,
            to,
        })
    }
}

/// The text before the first flag, and that flag with the text after it.
fn split_at_flag(text: &str) -> (&str, Option<(&'static str, &str)>) {
    let found = text.match_indices(" --").find_map(|(at, dashes)| {
        let rest = &text[at + dashes.len()..];
        let (word, value) = rest.split_at(rest.find([' ', '=']).unwrap_or(rest.len()));
        let flag = FLAGS.into_iter().find(|&flag| flag == word)?;
        Some((&text[..at], Some((flag, value))))
    });
    found.unwrap_or((text, None))
}

fn unquoted(value: &str) -> String {
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    (inside('\'').or_else(|| inside('"')).unwrap_or(value)).replace(r"'\''", "'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_follow_the_name_with_or_without_quotes() {
        let answer = r"my --old level.tmx --layer 'Bo'\''s walls' --map Level 1 --legend=-1=free --legend #f00=2 --skip-rows 0 --from S --to 1,2";
        let typed = TypedFile::parse(answer, &Legend::default()).unwrap();
        let mut options = ReadOptions::from(&Legend::from_entries(["-1=free", "#f00=2"]).unwrap());
        (options.layer, options.map) = (Some("Bo's walls".into()), Some("Level 1".into()));
        (options.skip_rows, options.places) = (Some(0), vec!["S".into()]);
        let (name, from, to) = ("my --old level.tmx", Some("S".into()), vec!["1,2".into()]);
        assert_eq!(
            typed,
            TypedFile {
                name,
                has_flags: true,
                options,
                from,
                to
            }
        );
        assert!(TypedFile::parse("a.csv --skip-rows", &Legend::default()).is_err());
    }
}
