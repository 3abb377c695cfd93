//! What a front end is told about the game to start.

use std::path::PathBuf;

use gridwright_engine::Effort;
use gridwright_rules::Variant;

use super::controller::Controller;
use crate::looks::Looks;

/// The game to start, and how to show it.
pub struct Launch {
    pub variant: Variant,
    /// The game, unless the front end is to ask for its set-up.
    pub controller: Option<Controller>,
    /// The seed of a computer that the set-up asks for.
    pub seed: u64,
    pub effort: Effort,
    pub save_on_exit: Option<PathBuf>,
    pub looks: Looks,
}

impl Launch {
    /// A game of which nothing is settled yet.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            controller: None,
            seed: crate::seed::fresh(),
            effort: Effort::default(),
            save_on_exit: None,
            looks: Looks::default(),
        }
    }
}
