//! A board as any notation gives it, and our own notation for one: its rows with `/` between them.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::{Disc, Game, Hand, Player, Rules, Setup};

use super::{PartialRules, lines, only_for_connect4};

/// Stands for the player to move once the game is over.
pub(super) const NOBODY: &str = "-";

/// The owners of one row's cells, from the left.
pub(super) type Marks = Vec<Option<Player>>;

/// What a text says of a position. Nothing has been checked against the rules yet.
#[derive(Default)]
pub(super) struct Board {
    /// What to call it in a message, such as "a ConnectX board".
    pub name: &'static str,
    /// The rows, from the top.
    pub rows: Vec<Marks>,
    pub next: Option<Player>,
    pub hands: Option<[Hand; 2]>,
    /// The game's name in files and its line, if the text states them.
    pub game: Option<(String, usize)>,
}

/// Whether a text has `/` between rows, or starts with a row on a line of its own.
pub(super) fn is_board(text: &str) -> bool {
    let first = lines(text).next().unwrap_or_default();
    let is_row = first.chars().all(|mark| owner(mark).is_ok());
    text.contains('/') || is_row && first.chars().count() >= 4
}

/// Whose disc a mark stands for.
pub(super) fn owner(mark: char) -> Result<Option<Player>> {
    match mark {
        '@' | 'X' | 'x' | '⬤' => Ok(Some(Player::One)),
        '#' | 'O' | 'o' | '◯' => Ok(Some(Player::Two)),
        '.' => Ok(None),
        _ => {
            bail!("'{mark}' is not a disc: Player 1 is @ or X, Player 2 is # or O, and . is empty")
        }
    }
}

impl Board {
    pub fn new(name: &'static str, rows: Vec<Marks>) -> Self {
        Self {
            name,
            rows,
            ..Self::default()
        }
    }

    /// Reads the rows, and then perhaps who is to play and the two hands.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let is_separator = |c: char| c == '/' || c.is_whitespace();
        let mut fields = text
            .split(is_separator)
            .filter(|f| !f.is_empty())
            .peekable();
        let is_row = |field: &&str| *field != NOBODY && !field.starts_with(char::is_numeric);
        let marks = |row: &str| row.chars().map(owner).collect::<Result<Marks>>();
        let mut board = Self::new("a board without hands", Vec::new());
        while let Some(row) = fields.next_if(is_row) {
            board.rows.push(marks(row)?);
        }
        if let (true, Some(first)) = (board.rows.is_empty(), fields.peek()) {
            marks(first)?;
        }
        board.next = match fields.next() {
            None | Some(NOBODY) => None,
            Some("1") => Some(Player::One),
            Some("2") => Some(Player::Two),
            Some(other) => {
                bail!("after the rows comes who is to play, 1 or 2, and not '{other:.20}'")
            }
        };
        board.hands = match fields.collect::<Vec<_>>()[..] {
            [] => None,
            [first, second] => Some([hand(first)?, hand(second)?]),
            _ => bail!("after who is to play come two hands, such as 15,2,2,2 15,2,2,2"),
        };
        Ok(board)
    }

    /// A game that starts from this board.
    pub fn into_game(self, wanted: PartialRules) -> Result<Game> {
        let rules = wanted.for_board((self.rows.len(), self.width()?))?;
        self.check_game(rules)?;
        let hands_matter = rules.specials().iter().next().is_some();
        match self.hands {
            Some(_) => ensure!(
                rules.has_hands(),
                "the board has hands, so it is not a {} position",
                rules.variant()
            ),
            None => ensure!(!hands_matter, "{}", only_for_connect4(self.name, rules)),
        }
        let mut setup = Setup::new(rules);
        for cell in setup.grid().cells() {
            setup.set(
                cell,
                self.rows[rules.rows() - cell.row.number()][cell.column.index()],
            );
        }
        setup.set_hands(self.hands);
        setup.set_next(self.next);
        Ok(Game::from_position(setup.position()?))
    }

    fn width(&self) -> Result<usize> {
        let width = self.rows.first().context("the board has no rows")?.len();
        match self.rows.iter().position(|row| row.len() != width) {
            Some(index) => bail!(
                "row {} from the top has {} cells, but the top row has {width}",
                index + 1,
                self.rows[index].len()
            ),
            None => Ok(width),
        }
    }

    fn check_game(&self, rules: Rules) -> Result<()> {
        if let Some((game, line)) = &self.game {
            let variant = rules.variant().id();
            ensure!(
                game == variant,
                "the state is one of {game:.20}, not of {variant}"
            );
            let set = rules.win_length();
            ensure!(
                *line == set,
                "the state has a line of {line}, but the line is set to {set}"
            );
        }
        Ok(())
    }
}

/// Reads a hand such as `15,1,2,2`.
fn hand(text: &str) -> Result<Hand> {
    let counts: Option<Vec<usize>> = text.split(',').map(|count| count.parse().ok()).collect();
    let counts = counts.filter(|counts| counts.len() == Disc::ALL.len()).with_context(|| {
        format!(
            "'{text:.40}' is not a hand: give the ordinary, boring, magnetic and exploding discs, \
             such as 15,2,2,2"
        )
    })?;
    let kinds = Disc::ALL.iter().zip(counts);
    Ok(kinds.fold(Hand::EMPTY, |hand, (&disc, count)| hand.with(disc, count)))
}

/// A hand from the names of its kinds and their counts. A kind that is not named has none.
pub(super) fn named_hand<'a>(counts: impl IntoIterator<Item = (&'a str, usize)>) -> Option<Hand> {
    let mut hand = Hand::EMPTY;
    for (name, count) in counts {
        hand = hand.with(*Disc::ALL.iter().find(|disc| disc.name() == name)?, count);
    }
    Some(hand)
}
