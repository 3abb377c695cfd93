//! The folder where a user's games and worlds are kept between runs.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;
use gridwright_app::storage::{Lock, Stat, Storage};

use crate::read::{MB, read_bytes};
use crate::write::write_file;

/// No stored file is larger than the largest world.
const FILE_LIMIT: u64 = 200 * MB;
/// A thread is worth starting for this many files.
const FILES_PER_THREAD: usize = 256;

/// The user's state folder, if the system has one for them. It is made when first written to.
#[derive(Clone, Debug)]
pub struct StateFolder(Option<PathBuf>);

impl StateFolder {
    /// The folder that the system names, such as `~/.local/state/gridwright`.
    pub fn of_user() -> Self {
        let dirs = ProjectDirs::from("", "", "gridwright");
        Self(dirs.map(|dirs| dirs.state_dir().unwrap_or(dirs.data_local_dir()).to_owned()))
    }

    /// A state folder at a path of the caller's choice.
    pub fn at(folder: &Path) -> Self {
        Self(Some(folder.to_owned()))
    }

    /// The path of a key that exists, and what is there.
    fn existing(&self, key: &str) -> Option<(PathBuf, Metadata)> {
        let path = self.0.as_ref().filter(|_| stays_inside(key))?.join(key);
        path.metadata().ok().map(|about| (path, about))
    }

    /// The path of a key that is about to be written, in a folder that now exists and that only the
    /// user can open.
    fn prepare(&self, key: &str) -> Result<PathBuf> {
        ensure!(stays_inside(key), "{key} is not in the state folder");
        let top = self.0.as_ref().context("there is no home folder")?;
        let (folder, name) = key.rsplit_once('/').unwrap_or(("", key));
        let folder = top.join(folder);
        fs::create_dir_all(&folder)
            .and_then(|()| make_private(top))
            .with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder.join(name))
    }

    fn open_to_append(&self, key: &str) -> Result<File> {
        let path = self.prepare(key)?;
        let open = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path);
        open.and_then(|file| make_private(&path).map(|()| file))
            .with_context(|| self.cannot("write", key))
    }

    fn cannot(&self, verb: &str, key: &str) -> String {
        format!("cannot {verb} {}", self.locate(key))
    }
}

pub(crate) fn stat(about: Metadata) -> Option<Stat> {
    let (size, modified) = (about.len(), about.modified().ok()?.try_into().ok()?);
    Some(Stat { size, modified })
}

fn stays_inside(key: &str) -> bool {
    let mut parts = Path::new(key).components();
    !key.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)))
}

impl Storage for StateFolder {
    fn read(&self, key: &str) -> Result<Option<String>> {
        let Some((path, about)) = self.existing(key) else {
            return Ok(None);
        };
        // A named pipe would never end.
        ensure!(about.is_file(), "{} is not a plain file", path.display());
        // A full disk can cut a log in the middle of a character, which must cost only that line.
        let bytes = read_bytes(&path, FILE_LIMIT)?;
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    fn write(&self, key: &str, text: &str) -> Result<()> {
        let path = self.prepare(key)?;
        write_file(&path, text)?;
        make_private(&path).with_context(|| self.cannot("protect", key))
    }

    fn append(&self, key: &str, line: &str) -> Result<()> {
        let file = self.open_to_append(key)?;
        append_line(file, line).with_context(|| self.cannot("write", key))
    }

    fn remove(&self, key: &str) -> Result<()> {
        let removed = match self.existing(key) {
            Some((path, about)) if about.is_dir() => fs::remove_dir_all(path),
            Some((path, _)) => fs::remove_file(path),
            None => Ok(()),
        };
        match removed {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            other => other.with_context(|| self.cannot("delete", key)),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let Some((path, _)) = self.existing(folder) else {
            return Ok(Vec::new());
        };
        let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().display().to_string());
        let names = fs::read_dir(path).and_then(|entries| entries.map(name).collect());
        let mut names: Vec<String> = names.with_context(|| self.cannot("read", folder))?;
        // A hidden file is a lock, or a file that is still being written.
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    fn stat(&self, key: &str) -> Option<Stat> {
        stat(self.existing(key)?.1)
    }

    fn lock(&self, key: &str) -> Result<Lock> {
        let file = self.open_to_append(key)?;
        file.lock().with_context(|| self.cannot("lock", key))?;
        Ok(Box::new(file))
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        let file = self.open_to_append(key)?;
        // A file system without locks is taken to have no other user.
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_held).then(|| Box::new(file) as Lock))
    }

    fn locate(&self, key: &str) -> String {
        let top = self.0.clone().unwrap_or_default();
        let path = key.split('/').fold(top, |path, part| path.join(part));
        path.display().to_string()
    }

    fn read_many(&self, count: usize, read: &(dyn Fn(usize) + Sync)) {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = cores.min(count.div_ceil(FILES_PER_THREAD)).max(1);
        let share = |first: usize| (first..count).step_by(threads).for_each(read);
        thread::scope(|scope| {
            for first in 1..threads {
                scope.spawn(move || share(first));
            }
            share(0);
        });
    }
}

fn append_line(mut file: File, line: &str) -> io::Result<()> {
    file.lock()?;
    // A kill can leave half a line, which must not swallow this one.
    let (length, mut last) = (file.metadata()?.len(), *b"\n");
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let gap = if last == *b"\n" { "" } else { "\n" };
    let written = file.write_all(format!("{gap}{line}\n").as_bytes());
    // A line that is reported as refused must not count after a restart.
    let take_back = |_: &io::Error| drop(file.set_len(length));
    written
        .and_then(|()| file.sync_data())
        .inspect_err(take_back)
}

#[cfg(unix)]
fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    match mode & 0o077 {
        0 => Ok(()),
        _ => fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)),
    }
}

#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
