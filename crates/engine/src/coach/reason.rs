//! Everything that the coach can say of a play, as data, and the sentence for each.

use gridwright_rules::{Cell, Column, Play, Player, Position, Status};

use super::follow_up::Plan;
use super::ideas::{Motif, parity};
use super::words::{self, number};
use crate::{Choice, Value};

/// One thing to say of a play.
pub enum Reason {
    /// The play to make, and what is proved of it.
    Advice(Value),
    /// The play ends the game, in this position.
    Ends(Position),
    /// A magnet lifts the player's disc to this cell.
    Lifts(Cell),
    /// A boring disc sends back so many discs of the player and of the opponent.
    Bores([usize; 2]),
    /// A blast destroys so many discs of the player and of the opponent.
    Blasts([usize; 2]),
    /// The opponent threatened to win with these plays, and no longer does.
    Stops(Vec<Play>),
    /// The opponent threatened to win with these plays, and still does.
    Ignores(Vec<Play>),
    /// The opponent can now win with these plays.
    Allows(Vec<Play>),
    /// The player now threatens to win with these plays.
    Threatens(Vec<Play>),
    /// The play makes a threat in a cell that cannot be reached yet.
    Prepares(Cell),
    /// Its cell lies on so many open lines of the player and of the opponent.
    OpenLines([usize; 2]),
    /// A player's idea, which holds after these plays, or at once if there are none.
    Idea(Motif, Player, Vec<Play>),
    /// A player's idea that best play comes to, too far ahead for the way there to be worth telling.
    DistantIdea(Motif, Player),
    /// Every other play is proved not to win.
    OnlyWin,
    /// Every other play is proved to lose.
    OnlyPlay,
    /// An ordinary disc in these columns loses at once.
    Traps(Vec<Column>),
    /// How the game goes on with best play, from the play itself.
    Line(Vec<Play>),
    /// A tie or an estimate, and the depth of the search.
    Outlook(Value, u32),
    /// The opponent now wins in so many plays, by this line if it is known.
    Refutation(u32, Vec<Play>),
    /// A better play, and the value of the one that was made.
    Better(Choice, Value),
}

/// The play that reasons are about, and whether its player is spoken to or spoken of.
pub struct Speaker<'a> {
    pub position: &'a Position,
    pub player: Player,
    pub play: Play,
    pub addresses_player: bool,
}

