//! The choices for a new game, which are remembered for the next one.

use gridwright_rules::{
    Clock, Computer, Details, Disc, Game, Player, Rules, Specials, TimeControl, Variant,
};
use serde::{Deserialize, Serialize};

use crate::history::History;
use crate::rating::{LevelChoice, Rating};
use crate::target::Target;
use crate::text::sentence;
use crate::words;

/// All that is chosen before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    /// The game, its grid, its line and its discs.
    #[cfg_attr(test, ts(type = "Rules"))]
    pub rules: Rules,
    /// Whether the opponent is the computer.
    pub computer: bool,
    /// The computer's level.
    #[cfg_attr(test, ts(type = "string"))]
    pub level: LevelChoice,
    /// Who starts.
    pub first: First,
    /// The time control, if there are clocks.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub clock: Option<TimeControl>,
}

/// Who starts, and so is Player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum First {
    /// The person who sets up the game.
    Me,
    /// The computer, or the friend.
    Opponent,
    /// Either.
    Random,
}

impl First {
    /// The side of the person who sets up the game.
    pub fn own_side(self, seed: u64) -> Player {
        match self {
            Self::Me => Player::One,
            Self::Opponent => Player::Two,
            Self::Random => Player::BOTH[(seed % 2) as usize],
        }
    }
}

impl Settings {
    /// The standard game against the level that suits the player, without clocks.
    pub fn standard(variant: Variant) -> Self {
        Self {
            rules: Rules::standard(variant),
            computer: true,
            level: LevelChoice::Auto,
            first: First::Me,
            clock: None,
        }
    }

    /// The settings that were last remembered for a game, or else the standard ones.
    pub fn remembered(history: &History, variant: Variant) -> Self {
        let text = history.storage.read(&key(variant)).ok().flatten();
        let stored = text.and_then(|text| serde_json::from_str::<Self>(&text).ok());
        let stored = stored.filter(|settings| settings.rules.variant() == variant);
        stored.unwrap_or(Self::standard(variant))
    }

    /// Remembers them for the next game of this kind.
    pub fn remember(&self, history: &History) {
        let variant = self.rules.variant();
        if *self != Self::remembered(history, variant)
            && let Ok(text) = serde_json::to_string(self)
        {
            // The game itself warns of a store that cannot be written.
            let _ = history.storage.write(&key(variant), &(text + "\n"));
        }
    }

    /// The game that they describe. The computer's choices follow from the seed.
    pub fn target(&self, history: &History, seed: u64) -> Target {
        let computer = self.computer.then(|| {
            let level = history.level(self.level, self.rules.variant());
            Computer::new(self.first.own_side(seed).opponent(), level, seed)
        });
        let mut details = Details::default();
        details.clock = self.clock.map(Clock::new);
        details.auto_level = self.computer && self.level == LevelChoice::Auto;
        Target::new_game(Game::new(self.rules), computer, details)
    }
}

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The computer, or a person.
    Opponent,
    /// The computer's level.
    Level,
    /// Who starts.
    First,
    /// The time control.
    Clock,
    /// The height of the grid.
    Rows,
    /// The width of the grid.
    Cols,
    /// The length of a winning line.
    Line,
    /// Whether this kind of disc is in play.
    Special(Disc),
}

/// One row of the form.
#[derive(Clone, Debug)]
pub struct FieldView {
    /// Which setting it is.
    pub field: Field,
    /// Its name.
    pub label: String,
    /// What it is set to.
    pub value: String,
    /// What that means.
    pub remark: String,
}

/// The form for a new game. Its settings are valid after every change.
#[derive(Clone, Debug)]
pub struct NewGame {
    history: History,
    /// The choices as they stand.
    pub settings: Settings,
    /// The rating by which `auto` picks a level.
    rating: Rating,
}

fn key(variant: Variant) -> String {
    format!("settings/{}.json", variant.id())
}

impl NewGame {
    /// The form as it was when the last game of this kind was started.
    pub fn open(history: &History, variant: Variant) -> Self {
        Self {
            history: history.clone(),
            settings: Settings::remembered(history, variant),
            rating: history.list().rating(variant),
        }
    }

    /// Remembers the settings, and gives their game.
    pub fn start(&self, seed: u64) -> Target {
        self.settings.remember(&self.history);
        self.settings.target(&self.history, seed)
    }

