//! The analysis board, which is also the review.

use anyhow::{Result, ensure};
use gridwright_app::friend::Person;
use gridwright_app::games::{Controller, words};
use gridwright_app::study::{AnalysisBoard, BoardCommand, BoardView, GameId};
use gridwright_app::task::{Finding, Task};
use gridwright_rules::{Play, Player};
use gridwright_store::web::{Pacing, Secret, Sitting, WebStore};

use super::editor::Editor;
use super::{Reply, Slot, Table, create, friend, game, not_here, study};
use crate::web::guard::Visitor;
use crate::web::limits;
use crate::web::message::Command;
use crate::web::view::{self, Action, Effect, Graph, Move, Threat, ValuedPlay, View, Worth};

pub struct AnalysisTable {
    slot: Slot,
    board: AnalysisBoard,
    names: [String; 2],
    editor: Option<Editor>,
    /// How many deletions, promotions, pastes and set-ups can be undone.
    edits: usize,
    of_friend: Option<FriendRound>,
}

/// The friend game that a board reviews, and for whom.
struct FriendRound {
    invitation: Secret,
    person: Person,
    round: usize,
}

impl AnalysisTable {
    pub(super) fn open(slot: Slot) -> Result<Self> {
        let Sitting::Analysis {
            save,
            cursor,
            review,
        } = &slot.sitting
        else {
            return Err(not_here());
        };
        let mut board = match review {
            true => AnalysisBoard::reviewing(save),
            false => AnalysisBoard::new(save),
        };
        if let Some(cursor) = cursor {
            board.apply(BoardCommand::Start)?;
            for &play in cursor {
                board.apply(BoardCommand::Play(play))?;
            }
        }
        let players = Controller::resume(save.clone());
        Ok(Self {
            names: Player::BOTH.map(|side| words::side(&players, side)),
            slot,
            board,
            editor: None,
            edits: 0,
            of_friend: None,
        })
    }

    /// Each player has a board of their own for each game of a series.
    pub(super) fn of_friend_game(
        store: WebStore,
        invitation: Secret,
        person: Person,
        round: usize,
    ) -> Result<Self> {
        let record = store.friend_game(invitation)?;
        friend::check_reviewable(&record, round)?;
        let side = record.game.side(person).number();
        let name: GameId = format!("{}-{side}", record.copy_id()?).parse()?;
        let sitting = match store.has_table(&name) {
            true => store.table(&name)?,
            false => study(record.game.controller().save().clone(), true),
        };
        Ok(Self {
            of_friend: Some(FriendRound {
                invitation,
                person,
                round,
            }),
            ..Self::open(Slot {
                store,
                name,
                sitting,
            })?
        })
    }

    /// A guest gets the review and its variations, but no other position and no other game.
    fn is_guests(&self) -> bool {
        self.of_friend
            .as_ref()
            .is_some_and(|of| of.person == Person::Guest)
    }

    fn check_no_rematch(&self) -> Result<()> {
        self.of_friend.as_ref().map_or(Ok(()), |of| {
            friend::check_reviewable(&self.slot.store.friend_game(of.invitation)?, of.round)
        })
    }

    fn keep(&mut self) -> Reply {
        let turns = self.board.game().turns().iter();
        let review = self.board.view().review;
        // A review that is still running will choose what is in view.
        let is_settled = review
            .as_ref()
            .is_none_or(|review| !review.graph.is_empty());
        Reply::stored(self.slot.keep(Sitting::Analysis {
            save: self.board.save(),
            cursor: is_settled.then(|| turns.map(|turn| turn.play).collect()),
            review: review.is_some(),
        }))
    }

    fn apply(&mut self, command: BoardCommand) -> Result<Reply> {
        if matches!(command, BoardCommand::Play(_) | BoardCommand::PlayBest) {
            self.check_room()?;
        }
        self.board.apply(command)?;
        match command {
            BoardCommand::Promote | BoardCommand::Delete => self.edits += 1,
            BoardCommand::Undo => self.edits = self.edits.saturating_sub(1),
            _ => {}
        }
        Ok(self.keep())
    }

    fn check_room(&self) -> Result<()> {
        let limit = limits::ANALYSIS_PLAYS;
        let has_room = self.board.view().moves.len() < limit;
        ensure!(has_room, "an analysis board holds at most {limit} plays");
        Ok(())
    }

