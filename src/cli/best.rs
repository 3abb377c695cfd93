//! `gridwright lineup best` and `gridwright connect4 best`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::words;
use gridwright_engine::Engine;
use gridwright_rules::{Level, Play, Save, Variant};
use gridwright_store::replace::FileKind;
use serde::Serialize;

use super::flags::play::EffortFlags;
use super::flags::position::{IfAbsent, PositionFlags};
use super::flags::rules::RulesFlags;
use crate::output::{ForceFlag, say, say_json};

/// Print the play that the computer would make
///
/// Without a position, it answers for the empty grid.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup best O4,O5,O3 --time-ms 200
  gridwright connect4 best 4,4,3 --json")]
pub struct BestArgs {
    #[command(flatten)]
    position: PositionFlags,
    /// The level: 1 to 12, or random, easy, medium, hard or best
    #[arg(long, default_value_t = Level::Best, value_parser = super::flags::level::level::<Level>(&[]), hide_possible_values = true)]
    level: Level,
    #[command(flatten)]
    effort: EffortFlags,
    /// Make the choice among equal plays repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the play and what the search found, as JSON
    #[arg(long)]
    json: bool,
    /// Save the game as it stands in the position
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

#[derive(Serialize)]
struct Answer {
    play: String,
    score: i32,
    proved: bool,
    /// Present only if the score is a lower bound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bound: bool,
    value: String,
    depth: u32,
    nodes: u64,
    line: Vec<String>,
}

impl BestArgs {
    /// Chooses a play, under the rules that the flags and the position give.
    pub fn run(self, variant: Variant, rules: &RulesFlags) -> Result<()> {
        let input = self.position.input(IfAbsent::ReadNothing);
        let check = |path| self.force.output_file(path, FileKind::Save, input);
        let file = self.save.as_deref().map(check).transpose()?;
        let (game, rest) = self.position.read(variant, rules, IfAbsent::ReadNothing)?;
        rest?;
        if let Some(mut file) = file {
            file.write(Save::new(game.clone(), None).to_json())?;
        }
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let mut engine = Engine::new(self.effort.effort());
        let Some(choice) =
            engine.choose(game.position(), self.level, seed, &AtomicBool::new(false))
        else {
            let result = words::status(game.position());
            return Err(bad_input(format_args!(
                "the game is over, so there is no play to make. {result}"
            )));
        };
        if !self.json {
            return say(variant.notation(choice.play));
        }
        say_json(&Answer {
            play: choice.play.to_string(),
            score: choice.score,
            proved: choice.value.is_proved(),
            bound: choice.is_bound,
            value: choice.value_in_words(),
            depth: choice.depth,
            nodes: choice.nodes,
            line: choice.line.iter().map(Play::to_string).collect(),
        })
    }
}
