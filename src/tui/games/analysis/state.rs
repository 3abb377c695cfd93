//! An analysis board on screen, and the changes that can be made to it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::study::{AnalysisBoard, BoardCommand, BoardView};
use gridwright_rules::Position;
use gridwright_store::saves;
use gridwright_store::write::OwnFiles;
use ratatui::text::Line;

use crate::tui::context::Context;
use crate::tui::games::table::Table;
use crate::tui::widgets::notice;

/// An analysis, its file, and all about it that is only on screen.
pub struct Desk {
    context: Context,
    pub board: AnalysisBoard,
    /// The board's view as of its last change.
    pub view: BoardView,
    pub table: Table,
    /// Whether the disc in hand is shown. It is put away while the user steps through plays.
    pub aiming: bool,
    /// Whether the values, the best play and the advice are shown.
    pub shows_engine: bool,
    /// Whether the user has added or changed anything. A review's better lines can be had again.
    pub edited: bool,
    pub notice: Line<'static>,
    /// The name that a save is offered under.
    pub file_name: PathBuf,
    pub own_files: OwnFiles,
}

impl Desk {
    pub fn new(context: &Context, board: AnalysisBoard, file: Option<PathBuf>) -> Self {
        let mut desk = Self {
            context: context.clone(),
            view: board.view(),
            table: Table::new(context, board.game().rules()),
            board,
            aiming: false,
            shows_engine: true,
            edited: false,
            notice: Line::default(),
            own_files: file.as_deref().map(OwnFiles::of).unwrap_or_default(),
            file_name: file.unwrap_or_else(|| "analysis.json".into()),
        };
        desk.moved();
        desk
    }

    pub fn position(&self) -> &Position {
        self.board.game().position()
    }

    /// Whether leaving would lose the user's own work.
    pub fn is_unsaved(&self) -> bool {
        self.edited && self.board.has_unsaved_work()
    }

    /// Brings the screen up to date with the position in view.
    fn moved(&mut self) {
        let game = self.board.game();
        if game.rules() != self.table.rules() {
            self.table = Table::new(&self.context, game.rules());
        }
        match game.turns().last() {
            Some(turn) => self.table.show_cell(turn.landed),
            None => self.table.aim_at(self.table.aim.column, game.position()),
        }
        self.view = self.board.view();
    }

    /// Takes in a change that the engine made, which may have moved the board to another play.
    pub fn refresh(&mut self, plays_before: usize) {
        match self.board.game().turns().len() == plays_before {
            true => self.view = self.board.view(),
            false => self.moved(),
        }
    }

    pub fn command(&mut self, command: BoardCommand) {
        let played = match self.board.apply(command) {
            Ok(played) => played,
            Err(error) => return self.notice = notice::refusal(error),
        };
        self.edited |= matches!(
            command,
            BoardCommand::Play(_) | BoardCommand::Promote | BoardCommand::Delete
        );
        self.notice = match command {
            BoardCommand::Delete => notice::news("Deleted from that play on. u brings it back."),
            BoardCommand::Promote => notice::news("This is the main line now."),
            BoardCommand::BetterLine => notice::news(
                "This is the better line. → steps through it, and ↑ goes back to the game.",
            ),
            _ => Line::default(),
        };
        match command {
            BoardCommand::Play(play) => self.table.dropped(play),
            _ => self.aiming = false,
        }
        self.moved();
        if let Some(played) = played {
            self.table.show_play(&played);
        }
    }

    /// Shows a position in any notation.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        let start = self.board.game().start().clone();
        self.board.paste(text)?;
        self.arrived(&start);
        Ok(())
    }

    pub fn set_up(&mut self, position: Position) {
        let start = self.board.game().start().clone();
        self.board.set_up(position);
        self.own_files = OwnFiles::default();
        self.arrived(&start);
    }

    /// Follows a paste or a set-up. An analysis with a new start is other work than its file holds.
    fn arrived(&mut self, old_start: &Position) {
        if self.board.game().start() != old_start {
            self.own_files = OwnFiles::default();
        }
        self.edited = true;
        self.notice = notice::news("Here is the position. u takes it back.");
        self.moved();
    }

    pub fn save(&mut self, file: &Path) -> Result<()> {
        saves::store(file, &self.board.save())?;
        self.board.mark_saved();
        self.edited = false;
        self.own_files.add(file);
        (self.file_name, self.notice) = (file.to_owned(), notice::news(words::saved(file)));
        Ok(())
    }

    pub fn load(&mut self, file: &Path) -> Result<()> {
        let board = AnalysisBoard::new(&saves::load(file)?);
        *self = Self::new(&self.context, board, Some(file.to_owned()));
        self.notice = notice::news(words::loaded(file));
        Ok(())
    }
}
