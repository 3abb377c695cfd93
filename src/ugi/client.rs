//! The runner's side of the protocol: it asks another program for its plays.

use std::time::{Duration, Instant};

use gridwright_app::notation;
use gridwright_rules::{Game, Play};

use super::request::position_line;

/// How long a program has to answer `ugi` and `isready`. An interpreter can be slow to start.
const TIME_TO_GET_READY: Duration = Duration::from_secs(10);
/// How much longer than its time a program has to answer `go`.
const GRACE: Duration = Duration::from_secs(1);

/// A conversation with another program, one line at a time.
pub trait Link {
    /// Sends a line, without waiting for the program to read it.
    fn send(&mut self, line: &str);

    /// The program's next line, or `None` if `deadline` comes first.
    fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Fault>;
}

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

/// Another program that speaks UGI.
#[derive(Debug)]
pub struct Client<L>(L);

impl<L: Link> Client<L> {
    /// Opens the conversation.
    pub fn connect(link: L) -> Result<Self, Fault> {
        let mut client = Self(link);
        client.ask("ugi", "ugiok", TIME_TO_GET_READY)?;
        client.ask("isready", "readyok", TIME_TO_GET_READY)?;
        Ok(client)
    }

    /// Announces a new game, and waits until the program is ready for it.
    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.0.send("uginewgame");
        self.ask("isready", "readyok", TIME_TO_GET_READY).map(drop)
    }

    /// The legal play that the program makes in `time`.
    pub fn play(&mut self, game: &Game, time: Duration) -> Result<Play, Fault> {
        self.0.send(&position_line(game));
        let go = format!("go movetime {}", time.as_millis());
        let text = self.ask(&go, "bestmove", time + GRACE)?;
        let legal = |play: Play| Ok(game.position().after(play).map(|_| play)?);
        let play = notation::play(game.rules(), &text).and_then(legal);
        play.map_err(|cause| Fault::IllegalPlay(text, cause.to_string()))
    }

    /// Sends a line, and skips lines until one starts with `reply`. It gives that line's next word.
    fn ask(&mut self, line: &str, reply: &'static str, time: Duration) -> Result<String, Fault> {
        let deadline = Instant::now() + time;
        self.0.send(line);
        while let Some(line) = self.0.receive(deadline)? {
            let mut words = line.split_whitespace();
            if words.next() == Some(reply) {
                return Ok(words.next().unwrap_or_default().to_owned());
            }
            if Instant::now() > deadline {
                break;
            }
        }
        Err(Fault::Late(reply, time))
    }
}
