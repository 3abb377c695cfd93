//! The terminal behind the prompts: line editing, pasted lines and signals.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use gridwright_app::text::printable;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::output::say;

const PROMPT: &str = "> ";

/// Whether Ctrl-C has been pressed during the work in hand. It is also set while there is no such
/// work, because a Ctrl-C that finds it set ends the process.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// A terminal that a person types answers on.
pub struct Keyboard {
    editor: DefaultEditor,
    /// The lines of a paste that no question has taken yet.
    pasted: VecDeque<String>,
}

impl Keyboard {
    /// Takes the terminal, and sees to it that a signal leaves it as it was found.
    pub fn open() -> Result<Self> {
        watch_signals()?;
        Ok(Self {
            editor: DefaultEditor::new()?,
            pasted: VecDeque::new(),
        })
    }

    /// The next line, unless the user has pressed Ctrl-C or Ctrl-D.
    pub fn read_line(&mut self) -> Result<Option<String>> {
        if let Some(line) = self.pasted.pop_front() {
            say(format_args!("{PROMPT}{}", printable(&line)))?;
            return Ok(Some(line));
        }
        loop {
            match self.editor.readline(PROMPT) {
                Ok(text) => {
                    self.pasted.extend(text.lines().map(str::to_owned));
                    let line = self.pasted.pop_front().unwrap_or_default();
                    self.editor.add_history_entry(&line)?;
                    return Ok(Some(line));
                }
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    say("That was not UTF-8 text, so none of it was taken. Type it again.")?;
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Does `work` with a flag that Ctrl-C sets. A second Ctrl-C ends the process.
    pub fn interruptibly<T>(&mut self, work: impl FnOnce(&AtomicBool) -> T) -> Option<T> {
        INTERRUPTED.store(false, SeqCst);
        let result = without_echo(|| work(&INTERRUPTED));
        if INTERRUPTED.swap(true, SeqCst) {
            // The terminal drops what was typed ahead of a Ctrl-C, so the paste goes too.
            self.pasted.clear();
            return None;
        }
        Some(result)
    }
}

/// Does `work` while the terminal shows nothing that is typed. An echoed Enter or `^C` would move
/// the cursor off a spinner's line, which then could not be cleared.
#[cfg(unix)]
fn without_echo<T>(work: impl FnOnce() -> T) -> T {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let terminal = std::io::stdin();
    let Ok(modes) = tcgetattr(&terminal) else {
        return work();
    };
    let mut silent = modes.clone();
    silent.local_modes.remove(LocalModes::ECHO);
    let _ = tcsetattr(&terminal, OptionalActions::Now, &silent);
    let result = work();
    let _ = tcsetattr(&terminal, OptionalActions::Now, &modes);
    result
}

/// Elsewhere a console echoes only while it is being read.
#[cfg(not(unix))]
fn without_echo<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Passes Ctrl-C to the work in hand. Any other signal to end restores the terminal's modes, which
/// the line editor changes while it reads, and then takes its usual course.
#[cfg(unix)]
fn watch_signals() -> Result<()> {
    use std::io::{self, Write};

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l\n";
    let modes = tcgetattr(io::stdin())?;
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if signal != SIGINT || INTERRUPTED.swap(true, SeqCst) {
                // A terminal that has gone needs no restoring, so errors are ignored.
                let _ = io::stdout().write_all(BRACKETED_PASTE_OFF);
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// Passes Ctrl-C to the work in hand. If there is none, it ends the process.
#[cfg(not(unix))]
fn watch_signals() -> Result<()> {
    use signal_hook::consts::SIGINT;
    use signal_hook::flag;

    flag::register_conditional_shutdown(SIGINT, 128 + SIGINT, Arc::clone(&INTERRUPTED))?;
    flag::register(SIGINT, Arc::clone(&INTERRUPTED))?;
    Ok(())
}
