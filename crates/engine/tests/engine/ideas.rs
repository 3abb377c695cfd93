//! Every idea that a review or a hint names, against the solver and against playing it out in the
//! rules. `REASON_GAMES=500 cargo test -p gridwright-engine ideas -- --nocapture` checks more games.

use std::collections::{BTreeMap, HashSet};

use gridwright_engine::{Engine, PlayReview, Reason, Theme, Value};
use gridwright_rules::{
    Cell, Column, Disc, Game, Level, Play, Player, Position, Row, Rules, Status, Variant,
};

use crate::slow::{can_win_now, loses_at_once, wins_now};
use crate::{NEVER, counting, game, lineup, patient};

fn end_of(position: &Position, line: &[Play]) -> Position {
    line.iter()
        .fold(position.clone(), |at, &play| at.after(play).unwrap())
}

/// The plays with which a player would win, whoever is to play.
fn wins_of(position: &Position, player: Player) -> Vec<Play> {
    let position = position.with_turn(player);
    let mut plays = position.legal_plays();
    plays.retain(|&play| wins_now(&position, play));
    plays
}

/// Whether a free cell would complete a player's line, by counting its neighbours.
fn is_threat(position: &Position, player: Player, cell: Cell) -> bool {
    let grid = position.grid();
    let run = |right: isize, up: isize| {
        let own = |steps: &isize| {
            let column = cell.column.index().checked_add_signed(right * steps);
            let row = cell.row.index().checked_add_signed(up * steps);
            column.zip(row).is_some_and(|(column, row)| {
                grid.owner(Cell::new(Column::from_index(column), Row::from_index(row)))
                    == Some(player)
            })
        };
        (1..).take_while(own).count()
    };
    let length = |(right, up): (isize, isize)| 1 + run(right, up) + run(-right, -up);
    let longest = [(1, 0), (0, 1), (1, 1), (1, -1)]
        .map(length)
        .into_iter()
        .max();
    grid.owner(cell).is_none() && longest >= Some(position.rules().win_length())
}

/// The columns that a sentence gives right after a phrase.
fn columns_after(text: &str, phrase: &str) -> Vec<Column> {
    let words = text
        .split_once(phrase)
        .map_or("", |(_, rest)| rest)
        .split([' ', ',', '.']);
    let numbers = words
        .filter(|&word| word != "or")
        .map_while(|word| word.parse::<Play>().ok());
    numbers.map(|play| play.column).collect()
}

/// Answers each disc in its column against every play, and gives the worst result: 1, 0 or -1.
fn follow_up(
    at: &Position,
    follower: Player,
    pair: &[Column],
    seen: &mut HashSet<Position>,
) -> i32 {
    match at.status() {
        Status::Won(winner) => return if winner == follower { 1 } else { -1 },
        Status::Tie => return 0,
        Status::Next(_) if !seen.insert(at.clone()) => return 1,
        Status::Next(_) => {}
    }
    let result = |play: Play| {
        let (answer, pair) = match *pair {
            [a, b] if a == play.column => (b, &[][..]),
            [a, b] if b == play.column => (a, &[][..]),
            _ => (play.column, pair),
        };
        let mut next = at.after(play).unwrap();
        if next.next_player().is_some() {
            next.play(Play::ordinary(answer)).unwrap();
        }
        follow_up(&next, follower, pair, seen)
    };
    at.legal_plays().into_iter().map(result).min().unwrap()
}

/// Whether the owner wins by playing in one column until a win opens, whatever the opponent does.
fn wins_in_column(
    at: &Position,
    owner: Player,
    column: Column,
    blocks: bool,
    seen: &mut HashSet<Position>,
) -> bool {
    match at.next_player() {
        None => at.status() == Status::Won(owner),
        _ if !seen.insert(at.clone()) => true,
        Some(player) if player != owner => at
            .legal_plays()
            .into_iter()
            .all(|play| wins_in_column(&at.after(play).unwrap(), owner, column, blocks, seen)),
        _ if can_win_now(at) => true,
        _ => {
            let threat = wins_of(at, owner.opponent()).first().copied();
            let block = threat.filter(|threat| blocks && threat.disc == Disc::Ordinary);
            let next = at.after(block.unwrap_or(Play::ordinary(column)));
            next.is_ok_and(|next| wins_in_column(&next, owner, column, blocks, seen))
        }
    }
}

