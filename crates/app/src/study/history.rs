//! The list of a player's games and puzzles, and the ratings that follow from it.
//!
//! No rating is stored. Each is worked out from the results in the order of their dates, so two
//! running copies of the program have nothing to disagree about.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use gridwright_rules::{Level, Player, Rules, Save, Status, Variant};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};

use super::Rating;
use crate::fault::bad_input;
use crate::games::{state, words};
use crate::text::printable;

const LONGEST_ID: usize = 64;

/// The name of a game in the history. It is safe to use as a file name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(String);

impl FromStr for GameId {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        ensure!(
            (1..=LONGEST_ID).contains(&text.len()) && text.bytes().all(is_safe),
            "the name of a game in the history has up to {LONGEST_ID} letters, digits, - and _"
        );
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One game of the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its name.
    pub id: GameId,
    /// When it was last played.
    pub date: Timestamp,
    /// Which game it is.
    pub variant: Variant,
    /// Its rules.
    pub rules: Rules,
    /// Who it was against, such as `level 6 (medium)`, `Ada` or `two players`.
    pub opponent: String,
    /// The computer's level, if it played.
    pub level: Option<Level>,
    /// The player's own side, unless they had both.
    pub side: Option<Player>,
    /// Whose turn it is, or how it ended.
    pub status: Status,
    /// How many plays were made.
    pub plays: usize,
    /// Whether it counts for the rating, or will when it is over.
    pub rated: bool,
    /// The player's rating after it, if it is over and counts.
    pub rating: Option<Rating>,
}

impl Entry {
    /// Describes a save. In a game with one named side, the player is the other.
    pub fn new(id: GameId, date: Timestamp, save: &Save) -> Self {
        let (opponent, side) = match (save.computer, &save.details.names) {
            (Some(computer), _) => (
                format!("level {}", words::level_name(computer.level)),
                Some(computer.side.opponent()),
            ),
            (_, [Some(one), Some(two)]) => (format!("{one:.20} and {two:.20}"), None),
            (_, [Some(one), None]) => (format!("{one:.40}"), Some(Player::Two)),
            (_, [None, Some(two)]) => (format!("{two:.40}"), Some(Player::One)),
            (_, [None, None]) => ("two players".to_owned(), None),
        };
        let rules = save.game.rules();
        Self {
            id,
            date,
            variant: rules.variant(),
            rules,
            opponent: printable(opponent),
            level: save.computer.map(|computer| computer.level),
            side,
            status: state::status(save),
            plays: save.game.turns().len(),
            rated: save.details.rated && save.computer.is_some(),
            rating: None,
        }
    }

    /// Whether it can be continued.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.status, Status::Next(_))
    }

    /// How it went for the player: `won`, `lost`, `draw`, `tie`, `unfinished` or `Player 1 won`.
    pub fn result(&self) -> String {
        match (self.status, self.side) {
            (Status::Next(_), _) => "unfinished".to_owned(),
            (Status::Tie, _) => self.variant.tie_word().to_owned(),
            (Status::Won(winner), None) => format!("{winner} won"),
            (Status::Won(winner), Some(side)) if winner == side => "won".to_owned(),
            (Status::Won(_), Some(_)) => "lost".to_owned(),
        }
    }

    /// When it was last played, in local time.
    pub fn when(&self) -> String {
        let local = self.date.to_zoned(TimeZone::system());
        local.strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// The game and its size, such as `LineUp 6x7`.
    pub fn game(&self) -> String {
        let (rows, cols) = (self.rules.rows(), self.rules.cols());
        format!("{} {rows}x{cols}", self.variant)
    }

    /// One line by which to choose a game to continue.
    pub fn title(&self) -> String {
        let players = match self.side {
            Some(_) => format!("against {}", self.opponent),
            None => "for two".to_owned(),
        };
        format!("{} {players}, play {}", self.game(), self.plays)
    }

    /// What is lost with it besides the game, as a sentence for the question before a deletion.
    pub fn deletion_warning(&self) -> Option<&'static str> {
        let warning = "Your rating will be worked out without it.";
        self.rating.map(|_| warning)
    }

    /// The opponent's rating and the player's score, if it is over and counts.
    fn rated_result(&self) -> Option<(i32, f64)> {
        let level = self.level.filter(|_| self.rated)?;
        let score = match self.status {
            Status::Next(_) => return None,
            Status::Tie => 0.5,
            Status::Won(winner) => f64::from(Some(winner) == self.side),
        };
        Some((gridwright_engine::rating(level, self.variant), score))
    }
}

