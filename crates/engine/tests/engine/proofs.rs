//! What the engine calls proved, against an exhaustive search.

use gridwright_engine::{Engine, Value};
use gridwright_rules::{Disc, Level, Player, Position, Rules, Variant};

use crate::slow::{Exhaustive, holds, long_game};
use crate::{NEVER, counting, effort, lineup, patient};

/// Late positions that an exhaustive search can finish. A boring disc lengthens the game.
fn endings(rules: Rules, seed: u64, most: usize) -> Vec<Position> {
    let left = |position: &Position| {
        let hands = Player::BOTH.map(|player| position.hand(player));
        let specials = |hand: &gridwright_rules::Hand| hand.total() - hand.count(Disc::Ordinary);
        hands
            .iter()
            .map(|hand| hand.total() + specials(hand) / 2 + 3 * hand.count(Disc::Boring))
            .sum::<usize>()
    };
    long_game(rules, seed)
        .into_iter()
        .filter(|position| left(position) <= most)
        .collect()
}

#[test]
fn every_proof_is_true() {
    let (mut wins, mut losses, mut ties, mut passes) = (0, 0, 0, 0);
    for (rules, games, most) in [
        (Rules::standard(Variant::LineUp), 20, 6),
        (lineup(4, 5, 4, "all"), 12, 7),
        (lineup(5, 5, 4, "magnetic"), 20, 10),
        (lineup(5, 5, 4, "boring"), 20, 10),
        (lineup(4, 6, 4, "exploding"), 5, 7),
        (lineup(6, 7, 4, "none"), 30, 14),
        (lineup(6, 7, 5, "boring,magnetic"), 5, 8),
        (Rules::new(Variant::Connect4, 7, 7).unwrap(), 15, 14),
    ] {
        // The engines keep their tables from game to game, and the hurried one is cut off anywhere.
        // What it finds depends on the machine, so nothing is asked of it but to be true.
        let (mut patient, mut hurried) = (patient(), Engine::new(effort(1, 2)));
        for seed in 0..games {
            let mut exhaustive = Exhaustive::default();
            for position in endings(rules, seed, most) {
                let exact = exhaustive.position(&position);
                for level in [Level::Two, Level::Medium, Level::Hard, Level::Best] {
                    let choice = hurried.choose(&position, level, seed, &NEVER).unwrap();
                    assert!(
                        holds(choice.value, exhaustive.play(&position, choice.play)),
                        "{level} {choice:?} {position:?}"
                    );
                    let same_result = choice.value.advantage() == exact.advantage();
                    assert!(
                        same_result || !choice.value.is_proved(),
                        "{level} {choice:?} {position:?}"
                    );
                }
                for engine in [&mut hurried, &mut patient] {
                    for (play, value) in crate::values(engine, &position) {
                        assert!(
                            holds(value, exhaustive.play(&position, play)),
                            "{play} {value:?} {position:?}"
                        );
                    }
                }
                let choice = patient
                    .choose(&position, Level::Best, seed, &NEVER)
                    .unwrap();
                assert!(
                    choice.value.is_proved() && choice.value.advantage() == exact.advantage(),
                    "{choice:?} {position:?}"
                );
                assert!(holds(choice.value, exhaustive.play(&position, choice.play)));
                choice
                    .line
                    .iter()
                    .try_fold(position.clone(), |at, &play| at.after(play))
                    .unwrap();
                wins += usize::from(matches!(exact, Value::Win(2..)));
                losses += usize::from(matches!(exact, Value::Loss(2..)));
                ties += usize::from(exact == Value::Tie);
                passes += usize::from(
                    position
                        .hand(position.next_player().unwrap().opponent())
                        .total()
                        == 0,
                );
            }
        }
    }
    assert!(
        [wins, losses, ties, passes]
            .iter()
            .all(|&count| count >= 20),
        "{wins} {losses} {ties} {passes}"
    );
}

/// Far from the end, proofs pass through reductions and pruning. In plain Connect Four the solver
/// can check them, by way of a LineUp without special discs, which the engine searches itself.
#[test]
fn deep_proofs_agree_with_the_solver() {
    let (mut searcher, mut solver) = (counting(15_000), patient());
    let mut deep = 0;
    for seed in 0..25 {
        let twins = long_game(lineup(6, 7, 4, "none"), seed)
            .into_iter()
            .zip(long_game(Rules::standard(Variant::Connect4), seed));
        for (searched, solved) in twins.skip(16) {
            assert_eq!(searched.grid(), solved.grid());
            let exact = crate::values(&mut solver, &solved);
            let choice = searcher
                .choose(&searched, Level::Best, seed, &NEVER)
                .unwrap();
            let claims = crate::values(&mut searcher, &searched);
            for (play, claim) in claims.into_iter().chain([(choice.play, choice.value)]) {
                let (_, truth) = exact.iter().find(|(other, _)| *other == play).unwrap();
                assert!(
                    holds(claim, *truth),
                    "{play} {claim:?} {truth:?} {searched:?}"
                );
                deep += usize::from(matches!(claim, Value::Win(5..) | Value::Loss(5..)));
            }
        }
    }
    assert!(deep > 20, "{deep}");
}

#[test]
fn a_line_that_fits_nowhere_is_a_tie() {
    let position = Position::new(Rules::new(Variant::LineUp, 64, 64).unwrap());
    assert_eq!(
        patient()
            .choose(&position, Level::Best, 0, &NEVER)
            .unwrap()
            .value,
        Value::Tie
    );
}