#[derive(Debug, Default)]
struct Counts {
    positions: usize,
    advice: usize,
    themes: BTreeMap<Theme, usize>,
}

/// Follows any advice in a text to the letter, from the position that it is about.
fn check_advice(text: &str, at: &Position, counts: &mut Counts) {
    let (seen, Some(next)) = (&mut HashSet::new(), at.next_player()) else {
        return;
    };
    if let [column] = columns_after(text, "keep playing in column ")[..] {
        let blocks = text.contains("to block a threat");
        assert!(
            wins_in_column(at, next.opponent(), column, blocks, seen),
            "{text} {at:?}"
        );
        counts.advice += 1;
    }
    for (promise, least) in [("win by answering", 1), ("avoid a loss by answering", 0)] {
        if text.contains(promise) {
            let pair = columns_after(text, "the first disc in column ");
            assert!(
                follow_up(at, next.opponent(), &pair, seen) >= least,
                "{text} {at:?}"
            );
            counts.advice += 1;
        }
    }
}

/// Whether a reason's idea is on the board after its plays.
fn holds(solver: &mut Engine, position: &Position, reason: &Reason) -> bool {
    let Reason {
        theme,
        player,
        cells,
        line,
        after,
    } = reason;
    let (at, end) = (end_of(position, &line[..*after]), end_of(position, line));
    let landing = |play: &Play| at.grid().landing(play.column);
    let are_threats = !cells.is_empty() && cells.iter().all(|&cell| is_threat(&at, *player, cell));
    let wins = wins_of(&at, *player);
    let are_wins = cells
        .iter()
        .all(|&cell| wins.iter().any(|win| landing(win) == Some(cell)));
    let all_lose = at
        .legal_plays()
        .into_iter()
        .all(|play| loses_at_once(&at, play));
    let is_above = landing(&line[0]) == cells.first().copied();
    let mut is_lost = || {
        let exact = at
            .rules()
            .is_plain()
            .then(|| solver.choose(&at, Level::Best, 0, &NEVER));
        exact.is_none_or(|best| matches!(best.unwrap().value, Value::Loss(_)))
    };
    match theme {
        Theme::MissedWin => are_wins && wins_now(position, line[0]),
        Theme::MissedBlock => {
            are_wins
                && !wins_of(position, *player).is_empty()
                && end.status() == Status::Won(*player)
        }
        Theme::UnderThreat => is_above && are_wins && are_threats,
        Theme::WastedThreat => {
            is_above && is_threat(position, *player, cells[0]) && wins_of(&end, *player).is_empty()
        }
        Theme::NewThreat => {
            let before = end_of(position, &line[..after - 1]);
            (are_threats && !is_threat(&before, *player, cells[0])) || are_wins
        }
        Theme::DoubleThreat => cells.len() > 1 && are_wins && all_lose && is_lost(),
        Theme::StackedThreats => {
            let in_column =
                |blocks| wins_in_column(&at, *player, cells[0].column, blocks, &mut HashSet::new());
            cells[1] == Cell::new(cells[0].column, Row::from_index(cells[0].row.number()))
                && are_threats
                && (in_column(false) || in_column(true))
                && is_lost()
        }
        Theme::OddThreat | Theme::EvenThreat => {
            let parity = usize::from(*theme == Theme::OddThreat);
            cells.iter().all(|cell| cell.row.number() % 2 == parity)
                && are_threats
                && (all_lose || end.status() == Status::Won(*player))
                && is_lost()
        }
        Theme::Zugzwang => wins.is_empty() && all_lose && is_lost(),
        Theme::FollowUp => {
            let columns: Vec<Column> = at.grid().columns().collect();
            let pairs = columns
                .iter()
                .flat_map(|&a| columns.iter().map(move |&b| vec![a, b]));
            let is_odd = |column: &Column| {
                let stop = cells.iter().find(|c| c.column == *column && are_threats);
                let top = stop.map_or(at.rules().rows(), |cell| cell.row.number());
                at.grid()
                    .landing(*column)
                    .is_some_and(|cell| (top - cell.row.index()) % 2 == 1)
            };
            let pair = pairs
                .into_iter()
                .find(|p| p[0] < p[1] && p.iter().all(is_odd));
            follow_up(&at, *player, &pair.unwrap_or_default(), &mut HashSet::new()) >= 0
        }
        Theme::SpecialDisc(disc) => {
            let before = end_of(position, &line[..after - 1]);
            line[after - 1].disc == *disc && before.next_player() == Some(*player)
        }
        _ => false,
    }
}

