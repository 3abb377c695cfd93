//! What the flags tell both terminal front ends.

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

/// The board to open, and how to show it.
pub struct GameOptions {
    pub variant: Variant,
    /// The board, unless the front end is to ask for a game's set-up.
    pub target: Option<Target>,
    /// The seed of a computer that the set-up asks for.
    pub seed: u64,
    pub effort: Effort,
    /// The file that it came from, and the one for `--save`.
    pub files: SaveFiles,
    pub display: DisplayOptions,
}

impl GameOptions {
    pub fn new(variant: Variant, target: Option<Target>, display: DisplayOptions) -> Self {
        Self {
            variant,
            target,
            seed: crate::seed::fresh(),
            effort: Effort::default(),
            files: SaveFiles::default(),
            display,
        }
    }
}

/// The user's history. Only a person at a terminal adds to it.
pub fn history() -> History {
    History::new(StateFolder::of_user()).recording(on_terminal())
}
