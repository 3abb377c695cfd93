//! A board that is arranged freely, and checked once to become a position.

use crate::{Cell, Disc, Grid, Hand, Player, Position, Rules, Status, line};

/// A blast reaches three cells on each side and the one below. The cell above it is always empty.
const MOST_VICTIMS_OF_A_BLAST: usize = 7;

/// Discs, hands and a turn that need not make sense yet. [`Setup::position`] checks them.
///
/// ```
/// use gridwright_rules::{Cell, Column, Player, Row, Rules, Setup, SetupError, Variant};
///
/// let cell = |column, row| Cell::new(Column::from_index(column), Row::from_index(row));
/// let mut setup = Setup::new(Rules::standard(Variant::Connect4));
/// setup.set(cell(3, 1), Some(Player::Two));
/// assert_eq!(setup.position(), Err(SetupError::Floating(cell(3, 1))));
///
/// setup.set(cell(3, 0), Some(Player::One));
/// assert_eq!(setup.position()?.next_player(), Some(Player::One));
/// # Ok::<(), SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    rules: Rules,
    grid: Grid,
    hands: Option<[Hand; 2]>,
    next: Option<Player>,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The cell under this disc is empty.
    #[error("the disc in {0} is floating: the cell below it is empty")]
    Floating(Cell),
    /// The players cannot have taken turns, having played so many discs each.
    #[error(
        "impossible counts: Player 1 has played {0} and Player 2 has played {1}, but Player 1 \
         starts, and so has played as many discs as Player 2 or one more"
    )]
    Unbalanced(usize, usize),
    /// A hand holds more discs of a kind than this number, which it was dealt.
    #[error("impossible counts: {0} holds more {1} discs than the {2} that each player is dealt")]
    TooManyOfAKind(Player, Disc, usize),
    /// A player's discs on the grid and in hand are more than can be left.
    #[error("impossible counts: {0} has {1} discs on the grid and in hand, but can have only {2}")]
    TooManyDiscs(Player, usize, usize),
    /// So many discs are missing, beyond those that explosions can have destroyed.
    #[error(
        "impossible counts: the grid and the hands are {0} short of the discs that were dealt, \
         even after any explosions"
    )]
    MissingDiscs(usize),
    /// It was said to be the other player's turn, but the counts give it to this one.
    #[error("by the disc counts it is {0}'s turn")]
    WrongTurn(Player),
    /// The counts do not decide whose turn it is, and it was not given.
    #[error("say whose turn it is: after a boring disc the counts do not show it")]
    UnknownTurn,
    /// The game would have ended before the last disc was played.
    #[error("the game was already won before the last play: {0} has a line")]
    PlayedOn(Player),
}