fn check_wording(text: &str) {
    let shape: String = text
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c })
        .collect();
    assert!(
        !shape.contains("0, 0") && !shape.contains("0, O0"),
        "{text}"
    );
    assert!(
        text.ends_with('.') && !text.contains("possible lines"),
        "{text}"
    );
}

fn check_marked(
    solver: &mut Engine,
    position: &Position,
    judged: &PlayReview,
    counts: &mut Counts,
) {
    let text = &judged.comment;
    check_wording(text);
    assert!(
        !text.contains("It threatens") && !text.contains("It stops"),
        "{text}"
    );
    let (cause, instead) = text.split_once("Instead,").unwrap_or((text, ""));
    check_advice(instead, &end_of(position, &judged.better_line[..1]), counts);
    if let Some(reason) = &judged.reason {
        assert!(holds(solver, position, reason), "{judged:?} {position:?}");
        check_advice(
            cause,
            &end_of(position, &reason.line[..reason.after]),
            counts,
        );
        *counts.themes.entry(reason.theme.general()).or_default() += 1;
    }
}

fn check_games(rules: Rules, games: u64) -> Counts {
    let more = std::env::var("REASON_GAMES").map(|games| games.parse().unwrap());
    let (mut engine, mut solver, mut counts) = (counting(30_000), patient(), Counts::default());
    for seed in 0..more.unwrap_or(games) {
        let levels = [2 + seed % 6, 7 - seed % 4].map(|level| Level::LADDER[level as usize]);
        let mut game = Game::new(rules);
        while let Some(player) = game.position().next_player() {
            let choice = engine.choose(game.position(), levels[player.index()], seed, &NEVER);
            game.play(choice.unwrap().play).unwrap();
        }
        let review = engine.review(&game, |_| (), &NEVER).unwrap();
        for (index, judged) in review.plays.iter().enumerate() {
            let position = game.position_after(index);
            counts.positions += 1;
            match judged.mark {
                Some(_) => check_marked(&mut solver, &position, judged, &mut counts),
                None => {
                    assert_eq!(judged.reason, None);
                    let (own, _) = judged
                        .comment
                        .split_once("Instead,")
                        .unwrap_or((&judged.comment, ""));
                    check_advice(own, &position.after(judged.play).unwrap(), &mut counts);
                }
            }
            if index >= 14 {
                let hint = engine.hint(&position, &NEVER).unwrap();
                check_wording(&hint.reason);
                check_advice(
                    &hint.reason,
                    &position.after(hint.play).unwrap(),
                    &mut counts,
                );
                if let Some(idea) = &hint.idea {
                    assert!(holds(&mut solver, &position, idea), "{hint:?} {position:?}");
                    *counts.themes.entry(idea.theme).or_default() += 1;
                }
            }
        }
    }
    println!("{rules:?}: {counts:?}");
    counts
}

#[test]
fn every_idea_holds_in_connect4() {
    let counts = check_games(Rules::standard(Variant::Connect4), 20);
    assert!(
        counts.themes.len() >= 8 && counts.advice >= 20,
        "{counts:?}"
    );
}

#[test]
fn every_idea_holds_in_lineup() {
    let counts = check_games(Rules::standard(Variant::LineUp), 12);
    assert!(counts.themes[&Theme::AnySpecialDisc] >= 10, "{counts:?}");
}

#[test]
fn every_idea_holds_where_the_hands_run_out_first() {
    assert!(check_games(lineup(7, 7, 4, "magnetic"), 3).themes.len() >= 2);
}

#[test]
fn a_stack_is_not_advised_over_the_opponents_threat() {
    let plays: Vec<String> = "53555333767773554434444111"
        .chars()
        .map(String::from)
        .collect();
    let game = game(Rules::standard(Variant::Connect4), &plays.join(" "));
    let hint = patient().hint(game.position(), &NEVER).unwrap();
    assert!(!hint.reason.contains("keep playing"), "{}", hint.reason);
}
