//! Another program as a child process, which never outlives the match.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_store::read::Lines;

/// How long a program has to end by itself after `quit`.
const TIME_TO_QUIT: Duration = Duration::from_millis(300);
/// How many of its lines may wait to be read. After that the program waits too.
const BACKLOG: usize = 64;

/// Why a program loses a game that is not over. It is shown after the program's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It ended, or its output cannot be read, for this cause.
    #[error("crashed: {0}")]
    Crash(String),
    /// It did not send this word within this time.
    #[error("missed its deadline: it sent no {0} within {ms} ms", ms = .1.as_millis())]
    Late(&'static str, Duration),
    /// Its play, with this text, is malformed or illegal for this cause.
    #[error("made an illegal play, '{0:.40}': {1}")]
    IllegalPlay(String, String),
}

/// A running program. A thread serves each of its pipes, so it can never block the match.
pub struct Program {
    child: Child,
    input: Sender<String>,
    output: Receiver<Result<String>>,
}

impl Program {
    /// Runs a command, which is split into words as a shell would split it.
    pub fn start(command: &str) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| {
            bad_input(format_args!("cannot run 'cmd:{command}': {cause}"))
        };
        let words =
            split(command, cfg!(windows)).ok_or_else(|| refuse(&"a quote is not closed"))?;
        let (name, arguments) = words
            .split_first()
            .ok_or_else(|| refuse(&"the command is empty"))?;
        let mut process = Command::new(name);
        process
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = group::spawn(&mut process).map_err(|cause| refuse(&cause))?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");

        let (input, to_write) = mpsc::channel::<String>();
        let (lines_read, output) = mpsc::sync_channel(BACKLOG);
        let program = Self {
            child,
            input,
            output,
        };
        thread::Builder::new().spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        })?;
        thread::Builder::new()
            .spawn(move || Lines::new(stdout).all(|line| lines_read.send(line).is_ok()))?;
        Ok(program)
    }

    /// Sends a line, without waiting for the program to read it.
    pub fn send(&self, line: &str) {
        // If it has stopped reading, its missing answer will show that.
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The program's next line, or `None` if `deadline` comes first.
    pub fn receive(&self, deadline: Instant) -> Result<Option<String>, Fault> {
        let time = deadline.saturating_duration_since(Instant::now());
        let cause = match self.output.recv_timeout(time) {
            Ok(Ok(line)) => return Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Ok(Err(cause)) => cause.to_string(),
            Err(_) => "it ended, or closed its output, without an answer".to_owned(),
        };
        Err(Fault::Crash(cause))
    }
}

/// The words of a command. On Windows a backslash separates folders, and escapes nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No argument can hold a NUL, so that stands in for the backslash meanwhile.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl Drop for Program {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + TIME_TO_QUIT;
        while Instant::now() < deadline && matches!(self.receive(deadline), Ok(Some(_))) {}
        group::kill(&mut self.child);
        let _ = self.child.wait();
    }
}

/// Each program leads a process group, so that whatever it starts is killed with it. A terminal's
/// Ctrl-C then no longer reaches it, so a signal that ends this process kills the groups first.
#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    /// The groups that are running. There is no list until the signals are watched.
    static RUNNING: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

    fn running() -> MutexGuard<'static, Option<Vec<Pid>>> {
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let mut running = running();
        if running.is_none() {
            watch_signals()?;
        }
        let groups = running.get_or_insert_default();
        let child = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Call it before the child is waited for, while no other process can have its id.
    pub fn kill(child: &mut Child) {
        let group = Pid::from_child(child);
        let _ = kill_process_group(group, Signal::KILL);
        // The program itself may have left the group.
        let _ = child.kill();
        running()
            .get_or_insert_default()
            .retain(|&other| other != group);
    }

    fn watch_signals() -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        std::thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                // The lock is held to the end, so that no further program is started.
                let running = running();
                for &group in running.iter().flatten() {
                    let _ = kill_process_group(group, Signal::KILL);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }
}

#[cfg(not(unix))]
mod group {
    use std::io;
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) {
        let _ = child.kill();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = super::split(
            r#""C:\Program Files\py.exe" bots\new.py '\\host\a b'"#,
            true,
        );
        let wanted = [r"C:\Program Files\py.exe", r"bots\new.py", r"\\host\a b"];
        assert_eq!(words.unwrap(), wanted);
    }
}
