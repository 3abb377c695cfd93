//! What every front end says about a review, a position's threats or a puzzle.

use gridwright_engine::{Mark, PlayReview, Puzzle, PuzzleKind, Review, Theme, Value, threats};
use gridwright_rules::{Game, Play, Player, Position, Status, Variant};

use super::Move;
use crate::games::words::{self, count, named_play};
use crate::text::sentence;

/// What to say under a list of values, some of which are not proved.
pub const ESTIMATES: &str = "\"Looks\" is an estimate of the player's position after the play: +100 expects about 73% of the points.";

/// A value for a table: `wins in 3 (proved)`, or `looks better (+80)`.
pub fn detailed_value(variant: Variant, value: Value) -> String {
    match value {
        Value::Estimate(points) => format!("{value} ({points:+})"),
        proved => format!("{} (proved)", words::value(variant, proved)),
    }
}

/// A value for a list of plays: `wins in 3`, or `62% better`.
pub fn listed_value(variant: Variant, value: Value) -> String {
    let brief = words::brief_value(variant, value);
    match value.is_proved() {
        true => brief,
        false => format!("{} {brief}", short_value(variant, value)),
    }
}

/// A value in the few letters that fit under a column: `W3`, `L12`, `draw` or `62%`.
pub fn short_value(variant: Variant, value: Value) -> String {
    match value {
        Value::Win(plays) => format!("W{plays}"),
        Value::Loss(plays) => format!("L{plays}"),
        Value::Tie => variant.tie_word().to_owned(),
        _ => format!("{:.0}%", 100.0 * value.expected_score()),
    }
}

/// A play with its mark, such as `4??`.
pub fn marked(variant: Variant, play: Play, mark: Option<Mark>) -> String {
    words::play(variant, play) + mark.map_or("", Mark::symbol)
}

/// The review's word on one play, led by the name of its mark.
pub fn comment(judged: &PlayReview) -> String {
    let mark = judged.mark.map(sentence).unwrap_or_default();
    format!("{mark} {}", judged.comment).trim().to_owned()
}

/// A sentence on each player's accuracy, and one on the largest swing.
pub fn summary(variant: Variant, review: &Review) -> Vec<String> {
    let accuracy = |player: Player| {
        let percent = review.accuracy[player.index()]?;
        let marked = |mark: Mark| {
            let own = review.plays.iter().filter(|p| p.player == player);
            own.filter(|play| play.mark == Some(mark)).count()
        };
        let counts = [
            match marked(Mark::Inaccuracy) {
                1 => "1 inaccuracy".to_owned(),
                other => format!("{other} inaccuracies"),
            },
            count(marked(Mark::Mistake), "mistake"),
            count(marked(Mark::Blunder), "blunder"),
        ];
        Some(format!(
            "{player}: accuracy {percent}%, {}.",
            counts.join(", ")
        ))
    };
    let swing = review.largest_swing.map(|index| {
        let judged = &review.plays[index];
        format!(
            "The largest swing is play {}, {}'s {}, which gave away {}% of the points.",
            index + 1,
            judged.player,
            named_play(variant, judged.play),
            judged.given_away
        )
    });
    let players = Player::BOTH.into_iter().filter_map(accuracy);
    players.chain(swing).collect()
}

/// Which play lost a game, if one did.
pub fn losing_play(game: &Game, review: &Review) -> String {
    match (review.losing_play, game.position().status()) {
        (Some(index), status) => {
            let judged = &review.plays[index];
            let goes_on = matches!(status, Status::Next(_));
            format!(
                "The play that {} the game is number {}, {}'s {}. {}",
                if goes_on { "loses" } else { "lost" },
                index + 1,
                judged.player,
                words::play(game.rules().variant(), judged.play),
                judged.comment
            )
        }
        (None, Status::Won(winner)) => format!(
            "No play lost the game: {winner} could force a win from the start, and kept it."
        ),
        (None, _) => "No play lost the game.".to_owned(),
    }
}

