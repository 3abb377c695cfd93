//! What every front end says about a game.

use std::path::Path;

use gridwright_engine::Value;
use gridwright_rules::{
    Disc, Level, Line, Play, Player, Position, Rules, Save, Specials, Status, Turn, Variant,
};

use super::{Controller, Outcome, Played, Score, Seat};
use crate::text::{printable, sentence};

/// What to say when a hint, the values or an undo has cost a game its rating.
pub const NOT_RATED: &str = "With that help, this game is no longer rated.";

/// A play as it is typed in this game: `O4` in LineUp, `4` in Connect 4.
pub fn play(variant: Variant, play: Play) -> String {
    variant.notation(play)
}

/// Plays as they are typed in this game, with commas between them.
pub fn plays(variant: Variant, plays: impl IntoIterator<Item = Play>) -> String {
    let plays: Vec<String> = plays.into_iter().map(|p| play(variant, p)).collect();
    plays.join(", ")
}

/// A play where a bare number would be unclear: `O4` in LineUp, `column 4` in Connect 4.
pub fn named_play(variant: Variant, play: Play) -> String {
    match names_discs(variant) {
        true => play.to_string(),
        false => format!("column {}", play.column),
    }
}

/// Whether a play in this game names its disc.
fn names_discs(variant: Variant) -> bool {
    Rules::standard(variant).specials() != Specials::NONE
}

/// A number of things, such as `1 disc` or `3 discs`.
pub fn count(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A side's name in a game: `Ada` if it was given one, and otherwise `Player 1`.
pub fn side(controller: &Controller, side: Player) -> String {
    let name = controller.save().details.names[side.index()].as_ref();
    name.map_or_else(|| side.to_string(), |name| printable(format!("{name:.40}")))
}

/// Whose turn it is in a game, or its result. Unlike [`status`], it knows of names and of
/// a resignation.
pub fn standing(controller: &Controller) -> String {
    let name = |player: Player| side(controller, player);
    match (controller.status(), controller.resigned()) {
        (_, Some(loser)) => format!("{} resigned. {} wins!", name(loser), name(loser.opponent())),
        (Status::Next(player), _) => format!("{}'s turn", name(player)),
        (Status::Won(player), _) => format!("{} wins!", name(player)),
        (Status::Tie, _) => status(controller.position()),
    }
}

/// Whose turn it is, or the result in the words that scripts look for.
pub fn status(position: &Position) -> String {
    match position.status() {
        Status::Next(player) => format!("{player}'s turn"),
        Status::Won(player) => format!("{player} wins!"),
        Status::Tie => format!("The game is a {}.", position.rules().variant().tie_word()),
    }
}

/// What a play is worth, such as "wins in 7".
pub fn value(variant: Variant, value: Value) -> String {
    match value {
        Value::Tie => format!("{}s", variant.tie_word()),
        _ => value.to_string(),
    }
}

/// A value for a narrow list: as [`value`], but an estimate is only "better", "even" or "worse".
pub fn brief_value(variant: Variant, worth: Value) -> String {
    worth
        .outlook()
        .map_or_else(|| value(variant, worth), str::to_owned)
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
    let ([one, two], tie) = (wins, variant.tie_word());
    format!("Score: Player 1: {one}, Player 2: {two}, {tie}s: {ties}")
}

/// Who played what.
pub fn played(variant: Variant, played: &Played) -> String {
    played_by(variant, played, &played.turn.player.to_string())
}

fn played_by(variant: Variant, played: &Played, name: &str) -> String {
    let play @ Play { disc, column } = played.turn.play;
    let who = match played.by_computer {
        true => format!("The computer ({name})"),
        false => name.to_owned(),
    };
    match names_discs(variant) {
        true => format!("{who} plays {play}: {disc} disc, column {column}."),
        false => format!("{who} plays column {column}."),
    }
}

/// Why a player has two turns running.
pub fn goes_again(player: Player) -> String {
    let opponent = player.opponent();
    format!("{opponent} has no discs left, so {player} goes again.")
}

/// What a command did.
pub fn outcome(variant: Variant, outcome: &Outcome) -> String {
    outcome_among(variant, outcome, |player| player.to_string())
}

/// What a command did, with the sides called by their names in this game.
pub fn outcome_in(controller: &Controller, outcome: &Outcome) -> String {
    let variant = controller.rules().variant();
    outcome_among(variant, outcome, |player| side(controller, player))
}

fn outcome_among(variant: Variant, outcome: &Outcome, name: impl Fn(Player) -> String) -> String {
    let list = |turns: &[Turn]| plays(variant, turns.iter().map(|turn| turn.play));
    match outcome {
        Outcome::Played(made) => played_by(variant, made, &name(made.turn.player)),
        Outcome::Undone(turns) if turns.is_empty() => "Took back the resignation.".to_owned(),
        Outcome::Undone(turns) => format!("Took back {}.", list(turns)),
        Outcome::Redone(turns) => format!("Played {} again.", list(turns)),
        Outcome::TakeBackAsked(side) => format!("{} asks to take back a play.", name(*side)),
        Outcome::TakeBackRefused(side) => format!("{} refused the take-back.", name(*side)),
        Outcome::Resigned(side) => format!("{} resigned.", name(*side)),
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
    let discs = |number: usize| count(number, "disc");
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
        Some(computer) => format!("against level {}", level_name(computer.level)),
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
    let (length, rows, cols) = (rules.win_length(), rules.rows(), rules.cols());
    let ways = match (length <= rows, length <= cols) {
        (true, true) => "level, upright or diagonal",
        (false, true) => "and it fits only level",
        (true, false) => "and it fits only upright",
        (false, false) => "but no such line fits",
    };
    let game = rules.variant();
    format!("{game} on {rows} rows by {cols} columns: {length} in a line win, {ways}.")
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
    match (rules.has_hands(), rules.specials()) {
        (false, _) => "A full grid without a line is a draw.",
        (_, Specials::NONE) => "A full grid, or two empty hands, is a tie.",
        _ => {
            "A line wins for its owner, whoever made the play. A line each, a full grid or two \
             empty hands is a tie. A player with no discs is skipped."
        }
    }
}

/// A level's number, and its name if it has one: `7`, or `6 (medium)`.
pub fn level_name(level: Level) -> String {
    match Level::ALL.contains(&level) {
        true => format!("{} ({level})", level.number()),
        false => level.to_string(),
    }
}

/// How a level plays.
pub fn level(level: Level) -> &'static str {
    match level.number() {
        1 => "takes a win on the spot, or else plays anything",
        2 => "often overlooks a threat",
        3 => "makes a beginner's mistakes",
        4 | 5 => "blocks most threats, but walks into traps",
        6 => "looks a few plays ahead",
        7 | 8 => "sees short combinations, and misses long ones",
        9 => "a strong amateur",
        10 | 11 => "an expert who seldom errs",
        _ => "as well as it can; perfect in 6x7 Connect 4",
    }
}
