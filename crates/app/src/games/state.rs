//! The JSON state of a game. Its fields are a promise to scripts: add, but never change.

use gridwright_rules::{Disc, Game, Hand, Play, Player, Save, Status};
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
    crate::text::to_json(&of(save))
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
        hands: rules.has_hands().then_some(hands),
        next: match status(save) {
            Status::Next(player) => Some(player.number()),
            _ => None,
        },
        result: result(status(save)),
        moves: turns.map(|turn| turn.play.to_string()).collect(),
    }
}

/// Whose turn it is in a saved game, or how it ended, on the grid or by resignation.
pub fn status(save: &Save) -> Status {
    match (save.game.position().status(), save.details.resigned) {
        (Status::Next(_), Some(loser)) => Status::Won(loser.opponent()),
        (status, _) => status,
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

/// A game's plays, and then those that can be redone.
pub(crate) fn main_line(game: &Game) -> Vec<Play> {
    let made = game.turns().iter().map(|turn| turn.play);
    made.chain(game.undone()).collect()
}
