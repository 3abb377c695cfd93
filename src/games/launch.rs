//! What a front end is told about the game to start.

use gridwright_app::games::Controller;
use gridwright_engine::Effort;
use gridwright_rules::Variant;
use gridwright_store::saves::Keeper;

use crate::looks::Looks;

/// The game to start, and how to show it.
pub struct Launch {
    pub variant: Variant,
    /// The game, unless the front end is to ask for its set-up.
    pub controller: Option<Controller>,
    /// The seed of a computer that the set-up asks for.
    pub seed: u64,
    pub effort: Effort,
    /// The game's files: the one that it came from, and the one for `--save`.
    pub keeper: Keeper,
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
            keeper: Keeper::default(),
            looks: Looks::default(),
        }
    }
}
