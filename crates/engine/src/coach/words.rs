//! The phrases that hints, reviews and puzzles share.

use gridwright_rules::{Cell, Column, Disc, Play, Player, Position, Rules};

use super::ideas::Idea;
use super::tactics::Tactics;
use crate::Theme;

/// Of more ways to win than this, the rest are left out.
const MOST_WAYS: usize = 3;

/// What the players are called. Sentences use verbs that suit `you` and a name alike.
#[derive(Clone, Copy)]
pub struct Names {
    /// The player who is spoken to.
    pub you: Player,
    pub against_computer: bool,
}

impl Names {
    /// `you`, `the computer` or `Player 2`.
    pub fn of(self, player: Player) -> String {
        match (player == self.you, self.against_computer) {
            (true, _) => "you".to_owned(),
            (false, true) => "the computer".to_owned(),
            (false, false) => player.to_string(),
        }
    }

    /// `your`, `the computer's` or `Player 2's`.
    pub fn whose(self, player: Player) -> String {
        self.of(player) + if player == self.you { "r" } else { "'s" }
    }

    /// What a special disc does, as it would follow `can`.
    pub fn effect(self, tactics: &Tactics) -> String {
        let player = tactics.turn.player;
        let (own, other) = (self.whose(player), self.whose(player.opponent()));
        let discs = match tactics.removed(player.opponent()) {
            0 => format!("{} of {own} discs", number(tactics.removed(player))),
            count => format!("{} of {other} discs", number(count)),
        };
        let effect = match (tactics.turn.play.disc, tactics.lifted(), tactics.wins()) {
            (Disc::Exploding, _, true) => return format!("drop {own} discs into a line"),
            (_, Some(_), true) => return format!("lift one of {own} discs and complete a line"),
            (Disc::Boring, _, true) => return format!("take the bottom cell of {own} line"),
            (_, _, true) => return format!("complete {own} line"),
            (_, Some(cell), _) => format!("lift one of {own} discs to row {}", cell.row),
            (Disc::Boring, ..) => format!("send back {discs} and take the bottom cell"),
            _ => format!("destroy {discs}"),
        };
        match (tactics.new_threat(), tactics.ended_threat()) {
            _ if tactics.blocks() => format!("{effect}, which stops {other} threat"),
            _ if !tactics.made.is_empty() => format!("{effect}, which threatens to win"),
            (Some(cell), _) => format!("{effect}, which makes a threat in {cell}"),
            (_, Some(cell)) => format!("{effect}, which ends {other} threat in {cell}"),
            _ => effect,
        }
    }

    /// How an idea that is on the board wins. Any advice in it is proved to the letter.
    pub fn method(self, idea: &Idea, owner: Player, rules: Rules) -> String {
        let (winner, loser) = (self.of(owner), self.of(owner.opponent()));
        let ordinary = match rules.discs().count() {
            1 => "",
            _ => " with ordinary discs",
        };
        match idea {
            Idea::DoubleThreat(wins, _) => format!(
                "{winner} can win {}, and {loser} cannot stop {}.",
                ways(wins),
                if wins.len() == 2 { "both" } else { "them all" }
            ),
            Idea::StackedThreats(_, strategy) => format!(
                "{winner} can keep playing in column {}{ordinary} until a win opens{}.",
                strategy.column,
                match strategy.blocks {
                    true => ", stopping only to block a threat",
                    false => "",
                }
            ),
            Idea::Zugzwang(_) => format!("{loser} must play, and every play lets {winner} win."),
            Idea::FollowUp(plan) => {
                let result = if plan.wins { "win" } else { "avoid a loss" };
                let exception = plan.odd_columns.map(|[a, b]| {
                    format!(
                        " There is one exception: the first disc in column {a} or {b} is \
                         answered in the other of those two."
                    )
                });
                let end = match plan.threats.is_empty() {
                    true => String::new(),
                    false => format!(" In the end {loser} will run out of safe plays."),
                };
                format!(
                    "{winner} can {result} by answering each disc in the same column{ordinary}.{}{end}",
                    exception.unwrap_or_default()
                )
            }
        }
    }
}

/// An idea and where it is: `stacked threats in column 3`.
pub fn idea(idea: &Idea) -> String {
    let (theme, cells) = (idea.theme(), idea.cells());
    let columns: Vec<Column> = cells.iter().map(|cell| cell.column).collect();
    match (theme, cells) {
        (Theme::DoubleThreat, _) => format!("a {theme} in {}", self::columns(&columns, "and")),
        (Theme::StackedThreats, _) => format!("{theme} in column {}", columns[0]),
        (Theme::OddThreat | Theme::EvenThreat, [cell]) => format!("an {theme} in {cell}"),
        (Theme::OddThreat | Theme::EvenThreat, _) => {
            format!("{theme}s in {}", self::columns(&columns, "and"))
        }
        _ => theme.to_string(),
    }
}

/// A play in a sentence: `column 4`, or `an exploding disc in column 4`.
pub fn play(play: Play) -> String {
    match play.disc {
        Disc::Ordinary => format!("column {}", play.column),
        disc => format!("{} in column {}", a_disc(disc), play.column),
    }
}

/// `a boring disc`, or `an exploding disc`.
pub fn a_disc(disc: Disc) -> String {
    let is_vowel = disc.name().starts_with(['e', 'o']);
    format!("{} {disc} disc", if is_vowel { "an" } else { "a" })
}

/// How some plays win: `in column 2 or 6`, `with a boring disc in column 4`, or both.
pub fn ways(wins: &[Play]) -> String {
    let wins = &wins[..wins.len().min(MOST_WAYS)];
    let way = |plays: &[Play]| {
        let places = columns(&plays.iter().map(|p| p.column).collect::<Vec<_>>(), "or");
        match plays[0].disc {
            Disc::Ordinary => format!("in {places}"),
            disc => format!("with {} in {places}", a_disc(disc)),
        }
    };
    let ways: Vec<String> = wins.chunk_by(|a, b| a.disc == b.disc).map(way).collect();
    ways.join(", or ")
}

/// Columns in rising order: `column 4`, `columns 2 and 6`, `column 2 or 6`, `columns 2 to 5`. More
/// are each called a column, so that they never read as a line of plays.
pub fn columns(columns: &[Column], conjunction: &str) -> String {
    let plural = if conjunction == "and" { "s" } else { "" };
    let run = |run: &[Column]| match run {
        [first, _, .., last] => vec![format!("columns {first} to {last}")],
        _ => run.iter().map(|c| format!("column {c}")).collect(),
    };
    let runs = columns.chunk_by(|a, b| a.index() + 1 == b.index());
    let items: Vec<String> = runs.flat_map(run).collect();
    match (columns, items.split_last()) {
        ([a, b], _) => format!("column{plural} {a} {conjunction} {b}"),
        (_, Some((last, rest @ [_, ..]))) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The text with a capital first letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// The sentences as a paragraph, each with its capital.
pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let sentences: Vec<String> = sentences.into_iter().map(|s| capital(&s)).collect();
    sentences.join(" ")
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

/// `wins on the spot`, or `wins in three`.
pub fn wins_in(plays: u32) -> String {
    match plays {
        1 => "wins on the spot".to_owned(),
        _ => format!("wins in {}", number(plays as usize)),
    }
}

/// Where a winner's line lies: `from column 1, row 1 to column 4, row 1`.
pub fn span(position: &Position, winner: Player) -> String {
    let line = position.lines().iter().find(|line| line.player == winner);
    match line.map_or(&[] as &[Cell], |line| &line.cells) {
        [first, .., last] => format!("from {first} to {last}"),
        _ => String::new(),
    }
}
