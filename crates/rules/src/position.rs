//! A game at one moment: the grid, the hands and whose turn it is.

use crate::{Column, Disc, Grid, Hand, Line, Play, Player, Rules, Turn, effect, line};

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// This player is to play.
    Next(Player),
    /// This player has won.
    Won(Player),
    /// Nobody has won: a tie in LineUp, a draw in Connect 4.
    Tie,
}

/// Why a play cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalPlay {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The column is off a grid of so many columns.
    #[error("there is no column {0}: choose 1 to {1}")]
    NoSuchColumn(Column, usize),
    /// The column has no free cell.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// The rules leave out this kind of disc.
    #[error("this game has no {0} discs")]
    NotInPlay(Disc),
    /// The player has spent all discs of this kind.
    #[error("{0} has no {1} discs left")]
    NoneLeft(Player, Disc),
}

/// The grid, the hands and the turn. It starts empty or from a [`Setup`](crate::Setup), and only
/// legal plays change it.
///
/// ```
/// use gridwright_rules::{Disc, Player, Position, Rules, Variant};
///
/// let start = Position::new(Rules::standard(Variant::LineUp));
/// assert_eq!(start.legal_plays().len(), 4 * 7);
///
/// let next = start.after("B4".parse()?)?;
/// assert_eq!(next.next_player(), Some(Player::Two));
/// assert_eq!(next.hand(Player::One).count(Disc::Boring), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    #[cfg_attr(feature = "transfer", serde(with = "crate::rules::AnyRules"))]
    rules: Rules,
    grid: Grid,
    hands: [Hand; 2],
    status: Status,
    lines: Vec<Line>,
}

impl Position {
    /// The empty grid, with Player 1 to play.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            grid: Grid::empty(rules.rows(), rules.cols()),
            hands: [rules.first_hand(); 2],
            status: Status::Next(Player::One),
            lines: Vec::new(),
        }
    }

    /// The position with these discs and hands, judged as if `mover` had just played.
    pub(crate) fn judged(rules: Rules, grid: Grid, hands: [Hand; 2], mover: Player) -> Self {
        let mut position = Self {
            rules,
            lines: line::all(&grid, rules.win_length()),
            grid,
            hands,
            status: Status::Tie,
        };
        position.status = position.judge(mover);
        position
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The discs on the grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A player's discs. In Connect 4 they last until the grid is full.
    pub fn hand(&self, player: Player) -> Hand {
        self.hands[player.index()]
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whose turn it is, unless the game is over.
    pub fn next_player(&self) -> Option<Player> {
        match self.status {
            Status::Next(player) => Some(player),
            Status::Won(_) | Status::Tie => None,
        }
    }

    /// The lines that ended the game, if any did.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Every legal play, by kind of disc and then by column.
    pub fn legal_plays(&self) -> Vec<Play> {
        let plays = |disc: Disc| self.grid.columns().map(move |c| Play::new(disc, c));
        let all = self.rules.discs().flat_map(plays);
        all.filter(|&play| self.drop_disc(play).is_ok()).collect()
    }

    /// Makes a play for the player whose turn it is. An illegal one changes nothing.
    pub fn play(&mut self, play: Play) -> Result<Turn, IllegalPlay> {
        let mut turn = self.drop_disc(play)?;
        self.hands[turn.player.index()].spend(play.disc);
        self.grid.set(turn.landed, Some(turn.player));
        turn.steps = effect::steps(play.disc, &self.grid, turn.landed);
        for step in &turn.steps {
            if play.disc == Disc::Boring {
                for owner in step.removed.iter().filter_map(|&c| self.grid.owner(c)) {
                    self.hands[owner.index()].take_back();
                }
            }
            step.apply(&mut self.grid);
        }
        self.lines = line::through(&self.grid, turn.arrivals(), self.rules.win_length());
        self.status = self.judge(turn.player);
        Ok(turn)
    }

    /// The position that a play would lead to.
    pub fn after(&self, play: Play) -> Result<Self, IllegalPlay> {
        let mut next = self.clone();
        next.play(play)?;
        Ok(next)
    }

    /// This position as if it were a player's turn, to see what they threaten.
    #[must_use]
    pub fn with_turn(&self, player: Player) -> Self {
        let mut position = self.clone();
        position.status = self
            .next_player()
            .map_or(self.status, |_| Status::Next(player));
        position
    }

    /// The turn as far as the landing, if the play is legal.
    fn drop_disc(&self, play: Play) -> Result<Turn, IllegalPlay> {
        let player = self.next_player().ok_or(IllegalPlay::GameOver)?;
        if play.column.index() >= self.rules.cols() {
            return Err(IllegalPlay::NoSuchColumn(play.column, self.rules.cols()));
        }
        if !self.rules.discs().any(|disc| disc == play.disc) {
            return Err(IllegalPlay::NotInPlay(play.disc));
        }
        if self.hand(player).count(play.disc) == 0 {
            return Err(IllegalPlay::NoneLeft(player, play.disc));
        }
        let landed = self.grid.landing(play.column);
        Ok(Turn {
            player,
            play,
            landed: landed.ok_or(IllegalPlay::ColumnFull(play.column))?,
            steps: Vec::new(),
        })
    }

    fn judge(&self, mover: Player) -> Status {
        let has_line = |player: Player| self.lines.iter().any(|line| line.player == player);
        let has_discs = |player: &Player| self.hand(*player).total() > 0;
        match Player::BOTH.map(has_line) {
            [true, true] => Status::Tie,
            [true, false] => Status::Won(Player::One),
            [false, true] => Status::Won(Player::Two),
            _ if self.grid.is_full() => Status::Tie,
            _ => [mover.opponent(), mover]
                .into_iter()
                .find(has_discs)
                .map_or(Status::Tie, Status::Next),
        }
    }
}
