//! The analysis board: a tree of variations, a place in it, and what the engine says there.
//!
//! A review is the same board with its main line judged. An analysis is in the history from its
//! first change, and a board with another start is another analysis.

mod editor;
mod reason;
mod review;
mod study;
mod tree;
mod view;
pub mod words;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use gridwright_engine::ReviewRequest;
use gridwright_rules::{Game, IllegalPlay, Play, Position, Save};
use jiff::Timestamp;

use self::editor::PositionEditor;
use self::review::ReviewState;
use self::study::Study;
use crate::coach::review_request;
use crate::command::{Command, NodeId};
use crate::controller::{Controller, Event, Played, Reply, Then, not_here};
use crate::game::main_line;
use crate::history::{Change, History, Record};
use crate::notation;
use crate::target::{ANALYSES, Id, Target};
use crate::task::{Finding, Insight, Task};
use crate::view::View;

/// The analyses of this many positions are remembered, so that stepping back shows them at once.
const INSIGHTS_KEPT: usize = 512;
const UNDO_STEPS: usize = 100;
/// Room for the longest game, and a bound on the work of drawing the tree.
const MOST_PLAYS: usize = 5000;

/// A position with variations, on which the engine comments.
pub struct AnalysisController {
    history: History,
    study: Study,
    undo: Vec<Study>,
    redo: Vec<Study>,
    /// One for each start that the board has had.
    records: Vec<Record>,
    review: Option<ReviewState>,
    editor: Option<PositionEditor>,
    insights: HashMap<Position, Insight>,
    opinion: Opinion,
    /// The index of the marked play whose line is being stepped through.
    explained: Option<usize>,
}

/// How much of the engine's opinion is shown.
#[derive(Clone, Copy, PartialEq)]
enum Opinion {
    Hidden,
    /// The better play where the review has one, and otherwise the values. The two belong to
    /// different players, so they are never on the grid together.
    Usual,
    /// The values, until another position is in view.
    Values,
}

impl AnalysisController {
    /// Opens a board on a game, with the lines that are kept under `id`. Unless there is a `cursor`,
    /// or the user has moved by then, a finished review opens at the player's largest swing.
    pub fn open(
        history: &History,
        save: Save,
        id: Option<Id>,
        cursor: Option<Vec<Play>>,
        review: bool,
    ) -> Self {
        let mut record = Record::open(history, ANALYSES, id.filter(Id::is_analysis));
        let mut study = Study::new(save, 0);
        match &record.stored {
            Some(kept) if kept.game.start() == study.game.start() => study.add_lines(kept),
            Some(_) => record.detach(),
            None => {}
        }
        let mut board = Self {
            history: history.clone(),
            review: review.then(|| ReviewState::of(&study).ok()).flatten(),
            study,
            undo: Vec::new(),
            redo: Vec::new(),
            records: vec![record],
            editor: None,
            insights: HashMap::new(),
            opinion: Opinion::Usual,
            explained: None,
        };
        if let Some(node) = cursor.and_then(|plays| board.study.tree.find(&plays)) {
            let _ = board.go_to(node);
            board.stay_in_place();
        }
        board
    }

    fn position(&self) -> &Position {
        self.study.game.position()
    }

    fn record(&self) -> &Record {
        &self.records[self.study.record]
    }

    fn insight(&self) -> Option<&Insight> {
        self.insights.get(self.position())
    }

    /// Shows a node, and gives the play if that is one step forward.
    fn go_to(&mut self, node: NodeId) -> Result<Reply> {
        let (from, mut game) = (self.study.cursor, self.study.game.clone());
        self.study.go_to(node)?;
        if node != from {
            self.stay_in_place();
            if self.opinion == Opinion::Values {
                self.opinion = Opinion::Usual;
            }
        }
        Ok(match self.study.tree.edge(node) {
            Some(edge) if edge.parent == from => {
                Event::Played(Played::make(&mut game, edge.play)?).into()
            }
            _ => Reply::default(),
        })
    }

    /// Changes the tree, and shows the node that the change gives. A change that fails is taken
    /// back, and any other can be undone and is stored.
    fn edit(
        &mut self,
        now: Timestamp,
        change: impl FnOnce(&mut Study) -> Result<NodeId>,
    ) -> Result<Reply> {
        let mut study = self.study.clone();
        let node = change(&mut study)?;
        if study.tree != self.study.tree || study.record != self.study.record {
            let size = |study: &Study| study.tree.reading_order().len();
            ensure!(
                size(&study) <= MOST_PLAYS.max(size(&self.study)),
                "an analysis holds at most {MOST_PLAYS} plays"
            );
            if self.undo.len() == UNDO_STEPS {
                self.undo.remove(0);
            }
            self.undo.push(std::mem::replace(&mut self.study, study));
            self.redo.clear();
            self.store(now);
        }
        self.go_to(node)
    }

