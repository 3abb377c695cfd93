//! Who plays a side.

use gridwright_rules::{Computer, Level, Player};

/// Who plays one side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person at this keyboard or screen.
    Here,
    /// A person at another screen. They must agree before a play is taken back.
    Elsewhere,
    /// Our own engine at a level, with the seed that its choices follow from.
    Level(Level, u64),
    /// Another program, whose plays the front end passes on.
    Program,
}

impl Seat {
    /// The seats of a game at one screen: the computer, if there is one, and people here.
    pub fn local(computer: Option<Computer>) -> [Self; 2] {
        Player::BOTH.map(|side| match computer {
            Some(computer) if computer.side == side => Self::Level(computer.level, computer.seed),
            _ => Self::Here,
        })
    }

    /// Whether a person sits here, at this screen or another.
    pub fn is_person(self) -> bool {
        matches!(self, Self::Here | Self::Elsewhere)
    }

    /// The computer's settings, if it has this seat on this side.
    pub(super) fn computer(self, side: Player) -> Option<Computer> {
        match self {
            Self::Level(level, seed) => Some(Computer::new(side, level, seed)),
            _ => None,
        }
    }

    /// The seat in the next game. The computer's seed moves on, or it would repeat its last game.
    pub(super) fn in_next_game(self) -> Self {
        match self {
            Self::Level(level, seed) => Self::Level(level, seed.wrapping_add(1)),
            other => other,
        }
    }
}
