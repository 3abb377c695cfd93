//! The JSON state of a game. Its fields are a promise to scripts: add, but never change.

use gridwright_rules::{Disc, Hand, Player, Save, Status, Variant};
use serde::Serialize;

/// A game as `--json` prints it.
#[derive(Serialize)]
pub struct State {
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

/// The state as one line of JSON.
pub fn to_json(save: &Save) -> String {
    serde_json::to_string(&of(save)).expect("it holds only text and numbers")
}

/// The state of a game.
pub fn of(save: &Save) -> State {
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
        hands: (rules.variant() == Variant::LineUp).then_some(hands),
        next: position.next_player().map(Player::number),
        result: match position.status() {
            Status::Next(_) => "ongoing",
            Status::Won(Player::One) => "player1",
            Status::Won(Player::Two) => "player2",
            Status::Tie => "tie",
        },
        moves: turns.map(|turn| turn.play.to_string()).collect(),
    }
}
