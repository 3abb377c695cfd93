//! Runs the real program on a pseudo-terminal, and reads its screen.
#![allow(dead_code, reason = "each user takes a part of this")]

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(120);

/// The program on a terminal of 80×24, with a folder as its home.
pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// Every byte that the program wrote.
    pub written: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    pub fn start(program: &str, home: &Path, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split_whitespace());
        command.cwd(home);
        command.env_clear();
        command.env("HOME", home);
        command.env("TERM", "xterm-256color");
        for (name, value) in variables {
            command.env(name, value);
        }
        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            // A read that races with the program's exit can report the end before the last bytes.
            // Nothing is written after that, so the second end is the true one.
            for _ in 0..2 {
                while let Ok(count @ 1..) = reader.read(&mut chunk) {
                    let _ = sender.send(chunk[..count].to_vec());
                }
            }
        });
        Self {
            child,
            parser: vt100::Parser::new(24, 80, 0),
            written: Vec::new(),
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
        }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.bytes(keys.as_bytes())
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.keyboard.write_all(bytes).unwrap();
        self
    }

    /// Sends the signal with this name, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let order = format!("kill -{name} {}", self.child.process_id().unwrap());
        let sent = std::process::Command::new("sh")
            .args(["-c", &order])
            .status();
        assert!(sent.unwrap().success());
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        self.master.resize(size).unwrap();
        self
    }

    /// Takes the next output, and gives whether any came in time.
    pub fn read(&mut self, patience: Duration) -> bool {
        let chunk = self.output.recv_timeout(patience).unwrap_or_default();
        self.parser.process(&chunk);
        self.written.extend(&chunk);
        !chunk.is_empty()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(text) {
            let more = self.read(PATIENCE);
            assert!(more, "no {text} in\n{}", self.parser.screen().contents());
        }
        self
    }

    /// Waits until the last line is an empty prompt.
    #[track_caller]
    pub fn wait_for_prompt(&mut self) -> &mut Self {
        while !self.parser.screen().contents().trim_end().ends_with("\n>") {
            assert!(self.read(PATIENCE), "{}", self.parser.screen().contents());
        }
        self
    }

    /// Waits for a question at the prompts, and answers it.
    #[track_caller]
    pub fn answer(&mut self, question: &str, answer: &str) -> &mut Self {
        self.wait_for(&format!("{question}\n> "));
        self.parser.process(b"\x1b[2J\x1b[H");
        self.keys(answer).keys("\r")
    }

    /// Checks that the terminal is as a shell needs it.
    #[cfg(unix)]
    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert!(!screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(
            modes.contains("ICANON") && modes.contains("ECHO"),
            "{modes}"
        );
    }

    /// Waits for the program to end, and gives its status.
    pub fn status(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
