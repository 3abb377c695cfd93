//! Runs the real program, in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridwright");

/// What a run printed, and its status.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    /// Standard output as JSON, of a run that must have succeeded.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks for status 2 and a message that holds `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{self:#?}");
    }
}

/// An empty folder in which the program runs.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs with `arguments` split as a shell would, and `input` on standard input.
    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let output = assert_cmd::Command::new(PROGRAM)
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env_remove("XDG_STATE_HOME")
            .env_remove("CLICOLOR_FORCE")
            .timeout(Duration::from_secs(300))
            .write_stdin(input)
            .output()
            .unwrap();
        Run {
            status: output.status.code().expect("the program was killed"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Runs in a new empty folder.
pub fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Folder::new().run(arguments, input)
}