impl Setup {
    /// The empty grid. The hands and the turn follow from the discs until they are set.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            grid: Grid::empty(rules.rows(), rules.cols()),
            hands: None,
            next: None,
        }
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The discs as they are arranged. Some may be floating.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Puts a player's disc in a cell, or empties it.
    ///
    /// # Panics
    /// If the cell is off the grid.
    pub fn set(&mut self, cell: Cell, owner: Option<Player>) {
        self.grid.set(cell, owner);
    }

    /// Sets the hands of Player 1 and Player 2, or with `None` lets them follow from the discs.
    pub fn set_hands(&mut self, hands: Option<[Hand; 2]>) {
        self.hands = hands;
    }

    /// Sets whose turn it is, or with `None` lets the counts decide.
    pub fn set_next(&mut self, next: Option<Player>) {
        self.next = next;
    }

    /// A player's hand. Unless it was set, it is the dealt hand less the player's discs on the
    /// grid, which are taken to be ordinary ones first, then magnetic and then boring ones.
    pub fn hand(&self, player: Player) -> Hand {
        if let Some(hands) = self.hands {
            return hands[player.index()];
        }
        let (mut hand, mut played) = (self.rules.first_hand(), self.grid.count(player));
        for disc in [Disc::Ordinary, Disc::Magnetic, Disc::Boring] {
            let spent = played.min(hand.count(disc));
            hand = hand.with(disc, hand.count(disc) - spent);
            played -= spent;
        }
        hand
    }

    /// The position, if no disc floats and the counts are possible. The game may be over.
    ///
    /// It does not look for an order of plays that builds the grid, so a composed study is allowed.
    pub fn position(&self) -> Result<Position, SetupError> {
        self.check_gravity()?;
        let next_by_counts = self.next_by_counts()?;
        self.check_hands()?;
        let hands = Player::BOTH.map(|player| self.hand(player));
        let next = next_by_counts.or(self.next);
        let mover = next.map_or(Player::Two, Player::opponent);
        let position = Position::judged(self.rules, self.grid.clone(), hands, mover);
        match position.status() {
            Status::Next(_) if next.is_none() => Err(SetupError::UnknownTurn),
            Status::Next(player) if self.next == Some(player.opponent()) => {
                Err(SetupError::WrongTurn(player))
            }
            Status::Next(_) => Ok(position),
            Status::Won(_) | Status::Tie => self.check_ending(&position, mover).map(|()| position),
        }
    }

    fn check_gravity(&self) -> Result<(), SetupError> {
        let is_taken = |cell: Cell| self.grid.owner(cell).is_some();
        let floats = |cell: &Cell| is_taken(*cell) && !cell.offset(0, -1).is_none_or(is_taken);
        let floating = self.grid.cells().find(floats);
        floating.map_or(Ok(()), |cell| Err(SetupError::Floating(cell)))
    }

    /// How many special discs of a kind a player has spent.
    fn spent(&self, player: Player, disc: Disc) -> usize {
        let dealt = self.rules.first_hand().count(disc);
        dealt.saturating_sub(self.hand(player).count(disc))
    }

    /// Whether either player has spent a special disc of this kind.
    fn was_spent(&self, disc: Disc) -> bool {
        Player::BOTH.iter().any(|&p| self.spent(p, disc) > 0)
    }

    /// Whose turn it is if the players took turns. A boring disc hands discs back, so after one
    /// the counts no longer show how often each has played.
    fn next_by_counts(&self) -> Result<Option<Player>, SetupError> {
        if self.was_spent(Disc::Boring) {
            return Ok(None);
        }
        let dealt = self.rules.first_hand().total();
        let played = Player::BOTH.map(|player| match self.was_spent(Disc::Exploding) {
            true => dealt.saturating_sub(self.hand(player).total()),
            false => self.grid.count(player),
        });
        match played {
            [first, second] if first == second => Ok(Some(Player::One)),
            [first, second] if first == second + 1 => Ok(Some(Player::Two)),
            [first, second] => Err(SetupError::Unbalanced(first, second)),
        }
    }

    /// Every disc that was dealt is on the grid, in a hand, or was destroyed by an explosion.
    fn check_hands(&self) -> Result<(), SetupError> {
        let dealt = self.rules.first_hand();
        let (mut missing, mut blasts) = (0, 0);
        for player in Player::BOTH {
            let hand = self.hand(player);
            let is_extra = |&&disc: &&Disc| {
                let can_come_back = disc == Disc::Ordinary && self.was_spent(Disc::Boring);
                hand.count(disc) > dealt.count(disc) && !can_come_back
            };
            if let Some(&disc) = Disc::ALL.iter().find(is_extra) {
                return Err(SetupError::TooManyOfAKind(player, disc, dealt.count(disc)));
            }
            let exploded = self.spent(player, Disc::Exploding);
            let has = hand.total().saturating_add(self.grid.count(player));
            let most = dealt.total() - exploded;
            missing += most
                .checked_sub(has)
                .ok_or(SetupError::TooManyDiscs(player, has, most))?;
            blasts += exploded;
        }
        match missing.saturating_sub(blasts * MOST_VICTIMS_OF_A_BLAST) {
            0 => Ok(()),
            short => Err(SetupError::MissingDiscs(short)),
        }
    }

    /// Without special discs a line is made by the last disc, so every line is the last mover's
    /// and one top disc completes them all.
    fn check_ending(&self, position: &Position, mover: Player) -> Result<(), SetupError> {
        let Some(first) = position.lines().first() else {
            return Ok(());
        };
        if self
            .rules
            .specials()
            .iter()
            .any(|disc| self.was_spent(disc))
        {
            return Ok(());
        }
        if position.lines().iter().any(|line| line.player != mover) {
            return Err(SetupError::PlayedOn(mover.opponent()));
        }
        let is_top = |cell: &&Cell| {
            cell.offset(0, 1)
                .and_then(|up| self.grid.owner(up))
                .is_none()
        };
        let completes_all = |&last: &Cell| {
            let mut before = self.grid.clone();
            before.set(last, None);
            line::all(&before, self.rules.win_length()).is_empty()
        };
        match first.cells.iter().filter(is_top).any(completes_all) {
            true => Ok(()),
            false => Err(SetupError::PlayedOn(mover)),
        }
    }
}

impl From<&Position> for Setup {
    /// The position's discs. Its hands and turn are set too, if the game has hands.
    fn from(position: &Position) -> Self {
        let has_hands = position.rules().has_hands();
        Self {
            rules: position.rules(),
            grid: position.grid().clone(),
            hands: has_hands.then(|| Player::BOTH.map(|player| position.hand(player))),
            next: position.next_player().filter(|_| has_hands),
        }
    }
}
