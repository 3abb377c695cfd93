//! The rules of a game, as its help pages begin.

use gridwright_app::words;
use gridwright_rules::Rules;
use ratatui::text::Line;

use crate::tui::widgets::help::{entry, heading};

/// The goal, and what each special disc does.
pub fn rules_help(rules: Rules) -> Vec<Line<'static>> {
    let mut lines = vec![
        heading("Rules"),
        words::goal(rules).into(),
        words::judging(rules).into(),
    ];
    let specials = rules.specials().iter();
    lines.extend(specials.map(|disc| entry(disc.name(), words::effect(disc))));
    lines.push(Line::default());
    lines
}
