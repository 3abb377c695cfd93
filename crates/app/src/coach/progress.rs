//! Where a player stands in one game: their lessons, their accuracy and their commonest mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gridwright_engine::Theme;
use gridwright_rules::{Player, Variant};
use serde::Serialize;

use super::course::{Exercise, Lesson};
use super::reviews;
use crate::history::{History, Listing, own_side, when};
use crate::text::sentence;
use crate::words::count;

const MOST_WEAKNESSES: usize = 4;

/// A lesson or a weakness. Either leads to the lesson on its theme, and to puzzles on it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Topic {
    /// Its theme.
    #[cfg_attr(test, ts(type = "string"))]
    pub theme: Theme,
    /// What it is called.
    pub title: String,
    /// How many of its tasks are done, or how many mistakes it explains.
    pub detail: String,
    /// What the theme means.
    pub meaning: &'static str,
    /// Whether it is a lesson whose tasks are all done.
    pub done: bool,
}

/// Where a player stands in one game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    /// The course.
    pub lessons: Vec<Topic>,
    /// The commonest reasons for the player's mistakes in their latest games, commonest first.
    pub weaknesses: Vec<Topic>,
    /// The date of each of those games and the player's accuracy in it, oldest first.
    pub accuracy: Vec<(String, u32)>,
    /// What those rest on, in a sentence or two.
    pub summary: String,
    /// How many of the games [`review_next`](super::review_next) has still to review.
    pub waiting: usize,
}

impl Progress {
    /// What is known so far. This reviews nothing.
    pub fn of(history: &History, listing: &Listing, variant: Variant) -> Self {
        let games = reviews::latest(history, listing, variant);
        let mut waiting = 0;
        let (mut accuracy, mut reasons) = (Vec::new(), BTreeMap::<Theme, usize>::new());
        for (entry, summary) in games.iter().rev() {
            let Some(summary) = summary else {
                waiting += 1;
                continue;
            };
            // Two players at one screen share a history, so both sides count.
            let is_own = |side: &Player| own_side(&entry.save).is_none_or(|own| own == *side);
            let sides = || Player::BOTH.into_iter().filter(is_own).map(Player::index);
            let percents = sides().filter_map(|side| summary.accuracy[side]);
            accuracy.extend(mean(percents).map(|percent| (when(entry.date), percent)));
            for &theme in sides().flat_map(|side| &summary.reasons[side]) {
                *reasons.entry(theme).or_default() += 1;
            }
        }
        let mut reasons = Vec::from_iter(reasons);
        reasons.sort_by_key(|&(_, times)| Reverse(times));
        reasons.truncate(MOST_WEAKNESSES);
        let weakness = |(theme, times): (Theme, usize)| Topic {
            theme,
            title: sentence(theme).trim_end_matches('.').to_owned(),
            detail: count(times, "mistake"),
            meaning: theme.meaning(),
            done: false,
        };
        let lesson = |lesson: &'static Lesson| {
            let (theme, tasks) = (lesson.themes[0], lesson.exercises(variant).count());
            let is_done = |task: &Exercise| task.is_done(&listing.attempts);
            let done = lesson.exercises(variant).filter(is_done).count();
            Topic {
                theme,
                title: lesson.title.clone(),
                detail: format!("{done} of {tasks} done"),
                meaning: theme.meaning(),
                done: done == tasks,
            }
        };
        Self {
            lessons: Lesson::all(variant).map(lesson).collect(),
            weaknesses: reasons.into_iter().map(weakness).collect(),
            summary: match (mean(accuracy.iter().map(|&(_, percent)| percent)), waiting) {
                (_, 1..) => format!("Reviewing your games… {waiting} to go."),
                (None, _) => format!("Finish a game of {variant} to see your weaknesses."),
                (Some(mean), _) => format!(
                    "Your accuracy in {variant} is {mean}%, over {}.",
                    count(accuracy.len(), "recent game")
                ),
            },
            accuracy,
            waiting,
        }
    }

    /// The index of the first lesson that is not done, or else of the first.
    pub fn next_lesson(&self) -> usize {
        self.lessons
            .iter()
            .position(|lesson| !lesson.done)
            .unwrap_or(0)
    }
}

fn mean(percents: impl Iterator<Item = u32>) -> Option<u32> {
    let (sum, count) = percents.fold((0, 0), |(sum, count), percent| (sum + percent, count + 1));
    (sum + count / 2).checked_div(count)
}