/// The fields that `history --json` promises to scripts.
#[derive(Serialize)]
struct EntryJson<'a> {
    id: &'a GameId,
    date: Timestamp,
    game: &'static str,
    rows: usize,
    cols: usize,
    opponent: &'a str,
    level: Option<usize>,
    side: Option<usize>,
    result: &'static str,
    outcome: String,
    plays: usize,
    rated: bool,
    rating: Option<Rating>,
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = EntryJson {
            id: &self.id,
            date: self.date,
            game: self.variant.id(),
            rows: self.rules.rows(),
            cols: self.rules.cols(),
            opponent: &self.opponent,
            level: self.level.map(Level::number),
            side: self.side.map(Player::number),
            result: state::result(self.status),
            outcome: self.result(),
            plays: self.plays,
            rated: self.rated,
            rating: self.rating,
        };
        json.serialize(serializer)
    }
}

/// A player's first try at a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// The game that the puzzle is from.
    pub variant: Variant,
    /// The puzzle's position, as a board on one line.
    pub position: String,
    /// The puzzle's rating, unless the try does not count.
    pub rating: Option<i32>,
    /// 1 for the solution, a half for a slower win, and otherwise 0.
    pub score: f64,
}

impl Attempt {
    /// The puzzle rating that a player has after this try.
    pub fn applied_to(&self, before: Rating) -> Rating {
        let after = |puzzle: i32| before.after(puzzle, self.score);
        self.rating.map_or(before, after)
    }

    /// The puzzle rating in one game after these tries, oldest first.
    pub fn rating_after(attempts: &[Self], variant: Variant) -> Rating {
        let own = attempts.iter().filter(|a| a.variant == variant);
        own.fold(Rating::first_at_puzzles(), |r, a| a.applied_to(r))
    }
}

/// The whole history.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Listing {
    /// The games, newest first.
    pub games: Vec<Entry>,
    /// A sentence for each file that was skipped.
    pub damaged: Vec<String>,
    /// The puzzles that were tried, oldest first.
    #[serde(skip)]
    pub attempts: Vec<Attempt>,
}

impl Listing {
    /// Puts the games in order, and works out the rating after each.
    pub fn new(mut games: Vec<Entry>, attempts: Vec<Attempt>, damaged: Vec<String>) -> Self {
        games.sort_by(|a, b| (b.date, &b.id).cmp(&(a.date, &a.id)));
        for &variant in Variant::ALL {
            let mut rating = Rating::first(variant);
            for entry in games.iter_mut().rev().filter(|e| e.variant == variant) {
                if let Some((opponent, score)) = entry.rated_result() {
                    rating = rating.after(opponent, score);
                    entry.rating = Some(rating);
                }
            }
        }
        Self {
            games,
            damaged,
            attempts,
        }
    }

    /// The game with this number in the list, counted from 1, or with this name.
    pub fn find(&self, game: &str) -> Result<&Entry> {
        let numbered = |number: usize| self.games.get(number.checked_sub(1)?);
        let named = || self.games.iter().find(|entry| entry.id.0 == game);
        let found = game.parse().ok().and_then(numbered).or_else(named);
        let count = words::count(self.games.len(), "game");
        found.ok_or_else(|| {
            bad_input(format_args!(
                "there is no game '{game:.70}': the history has {count}"
            ))
        })
    }

    /// What a game did to the player's rating, if it is over and counts.
    pub fn news(&self, id: &GameId) -> Option<String> {
        let mut from_here = self.games.iter().skip_while(|entry| entry.id != *id);
        let entry = from_here.next()?;
        let (after, variant) = (entry.rating?, entry.variant);
        let before = from_here
            .filter(|e| e.variant == variant)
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
        match self.attempts.iter().any(|a| a.variant == variant) {
            true => format!(
                "{games} Your puzzle rating is {}.",
                self.puzzle_rating(variant).in_words()
            ),
            false => games,
        }
    }

    fn rated(&self, variant: Variant) -> impl DoubleEndedIterator<Item = (Timestamp, Rating)> {
        let own = self.games.iter().filter(move |e| e.variant == variant);
        own.filter_map(|entry| Some((entry.date, entry.rating?)))
    }
}