    /// Moves a setting to its next value, or with -1 to the one before.
    pub fn apply(&mut self, field: Field, by: isize) {
        let (rules, settings) = (self.settings.rules, &mut self.settings);
        let changed = match field {
            Field::Opponent => return settings.computer ^= true,
            Field::Level => return cycle(&mut settings.level, LevelChoice::all(), by),
            Field::First => {
                let all = [First::Me, First::Opponent, First::Random];
                return cycle(&mut settings.first, all, by);
            }
            Field::Clock => {
                let all = [None].into_iter().chain(TimeControl::USUAL.map(Some));
                return cycle(&mut settings.clock, all, by);
            }
            Field::Rows => resized(rules, by, 0).or_else(|| resized(rules, by, by)),
            Field::Cols => resized(rules, 0, by).or_else(|| resized(rules, by, by)),
            Field::Line => {
                let length = rules.win_length().saturating_add_signed(by);
                rules.with_win_length(length.min(rules.cols())).ok()
            }
            Field::Special(disc) => {
                let wanted = |&kind: &Disc| rules.specials().contains(kind) != (kind == disc);
                let specials = Specials::STANDARD.iter().filter(wanted);
                rules.with_specials(specials.collect()).ok()
            }
        };
        settings.rules = changed.unwrap_or(rules);
    }

    /// The settings that matter now, in order.
    pub fn view(&self) -> Vec<FieldView> {
        let mut fields = vec![Field::Opponent];
        if self.settings.computer {
            fields.extend([Field::Level, Field::First]);
        }
        fields.extend([Field::Rows, Field::Cols]);
        if self.settings.rules.is_adjustable() {
            fields.push(Field::Line);
            fields.extend(Specials::STANDARD.iter().map(Field::Special));
        }
        fields.push(Field::Clock);
        fields.into_iter().map(|f| self.describe(f)).collect()
    }

    fn describe(&self, field: Field) -> FieldView {
        let (settings, rules) = (self.settings, self.settings.rules);
        let row = |label: &str, value: &dyn ToString, remark: Option<String>| FieldView {
            field,
            label: label.to_owned(),
            value: value.to_string(),
            remark: remark.unwrap_or_else(|| words::goal(rules)),
        };
        match field {
            Field::Opponent if settings.computer => row("Opponent", &"computer", None),
            Field::Opponent => row("Opponent", &"a person", None),
            Field::Level => {
                let level = settings.level.resolve(self.rating, rules.variant());
                let (name, manner, rating) =
                    (words::level_name(level), words::level(level), self.rating);
                let auto = format!("Auto follows your rating ({rating}). Level {name}: {manner}.");
                match settings.level {
                    LevelChoice::Auto => {
                        row("Level", &format!("auto: {}", level.number()), Some(auto))
                    }
                    LevelChoice::Fixed(_) => row("Level", &name, Some(sentence(manner))),
                }
            }
            Field::First => {
                let who = ["you", "computer", "either"][settings.first as usize];
                row("Who starts", &who, None)
            }
            Field::Clock => match settings.clock {
                Some(control) => row("Clock", &control, Some(words::time_control(control))),
                None => row("Clock", &"none", None),
            },
            Field::Rows => row("Rows", &rules.rows(), None),
            Field::Cols => row("Columns", &rules.cols(), None),
            Field::Line => row("Discs in a line", &rules.win_length(), None),
            Field::Special(disc) => {
                let label = format!("{}{} discs", disc.letter(), &disc.name()[1..]);
                let value = if rules.specials().contains(disc) {
                    "two each"
                } else {
                    "none"
                };
                row(&label, &value, Some(format!("It {}.", words::effect(disc))))
            }
        }
    }
}

/// Moves a choice so many places on in a ring of them.
fn cycle<T: Copy + PartialEq>(choice: &mut T, all: impl IntoIterator<Item = T>, by: isize) {
    let all = Vec::from_iter(all);
    let index = all.iter().position(|other| other == choice).unwrap_or(0);
    *choice = all[(index as isize + by).rem_euclid(all.len() as isize) as usize];
}

/// The rules on a grid with so many more rows and columns, if that is allowed.
fn resized(rules: Rules, more_rows: isize, more_cols: isize) -> Option<Rules> {
    let rows = rules.rows().checked_add_signed(more_rows)?;
    let cols = rules.cols().checked_add_signed(more_cols)?;
    let resized = Rules::new(rules.variant(), rows, cols).ok()?;
    resized.with_specials(rules.specials()).ok()
}
