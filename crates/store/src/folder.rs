//! The folder where a user's games and worlds are kept between runs.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;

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

    /// The path of a file or subfolder in it, if that exists. Nothing is made.
    pub fn find(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(name)).filter(|path| path.exists())
    }

    /// Makes a subfolder, or just the folder for `""`, which only the user can open.
    pub fn make(&self, subfolder: &str) -> Result<PathBuf> {
        let top = self.0.as_ref().context("there is no home folder")?;
        let folder = top.join(subfolder);
        fs::create_dir_all(&folder)
            .and_then(|()| make_private(top))
            .with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder)
    }
}

#[cfg(unix)]
fn make_private(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(folder)?.permissions().mode();
    match mode & 0o077 {
        0 => Ok(()),
        _ => fs::set_permissions(folder, fs::Permissions::from_mode(mode & 0o700)),
    }
}

#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn only_the_user_can_open_it() {
        let home = tempfile::tempdir().unwrap();
        let top = home.path().join("state/gridwright");
        let folder = StateFolder::at(&top);
        assert_eq!(folder.find("games"), None);
        assert_eq!(folder.make("games").ok(), folder.find("games"));
        assert_eq!(top.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}
