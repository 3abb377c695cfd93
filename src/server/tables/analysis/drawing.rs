//! What the page draws of an analysis board, and which buttons it has.

use gridwright_app::games::words;
use gridwright_app::narration::Names;
use gridwright_app::study::{BoardView, ReviewView};
use gridwright_rules::{Play, Player};

use super::AnalysisTable;
use crate::server::message::Command;
use crate::server::view::{Action, Effect, Graph, Move, Threat, ValuedPlay, View, Worth};

impl AnalysisTable {
    pub(super) fn board_view(&self) -> View {
        let shown = self.board.view();
        let mut view = View::new(self.board.game(), &Names::numbered(), None);
        for (side, seat) in Player::BOTH.into_iter().zip(&mut view.seats) {
            // The coach calls the sides by their numbers, so a name goes beside the number.
            if self.names.of(side) != side.to_string() {
                seat.detail = self.names.of(side).to_owned();
            }
        }
        let kind = if shown.review.is_some() {
            "review"
        } else {
            "analysis"
        };
        view.title = format!("{} {kind}", view.title);
        (view.status.busy, view.valued) = (shown.thinking, true);
        let progress = shown.review.as_ref().and_then(ReviewView::progress);
        view.status.text = progress.unwrap_or_else(|| shown.heading.clone());
        self.advise(&mut view, &shown);
        let listed = |listed: &gridwright_app::study::Move| Move {
            number: listed.number,
            side: listed.player.number(),
            text: listed.text.clone(),
            mark: listed.mark.map(|mark| mark.to_string()),
            depth: listed.depth,
            opens: listed.opens,
            current: listed.current,
            send: Some(Command::GoTo { node: listed.id }),
        };
        view.moves = shown.moves.iter().map(listed).collect();
        (view.steps, view.actions) = (self.steps(), self.actions(&shown));
        view.graph = graph(&shown);
        view.position = (!self.is_guests()).then(|| self.board.copy());
        view
    }

    fn steps(&self) -> Vec<Action> {
        let has_begun = !self.board.game().turns().is_empty();
        let can_go_on = self.board.can_go_forward();
        let step = |label: &str, icon, command, key| Action::new(label, icon, command).key(key);
        vec![
            step("To the start", "start", Command::Start, "Home").enabled(has_begun),
            step("Back", "back", Command::Back, "ArrowLeft").enabled(has_begun),
            step("Forward", "forward", Command::Forward, "ArrowRight").enabled(can_go_on),
            step("To the end", "end", Command::End, "End").enabled(can_go_on),
        ]
    }

    fn actions(&self, shown: &BoardView) -> Vec<Action> {
        let current = shown.moves.iter().find(|listed| listed.current);
        let (is_owners, in_variation) = (!self.is_guests(), current.is_some_and(|m| m.depth > 0));
        let is_reviewed = shown.review.as_ref().is_some_and(|r| !r.graph.is_empty());
        let has_marks = shown.moves.iter().any(|listed| listed.mark.is_some());
        let goes_on = self.board.game().position().next_player().is_some();
        let (has_better, has_plays) = (shown.better.is_some(), !shown.moves.is_empty());
        let action = Action::new;
        let all = [
            (
                has_marks,
                action("Earlier mistake", "back", Command::PreviousMistake).key("p"),
            ),
            (
                has_marks,
                action("Next mistake", "forward", Command::NextMistake).key("n"),
            ),
            (
                is_reviewed,
                action("Better line", "hint", Command::BetterLine)
                    .enabled(has_better)
                    .primary(has_better),
            ),
            (
                is_reviewed && is_owners,
                action("Retry", "rematch", Command::Retry).enabled(current.is_some()),
            ),
            (
                has_marks && is_owners,
                action("Practise", "puzzle", Command::Practise),
            ),
            (
                !is_reviewed,
                action("Best play", "hint", Command::PlayBest).enabled(shown.best.is_some()),
            ),
            (
                shown.review.is_none(),
                action("Review", "review", Command::Review).enabled(has_plays),
            ),
            (
                is_owners,
                action("Play on", "computer", Command::PlayOn).enabled(goes_on),
            ),
            (
                is_owners && !is_reviewed,
                action("Set up", "edit", Command::Edit),
            ),
            (
                is_owners && in_variation,
                action("Make main", "check", Command::Promote),
            ),
            (
                is_owners && (in_variation || !is_reviewed),
                action("Delete", "trash", Command::Delete).enabled(current.is_some()),
            ),
            (
                self.board.can_undo(),
                action("Undo", "undo", Command::Undo).key("u"),
            ),
            (true, Action::download()),
            (
                self.of_friend.is_some(),
                action("Back to the game", "people", Command::Leave),
            ),
        ];
        all.into_iter()
            .filter_map(|(is_offered, action)| is_offered.then_some(action))
            .collect()
    }

    /// Adds what the engine says of the position in view.
    fn advise(&self, view: &mut View, shown: &BoardView) {
        let (game, position) = (self.board.game(), self.board.game().position());
        let variant = position.rules().variant();
        let values: Vec<_> = shown.values.iter().map(|v| (v.play, v.value)).collect();
        view.board.offer(position, &values);
        let listed = |(rank, &(play, value)): (usize, &(Play, _))| ValuedPlay {
            side: view.side,
            disc: play.disc.name(),
            column: play.column.index(),
            text: words::play(variant, play),
            value: Worth::new(variant, play, value, rank == 0),
        };
        view.values = values.iter().enumerate().map(listed).collect();
        view.board.threats = shown
            .threats
            .iter()
            .map(|t| Threat::new(t.player, t.cell))
            .collect();
        // Where the review has a better play than the last one, that is the one to see.
        view.board.suggestion = match &shown.better {
            Some(better) => Effect::of(&game.position_after(game.turns().len() - 1), better.play),
            None => shown.best.and_then(|best| Effect::of(position, best)),
        };
        view.note(Some(shown.comment.clone()));
        if shown.better.is_none() {
            view.note(Some(shown.advice.clone()));
        }
    }
}

fn graph(shown: &BoardView) -> Option<Graph> {
    let review = shown.review.as_ref().filter(|r| !r.graph.is_empty())?;
    let main_line = shown.moves.iter().filter(|listed| listed.depth == 0);
    Some(Graph {
        points: review.graph.clone(),
        marks: main_line
            .map(|m| m.mark.map(|mark| mark.to_string()))
            .collect(),
        current: review.current,
        summary: review.summary.clone(),
    })
}
