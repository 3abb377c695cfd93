//! What every front end says about a game.

use std::path::Path;

use gridwright_engine::Value;
use gridwright_rules::{
    Disc, Level, Line, Play, Player, Position, Rules, Save, Specials, Status, Turn, Variant,
};

use super::{Controller, Outcome, Played, Score, Seat};
use crate::text::sentence;

/// A play as it is typed in this game: `O4` in LineUp, `4` in Connect 4.
pub fn play(variant: Variant, play: Play) -> String {
    match variant {
        Variant::Connect4 => play.column.to_string(),
        _ => play.to_string(),
    }
}

/// Plays as they are typed in this game, with commas between them.
pub fn plays(variant: Variant, plays: impl IntoIterator<Item = Play>) -> String {
    let plays: Vec<String> = plays.into_iter().map(|p| play(variant, p)).collect();
    plays.join(", ")
}

/// A play where a bare number would be unclear: `O4` in LineUp, `column 4` in Connect 4.
pub fn named_play(variant: Variant, play: Play) -> String {
    match variant {
        Variant::Connect4 => format!("column {}", play.column),
        _ => play.to_string(),
    }
}

/// Whose turn it is in a game, or its result. Unlike [`status`], it knows of a resignation.
pub fn standing(controller: &Controller) -> String {
    match controller.resigned() {
        Some(loser) => format!("{loser} resigned. {} wins!", loser.opponent()),
        None => status(controller.position()),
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

/// What the game calls an even result.
pub fn tie(variant: Variant) -> &'static str {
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

/// A value for a narrow list: as [`value`], but an estimate is only "better", "even" or "worse".
pub fn brief_value(variant: Variant, worth: Value) -> String {
    match worth {
        Value::Estimate(200..) => "much better".to_owned(),
        Value::Estimate(50..) => "better".to_owned(),
        Value::Estimate(-49..) => "even".to_owned(),
        Value::Estimate(-199..) => "worse".to_owned(),
        Value::Estimate(_) => "much worse".to_owned(),
        proved => value(variant, proved),
    }
}

/// A sentence on what a play is worth. An estimate judges the position after the play, and must
/// not read as a judgement of the play itself.
pub fn play_value(variant: Variant, play: Play, worth: Value) -> String {
    let (play, said) = (named_play(variant, play), value(variant, worth));
    match worth.is_proved() {
        true => sentence(format_args!("{play} {said}")),
        false => format!("After {play} your position {said}."),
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
pub fn score(variant: Variant, Score { wins, ties }: Score) -> String {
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
    let list = |turns: &[Turn]| plays(variant, turns.iter().map(|turn| turn.play));
    match outcome {
        Outcome::Played(made) => played(variant, made),
        Outcome::Undone(turns) if turns.is_empty() => "Took back the resignation.".to_owned(),
        Outcome::Undone(turns) => format!("Took back {}.", list(turns)),
        Outcome::Redone(turns) => format!("Played {} again.", list(turns)),
        Outcome::TakeBackAsked(side) => format!("{side} asks to take back their last play."),
        Outcome::TakeBackRefused(side) => format!("{side} refused the take-back."),
        Outcome::Resigned(side) => format!("{side} resigned."),
        Outcome::Hint(hint) => format!("Hint: {}", hint.reason),
    }
}

/// That a game was written to a file.
pub fn saved(file: &Path) -> String {
    format!("Saved to {}.", file.display())
}

/// That a game was read from a file.
pub fn loaded(file: &Path) -> String {
    format!("Loaded {}.", file.display())
}

/// What a special disc would do in a turn that has been tried on a copy of the position. There is
/// nothing to say of an ordinary disc.
pub fn forecast(turn: &Turn) -> Option<String> {
    let first = turn.steps.first()?;
    let discs = |count: usize| format!("{count} disc{}", if count == 1 { "" } else { "s" });
    Some(match (turn.play.disc, first.moved.first()) {
        (Disc::Boring, _) => format!("Boring here sends back {}.", discs(first.removed.len())),
        (Disc::Magnetic, Some(lift)) => {
            format!("The magnet lifts your disc to row {}.", lift.to.row)
        }
        (Disc::Magnetic, None) => "The magnet lifts nothing here.".to_owned(),
        (Disc::Exploding, _) => {
            let others = discs(first.removed.len() - 1);
            format!("Exploding here destroys itself and {others}.")
        }
        _ => return None,
    })
}

/// Who plays a side, as the person here would say it. Two people at one screen need no label.
pub fn seat(controller: &Controller, side: Player) -> &'static str {
    let seats = controller.seats();
    match seats[side.index()] {
        Seat::Here if seats == [Seat::Here; 2] => "",
        Seat::Here => "you",
        Seat::Elsewhere => "friend",
        Seat::Level(..) => "computer",
        Seat::Program => "program",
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
