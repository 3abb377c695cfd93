//! The lines that a client sends, as data.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow, bail};
use gridwright_app::notation::{self, Reader};
use gridwright_rules::{Game, Level};

use super::go::Go;

/// The most threads that may be asked for.
pub(super) const MOST_THREADS: usize = 256;
/// The largest table that may be asked for, in megabytes.
pub(super) const MOST_MEMORY: usize = 65_536;

/// One line from the client.
#[derive(Debug)]
pub(super) enum Request {
    Ugi,
    IsReady,
    NewGame,
    Set(Setting),
    /// There is none if it was refused.
    Position(Option<Box<Game>>),
    /// There are no limits if they were refused.
    Go(Option<Go>),
    Query(Query),
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Setting {
    Level(Level),
    Threads(NonZeroUsize),
    Megabytes(usize),
    Seed(u64),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Query {
    GameOver,
    FirstPlayersTurn,
    Result,
}

impl Request {
    /// What remains of a refused line: later searches depend on a `position`, and the client waits
    /// for the answer to a `go`.
    pub fn refused(line: &str) -> Option<Self> {
        let command = line.split_whitespace().next()?;
        match command.to_ascii_lowercase().as_str() {
            "position" => Some(Self::Position(None)),
            "go" => Some(Self::Go(None)),
            _ => None,
        }
    }

    /// Reads a line that is not blank. `reader` reads its position, if it has one.
    pub fn parse(line: &str, reader: &Reader) -> Result<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let lower = line.to_ascii_lowercase();
        let lower: Vec<&str> = lower.split_whitespace().collect();
        Ok(match lower[..] {
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            [
                name @ ("ugi" | "isready" | "uginewgame" | "stop" | "quit"),
                ..,
            ] => {
                bail!("nothing may follow {name}")
            }
            ["setoption", "name", name, "value", ref value @ ..] => {
                Self::Set(Setting::parse(name, &value.join(" "))?)
            }
            ["setoption", ..] => bail!("write it as: setoption name NAME value VALUE"),
            ["position", ..] => Self::Position(Some(Box::new(game(&words[1..], reader)?))),
            ["go", ..] => Self::Go(Some(Go::parse(words[1..].iter().copied())?)),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "p1turn"] => Self::Query(Query::FirstPlayersTurn),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => bail!("the queries are gameover, p1turn and result"),
            _ => bail!(
                "'{:.20}' is not a command: use ugi, isready, setoption, uginewgame, position, \
                 go, stop, query or quit",
                words.first().unwrap_or(&"")
            ),
        })
    }
}

impl Setting {
    fn parse(name: &str, value: &str) -> Result<Self> {
        let up_to = |most: usize| {
            let number = value
                .parse::<NonZeroUsize>()
                .ok()
                .filter(|n| n.get() <= most);
            number.with_context(|| format!("{name} must be a whole number from 1 to {most}"))
        };
        Ok(match name {
            "level" => Self::Level(value.parse()?),
            "threads" => Self::Threads(up_to(MOST_THREADS)?),
            // Match runners set the table's size under its name in chess.
            "memory" | "hash" => Self::Megabytes(up_to(MOST_MEMORY)?.get()),
            "seed" => match value.parse() {
                Ok(seed) => Self::Seed(seed),
                Err(_) => bail!("seed must be a whole number from 0"),
            },
            _ => bail!("'{name:.20}' is not an option: choose level, threads, memory or seed"),
        })
    }
}

/// Reads `startpos` or `fen BOARD`, and then perhaps `moves PLAY…`.
fn game(words: &[&str], reader: &Reader) -> Result<Game> {
    let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
    let mut parts = words.splitn(2, |word| is(word, "moves"));
    let mut game = match parts.next().unwrap_or_default() {
        [word] if is(word, "startpos") => reader.read_strictly("")?,
        [word, board @ ..] if is(word, "fen") && !board.is_empty() => {
            reader.read_strictly(&board.join(" "))?
        }
        _ => bail!("write it as: position startpos|fen BOARD [moves PLAY PLAY ...]"),
    };
    for (text, number) in parts.next().unwrap_or_default().iter().zip(1..) {
        let play = notation::play(game.rules(), text);
        play.and_then(|play| Ok(game.play(play).map(drop)?))
            .map_err(|cause| anyhow!("play {number} ({text:.40}): {cause}"))?;
    }
    Ok(game)
}
