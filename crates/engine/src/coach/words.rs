//! The phrases that hints and reviews share.

use gridwright_rules::{Disc, Play, Player, Position, Variant};

/// Longer lists and lines are cut short.
const LONGEST_LIST: usize = 3;
const LONGEST_LINE: usize = 11;

/// A play as its game writes it: `4` in Connect 4, and `O4` or `E4` in LineUp.
pub fn notation(play: Play, variant: Variant) -> String {
    match variant {
        Variant::Connect4 => play.column.to_string(),
        _ => play.to_string(),
    }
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

/// `a`, `a or b`, `a, b or c`, and then `a, b, c or others`.
pub fn either(mut items: Vec<String>) -> String {
    if items.len() > LONGEST_LIST {
        items.truncate(LONGEST_LIST);
        items.push("others".to_owned());
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// How some plays win: `in column 2 or 6`, `with E4`, or both. A special disc is named only if an
/// ordinary one in its column would not do.
pub fn ways(wins: &[Play]) -> String {
    let (ordinary, mut special): (Vec<Play>, Vec<Play>) =
        wins.iter().partition(|play| play.disc == Disc::Ordinary);
    special.retain(|play| !ordinary.contains(&Play::ordinary(play.column)));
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

/// What the game calls an even result.
pub fn tie(variant: Variant) -> &'static str {
    match variant {
        Variant::Connect4 => "draw",
        _ => "tie",
    }
}

/// A line of play from a position, such as `3, 2, 6`, or `3, 2 and so on` if the game goes on.
pub fn line(plays: &[Play], position: &Position) -> String {
    let plays = &plays[..plays.len().min(LONGEST_LINE)];
    let end = plays
        .iter()
        .try_fold(position.clone(), |position, &play| position.after(play));
    let goes_on = end.is_ok_and(|end| end.next_player().is_some());
    let shown: Vec<String> = plays
        .iter()
        .map(|&play| notation(play, position.rules().variant()))
        .collect();
    shown.join(", ") + if goes_on { " and so on" } else { "" }
}

/// Where a player's line lies, if they have one: `from column 1, row 1 to column 4, row 1`.
pub fn span(position: &Position, player: Player) -> Option<String> {
    let line = position.lines().iter().find(|line| line.player == player)?;
    Some(format!(
        "from {} to {}",
        line.cells.first()?,
        line.cells.last()?
    ))
}
