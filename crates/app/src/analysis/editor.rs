//! Setting up a position disc by disc.

use anyhow::{Context, Result, ensure};
use gridwright_rules::{
    Cell, Column, Disc, Game, Grid, IllegalPlay, Player, Position, Setup, SetupError,
};

use crate::command::Command;
use crate::controller::not_here;
use crate::text::sentence;
use crate::view::{Action, Kind, View, key};
use crate::words::{self, Names};

/// A position that is being arranged. It need not be possible until it is finished.
///
/// Ordinary discs come out of their owner's hand and go back to it, so the hands need attention
/// only to spend a special disc.
pub(super) struct PositionEditor {
    setup: Setup,
    /// Whose turn it is where the counts do not decide that.
    next: Player,
    /// Whose disc a play adds. With none, it removes the top disc.
    brush: Option<Player>,
}

impl PositionEditor {
    /// Starts from the discs of a position.
    pub fn new(position: &Position) -> Self {
        let mut setup = Setup::from(position);
        setup.set_next(None);
        let next = position.next_player().unwrap_or(Player::One);
        let brush = Some(next);
        Self { setup, next, brush }
    }

    pub fn grid(&self) -> &Grid {
        self.setup.grid()
    }

    pub fn apply(&mut self, command: Command) -> Result<()> {
        let rules = self.setup.rules();
        match (command, self.brush) {
            (Command::Play { play }, None) => self.remove_top(play.column)?,
            (Command::Play { play }, side) => {
                let refusal = match play.column.index() < rules.cols() {
                    true => IllegalPlay::ColumnFull(play.column),
                    false => IllegalPlay::NoSuchColumn(play.column, rules.cols()),
                };
                self.set(self.grid().landing(play.column).ok_or(refusal)?, side);
            }
            (Command::RemoveTop { column }, _) => self.remove_top(column)?,
            (Command::Brush { side }, _) => self.brush = side,
            (Command::Hand { side, disc, count }, _) => {
                let fits = count <= rules.rows() * rules.cols();
                ensure!(fits, "no hand holds that many discs");
                self.set_hand(side, disc, count);
            }
            // This matters only after a boring disc. Otherwise the counts decide.
            (Command::SwapTurn, _) => {
                self.next = self.next().opponent();
                ensure!(self.next() == self.next, SetupError::WrongTurn(self.next()));
            }
            (Command::Clear, _) => *self = Self::new(&Position::new(rules)),
            _ => return Err(not_here()),
        }
        Ok(())
    }

    pub fn view(&self) -> View {
        let (rules, position) = (self.setup.rules(), self.position());
        let mut view = View::new(Kind::Editor, &Game::new(rules), Names::numbered(), None);
        view.title = format!("Set up a position: {}", view.title);
        (view.at, view.grid) = (key(self.grid()), self.grid().clone());
        view.side = self.brush.unwrap_or(Player::One);
        for seat in &mut view.seats {
            seat.active = seat.side == self.next();
            for (disc, count) in &mut seat.hand {
                *count = self.setup.hand(seat.side).count(*disc);
            }
        }
        let (status, note) = match &position {
            Ok(position) => ("Ready to analyse", sentence(words::status(position))),
            Err(cause) => ("Not a possible position yet", sentence(cause)),
        };
        (view.status, view.notes) = (status.to_owned(), vec![note]);
        let brush = |label: &str, side: Option<Player>| {
            Action::new(label, Command::Brush { side }).pressed(self.brush == side)
        };
        view.actions = vec![
            brush("Player 1", Some(Player::One)),
            brush("Player 2", Some(Player::Two)),
            brush("Remove", None),
            Action::new("Clear", Command::Clear),
            Action::new("Cancel", Command::Cancel),
            Action::new("Done", Command::Finish)
                .primary(true)
                .enabled(position.is_ok()),
        ];
        let swap = Action::new("Swap who is to play", Command::SwapTurn);
        view.actions.extend(rules.has_hands().then_some(swap));
        view
    }

    /// Puts a player's disc in a cell, or empties it.
    fn set(&mut self, cell: Cell, owner: Option<Player>) {
        for (player, change) in [(self.grid().owner(cell), 1), (owner, -1)] {
            if let Some(player) = player {
                let held = self.setup.hand(player).count(Disc::Ordinary);
                self.set_hand(player, Disc::Ordinary, held.saturating_add_signed(change));
            }
        }
        self.setup.set(cell, owner);
    }

    fn remove_top(&mut self, column: Column) -> Result<()> {
        let mut cells = self.grid().rows().map(|row| Cell::new(column, row));
        let top = cells.rfind(|&cell| self.grid().owner(cell).is_some());
        let top = top.with_context(|| format!("column {column} is empty"))?;
        self.set(top, None);
        Ok(())
    }

    /// Whose turn it is: by the counts if they decide it, and otherwise as it was set.
    fn next(&self) -> Player {
        let by_counts = self.setup.position().ok().and_then(|p| p.next_player());
        by_counts.unwrap_or(self.next)
    }

    /// Sets how many discs of a kind a player holds, in a game with hands. A boring or magnetic
    /// disc that leaves the hand is taken to be one of the player's discs on the grid.
    fn set_hand(&mut self, player: Player, disc: Disc, count: usize) {
        if !self.setup.rules().has_hands() {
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
