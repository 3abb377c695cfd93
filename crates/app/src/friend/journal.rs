//! A series as it is stored: a header, and then one line of JSON for each act.
//!
//! Version 2 adds clocks. A line's `at` is the series' own time in milliseconds, and a line with
//! nothing else records how far that time has got.

use anyhow::{Context, Result, ensure};
use gridwright_rules::{Clock, Game, Player, Save};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::series::{Act, Person, Series};

const FORMAT: &str = "gridwright-friend-game";
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    series: String,
    host_starts: bool,
    /// An ordinary save without plays, which states the rules and the clock.
    rules: serde_json::Value,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Act>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guest: Option<Act>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<i64>,
}

/// The first line of a journal.
pub(super) fn header(series: String, empty: &Save, host_side: Player) -> Result<String> {
    Ok(serde_json::to_string(&Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        series,
        host_starts: host_side == Player::One,
        rules: serde_json::from_str(&empty.to_json())?,
    })?)
}

/// The line for an act at this time, or for the time alone.
pub(super) fn line(act: Option<(Person, &Act)>, time: Timestamp) -> Result<String> {
    let by = |person| {
        act.filter(|&(actor, _)| actor == person)
            .map(|(_, act)| act.clone())
    };
    Ok(serde_json::to_string(&Line {
        host: by(Person::Host),
        guest: by(Person::Guest),
        at: Some(time.as_millisecond()).filter(|&millis| millis > 0),
    })?)
}

/// Replays a journal, so an edited one cannot make an impossible game. `each` sees every stage.
pub fn replay(text: &str, mut each: impl FnMut(&Series)) -> Result<Series> {
    let mut lines = text.lines().zip(1_usize..);
    let header: Header = serde_json::from_str(lines.next().context("it is empty")?.0)?;
    ensure!(header.format == FORMAT, "it is not a {FORMAT} file");
    ensure!(header.version <= VERSION, "it is from a newer Gridwright");
    let stated = Save::parse(&header.rules.to_string())?;
    let mut empty = Save::new(Game::new(stated.game.rules()), None);
    empty.details.clock = stated.details.clock.map(|clock| Clock::new(clock.control));
    let host_side = Player::BOTH[usize::from(!header.host_starts)];
    let mut series = Series::new(header.series, empty, host_side);
    for (text, number) in lines {
        apply(&mut series, text, &mut each).with_context(|| format!("line {number}"))?;
    }
    Ok(series)
}

fn apply(series: &mut Series, text: &str, each: &mut impl FnMut(&Series)) -> Result<()> {
    let line = match serde_json::from_str(text) {
        // A kill can leave half a line, which was never confirmed.
        Err(cause) if cause.is_eof() => Line::default(),
        parsed => parsed?,
    };
    let was_over = series.is_over();
    series.advance(Timestamp::from_millisecond(line.at.unwrap_or(0))?);
    if series.is_over() != was_over {
        each(series);
    }
    for (person, act) in Person::BOTH.into_iter().zip([line.host, line.guest]) {
        if let Some(act) = act {
            series.act(person, &act)?;
            each(series);
        }
    }
    Ok(())
}
