//! Every idea that a hint names, against the solver and against playing it out in the rules.

use std::collections::{HashMap, HashSet};

use gridwright_engine::{Engine, Hint, Idea, Theme, Value};
use gridwright_rules::{Column, Game, Level, Play, Player, Position, Rules, Status, Variant};

use crate::slow::{can_win_now, loses_at_once, wins_now};
use crate::{NEVER, counting, patient};

/// The positions of games between two levels, after the opening.
fn positions(rules: Rules, games: u64) -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut game = Game::new(rules);
        while let Some(choice) = patient().choose(
            game.position(),
            [Level::Five, Level::Eight][seed as usize % 2],
            seed,
            &NEVER,
        ) {
            if game.turns().len() >= 12 {
                positions.push(game.position().clone());
            }
            game.play(choice.play).unwrap();
        }
    }
    positions
}

/// Plays out a follow-up against every reply, and gives the worst result: 1 for a win, 0 or -1.
/// `odd` holds the columns whose next cell is answered in another of them.
fn follow_up(
    position: &Position,
    follower: Player,
    odd: &[Column],
    seen: &mut HashSet<Position>,
) -> i32 {
    match position.status() {
        Status::Won(winner) => return if winner == follower { 1 } else { -1 },
        Status::Tie => return 0,
        Status::Next(_) if !seen.insert(position.clone()) => return 1,
        Status::Next(_) => {}
    }
    let mut worst = 1;
    for play in position.legal_plays() {
        let next = position.after(play).unwrap();
        let answers = match odd.contains(&play.column) {
            true => odd.iter().copied().filter(|&c| c != play.column).collect(),
            false => vec![play.column],
        };
        for answer in answers {
            let rest: Vec<Column> = odd
                .iter()
                .copied()
                .filter(|&c| c != answer && c != play.column)
                .collect();
            let end = match next.next_player() {
                Some(_) => next.after(Play::ordinary(answer)).unwrap(),
                None => next.clone(),
            };
            worst = worst.min(follow_up(&end, follower, &rest, seen));
        }
    }
    worst
}

/// Whether the owner wins by playing only in one column, except to win or to answer a threat.
fn wins_in_column(position: &Position, owner: Player, column: Column, plays: u32) -> bool {
    let goes_on =
        |play: Play, plays| wins_in_column(&position.after(play).unwrap(), owner, column, plays);
    match position.next_player() {
        None => position.status() == Status::Won(owner),
        Some(player) if player != owner => position
            .legal_plays()
            .into_iter()
            .all(|p| goes_on(p, plays)),
        _ if can_win_now(position) => true,
        _ if plays <= 1 => false,
        _ => {
            let mut threats = gridwright_engine::threats(position).into_iter();
            let is_threatened = threats.any(|t| t.player != owner && t.play.is_some());
            let mut legal = position.legal_plays().into_iter();
            legal.any(|p| (is_threatened || p == Play::ordinary(column)) && goes_on(p, plays - 1))
        }
    }
}

fn check(solver: &mut Engine, position: &Position, hint: &Hint, idea: &Idea) {
    let lead = hint.line[..idea.after].iter();
    let at = lead.fold(position.clone(), |at, &play| at.after(play).unwrap());
    assert_eq!(at.next_player(), Some(idea.player.opponent()));
    let all_lose = || {
        at.legal_plays()
            .into_iter()
            .all(|play| loses_at_once(&at, play))
    };
    let holds = match idea.theme {
        Theme::DoubleThreat => all_lose() && idea.cells.len() > 1,
        Theme::Zugzwang if idea.cells.is_empty() => all_lose(),
        Theme::StackedThreats => {
            let [lower, upper] = idea.cells[..] else {
                panic!()
            };
            upper.row.index() == lower.row.index() + 1
                && (1..=9).any(|plays| wins_in_column(&at, idea.player, lower.column, plays))
        }
        Theme::OddThreat => idea.cells[0].row.number() % 2 == 1,
        Theme::EvenThreat => idea.cells[0].row.number().is_multiple_of(2),
        _ => {
            // A column ends at its threat, or else at its top.
            let is_odd = |&column: &Column| {
                let threat = hint
                    .ideas
                    .iter()
                    .flat_map(|i| &i.cells)
                    .find(|c| c.column == column);
                let top = threat.map_or(at.rules().rows(), |cell| cell.row.number());
                at.grid()
                    .landing(column)
                    .is_some_and(|cell| (top - cell.row.index()) % 2 == 1)
            };
            let odd: Vec<Column> = at.grid().columns().filter(is_odd).collect();
            follow_up(&at, idea.player, &odd, &mut HashSet::new())
                == i32::from(hint.value != Value::Tie)
        }
    };
    assert!(holds, "{hint:?} {position:?}");
    assert!(
        hint.reason
            .contains(idea.theme.to_string().split(' ').next().unwrap())
    );

    if at.rules().is_plain() {
        let value = solver.choose(&at, Level::Best, 0, &NEVER).unwrap().value;
        let expected = if hint.value == Value::Tie { 0.0 } else { -1.0 };
        assert_eq!(value.advantage(), expected, "{hint:?} {position:?}");
    }
}

fn check_all(variant: Variant, games: u64) -> HashMap<Theme, usize> {
    let (mut engine, mut counts) = (counting(10_000), HashMap::new());
    let mut solver = patient();
    for position in positions(Rules::standard(variant), games) {
        let hint = engine.hint(&position, &NEVER).unwrap();
        assert!(hint.ideas.is_empty() || !wins_now(&position, hint.play));
        for idea in &hint.ideas {
            check(&mut solver, &position, &hint, idea);
            *counts.entry(idea.theme).or_default() += 1;
        }
    }
    counts
}

#[test]
fn every_idea_holds_in_connect4() {
    let counts = check_all(Variant::Connect4, 16);
    assert!(
        counts.len() == 6 && counts.values().all(|&count| count >= 3),
        "{counts:?}"
    );
}

#[test]
fn every_idea_holds_in_lineup() {
    let counts = check_all(Variant::LineUp, 12);
    assert!(counts[&Theme::DoubleThreat] >= 5, "{counts:?}");
}
