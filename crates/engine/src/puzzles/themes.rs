//! What a proved puzzle turns on, and how hard it is likely to be.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use gridwright_rules::{Disc, Game, Play, Position};

use super::{Puzzle, PuzzleKind};
use crate::Theme;
use crate::coach::{Tactics, themes_of_line};

/// The rating of a win on the spot or a plain block, and what each further play adds to it. These
/// are guesses, set so that a puzzle is rated near the level that looks just far enough ahead.
const EASIEST: i32 = 500;
const PER_PLAY: i32 = 280;
/// Beyond so many plays a win is found by its idea and not by counting, so each adds less.
const COUNTED_PLAYS: i32 = 5;
const PER_FURTHER_PLAY: i32 = 90;
/// What a play that makes no threat adds, for up to two of them, and what a special disc adds.
const QUIET: i32 = 120;
const SPECIAL: i32 = 150;

/// The puzzle of a win by this line.
pub fn win(game: Game, solution: Vec<Play>) -> Option<Puzzle> {
    let position = game.position();
    let player = position.next_player()?;
    let (mut own, mut at) = (Vec::new(), position.clone());
    for &play in &solution {
        if at.next_player() == Some(player) {
            own.push(Tactics::of(&at, play));
        }
        at.play(play).ok()?;
    }
    let (_, preparations) = own.split_last()?;
    let is_quiet = |tactics: &Tactics| tactics.made.is_empty() && tactics.faced.is_empty();
    let quiet = preparations.iter().filter(|t| is_quiet(t)).count();
    let style = match preparations {
        [] => Some(Theme::WinOnTheSpot),
        [first, ..] if is_quiet(first) => Some(Theme::QuietPlay),
        [first, ..] if !first.faced.is_empty() => Some(Theme::Block),
        [_, _, ..] if quiet == 0 => Some(Theme::ForcingPlays),
        _ => None,
    };
    let specials: Vec<Theme> = own.iter().filter_map(|t| special(t.turn.play)).collect();
    let rating = rating_of_length(own.len() as u32)
        + QUIET * quiet.min(2) as i32
        + SPECIAL * i32::from(!specials.is_empty());
    let ideas = themes_of_line(position, &solution, player);
    Some(Puzzle {
        kind: PuzzleKind::Win,
        wins_in: Some(own.len() as u32),
        themes: complete(&own[0], specials.into_iter().chain(ideas).chain(style)),
        rating,
        solution,
        game,
    })
}

/// The puzzle of a defence. The wrong play that lasts longest leads to `trap`, where the opponent
/// wins in `length` plays by `refutation`.
pub fn defence(
    game: Game,
    play: Play,
    (trap, refutation): (&Position, &[Play]),
    length: u32,
) -> Option<Puzzle> {
    let player = game.position().next_player()?;
    let tactics = Tactics::of(game.position(), play);
    let style = match (tactics.faced.is_empty(), tactics.made.is_empty()) {
        (false, _) => Some(Theme::Block),
        (true, true) => Some(Theme::QuietPlay),
        (true, false) => None,
    };
    let ideas = themes_of_line(trap, refutation, player.opponent());
    Some(Puzzle {
        kind: PuzzleKind::Defend,
        solution: vec![play],
        wins_in: None,
        themes: complete(
            &tactics,
            special(play).into_iter().chain(ideas).chain(style),
        ),
        rating: rating_of_length(length) + SPECIAL * i32::from(special(play).is_some()),
        game,
    })
}

/// The length of a combination that is likely to give a puzzle of this rating, up to `most`.
pub fn length_for(rating: i32, most: u32) -> u32 {
    let distance = |&plays: &u32| (rating_of_length(plays) + QUIET).abs_diff(rating);
    (1..=most).min_by_key(distance).unwrap_or(1)
}

/// The lengths of the wins that can have a theme.
pub fn lengths(theme: Theme) -> RangeInclusive<u32> {
    match theme {
        Theme::MissedWin | Theme::WinOnTheSpot => 1..=1,
        Theme::AnySpecialDisc | Theme::SpecialDisc(_) => 1..=u32::MAX,
        Theme::ForcingPlays | Theme::FollowUp => 3..=u32::MAX,
        _ => 2..=u32::MAX,
    }
}

fn rating_of_length(plays: u32) -> i32 {
    let counted = (plays as i32).clamp(1, COUNTED_PLAYS);
    EASIEST + PER_PLAY * (counted - 1) + PER_FURTHER_PLAY * (plays as i32 - counted).max(0)
}

fn special(play: Play) -> Option<Theme> {
    (play.disc != Disc::Ordinary).then_some(Theme::SpecialDisc(play.disc))
}

/// The themes without repeats, and then the reasons that a review would give for a wrong answer.
fn complete(answer: &Tactics, themes: impl Iterator<Item = Theme>) -> Vec<Theme> {
    let mut themes: Vec<Theme> = themes.collect();
    let reason = |&theme: &Theme| match theme {
        Theme::WinOnTheSpot => Theme::MissedWin,
        Theme::Block => Theme::MissedBlock,
        other => other.general(),
    };
    themes.extend(themes.iter().map(reason).collect::<Vec<_>>());
    themes.extend(answer.any_new_threat().map(|_| Theme::NewThreat));
    let is_wrong = |play: &Play| play.disc == Disc::Ordinary && *play != answer.turn.play;
    let is_calm = answer.faced.is_empty() && !answer.wins();
    let plays = answer.before.legal_plays().into_iter();
    for wrong in plays.filter(|play| is_calm && is_wrong(play)) {
        let wrong = Tactics::of(&answer.before, wrong);
        match wrong.threat_above(wrong.turn.player.opponent()) {
            Some(_) => themes.push(Theme::UnderThreat),
            None => themes.extend(wrong.wasted_threat().map(|_| Theme::WastedThreat)),
        }
    }
    let mut seen = HashSet::new();
    themes.retain(|&theme| seen.insert(theme));
    themes
}
