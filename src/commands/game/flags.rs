//! The flags that the games' commands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use gridwright_app::fault::bad_input;
use gridwright_app::games::Controller;
use gridwright_app::games::words;
use gridwright_app::notation::PartialRules;
use gridwright_engine::Effort;
use gridwright_rules::{Computer, Level, Player, Rules, Specials, Variant};
use gridwright_store::saves::{self, Keeper};

use crate::games::launch::Launch;
use crate::looks::Looks;
use crate::output::note;
use crate::parallel::ThreadsFlag;

const HOUR_MS: u64 = 3_600_000;

/// The grid, the line and the discs.
#[derive(Args, Default, PartialEq)]
pub struct RulesFlags {
    /// Rows of the grid, 6 to 64 [default: 6]
    #[arg(long, global = true, value_name = "R")]
    rows: Option<usize>,
    /// Columns of the grid, 7 to 64 [default: 7]
    #[arg(long, global = true, value_name = "C")]
    cols: Option<usize>,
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

/// How hard the engine may work.
#[derive(Args, Default, PartialEq)]
pub struct EffortFlags {
    /// Time to think about one play at level best, in milliseconds, up to an hour [default: 1000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=HOUR_MS))]
    time_ms: Option<u64>,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl EffortFlags {
    /// The effort that the flags give.
    pub fn effort(&self) -> Effort {
        let time = Duration::from_millis(self.time_ms.unwrap_or(1000));
        Effort::new(time, self.threads.count())
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Human against human
    Hvh,
    /// Human against computer
    Hvc,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    Human,
    Computer,
}

/// The flags of a game that people play.
#[derive(Args, Default, PartialEq)]
pub struct PlayFlags {
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols", "specials", "win"])]
    load: Option<PathBuf>,
    /// Save the game as it stands on exit
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Who plays [default: hvh, or hvc with --level or --first]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
    /// The computer's level: random, easy, medium, hard or best [default: random]
    #[arg(long)]
    level: Option<Level>,
    /// Who starts against the computer, and so is Player 1 [default: human]
    #[arg(long, ignore_case = true, value_name = "WHO")]
    first: Option<First>,
    /// Make the computer's choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Play on the full screen
    #[arg(long)]
    pub tui: bool,
    /// Show each play at once, without pauses or animation
    #[arg(long)]
    no_animation: bool,
}

impl PlayFlags {
    /// How the game starts. It has no controller yet if the flags leave the set-up to questions.
    pub fn launch(&self, variant: Variant, rules: &RulesFlags, ascii: bool) -> Result<Launch> {
        if let Some(file) = &self.save {
            gridwright_store::write::check_writable(file)?;
        }
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let names_players = self.mode.is_some() || self.level.is_some() || self.first.is_some();
        let controller = if let Some(file) = &self.load {
            let mut save = saves::load_as(file, variant)?;
            save.computer = self.computer(save.computer, seed);
            Some(Controller::resume(save))
        } else if names_players || *rules != RulesFlags::default() {
            let computer = self.computer(None, seed);
            Some(Controller::new(rules.rules(variant)?, computer))
        } else {
            None
        };
        Ok(Launch {
            variant,
            controller,
            seed,
            effort: self.effort.effort(),
            keeper: Keeper::new(self.load.as_deref(), self.save.as_deref()),
            looks: Looks {
                ascii,
                no_animation: self.no_animation,
            },
        })
    }

    /// The computer that the flags ask for. What they leave open stays as it was saved.
    fn computer(&self, saved: Option<Computer>, seed: u64) -> Option<Computer> {
        let described = self.level.is_some() || self.first.is_some();
        match self.mode {
            Some(Mode::Hvh) if described => {
                note("warning: --level and --first do nothing with --mode hvh");
                return None;
            }
            Some(Mode::Hvh) => return None,
            None if !described && saved.is_none() => return None,
            _ => {}
        }
        let level = match self.tui {
            true => Level::Medium,
            false => Level::default(),
        };
        let before = saved.unwrap_or(Computer::new(Player::Two, level, seed));
        let side = self.first.map_or(before.side, |first| match first {
            First::Computer => Player::One,
            First::Human => Player::Two,
        });
        let level = self.level.unwrap_or(before.level);
        Some(Computer::new(side, level, self.seed.unwrap_or(before.seed)))
    }
}
