//! Sets up a position on the analysis board, disc by disc.

use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::narration::Names;
use gridwright_app::study::PositionEditor;
use gridwright_app::text::sentence;
use gridwright_rules::{Column, Hand, Player, Position};

use super::not_here;
use crate::server::message::{self, Command};
use crate::server::view::{Action, Board, Guide, Seat, View};

pub struct Editor {
    setup: PositionEditor,
    /// Whose disc a column's button adds. With none, it removes the top disc.
    brush: Option<Player>,
}

impl Editor {
    pub fn new(position: &Position) -> Self {
        Self {
            setup: PositionEditor::new(position),
            brush: Some(Player::One),
        }
    }

    pub fn position(&self) -> Result<Position> {
        self.setup.position()
    }

    pub fn touch(&mut self, column: Column) -> Result<()> {
        match self.brush {
            Some(player) => self.setup.drop_disc(column, player),
            None => self.setup.remove_top(column),
        }
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Brush { side } => self.brush = side.map(message::side).transpose()?,
            Command::Turn { side } => self.setup.set_next(message::side(side)?)?,
            Command::Clear => self.setup.clear(),
            Command::Hand { side, disc, count } => {
                let cells = self.setup.rules().rows() * self.setup.rules().cols();
                anyhow::ensure!(count <= cells, "no hand holds that many discs");
                self.setup
                    .set_hand(message::side(side)?, message::disc(&disc)?, count);
            }
            _ => return Err(not_here()),
        }
        Ok(())
    }

    pub fn view(&self) -> View {
        let (rules, next, names) = (self.setup.rules(), self.setup.next(), Names::numbered());
        let hand = |player: Player| {
            let add = |hand: Hand, disc| hand.with(disc, self.setup.hand(player, disc));
            rules.discs().fold(Hand::EMPTY, add)
        };
        let board = Board::of_grid(rules, self.setup.grid(), &names);
        let mut view = View {
            at: board.key.clone(),
            title: format!("{} analysis", rules.variant()),
            guide: Guide::new(rules),
            board,
            side: 1,
            seats: Seat::both(rules, &names, Player::BOTH.map(hand), Some(next)),
            editing: true,
            ..View::default()
        };
        let position = self.position();
        view.status.text = "Set up a position".to_owned();
        view.note(Some(match &position {
            Ok(position) => sentence(words::status(position)),
            Err(cause) => sentence(cause),
        }));
        let brush = |label: &str, icon, player: Option<Player>| {
            let side = player.map(Player::number);
            Action::new(label, icon, Command::Brush { side }).pressed(self.brush == player)
        };
        let side = next.opponent().number();
        view.actions = vec![
            brush("Player 1", "disc-1", Some(Player::One)),
            brush("Player 2", "disc-2", Some(Player::Two)),
            brush("Remove", "close", None),
            Action::new("Clear", "trash", Command::Clear),
            Action::new("Cancel", "back", Command::Cancel),
            Action::new("Done", "check", Command::Finish)
                .primary(true)
                .enabled(position.is_ok()),
        ];
        if rules.has_hands() {
            view.actions.push(Action::new(
                "Swap who is to play",
                "rematch",
                Command::Turn { side },
            ));
        }
        view
    }
}
