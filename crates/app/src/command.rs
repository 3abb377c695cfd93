//! All that a user can ask of a board, in whichever front end.

use gridwright_rules::{Column, Disc, Play, Player, Rules};
use serde::{Deserialize, Serialize};

/// A place in the tree of an analysis: the start, or the position after one play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub(crate) usize);

/// A command. Each controller carries out those that its view offers, and refuses the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    /// Makes a play for the side whose turn it is.
    Play {
        /// The disc and the column.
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
    /// Tries again: a reviewed play against the computer, or a puzzle.
    Retry,
    /// Sets the wins and defences that the player missed in this game as puzzles.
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
        side: Option<Player>,
    },
    /// Takes the top disc off a column in the editor.
    RemoveTop {
        /// The column.
        column: Column,
    },
    /// Changes a hand in the editor.
    Hand {
        /// Whose hand.
        side: Player,
        /// The kind of disc.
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
}
