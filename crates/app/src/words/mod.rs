//! What every front end says about a game.

mod names;

use std::path::Path;

use gridwright_engine::Value;
use gridwright_rules::{
    Disc, Game, Level, Line, Play, Position, Rules, Score, Specials, Status, TimeControl, Turn,
    Variant,
};

pub use self::names::{Names, YOUR_TURN};
use crate::text::sentence;

/// Plays as they are typed in this game, with commas between them.
pub fn plays(variant: Variant, plays: impl IntoIterator<Item = Play>) -> String {
    let plays: Vec<String> = plays.into_iter().map(|p| variant.notation(p)).collect();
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

/// What to say under a list of values, some of which are not proved.
pub const ESTIMATES: &str = "\"Looks\" is an estimate of the player's position after the play: +100 expects about 73% of the points.";

/// A value for a table: `wins in 3 (proved)`, or `looks better (+80)`.
pub fn detailed_value(variant: Variant, value: Value) -> String {
    match value {
        Value::Estimate(points) => format!("{value} ({points:+})"),
        proved => format!("{} (proved)", self::value(variant, proved)),
    }
}

/// A value for a list of plays: `wins in 3`, or `62% better`.
pub fn listed_value(variant: Variant, value: Value) -> String {
    let brief = brief_value(variant, value);
    match value.is_proved() {
        true => brief,
        false => format!("{} {brief}", short_value(variant, value)),
    }
}

/// A value in the few letters that fit under a column: `W3`, `L12`, `draw` or `62%`.
pub fn short_value(variant: Variant, value: Value) -> String {
    match value {
        Value::Win(plays) => format!("W{plays}"),
        Value::Loss(plays) => format!("L{plays}"),
        Value::Tie => variant.tie_word().to_owned(),
        _ => format!("{:.0}%", 100.0 * value.expected_score()),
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
    let ([one, two], tie) = (wins, variant.tie_word());
    format!("Score: Player 1: {one}, Player 2: {two}, {tie}s: {ties}")
}

/// Why a game that has ended on the grid is a tie.
pub fn tie_reason(position: &Position) -> Option<&'static str> {
    (position.status() == Status::Tie).then(|| match position.lines() {
        [_, ..] => "That play left both players with a line.",
        [] if position.grid().is_full() => "The grid is full, and nobody has a line.",
        [] => "Both hands are empty, and nobody has a line.",
    })
}

/// What a time control means.
pub fn time_control(control: TimeControl) -> String {
    let each = clock(1000 * control.initial().as_secs() as u32);
    let more = count(control.increment().as_secs() as usize, "second");
    format!("Each player has {each} on the clock, and gains {more} with each play.")
}

/// The time on a clock: minutes and seconds, with tenths in the last ten seconds.
pub fn clock(millis: u32) -> String {
    match millis / 1000 {
        seconds @ ..10 => format!("0:0{seconds}.{}", millis / 100 % 10),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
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

/// What the special disc of a turn does. There is nothing to say of an ordinary one.
pub fn effect_of(turn: &Turn) -> Option<String> {
    let step = turn.steps.first()?;
    Some(
        match (turn.play.disc, step.removed.len(), step.moved.first()) {
            (Disc::Boring, 0, _) => "The boring disc sends nothing back.".to_owned(),
            (Disc::Boring, hit, _) => format!("The boring disc sends back {}.", count(hit, "disc")),
            (Disc::Magnetic, _, None) => "The magnet lifts nothing.".to_owned(),
            (Disc::Magnetic, _, Some(lift)) => {
                format!("The magnet lifts a disc to row {}.", lift.to.row)
            }
            (Disc::Exploding, 1, _) => "The explosion hits nothing.".to_owned(),
            (Disc::Exploding, hit, _) => {
                format!("The explosion destroys {}.", count(hit - 1, "other disc"))
            }
            _ => return None,
        },
    )
}

/// The game and its size, such as `LineUp 6x7`.
pub fn game_and_size(rules: Rules) -> String {
    format!("{} {}x{}", rules.variant(), rules.rows(), rules.cols())
}

/// The game, its size and how to win.
pub fn goal(rules: Rules) -> String {
    let (rows, cols, length) = (rules.rows(), rules.cols(), rules.win_length());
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

/// A short game that shows the rules: each of its moments, with a caption.
pub fn demonstration(variant: Variant) -> Vec<(Game, String)> {
    let rules = Rules::standard(variant);
    let scenes: &[&str] = match rules.has_hands() {
        true => &["5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4", "M4", "E5", "B3"],
        false => &["2,6,5,3,3,6,4,4,4,2,4,5,6,4", "6", "5", "5"],
    };
    let mut game = Game::new(rules);
    let scene = |plays: &&str| {
        for play in plays.split(',') {
            let play: Play = play.parse().expect("the script is well formed");
            game.play(play).expect("the script is legal");
        }
        let caption = match game.turns().last().map(|turn| turn.play.disc) {
            Some(disc) if disc != Disc::Ordinary => {
                let article = if disc == Disc::Exploding { "An" } else { "A" };
                format!("{article} {disc} disc {}.", effect(disc))
            }
            _ => "The first line of four wins: level, upright or diagonal.".to_owned(),
        };
        (game.clone(), caption)
    };
    scenes.iter().map(scene).collect()
}
