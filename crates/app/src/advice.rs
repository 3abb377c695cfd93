//! Words the planner's refusals, with the flags or the arguments that settle them.

use gridwright_planner::{Argument, Invalid, SearchError};

use crate::fault::bad_input;

/// How the user gives the planner its settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// As flags, on the command line or after a file's name in the menu and the editor.
    #[default]
    Flags,
    /// As keyword arguments in Python.
    Python,
}

impl Syntax {
    /// The cause of a refusal, followed by each way to settle it. No punctuation touches a flag, so
    /// it can be copied as it stands.
    pub fn describe(self, refusal: &Invalid) -> String {
        let mut text = refusal.to_string();
        let mut joint = match self {
            Self::Flags => ". Add ",
            Self::Python => ". Pass ",
        };
        for remedy in refusal.remedies() {
            text.extend([joint, &self.spell(&remedy.arguments)]);
            joint = " or ";
            if !remedy.condition.is_empty() {
                text.extend([" ", &remedy.condition]);
                joint = ", or ";
            }
        }
        text
    }

    /// A refusal as the user's fault.
    pub fn refusal(self, refusal: Invalid) -> anyhow::Error {
        bad_input(self.describe(&refusal))
    }

    /// A failed search as an error. It is the user's fault if another question would have an answer.
    pub fn search_fault(self, error: SearchError) -> anyhow::Error {
        match error {
            SearchError::Invalid(refusal) => self.refusal(refusal),
            SearchError::NeedsBox(_) => {
                let within = self.spell(&[Argument::Within]);
                bad_input(format_args!("{error}: give one with {within}"))
            }
            _ => error.into(),
        }
    }

    /// Arguments as the user would type them.
    pub fn spell(self, arguments: &[Argument]) -> String {
        match self {
            Self::Flags => arguments.iter().map(flag).collect::<Vec<_>>().join(" "),
            Self::Python => keywords(arguments),
        }
    }
}

fn flag(argument: &Argument) -> String {
    let with_value = |name: &str, value: &str| {
        let is_plain = |part: char| part.is_alphanumeric() || "=-._/".contains(part);
        // After a space, a value that starts with a hyphen would look like another flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        match !value.is_empty() && !value.starts_with('=') && value.chars().all(is_plain) {
            true => format!("--{name}{joint}{value}"),
            false => format!("--{name}{joint}'{}'", value.replace('\'', r"'\''")),
        }
    };
    match argument {
        Argument::Legend(symbol, meaning) => with_value("legend", &format!("{symbol}={meaning}")),
        Argument::SkipRows(count) => format!("--skip-rows {count}"),
        Argument::SkipColumns(count) => format!("--skip-columns {count}"),
        Argument::Decimal(',') => "--decimal comma".to_owned(),
        Argument::Decimal(_) => "--decimal point".to_owned(),
        Argument::Layer(name) => with_value("layer", name),
        Argument::Map(name) => with_value("map", name),
        Argument::Within => "--within X,Y:X,Y".to_owned(),
        Argument::Metres => "--metres".to_owned(),
        Argument::Grid => "--grid FILE".to_owned(),
        Argument::World => "--world FILE".to_owned(),
    }
}

/// Python takes the legend's entries together, as one dict.
fn keywords(arguments: &[Argument]) -> String {
    // A JSON string is a Python string too.
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let (mut keywords, mut entries) = (Vec::new(), Vec::new());
    for argument in arguments {
        keywords.push(match argument {
            Argument::Legend(symbol, meaning) => {
                let key =
                    (symbol.parse::<i64>()).map_or_else(|_| string(symbol), |n| n.to_string());
                entries.push(format!("{key}: {}", string(meaning)));
                continue;
            }
            Argument::SkipRows(count) => format!("skip_rows={count}"),
            Argument::SkipColumns(count) => format!("skip_columns={count}"),
            Argument::Decimal(mark) => format!("decimal=\"{mark}\""),
            Argument::Layer(name) => format!("layer={}", string(name)),
            Argument::Map(name) => format!("map={}", string(name)),
            Argument::Within => "within=((row, col), (row, col))".to_owned(),
            Argument::Metres => "metres=True".to_owned(),
            Argument::Grid => "file=FILE".to_owned(),
            Argument::World => "world=FILE".to_owned(),
        });
    }
    if !entries.is_empty() {
        keywords.push(format!("legend={{{}}}", entries.join(", ")));
    }
    keywords.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_refusal_is_worded_for_a_shell_and_for_python() {
        let refusal = Invalid::new("unclear")
            .with_remedy([Argument::free(-1), Argument::wall("other")], "if so")
            .with_remedy([Argument::Layer("Bo's walls".into())], "")
            .with_remedy([Argument::SkipRows(1), Argument::wall("#")], "");
        assert_eq!(
            Syntax::Flags.describe(&refusal),
            r"unclear. Add --legend=-1=free --legend other=wall if so, or --layer 'Bo'\''s walls' or --skip-rows 1 --legend '#=wall'"
        );
        assert_eq!(
            Syntax::Python.describe(&refusal),
            r##"unclear. Pass legend={-1: "free", "other": "wall"} if so, or layer="Bo's walls" or skip_rows=1, legend={"#": "wall"}"##
        );
    }
}
