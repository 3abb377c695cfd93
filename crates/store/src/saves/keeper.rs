//! The files of the game that is being played.

use std::path::Path;

use anyhow::{Context, Result};
use gridwright_app::games::{Controller, state};
use gridwright_app::study::GameId;
use gridwright_rules::{Game, Save, Status, Variant};

use super::{load_as, store};
use crate::history::{History, undated};
use crate::replace::{NotReplaced, OutputFile};
use crate::write::{OwnFiles, is_stream, same_file};

/// Looks after the files of one game after another, so that no game is written over another: the
/// game's own saves, the file of `--save`, and its place in the history.
#[derive(Clone, Debug, Default)]
pub struct Keeper {
    /// There is one only while a person is playing. Scripts leave no trace.
    history: Option<History>,
    exit: Option<ExitFile>,
    notice: Option<String>,
    game: GameFiles,
}

/// The file that the game is saved to on exit.
#[derive(Clone, Debug)]
struct ExitFile {
    file: OutputFile,
    /// Whether it belongs to the present game, which was loaded from it or saved to it by name.
    claimed: bool,
}

/// Where the present game is stored.
#[derive(Clone, Debug, Default)]
struct GameFiles {
    own: OwnFiles,
    /// The game as it last stood in a file that the user named.
    saved: Option<Game>,
    kept: Option<Kept>,
    /// Whether it has branched off a game in the history, which unrates it as an undo does.
    branched: bool,
}

/// A game as this run last saw it in the history.
#[derive(Clone, Debug)]
struct Kept {
    id: GameId,
    save: Save,
}

impl Keeper {
    /// The keeper of a game that may have come from a file, and may be saved to one on exit.
    pub fn new(loaded_from: Option<&Path>, exit_file: Option<OutputFile>) -> Self {
        let exit = exit_file.map(|file| ExitFile {
            file,
            claimed: false,
        });
        let mut keeper = Self {
            exit,
            ..Self::default()
        };
        if let Some(file) = loaded_from {
            keeper.adopt(file, true);
        }
        keeper
    }

    /// Keeps every game in this history from now on. That is for people, never for scripts.
    pub fn keep_in(&mut self, history: History) {
        self.history = Some(history);
    }

    /// The history that games are kept in, if they are.
    pub fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// The game's name in the history, once it is there.
    pub fn id(&self) -> Option<&GameId> {
        self.game.kept.as_ref().map(|kept| &kept.id)
    }

    /// The file that this game will be saved to on exit.
    pub fn exit_file(&self) -> Option<&Path> {
        self.exit.as_ref().map(|exit| exit.file.path())
    }

    /// What the user should be told after a load or a new game, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// What the game did to the player's rating, once it is over and kept, if it was rated.
    pub fn rating_news(&self, controller: &Controller) -> Option<String> {
        let id = self.id().filter(|_| controller.is_rated())?;
        self.history()?.list().news(id)
    }

    /// Whether saving here would replace a file that is not this game's own save.
    pub fn would_replace(&self, file: &Path) -> bool {
        self.game.own.would_replace(file)
    }

    /// Whether an unfinished game has plays that are in no file of the user's.
    pub fn would_lose_work(&self, controller: &Controller) -> bool {
        controller.is_touched()
            && controller.next_player().is_some()
            && self.game.saved.as_ref() != Some(controller.game())
            && !self.exit.as_ref().is_some_and(|exit| exit.claimed)
    }

    /// Writes the game to a file, which is its own from then on.
    pub fn save(&mut self, file: &Path, controller: &Controller) -> Result<()> {
        store(file, controller.save())?;
        self.game.saved = Some(controller.game().clone());
        self.adopt(file, self.history.is_some());
        Ok(())
    }

    /// Opens a save as the first game.
    pub fn open(&mut self, file: &Path, variant: Variant) -> Result<Controller> {
        let save = load_as(file, variant)?;
        self.game = GameFiles::default();
        self.adopt(file, true);
        Ok(Controller::resume(save))
    }

