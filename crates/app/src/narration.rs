//! Puts a grid and its plays in words, for a page that animates them and for a screen reader.

use gridwright_rules::{
    Cell, Column, Disc, Game, Grid, Play, Player, Position, Rules, Status, Turn, Variant,
};

use crate::games::{Controller, Score, words};

/// What the person who is to play is told.
pub const YOUR_TURN: &str = "Your turn";

/// What the two sides are called.
///
/// ```
/// use gridwright_app::narration::Names;
/// use gridwright_rules::Player;
///
/// assert_eq!(Names::numbered().of(Player::Two), "Player 2");
/// assert_eq!(Names::against_computer(Player::One).of(Player::Two), "Computer");
/// ```
#[derive(Clone, Debug)]
pub struct Names {
    names: [String; 2],
    /// The side that is "you", if the other one is the computer.
    you: Option<Player>,
}

impl Names {
    /// Player 1 and Player 2.
    pub fn numbered() -> Self {
        let names = Player::BOTH.map(|side| side.to_string());
        Self { names, you: None }
    }

    /// You on this side, and the computer on the other.
    pub fn against_computer(you: Player) -> Self {
        let names = Player::BOTH.map(|side| if side == you { "You" } else { "Computer" });
        Self {
            names: names.map(str::to_owned),
            you: Some(you),
        }
    }

    /// Those who play a game.
    pub fn in_game(controller: &Controller) -> Self {
        match controller.save().computer {
            Some(computer) => Self::against_computer(computer.side.opponent()),
            None => Self {
                names: Player::BOTH.map(|side| words::side(controller, side)),
                you: None,
            },
        }
    }

    /// A side's name, as a label.
    pub fn of(&self, side: Player) -> &str {
        &self.names[side.index()]
    }

    /// The start of a sentence, such as `You play` or `The computer plays`, for a regular verb.
    fn doing(&self, side: Player, verb: &str) -> String {
        match self.you {
            Some(you) if you == side => format!("You {verb}"),
            Some(_) => format!("The computer {verb}s"),
            None => format!("{} {verb}s", self.of(side)),
        }
    }
}

/// Whose turn it is in a game, or its result. Against the computer, it speaks to the player.
pub fn standing(controller: &Controller) -> String {
    let names = Names::in_game(controller);
    match (controller.status(), names.you) {
        (Status::Next(side), Some(you)) if side == you => YOUR_TURN.to_owned(),
        (Status::Won(_), Some(you)) if controller.resigned() == Some(you) => {
            "You resigned.".to_owned()
        }
        (Status::Won(side), Some(you)) => {
            let end = if side == you { '!' } else { '.' };
            format!("{}{end}", names.doing(side, "win"))
        }
        _ => words::standing(controller),
    }
}

/// Who played what and what it did, given the position after it.
pub fn turn(turn: &Turn, after: &Position, names: &Names) -> String {
    let (plays, column) = (names.doing(turn.player, "play"), turn.play.column);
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
    format!("{plays} column {column}.{effect}{again}")
}

/// Whose discs a column holds.
pub fn column(grid: &Grid, column: Column, names: &Names) -> String {
    let owners = grid.rows().map_while(|r| grid.owner(Cell::new(column, r)));
    let owners: Vec<&str> = owners.map(|side| names.of(side)).collect();
    match owners.len() {
        0 => "Empty.".to_owned(),
        all if all == grid.rows().len() => format!("Full. From the bottom: {}.", owners.join(", ")),
        _ => format!("From the bottom: {}.", owners.join(", ")),
    }
}

/// Who leads a series of games.
pub fn series(variant: Variant, Score { wins, ties }: Score, names: &Names) -> String {
    let ties = match ties {
        0 => String::new(),
        _ => format!(", with {}", words::count(ties, variant.tie_word())),
    };
    let leader = Player::BOTH[usize::from(wins[1] > wins[0])];
    let (most, fewest) = (wins[leader.index()], wins[leader.opponent().index()]);
    match most == fewest {
        true => format!("The series is level at {most}–{fewest}{ties}."),
        false => {
            let leads = names.doing(leader, "lead");
            format!("{leads} the series {most}–{fewest}{ties}.")
        }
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
    use gridwright_rules::{Computer, Level};

    use super::*;
    use crate::games::Command;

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
        let names = Names::numbered();
        let mut game = Game::new(Rules::standard(Variant::LineUp));
        for (play, effect) in [
            ("O4", ""),
            ("M4", " The magnet lifts nothing."),
            ("M4", " The magnet lifts a disc to row 2."),
            ("E4", " The explosion destroys 1 other disc."),
            ("B4", " The boring disc sends back 2 discs."),
        ] {
            let made = game.play(play.parse().unwrap()).unwrap().clone();
            let name = made.player;
            let said = turn(&made, game.position(), &names);
            assert_eq!(said, format!("{name} plays column 4.{effect}"));
        }
        let said = column(game.position().grid(), Column::from_index(3), &names);
        assert_eq!(said, "From the bottom: Player 1.");
    }

    #[test]
    fn against_the_computer_the_player_is_you() {
        let rules = Rules::standard(Variant::Connect4);
        let after = |computer: Player, plays: &str| {
            let computer = Computer::new(computer, Level::Random, 0);
            let mut game = Controller::new(rules, Some(computer));
            for play in plays.split(',') {
                game.play(play.parse().unwrap()).unwrap();
            }
            game
        };
        let mut game = after(Player::Two, "4,5");
        let (names, turns) = (Names::in_game(&game), game.game().turns());
        let said = |index: usize| {
            turn(
                &turns[index],
                &game.game().position_after(index + 1),
                &names,
            )
        };
        assert_eq!(said(0), "You play column 4.");
        assert_eq!(said(1), "The computer plays column 5.");
        assert_eq!(standing(&game), "Your turn");
        game.apply(Command::Resign(Player::One)).unwrap();
        assert_eq!(standing(&game), "You resigned.");
        assert_eq!(standing(&after(Player::Two, "1,2,1,2,1,2,1")), "You win!");
        let lost = after(Player::One, "1,2,1,2,1,2,1");
        assert_eq!(standing(&lost), "The computer wins.");

        for (wins, ties, expected) in [
            ([2, 1], 0, "You lead the series 2–1."),
            (
                [0, 1],
                2,
                "The computer leads the series 1–0, with 2 draws.",
            ),
            ([1, 1], 0, "The series is level at 1–1."),
        ] {
            let score = Score { wins, ties };
            assert_eq!(series(Variant::Connect4, score, &names), expected);
        }
    }
}
