//! The best play, and why.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Cell, Column, Disc, Play, Player, Position, Row};

use super::ideas::{Idea, Motif};
use super::reason::{Reason, Speaker};
use super::{Tactics, follow_up, words};
use crate::threats::threat_cells;
use crate::{Analysis, Engine, PlayValue, Value};

/// The way to an idea is spelt out if it takes no more plays than can be followed in the head.
const LONGEST_LEAD: usize = 5;

/// The best play, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// Full sentences that name the play and say why, to the player whose turn it is.
    pub reason: String,
    /// How the game is expected to go on, from `play`.
    pub line: Vec<Play>,
    /// The ideas that `reason` names. Each is proved.
    pub ideas: Vec<Idea>,
}

impl Engine {
    /// The best play of [`Engine::analysis`] and why, unless the game is over or `cancel` is set.
    pub fn hint(&mut self, position: &Position, cancel: &AtomicBool) -> Option<Hint> {
        Some(self.analysis(position, cancel)?.hint(position))
    }
}

impl Analysis {
    /// Its best play and why. This needs no further search, and so agrees with its values.
    ///
    /// # Panics
    /// If the best play is not legal in `position`, which must be the one that was analysed.
    pub fn hint(&self, position: &Position) -> Hint {
        let player = position.next_player().expect("an analysed game goes on");
        let (play, value) = (self.best.play, self.best.value);
        let advisor = Advisor {
            position,
            player,
            play,
            analysis: self,
        };
        let idea = advisor.idea();
        let speaker = Speaker {
            position,
            player,
            play,
            addresses_player: true,
        };
        Hint {
            play,
            value,
            reason: speaker.say(&advisor.reasons(idea.as_ref())),
            line: self.best.line.clone(),
            ideas: idea.map_or_else(Vec::new, |(owner, after, motif)| motif.ideas(owner, after)),
        }
    }
}

/// Chooses what is worth saying of the best play.
struct Advisor<'a> {
    position: &'a Position,
    player: Player,
    play: Play,
    analysis: &'a Analysis,
}

impl Advisor<'_> {
    /// The idea behind a proved value: whose it is, after how many plays it holds, and what it is.
    fn idea(&self) -> Option<(Player, usize, Motif)> {
        let (best, opponent) = (&self.analysis.best, self.player.opponent());
        let line = &best.line[..best.line.len().min(words::LONGEST_LINE)];
        let first_of = |winner: Player| {
            let (after, motif) = Motif::first_in_line(self.position, line, winner)?;
            Some((winner, after, motif))
        };
        match best.value {
            Value::Win(2..) => first_of(self.player),
            Value::Loss(2..) => follow_up::plan(self.position)
                .filter(|plan| plan.wins)
                .map(|plan| (opponent, 0, Motif::FollowUp(plan)))
                .or_else(|| first_of(opponent)),
            Value::Tie => Some((self.player, 1, Motif::of(self.position, self.play)?)),
            _ => None,
        }
    }

    fn reasons(&self, idea: Option<&(Player, usize, Motif)>) -> Vec<Reason> {
        let best = &self.analysis.best;
        let tactics = Tactics::of(self.position, self.player, self.play);
        let mut reasons = vec![Reason::Advice(best.value)];
        match best.value {
            Value::Win(1) => return reasons.into_iter().chain(self.effect()).collect(),
            Value::Loss(0 | 1) => {
                let allowed = Some(tactics.allowed).filter(|wins| !wins.is_empty());
                return reasons
                    .into_iter()
                    .chain(allowed.map(Reason::Allows))
                    .collect();
            }
            _ => {}
        }
        let is_double = matches!(idea, Some((_, 1, Motif::DoubleThreat(..))));
        let attack = tactics.attack().filter(|_| !is_double);
        reasons.extend(
            [self.effect(), tactics.defence(), attack]
                .into_iter()
                .flatten(),
        );
        let lead = idea.map_or(0, |&(_, after, _)| if after > 1 { after } else { 0 });
        if reasons.len() == 1 && (idea.is_none() || lead > 0) {
            let counted = || self.lines_through().filter(|_| idea.is_none());
            reasons.extend(self.groundwork(&tactics).or_else(counted));
        }
        if !matches!(best.value, Value::Loss(_)) && (idea.is_none() || lead > LONGEST_LEAD) {
            reasons.extend(self.warning(&tactics));
        }
        reasons.extend(idea.cloned().map(|(owner, _, motif)| match lead {
            ..=LONGEST_LEAD => Reason::Idea(motif, owner, best.line[..lead].to_vec()),
            _ => Reason::DistantIdea(motif, owner),
        }));
        match best.value {
            Value::Tie | Value::Estimate(_) => {
                reasons.push(Reason::Outlook(best.value, best.depth))
            }
            Value::Win(plays) | Value::Loss(plays)
                if lead == 0 && best.line.len() > 2 && words::is_short(plays) =>
            {
                reasons.push(Reason::Line(best.line.clone()))
            }
            _ => {}
        }
        reasons
    }

    /// What a special disc does to the grid.
    fn effect(&self) -> Option<Reason> {
        let turn = self.position.clone().play(self.play).ok()?;
        let step = turn.steps.first()?;
        let removed = [self.player, self.player.opponent()].map(|player| {
            let owned = |cell: &&Cell| self.position.grid().owner(**cell) == Some(player);
            step.removed.iter().filter(owned).count()
        });
        match self.play.disc {
            Disc::Magnetic => Some(Reason::Lifts(step.moved.first()?.to)),
            _ if removed == [0, 0] => None,
            Disc::Boring => Some(Reason::Bores(removed)),
            Disc::Exploding => Some(Reason::Blasts(removed)),
            _ => None,
        }
    }

    /// The threat that a quiet play makes for later.
    fn groundwork(&self, tactics: &Tactics) -> Option<Reason> {
        let before = threat_cells(self.position, self.player);
        let mut after = threat_cells(&tactics.after, self.player).into_iter();
        after
            .find(|cell| !before.contains(cell))
            .map(Reason::Prepares)
    }

    /// The open lines through the play's cell, which is the least that can be said for it.
    fn lines_through(&self) -> Option<Reason> {
        let landing = self.position.grid().landing(self.play.column);
        let cell = landing.filter(|_| self.play.disc == Disc::Ordinary)?;
        let lines = [self.player, self.player.opponent()]
            .map(|player| open_lines(self.position, player, cell));
        (lines != [0, 0]).then_some(Reason::OpenLines(lines))
    }

    /// What is wrong with the other plays.
    fn warning(&self, tactics: &Tactics) -> Option<Reason> {
        let others = &self.analysis.plays[1..];
        if !others.is_empty() && others.iter().all(|p| matches!(p.value, Value::Loss(_))) {
            return Some(Reason::OnlyPlay);
        }
        let cannot_win = |p: &PlayValue| matches!(p.value, Value::Loss(_) | Value::Tie);
        let wins = matches!(self.analysis.best.value, Value::Win(_));
        if wins && !others.is_empty() && others.iter().all(cannot_win) {
            return Some(Reason::OnlyWin);
        }
        let is_trap = |p: &&PlayValue| p.play.disc == Disc::Ordinary && p.value == Value::Loss(1);
        let traps: Vec<Column> = others
            .iter()
            .filter(is_trap)
            .map(|p| p.play.column)
            .collect();
        (tactics.faced.is_empty() && !traps.is_empty()).then_some(Reason::Traps(traps))
    }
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
