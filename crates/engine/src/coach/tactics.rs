//! What one play does at once: the wins that it stops, allows and threatens, and a disc's effect.

use gridwright_rules::{Cell, Disc, Line, Play, Player, Position, Status, Turn};

use crate::threats::{threat_cells, ways_to_win};

/// The facts of one legal play, by the rules alone.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub before: Position,
    pub turn: Turn,
    pub after: Position,
    /// What the opponent threatened before it.
    pub faced: Vec<Play>,
    /// What the opponent wins with after it.
    pub allowed: Vec<Play>,
    /// What the player threatens after it.
    pub made: Vec<Play>,
}

impl Tactics {
    pub fn of(position: &Position, play: Play) -> Self {
        let mut after = position.clone();
        let turn = after.play(play).expect("only legal plays are judged");
        let opponent = turn.player.opponent();
        Self {
            faced: ways_to_win(position, opponent),
            allowed: ways_to_win(&after, opponent),
            made: ways_to_win(&after, turn.player),
            before: position.clone(),
            turn,
            after,
        }
    }

    pub fn wins(&self) -> bool {
        self.after.status() == Status::Won(self.turn.player)
    }

    /// Whether the opponent threatened to win, and no longer does.
    pub fn blocks(&self) -> bool {
        !self.faced.is_empty() && self.allowed.is_empty()
    }

    /// The opponent's wins that were there before the play too. They are compared by the lines
    /// that they make, since a block may open another win in the same column.
    pub fn unblocked(&self) -> Vec<Play> {
        let opponent = self.turn.player.opponent();
        let lines = |at: &Position, &win: &Play| {
            let after = at.with_turn(opponent).after(win);
            after.map_or_else(|_| Vec::new(), |after| after.lines().to_vec())
        };
        let old = self.faced.iter().flat_map(|win| lines(&self.before, win));
        let old: Vec<Line> = old.collect();
        let is_old = |win: &&Play| lines(&self.after, win).iter().any(|new| old.contains(new));
        self.allowed.iter().filter(is_old).copied().collect()
    }

    /// The cell on top of the played disc, if it is free and would complete this player's line.
    pub fn threat_above(&self, owner: Player) -> Option<Cell> {
        let above = self.after.grid().landing(self.turn.resting()?.column)?;
        threat_cells(&self.after, owner)
            .contains(&above)
            .then_some(above)
    }

    /// The player's own threat that the play fills the cell under, if a block there is safe.
    pub fn wasted_threat(&self) -> Option<Cell> {
        let (player, cell) = (self.turn.player, self.threat_above(self.turn.player)?);
        let blocked = self.after.after(Play::ordinary(cell.column)).ok()?;
        (threat_cells(&self.before, player).contains(&cell)
            && self.after.next_player() != Some(player)
            && ways_to_win(&blocked, player).is_empty())
        .then_some(cell)
    }

    /// A cell that has become a threat of the player.
    pub fn new_threat(&self) -> Option<Cell> {
        only_in(&self.after, &self.before, self.turn.player)
    }

    /// The same, or else where the special disc would land that now threatens to win.
    pub fn any_new_threat(&self) -> Option<Cell> {
        let by_special = || landings(&self.after, &self.made).first().copied();
        self.new_threat().or_else(by_special)
    }

    /// A cell that is no longer a threat of the opponent.
    pub fn ended_threat(&self) -> Option<Cell> {
        only_in(&self.before, &self.after, self.turn.player.opponent())
    }

    /// How many of a player's discs the play takes off the grid, apart from the played one.
    pub fn removed(&self, owner: Player) -> usize {
        let removed = self.turn.steps.iter().flat_map(|step| &step.removed);
        let owned = removed.filter(|&&cell| self.before.grid().owner(cell) == Some(owner));
        owned.count()
    }

    /// Where a magnet lifts the player's disc to.
    pub fn lifted(&self) -> Option<Cell> {
        let shift = self.turn.steps.first()?.moved.first()?;
        (self.turn.play.disc == Disc::Magnetic).then_some(shift.to)
    }

    /// Whether it is a special disc that moves or removes another disc.
    pub fn has_effect(&self) -> bool {
        self.lifted().is_some() || Player::BOTH.iter().any(|&owner| self.removed(owner) > 0)
    }

    /// Whether its effect gains something that can be seen on the grid.
    pub fn gains(&self) -> bool {
        let player = self.turn.player;
        self.has_effect()
            && (self.wins()
                || self.blocks()
                || self.any_new_threat().or(self.ended_threat()).is_some()
                || self.removed(player.opponent()) > self.removed(player))
    }
}

/// The first of a player's threats in one position that another lacks.
fn only_in(position: &Position, other: &Position, player: Player) -> Option<Cell> {
    let others = threat_cells(other, player);
    let mut cells = threat_cells(position, player).into_iter();
    cells.find(|cell| !others.contains(cell))
}

/// The cells where these plays would land, in order and without repeats.
pub fn landings(position: &Position, plays: &[Play]) -> Vec<Cell> {
    let landing = |play: &Play| position.grid().landing(play.column);
    let mut cells: Vec<Cell> = plays.iter().filter_map(landing).collect();
    cells.sort();
    cells.dedup();
    cells
}

/// The position after legal plays.
pub fn after_line(position: &Position, line: &[Play]) -> Position {
    let mut position = position.clone();
    for &play in line {
        position.play(play).expect("a line has only legal plays");
    }
    position
}
