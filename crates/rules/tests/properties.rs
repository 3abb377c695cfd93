//! What holds in every game, checked on seeded random ones.

use gridwright_rules::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn rules() -> impl Strategy<Value = Rules> {
    let specials = proptest::sample::subsequence(Disc::ALL, 0..=Disc::ALL.len());
    let lineup =
        (6..9_usize, 1..3_usize, 4..8_usize, specials).prop_map(|(rows, more, win, set)| {
            let rules = Rules::new(Variant::LineUp, rows, rows + more).unwrap();
            let rules = rules.with_win_length(win).unwrap();
            rules.with_specials(set.into_iter().collect()).unwrap()
        });
    let connect4 = (6..9_usize, 7..9_usize)
        .prop_map(|(rows, cols)| Rules::new(Variant::Connect4, rows, cols).unwrap());
    prop_oneof![3 => lineup, 1 => connect4]
}

fn games() -> impl Strategy<Value = Game> {
    (rules(), prop::collection::vec(any::<Index>(), 0..160)).prop_map(|(rules, choices)| {
        let mut game = Game::new(rules);
        for choice in choices {
            let plays = game.position().legal_plays();
            assert_eq!(plays.is_empty(), game.position().next_player().is_none());
            if !plays.is_empty() {
                game.play(*choice.get(&plays)).unwrap();
            }
        }
        game
    })
}

/// Looks at every window of the whole grid.
fn has_line(position: &Position, player: Player) -> bool {
    let rows = position.grid().to_rows();
    let at = |x: i32, y: i32| rows.get(y as usize)?.chars().nth(x as usize);
    let length = position.rules().win_length() as i32;
    (0..100).any(|cell| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|(dx, dy)| {
            (0..length).all(|n| at(cell % 10 + n * dx, cell / 10 + n * dy) == Some(player.mark()))
        })
    })
}

fn owned(position: &Position, player: Player) -> usize {
    let on_grid = position
        .grid()
        .to_rows()
        .concat()
        .matches(player.mark())
        .count();
    on_grid + position.hand(player).total()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn discs_are_conserved_but_for_explosions(game in games()) {
        let mut position = Position::new(game.rules());
        for turn in game.turns() {
            let before = position.clone();
            position.play(turn.play).unwrap();
            let frames = turn.frames(before.grid());
            prop_assert_eq!(&frames.last().unwrap().grid, position.grid());
            for player in Player::BOTH {
                let destroyed = match turn.play.disc {
                    Disc::Exploding => &turn.steps[0].removed[..],
                    _ => &[],
                };
                let lost = destroyed.iter().filter(|&&c| frames[0].grid.owner(c) == Some(player));
                prop_assert_eq!(owned(&position, player) + lost.count(), owned(&before, player));
            }
        }
    }

    #[test]
    fn no_disc_floats(game in games()) {
        for pair in game.position().grid().to_rows().windows(2) {
            let mut stacked = pair[0].chars().zip(pair[1].chars());
            prop_assert!(stacked.all(|(above, below)| above == '.' || below != '.'));
        }
    }

    #[test]
    fn lines_are_those_that_a_full_scan_finds(game in games()) {
        let position = game.position();
        for player in Player::BOTH {
            let found = position.lines().iter().any(|line| line.player == player);
            prop_assert_eq!(found, has_line(position, player));
        }
    }

    #[test]
    fn undo_and_redo_restore(game in games()) {
        let mut forward = Game::new(game.rules());
        for turn in game.turns() {
            let before = forward.position().clone();
            forward.play(turn.play).unwrap();
            prop_assert_eq!(forward.undo(), Some(turn.clone()));
            prop_assert_eq!(forward.position(), &before);
            prop_assert_eq!(forward.redo(), Some(turn));
        }
        prop_assert_eq!(forward, game);
    }

    #[test]
    fn every_position_of_a_game_can_be_set_up_and_saved(game in games()) {
        let mut position = game.start().clone();
        for turn in game.turns() {
            position.play(turn.play).unwrap();
            prop_assert_eq!(Setup::from(&position).position(), Ok(position.clone()));
        }
        let save = Save::new(Game::from_position(position), None);
        prop_assert_eq!(Save::parse(&save.to_json()), Ok(save));
    }

    #[test]
    fn a_save_round_trips(mut game in games(), keep in 0..60_usize, seed: Option<u64>) {
        game.rewind(keep);
        let save = Save::new(game, seed.map(|seed| Computer::new(Player::Two, Level::Easy, seed)));
        prop_assert_eq!(Save::parse(&save.to_json()), Ok(save));
    }
}
