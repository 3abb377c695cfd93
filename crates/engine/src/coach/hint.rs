//! The best play, and why.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Cell, Column, Disc, Play, Player, Position, Row};

use super::Tactics;
use super::words::{self, notation};
use crate::board::{Layout, with_board};
use crate::search::{Analysis, Focus};
use crate::{Engine, Value};

/// The best play, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// Full sentences that name the play and say why, to the player whose turn it is.
    pub reason: String,
}

impl Engine {
    /// The best play and why, unless the game is over or `cancel` is set.
    pub fn hint(&mut self, position: &Position, cancel: &AtomicBool) -> Option<Hint> {
        let player = position.next_player()?;
        let analysis = self.analyse(position, Focus::Best, self.effort().time, 0, cancel)?;
        let (play, value) = (analysis.best.play, analysis.best.value);
        let tactics = Tactics::of(position, player, play);
        let reason = Reasons {
            position,
            player,
            play,
            analysis,
            tactics,
        }
        .sentences()
        .join(" ");
        Some(Hint {
            play,
            value,
            reason,
        })
    }
}

struct Reasons<'a> {
    position: &'a Position,
    player: Player,
    play: Play,
    analysis: Analysis,
    tactics: Tactics,
}

impl Reasons<'_> {
    fn sentences(&self) -> Vec<String> {
        let (best, tactics) = (&self.analysis.best, &self.tactics);
        let opening = format!(
            "Play {}",
            notation(self.play, self.position.rules().variant())
        );
        let opponent = tactics.opponent;
        let line = (best.line.len() > 2).then(|| {
            format!(
                "The forced line is {}.",
                words::line(&best.line, self.position)
            )
        });
        let (opening, closing) = match best.value {
            Value::Win(1) => {
                let span = words::span(&tactics.after, self.player).unwrap_or_default();
                let verdict = format!("{opening}: it wins on the spot, with a line {span}.");
                return [verdict].into_iter().chain(self.effect()).collect();
            }
            Value::Loss(0 | 1) => {
                let doom = match &tactics.allowed[..] {
                    [] => format!("Every play lets {opponent} win."),
                    wins => format!("{opponent} can then win {}.", words::ways(wins)),
                };
                return vec![format!("{opening}, though nothing saves the game."), doom];
            }
            Value::Win(plays) => (
                format!(
                    "{opening}: it {}, whatever {opponent} does.",
                    words::wins_in(plays)
                ),
                [line, None],
            ),
            Value::Loss(plays) => (
                format!(
                    "{opening}: it is your best try, but with perfect play {opponent} {}.",
                    words::wins_in(plays)
                ),
                [line, None],
            ),
            Value::Tie | Value::Estimate(_) => (
                format!("{opening}."),
                [self.warning(), Some(self.outlook())],
            ),
        };
        let mut deeds: Vec<String> = [self.effect(), tactics.defence(), tactics.attack()]
            .into_iter()
            .flatten()
            .collect();
        if deeds.is_empty() {
            deeds.extend(self.groundwork());
        }
        [opening]
            .into_iter()
            .chain(deeds)
            .chain(closing.into_iter().flatten())
            .collect()
    }

    /// What a special disc does to the grid.
    fn effect(&self) -> Option<String> {
        let turn = self.position.clone().play(self.play).ok()?;
        let step = turn.steps.first()?;
        let removed = |player: Player| {
            let owned = |cell: &&Cell| self.position.grid().owner(**cell) == Some(player);
            words::number(step.removed.iter().filter(owned).count())
        };
        let opponent = self.player.opponent();
        let counts = format!(
            "{} of {opponent}'s discs and {} of yours",
            removed(opponent),
            removed(self.player)
        );
        match self.play.disc {
            Disc::Magnetic => Some(format!(
                "The magnet lifts your disc to {}.",
                step.moved.first()?.to
            )),
            _ if step.removed.iter().all(|&cell| cell == turn.landed) => None,
            Disc::Boring => Some(format!(
                "The boring disc takes the bottom row, and sends back {counts}."
            )),
            Disc::Exploding => Some(format!("The blast destroys {counts}.")),
            _ => None,
        }
    }

    /// What a quiet play does for later.
    fn groundwork(&self) -> Option<String> {
        let waiting = waiting_cells(self.position, self.player);
        if let Some(cell) = waiting_cells(&self.tactics.after, self.player)
            .iter()
            .find(|cell| !waiting.contains(cell))
        {
            return Some(format!(
                "It leaves you one disc short of a line, at {cell}."
            ));
        }
        let cell = self
            .position
            .grid()
            .landing(self.play.column)
            .filter(|_| self.play.disc == Disc::Ordinary)?;
        let opponent = self.player.opponent();
        match [self.player, opponent].map(|player| open_lines(self.position, player, cell)) {
            [0, 0] => None,
            [own, other] => Some(format!(
                "Its cell lies on {} of your possible lines, and blocks {} of {opponent}'s.",
                words::number(own),
                words::number(other)
            )),
        }
    }

    /// The plays to keep away from.
    fn warning(&self) -> Option<String> {
        let lost = || {
            self.analysis
                .values
                .iter()
                .filter(|(_, value)| matches!(value, Value::Loss(_)))
        };
        let others = self.position.legal_plays().len() - 1;
        if others > 0 && lost().count() == others {
            return Some("Every other play loses.".to_owned());
        }
        let traps =
            lost().filter(|(play, value)| play.disc == Disc::Ordinary && *value == Value::Loss(1));
        let mut columns: Vec<Column> = traps.map(|(play, _)| play.column).collect();
        columns.sort();
        (self.tactics.faced.is_empty() && !columns.is_empty()).then(|| {
            let columns = words::either(columns.iter().map(Column::to_string).collect());
            let disc = if self.position.rules().discs().count() == 1 {
                "A disc"
            } else {
                "An ordinary disc"
            };
            format!(
                "{disc} in column {columns} would let {} win at once.",
                self.player.opponent()
            )
        })
    }

    fn outlook(&self) -> String {
        let best = &self.analysis.best;
        match best.value {
            Value::Tie => format!(
                "With best play on both sides the game is a {}.",
                words::tie(self.position.rules().variant())
            ),
            value if best.depth == 1 => format!("At a glance your position {value}."),
            value => format!(
                "Nothing is proved, but {} plays ahead your position {value}.",
                words::number(best.depth as usize)
            ),
        }
    }
}