    fn store(&mut self, now: Timestamp) {
        if self.study.record == self.records.len() {
            self.records
                .push(Record::open(&self.history, ANALYSES, None));
        }
        self.records[self.study.record].store(&mut self.study.save(), now);
    }

    fn play(&mut self, play: Play, now: Timestamp) -> Result<Reply> {
        self.edit(now, |study| study.add(study.game.turns().len(), &[play]))
    }

    /// Shows a game. From the same start its plays join the tree. From another it is a new analysis,
    /// and the earlier one stays in the history.
    fn show(&mut self, game: &Game, now: Timestamp) -> Result<Reply> {
        let record = self.records.len();
        let is_new = game.start() != self.study.game.start();
        let stays = is_new && self.record().stored.is_some();
        self.edit(now, |study| {
            if is_new {
                *study = Study::new(Save::new(game.clone(), None), record);
            }
            study.add(0, &main_line(game))
        })?;
        Ok(Reply::said(match stays {
            true => {
                "This is a new analysis. The earlier one is in the history, and Undo goes back to it."
            }
            false => "Here is the position.",
        }))
    }

    fn undo_or_redo(&mut self, is_undo: bool, now: Timestamp) -> Result<Reply> {
        let (from, to, refusal) = match is_undo {
            true => (&mut self.undo, &mut self.redo, "there is nothing to undo"),
            false => (&mut self.redo, &mut self.undo, "there is nothing to redo"),
        };
        let study = from.pop().context(refusal)?;
        let is_same_analysis = study.record == self.study.record;
        to.push(std::mem::replace(&mut self.study, study));
        if is_same_analysis {
            self.store(now);
        }
        Ok(Reply::default())
    }

    /// Takes in what another program has done to the stored analysis.
    fn follow_history(&mut self) {
        if let Some(Change::Replaced(save)) = self.records[self.study.record].refresh() {
            let turns = self.study.game.turns().iter();
            let cursor: Vec<Play> = turns.map(|turn| turn.play).collect();
            self.study = Study::new(*save, self.study.record);
            if let Some(node) = self.study.tree.find(&cursor) {
                let _ = self.study.go_to(node);
            }
            // An undo would now take the other program's plays away too.
            (self.undo, self.redo) = (Vec::new(), Vec::new());
        }
    }

    fn apply_to_editor(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        let editor = self.editor.as_mut().ok_or_else(not_here)?;
        let reply = match command {
            Command::Cancel => Reply::default(),
            Command::Finish => match editor.position()? {
                position if position == *self.position() => Reply::default(),
                position => self.show(&Game::from_position(position), now)?,
            },
            command => return editor.apply(command).map(|()| Reply::default()),
        };
        self.editor = None;
        Ok(reply)
    }

