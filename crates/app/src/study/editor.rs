//! Setting up a position disc by disc.

use anyhow::{Context, Result};
use gridwright_rules::{
    Cell, Column, Disc, Grid, IllegalPlay, Player, Position, Rules, Setup, SetupError,
};

/// A position that is being arranged. It need not be possible until it is finished.
///
/// Ordinary discs come out of their owner's hand and go back to it, so the hands need attention
/// only to spend a special disc.
#[derive(Clone, Debug)]
pub struct PositionEditor {
    setup: Setup,
    /// Whose turn it is where the counts do not decide that.
    next: Player,
}

impl PositionEditor {
    /// Starts from the discs of a position.
    pub fn new(position: &Position) -> Self {
        let mut setup = Setup::from(position);
        setup.set_next(None);
        let next = position.next_player().unwrap_or(Player::One);
        Self { setup, next }
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.setup.rules()
    }

    /// The discs as they are arranged. Some may be floating.
    pub fn grid(&self) -> &Grid {
        self.setup.grid()
    }

    /// Whose disc is in a cell.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.grid().owner(cell)
    }

    /// Puts a player's disc in a cell, or empties it. A cell off the grid stays empty.
    pub fn set(&mut self, cell: Cell, owner: Option<Player>) {
        let rules = self.rules();
        if cell.column.index() >= rules.cols() || cell.row.index() >= rules.rows() {
            return;
        }
        for (player, change) in [(self.owner(cell), 1), (owner, -1)] {
            if let Some(player) = player {
                let held = self.hand(player, Disc::Ordinary);
                self.set_hand(player, Disc::Ordinary, held.saturating_add_signed(change));
            }
        }
        self.setup.set(cell, owner);
    }

    /// Puts a player's disc on top of a column.
    pub fn drop_disc(&mut self, column: Column, player: Player) -> Result<()> {
        let cols = self.rules().cols();
        let refusal = match column.index() < cols {
            true => IllegalPlay::ColumnFull(column),
            false => IllegalPlay::NoSuchColumn(column, cols),
        };
        self.set(self.grid().landing(column).ok_or(refusal)?, Some(player));
        Ok(())
    }

    /// Takes the top disc off a column.
    pub fn remove_top(&mut self, column: Column) -> Result<()> {
        let mut cells = self.grid().rows().map(|row| Cell::new(column, row));
        let top = cells.rfind(|&cell| self.owner(cell).is_some());
        self.set(
            top.with_context(|| format!("column {column} is empty"))?,
            None,
        );
        Ok(())
    }

    /// Empties the grid and refills the hands.
    pub fn clear(&mut self) {
        *self = Self::new(&Position::new(self.rules()));
    }

    /// Whose turn it is: by the counts if they decide it, and otherwise as it was set.
    pub fn next(&self) -> Player {
        let by_counts = self.setup.position().ok().and_then(|p| p.next_player());
        by_counts.unwrap_or(self.next)
    }

    /// Says whose turn it is. That matters only after a boring disc, and is refused where the
    /// counts say otherwise.
    pub fn set_next(&mut self, player: Player) -> Result<()> {
        self.next = player;
        match self.next() {
            next if next == player => Ok(()),
            next => Err(SetupError::WrongTurn(next).into()),
        }
    }

    /// How many discs of a kind a player holds.
    pub fn hand(&self, player: Player, disc: Disc) -> usize {
        self.setup.hand(player).count(disc)
    }

    /// Sets how many discs of a kind a player holds, in a game with hands. A boring or magnetic
    /// disc that leaves the hand is taken to be one of the player's discs on the grid.
    pub fn set_hand(&mut self, player: Player, disc: Disc, count: usize) {
        if !self.rules().has_hands() {
            return;
        }
        let mut hands = Player::BOTH.map(|player| self.setup.hand(player));
        let hand = &mut hands[player.index()];
        if matches!(disc, Disc::Boring | Disc::Magnetic) {
            let both = hand.count(Disc::Ordinary).saturating_add(hand.count(disc));
            *hand = hand.with(Disc::Ordinary, both.saturating_sub(count));
        }
        *hand = hand.with(disc, count);
        self.setup.set_hands(Some(hands));
    }

    /// The position, or the reason why it is impossible.
    pub fn position(&self) -> Result<Position> {
        match self.setup.position() {
            Err(SetupError::UnknownTurn) => {
                let mut setup = self.setup.clone();
                setup.set_next(Some(self.next));
                Ok(setup.position()?)
            }
            settled => Ok(settled?),
        }
    }
}
