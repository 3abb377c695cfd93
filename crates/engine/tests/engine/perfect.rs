//! Connect 4 on the grids where `best` is perfect.

use gridwright_engine::{Effort, Engine, Value};
use gridwright_rules::{Level, Play, Player, Position, Rules, Status, Variant};

use crate::slow::{Exhaustive, long_game};
use crate::{NEVER, counting, effort, game, patient};

/// The replies to a play that spoil the opponent's result or, if that is a loss, hasten it.
fn wrong_replies(exhaustive: &mut Exhaustive, position: &Position, play: Play) -> usize {
    let next = position.after(play).unwrap();
    let wrong = |reply: &Play| match (exhaustive.play(&next, *reply), exhaustive.position(&next)) {
        (value, best @ Value::Loss(_)) => value != best,
        (value, best) => value.advantage() < best.advantage(),
    };
    next.legal_plays().into_iter().filter(wrong).count()
}

#[test]
fn it_is_exact_and_leaves_the_most_ways_to_go_wrong() {
    let (mut engine, mut hurried, mut mattered) = (patient(), Engine::new(effort(0, 1)), 0);
    for seed in 0..150 {
        let mut exhaustive = Exhaustive::default();
        for position in long_game(Rules::standard(Variant::Connect4), seed)
            .iter()
            .skip(29)
        {
            let exact: Vec<_> = position
                .legal_plays()
                .into_iter()
                .map(|play| (play, exhaustive.play(position, play)))
                .collect();
            assert_eq!(crate::values(&mut hurried, position), exact);

            let best = exhaustive.position(position);
            let allowed = |value: Value| value == best;
            let plays = exact.iter().filter(|(_, value)| allowed(*value));
            let counts: Vec<_> = plays
                .map(|&(play, _)| wrong_replies(&mut exhaustive, position, play))
                .collect();
            assert!(allowed(
                hurried
                    .choose(position, Level::Best, seed, &NEVER)
                    .unwrap()
                    .value
            ));

            let choice = engine.choose(position, Level::Best, seed, &NEVER).unwrap();
            assert!(exact.contains(&(choice.play, choice.value)) && allowed(choice.value));
            if best != Value::Loss(1) {
                let count = wrong_replies(&mut exhaustive, position, choice.play);
                assert_eq!(Some(&count), counts.iter().max(), "{choice:?} {position:?}");
                mattered += usize::from(counts.iter().any(|&other| other < count));
            }
        }
    }
    assert!(mattered > 10, "{mattered}");
}

#[test]
fn it_opens_in_the_centre_however_short_the_time() {
    let empty = Position::new(Rules::standard(Variant::Connect4));
    let choice = Engine::new(effort(1, 1))
        .choose(&empty, Level::Best, 0, &NEVER)
        .unwrap();
    assert_eq!(
        (choice.play.column.number(), choice.value),
        (4, Value::Win(21))
    );
}

#[test]
fn a_lost_position_is_defended_for_as_long_as_it_can_be() {
    let game = game(
        Rules::standard(Variant::Connect4),
        "7 3 6 5 4 2 7 1 5 7 6 4 4 4 5",
    );
    let mut engine = patient();
    let choice = engine
        .choose(game.position(), Level::Best, 0, &NEVER)
        .unwrap();
    assert_eq!(
        (choice.play.column.number(), choice.value, choice.score),
        (6, Value::Loss(10), -4)
    );
    assert_eq!(
        engine.hint(game.position(), &NEVER).unwrap().play,
        choice.play
    );
}

#[test]
fn it_stays_exact_when_its_table_is_refused() {
    let empty = Position::new(Rules::standard(Variant::Connect4));
    for bytes in [usize::MAX, 0] {
        let mut engine = Engine::new(Effort::default().with_nodes(1).with_memory(bytes));
        let choice = engine.choose(&empty, Level::Best, 0, &NEVER).unwrap();
        assert_eq!(choice.value, Value::Win(21));
    }
}

/// Each play gets a new engine with hardly any nodes, so only the book's promise can prove it.
#[test]
fn it_never_loses_on_7x7_and_always_wins_as_player_2_on_6x8() {
    for (rows, cols, side, least) in [(7, 7, 0, 0), (7, 7, 1, 0), (6, 8, 1, 1)] {
        let rules = Rules::new(Variant::Connect4, rows, cols).unwrap();
        let (mut position, mut bounds) = (Position::new(rules), 0);
        for turn in 0.. {
            let level = if turn % 2 == side {
                Level::Best
            } else {
                Level::Hard
            };
            let Some(choice) = counting(1_000).choose(&position, level, 1, &NEVER) else {
                break;
            };
            if level == Level::Best {
                assert!(
                    choice.value.is_proved() && choice.score >= least,
                    "{choice:?}"
                );
                bounds += usize::from(choice.is_bound);
            }
            position.play(choice.play).unwrap();
        }
        let winner = Status::Won(Player::BOTH[side]);
        assert!(position.status() == winner || (least, position.status()) == (0, Status::Tie));
        assert!(bounds > 0);
    }
}

#[test]
fn a_book_does_not_keep_it_from_a_quick_win() {
    let game = game(Rules::new(Variant::Connect4, 7, 7).unwrap(), "4 4 5 5");
    let choice = counting(100_000)
        .choose(game.position(), Level::Best, 0, &NEVER)
        .unwrap();
    assert_eq!((choice.value, choice.is_bound), (Value::Win(2), false));
}
