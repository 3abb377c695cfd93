//! What every front end says about a review, a tree of plays and a position's threats.

use gridwright_engine::{Mark, PlayReview, Review, threats};
use gridwright_rules::{Game, Play, Player, Position, Status, Variant};

use crate::text::sentence;
use crate::view::Move;
use crate::words::{count, named_play};

/// A play with its mark, such as `4??`.
pub fn marked(variant: Variant, play: Play, mark: Option<Mark>) -> String {
    variant.notation(play) + mark.map_or("", Mark::symbol)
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
                game.rules().variant().notation(judged.play),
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
