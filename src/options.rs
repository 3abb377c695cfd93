//! What the flags tell both terminal front ends.

use std::path::PathBuf;

use clap::Args;
use gridwright_app::history::History;
use gridwright_app::target::Target;
use gridwright_engine::Effort;
use gridwright_rules::Variant;
use gridwright_store::folder::StateFolder;
use gridwright_store::saves::SaveFiles;

use crate::output::on_terminal;

/// How to draw.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct DisplayOptions {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Show each play at once, without pauses or animation
    #[arg(long)]
    pub no_animation: bool,
}

impl DisplayOptions {
    pub fn new(ascii: bool, no_animation: bool) -> Self {
        Self {
            ascii,
            no_animation,
        }
    }
}

/// The board to open.
pub struct GameOptions {
    pub variant: Variant,
    /// The board, unless the front end is to ask for a game's set-up.
    pub target: Option<Target>,
    /// The seed of a computer that the set-up asks for.
    pub seed: u64,
    pub effort: Effort,
    /// The files that it may be saved to, and the name that a save is offered under.
    pub files: SaveFiles,
    pub file_name: Option<PathBuf>,
}

impl GameOptions {
    pub fn new(variant: Variant, target: Option<Target>) -> Self {
        Self {
            variant,
            target,
            seed: crate::seed::fresh(),
            effort: Effort::default(),
            files: SaveFiles::default(),
            file_name: None,
        }
    }
}

/// The user's history. Only a person at a terminal adds to it.
pub fn history() -> History {
    History::new(StateFolder::of_user()).recording(on_terminal())
}
