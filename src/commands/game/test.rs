//! `gridwright lineup test` and `gridwright connect4 test`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::games::Controller;
use gridwright_app::games::state;
use gridwright_rules::Rules;
use gridwright_store::saves;

use super::flags::plays_from_stdin;
use crate::games::plays;
use crate::output::say;
use crate::prompts::games::Printer;

/// Make a list of plays, and show each with its frames
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup test O4,O5,O3,O6,O2,O5,O4,O5,E4,M5,B4
  gridwright connect4 test 4,4,3 --json")]
pub struct TestArgs {
    /// The plays, with commas between them [default: read from standard input]
    plays: Option<String>,
    /// Print only the final state, as JSON
    #[arg(long)]
    json: bool,
    /// Save the game as it stands after the plays
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl TestArgs {
    /// Makes the plays under these rules.
    pub fn run(self, rules: Rules, ascii: bool) -> Result<()> {
        let list = self.plays.map_or_else(plays_from_stdin, Ok)?;
        let mut controller = Controller::new(rules, None);
        let shown = if self.json {
            plays::replay(&mut controller, &list, |_, _| ())?;
            say(state::to_json(controller.save()))
        } else {
            Printer::new(rules.variant(), ascii).test(&mut controller, &list)?
        };
        if let Some(file) = &self.save {
            saves::store(file, controller.save())?;
        }
        shown
    }
}
