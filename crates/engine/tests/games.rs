//! Many games at once, against the plain model of the rules.

use gridwright_engine::Games;
use gridwright_rules::{Cell, Game, Player, Position, Rules, Status, Variant};
use rand::prelude::*;
use rand_pcg::Pcg64;

fn planes(position: &Position, player: Player) -> Vec<i16> {
    let (grid, rules, sides) = (
        position.grid(),
        position.rules(),
        [player, player.opponent()],
    );
    let mut planes = Vec::new();
    for row in grid.rows().rev() {
        for column in grid.columns() {
            let owner = grid.owner(Cell::new(column, row));
            planes.extend(sides.map(|side| i16::from(owner == Some(side))));
            for side in sides.into_iter().filter(|_| rules.has_hands()) {
                planes.extend(
                    rules
                        .discs()
                        .map(|disc| position.hand(side).count(disc) as i16),
                );
            }
        }
    }
    planes
}

/// Plays at random, and counts the losses by one's own play, the ties and the second turns in a row.
fn check(rules: Rules, steps: usize) -> [usize; 3] {
    let (count, mut random, mut seen) = (12, Pcg64::seed_from_u64(3), [0; 3]);
    let (mut games, mut models) = (Games::new(rules, count), vec![Game::new(rules); count]);
    let all_plays = Position::new(rules).legal_plays();
    let mut finals = vec![planes(&Position::new(rules), Player::One); count];
    for _ in 0..steps {
        let (mut actions, mut rewards, mut done) = (Vec::new(), Vec::new(), Vec::new());
        for (model, last) in models.iter_mut().zip(&mut finals) {
            let play = *model.position().legal_plays().choose(&mut random).unwrap();
            actions.push(games.action_of(play).unwrap() as i64);
            let mover = model.play(play).unwrap().player;
            let status = model.position().status();
            let cases = [
                Status::Won(mover.opponent()),
                Status::Tie,
                Status::Next(mover),
            ];
            (seen.iter_mut().zip(cases)).for_each(|(n, case)| *n += usize::from(case == status));
            rewards.push(f32::from(status == Status::Won(mover)) - f32::from(status == cases[0]));
            done.push(!matches!(status, Status::Next(_)));
            if !matches!(status, Status::Next(_)) {
                *last = planes(model.position(), mover);
                *model = Game::new(rules);
            }
        }
        let step = games.step(&actions).unwrap();
        assert_eq!((step.rewards, step.done), (rewards, done));
        let positions = || models.iter().map(Game::position);
        let mask = |at: &Position| {
            let legal = at.legal_plays();
            Vec::from_iter(all_plays.iter().map(|play| i8::from(legal.contains(play))))
        };
        let seen_by_mover = |at: &Position| planes(at, at.next_player().unwrap());
        assert_eq!(games.masks(), Vec::from_iter(positions().flat_map(mask)));
        assert_eq!(
            games.planes(),
            Vec::from_iter(positions().flat_map(seen_by_mover))
        );
        assert_eq!(games.final_planes(), finals.concat());
        assert_eq!(
            games.players(),
            Vec::from_iter(positions().flat_map(Position::next_player))
        );
        assert_eq!(games.game(5), models[5]);
    }
    seen
}

#[test]
fn random_games_follow_the_rules_in_every_layout() {
    let lineup = Rules::standard(Variant::LineUp);
    check(Rules::standard(Variant::Connect4), 200);
    check(Rules::new(Variant::Connect4, 9, 9).unwrap(), 100);
    check(
        lineup.with_specials("exploding".parse().unwrap()).unwrap(),
        100,
    );
    check(lineup.with_specials("none".parse().unwrap()).unwrap(), 100);
    check(Rules::new(Variant::LineUp, 12, 12).unwrap(), 160);
    let wide = Rules::new(Variant::LineUp, 6, 20).unwrap();
    check(wide.with_win_length(4).unwrap(), 80);
    let seen = [
        check(lineup, 600),
        check(lineup.with_win_length(6).unwrap(), 300),
    ];
    assert!(
        (0..3).all(|case| seen[0][case] + seen[1][case] > 0),
        "{seen:?}"
    );
}

#[test]
fn an_illegal_action_names_its_game_and_changes_none() {
    let mut games = Games::new(Rules::standard(Variant::Connect4), 2);
    for action in 0..6 {
        games.step(&[action, 3]).unwrap();
    }
    let before = games.planes();
    for (actions, cause) in [
        (
            &[0, 3][..],
            "at index 1: action 3 is the play O4, but column 4 is full",
        ),
        (&[-1, 0], "at index 0: there is no action -1"),
        (&[0, 7], "at index 1: there is no action 7"),
        (&[0], "there are 1 actions, but 2 games"),
    ] {
        assert!(
            games
                .step(actions)
                .unwrap_err()
                .to_string()
                .starts_with(cause)
        );
    }
    assert_eq!(games.planes(), before);
}
