//! Writes files so that a failure never leaves half of one, and tells which hold other work.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::STANDARD_STREAM;

/// As many links in a row as Linux follows.
const LINK_LIMIT: usize = 40;

/// What a path for output stands for.
enum Destination {
    StandardOutput,
    StandardError,
    /// A device, a named pipe or an open descriptor, which is written in place.
    Stream,
    /// A plain file, which need not exist yet. No link leads on from this path.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        if path.as_os_str() == STANDARD_STREAM {
            return Ok(Self::StandardOutput);
        }
        let text = path.to_string_lossy();
        let name = text.rsplit(is_separator).next().unwrap_or_default();
        ensure!(
            !matches!(name, "" | "." | "..") && !path.is_dir(),
            "it names a folder, not a plain file"
        );
        // A rename replaces whatever has the name, so links are followed first, even dangling ones.
        let mut target = path.to_owned();
        for _ in 0..LINK_LIMIT {
            let folder = target.parent().unwrap_or(Path::new(""));
            if same_file(folder, Path::new("/dev/fd")) {
                return Ok(match target.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            match fs::read_link(&target) {
                Ok(next) => target = folder.join(next),
                Err(_) if target.exists() && !target.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(target)),
            }
        }
        bail!("its links go round in a circle")
    }
}

/// Replaces a file in one step: after a kill or on a full disk, the old one is whole.
///
/// `-` is standard output. Devices and pipes are written in place.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a file that could not be written, before there is any work to lose.
pub fn check_writable(path: &Path) -> Result<()> {
    let check = || match Destination::of(path)? {
        Destination::File(file) => anyhow::Ok(begin(&file)?.discard()?),
        _ => Ok(()),
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether each write to this path adds to the last, as on standard output, and replaces nothing.
pub fn is_stream(path: &Path) -> bool {
    Destination::of(path).is_ok_and(|place| !matches!(place, Destination::File(_)))
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let send = |stream: &mut dyn Write| stream.write_all(contents).and_then(|()| stream.flush());
    match Destination::of(path)? {
        Destination::StandardOutput => send(&mut io::stdout())?,
        Destination::StandardError => send(&mut io::stderr())?,
        Destination::Stream => send(&mut File::options().append(true).open(path)?)?,
        Destination::File(target) => {
            let mut file = begin(&target)?;
            send(&mut file)?;
            file.commit()?;
        }
    }
    Ok(())
}

fn begin(file: &Path) -> Result<AtomicWriteFile> {
    if let Ok(existing) = fs::metadata(file) {
        ensure!(!existing.permissions().readonly(), "it is read-only");
        // Renaming needs only write permission on the folder, so check the file's too.
        File::options().write(true).open(file)?;
    }
    Ok(AtomicWriteFile::open(file)?)
}

/// Whether two paths lead to one existing file, by whatever links.
pub fn same_file(first: &Path, second: &Path) -> bool {
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let about = fs::metadata(path).ok()?;
    Some((about.dev(), about.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// The files that one game or world was loaded from or saved to, which it may replace unasked.
///
/// A file stops being its own when anything else changes it.
#[derive(Clone, Debug, Default)]
pub struct OwnFiles(Vec<Version>);

/// A file as it was at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Version {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok().filter(Metadata::is_file)?;
        Some(Self {
            path: fs::canonicalize(path).ok()?,
            length: about.len(),
            modified: about.modified().ok(),
        })
    }
}

impl OwnFiles {
    /// Records a file that the work was just saved to. Call it after every save.
    pub fn add(&mut self, path: &Path) {
        if let Some(version) = Version::of(path) {
            self.0.retain(|earlier| earlier.path != version.path);
            self.0.push(version);
        }
    }

    /// Whether saving here would replace other work.
    pub fn would_replace(&self, path: &Path) -> bool {
        !is_stream(path)
            && Version::of(path).is_some_and(|now| now.length > 0 && !self.0.contains(&now))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_dangling_link_stays_a_link_to_an_ordinary_file() {
        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (folder.path().join("link"), folder.path().join("real"));
        symlink("real", &link).unwrap();
        write_file(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o111, 0);
    }

    #[test]
    fn a_name_that_ends_like_a_folder_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "old").unwrap();
        symlink("circle", folder.path().join("circle")).unwrap();
        for name in ["old/", "old/.", "new/", "circle"] {
            assert!(write_file(&folder.path().join(name), "new").is_err());
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
    }

    #[test]
    fn a_file_is_ones_own_until_something_else_changes_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game");
        let mut own = OwnFiles::default();
        assert!(!own.would_replace(&file) && !own.would_replace(Path::new("/dev/null")));
        write_file(&file, "mine").unwrap();
        assert!(own.would_replace(&file));
        own.add(&file);
        assert!(!own.would_replace(&folder.path().join("./game")));
        write_file(&file, "another's").unwrap();
        assert!(own.would_replace(&file));
    }
}
