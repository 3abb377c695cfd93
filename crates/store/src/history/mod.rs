//! The history: every game as an ordinary save in the state folder, and the puzzles tried.
//!
//! Each game has a file of its own, and there is no index to fall out of step with them. Reading
//! writes nothing, so a script may list the history.

mod attempts;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use gridwright_app::fault::bad_input;
use gridwright_app::games::{Controller, state};
use gridwright_app::study::{Attempt, Entry, GameId, LevelChoice, Listing, Rating, Training};
use gridwright_app::text::{printable, sentence};
use gridwright_rules::{Level, Player, Rules, Save, Status, Variant};
use jiff::{Timestamp, Unit};

pub use self::attempts::parse_attempt;
use crate::folder::StateFolder;
use crate::saves;

const GAMES: &str = "games";
/// The first release kept its one game in this file. It is listed where it lies, under this name,
/// and moves in with the others when it is continued.
const LAST_GAME: &str = "game.json";
const LAST_GAME_ID: &str = "last-game";
/// Mistakes are drawn from this many of the latest games. Older ones teach less.
const GAMES_FOR_MISTAKES: usize = 200;
/// A thread is worth starting for this many files.
const FILES_PER_THREAD: usize = 256;

/// The games and puzzles in a state folder.
///
/// ```
/// use gridwright_rules::{Game, Rules, Save, Variant};
/// use gridwright_store::{folder::StateFolder, history::History};
///
/// let home = tempfile::tempdir()?;
/// let history = History::new(StateFolder::at(home.path()));
/// let id = history.add(&Save::new(Game::new(Rules::standard(Variant::LineUp)), None))?;
/// assert_eq!(history.list().games[0].id, id);
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    folder: StateFolder,
}

impl History {
    /// The history in a state folder.
    pub fn new(folder: StateFolder) -> Self {
        Self { folder }
    }

    /// The user's own history.
    pub fn of_user() -> Self {
        Self::new(StateFolder::of_user())
    }

    /// Every game and puzzle. A file that does not open is reported and skipped.
    pub fn list(&self) -> Listing {
        let mut damaged = Vec::new();
        let mut skip = |cause: anyhow::Error| {
            damaged.push(printable(format_args!(
                "{} It was skipped.",
                sentence(cause)
            )));
        };
        let files = self.files().map_err(&mut skip).unwrap_or_default();
        let read = read_all(&files).into_iter();
        let games = read.filter_map(|e| e.map_err(&mut skip).ok()).collect();
        let attempts = attempts::read(&self.folder, &mut skip);
        Listing::new(games, attempts, damaged)
    }

    /// The latest games that can be continued, newest first.
    pub fn unfinished(&self, at_most: usize) -> Vec<Entry> {
        let games = self.list().games.into_iter();
        games.filter(Entry::is_unfinished).take(at_most).collect()
    }

    /// The player's rating in one game.
    pub fn rating(&self, variant: Variant) -> Rating {
        self.list().rating(variant)
    }

    /// The level that a choice stands for. Only `auto` reads the history.
    pub fn level(&self, choice: LevelChoice, variant: Variant) -> Level {
        match choice {
            LevelChoice::Fixed(level) => level,
            LevelChoice::Auto => self.rating(variant).level(variant),
        }
    }

    /// The next game between the same players. With `auto_level`, it is against the level that
    /// suits the player's rating by now.
    pub fn rematch(&self, finished: &Controller, auto_level: bool) -> Controller {
        let mut next = finished.rematch();
        if auto_level {
            next.set_level(self.level(LevelChoice::Auto, next.rules().variant()));
        }
        next
    }

    /// The player's puzzle rating in one game.
    pub fn puzzle_rating(&self, variant: Variant) -> Rating {
        Attempt::rating_after(&attempts::read(&self.folder, drop), variant)
    }

    /// Records a try at a puzzle.
    pub fn record(&self, attempt: &Attempt) -> Result<()> {
        attempts::append(&self.folder, attempt)
    }

    /// A training session at the player's puzzle rating, without the puzzles that they have solved:
    /// new puzzles under these rules, or the `mistakes` of their finished games, newest first.
    pub fn training(&self, rules: Rules, mistakes: bool, seed: u64) -> Result<Training> {
        let (variant, attempts) = (rules.variant(), attempts::read(&self.folder, drop));
        let rating = Attempt::rating_after(&attempts, variant);
        if !mistakes {
            return Ok(Training::new(rules, rating, seed).without_solved(&attempts));
        }
        let entries = self.list().games.into_iter();
        let finished = entries.filter(|e| e.variant == variant && !e.is_unfinished());
        let opened = finished.filter_map(|e| Some((self.open(&e.id).ok()?.game, e.side)));
        let mut games = Vec::new();
        for (game, side) in opened.take(GAMES_FOR_MISTAKES) {
            let is_own = |player: &Player| side.is_none_or(|side| side == *player);
            let sides = Player::BOTH.into_iter().filter(is_own);
            games.extend(sides.map(|side| (game.clone(), side)));
        }
        if games.is_empty() {
            return Err(bad_input(format_args!(
                "the history has no finished game of {variant} to draw mistakes from: play one first"
            )));
        }
        Ok(Training::from_mistakes(games, rating).without_solved(&attempts))
    }

