//! The analysis board, which is also the review.

mod drawing;

use anyhow::{Result, ensure};
use gridwright_app::friend::Person;
use gridwright_app::games::Controller;
use gridwright_app::narration::Names;
use gridwright_app::study::{AnalysisBoard, BoardCommand, GameId};
use gridwright_app::task::{Finding, Task};
use gridwright_rules::Play;
use gridwright_store::web::{Pacing, Secret, Sitting, WebStore};

use super::editor::Editor;
use super::{Reply, Slot, Table, create, friend, game, not_here, study};
use crate::server::auth::Visitor;
use crate::server::limits;
use crate::server::message::Command;
use crate::server::view::View;

pub struct AnalysisTable {
    slot: Slot,
    board: AnalysisBoard,
    names: Names,
    editor: Option<Editor>,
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
        Ok(Self {
            names: Names::in_game(&Controller::resume(save.clone())),
            slot,
            board,
            editor: None,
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
                self.editor = None;
            }
            (command, Some(editor)) => editor.command(command)?,
            (Command::Edit, None) => self.editor = Some(Editor::new(self.board.game().position())),
            (Command::Paste { text }, None) => {
                self.check_room()?;
                self.board.paste(&text)?;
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
}

impl Table for AnalysisTable {
    fn view(&self, _viewer: Option<Person>, _present: &[Person]) -> View {
        self.editor
            .as_ref()
            .map_or_else(|| self.board_view(), Editor::view)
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
