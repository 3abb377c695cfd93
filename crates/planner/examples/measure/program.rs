//! Runs `gridwright safepath`, and measures it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Result;

/// The program, and a folder for the files that it is given.
pub struct Program {
    path: String,
    folder: PathBuf,
}

/// One query in a process of its own.
pub struct Single {
    pub seconds: f64,
    /// The peak resident memory. It is known only on Linux, and is otherwise 0.
    pub megabytes: u64,
    /// The cost, or the status.
    pub answer: String,
}

impl Program {
    pub fn new(path: &str) -> Result<Self> {
        let folder =
            std::env::temp_dir().join(format!("gridwright-measure-{}", std::process::id()));
        fs::create_dir(&folder)?;
        Ok(Self {
            path: path.into(),
            folder,
        })
    }

    /// Writes a file, and gives its path.
    pub fn file(&self, name: &str, contents: &str) -> Result<String> {
        let path = self.folder.join(name);
        fs::write(&path, contents)?;
        Ok(path.display().to_string())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("safepath").args(arguments);
        command
    }

    pub fn output(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8(self.command(arguments).output()?.stdout)?)
    }

    /// The least wall time of three runs, whose output is thrown away.
    pub fn seconds(&self, arguments: &[&str]) -> Result<f64> {
        (0..3).try_fold(f64::INFINITY, |least, _| {
            let began = Instant::now();
            let status = self
                .command(arguments)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .status()?;
            status
                .success()
                .then(|| least.min(began.elapsed().as_secs_f64()))
                .ok_or("the program failed".into())
        })
    }

    /// The peak resident memory of a run that takes a while.
    pub fn megabytes(&self, arguments: &[&str]) -> Result<u64> {
        let (mut child, mut peak) = (self.command(arguments).stdout(Stdio::null()).spawn()?, 0);
        while child.try_wait()?.is_none() {
            peak = peak_megabytes(child.id())?.max(peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(peak)
    }

    /// Asks a batch one query, and looks at its memory while it waits for another.
    pub fn single(&self, flag: &str, file: &str, query: &str) -> Result<Single> {
        let began = Instant::now();
        let mut command = self.command(&["batch", "--threads", "1", flag, file]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        writeln!(child.stdin.as_mut().ok_or("no pipe")?, "{query}")?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().ok_or("no pipe")?).read_line(&mut line)?;
        let megabytes = peak_megabytes(child.id())?;
        child.wait()?;
        Ok(Single {
            seconds: began.elapsed().as_secs_f64(),
            megabytes,
            answer: line.split_whitespace().next().ok_or("no answer")?.into(),
        })
    }
}

pub fn peak_megabytes(process: u32) -> Result<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.map_or(Ok(0), str::parse::<u64>)? * 1024 / 1_000_000)
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
