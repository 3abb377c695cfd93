//! The JSON state of a game.

use gridwright_rules::{Disc, Hand, Player, Save, Status};
use serde::Serialize;

#[derive(Serialize)]
struct State {
    game: &'static str,
    mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<&'static str>,
    rows: usize,
    cols: usize,
    win_length: usize,
    grid: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<[Counts; 2]>,
    next: Option<usize>,
    result: &'static str,
    moves: Vec<String>,
}

/// A hand, as an object with a count for every kind of disc.
struct Counts(Hand);

impl Serialize for Counts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Disc::ALL.iter().map(|&d| (d.name(), self.0.count(d))))
    }
}

/// The state of a game.
pub fn state(save: &Save) -> impl Serialize + use<> {
    let (position, rules) = (save.game.position(), save.game.rules());
    let hands = Player::BOTH.map(|player| Counts(position.hand(player)));
    let turns = save.game.turns().iter();
    State {
        game: rules.variant().id(),
        mode: save.computer.map_or("hvh", |_| "hvc"),
        level: save.computer.map(|computer| computer.level.name()),
        first: save.computer.map(|computer| match computer.side {
            Player::One => "computer",
            Player::Two => "human",
        }),
        rows: rules.rows(),
        cols: rules.cols(),
        win_length: rules.win_length(),
        grid: position.grid().to_rows(),
        hands: rules.has_hands().then_some(hands),
        next: match save.status() {
            Status::Next(player) => Some(player.number()),
            _ => None,
        },
        result: result(save.status()),
        moves: turns.map(|turn| turn.play.to_string()).collect(),
    }
}

/// A status as JSON has it.
pub fn result(status: Status) -> &'static str {
    match status {
        Status::Next(_) => "ongoing",
        Status::Won(Player::One) => "player1",
        Status::Won(Player::Two) => "player2",
        Status::Tie => "tie",
    }
}
