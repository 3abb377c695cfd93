//! The flags that choose a game's rules.

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::notation::PartialRules;
use gridwright_app::words;
use gridwright_rules::{Rules, Specials, Variant};

use crate::output::note;

/// The grid, the line and the discs.
#[derive(Args, Default, PartialEq)]
pub struct RulesFlags {
    /// Rows of the grid, 6 to 64 [default: 6]
    #[arg(long, global = true, value_name = "R")]
    pub(super) rows: Option<usize>,
    /// Columns of the grid, 7 to 64 [default: 7]
    #[arg(long, global = true, value_name = "C")]
    pub(super) cols: Option<usize>,
    /// Special discs in play: none, or some of boring,magnetic,exploding [default: all three]
    #[arg(long, global = true, value_name = "KINDS")]
    specials: Option<Specials>,
    /// Discs in a winning line, from 4 to the columns [default: rows x cols / 10]
    #[arg(long, global = true, value_name = "N")]
    win: Option<usize>,
}

impl RulesFlags {
    /// The rules that the flags give, with a warning if their line hardly fits.
    pub fn rules(&self, variant: Variant) -> Result<Rules> {
        let rules = self.partial(variant).rules().map_err(bad_input)?;
        warn_of_awkward_line(rules);
        Ok(rules)
    }

    /// The flags as they are given, for a position that may have a size of its own.
    pub fn partial(&self, variant: Variant) -> PartialRules {
        PartialRules::new(variant, (self.rows, self.cols), self.specials, self.win)
    }
}

/// Warns if the line fits the grid only level, or not at all.
pub fn warn_of_awkward_line(rules: Rules) {
    if let Some(warning) = words::awkward_line(rules) {
        note(format_args!("warning: {warning}; --win sets a shorter one"));
    }
}
