//! What each side threatens.

use gridwright_rules::{Cell, Disc, Play, Player, Position};

use crate::board::{Move, with_board};

/// A free cell that would complete a player's line, or a play that would win on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    /// Whose threat it is.
    pub player: Player,
    /// The cell that completes the line, or where the special disc would land.
    pub cell: Cell,
    /// The play that wins there, if the player could make it now, were it their turn.
    pub play: Option<Play>,
}

/// Both players' threats, at most one of each player to a cell. A finished game has none.
///
/// ```
/// use gridwright_rules::{Player, Position, Rules, Variant};
///
/// let mut position = Position::new(Rules::standard(Variant::Connect4));
/// for play in ["1", "2", "1", "2", "1"] {
///     position.play(play.parse()?)?;
/// }
/// let threat = gridwright_engine::threats(&position)[0];
/// assert_eq!((threat.player, threat.cell.row.number()), (Player::One, 4));
/// assert_eq!(threat.play, Some("1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn threats(position: &Position) -> Vec<Threat> {
    let mut threats = Vec::new();
    for player in Player::BOTH {
        if position.next_player().is_none() {
            break;
        }
        let wins = winning_plays(position, player).into_iter();
        let now = wins.filter_map(|play| Some((position.grid().landing(play.column)?, Some(play))));
        let later = threat_cells(position, player)
            .into_iter()
            .map(|cell| (cell, None));
        let mut own: Vec<Threat> = now
            .chain(later)
            .map(|(cell, play)| Threat { player, cell, play })
            .collect();
        // The sort is stable, so an ordinary disc stays ahead of a special one that does no more.
        own.sort_by_key(|threat| threat.cell);
        own.dedup_by_key(|threat| threat.cell);
        threats.extend(own);
    }
    threats
}

/// The plays with which a player would win on the spot, whether or not it is their turn.
pub(crate) fn winning_plays(position: &Position, player: Player) -> Vec<Play> {
    let moves = with_board!(position, player, |board| board.winning_moves());
    moves.into_iter().map(Move::play).collect()
}

/// The same, without a special disc in a column where an ordinary one wins too. A finished game
/// has none.
pub(crate) fn ways_to_win(position: &Position, player: Player) -> Vec<Play> {
    if position.next_player().is_none() {
        return Vec::new();
    }
    let wins = winning_plays(position, player);
    let needed =
        |play: &Play| play.disc == Disc::Ordinary || !wins.contains(&Play::ordinary(play.column));
    wins.iter().copied().filter(needed).collect()
}

/// The free cells that would complete a line of the player.
pub(crate) fn threat_cells(position: &Position, player: Player) -> Vec<Cell> {
    with_board!(position, player, |board| board.threat_cells())
}
