//! What the reviews of the player's games found, in a log of one JSON object a line.
//!
//! The log is only a cache: a game without a line that reads is reviewed again.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridwright_engine::{Effort, Engine, Match, Review, ReviewRequest, Theme};
use gridwright_rules::{Game, Level, Player, Save, Variant};
use serde::{Deserialize, Serialize};

use crate::history::{Entry, History, Listing};
use crate::task::{Finding, Task};
use crate::view::key;

const LOG: &str = "reviews.jsonl";
const VERSION: u64 = 1;
/// Weaknesses are drawn from this many of the latest games. Older ones may be outgrown.
const LATEST_GAMES: usize = 20;

/// What one review found of Player 1 and of Player 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    version: u64,
    /// A hash of the game's start and its plays.
    game: String,
    pub(super) accuracy: [Option<u32>; 2],
    pub(super) reasons: [Vec<Theme>; 2],
}

impl Summary {
    /// Reads one line of the log, unless it is damaged or from a later release.
    pub fn parse(line: &str) -> Option<Self> {
        let summary: Self = serde_json::from_str(line).ok()?;
        let is_sane = summary.accuracy.iter().all(|&percent| percent <= Some(100));
        (summary.version == VERSION && is_sane).then_some(summary)
    }
}

/// The review of a save's game, which knows who the computer was and which plays nobody chose.
pub fn review_request(save: &Save) -> ReviewRequest {
    ReviewRequest {
        game: save.game.clone(),
        computer: save.computer.map(|computer| computer.side),
        random_plays: random_plays(save),
    }
}

/// How many of a save's first plays were drawn at random. Only a match gives both players the name
/// of a level or a program, and it has done so in every release.
fn random_plays(save: &Save) -> usize {
    let is_level = |name: &str| name.parse::<Level>().is_ok() && name.parse::<usize>().is_err();
    let is_entrant = |name: &&String| name.starts_with("cmd:") || is_level(name);
    let names = save.details.names.iter().flatten();
    match names.filter(is_entrant).count() {
        2 if save.game.starts_empty() => Match::OPENING_PLAYS,
        _ => 0,
    }
}

fn key_of(game: &Game) -> String {
    let plays: Vec<_> = game.turns().iter().map(|turn| turn.play).collect();
    key(&(game.start(), plays))
}

fn summaries(history: &History) -> HashMap<String, Summary> {
    let log = history.storage.read(LOG).ok().flatten().unwrap_or_default();
    let found = log.lines().filter_map(Summary::parse);
    found.map(|found| (found.game.clone(), found)).collect()
}

/// Notes what a review found.
pub(crate) fn remember(history: &History, game: &Game, review: &Review) -> Result<()> {
    let reasons = |side: Player| {
        let own = review.plays.iter().filter(|play| play.player == side);
        own.filter_map(|play| Some(play.reason.as_ref()?.theme))
            .collect()
    };
    let summary = Summary {
        version: VERSION,
        game: key_of(game),
        accuracy: review.accuracy,
        reasons: Player::BOTH.map(reasons),
    };
    match summaries(history).get(&summary.game) == Some(&summary) {
        true => Ok(()),
        false => history
            .storage
            .append(LOG, &serde_json::to_string(&summary)?),
    }
}

/// The player's latest finished games of one kind, newest first, each with its summary if it has one.
pub(super) fn latest<'a>(
    history: &History,
    listing: &'a Listing,
    variant: Variant,
) -> Vec<(&'a Entry, Option<Summary>)> {
    let summaries = summaries(history);
    let counts = |e: &&Entry| {
        e.variant() == variant && !e.is_unfinished() && e.save.details.names.contains(&None)
    };
    let own = listing.games.iter().filter(counts);
    let with_summary =
        |entry: &'a Entry| (entry, summaries.get(&key_of(&entry.save.game)).cloned());
    own.take(LATEST_GAMES).map(with_summary).collect()
}

/// The review of one of the games that the weaknesses still wait for.
pub fn next_review(history: &History, listing: &Listing, variant: Variant) -> Option<Task> {
    let mut games = latest(history, listing, variant).into_iter();
    let (entry, _) = games.find(|(_, summary)| summary.is_none())?;
    Some(Task::Summarize(review_request(&entry.save)))
}

/// Reviews one of the games that the weaknesses still wait for, and gives whether there was one.
/// This thinks for a moment, so a front end calls it where it may wait.
pub fn review_next(
    history: &History,
    listing: &Listing,
    variant: Variant,
    cancel: &AtomicBool,
) -> Result<bool> {
    let run = |task: Task| task.finish(&mut Engine::new(Effort::default()), cancel);
    match next_review(history, listing, variant).and_then(run) {
        Some(Finding::Review(game, review)) => remember(history, &game, &review).map(|()| true),
        _ => Ok(false),
    }
}
