//! Why a marked play was wrong: the one fact or idea that explains it best.

use gridwright_rules::{Cell, Disc, Play, Player, Position, Status};

use super::ideas::{self, Idea};
use super::tactics::{Tactics, after_line, landings};
use crate::threats::{threat_cells, ways_to_win};
use crate::{Theme, Value};

/// An idea that holds within so many plays can be seen from the board.
const NEAR: usize = 6;
/// One that comes later than this says little about the play, and goes unnamed.
const FARTHEST: usize = 13;
/// So many plays of a line that is only an estimate are trusted.
const TRUSTED: usize = 4;

/// The idea behind a mistake or a hint. The rules or a proof confirm it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Reason {
    /// The idea. [`Theme::general`] gives the reason's name.
    pub theme: Theme,
    /// The player who has the threat, the win or the special disc.
    pub player: Player,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
    /// The plays that show it. The first is the marked play if that allowed the idea, and the
    /// better play if it missed it.
    pub line: Vec<Play>,
    /// How many plays of the line come before the idea is on the board.
    pub after: usize,
}

/// What the sentences about a reason need to know.
pub enum Cause {
    MissedWin,
    /// The opponent's wins that are left.
    MissedBlock(Vec<Play>),
    UnderThreat,
    WastedThreat,
    /// The player's special disc completes the opponent's line, or lets an ordinary disc do so.
    Backfire,
    WastedDisc,
    /// A special disc that the play allowed or missed.
    Special(Box<Tactics>),
    /// The play that makes a threat, which was allowed or missed.
    NewThreat(Box<Tactics>),
    Idea(Idea),
}

/// A value, and the plays that are expected with it.
#[derive(Clone, Copy)]
pub struct Variation<'a> {
    pub value: Value,
    pub line: &'a [Play],
}

/// A marked play beside the better one. Both lines start in the position before it.
pub struct Mistake<'a> {
    pub tactics: &'a Tactics,
    pub played: Variation<'a>,
    pub better: Variation<'a>,
}

type Explanation = (Reason, Cause);

impl Reason {
    /// The reason of an idea that holds after so many plays of a line.
    pub(super) fn of_idea(position: &Position, line: &[Play], after: usize, idea: &Idea) -> Self {
        let mover = after_line(position, &line[..after - 1]).next_player();
        Self {
            theme: idea.theme(),
            player: mover.expect("the line goes on"),
            cells: idea.cells().to_vec(),
            line: idea.line(position, line, after),
            after,
        }
    }
}

