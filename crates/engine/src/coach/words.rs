//! The phrases that hints and reviews share.

use gridwright_rules::{Disc, Play, Player, Position};

/// Longer lists and lines are cut short.
const LONGEST_LIST: usize = 3;
pub const LONGEST_LINE: usize = 11;

/// A play in a sentence: `column 4` where there is one kind of disc to name, and else `O4` or `E4`.
pub fn play(play: Play, position: &Position) -> String {
    let notation = position.rules().variant().notation(play);
    match notation == play.column.to_string() {
        true => format!("column {notation}"),
        false => notation,
    }
}

/// The text with a capital first letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// A small number as a word.
pub fn number(count: usize) -> String {
    const WORDS: [&str; 10] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    WORDS
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `a`, `a or b`, `a, b or c`, and from five items on `a, b, c or others`.
pub fn either(mut items: Vec<String>) -> String {
    if items.len() > LONGEST_LIST + 1 {
        items.truncate(LONGEST_LIST);
        items.push("others".to_owned());
    }
    list(items, "or")
}

/// All the items, with commas between them and `conjunction` before the last.
pub fn list(items: Vec<String>, conjunction: &str) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// How some plays win: `in column 2 or 6`, `with E4`, or both.
pub fn ways(wins: &[Play]) -> String {
    let (ordinary, special): (Vec<Play>, Vec<Play>) =
        wins.iter().partition(|play| play.disc == Disc::Ordinary);
    let mut ways = Vec::new();
    if !ordinary.is_empty() {
        ways.push(format!(
            "in column {}",
            either(
                ordinary
                    .iter()
                    .map(|play| play.column.to_string())
                    .collect()
            )
        ));
    }
    if !special.is_empty() {
        ways.push(format!(
            "with {}",
            either(special.iter().map(Play::to_string).collect())
        ));
    }
    ways.join(", or ")
}

/// `wins on the spot`, or `wins in three`.
pub fn wins_in(plays: u32) -> String {
    match plays {
        1 => "wins on the spot".to_owned(),
        _ => format!("wins in {}", number(plays as usize)),
    }
}

/// Plays as their game writes them, such as `3, 2, 6`.
pub fn plays(plays: &[Play], position: &Position) -> String {
    let notation = |&play: &Play| position.rules().variant().notation(play);
    plays.iter().map(notation).collect::<Vec<_>>().join(", ")
}

/// A line of play from a position, such as `3, 2, 6`, or `3, 2 and so on` if the game goes on.
pub fn line(line: &[Play], position: &Position) -> String {
    let shown = &line[..line.len().min(LONGEST_LINE)];
    let end = shown
        .iter()
        .try_fold(position.clone(), |position, &play| position.after(play));
    let goes_on = end.is_ok_and(|end| end.next_player().is_some());
    plays(shown, position) + if goes_on { " and so on" } else { "" }
}

/// How a win in so many plays goes: `, by 3, 2, 6`. A long win cannot be followed in the head, so
/// it gets only `, starting with column 3`.
pub fn how(length: u32, plays: &[Play], position: &Position) -> String {
    match plays {
        [] => String::new(),
        _ if is_short(length) => format!(", by {}", line(plays, position)),
        [first, ..] => format!(", starting with {}", play(*first, position)),
    }
}

/// Whether a win in so many plays is short enough to be written out.
pub fn is_short(length: u32) -> bool {
    2 * length as usize <= LONGEST_LINE + 1
}

/// Where a winner's line lies: `from column 1, row 1 to column 4, row 1`.
pub fn span(position: &Position, winner: Player) -> String {
    let line = position.lines().iter().find(|line| line.player == winner);
    match line.map(|line| &line.cells[..]) {
        Some([first, .., last]) => format!("from {first} to {last}"),
        _ => String::new(),
    }
}
