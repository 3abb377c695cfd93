//! `gridwright lineup engine` and `gridwright connect4 engine`.

use anyhow::Result;
use clap::Args;
use gridwright_app::notation::Reader;
use gridwright_rules::{Level, Variant};
use gridwright_store::read::Lines;

use super::flags::level::level;
use super::flags::play::EffortFlags;
use super::flags::rules::RulesFlags;
use crate::output::say;
use crate::ugi::{self, Settings};

/// Be an engine for another program, speaking UGI on standard input and output
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 engine
  printf 'position startpos moves O4\\ngo movetime 100\\n' | gridwright lineup engine")]
pub struct EngineArgs {
    /// The level, until setoption changes it: 1 to 12, random, easy, medium, hard or best
    #[arg(long, default_value_t = Level::Best, value_parser = level::<Level>(&[]), hide_possible_values = true)]
    level: Level,
    #[command(flatten)]
    effort: EffortFlags,
    /// Make the choice among equal plays repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl EngineArgs {
    /// Answers standard input until `quit` or its end.
    pub fn run(self, variant: Variant, rules: &RulesFlags) -> Result<()> {
        // Bad flags are refused here, before a client waits for an answer.
        rules.rules(variant)?;
        let settings = Settings {
            reader: Reader::under(rules.partial(variant)),
            level: self.level,
            effort: self.effort.effort(),
            seed: self.seed.unwrap_or_else(crate::seed::fresh),
            keeps_seed: self.seed.is_some(),
        };
        ugi::serve(settings, Lines::stdin(), |line| say(line))
    }
}
