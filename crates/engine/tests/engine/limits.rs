//! Searches under limits, their reports, and threats.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gridwright_engine::{Analysis, Limits, Value, threats};
use gridwright_rules::{Level, Position, Rules, Variant};

use crate::slow::{long_game, loses_at_once, wins_now};
use crate::{NEVER, game, lineup, patient};

#[test]
fn a_search_reports_as_it_deepens_and_keeps_its_limits() {
    let position = Position::new(Rules::standard(Variant::LineUp));
    let mut depths = Vec::new();
    let report = |choice: &gridwright_engine::Choice| depths.push(choice.depth);
    patient().search(
        &position,
        Level::Best,
        0,
        Limits::NONE.depth(5),
        report,
        &NEVER,
    );
    assert_eq!(depths, [1, 2, 3, 4, 5]);

    let [first, second] = [(); 2].map(|()| {
        let limits = Limits::NONE.nodes(20_000);
        patient()
            .search(&position, Level::Best, 3, limits, |_| (), &NEVER)
            .unwrap()
    });
    assert!((20_000..20_100).contains(&first.nodes) && first.depth > 4);
    assert_eq!(first, second);
}

#[test]
fn a_stopped_search_gives_its_best_play_so_far() {
    let position = Position::new(Rules::standard(Variant::LineUp));
    let (stop, mut reports) = (AtomicBool::new(false), Vec::new());
    let report = |analysis: &Analysis| {
        stop.store(analysis.best.depth >= 4, Ordering::Relaxed);
        reports.push(analysis.clone());
    };
    let analysis = patient()
        .analyze(&position, Limits::NONE, report, &stop)
        .unwrap();
    assert_eq!((analysis.best.depth, reports.last()), (4, Some(&analysis)));
    for Analysis { best, plays, .. } in reports {
        assert_eq!((plays.len(), plays[0].play), (28, best.play));
        assert!(plays.is_sorted_by_key(|play| -play.value.score()));
    }
}

#[test]
fn a_search_that_is_stopped_before_it_starts_still_answers_a_threat() {
    for &variant in Variant::ALL {
        let game = game(Rules::standard(variant), "4 1 4 2 4");
        for level in [Level::Medium, Level::Best] {
            let stop = AtomicBool::new(true);
            let choice = patient().search(game.position(), level, 0, Limits::NONE, |_| (), &stop);
            assert!(!loses_at_once(game.position(), choice.unwrap().play));
        }
    }
}

#[test]
fn a_limit_is_kept_even_if_the_proof_is_unfinished() {
    let game = game(
        Rules::standard(Variant::Connect4),
        "4 4 4 4 4 3 3 3 3 2 6 6 1 7 7 1",
    );
    let value = |limits: Limits| {
        let choice = patient().search(game.position(), Level::Best, 0, limits, |_| (), &NEVER);
        choice.unwrap().value
    };
    for limits in [
        Limits::NONE.time(Duration::ZERO),
        Limits::NONE.nodes(20),
        Limits::NONE.depth(2),
    ] {
        assert!(matches!(value(limits), Value::Estimate(_)), "{limits:?}");
    }
    assert!(value(Limits::NONE).is_proved());
}

#[test]
fn threats_hold_every_column_that_wins_on_the_spot() {
    let mut special = 0;
    for rules in [Rules::standard(Variant::LineUp), lineup(12, 12, 4, "all")] {
        for start in (0..3).flat_map(|seed| long_game(rules, seed)).step_by(3) {
            for position in start
                .legal_plays()
                .into_iter()
                .step_by(5)
                .map(|p| start.after(p).unwrap())
            {
                let mut wins = position.legal_plays();
                wins.retain(|&play| wins_now(&position, play));
                wins.sort_by_key(|play| play.column);
                wins.dedup_by_key(|play| play.column);
                let own = threats(&position)
                    .into_iter()
                    .filter(|t| Some(t.player) == position.next_player());
                assert_eq!(
                    own.filter_map(|threat| threat.play).collect::<Vec<_>>(),
                    wins
                );
                special += wins
                    .iter()
                    .filter(|play| !play.to_string().starts_with('O'))
                    .count();
            }
        }
    }
    assert!(special > 5, "{special}");
}
