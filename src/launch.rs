//! What a front end is told about the game to start.

use gridwright_app::games::Controller;
use gridwright_app::study::LevelChoice;
use gridwright_engine::Effort;
use gridwright_rules::Variant;
use gridwright_store::history::History;
use gridwright_store::saves::Keeper;

use crate::looks::Looks;

/// The game to start, and how to show it.
pub struct Launch {
    pub variant: Variant,
    /// The game, unless the front end is to ask for its set-up.
    pub controller: Option<Controller>,
    /// The computer's level as the user chose it.
    pub level: LevelChoice,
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
            level: LevelChoice::Auto,
            seed: crate::seed::fresh(),
            effort: Effort::default(),
            keeper: Keeper::default(),
            looks: Looks::default(),
        }
    }

    /// Gives a new game the level that now suits the player's rating, if they chose `auto`.
    pub fn follow_rating(&self, game: &mut Controller) {
        if self.level == LevelChoice::Auto && game.save().computer.is_some() {
            let history = self
                .keeper
                .history()
                .cloned()
                .unwrap_or_else(History::of_user);
            game.set_level(history.level(self.level, self.variant));
        }
    }
}
