//! What a front end draws of an analysis board, beside the grid itself.

use std::collections::HashMap;

use gridwright_engine::{Mark, PlayReview, Value, threats};
use gridwright_rules::{Cell, Play, Player};
use serde::Serialize;

use super::tree::Visit;
use super::{AnalysisBoard, NodeId};
use crate::games::words::{self, named_play};
use crate::study::{wire, words as study_words};

/// An analysis board at one moment.
#[derive(Clone, Debug, Serialize)]
pub struct BoardView {
    /// Which play is in view.
    pub heading: String,
    /// The review's word on that play, or nothing.
    pub comment: String,
    /// The coach's word on the position, or the result if the game is over.
    pub advice: String,
    /// Every legal play, best first, once the engine has looked.
    pub values: Vec<PlayWorth>,
    /// The first of them, also when every play loses.
    #[serde(serialize_with = "wire::optional_text")]
    pub best: Option<Play>,
    /// How many plays ahead the engine has looked.
    pub depth: Option<u32>,
    /// Whether the engine is still at work.
    pub thinking: bool,
    /// Each side's threats.
    pub threats: Vec<ThreatView>,
    /// The play that was better than the one in view.
    pub better: Option<Better>,
    /// The whole tree: each play, then its alternatives, and then the rest of its line.
    pub moves: Vec<Move>,
    /// The review, once it has been asked for.
    pub review: Option<ReviewView>,
}

/// A play and its value.
#[derive(Clone, Debug, Serialize)]
pub struct PlayWorth {
    /// The play.
    #[serde(serialize_with = "wire::text")]
    pub play: Play,
    /// What it is worth to the player who makes it.
    #[serde(serialize_with = "wire::value")]
    pub value: Value,
    /// The value in this game's words.
    pub text: String,
}

/// A free cell that would complete a line.
#[derive(Clone, Debug, Serialize)]
pub struct ThreatView {
    /// Whose line it would complete.
    #[serde(serialize_with = "wire::player")]
    pub player: Player,
    /// The cell.
    #[serde(serialize_with = "wire::cell")]
    pub cell: Cell,
    /// Whether a play there wins on the spot.
    pub now: bool,
}

/// The play that a review prefers.
#[derive(Clone, Debug, Serialize)]
pub struct Better {
    /// The play.
    #[serde(serialize_with = "wire::text")]
    pub play: Play,
    /// Where its disc would have landed.
    #[serde(serialize_with = "wire::cell")]
    pub cell: Cell,
}

/// One play of the tree.
#[derive(Clone, Debug, Serialize)]
pub struct Move {
    /// The position after it.
    pub id: NodeId,
    /// Its number in its line, from 1.
    pub number: usize,
    /// Who made it.
    #[serde(serialize_with = "wire::player")]
    pub player: Player,
    /// The play.
    #[serde(serialize_with = "wire::text")]
    pub play: Play,
    /// The play with its mark, such as `4??`.
    pub text: String,
    /// The review's mark.
    #[serde(serialize_with = "wire::optional_text")]
    pub mark: Option<Mark>,
    /// The review's value.
    #[serde(serialize_with = "wire::optional_value")]
    pub value: Option<Value>,
    /// How many variations it is inside: 0 on the main line.
    pub depth: usize,
    /// Whether it is the first play of a variation.
    pub opens: bool,
    /// Whether it is the play in view.
    pub current: bool,
}

/// A review, finished or not.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ReviewView {
    /// How many plays have been judged.
    pub judged: usize,
    /// How many there are to judge.
    pub total: usize,
    /// Player 1's advantage after each play, from -1 to 1, once all are judged.
    pub graph: Vec<f32>,
    /// The index of the play in view, if it is one of them.
    pub current: Option<usize>,
    /// The index of the play that gave away most.
    pub largest_swing: Option<usize>,
    /// Each player's accuracy, in per cent.
    pub accuracy: [Option<u32>; 2],
    /// A sentence on each player, and one on the largest swing.
    pub summary: Vec<String>,
}