impl Speaker<'_> {
    /// The reasons as a paragraph.
    pub fn say(&self, reasons: &[Reason]) -> String {
        let sentences: Vec<String> = reasons.iter().map(|r| self.sentence(r)).collect();
        sentences.join(" ")
    }

    fn sentence(&self, reason: &Reason) -> String {
        let (rules, opponent) = (self.position.rules(), self.player.opponent());
        let counts = |[own, other]: [usize; 2]| {
            let (own, other) = (number(own), number(other));
            format!("{other} of {opponent}'s discs and {own} of yours")
        };
        match reason {
            Reason::Advice(value) => self.advice(*value),
            Reason::Ends(end) => match end.status() {
                Status::Won(winner) if winner == self.player => {
                    format!("It wins, with a line {}.", words::span(end, winner))
                }
                Status::Won(winner) => {
                    format!(
                        "It completes {winner}'s line, {}.",
                        words::span(end, winner)
                    )
                }
                _ => format!("It ends the game in a {}.", rules.variant().tie_word()),
            },
            Reason::Lifts(cell) => format!("The magnet lifts your disc to {cell}."),
            Reason::Bores(discs) => format!(
                "The boring disc takes the bottom row, and sends back {}.",
                counts(*discs)
            ),
            Reason::Blasts(discs) => format!("The blast destroys {}.", counts(*discs)),
            Reason::Stops(wins) => {
                format!("It stops {opponent}'s threat to win {}.", words::ways(wins))
            }
            Reason::Ignores(wins) => {
                format!(
                    "It does not stop {opponent}'s threat to win {}.",
                    words::ways(wins)
                )
            }
            Reason::Allows(wins) if self.addresses_player => {
                format!("{opponent} can then win {}.", words::ways(wins))
            }
            Reason::Allows(wins) => format!("It lets {opponent} win {}.", words::ways(wins)),
            Reason::Threatens(wins) => format!("It threatens to win {}.", words::ways(wins)),
            Reason::Prepares(cell) => format!("It leaves you one disc short of a line, at {cell}."),
            Reason::OpenLines([own, other]) => format!(
                "Its cell lies on {} of your possible lines, and blocks {} of {opponent}'s.",
                number(*own),
                number(*other)
            ),
            Reason::Idea(motif, owner, lead) => self.idea(motif, *owner, lead),
            Reason::DistantIdea(motif, owner) => self.distant_idea(motif, *owner),
            Reason::OnlyWin => "No other play wins.".to_owned(),
            Reason::OnlyPlay => "Every other play loses.".to_owned(),
            Reason::Traps(columns) => format!(
                "{} in column {} would let {opponent} win at once.",
                match rules.discs().count() {
                    1 => "A disc",
                    _ => "An ordinary disc",
                },
                words::either(columns.iter().map(Column::to_string).collect())
            ),
            Reason::Line(line) => {
                format!("Best play goes {}.", words::line(line, self.position))
            }
            Reason::Outlook(Value::Tie, _) => format!(
                "With best play on both sides the game is a {}.",
                rules.variant().tie_word()
            ),
            Reason::Outlook(value, 1) => format!("At a glance your position {value}."),
            Reason::Outlook(value, depth) => format!(
                "Nothing is proved, but {} plays ahead your position {value}.",
                number(*depth as usize)
            ),
            Reason::Refutation(plays, line) => {
                let after = self.position.after(self.play);
                let how = after.map(|after| words::how(*plays, line, &after));
                format!(
                    "{opponent} now {}{}.",
                    words::wins_in(*plays),
                    how.unwrap_or_default()
                )
            }
            Reason::Better(better, value) => self.better(better, *value),
        }
    }

    fn advice(&self, value: Value) -> String {
        let play = self.position.rules().variant().notation(self.play);
        let opponent = self.player.opponent();
        match value {
            Value::Win(1) => {
                let end = self.position.after(self.play);
                let span = end.map(|end| words::span(&end, self.player));
                let span = span.unwrap_or_default();
                format!("Play {play}: it wins on the spot, with a line {span}.")
            }
            Value::Win(plays) => format!(
                "Play {play}: it {}, whatever {opponent} does.",
                words::wins_in(plays)
            ),
            Value::Loss(0 | 1) => format!("Play {play}, though nothing saves the game."),
            Value::Loss(plays) => format!(
                "Play {play}: it is your best try, but with perfect play {opponent} {}.",
                words::wins_in(plays)
            ),
            Value::Tie | Value::Estimate(_) => format!("Play {play}."),
        }
    }

    fn better(&self, better: &Choice, value: Value) -> String {
        let variant = self.position.rules().variant();
        let play = words::capital(&words::play(better.play, self.position));
        match (better.value, value) {
            (Value::Win(1), _) => format!("{play} would have won on the spot."),
            (Value::Win(plays), _) if !words::is_short(plays) => {
                format!("{play} would have won in {}.", number(plays as usize))
            }
            (Value::Win(plays), _) => format!(
                "{play} would have won in {}, by {}.",
                number(plays as usize),
                words::line(&better.line, self.position)
            ),
            (Value::Loss(_), _) => format!("{play} would have held out longer."),
            (Value::Tie, _) => format!("{play} would have held the {}.", variant.tie_word()),
            (Value::Estimate(..=-200), Value::Loss(_)) => {
                format!("{play} would have fought on, in a position that looks much worse.")
            }
            (Value::Estimate(_), Value::Loss(_)) => {
                format!("{play} would have held, as far as the search can see.")
            }
            (Value::Estimate(_), _) => format!("{play} looks stronger."),
        }
    }

    /// `you`, or the player's name. The sentences use verbs that suit both.
    fn name(&self, player: Player) -> String {
        match self.addresses_player && player == self.player {
            true => "you".to_owned(),
            false => player.to_string(),
        }
    }

    fn idea(&self, motif: &Motif, owner: Player, lead: &[Play]) -> String {
        let (winner, loser) = (self.name(owner), self.name(owner.opponent()));
        let explanation = match motif {
            Motif::DoubleThreat(wins, _) => format!(
                "there is a double threat: {winner} can win {}, and {loser} cannot stop {}.",
                words::ways(wins),
                if wins.len() == 2 { "both" } else { "them all" }
            ),
            Motif::StackedThreats([lower, upper]) => format!(
                "two threats are stacked in column {}, rows {} and {}. Blocking the lower one \
                 opens the upper, so {winner} can win by playing up that column.",
                lower.column, lower.row, upper.row
            ),
            Motif::Zugzwang => {
                format!("{loser} must play, and every play lets {winner} win: that is zugzwang.")
            }
            Motif::FollowUp(plan) => follow_up(plan, &winner, &loser),
        };
        match lead {
            [] => format!("Now {explanation}"),
            _ => format!("After {}, {explanation}", words::plays(lead, self.position)),
        }
    }

    fn distant_idea(&self, motif: &Motif, owner: Player) -> String {
        let (winner, loser) = (self.name(owner), self.name(owner.opponent()));
        let end = match motif {
            Motif::DoubleThreat(..) => format!("a double threat for {winner}"),
            Motif::StackedThreats([lower, _]) => {
                format!("stacked threats for {winner} in column {}", lower.column)
            }
            Motif::Zugzwang => format!("zugzwang, with no safe play left for {loser}"),
            Motif::FollowUp(plan) if plan.threats.is_empty() => {
                format!("a win for {winner} by follow-up, answering each disc in the same column")
            }
            Motif::FollowUp(plan) => format!(
                "a win for {winner} by follow-up, which leaves {loser} in zugzwang under {}",
                threats(plan)
            ),
        };
        format!("Best play can lead to {end}.")
    }
}

fn follow_up(plan: &Plan, follower: &str, opponent: &str) -> String {
    let columns = plan.odd_columns.iter().map(Column::to_string).collect();
    let columns = words::list(columns, "or");
    let exception = match plan.odd_columns.len() {
        0 => String::new(),
        2 => format!(", but the first one in column {columns} in the other of the two"),
        _ => format!(", but the next one in column {columns} in another of those"),
    };
    let result = if plan.wins { "win" } else { "avoid a loss" };
    let method = format!(
        "{follower} can {result} by follow-up: answering each disc in the same column{exception}."
    );
    match plan.threats.is_empty() {
        true => method,
        false => format!(
            "{method} In the end {opponent} must play under {} (zugzwang).",
            threats(plan)
        ),
    }
}

/// The threats that a follow-up waits for: `the odd threat at column 6, row 3`.
fn threats(plan: &Plan) -> String {
    let threat = |&cell: &Cell| format!("the {} at {cell}", parity(cell));
    words::list(plan.threats.iter().map(threat).collect(), "or")
}
