//! The flags of a game that people play, and of the engine's effort.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use gridwright_app::fault::bad_input;
use gridwright_app::rating::LevelChoice;
use gridwright_app::target::Target;
use gridwright_app::words;
use gridwright_engine::Effort;
use gridwright_rules::{Clock, Computer, Details, Game, Level, Player, TimeControl, Variant};
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::saves::{self, SaveFiles};
use gridwright_store::write::same_file;

use super::level::level;
use super::position::PositionFlags;
use super::rules::RulesFlags;
use crate::options::{GameOptions, history};
use crate::output::ForceFlag;
use crate::parallel::ThreadsFlag;

const HOUR_MS: u64 = 3_600_000;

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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols", "position"])]
    load: Option<PathBuf>,
    /// Start from a position: plays such as 4,4,5, a board with / between its rows, or - to read it from standard input
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
    /// Count the columns of --position from 0
    #[arg(long, requires = "position")]
    zero_based: bool,
    /// Save the game as it stands on exit
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    /// Who plays [default: hvh, or hvc with --level or --first]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
    /// The computer's level: 1 to 12, or random (1), easy (3), medium (6), hard (9), best (12), or auto to suit your rating [default: random, but auto with --tui]
    #[arg(long, value_parser = level::<LevelChoice>(&["auto"]), hide_possible_values = true)]
    level: Option<LevelChoice>,
    /// Who starts against the computer, and so is Player 1 [default: human]
    #[arg(long, ignore_case = true, value_name = "WHO")]
    first: Option<First>,
    /// Play with clocks: each player's minutes, and the seconds that each play adds, such as 3+2
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,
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
    pub no_animation: bool,
}

impl PlayFlags {
    /// How the game starts. It has no target yet if the flags leave the set-up to questions.
    pub fn options(&self, variant: Variant, rules: &RulesFlags) -> Result<GameOptions> {
        if self.mode == Some(Mode::Hvh) && (self.level.is_some() || self.first.is_some()) {
            return Err(bad_input(
                "--level and --first are for a game against the computer: leave them out, or give --mode hvc",
            ));
        }
        if self.load.is_some() && *rules != RulesFlags::default() {
            return Err(bad_input(
                "--load cannot be used with --specials or --win: a save has its own rules",
            ));
        }
        let load = |file| saves::load_as(file, variant);
        let loaded = self.load.as_deref().map(load).transpose()?;
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let saved = loaded.as_ref().and_then(|save| save.computer);
        let level = match (self.level, saved) {
            (Some(level), _) => level,
            (None, Some(computer)) => computer.level.into(),
            (None, None) if self.tui => LevelChoice::Auto,
            (None, None) => Level::default().into(),
        };
        let computer = self.computer(saved, seed, || history().level(level, variant));
        let names_players = self.mode.is_some() || self.level.is_some() || self.first.is_some();
        let is_auto = computer.is_some() && level == LevelChoice::Auto;
        let clock = self.clock.map(Clock::new);
        let new_game = |game| {
            let mut details = Details::default();
            (details.clock, details.auto_level) = (clock, is_auto);
            Target::new_game(game, computer, details)
        };
        let target = if let Some(mut save) = loaded {
            (save.computer, save.details.auto_level) = (computer, is_auto);
            save.details.clock = clock.or(save.details.clock);
            Some(Target::loaded(save))
        } else if let Some(position) = &self.position {
            Some(new_game(self.start(position, variant, rules)?))
        } else if names_players || clock.is_some() || *rules != RulesFlags::default() {
            Some(new_game(Game::new(rules.rules(variant)?)))
        } else {
            None
        };
        let exit_file = self.save.as_deref().map(|path| match &self.load {
            Some(own) if same_file(path, own) => {
                let mut file = OutputFile::new(path, FileKind::Save, self.force.force);
                file.allow();
                file.check().map(|()| file)
            }
            _ => self.force.output_file(path, FileKind::Save, None),
        });
        let mut files = SaveFiles::saving_to(exit_file.transpose()?);
        self.load.iter().for_each(|file| files.loaded_from(file));
        Ok(GameOptions {
            variant,
            target,
            seed,
            effort: self.effort.effort(),
            files,
            file_name: None,
        })
    }

    /// The game of `--position`, which must not be over.
    fn start(&self, position: &str, variant: Variant, rules: &RulesFlags) -> Result<Game> {
        let position = PositionFlags::given(position, self.zero_based);
        let game = position.game_for_keyboard(variant, rules)?;
        match game.position().next_player() {
            Some(_) => Ok(game),
            None => Err(bad_input(format_args!(
                "the game is over in that position. {}",
                words::status(game.position())
            ))),
        }
    }

    /// The computer that the flags ask for. What they leave open stays as it was saved.
    fn computer(
        &self,
        saved: Option<Computer>,
        seed: u64,
        level: impl FnOnce() -> Level,
    ) -> Option<Computer> {
        let described = self.level.is_some() || self.first.is_some();
        match self.mode {
            Some(Mode::Hvh) => return None,
            None if !described && saved.is_none() => return None,
            _ => {}
        }
        let level = level();
        let before = saved.unwrap_or(Computer::new(Player::Two, level, seed));
        let side = self.first.map_or(before.side, |first| match first {
            First::Computer => Player::One,
            First::Human => Player::Two,
        });
        Some(Computer::new(side, level, self.seed.unwrap_or(before.seed)))
    }
}
