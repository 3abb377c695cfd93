//! What `analyze`, `review` and `puzzles` print as JSON.

use gridwright_engine::{Analysis, PlayReview, Puzzle, Review, Theme, Value};
use gridwright_rules::{Cell, Game, Play, Position};
use serde::Serialize;

/// A play and its value.
#[derive(Serialize)]
pub struct Valued {
    play: Play,
    score: i32,
    proved: bool,
    value: String,
}

impl Valued {
    /// A play in this position. In Connect 4 a proof has the solver's score.
    pub fn new(position: &Position, play: Play, value: Value) -> Self {
        Self {
            play,
            score: value.score_in(position),
            proved: value.is_proved(),
            value: value.to_string(),
        }
    }
}

#[derive(Serialize)]
struct Analysed {
    best: Play,
    plays: Vec<Valued>,
    depth: u32,
    line: Vec<Play>,
}

/// The value of every play, best first.
pub fn analysis(position: &Position, analysis: &Analysis) -> impl Serialize + use<> {
    let plays = analysis.plays.iter();
    Analysed {
        best: analysis.best.play,
        plays: plays
            .map(|p| Valued::new(position, p.play, p.value))
            .collect(),
        depth: analysis.best.depth,
        line: analysis.best.line.clone(),
    }
}

#[derive(Serialize)]
struct Reviewed {
    game: &'static str,
    plays: Vec<Judged>,
    /// The `number` of a play, as is `largest_swing`.
    losing_play: Option<usize>,
    largest_swing: Option<usize>,
    accuracy: [Option<u32>; 2],
}

#[derive(Serialize)]
struct Judged {
    number: usize,
    player: usize,
    #[serde(flatten)]
    played: Valued,
    better: Option<Valued>,
    comment: String,
    mark: Option<&'static str>,
    given_away: u32,
    better_line: Vec<Play>,
    reason: Option<ReasonJson>,
}

#[derive(Serialize)]
struct ReasonJson {
    name: Theme,
    cells: Vec<Cell>,
    line: Vec<Play>,
    after: usize,
}

/// The review of a game.
pub fn review(game: &Game, review: &Review) -> impl Serialize + use<> {
    let mut position = game.start().clone();
    let judged = |(judged, number): (&PlayReview, usize)| {
        let valued = |(play, value): (Play, Value)| Valued::new(&position, play, value);
        let json = Judged {
            number,
            player: judged.player.number(),
            played: valued((judged.play, judged.value)),
            better: judged.better.map(valued),
            comment: judged.comment.clone(),
            mark: judged.mark.map(|mark| mark.symbol()),
            given_away: judged.given_away,
            better_line: judged.better_line.clone(),
            reason: judged.reason.clone().map(|reason| ReasonJson {
                name: reason.theme.general(),
                cells: reason.cells,
                line: reason.line,
                after: reason.after,
            }),
        };
        position.play(judged.play).expect("it was legal before");
        json
    };
    Reviewed {
        game: game.rules().variant().id(),
        plays: review.plays.iter().zip(1..).map(judged).collect(),
        losing_play: review.losing_play.map(|index| index + 1),
        largest_swing: review.largest_swing.map(|index| index + 1),
        accuracy: review.accuracy,
    }
}

#[derive(Serialize)]
struct Posed {
    kind: String,
    position: String,
    solution: Vec<Play>,
    wins_in: Option<u32>,
    themes: Vec<String>,
    rating: i32,
}

/// A puzzle. Its position is always a list of plays, each with its disc's letter.
pub fn puzzle(puzzle: &Puzzle) -> impl Serialize + use<> {
    let plays = puzzle.game.turns().iter().map(|turn| turn.play.to_string());
    Posed {
        kind: puzzle.kind.to_string(),
        position: Vec::from_iter(plays).join(","),
        solution: puzzle.solution.clone(),
        wins_in: puzzle.wins_in,
        themes: puzzle.themes.iter().map(ToString::to_string).collect(),
        rating: puzzle.rating,
    }
}
