//! Obvious searches of the slow model, and positions to try them on.

use std::collections::HashMap;

use gridwright_engine::Value;
use gridwright_rules::{Disc, Play, Player, Position, Rules, Status};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub fn wins_now(position: &Position, play: Play) -> bool {
    position.after(play).unwrap().status() == Status::Won(position.next_player().unwrap())
}

pub fn can_win_now(position: &Position) -> bool {
    position
        .legal_plays()
        .into_iter()
        .any(|play| wins_now(position, play))
}

/// Whether a play loses on the spot or to the next one.
pub fn loses_at_once(position: &Position, play: Play) -> bool {
    let (opponent, next) = (
        position.next_player().unwrap().opponent(),
        position.after(play).unwrap(),
    );
    next.status() == Status::Won(opponent)
        || (next.next_player() == Some(opponent) && can_win_now(&next))
}

pub fn wins_in_two(position: &Position, play: Play) -> bool {
    let next = position.after(play).unwrap();
    match next.next_player() {
        None => wins_now(position, play),
        same if same == position.next_player() => can_win_now(&next),
        _ => next
            .legal_plays()
            .into_iter()
            .all(|reply| loses_at_once(&next, reply)),
    }
}

/// Whether a play wins within so many of the player's plays, by trying everything.
pub fn wins_within(position: &Position, play: Play, plays: u32) -> bool {
    let next = position.after(play).unwrap();
    plays > 0 && is_won_within(&next, position.next_player().unwrap(), plays - 1)
}

/// Whether a player wins within so many more of their plays.
pub fn is_won_within(position: &Position, winner: Player, plays: u32) -> bool {
    let legal = || position.legal_plays().into_iter();
    match position.status() {
        Status::Next(_) if plays == 0 => false,
        Status::Next(player) if player == winner => {
            (1..=plays).any(|plays| legal().any(|play| wins_within(position, play, plays)))
        }
        Status::Next(_) => {
            legal().all(|play| is_won_within(&position.after(play).unwrap(), winner, plays))
        }
        status => status == Status::Won(winner),
    }
}

/// The positions of a random game that avoids ending for as long as it easily can.
pub fn long_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let (mut position, mut positions) = (Position::new(rules), Vec::new());
    let thrift = rng.random_range(0.0..1.0);
    while position.next_player().is_some() {
        positions.push(position.clone());
        let mut plays = position.legal_plays();
        plays.shuffle(&mut rng);
        if rng.random_bool(thrift) {
            plays.sort_by_key(|play| play.disc != Disc::Ordinary);
        }
        let goes_on =
            |play: &&Play| !wins_now(&position, **play) && !loses_at_once(&position, **play);
        let Some(&play) = plays.iter().find(goes_on) else {
            break;
        };
        position.play(play).unwrap();
    }
    positions
}

/// Plain minimax to the end of the game, which remembers positions and prunes nothing.
#[derive(Default)]
pub struct Exhaustive(HashMap<Position, Value>);

impl Exhaustive {
    pub fn position(&mut self, position: &Position) -> Value {
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        let values = position
            .legal_plays()
            .into_iter()
            .map(|play| self.play(position, play));
        let value = values.max_by_key(|value| value.score()).unwrap();
        self.0.insert(position.clone(), value);
        value
    }

    pub fn play(&mut self, position: &Position, play: Play) -> Value {
        let (player, next) = (
            position.next_player().unwrap(),
            position.after(play).unwrap(),
        );
        match next.status() {
            Status::Won(winner) if winner == player => Value::Win(1),
            Status::Won(_) => Value::Loss(0),
            Status::Tie => Value::Tie,
            Status::Next(mover) => match (self.position(&next), mover == player) {
                (Value::Win(plays), true) => Value::Win(plays + 1),
                (Value::Loss(plays), false) => Value::Win(plays.max(1) + 1),
                (Value::Win(plays) | Value::Loss(plays), _) => Value::Loss(plays.max(1)),
                (tie, _) => tie,
            },
        }
    }
}

/// Whether a claim is true of an exact value. An estimate claims nothing.
pub fn holds(claim: Value, exact: Value) -> bool {
    match (claim, exact) {
        (Value::Win(within), Value::Win(plays)) | (Value::Loss(within), Value::Loss(plays)) => {
            plays <= within
        }
        _ => claim == exact || !claim.is_proved(),
    }
}
