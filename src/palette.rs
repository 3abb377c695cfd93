//! The colours of both front ends, as places in the 256-colour palette. They are mid-tones, which
//! show on light and dark backgrounds alike.

use gridwright_planner::Colour;
use gridwright_rules::Player;

/// The colour of a path, a win and all else that is good news.
pub const GOOD: u8 = 35;

/// The colour of a side.
pub fn side(player: Player) -> u8 {
    shade(match player {
        Player::One => Colour::Red,
        Player::Two => Colour::Blue,
    })
}

/// The shade of a named colour.
pub fn shade(colour: Colour) -> u8 {
    match colour {
        Colour::Red => 203,
        Colour::Green => 71,
        Colour::Yellow => 136,
        Colour::Blue => 33,
        Colour::Magenta => 170,
        Colour::Cyan => 37,
        Colour::Grey => 245,
    }
}
