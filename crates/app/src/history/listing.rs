//! The list of a player's games, analyses and puzzles, and the ratings that follow from it.
//!
//! No rating is stored. Each is worked out from the results in the order of their dates, so two
//! running copies of the program have nothing to disagree about.

use std::sync::OnceLock;

use anyhow::Result;
use gridwright_rules::{Level, Player, Save, Status, Variant};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};

use super::Attempt;
use super::worlds::KeptWorld;
use crate::fault::bad_input;
use crate::rating::Rating;
use crate::target::Id;
use crate::text::printable;
use crate::{json, words};

/// One game or analysis of the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its name.
    pub id: Id,
    /// When it was last changed.
    pub date: Timestamp,
    /// The game or the analysis itself.
    pub save: Save,
    /// The player's rating after it, if it is over and counts.
    pub rating: Option<Rating>,
}

/// The player's own side, unless they had both. In a game with one named side, it is the other.
pub fn own_side(save: &Save) -> Option<Player> {
    match (save.computer, &save.details.names) {
        (Some(computer), _) => Some(computer.side.opponent()),
        (_, [Some(_), None]) => Some(Player::Two),
        (_, [None, Some(_)]) => Some(Player::One),
        _ => None,
    }
}

static TIME_ZONE: OnceLock<TimeZone> = OnceLock::new();

/// Sets the local time, where there is no system to ask.
pub fn set_time_zone(zone: TimeZone) {
    TIME_ZONE.get_or_init(|| zone);
}

/// A date and a time of day, in local time.
pub fn when(date: Timestamp) -> String {
    let local = date.to_zoned(TIME_ZONE.get_or_init(TimeZone::system).clone());
    local.strftime("%Y-%m-%d %H:%M").to_string()
}

impl Entry {
    /// Which game it is.
    pub fn variant(&self) -> Variant {
        self.save.game.rules().variant()
    }

    /// The game and its size, such as `LineUp 6x7`.
    pub fn game(&self) -> String {
        words::game_and_size(self.save.game.rules())
    }

    /// Who it was against, such as `level 6 (medium)`, `Ada` or `two players`.
    pub fn opponent(&self) -> String {
        printable(match (self.save.computer, &self.save.details.names) {
            (Some(computer), _) => format!("level {}", words::level_name(computer.level)),
            (_, [Some(one), Some(two)]) => format!("{one:.20} and {two:.20}"),
            (_, [Some(name), None] | [None, Some(name)]) => format!("{name:.40}"),
            _ if self.id.is_analysis() => String::new(),
            _ => "two players".to_owned(),
        })
    }

    /// Whether it is a game that can be continued.
    pub fn is_unfinished(&self) -> bool {
        !self.id.is_analysis() && matches!(self.save.status(), Status::Next(_))
    }

    /// How it went for the player: `won`, `lost`, `draw`, `tie`, `unfinished` or `Player 1 won`.
    /// For an analysis it is the number of its lines.
    pub fn result(&self) -> String {
        match (self.save.status(), own_side(&self.save)) {
            _ if self.id.is_analysis() => words::count(1 + self.save.variations.len(), "line"),
            (Status::Next(_), _) => "unfinished".to_owned(),
            (Status::Tie, _) => self.variant().tie_word().to_owned(),
            (Status::Won(winner), None) => format!("{winner} won"),
            (Status::Won(winner), Some(side)) if winner == side => "won".to_owned(),
            (Status::Won(_), Some(_)) => "lost".to_owned(),
        }
    }

    /// One line by which to choose it.
    pub fn title(&self) -> String {
        let (game, plays) = (self.game(), self.save.game.turns().len());
        match own_side(&self.save) {
            _ if self.id.is_analysis() => {
                let plays = words::count(plays, "play");
                format!("{game} analysis of {plays}, {}", self.result())
            }
            Some(_) => format!("{game} against {}, play {plays}", self.opponent()),
            None => format!("{game} for two, play {plays}"),
        }
    }

    /// The opponent's rating and the player's score, if it is over and counts.
    fn rated_result(&self) -> Option<(i32, f64)> {
        let computer = self.save.computer.filter(|_| self.save.details.rated)?;
        let score = match self.save.status() {
            Status::Next(_) => return None,
            Status::Tie => 0.5,
            Status::Won(winner) => f64::from(winner != computer.side),
        };
        let opponent = gridwright_engine::rating(computer.level, self.variant());
        Some((opponent, score))
    }
}

/// The fields that `history --json` promises to scripts.
#[derive(Serialize)]
struct EntryJson<'a> {
    id: &'a Id,
    date: Timestamp,
    game: Variant,
    rows: usize,
    cols: usize,
    opponent: String,
    level: Option<usize>,
    side: Option<Player>,
    result: &'static str,
    outcome: String,
    plays: usize,
    rated: bool,
    rating: Option<Rating>,
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (save, rules) = (&self.save, self.save.game.rules());
        let level = save.computer.map(|computer| computer.level);
        let json = EntryJson {
            id: &self.id,
            date: self.date,
            game: self.variant(),
            rows: rules.rows(),
            cols: rules.cols(),
            opponent: self.opponent(),
            level: level.map(Level::number),
            side: own_side(save),
            result: json::result(save.status()),
            outcome: self.result(),
            plays: save.game.turns().len(),
            rated: save.details.rated && level.is_some(),
            rating: self.rating,
        };
        json.serialize(serializer)
    }
}