    /// The file of a game.
    pub fn path(&self, id: &GameId) -> Result<PathBuf> {
        let found = match id.to_string().as_str() {
            LAST_GAME_ID => self.folder.find(LAST_GAME),
            name => self
                .folder
                .find(Path::new(GAMES).join(format!("{name}.json"))),
        };
        found.ok_or_else(|| bad_input(format_args!("the history has no game {id}")))
    }

    /// Opens a game.
    pub fn open(&self, id: &GameId) -> Result<Save> {
        saves::load(&self.path(id)?)
    }

    /// Opens a game for a review or an analysis. That is help, so an unfinished game stops being
    /// rated.
    pub fn open_for_study(&self, id: &GameId) -> Result<Save> {
        let _lock = self.lock();
        let mut save = self.open(id)?;
        if save.details.rated && matches!(state::status(&save), Status::Next(_)) {
            save.details.rated = false;
            saves::store(&self.path(id)?, &save)?;
        }
        Ok(save)
    }

    /// Deletes a game. The ratings are worked out without it from then on.
    pub fn delete(&self, id: &GameId) -> Result<()> {
        let file = self.path(id)?;
        fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))
    }

    /// Adds a game, dated now.
    pub fn add(&self, save: &Save) -> Result<GameId> {
        let (now, random) = (Timestamp::now(), RandomState::new().hash_one(()) >> 24);
        let id = format!("{}-{random:010x}", now.strftime("%Y%m%d-%H%M%S"));
        let id = id.parse()?;
        self.put(&id, save).map(|()| id)
    }

    /// Adds a game under a name that no other game can have.
    pub(crate) fn put(&self, id: &GameId, save: &Save) -> Result<()> {
        let file = self.folder.make(GAMES)?.join(format!("{id}.json"));
        saves::store(&file, &dated(save)?)
    }

    /// Replaces a game that still stands as `before`, and gives its name from then on. If another
    /// copy of the program has changed or deleted it, nothing is written and there is no name.
    pub(crate) fn update(&self, id: &GameId, before: &Save, now: &Save) -> Result<Option<GameId>> {
        let _lock = self.lock()?;
        if !self.open(id).is_ok_and(|found| undated(found) == *before) {
            return Ok(None);
        }
        if id.to_string() == LAST_GAME_ID {
            let moved = self.add(now)?;
            return self.delete(id).map(|()| Some(moved));
        }
        saves::store(&self.path(id)?, &dated(now)?)?;
        Ok(Some(id.clone()))
    }

    /// Keeps other copies of the program from changing a game until the file is dropped.
    fn lock(&self) -> Result<File> {
        let path = self.folder.make(GAMES)?.join(".lock");
        let locked = File::create(&path).and_then(|file| file.lock().map(|()| file));
        locked.with_context(|| format!("cannot lock {}", path.display()))
    }

    /// The name and the path of each game's file.
    fn files(&self) -> Result<Vec<(String, PathBuf)>> {
        let last = self.folder.find(LAST_GAME);
        let mut files = Vec::from_iter(last.map(|file| (LAST_GAME_ID.to_owned(), file)));
        let Some(folder) = self.folder.find(GAMES) else {
            return Ok(files);
        };
        let unreadable = || format!("cannot read {}", folder.display());
        for found in fs::read_dir(&folder).with_context(unreadable)? {
            let found = found.with_context(unreadable)?;
            // A hidden file is the lock, or a save that is still being written.
            let name = found.file_name().to_string_lossy().into_owned();
            if let Some(name) = name.strip_suffix(".json").filter(|n| !n.starts_with('.')) {
                files.push((name.to_owned(), found.path()));
            }
        }
        files.sort();
        Ok(files)
    }
}

/// A save without its date, so that two can be compared by their plays.
pub(crate) fn undated(mut save: Save) -> Save {
    save.details.date = None;
    save
}

fn dated(save: &Save) -> Result<Save> {
    let mut save = save.clone();
    save.details.date = Some(Timestamp::now().round(Unit::Millisecond)?.to_string());
    Ok(save)
}

/// Reads the files on every core, because each save is checked by replaying it.
fn read_all(files: &[(String, PathBuf)]) -> Vec<Result<Entry>> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let share = files.len().div_ceil(cores).max(FILES_PER_THREAD);
    let read = |files: &[(String, PathBuf)]| -> Vec<Result<Entry>> {
        files.iter().map(|(name, file)| entry(name, file)).collect()
    };
    thread::scope(|scope| {
        let shares = files.chunks(share);
        let threads: Vec<_> = shares.map(|s| scope.spawn(move || read(s))).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .flat_map(|read| read.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

fn entry(name: &str, file: &Path) -> Result<Entry> {
    let refusal = || format!("cannot load {}", file.display());
    let id = name.parse::<GameId>().with_context(refusal)?;
    let about = fs::metadata(file).with_context(refusal)?;
    ensure!(about.is_file(), "{}: it is not a plain file", refusal());
    let save = saves::load(file)?;
    // A save that the user copied in, or that the first release wrote, has no date of its own.
    let date = match &save.details.date {
        Some(date) => date.parse::<Timestamp>().with_context(refusal)?,
        None => Timestamp::try_from(about.modified()?).with_context(refusal)?,
    };
    Ok(Entry::new(id, date, &save))
}
