//! Wins in two and only defences, on many grids.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use gridwright_engine::{Engine, Value};
use gridwright_rules::{Disc, Level, Position, Rules, Variant};

use crate::slow::{can_win_now, long_game, loses_at_once, wins_in_two};
use crate::{NEVER, effort, game, lineup, patient};

#[test]
fn no_win_in_two_and_no_defence_is_missed() {
    let (mut special_wins, mut special_defences) = (0, 0);
    for (rules, games) in [
        (Rules::standard(Variant::LineUp), 40),
        (lineup(8, 9, 4, "all"), 8),
        (lineup(7, 8, 5, "all"), 4),
        (lineup(12, 12, 4, "all"), 2),
        (lineup(6, 20, 4, "all"), 1),
    ] {
        // The defence needs no time at all, and a search that finds a win in two ends there.
        let (mut patient, mut hurried) = (patient(), Engine::new(effort(0, 1)));
        for position in (0..games)
            .flat_map(|seed| long_game(rules, seed))
            .filter(|p| !can_win_now(p))
        {
            let mut safe = position.legal_plays();
            safe.retain(|&play| !loses_at_once(&position, play));
            let play = hurried
                .choose(&position, Level::Best, 0, &NEVER)
                .unwrap()
                .play;
            assert!(
                safe.is_empty() || safe.contains(&play),
                "{play} {position:?}"
            );
            special_defences +=
                usize::from(safe.first().is_some_and(|play| play.disc != Disc::Ordinary));

            safe.retain(|&play| wins_in_two(&position, play));
            if let Some(first) = safe.first() {
                let choice = patient.choose(&position, Level::Best, 0, &NEVER).unwrap();
                assert!(
                    safe.contains(&choice.play) && choice.value == Value::Win(2),
                    "{choice:?} {position:?}"
                );
                special_wins += usize::from(first.disc != Disc::Ordinary);
            }
        }
    }
    assert!(
        special_wins > 10 && special_defences > 10,
        "{special_wins} {special_defences}"
    );
}

#[test]
fn a_win_in_two_is_found_at_the_edge_of_the_largest_grid() {
    let game = game(lineup(64, 64, 4, "none"), "63 1 62 1");
    let choice = patient()
        .choose(game.position(), Level::Best, 0, &NEVER)
        .unwrap();
    assert_eq!(
        (choice.play.to_string().as_str(), choice.value),
        ("O61", Value::Win(2))
    );
}

#[test]
fn an_endless_search_can_be_cancelled() {
    for rules in [Rules::standard(Variant::LineUp), lineup(64, 64, 6, "all")] {
        let cancel = AtomicBool::new(false);
        thread::scope(|scope| {
            let search = scope.spawn(|| {
                Engine::new(effort(u64::MAX, 2)).choose(
                    &Position::new(rules),
                    Level::Best,
                    0,
                    &cancel,
                )
            });
            thread::sleep(std::time::Duration::from_millis(30));
            cancel.store(true, Ordering::Relaxed);
            assert_eq!(search.join().unwrap(), None);
        });
    }
}
