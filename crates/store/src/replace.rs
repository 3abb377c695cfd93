//! The one rule for writing to a file that the user named.
//!
//! Without the user's consent, a file is replaced only by one of its own kind. A save is replaced
//! only by the game that was loaded from it, or by one that keeps all of its plays.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_app::game::main_line;
use gridwright_app::history::SAVE_LIMIT;
use gridwright_app::text::printable;
use gridwright_rules::Save;

use crate::read::read_file;
use crate::worlds::load_scene;
use crate::write::{OwnFiles, check_writable, write_file};

/// A picture or a man page shows what it is within this many bytes.
const HEADER_BYTES: u64 = 512;

/// A kind of file that Gridwright writes for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A saved game or analysis.
    Save,
    /// A Safepath world.
    World,
    /// An SVG picture.
    Svg,
    /// A whole history. It replaces nothing, since another one may hold other games.
    History,
    /// A PNG picture.
    Png,
    /// A man page.
    ManPage,
}

impl FileKind {
    fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved game",
            Self::World => "a world file",
            Self::History => "empty",
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::ManPage => "a man page",
        }
    }

    fn is_kind_of(self, path: &Path) -> bool {
        let header = || {
            let mut bytes = Vec::new();
            let _ = File::open(path).and_then(|f| f.take(HEADER_BYTES).read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let is_svg = |text: &str| {
            text.starts_with("<svg") || text.starts_with("<?xml") && text.contains("<svg")
        };
        match self {
            Self::Save => read_save(path).is_some(),
            Self::World => load_scene(path).is_ok(),
            Self::History => false,
            Self::Svg => is_svg(&header()),
            Self::Png => header().starts_with("\u{fffd}PNG\r\n"),
            Self::ManPage => header().lines().any(|line| line.starts_with(".TH ")),
        }
    }
}

/// A file was left as it was, because replacing it would have destroyed something.
#[derive(Debug, thiserror::Error)]
#[error("{0}, so it was not replaced")]
pub struct NotReplaced(String);

/// A file that the user named for some output.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: FileKind,
    /// The file as the user agreed to replace it, or as this program last wrote it.
    own: OwnFiles,
    force: bool,
}

impl OutputFile {
    /// A file for output of this kind. With `force`, whatever it holds may be replaced.
    pub fn new(path: &Path, kind: FileKind, force: bool) -> Self {
        Self {
            path: path.to_owned(),
            kind,
            own: OwnFiles::default(),
            force,
        }
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file holds anything that the user has not agreed to replace.
    pub fn is_occupied(&self) -> bool {
        !self.force && self.own.would_replace(&self.path)
    }

    /// Lets the file be replaced as it is now: the user agreed, or the work was loaded from it.
    pub fn allow(&mut self) {
        self.own.add(&self.path);
    }

    /// Refuses a file that cannot be written or is of another kind, before there is work to lose.
    pub fn check(&self) -> Result<()> {
        check_writable(&self.path)?;
        self.check_kind()
    }

    /// Replaces the file in one step, unless the rule forbids it.
    pub fn write(&mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        if self.kind == FileKind::Save && self.is_occupied() {
            let old = read_save(&self.path).ok_or_else(|| self.wrong_kind())?;
            let new = Save::parse(str::from_utf8(contents.as_ref())?)?;
            let cause = "holds plays that this game does not have";
            ensure!(continues(&new, &old), self.refusal(cause));
        } else {
            self.check_kind()?;
        }
        write_file(&self.path, contents)?;
        self.allow();
        Ok(())
    }

    fn check_kind(&self) -> Result<()> {
        let fits = !self.is_occupied() || self.kind.is_kind_of(&self.path);
        ensure!(fits, self.wrong_kind());
        Ok(())
    }

    fn wrong_kind(&self) -> NotReplaced {
        self.refusal(&format!("is not {}", self.kind.name()))
    }

    fn refusal(&self, cause: &str) -> NotReplaced {
        NotReplaced(format!("{} {cause}", printable(self.path.display())))
    }
}

fn read_save(path: &Path) -> Option<Save> {
    Save::parse(&read_file(path, SAVE_LIMIT).ok()?).ok()
}

/// Whether every line of play in `old` is the beginning of one in `new`.
fn continues(new: &Save, old: &Save) -> bool {
    let lines = |save: &Save| [vec![main_line(&save.game)], save.variations.clone()].concat();
    let kept = lines(new);
    new.game.start() == old.game.start()
        && (lines(old).iter()).all(|line| kept.iter().any(|longer| longer.starts_with(line)))
}
