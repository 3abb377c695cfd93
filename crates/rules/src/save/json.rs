//! The JSON save. Version 2 adds optional fields, numbered levels and grids of any size to version 1.
//! Version 3 adds clocks, the score of a series and the level `auto`.

use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::start::Start;
use super::{Details, Save, SaveError, Score, damaged, player};
use crate::{Clock, Computer, Game, Level, Play, Player, Position, Rules, Specials, Variant};

const FORMAT: &str = "gridwright-game";
const NEWEST: u64 = 3;
/// The only levels that a reader of version 1 knows.
const LEVELS_OF_VERSION_1: [&str; 5] = ["random", "easy", "medium", "hard", "best"];

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    game: String,
    rows: usize,
    cols: usize,
    win_length: usize,
    specials: Vec<String>,
    mode: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    computer: Option<ComputerEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    names: [Option<String>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    rated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resigned: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<ClockEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    series: SeriesEntry,
    #[serde(default, skip_serializing_if = "is_default")]
    auto_level: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    moves: Vec<String>,
    #[serde(default)]
    undone: Vec<String>,
    /// Each is one line of plays with commas between them, which keeps a large tree readable.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ComputerEntry {
    player: usize,
    level: String,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockEntry {
    control: String,
    left_ms: [u32; 2],
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeriesEntry {
    wins: [u32; 2],
    ties: u32,
}

pub(super) fn write(save: &Save) -> String {
    let Save {
        game,
        computer,
        variations,
        details,
    } = save;
    let rules = game.rules();
    let line = |plays: &Vec<Play>| texts(plays.iter().copied()).join(",");
    let file = File {
        format: FORMAT.into(),
        version: oldest_version(save),
        game: rules.variant().id().into(),
        rows: rules.rows(),
        cols: rules.cols(),
        win_length: rules.win_length(),
        specials: texts(rules.specials().iter()),
        mode: if computer.is_some() { "hvc" } else { "hvh" }.into(),
        computer: computer.map(|computer| ComputerEntry {
            player: computer.side.number(),
            level: computer.level.to_string(),
            seed: computer.seed,
        }),
        date: details.date.clone(),
        names: details.names.clone(),
        rated: details.rated,
        resigned: details.resigned.map(Player::number),
        clock: details.clock.map(|clock| ClockEntry {
            control: clock.control.to_string(),
            left_ms: (clock.left).map(|left| left.as_millis().try_into().unwrap_or(u32::MAX)),
        }),
        series: SeriesEntry {
            wins: details.series.wins,
            ties: details.series.ties,
        },
        auto_level: details.auto_level,
        start: (!game.starts_empty()).then(|| Start::of(game.start())),
        moves: texts(game.turns().iter().map(|turn| turn.play)),
        undone: texts(game.undone()),
        variations: variations.iter().map(line).collect(),
    };
    serde_json::to_string_pretty(&file).expect("it holds only text and numbers") + "\n"
}

fn texts(items: impl Iterator<Item = impl Display>) -> Vec<String> {
    items.map(|item| item.to_string()).collect()
}

fn oldest_version(save: &Save) -> u64 {
    let details = &save.details;
    match details.clock.is_some() || details.auto_level || !is_default(&details.series) {
        true => 3,
        false if fits_version_1(save) => 1,
        false => 2,
    }
}

fn fits_version_1(save: &Save) -> bool {
    let rules = save.game.rules();
    let is_known = |computer: Computer| LEVELS_OF_VERSION_1.contains(&computer.level.name());
    save.game.starts_empty()
        && save.variations.is_empty()
        && is_default(&save.details)
        && save.computer.is_none_or(is_known)
        && Rules::new(rules.variant(), rules.rows(), rules.cols()).is_ok()
}

pub(super) fn read(text: &str) -> Result<Save, SaveError> {
    let unreadable = |cause: serde_json::Error| match (text.contains(FORMAT), cause.is_eof()) {
        (false, _) => SaveError::NotASave,
        (true, true) => damaged("it ends too early"),
        (true, false) => damaged(cause),
    };
    let header: Header = serde_json::from_str(text).map_err(unreadable)?;
    if !header.format.is_some_and(|format| is(&format, FORMAT)) {
        return Err(SaveError::NotASave);
    }
    match header.version {
        Some(1..=NEWEST) => {}
        Some(newer) if newer > NEWEST => return Err(SaveError::Newer(newer)),
        _ => return Err(damaged("it has no known version")),
    }
    let file: File = serde_json::from_str(text).map_err(damaged)?;
    let game = file.game()?;
    Ok(Save {
        computer: file.computer()?,
        variations: file.variations(game.start())?,
        details: file.details()?,
        game,
    })
}

impl File {
    fn rules(&self) -> Result<Rules, SaveError> {
        let variant = Variant::ALL
            .iter()
            .copied()
            .find(|variant| is(&self.game, variant.id()))
            .ok_or_else(|| damaged("\"game\" must be lineup or connect4"))?;
        let specials = match self.specials[..] {
            [] => Specials::NONE,
            _ => self.specials.join(",").parse().map_err(damaged)?,
        };
        let sized = if self.version == 1 {
            Rules::new
        } else {
            Rules::any_size
        };
        sized(variant, self.rows, self.cols)
            .and_then(|rules| rules.with_win_length(self.win_length))
            .and_then(|rules| rules.with_specials(specials))
            .map_err(damaged)
    }

    fn game(&self) -> Result<Game, SaveError> {
        let rules = self.rules()?;
        let mut game = match &self.start {
            Some(start) => Game::from_position(start.position(rules)?),
            None => Game::new(rules),
        };
        for (text, number) in self.moves.iter().chain(&self.undone).zip(1_usize..) {
            let refuse =
                |cause: &dyn Display| damaged(format_args!("play {number} ({text:.40}): {cause}"));
            let play: Play = text.parse().map_err(|cause| refuse(&cause))?;
            game.play(play).map_err(|cause| refuse(&cause))?;
        }
        game.rewind(self.moves.len());
        Ok(game)
    }

    fn variations(&self, start: &Position) -> Result<Vec<Vec<Play>>, SaveError> {
        let read = |(line, variation): (&String, usize)| {
            let (mut position, mut plays) = (start.clone(), Vec::new());
            for (text, number) in line.split_terminator(',').zip(1_usize..) {
                let refuse = |cause: &dyn Display| {
                    damaged(format_args!(
                        "variation {variation}, play {number} ({text:.40}): {cause}"
                    ))
                };
                let play: Play = text.parse().map_err(|cause| refuse(&cause))?;
                position.play(play).map_err(|cause| refuse(&cause))?;
                plays.push(play);
            }
            Ok(plays)
        };
        self.variations.iter().zip(1..).map(read).collect()
    }

    fn details(self) -> Result<Details, SaveError> {
        let clock = |entry: ClockEntry| {
            Ok(Clock {
                control: entry.control.parse().map_err(damaged)?,
                left: entry.left_ms.map(|ms| Duration::from_millis(ms.into())),
            })
        };
        let SeriesEntry { wins, ties } = self.series;
        Ok(Details {
            clock: self.clock.map(clock).transpose()?,
            series: Score { wins, ties },
            auto_level: self.auto_level,
            date: self.date,
            names: self.names,
            rated: self.rated,
            resigned: self
                .resigned
                .map(|n| player(n, "\"resigned\""))
                .transpose()?,
        })
    }

    fn computer(&self) -> Result<Option<Computer>, SaveError> {
        let entry = match &self.computer {
            None if is(&self.mode, "hvh") => return Ok(None),
            Some(entry) if is(&self.mode, "hvc") => entry,
            _ => return Err(damaged("\"mode\" must be hvh, or hvc with a \"computer\"")),
        };
        let side = player(entry.player, "the computer's \"player\"")?;
        let level: Level = entry.level.parse().map_err(damaged)?;
        Ok(Some(Computer::new(side, level, entry.seed)))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whether a value is this word, in any letter case.
fn is(value: &str, word: &str) -> bool {
    value.trim().eq_ignore_ascii_case(word)
}