/// The whole history.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Listing {
    /// The games, newest first.
    pub games: Vec<Entry>,
    /// The analyses, newest first.
    pub analyses: Vec<Entry>,
    /// The worlds, newest first, if they were asked for. They are called `w1`, `w2` and so on.
    pub worlds: Vec<KeptWorld>,
    /// A sentence for each file that was skipped.
    pub damaged: Vec<String>,
    /// The puzzles that were tried, oldest first.
    #[serde(skip)]
    pub attempts: Vec<Attempt>,
}

impl Listing {
    /// Puts the entries in order, and works out the rating after each game.
    pub(super) fn sort_and_rate(&mut self) {
        for entries in [&mut self.games, &mut self.analyses] {
            entries.sort_by_cached_key(|entry| std::cmp::Reverse((entry.date, entry.id.clone())));
        }
        for &variant in Variant::ALL {
            let mut rating = Rating::first(variant);
            let oldest_first = self.games.iter_mut().rev();
            for entry in oldest_first.filter(|e| e.variant() == variant) {
                if let Some((opponent, score)) = entry.rated_result() {
                    rating = rating.after(opponent, score);
                    entry.rating = Some(rating);
                }
            }
        }
    }

    /// The games that can be continued, newest first.
    pub fn unfinished(&self) -> impl Iterator<Item = &Entry> {
        self.games.iter().filter(|entry| entry.is_unfinished())
    }

    /// The entry with this id or this place in its list: `1` for the latest game, and `a1` for the
    /// latest analysis.
    pub fn find(&self, name: &str) -> Result<&Entry> {
        let (list, number) = match name.strip_prefix(['a', 'A']) {
            Some(number) => (&self.analyses, number),
            None => (&self.games, name),
        };
        let numbered = |number: usize| list.get(number.checked_sub(1)?);
        let mut all = self.games.iter().chain(&self.analyses);
        let found = number.parse().ok().and_then(numbered);
        let found = found.or_else(|| all.find(|entry| entry.id.as_str() == name));
        found.ok_or_else(|| {
            let games = words::count(self.games.len(), "game");
            bad_input(format_args!(
                "there is no game '{name:.70}': the history has {games}"
            ))
        })
    }

    /// What a game did to the player's rating, if it is over and counts.
    pub fn rating_change(&self, id: &Id) -> Option<String> {
        let mut from_here = self.games.iter().skip_while(|entry| entry.id != *id);
        let entry = from_here.next()?;
        let (after, variant) = (entry.rating?, entry.variant());
        let before = from_here
            .filter(|e| e.variant() == variant)
            .find_map(|e| e.rating);
        let change = after.points() - before.unwrap_or(Rating::first(variant)).points();
        let level = words::level_name(after.level(variant));
        let after = after.in_words();
        Some(format!(
            "Your rating is now {after} ({change:+}), which suits level {level}."
        ))
    }

    /// The player's rating in one game, now.
    pub fn rating(&self, variant: Variant) -> Rating {
        let latest = self.rated(variant).next().map(|(_, rating)| rating);
        latest.unwrap_or(Rating::first(variant))
    }

    /// The player's rating after each rated game, oldest first.
    pub fn ratings(&self, variant: Variant) -> Vec<(Timestamp, i32)> {
        let points = |(date, rating): (Timestamp, Rating)| (date, rating.points());
        self.rated(variant).rev().map(points).collect()
    }

    /// The player's puzzle rating in one game, now.
    pub fn puzzle_rating(&self, variant: Variant) -> Rating {
        Attempt::rating_after(&self.attempts, variant)
    }

    /// Where the player stands in one game, in a sentence or two.
    pub fn summary(&self, variant: Variant) -> String {
        let rating = self.rating(variant);
        let level = words::level_name(rating.level(variant));
        let games = match self.rated(variant).count() {
            0 => format!("{variant}: no rated games yet, so auto starts at level {level}."),
            count => {
                let (rating, games) = (rating.in_words(), words::count(count, "rated game"));
                format!(
                    "{variant}: your rating is {rating} after {games}, which suits level {level}."
                )
            }
        };
        let counts = |attempt: &Attempt| attempt.variant == variant && attempt.rating.is_some();
        if !self.attempts.iter().any(counts) {
            return games;
        }
        let rating = self.puzzle_rating(variant).in_words();
        format!("{games} Your puzzle rating is {rating}.")
    }

    fn rated(&self, variant: Variant) -> impl DoubleEndedIterator<Item = (Timestamp, Rating)> {
        let own = self.games.iter().filter(move |e| e.variant() == variant);
        own.filter_map(|entry| Some((entry.date, entry.rating?)))
    }
}
