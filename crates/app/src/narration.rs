//! Puts a grid and its plays in words, for a page that animates them and for a screen reader.

use gridwright_engine::Value;
use gridwright_rules::{Cell, Column, Disc, Game, Grid, Play, Position, Rules, Turn, Variant};

use crate::games::{Score, words};

/// Who played what and what it did, given the position after it and the names of the two sides.
pub fn turn(turn: &Turn, after: &Position, names: &[String; 2]) -> String {
    let (name, column) = (&names[turn.player.index()], turn.play.column);
    let removed = turn.steps.first().map_or(0, |step| step.removed.len());
    let lift = turn.steps.first().and_then(|step| step.moved.first());
    let effect = match (turn.play.disc, lift) {
        (Disc::Boring, _) if removed == 0 => " The boring disc sends nothing back.".to_owned(),
        (Disc::Boring, _) => {
            let discs = words::count(removed, "disc");
            format!(" The boring disc sends back {discs}.")
        }
        (Disc::Magnetic, Some(lift)) => format!(" The magnet lifts a disc to row {}.", lift.to.row),
        (Disc::Magnetic, None) => " The magnet lifts nothing.".to_owned(),
        (Disc::Exploding, _) if removed == 1 => " The explosion hits nothing.".to_owned(),
        (Disc::Exploding, _) => {
            let discs = words::count(removed - 1, "other disc");
            format!(" The explosion destroys {discs}.")
        }
        _ => String::new(),
    };
    let again = match after.next_player() == Some(turn.player) {
        true => format!(" {}", words::goes_again(turn.player)),
        false => String::new(),
    };
    format!("{name} plays column {column}.{effect}{again}")
}

/// Whose discs a column holds.
pub fn column(grid: &Grid, column: Column, names: &[String; 2]) -> String {
    let owners = grid.rows().map_while(|r| grid.owner(Cell::new(column, r)));
    let owners: Vec<&str> = owners.map(|p| names[p.index()].as_str()).collect();
    match owners.len() {
        0 => "Empty.".to_owned(),
        all if all == grid.rows().len() => format!("Full. From the bottom: {}.", owners.join(", ")),
        _ => format!("From the bottom: {}.", owners.join(", ")),
    }
}

/// A value in the few letters that fit under a column: `W3`, `L12`, `draw` or `62%`.
pub fn short_value(variant: Variant, value: Value) -> String {
    match value {
        Value::Win(plays) => format!("W{plays}"),
        Value::Loss(plays) => format!("L{plays}"),
        Value::Tie => variant.tie_word().to_owned(),
        _ => format!("{:.0}%", 50.0 + 50.0 * value.advantage()),
    }
}

/// The score of a series, by the players' names.
pub fn score(variant: Variant, Score { wins, ties }: Score, names: &[String; 2]) -> String {
    let ties = match ties {
        0 => String::new(),
        _ => format!(", {}", words::count(ties, variant.tie_word())),
    };
    format!(
        "Score: {}: {}, {}: {}{ties}.",
        names[0], wins[0], names[1], wins[1]
    )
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
                format!("{article} {disc} disc {}.", words::effect(disc))
            }
            _ => "The first line of four wins: level, upright or diagonal.".to_owned(),
        };
        (game.clone(), caption)
    };
    scenes.iter().map(scene).collect()
}

#[cfg(test)]
mod tests {
    use gridwright_rules::{Player, Status};

    use super::*;

    #[test]
    fn a_demonstration_ends_with_a_win_and_each_special_disc_acts() {
        for &variant in Variant::ALL {
            let (game, _) = demonstration(variant).pop().unwrap();
            assert_eq!(game.position().status(), Status::Won(Player::One));
            let mut effects = game.turns().iter().filter_map(|turn| turn.steps.first());
            assert!(effects.all(|step| step.removed.len() + step.moved.len() > 1));
        }
    }

    #[test]
    fn each_effect_is_told() {
        let names = ["Ada", "Ben"].map(String::from);
        let mut game = Game::new(Rules::standard(Variant::LineUp));
        for (play, effect) in [
            ("O4", ""),
            ("M4", " The magnet lifts nothing."),
            ("M4", " The magnet lifts a disc to row 2."),
            ("E4", " The explosion destroys 1 other disc."),
            ("B4", " The boring disc sends back 2 discs."),
        ] {
            let made = game.play(play.parse().unwrap()).unwrap().clone();
            let name = &names[made.player.index()];
            let said = turn(&made, game.position(), &names);
            assert_eq!(said, format!("{name} plays column 4.{effect}"));
        }
        let said = column(game.position().grid(), Column::from_index(3), &names);
        assert_eq!(said, "From the bottom: Ada.");
    }
}
