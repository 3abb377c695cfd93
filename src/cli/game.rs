//! `gridwright lineup` and `gridwright connect4`, which differ only in their rules.

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_rules::Variant;

use super::flags::play::PlayFlags;
use super::flags::rules::RulesFlags;
use super::front_end::open_board;
use crate::options::DisplayOptions;

/// The arguments of either game.
#[derive(Args, Default)]
pub struct GameArgs {
    #[command(subcommand)]
    command: Option<GameCommand>,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    play: PlayFlags,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
}

#[derive(Subcommand)]
enum GameCommand {
    Test(super::test::TestArgs),
    Best(super::best::BestArgs),
    #[command(alias = "analyse")]
    Analyze(super::analyze::AnalyzeArgs),
    Learn(super::learn::LearnArgs),
    Train(super::train::TrainArgs),
    Puzzles(super::puzzles::PuzzlesArgs),
    Match(super::matches::MatchArgs),
    Engine(super::engine::EngineArgs),
}

impl GameArgs {
    /// Plays the game, or runs one of its subcommands.
    pub fn run(self, variant: Variant) -> Result<()> {
        let Some(command) = self.command else {
            let display = DisplayOptions::new(self.ascii, self.play.no_animation);
            let options = self.play.options(variant, &self.rules)?;
            return open_board(self.play.tui, display, options);
        };
        if self.play != PlayFlags::default() {
            return Err(bad_input("put the flags after the subcommand's name"));
        }
        match command {
            GameCommand::Test(args) => args.run(variant, &self.rules, self.ascii),
            GameCommand::Best(args) => args.run(variant, &self.rules),
            GameCommand::Analyze(args) => args.run(variant, &self.rules, self.ascii),
            GameCommand::Learn(_) if self.rules != RulesFlags::default() => Err(bad_input(
                "each lesson has its own rules, so no flag can set them",
            )),
            GameCommand::Learn(args) => args.run(variant, self.ascii),
            GameCommand::Train(args) => args.run(variant, &self.rules, self.ascii),
            GameCommand::Puzzles(args) => args.run(self.rules.rules(variant)?, self.ascii),
            GameCommand::Engine(args) => args.run(variant, &self.rules),
            GameCommand::Match(args) => args.run(self.rules.rules(variant)?),
        }
    }
}
