//! `gridwright lineup test` and `gridwright connect4 test`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::json;
use gridwright_rules::{Save, Variant};
use gridwright_store::replace::FileKind;

use super::flags::position::{IfAbsent, PositionFlags};
use super::flags::rules::RulesFlags;
use crate::cli::prompts::games::Printer;
use crate::output::{ForceFlag, say_json};

/// Make a list of plays, and show each with its frames
///
/// Without a position, it reads one from standard input.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup test O4,O5,O3,O6,O2,O5,O4,O5,E4,M5,B4
  gridwright connect4 test 4,4,3 --json")]
pub struct TestArgs {
    #[command(flatten)]
    position: PositionFlags,
    /// Print only the final state, as JSON
    #[arg(long)]
    json: bool,
    /// Save the game as it stands after the plays
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

impl TestArgs {
    /// Makes the plays, under the rules that the flags and the position give.
    pub fn run(self, variant: Variant, rules: &RulesFlags, ascii: bool) -> Result<()> {
        let input = self.position.input(IfAbsent::Ask);
        let check = |path| self.force.output_file(path, FileKind::Save, input);
        let file = self.save.as_deref().map(check).transpose()?;
        let (game, rest) = self.position.read(variant, rules, IfAbsent::Ask)?;
        let save = Save::new(game, None);
        // A failure to print is kept for last, so that the game is still saved.
        let shown = match (self.json, rest.is_ok()) {
            (true, true) => say_json(&json::state(&save)),
            (true, false) => Ok(()),
            (false, is_whole) => Printer::new(variant, ascii).test(&save.game, is_whole),
        };
        rest?;
        if let Some(mut file) = file {
            file.write(save.to_json())?;
        }
        shown
    }
}