    fn apply_to_board(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        if !matches!(
            command,
            Command::ReasonLine | Command::Lesson | Command::Forward | Command::Back
        ) {
            self.explained = None;
        }
        let (study, cursor) = (&self.study, self.study.cursor);
        let parent = study.tree.edge(cursor).map(|edge| edge.parent);
        let node = match command {
            Command::Start => NodeId::START,
            Command::Back => parent.context("this is the start")?,
            Command::Forward => {
                *(study.tree.children(cursor).first()).context("the line ends here")?
            }
            Command::End => study.tree.line_after(cursor).pop().unwrap_or(cursor),
            Command::GoTo { node } => node,
            Command::MainLine { plays } => study.main_line_after(plays),
            Command::NextVariation => study.alternative(1)?,
            Command::PreviousVariation => study.alternative(-1)?,
            Command::LargestSwing => self.largest_swing()?,
            Command::NextMistake => self.next_mistake()?,
            Command::PreviousMistake => self.previous_mistake()?,
            Command::Review => self.start_review()?,
            Command::Play { play } => return self.play(play, now),
            Command::PlayBest => {
                self.position().next_player().ok_or(IllegalPlay::GameOver)?;
                let insight = self.insight().context("the best play is not known yet")?;
                return self.play(insight.analysis.best.play, now);
            }
            Command::BetterLine => return self.add_better_line(now),
            Command::ReasonLine => return self.step_reason_line(now),
            Command::Lesson => return self.lesson().map(Reply::open),
            Command::Promote => {
                ensure!(study.is_in_variation(), "this is the main line");
                self.edit(now, |study| {
                    study.tree.promote(cursor);
                    Ok(cursor)
                })?;
                return Ok(Reply::said("This is the main line now."));
            }
            Command::Delete => {
                let parent = parent.context("there is no play here to delete")?;
                self.edit(now, |study| {
                    study.tree.delete(cursor);
                    Ok(parent)
                })?;
                return Ok(Reply::said(
                    "Deleted from that play on. Undo brings it back.",
                ));
            }
            Command::Paste { text } => {
                ensure!(!text.trim().is_empty(), "there is no position in the text");
                return self.show(&notation::read(study.game.rules(), &text)?, now);
            }
            Command::Undo => return self.undo_or_redo(true, now),
            Command::Redo => return self.undo_or_redo(false, now),
            Command::Retry => return self.retry().map(Reply::open),
            Command::PlayOn => return self.against_computer(&study.game).map(Reply::open),
            Command::Practise => return self.practise().map(Reply::open),
            Command::Download => return Ok(Then::Download(Box::new(study.save())).into()),
            Command::Leave => return Ok(Then::Leave.into()),
            Command::Edit => {
                self.editor = Some(PositionEditor::new(self.position()));
                cursor
            }
            Command::Values { on } => {
                self.opinion = if on { Opinion::Values } else { Opinion::Hidden };
                cursor
            }
            Command::Cancel => {
                self.review.take_if(|review| review.result.is_none());
                cursor
            }
            _ => return Err(not_here()),
        };
        self.go_to(node)
    }

    /// Keeps an analysis, unless it is the shallow start of a search that was already deeper.
    fn remember(&mut self, position: Position, insight: Insight) {
        let depth = |insight: &Insight| insight.analysis.best.depth;
        let is_deeper = |known: &Insight| known.is_final || depth(known) > depth(&insight);
        if insight.is_final || !self.insights.get(&position).is_some_and(is_deeper) {
            if self.insights.len() >= INSIGHTS_KEPT {
                self.insights.clear();
            }
            self.insights.insert(position, insight);
        }
    }
}

impl Controller for AnalysisController {
    fn apply(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        for record in &mut self.records {
            record.retry(now);
        }
        match command {
            Command::Refresh | Command::Close => {
                self.follow_history();
                Ok(Reply::default())
            }
            _ if self.editor.is_some() => self.apply_to_editor(command, now),
            _ => self.apply_to_board(command, now),
        }
    }

    fn view(&self, _now: Timestamp) -> View {
        let mut view = (self.editor.as_ref()).map_or_else(|| view::of(self), PositionEditor::view);
        let warning = |record: &Record| record.warning("this analysis");
        view.warning = self.records.iter().find_map(warning);
        view
    }

    fn task(&self) -> Option<Task> {
        if let Some(review) = self.review().filter(|review| review.result.is_none()) {
            return Some(Task::Review(ReviewRequest {
                game: review.game.clone(),
                ..review_request(&self.study.origin)
            }));
        }
        self.position()
            .next_player()
            .filter(|_| self.editor.is_none())?;
        let is_final = self.insight().is_some_and(|insight| insight.is_final);
        (!is_final).then(|| Task::Analyze(self.position().clone()))
    }

    fn accept(&mut self, finding: Finding, _now: Timestamp) -> Reply {
        match finding {
            Finding::Analysis(position, insight) => self.remember(position, *insight),
            other => self.accept_review(other),
        }
        Reply::default()
    }

    fn target(&self) -> Target {
        let turns = self.study.game.turns().iter();
        // A review that is still running will choose what is in view.
        let is_settled = self.review().is_none_or(|review| !review.may_move_cursor);
        let mut save = self.study.save();
        // The history has the variations, and the ones that are deleted there must not come back.
        if self.record().stored.is_some() && !self.record().has_failed() {
            save.variations.clear();
        }
        Target::Analysis {
            save,
            id: self.record().id.clone(),
            cursor: is_settled.then(|| turns.map(|turn| turn.play).collect()),
            review: self.review().is_some(),
        }
    }

    fn save(&self, _now: Timestamp) -> Option<Save> {
        Some(self.study.save())
    }

    fn unsaved(&self) -> Option<&'static str> {
        let is_edited = |editor: &PositionEditor| editor.grid() != self.position().grid();
        match self.editor.as_ref().is_some_and(is_edited) {
            true => Some("the position"),
            false => (self.records.iter().any(Record::has_failed)).then_some("the analysis"),
        }
    }
}
