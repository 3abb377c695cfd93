//! All that a user can ask of a board, in whichever front end.

use gridwright_rules::{Column, Disc, Play, Player, Rules};
use serde::{Deserialize, Serialize};

use crate::map::MapRequest;
use crate::secret::Secret;

/// A place in the tree of an analysis: the start, or the position after one play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeId(pub(crate) usize);

/// Something that happens between friends only if both agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Offer {
    /// The last play of the person who asks is taken back, with any reply to it.
    TakeBack,
    /// Another game is played, in which the other person starts.
    Rematch,
}

/// A command. Each controller carries out those that its view offers, and refuses the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Command {
    /// Makes a play for the side whose turn it is.
    Play {
        /// The disc and the column.
        #[cfg_attr(test, ts(type = "string"))]
        play: Play,
    },
    /// Catches up with the time, and with what other programs have stored.
    Refresh,
    /// Says that nobody is looking any more, which stops the clocks until the next command.
    Close,
    /// Takes back the player's last play, or the last change to an analysis.
    Undo,
    /// Takes back an undo.
    Redo,
    /// Asks for a hint.
    Hint,
    /// Shows or hides the value of every play.
    Values {
        /// Whether to show them.
        on: bool,
    },
    /// Stops waiting for a hint or a review, or leaves the position editor without its changes.
    Cancel,
    /// Gives up the game.
    Resign,
    /// Starts the next game. If the players can be told apart, the other one starts.
    Rematch,
    /// Starts the next game on the same sides.
    NextGame {
        /// Its rules.
        #[cfg_attr(test, ts(type = "Rules"))]
        rules: Rules,
    },
    /// Has the plays judged.
    Review,
    /// Opens the analysis board.
    Analyze,
    /// Asks for a save.
    Download,
    /// Goes back to where the user came from.
    Leave,

    /// Takes the free seat of a friend game.
    Join {
        /// The guest's name, which may be empty.
        name: String,
        /// The token by which the guest is known from then on.
        seat: Secret,
    },
    /// Takes the guest's seat from whoever has it.
    FreeSeat,
    /// Makes an offer to a friend.
    Offer {
        /// What is offered.
        offer: Offer,
    },
    /// Answers a friend's offer.
    Answer {
        /// What was offered.
        offer: Offer,
        /// Whether it is accepted.
        agrees: bool,
    },

    /// Goes to the start.
    Start,
    /// Goes back one play.
    Back,
    /// Goes forward one play in this line, or in a puzzle's solution or refutation.
    Forward,
    /// Goes to the end of this line.
    End,
    /// Goes to one of the view's moves.
    GoTo {
        /// The position after that move.
        node: NodeId,
    },
    /// Goes to a position of the main line, or to its end.
    MainLine {
        /// How many plays lead to it.
        plays: usize,
    },
    /// Goes to the next alternative at the nearest branching.
    NextVariation,
    /// Goes to the alternative before it.
    PreviousVariation,
    /// Makes the best play that the engine has found.
    PlayBest,
    /// Makes this line the main line.
    Promote,
    /// Deletes the play in view, and all that follows it.
    Delete,
    /// Goes to the player's own play that gave away most.
    LargestSwing,
    /// Goes to the marked play before this one.
    PreviousMistake,
    /// Goes to the next marked play.
    NextMistake,
    /// Adds the line that was better than the play in view, and makes its first play.
    BetterLine,
    /// Makes the next play of the line that shows why the play in view was marked. At its end,
    /// goes back to that play.
    ReasonLine,
    /// Opens the lesson on the reason for the play in view, or on a puzzle's theme.
    Lesson,
    /// Tries again: a reviewed play against the computer, or a puzzle.
    Retry,
    /// Sets the wins and defences that the player missed in this game as puzzles, or puzzles on
    /// the theme of a lesson.
    Practise,
    /// Starts a game against the computer from the position in view.
    PlayOn,
    /// Shows a position.
    Paste {
        /// The position, in any notation.
        text: String,
    },

    /// Opens the position editor.
    Edit,
    /// Chooses whose disc a play adds in the editor.
    Brush {
        /// With no side, a play removes the top disc.
        #[cfg_attr(test, ts(type = "Side | null"))]
        side: Option<Player>,
    },
    /// Takes the top disc off a column in the editor.
    RemoveTop {
        /// The column.
        #[cfg_attr(test, ts(type = "number"))]
        column: Column,
    },
    /// Changes a hand in the editor.
    Hand {
        /// Whose hand.
        #[cfg_attr(test, ts(type = "Side"))]
        side: Player,
        /// The kind of disc.
        #[cfg_attr(test, ts(type = "string"))]
        disc: Disc,
        /// How many of them it is to hold.
        count: usize,
    },
    /// Gives the turn to the other side in the editor, where the counts leave that open.
    SwapTurn,
    /// Empties the grid in the editor.
    Clear,
    /// Analyses the position in the editor.
    Finish,

    /// Gives up a puzzle, and shows its solution.
    Solution,
    /// Goes on to another puzzle.
    Next,

    /// Asks something of Safepath's editor on the page.
    Map {
        /// What is asked.
        request: MapRequest,
    },
}
