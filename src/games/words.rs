//! What both front ends say about a game.

use gridwright_engine::Value;
use gridwright_rules::{
    Disc, Level, Line, Play, Player, Position, Rules, Save, Specials, Status, Turn, Variant,
};

use super::controller::{Outcome, Played, Tally};

/// A play as it is typed in this game: `O4` in LineUp, `4` in Connect 4.
pub fn play(variant: Variant, play: Play) -> String {
    match variant {
        Variant::Connect4 => play.column.to_string(),
        _ => play.to_string(),
    }
}

/// Whose turn it is, or the result in the words that scripts look for.
pub fn status(position: &Position) -> String {
    match position.status() {
        Status::Next(player) => format!("{player}'s turn"),
        Status::Won(player) => format!("{player} wins!"),
        Status::Tie => format!("The game is a {}.", tie(position.rules().variant())),
    }
}

fn tie(variant: Variant) -> &'static str {
    match variant {
        Variant::Connect4 => "draw",
        _ => "tie",
    }
}

/// What a play is worth, such as "wins in 7".
pub fn value(variant: Variant, value: Value) -> String {
    match value {
        Value::Tie => format!("{}s", tie(variant)),
        _ => value.to_string(),
    }
}

/// The cells of a winning line.
pub fn line(line: &Line) -> String {
    let cells = line.cells.iter();
    let cells: Vec<String> = cells.map(|c| format!("({},{})", c.column, c.row)).collect();
    format!(
        "{}'s line, as (column,row): {}",
        line.player,
        cells.join(" ")
    )
}

/// The score of the games so far.
pub fn tally(variant: Variant, Tally { wins, ties }: Tally) -> String {
    let ([one, two], tie) = (wins, tie(variant));
    format!("Score: Player 1: {one}, Player 2: {two}, {tie}s: {ties}")
}

/// Who played what.
pub fn played(variant: Variant, played: &Played) -> String {
    let Turn { player, .. } = played.turn;
    let Play { disc, column } = played.turn.play;
    let who = match played.by_computer {
        true => format!("The computer ({player})"),
        false => player.to_string(),
    };
    match variant {
        Variant::Connect4 => format!("{who} plays column {column}."),
        _ => format!(
            "{who} plays {}: {disc} disc, column {column}.",
            played.turn.play
        ),
    }
}

/// Why a player has two turns running.
pub fn goes_again(player: Player) -> String {
    let opponent = player.opponent();
    format!("{opponent} has no discs left, so {player} goes again.")
}

/// What a command did.
pub fn outcome(variant: Variant, outcome: &Outcome) -> String {
    let list = |turns: &[Turn]| {
        let plays: Vec<String> = turns.iter().map(|turn| play(variant, turn.play)).collect();
        plays.join(", ")
    };
    match outcome {
        Outcome::Played(made) => played(variant, made),
        Outcome::Undone(turns) => format!("Took back {}.", list(turns)),
        Outcome::Redone(turns) => format!("Played {} again.", list(turns)),
        Outcome::Saved(file) => format!("Saved to {}.", file.display()),
        Outcome::Loaded(file) => format!("Loaded {}.", file.display()),
    }
}

/// A game and its players, in a few words.
pub fn title(save: &Save) -> String {
    let rules = save.game.rules();
    let players = match save.computer {
        Some(computer) => format!("against the computer ({})", computer.level),
        None => "for two".to_owned(),
    };
    format!(
        "{} {}x{} {players}",
        rules.variant(),
        rules.rows(),
        rules.cols()
    )
}

/// The game, its size and how to win.
pub fn goal(rules: Rules) -> String {
    format!(
        "{} on {} rows by {} columns: {} in a line win, level, upright or diagonal.",
        rules.variant(),
        rules.rows(),
        rules.cols(),
        rules.win_length(),
    )
}

/// A warning, if the line is longer than the grid is tall.
pub fn awkward_line(rules: Rules) -> Option<String> {
    let (length, rows, cols) = (rules.win_length(), rules.rows(), rules.cols());
    let fit = match (length <= rows, length <= cols) {
        (true, _) => return None,
        (false, true) => "fits only level",
        (false, false) => "does not fit at all, so nobody can win,",
    };
    Some(format!(
        "a line of {length} {fit} on {rows} rows by {cols} columns"
    ))
}

/// What a kind of disc does.
pub fn effect(disc: Disc) -> &'static str {
    match disc {
        Disc::Boring => "sends the discs below it back to their owners; ends on row 1",
        Disc::Magnetic => "lifts your nearest disc below it by one cell",
        Disc::Exploding => "destroys itself and the discs around it; those above fall",
        _ => "lands on the lowest free cell and stays there",
    }
}

/// The caption of each frame of a play.
pub fn captions(disc: Disc) -> &'static [&'static str] {
    match disc {
        Disc::Boring => &["The disc lands:", "It bores down to row 1:"],
        Disc::Magnetic => &["The disc lands:", "After the lift:"],
        Disc::Exploding => &["The disc lands:", "It explodes:", "After the fall:"],
        _ => &[],
    }
}

/// How a game is judged, beyond the first line winning.
pub fn judging(rules: Rules) -> &'static str {
    match (rules.variant(), rules.specials()) {
        (Variant::Connect4, _) => "A full grid without a line is a draw.",
        (_, Specials::NONE) => "A full grid, or two empty hands, is a tie.",
        _ => {
            "A line wins for its owner, whoever made the play. A line each, a full grid or two \
             empty hands is a tie. A player with no discs is skipped."
        }
    }
}

/// How a level plays.
pub fn level(level: Level) -> &'static str {
    match level {
        Level::Random => "takes a win on the spot, or else plays anything",
        Level::Easy => "makes a beginner's mistakes",
        Level::Medium => "looks a few plays ahead",
        Level::Hard => "a strong amateur",
        _ => "as well as it can; perfect in 6x7 Connect 4",
    }
}
