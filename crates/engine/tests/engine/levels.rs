//! The levels below `best`, and matches between them.

use std::collections::BTreeMap;

use gridwright_engine::{Engine, Match, Pairing, Tally};
use gridwright_rules::{Level, Player, Position, Rules, Status, Variant};

use crate::slow::{can_win_now, long_game, wins_now};
use crate::{NEVER, effort, game, lineup, patient};

const BELOW_BEST: [Level; 4] = [Level::Random, Level::Easy, Level::Medium, Level::Hard];

fn play(levels: [Level; 2], rules: Rules, games: usize, threads: usize) -> Tally {
    let referee = || {
        let mut engine = Engine::new(effort(1, 1));
        move |pairing: Pairing| {
            let mut position = pairing.opening.position().clone();
            while let Some(player) = position.next_player() {
                let level = levels[pairing.entrant(player)];
                let choice = engine.choose(&position, level, pairing.seed, &NEVER)?;
                position.play(choice.play).unwrap();
            }
            Some(position.status())
        }
    };
    let series = Match::new(rules, games, 1);
    series.play_each(referee, effort(1, threads)).unwrap()
}

#[test]
fn random_is_uniform() {
    let position = Position::new(Rules::standard(Variant::LineUp));
    let mut counts = BTreeMap::new();
    for seed in 0..28_000 {
        *counts
            .entry(
                patient()
                    .choose(&position, Level::Random, seed, &NEVER)
                    .unwrap()
                    .play,
            )
            .or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 28);
    assert!(
        counts.values().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn every_level_wins_on_the_spot_and_stops_at_the_end() {
    let mut special = 0;
    for position in (0..60).flat_map(|seed| long_game(Rules::standard(Variant::LineUp), seed)) {
        for open in position
            .legal_plays()
            .into_iter()
            .map(|play| position.after(play).unwrap())
            .find(can_win_now)
            .iter()
        {
            for &level in Level::ALL {
                let play = Engine::new(effort(1, 1))
                    .choose(open, level, 0, &NEVER)
                    .unwrap()
                    .play;
                assert!(wins_now(open, play), "{level} {open:?}");
                assert_eq!(
                    patient().choose(&open.after(play).unwrap(), level, 0, &NEVER),
                    None
                );
                special += usize::from(!play.to_string().starts_with('O'));
            }
        }
    }
    assert!(special > 100);
}

#[test]
fn a_choice_depends_on_nothing_but_position_level_and_seed() {
    let mut used = Engine::new(effort(1, 2));
    for position in long_game(Rules::standard(Variant::LineUp), 3) {
        used.choose(&position, Level::Best, 0, &NEVER);
        for level in BELOW_BEST {
            assert_eq!(
                used.choose(&position, level, 7, &NEVER),
                patient().choose(&position, level, 7, &NEVER)
            );
        }
    }
}

/// A save holds only the seed, so a change here makes saved games go on differently.
#[test]
fn seeded_games_are_fixed() {
    let plays = BELOW_BEST.map(|level| {
        let mut game = game(Rules::standard(Variant::LineUp), "");
        while let Some(choice) = patient()
            .choose(game.position(), level, 1, &NEVER)
            .filter(|_| game.turns().len() < 8)
        {
            game.play(choice.play).unwrap();
        }
        game.turns()
            .iter()
            .map(|turn| turn.play.to_string())
            .collect::<String>()
    });
    assert_eq!(
        plays,
        [
            "B5O2O5E3M2E5O6B7",
            "O3O5M2O1O3O5O5O2",
            "O4B4O4M4B4O5O4E5",
            "O4O4O5O3B3B4O2E2"
        ]
    );
}

#[test]
fn an_even_position_looks_even_on_the_largest_grid() {
    for rules in [
        lineup(64, 64, 4, "none"),
        lineup(64, 64, 4, "all"),
        lineup(64, 64, 9, "all"),
    ] {
        for plays in ["10 30", "10 30 50"] {
            let value = patient()
                .choose(game(rules, plays).position(), Level::Medium, 0, &NEVER)
                .unwrap()
                .value;
            assert!(value.score().abs() < 150, "{rules:?} {plays}: {value:?}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for variant in [Variant::LineUp, Variant::Connect4] {
        for pair in BELOW_BEST.windows(2) {
            let tally = play([pair[1], pair[0]], Rules::standard(variant), 60, 2);
            assert!(tally.score() >= 0.65, "{variant} {pair:?} {tally:?}");
        }
    }
}

#[test]
fn the_strong_levels_mostly_open_with_an_ordinary_disc_in_the_centre() {
    for &variant in Variant::ALL {
        let empty = Position::new(Rules::standard(variant));
        for level in [Level::Hard, Level::Ten, Level::Eleven] {
            let first = |seed| patient().choose(&empty, level, seed, &NEVER).unwrap().play;
            let plays: Vec<String> = (0..12).map(|seed| first(seed).to_string()).collect();
            let central = plays.iter().filter(|&play| play == "O4").count();
            assert!(central >= 6, "{variant} {level} {plays:?}");
        }
    }
}

#[test]
fn a_game_that_hard_lost_seldom_repeats() {
    let rules = Rules::standard(Variant::Connect4);
    let play = |at: &Position, level, seed| patient().choose(at, level, seed, &NEVER).unwrap().play;
    let mut losses = 0;
    for seed in 0..4 {
        let (mut position, mut replies) = (Position::new(rules), Vec::new());
        while let Some(player) = position.next_player() {
            let level = [Level::Ten, Level::Hard][player.index()];
            let next = play(&position, level, seed);
            replies.extend((player == Player::Two).then(|| (position.clone(), next)));
            position.play(next).unwrap();
        }
        if position.status() == Status::Won(Player::One) {
            let repeats = |&new: &u64| {
                let mut replies = replies.iter();
                replies.all(|(at, old)| play(at, Level::Hard, new) == *old)
            };
            assert!((100..112).filter(repeats).count() <= 3, "seed {seed}");
            losses += 1;
        }
    }
    assert!(losses > 0);
}

#[test]
fn a_match_repeats_on_any_number_of_threads() {
    let [one, two] =
        [1, 2].map(|threads| play([Level::Easy; 2], lineup(7, 8, 5, "all"), 41, threads));
    assert_eq!((one, one.games()), (two, 41));
}

#[test]
fn elo_follows_the_score() {
    let mut tally = Tally::default();
    (tally.wins, tally.ties, tally.losses) = (70, 10, 20);
    let elo = tally.elo();
    assert_eq!(
        [elo.difference, elo.low, elo.high].map(f64::round),
        [191.0, 113.0, 269.0]
    );
    (tally.ties, tally.losses) = (0, 0);
    let elo = tally.elo();
    assert!(elo.low < elo.difference && elo.difference.is_finite() && elo.high.is_infinite());
}