impl ReviewView {
    /// How far the review has got, until it is finished.
    pub fn progress(&self) -> Option<String> {
        let text = format!("Reviewing… {} of {}", self.judged, self.total);
        self.graph.is_empty().then_some(text)
    }
}

impl AnalysisBoard {
    /// All that there is to draw, apart from the position of [`AnalysisBoard::game`].
    pub fn view(&self) -> BoardView {
        let (position, insight) = (self.game().position(), self.insight());
        let variant = position.rules().variant();
        let plays = insight.iter().flat_map(|found| &found.analysis.plays);
        let values = plays.map(|found| PlayWorth {
            play: found.play,
            value: found.value,
            text: words::value(variant, found.value),
        });
        let threats = threats(position).into_iter().map(|threat| ThreatView {
            player: threat.player,
            cell: threat.cell,
            now: threat.play.is_some(),
        });
        let judged = self.judged_in_view();
        BoardView {
            heading: self.heading(judged),
            comment: judged.map(study_words::comment).unwrap_or_default(),
            advice: match position.next_player() {
                Some(_) => insight.map(|i| i.hint.reason.clone()).unwrap_or_default(),
                None => words::status(position),
            },
            values: values.collect(),
            best: insight.map(|found| found.analysis.best.play),
            depth: insight.map(|found| found.analysis.best.depth),
            thinking: self.task().is_some(),
            threats: threats.collect(),
            better: judged.and_then(|judged| self.better(judged)),
            moves: self.moves(),
            review: self.review_view(),
        }
    }

    fn heading(&self, judged: Option<&PlayReview>) -> String {
        let (game, tree) = (self.game(), &self.study.tree);
        let Some(turn) = game.turns().last() else {
            return format!("The start: {}", words::status(game.position()));
        };
        let number = game.turns().len();
        let place = match self.study.main_line_ply() {
            Some(_) => format!("Play {number} of {}", tree.line_after(NodeId::START).len()),
            None => format!("Play {number}, in a variation"),
        };
        let play = named_play(game.rules().variant(), turn.play);
        let mark = judged.and_then(|j| j.mark).map_or("", Mark::symbol);
        format!("{place}: {} played {play}{mark}", turn.player)
    }

    fn better(&self, judged: &PlayReview) -> Option<Better> {
        let (play, _) = judged.better?;
        let before = self.game().position_after(self.game().turns().len() - 1);
        let cell = before.grid().landing(play.column)?;
        Some(Better { play, cell })
    }

    fn moves(&self) -> Vec<Move> {
        let nodes = self.study.judging.iter().flat_map(|j| &j.nodes).copied();
        let plays = self.review().into_iter().flat_map(|review| &review.plays);
        let judged: HashMap<NodeId, &PlayReview> = nodes.zip(plays).collect();
        let variant = self.game().rules().variant();
        let describe = |visit: Visit| {
            let (judged, play) = (judged.get(&visit.id), visit.edge.play);
            let mark = judged.and_then(|judged| judged.mark);
            Move {
                id: visit.id,
                number: visit.number,
                player: visit.edge.player,
                play,
                text: study_words::marked(variant, play, mark),
                mark,
                value: judged.map(|judged| judged.value),
                depth: visit.depth,
                opens: visit.opens,
                current: visit.id == self.study.cursor,
            }
        };
        let visits = self.study.tree.reading_order().into_iter();
        visits.map(describe).collect()
    }

    fn review_view(&self) -> Option<ReviewView> {
        let judging = self.study.judging.as_ref()?;
        let mut view = ReviewView {
            judged: judging.judged,
            total: judging.nodes.len(),
            current: judging.nodes.iter().position(|&n| n == self.study.cursor),
            ..ReviewView::default()
        };
        if let Some(review) = &judging.review {
            let for_player_1 = |judged: &PlayReview| match judged.player {
                Player::One => judged.value.advantage(),
                Player::Two => -judged.value.advantage(),
            };
            view.graph = review.plays.iter().map(for_player_1).collect();
            (view.largest_swing, view.accuracy) = (review.largest_swing, review.accuracy);
            view.summary = study_words::summary(judging.game.rules().variant(), review);
        }
        Some(view)
    }
}