    /// Opens a game of the history as the first game. It keeps its place there, and its rating.
    pub fn resume(&mut self, id: &GameId) -> Result<Controller> {
        let history = self.history.as_ref().context("there is no history here")?;
        let (id, save) = (id.clone(), undated(history.open(id)?));
        let controller = Controller::resume_kept(save.clone());
        self.game = GameFiles {
            kept: Some(Kept { id, save }),
            ..GameFiles::default()
        };
        Ok(controller)
    }

    /// Opens a save in place of the game being played.
    pub fn load(&mut self, file: &Path, controller: &mut Controller) -> Result<()> {
        self.take_up(
            file,
            load_as(file, controller.rules().variant())?,
            controller,
        )
    }

    /// Puts a save that was read from a file in place of the game being played.
    pub fn take_up(&mut self, file: &Path, save: Save, controller: &mut Controller) -> Result<()> {
        if let Some(exit) = self
            .exit
            .as_mut()
            .filter(|e| same_file(e.file.path(), file))
        {
            // The user is going back to what this file holds, so it must not be written first.
            exit.claimed = false;
        }
        self.replace(controller, Controller::resume(save))?;
        self.adopt(file, true);
        Ok(())
    }

    /// Puts the next game in place of the one being played. If the exit file belongs to that one,
    /// it is saved there for the last time.
    pub fn replace(&mut self, controller: &mut Controller, next: Controller) -> Result<()> {
        if let Some(exit) = self.exit.as_ref().filter(|exit| exit.claimed) {
            let name = exit.file.path().display().to_string();
            self.write_exit_file(controller)?;
            self.exit = None;
            self.notice = Some(format!(
                "{name} keeps the earlier game, so this one will not be saved there on exit."
            ));
        }
        self.game = GameFiles::default();
        *controller = next;
        Ok(())
    }

    /// Brings the history and the exit file up to date, so that a kill loses nothing. Call it after
    /// every change. Until a person has changed the game, it writes nothing.
    pub fn keep(&mut self, controller: &Controller) -> Result<()> {
        let kept = self.write_history(controller);
        if controller.is_touched() && self.exit_file().is_some_and(|file| !is_stream(file)) {
            match self.write_exit_file(controller) {
                // A script may yet make all of the plays that the file holds.
                Err(error) if self.history.is_none() && error.is::<NotReplaced>() => {}
                written => written?,
            }
        }
        kept.context("this game is not kept in the history")
    }

    /// Writes the game to its exit file, if it has one.
    pub fn close(&mut self, controller: &Controller) -> Result<()> {
        // A history that cannot be written has been reported by `keep`, and fails no run.
        let _ = self.write_history(controller);
        self.write_exit_file(controller)
    }

    /// Notes that a file holds the present game.
    fn adopt(&mut self, file: &Path, claims_exit_file: bool) {
        self.game.own.add(file);
        if let Some(exit) = self
            .exit
            .as_mut()
            .filter(|e| same_file(e.file.path(), file))
        {
            exit.file.allow();
            exit.claimed |= claims_exit_file;
        }
    }

    fn write_exit_file(&mut self, controller: &Controller) -> Result<()> {
        let Some(exit) = &mut self.exit else {
            return Ok(());
        };
        exit.file.write(controller.save().to_json())?;
        self.game.own.add(exit.file.path());
        Ok(())
    }

    fn write_history(&mut self, controller: &Controller) -> Result<()> {
        let (Some(history), game) = (&self.history, &mut self.game) else {
            return Ok(());
        };
        let mut save = controller.save().clone();
        save.details.rated = controller.is_rated() && !game.branched;
        let updated = match &game.kept {
            None if !controller.is_touched() => return Ok(()),
            None => None,
            Some(kept) if kept.save == save => return Ok(()),
            // A result stands: to take back the last play is to begin another game.
            Some(kept) if !matches!(state::status(&kept.save), Status::Next(_)) => None,
            Some(kept) => history.update(&kept.id, &kept.save, &save)?,
        };
        game.branched |= game.kept.is_some() && updated.is_none();
        save.details.rated &= !game.branched;
        let id = updated.map_or_else(|| history.add(&save), Ok)?;
        game.kept = Some(Kept { id, save });
        Ok(())
    }
}
