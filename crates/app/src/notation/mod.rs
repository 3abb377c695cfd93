//! The one parser for every way to write a position, and the one-line writer.
//!
//! ```
//! use gridwright_app::notation;
//! use gridwright_rules::{Rules, Variant};
//!
//! let rules = Rules::standard(Variant::Connect4);
//! let game = notation::read(rules, "ddec")?;
//! assert_eq!(notation::line(&game), "4,4,5,3");
//!
//! let board = notation::board(game.position());
//! assert_eq!(board, "......./......./......./......./...#.../..#@@..");
//! assert_eq!(notation::read(rules, &board)?.position(), game.position());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod board;
mod drawn;
mod foreign;
mod json;
mod kaggle;
mod openings;
mod partial_rules;
mod plays;
mod solver;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use gridwright_rules::{Disc, Game, Player, Position, Rules, Save, SaveError, Variant};

use self::board::Board;
pub use self::drawn::is_drawn_row;
pub use self::openings::openings;
pub use self::partial_rules::PartialRules;
use self::plays::Numbering;
pub use self::plays::play;
pub use self::solver::SolverReader;
use crate::fault::bad_input;

/// The word for the empty grid.
const EMPTY: &str = "empty";

/// Reads positions in any notation, under some rules.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    rules: PartialRules,
    numbering: Numbering,
}

/// A position that was read, as a game that ends in it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The game. A board may have given it a size of its own.
    pub game: Game,
    /// The first play that was left out, which the user must be told of.
    pub warning: Option<PlayAfterTheEnd>,
}

/// A play that comes after the end of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over, so play {number} ({text}) and any after it are ignored")]
pub struct PlayAfterTheEnd {
    number: usize,
    text: String,
}

impl PlayAfterTheEnd {
    fn into_error(self) -> anyhow::Error {
        let Self { number, text } = self;
        bad_input(format_args!("play {number} ({text}): the game is over"))
    }
}

impl Reader {
    /// A reader for these rules. A board may still give its own size.
    pub fn new(rules: Rules) -> Self {
        Self::under(PartialRules::like(rules))
    }

    /// A reader that takes whatever these rules leave open from the board, or else from the game.
    pub fn under(rules: PartialRules) -> Self {
        Self {
            rules,
            numbering: Numbering::OneBased,
        }
    }

    /// Refuses a board of another size than that of the rules.
    #[must_use]
    pub fn keeping_size(mut self) -> Self {
        let (rows, cols) = self.rules.size();
        (self.rules.rows, self.rules.cols) = (Some(rows), Some(cols));
        self
    }

    /// Applies the flag `--zero-based`. If it is off, the message for a column 0 names it.
    #[must_use]
    pub fn zero_based(mut self, is_on: bool) -> Self {
        self.numbering = match is_on {
            true => Numbering::ZeroBased,
            false => Numbering::OneBasedWithoutFlag,
        };
        self
    }

    /// Reads a position. A text without plays is the empty grid. Every error is bad input.
    pub fn read(&self, text: &str) -> Result<Reading> {
        let (reading, rest) = self.read_partly(text)?;
        rest.map(|()| reading)
    }

    /// Like [`Reader::read`], but a bad play gives the game before it, beside its error.
    pub fn read_partly(&self, text: &str) -> Result<(Reading, Result<()>)> {
        let (reading, rest) = self.interpret(text).map_err(bad_input)?;
        Ok((reading, rest.map_err(bad_input)))
    }

    /// Like [`Reader::read`], for a caller that has nowhere to show a warning: a play after
    /// the end is an error.
    pub fn read_strictly(&self, text: &str) -> Result<Game> {
        let Reading { game, warning } = self.read(text)?;
        warning.map_or(Ok(game), |warning| Err(warning.into_error()))
    }

    fn interpret(&self, text: &str) -> Result<(Reading, Result<()>)> {
        let inner = json::unwrap(trimmed(text))?;
        let (text, rules) = (trimmed(inner.as_deref().unwrap_or(text)), self.rules);
        let game = if text.starts_with('{') {
            let record = json::object(text)?;
            match kaggle::episode(&record, rules) {
                Some(game) => game?,
                None => kaggle::observation(&record, rules.size())
                    .unwrap_or_else(|| json::state(record))?
                    .into_game(rules)?,
            }
        } else if text.contains('|') {
            drawn::read(text)?.into_game(rules)?
        } else if foreign::is_link(text) {
            // The link's site has its own grid and numbering.
            let list = foreign::link(text)?;
            let rules = rules.for_board(foreign::STANDARD_SIZE)?;
            ensure!(rules.is_plain(), "{}", only_for_connect4("a link", rules));
            return Ok(plays::replay(rules, list, Numbering::OneBased));
        } else if text.starts_with('[') {
            foreign::connect_x(text, rules.size())?.into_game(rules)?
        } else if board::is_board(text) {
            Board::parse(text)?.into_game(rules)?
        } else if foreign::is_uci_row(text) {
            foreign::uci_row(text)?.into_game(rules)?
        } else {
            return Ok(plays::replay(rules.rules()?, text, self.numbering));
        };
        let warning = None;
        Ok((Reading { game, warning }, Ok(())))
    }
}

/// Reads a position under these rules, as [`Reader::read_strictly`] does.
pub fn read(rules: Rules, text: &str) -> Result<Game> {
    Reader::new(rules).read_strictly(text)
}

/// Opens the text of a save, or of a Kaggle episode.
pub fn read_save(text: &str) -> Result<Save> {
    let opened = Save::parse(text);
    let connect4 = PartialRules::like(Rules::standard(Variant::Connect4));
    if opened == Err(SaveError::NotASave)
        && let Ok(record) = json::object(text)
        && let Some(game) = kaggle::episode(&record, connect4)
    {
        return Ok(Save::new(game?, None));
    }
    Ok(opened?)
}

/// A position as a board on one line, with the turn and the hands where the game has hands.
pub fn board(position: &Position) -> String {
    let rows = position.grid().to_rows().join("/");
    if !position.rules().has_hands() {
        return rows;
    }
    let next = position.next_player();
    let next = next.map_or(board::NOBODY.to_owned(), |next| next.number().to_string());
    let [first, second] = Player::BOTH.map(|player| {
        let count = |&disc: &Disc| position.hand(player).count(disc).to_string();
        Disc::ALL.iter().map(count).collect::<Vec<_>>().join(",")
    });
    format!("{rows} {next} {first} {second}")
}

/// Where a game stands, on one line: its plays, or its board if it started from one.
pub fn line(game: &Game) -> String {
    let variant = game.rules().variant();
    let plays = game.turns().iter().map(|turn| variant.notation(turn.play));
    match game.turns() {
        _ if !game.starts_empty() => board(game.position()),
        [] => EMPTY.to_owned(),
        _ => plays.collect::<Vec<_>>().join(","),
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

/// The lines that are not blank, trimmed. A terminal pastes a line break as CR.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let lines = text.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty())
}

fn only_for_connect4(form: &str, rules: Rules) -> String {
    format!(
        "{form} is a Connect 4 position. A {} board needs who is to play and both hands, as in \
         '{}'. Without special discs, --specials none needs no hands",
        rules.variant(),
        board(&Position::new(Rules::standard(rules.variant())))
    )
}