/// The free cells that would complete a line of a player who is not about to win.
fn waiting_cells(position: &Position, player: Player) -> Vec<Cell> {
    with_board!(position, player, |board| {
        let Some(threats) = board.threats() else {
            return Vec::new();
        };
        let free = threats.cells[0] & !board.occupied();
        let grid = position.grid();
        let cells = grid
            .rows()
            .flat_map(|row| grid.columns().map(move |column| Cell::new(column, row)));
        cells
            .filter(|cell| {
                board.layout.column(&free, cell.column.index()) >> cell.row.index() & 1 == 1
            })
            .collect()
    })
}

/// How many lines through a cell the player's opponent has no disc on.
fn open_lines(position: &Position, player: Player, cell: Cell) -> usize {
    let (rules, grid) = (position.rules(), position.grid());
    let room = |(right, up): (isize, isize)| {
        let open = |steps: &isize| {
            let column = cell
                .column
                .index()
                .checked_add_signed(right * steps)
                .filter(|&c| c < rules.cols());
            let row = cell
                .row
                .index()
                .checked_add_signed(up * steps)
                .filter(|&r| r < rules.rows());
            let cell = column
                .zip(row)
                .map(|(c, r)| Cell::new(Column::from_index(c), Row::from_index(r)));
            cell.is_some_and(|cell| grid.owner(cell) != Some(player.opponent()))
        };
        (1..rules.win_length() as isize).take_while(open).count()
    };
    let lines = |(right, up): (isize, isize)| {
        (room((right, up)) + room((-right, -up)) + 2).saturating_sub(rules.win_length())
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].map(lines).iter().sum()
}