    /// The commands that only the owner has.
    fn rearrange(&mut self, command: Command) -> Result<Reply> {
        ensure!(!self.is_guests(), "only the owner can do that");
        let play = |controller| {
            create(
                &self.slot.store,
                &game::new_game(&controller, Pacing::Fixed),
            )
        };
        match (command, &mut self.editor) {
            (Command::Cancel, Some(_)) => self.editor = None,
            (Command::Finish, Some(editor)) => {
                self.board.set_up(editor.position()?);
                (self.editor, self.edits) = (None, self.edits + 1);
            }
            (command, Some(editor)) => editor.command(command)?,
            (Command::Edit, None) => self.editor = Some(Editor::new(self.board.game().position())),
            (Command::Paste { text }, None) => {
                self.check_room()?;
                self.board.paste(&text)?;
                self.edits += 1;
            }
            (Command::Promote, None) => return self.apply(BoardCommand::Promote),
            (Command::Delete, None) => return self.apply(BoardCommand::Delete),
            (Command::Undo, None) => return self.apply(BoardCommand::Undo),
            (Command::Retry, None) => return play(self.board.retry()?).map(Reply::go),
            (Command::Practise, None) => {
                let (save, mistakes, seed) = (self.board.save(), true, 0);
                let sitting = Sitting::Puzzles {
                    save,
                    mistakes,
                    seed,
                };
                return create(&self.slot.store, &sitting).map(Reply::go);
            }
            (Command::PlayOn, None) => return play(self.board.play_on()?).map(Reply::go),
            _ => return Err(not_here()),
        }
        Ok(self.keep())
    }

    fn steps(&self) -> Vec<Action> {
        let has_begun = !self.board.game().turns().is_empty();
        let plays: Vec<Play> = self.board.game().turns().iter().map(|t| t.play).collect();
        let save = self.board.save();
        let main_line = save.game.turns().iter().map(|turn| turn.play);
        let main_line: Vec<Play> = main_line.chain(save.game.undone()).collect();
        let mut lines = save.variations.iter().chain([&main_line]);
        let can_go_on = lines.any(|line| line.len() > plays.len() && line.starts_with(&plays));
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
                self.edits > 0,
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
            value: Worth::new(variant, value, rank == 0),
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

impl Table for AnalysisTable {
    fn view(&self, _viewer: Option<Person>, _present: &[Person]) -> View {
        if let Some(editor) = &self.editor {
            return editor.view();
        }
        let shown = self.board.view();
        let mut view = View::new(self.board.game(), &view::numbered(), None);
        for (seat, (name, number)) in view
            .seats
            .iter_mut()
            .zip(self.names.iter().zip(view::numbered()))
        {
            // The coach calls the sides by their numbers, so a name goes beside the number.
            seat.detail = if *name == number {
                String::new()
            } else {
                name.clone()
            };
        }
        let kind = if shown.review.is_some() {
            "review"
        } else {
            "analysis"
        };
        view.title = format!("{} {kind}", view.title);
        (view.status.busy, view.valued) = (shown.thinking, true);
        view.status.text = match shown.review.as_ref().filter(|r| r.graph.is_empty()) {
            Some(review) => format!("Reviewing: {} of {} plays", review.judged, review.total),
            None => shown.heading.clone(),
        };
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

    fn play(&mut self, _from: Visitor, play: Play) -> Result<Reply> {
        self.check_no_rematch()?;
        match &mut self.editor {
            Some(editor) => editor.touch(play.column).map(|()| Reply::Changed),
            None => self.apply(BoardCommand::Play(play)),
        }
    }

    fn command(&mut self, _from: Visitor, command: Command) -> Result<Reply> {
        if let (Command::Leave, Some(of)) = (&command, &self.of_friend) {
            return Ok(Reply::go(format!("friend/{}", of.invitation)));
        }
        self.check_no_rematch()?;
        self.apply(match command {
            Command::Start => BoardCommand::Start,
            Command::Back => BoardCommand::Back,
            Command::Forward => BoardCommand::Forward,
            Command::End => BoardCommand::End,
            Command::GoTo { node } => BoardCommand::GoTo(node),
            Command::MainLine { plays } => BoardCommand::MainLine(plays),
            Command::PlayBest => BoardCommand::PlayBest,
            Command::Review => BoardCommand::Review,
            Command::PreviousMistake => BoardCommand::PreviousMistake,
            Command::NextMistake => BoardCommand::NextMistake,
            Command::BetterLine => BoardCommand::BetterLine,
            Command::Download => return Ok(Reply::download(&self.board.save())),
            other => return self.rearrange(other),
        })
    }

    fn task(&self) -> Option<Task> {
        self.board.task().filter(|_| self.editor.is_none())
    }

    fn accept(&mut self, finding: Finding) -> Result<()> {
        self.board.accept(finding);
        Ok(())
    }
}