impl Mistake<'_> {
    /// The most specific reason that holds, if any does.
    pub fn explain(&self) -> Option<Explanation> {
        self.on_the_spot().or_else(|| {
            let proved = self.nearest_proved().filter(|(r, _)| r.after <= FARTHEST);
            match proved {
                Some((Reason { after: ..=NEAR, .. }, _)) => proved,
                _ => self
                    .wasted_disc()
                    .or(proved)
                    .or_else(|| self.nearest_gain()),
            }
        })
    }

    /// The reasons that one look at the grid shows.
    fn on_the_spot(&self) -> Option<Explanation> {
        let Tactics {
            before,
            turn,
            after,
            allowed,
            ..
        } = self.tactics;
        let (player, opponent, play) = (turn.player, turn.player.opponent(), turn.play);
        let reason = |theme: Theme, player: Player, cells: Vec<Cell>, line: &[Play]| Reason {
            theme,
            player,
            cells,
            line: line.to_vec(),
            after: usize::from(theme != Theme::MissedWin),
        };
        let wins = ways_to_win(before, player);
        if let Some(&win) = wins.first() {
            let missed = reason(Theme::MissedWin, player, landings(before, &wins), &[win]);
            return Some((missed, Cause::MissedWin));
        }
        let special = Theme::SpecialDisc(play.disc);
        if after.status() == Status::Won(opponent) {
            let cells = after.lines()[0].cells.clone();
            return Some((reason(special, player, cells, &[play]), Cause::Backfire));
        }
        let unblocked = self.tactics.unblocked();
        if let Some(&win) = unblocked.first() {
            let cells = landings(after, &unblocked);
            let left = reason(Theme::MissedBlock, opponent, cells, &[play, win]);
            return Some((left, Cause::MissedBlock(unblocked)));
        }
        let on_top = Play::ordinary(play.column);
        if let Some(cell) = self.tactics.threat_above(opponent)
            && allowed.contains(&on_top)
        {
            let under = reason(Theme::UnderThreat, opponent, vec![cell], &[play, on_top]);
            return Some((under, Cause::UnderThreat));
        }
        match allowed.first() {
            Some(&win) if win.disc == Disc::Ordinary => {
                let opened = reason(special, player, landings(after, &[win]), &[play, win]);
                Some((opened, Cause::Backfire))
            }
            Some(&win) => Some(self.special(&[play, win], 1)),
            None => {
                let cells = vec![self.tactics.wasted_threat()?];
                let wasted = reason(Theme::WastedThreat, player, cells, &[play, on_top]);
                Some((wasted, Cause::WastedThreat))
            }
        }
    }

    /// Of the ideas behind the proved values of the two plays, the one that comes soonest.
    fn nearest_proved(&self) -> Option<Explanation> {
        let player = self.tactics.turn.player;
        let missed = match (self.better.value, self.played.value) {
            (Value::Win(_), _) => self.winning_idea(self.better.line, player),
            (Value::Tie, Value::Loss(_)) => self.holding_idea(self.better.line, 1),
            _ => None,
        };
        let allowed = match (self.better.value, self.played.value) {
            (_, Value::Loss(_)) => self.winning_idea(self.played.line, player.opponent()),
            (Value::Win(_), Value::Tie) => self.holding_idea(self.played.line, 2),
            _ => None,
        };
        let both = missed.into_iter().chain(allowed);
        both.min_by_key(|(reason, _)| reason.after)
    }

    /// The winner's first idea in a line, or the special disc that comes no later.
    fn winning_idea(&self, line: &[Play], winner: Player) -> Option<Explanation> {
        let start = &self.tactics.before;
        let idea = ideas::in_line(start, line, winner).into_iter().next();
        let is_won = after_line(start, line).status() == Status::Won(winner);
        let reach = match &idea {
            Some((after, _)) => *after,
            None if is_won => line.len(),
            None => line.len().min(2),
        };
        let decides = |&index: &usize| {
            let tactics = Tactics::of(&after_line(start, &line[..index]), line[index]);
            tactics.turn.player == winner && tactics.gains()
        };
        match (0..reach).find(decides) {
            Some(index) => Some(self.special(line, index)),
            None => idea.map(|(after, idea)| self.idea(line, after, idea)),
        }
    }

    /// The follow-up that holds a draw after so many plays of a line.
    fn holding_idea(&self, line: &[Play], after: usize) -> Option<Explanation> {
        let (&play, lead) = line.get(..after)?.split_last()?;
        let idea = Idea::of(&after_line(&self.tactics.before, lead), play)?;
        Some(self.idea(line, after, idea))
    }

    /// A special disc that was spent where an ordinary one is better.
    fn wasted_disc(&self) -> Option<Explanation> {
        let turn = &self.tactics.turn;
        let reason = Reason {
            theme: Theme::SpecialDisc(turn.play.disc),
            player: turn.player,
            cells: vec![turn.resting().unwrap_or(turn.landed)],
            line: self.played.line.to_vec(),
            after: 1,
        };
        (turn.play.disc != Disc::Ordinary && self.better.line[0].disc == Disc::Ordinary)
            .then_some((reason, Cause::WastedDisc))
    }

    /// The first thing that the better line gains for the player, or the played one for the
    /// opponent: a special disc's effect, or else a threat that the other play does not lead to.
    fn nearest_gain(&self) -> Option<Explanation> {
        let (start, player) = (&self.tactics.before, self.tactics.turn.player);
        let gain = |index: usize| {
            let (line, other, owner) = match index % 2 {
                0 => (self.better.line, self.played.line, player),
                _ => (self.played.line, self.better.line, player.opponent()),
            };
            let play = *line.get(index)?;
            let tactics = Tactics::of(&after_line(start, &line[..index]), play);
            let is_shared = index > 0 && other.get(index) == Some(&play);
            if tactics.turn.player != owner || is_shared {
                return None;
            } else if tactics.gains() {
                return Some(self.special(line, index));
            }
            let otherwise = after_line(start, &other[..other.len().min(index + 1)]);
            let is_new = |cell: &Cell| !threat_cells(&otherwise, owner).contains(cell);
            let reason = Reason {
                theme: Theme::NewThreat,
                player: owner,
                cells: vec![tactics.any_new_threat().filter(is_new)?],
                line: line.to_vec(),
                after: index + 1,
            };
            Some((reason, Cause::NewThreat(tactics.into())))
        };
        // Where both values are proved, so small a gain would pass for the cause of the result.
        let is_proved = self.better.value.is_proved() && self.played.value.is_proved();
        (0..TRUSTED).filter(|_| !is_proved).find_map(gain)
    }

    fn idea(&self, line: &[Play], after: usize, idea: Idea) -> Explanation {
        let reason = Reason::of_idea(&self.tactics.before, line, after, &idea);
        (reason, Cause::Idea(idea))
    }

    /// The special disc at an index of a line.
    fn special(&self, line: &[Play], index: usize) -> Explanation {
        let position = after_line(&self.tactics.before, &line[..index]);
        let tactics = Tactics::of(&position, line[index]);
        let mut cells = vec![tactics.turn.landed];
        match tactics.after.lines().first() {
            Some(line) => cells.extend(&line.cells),
            None => cells.extend(tactics.new_threat().or(tactics.ended_threat())),
        }
        cells.sort();
        cells.dedup();
        let reason = Reason {
            theme: Theme::SpecialDisc(line[index].disc),
            player: tactics.turn.player,
            cells,
            line: line.to_vec(),
            after: index + 1,
        };
        (reason, Cause::Special(tactics.into()))
    }
}