/// A tree of numbered plays, with the variations in brackets: `1:4 2:4 (2:3 3:3) 3:5`.
pub fn lines(moves: &[Move]) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for listed in moves {
        let closed = depth + usize::from(listed.opens) - listed.depth;
        let opening = if listed.opens { "(" } else { "" };
        text += &format!(
            "{} {opening}{}:{}",
            ")".repeat(closed),
            listed.number,
            listed.text
        );
        depth = listed.depth;
    }
    match text.trim_start() {
        "" => "No plays have been made.".to_owned(),
        text => text.to_owned() + &")".repeat(depth),
    }
}

/// How a grid of text marks a free cell, given whether it would complete each player's line.
pub fn threat_mark(threatened: [bool; 2]) -> &'static str {
    match threatened {
        [true, true] => "1!2",
        [true, false] => "1!",
        [false, true] => "!2",
        [false, false] => "",
    }
}

/// A line for each player who has threats, with their mark and the cells.
pub fn threat_lists(position: &Position) -> Vec<String> {
    let threats = threats(position);
    let list = |player: Player| {
        let own = threats.iter().filter(|threat| threat.player == player);
        let cells = own.map(|threat| {
            let cell = format!("({},{})", threat.cell.column, threat.cell.row);
            match threat.play {
                Some(play) => format!(
                    "{cell} now, by {}",
                    named_play(position.rules().variant(), play)
                ),
                None => cell,
            }
        });
        let cells = cells.collect::<Vec<String>>().join("; ");
        let mark = threat_mark(Player::BOTH.map(|side| side == player));
        let list = format!("{player}'s threats are marked {mark} at (column,row): {cells}");
        (!cells.is_empty()).then_some(list)
    };
    Player::BOTH.into_iter().filter_map(list).collect()
}

/// What a puzzle asks for.
pub fn goal(puzzle: &Puzzle) -> String {
    let side = puzzle.game.position().next_player().unwrap_or(Player::One);
    match (puzzle.kind, puzzle.wins_in) {
        (PuzzleKind::Defend, _) => {
            format!("{side} to play: find the only play that does not lose.")
        }
        (_, Some(1)) => format!("{side} to play and win on the spot."),
        (_, Some(plays)) => format!("{side} to play and win in {plays}."),
        (_, None) => format!("{side} to play and win."),
    }
}

/// A puzzle's solution, with its themes.
pub fn solution(puzzle: &Puzzle) -> String {
    let variant = puzzle.game.rules().variant();
    let plays = words::plays(variant, puzzle.solution.iter().copied());
    match themes(puzzle).join(", ") {
        themes if themes.is_empty() => format!("The solution is {plays}."),
        themes => format!("The solution is {plays} ({themes})."),
    }
}

/// The main idea of a puzzle, explained to someone who may not know its name.
pub fn lesson(puzzle: &Puzzle) -> Option<String> {
    let theme = *puzzle.themes.first()?;
    // The words fit either side, since in a defence the idea may be the opponent's.
    let meaning = match theme {
        Theme::DoubleThreat => "two lines are threatened at once, and only one can be stopped",
        Theme::StackedThreats => {
            "one threat lies on top of another, so blocking the lower one loses to the upper"
        }
        Theme::OddThreat => {
            "a threat in row 1, 3 or 5 waits, since as the grid fills those rows tend to fall to \
             the player who started"
        }
        Theme::EvenThreat => {
            "a threat in row 2, 4 or 6 waits, since as the grid fills those rows tend to fall to \
             the player who went second"
        }
        Theme::Zugzwang => "a player must play, and every play loses",
        Theme::FollowUp => "answering each disc in the same column gets every second cell",
        Theme::SpecialDisc(disc) => words::effect(disc),
        Theme::QuietPlay => "the first play threatens nothing yet, but prepares something",
        Theme::ForcingPlays => "one threat follows another, so that every reply is forced",
        Theme::Block => "first see what your opponent threatens",
        Theme::WinOnTheSpot => "one play completes a line",
        _ => return Some(format!("The idea: {theme}.")),
    };
    Some(match theme {
        Theme::SpecialDisc(_) => format!("The idea: the {theme}, which {meaning}."),
        _ => format!("The idea ({theme}): {meaning}."),
    })
}

/// The names of a puzzle's themes.
pub fn themes(puzzle: &Puzzle) -> Vec<String> {
    puzzle.themes.iter().map(ToString::to_string).collect()
}
