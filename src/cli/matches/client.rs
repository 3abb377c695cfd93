//! The runner's side of UGI: it asks another program for its plays.

use std::time::{Duration, Instant};

use gridwright_app::notation;
use gridwright_rules::{Game, Play};

use super::program::{Fault, Program};

/// How long a program has to answer `ugi` and `isready`. An interpreter can be slow to start.
const TIME_TO_GET_READY: Duration = Duration::from_secs(10);
/// How much longer than its time a program has to answer `go`.
const GRACE: Duration = Duration::from_secs(1);

/// Another program that speaks UGI.
pub struct Client(Program);

impl Client {
    /// Opens the conversation.
    pub fn connect(program: Program) -> Result<Self, Fault> {
        let mut client = Self(program);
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

/// The line that sets up a game for another program.
fn position_line(game: &Game) -> String {
    let mut line = match game.starts_empty() {
        true => "position startpos".to_owned(),
        false => format!("position fen {}", notation::board(game.start())),
    };
    if !game.turns().is_empty() {
        line += " moves";
        line.extend(game.turns().iter().map(|turn| format!(" {}", turn.play)));
    }
    line
}
