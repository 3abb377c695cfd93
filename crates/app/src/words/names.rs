//! What the two sides are called, and the sentences that name them.

use gridwright_rules::{Cell, Column, Grid, Play, Player, Save, Score, Status, Turn, Variant};

use super::{count, effect_of, names_discs, status};
use crate::text::printable;

/// What the person who is to play is told.
pub const YOUR_TURN: &str = "Your turn";

/// What the two sides are called.
///
/// ```
/// use gridwright_app::words::Names;
/// use gridwright_rules::Player;
///
/// assert_eq!(Names::numbered().of(Player::Two), "Player 2");
/// assert_eq!(Names::against_computer(Player::One).of(Player::Two), "Computer");
/// ```
#[derive(Clone, Debug)]
pub struct Names {
    names: [String; 2],
    computer: Option<Player>,
    /// The side that sentences call "you".
    you: Option<Player>,
}

impl Names {
    /// Player 1 and Player 2.
    pub fn numbered() -> Self {
        Self {
            names: Player::BOTH.map(|side| side.to_string()),
            computer: None,
            you: None,
        }
    }

    /// You on this side, and the computer on the other.
    pub fn against_computer(you: Player) -> Self {
        let names = Player::BOTH.map(|side| if side == you { "You" } else { "Computer" });
        Self {
            names: names.map(str::to_owned),
            computer: Some(you.opponent()),
            you: Some(you),
        }
    }

    /// The names that a save gives, and otherwise the numbers, which scripts look for.
    pub fn formal(save: &Save) -> Self {
        let name = |side: Player| match &save.details.names[side.index()] {
            Some(name) => printable(format!("{name:.40}")),
            None => side.to_string(),
        };
        Self {
            names: Player::BOTH.map(name),
            computer: save.computer.map(|computer| computer.side),
            you: None,
        }
    }

    /// Those who play a game, as a screen calls them.
    pub fn in_game(save: &Save) -> Self {
        match save.computer {
            Some(computer) => Self::against_computer(computer.side.opponent()),
            None => Self::formal(save),
        }
    }

    /// A side's name, as a label.
    pub fn of(&self, side: Player) -> &str {
        &self.names[side.index()]
    }

    /// The start of a sentence. `verb` is in the form that goes with "you", and then in the other.
    fn doing(&self, side: Player, [own, other]: [&str; 2]) -> String {
        match self.you {
            Some(you) if you == side => format!("You {own}"),
            Some(_) => format!("The computer {other}"),
            None => format!("{} {other}", self.of(side)),
        }
    }

    /// Whose turn it is in a game, or its result.
    pub fn standing(&self, save: &Save) -> String {
        let position = save.game.position();
        let winner = match save.status() {
            Status::Next(side) if self.you == Some(side) => return YOUR_TURN.to_owned(),
            Status::Next(side) => return format!("{}'s turn", self.of(side)),
            Status::Tie => return status(position),
            Status::Won(winner) => winner,
        };
        let loser = winner.opponent();
        let end = if self.you == Some(loser) { '.' } else { '!' };
        let wins = format!("{}{end}", self.doing(winner, ["win", "wins"]));
        let cause = match save.details.clock {
            _ if position.next_player().is_none() => return wins,
            Some(clock) if clock.left[loser.index()].is_zero() => "ran out of time",
            _ => "resigned",
        };
        format!("{}. {wins}", self.doing(loser, [cause; 2]))
    }

    /// Who played what.
    pub fn played(&self, variant: Variant, turn: &Turn) -> String {
        let (side, play @ Play { disc, column }) = (turn.player, turn.play);
        let plays = match self.you.is_none() && self.computer == Some(side) {
            true => format!("The computer ({}) plays", self.of(side)),
            false => self.doing(side, ["play", "plays"]),
        };
        match names_discs(variant) {
            true => format!("{plays} {play}: {disc} disc, column {column}."),
            false => format!("{plays} column {column}."),
        }
    }

    /// Why a player has two turns running.
    pub fn goes_again(&self, side: Player) -> String {
        let empty = self.doing(side.opponent(), ["have", "has"]);
        let again = self.doing(side, ["go", "goes"]);
        let again = if self.you.is_some() {
            again.to_lowercase()
        } else {
            again
        };
        format!("{empty} no discs left, so {again} again.")
    }

    /// Who played what and what it did, given whose turn it is after it.
    pub fn turn(&self, variant: Variant, turn: &Turn, next: Option<Player>) -> String {
        let again = (next == Some(turn.player)).then(|| self.goes_again(turn.player));
        let parts = [Some(self.played(variant, turn)), effect_of(turn), again];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    /// Whose discs a column holds.
    pub fn column(&self, grid: &Grid, column: Column) -> String {
        let owners = grid.rows().map_while(|r| grid.owner(Cell::new(column, r)));
        let owners: Vec<&str> = owners.map(|side| self.of(side)).collect();
        let full = if grid.landing(column).is_none() {
            "Full. "
        } else {
            ""
        };
        match owners.is_empty() {
            true => "Empty.".to_owned(),
            false => format!("{full}From the bottom: {}.", owners.join(", ")),
        }
    }

    /// Who leads a series of games.
    pub fn series(&self, variant: Variant, Score { wins, ties }: Score) -> String {
        let ties = match ties {
            0 => String::new(),
            _ => format!(", with {}", count(ties as usize, variant.tie_word())),
        };
        let leader = Player::BOTH[usize::from(wins[1] > wins[0])];
        let (most, fewest) = (wins[leader.index()], wins[leader.opponent().index()]);
        let standing = match most == fewest {
            true => "The series is level at".to_owned(),
            false => self.doing(leader, ["lead the series", "leads the series"]),
        };
        format!("{standing} {most}–{fewest}{ties}.")
    }
}
