//! Our engine's side of the protocol.
//!
//! One thread reads lines, one searches, and the caller's thread answers. So `isready` and `stop`
//! are heard during a search. A command that would disturb the search waits for its end.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use gridwright_app::notation::Reader;
use gridwright_app::text::printable;
use gridwright_engine::{Choice, Effort, Engine, Value};
use gridwright_rules::{Game, Level, Play, Player, Status};

use super::go::Go;
use super::request::{MOST_MEMORY, MOST_THREADS, Query, Request, Setting};

const USUAL_MEGABYTES: usize = 64;
/// How many events may wait to be answered before their senders wait too.
const BACKLOG: usize = 256;

/// How the engine starts. A client may change all but the reader with `setoption`.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The rules, as a reader of positions.
    pub reader: Reader,
    /// How well it plays.
    pub level: Level,
    /// Its threads, and its time for a `go` without limits.
    pub effort: Effort,
    /// What chooses among equal plays.
    pub seed: u64,
    /// Whether the user chose the seed. If not, it changes with every new game.
    pub keeps_seed: bool,
}

enum Event {
    Line(String),
    /// The input has ended, perhaps with an error.
    End(Result<()>),
    Info(String),
    /// The search is over, and hands the engine back.
    Found(Box<Engine>, Option<Play>),
}

/// A search, from `go` until `bestmove` is sent.
struct Search {
    stop: Arc<AtomicBool>,
    is_infinite: bool,
    /// The play of an infinite search that has nothing left to prove, and waits for `stop`.
    held: Option<Play>,
}

struct Server<S> {
    settings: Settings,
    megabytes: usize,
    game: Game,
    /// Whether the last `position` was refused, so that the client means another game.
    is_game_stale: bool,
    /// There is none while a search has it, or after its settings have changed.
    engine: Option<Box<Engine>>,
    search: Option<Search>,
    /// Requests that wait for the search to end, in order.
    waiting: VecDeque<Request>,
    has_quit: bool,
    events: SyncSender<Event>,
    send: S,
}

/// Answers `lines` through `send`, until `quit` or their end. A search with a limit still finishes
/// at the end of the input, so a script may be piped in.
pub fn serve(
    settings: Settings,
    mut lines: impl Iterator<Item = Result<String>> + Send + 'static,
    send: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (events, inbox) = mpsc::sync_channel(BACKLOG);
    let mut server = Server {
        game: settings.reader.read_strictly("")?,
        is_game_stale: false,
        settings,
        megabytes: USUAL_MEGABYTES,
        engine: None,
        search: None,
        waiting: VecDeque::new(),
        has_quit: false,
        events: events.clone(),
        send,
    };
    // It is never joined, since it may be waiting for a line when the client says `quit`.
    thread::Builder::new().spawn(move || {
        let end = lines.try_for_each(|line| {
            let _ = events.send(Event::Line(line?));
            Ok(())
        });
        let _ = events.send(Event::End(end));
    })?;

    let mut end = None;
    while server.search.is_some() || end.is_none() && !server.has_quit {
        match inbox.recv()? {
            Event::Line(line) if server.has_quit || line.trim().is_empty() => {}
            Event::Line(line) => server.receive(&line)?,
            Event::End(result) => end = Some(result),
            Event::Info(line) => (server.send)(&line)?,
            Event::Found(engine, play) => server.found(engine, play)?,
        }
        server.catch_up(end.is_some())?;
    }
    end.unwrap_or(Ok(()))
}

impl<S: FnMut(&str) -> Result<()>> Server<S> {
    fn receive(&mut self, line: &str) -> Result<()> {
        let request = match Request::parse(line, &self.settings.reader) {
            Ok(request) => request,
            Err(cause) => {
                self.complain(cause)?;
                match Request::refused(line) {
                    Some(rest) => rest,
                    None => return Ok(()),
                }
            }
        };
        self.has_quit = matches!(request, Request::Quit);
        let is_endless = |search: &Search| search.is_infinite && !search.stop.load(Relaxed);
        match request {
            Request::IsReady => return self.answer(request),
            Request::Query(_) | Request::Ugi if self.waiting.is_empty() => {
                return self.answer(request);
            }
            Request::Stop | Request::Quit => {}
            _ if self.waiting.is_empty() && self.search.as_ref().is_some_and(is_endless) => {
                if !matches!(request, Request::Position(None) | Request::Go(None)) {
                    self.complain("the search is infinite, so send stop first")?;
                }
                return Request::refused(line).map_or(Ok(()), |rest| self.answer(rest));
            }
            _ => {}
        }
        self.waiting.push_back(request);
        Ok(())
    }

    /// Answers the waiting requests, as far as the next search that must run on.
    fn catch_up(&mut self, input_has_ended: bool) -> Result<()> {
        loop {
            let is_stop = |request: &Request| matches!(request, Request::Stop | Request::Quit);
            if let Some(search) = &self.search {
                if self.waiting.iter().any(is_stop) || search.is_infinite && input_has_ended {
                    search.stop.store(true, Relaxed);
                }
                match search.held.filter(|_| search.stop.load(Relaxed)) {
                    Some(play) => self.finish(Some(play))?,
                    None => return Ok(()),
                }
            }
            match self.waiting.pop_front() {
                Some(request) => self.answer(request)?,
                None => return Ok(()),
            }
        }
    }

    fn answer(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Ugi => self.introduce()?,
            Request::IsReady => (self.send)("readyok")?,
            Request::NewGame => {
                self.game = self.settings.reader.read_strictly("")?;
                (self.engine, self.is_game_stale) = (None, false);
                let step = u64::from(!self.settings.keeps_seed);
                self.settings.seed = self.settings.seed.wrapping_add(step);
            }
            Request::Set(setting) => self.set(setting),
            Request::Position(Some(game)) => (self.game, self.is_game_stale) = (*game, false),
            Request::Position(None) => self.is_game_stale = true,
            Request::Go(Some(go)) => {
                if let Err(cause) = self.start(go) {
                    self.complain(cause)?;
                    self.answer(Request::Go(None))?;
                }
            }
            Request::Go(None) => (self.send)("bestmove none")?,
            Request::Query(query) => {
                (self.send)(&format!("response {}", response(&self.game, query)))?
            }
            Request::Stop | Request::Quit => {}
        }
        Ok(())
    }

    fn introduce(&mut self) -> Result<()> {
        let (level, seed) = (self.settings.level, self.settings.seed);
        let (threads, megabytes) = (self.settings.effort.threads, self.megabytes);
        let variant = self.game.rules().variant();
        let levels = String::from_iter(Level::LADDER.iter().map(|level| format!(" var {level}")));
        let lines = [
            format!("id name Gridwright {} {variant}", env!("CARGO_PKG_VERSION")),
            "id author the Gridwright project".to_owned(),
            format!("option name level type combo default {level}{levels}"),
            format!("option name threads type spin default {threads} min 1 max {MOST_THREADS}"),
            format!("option name memory type spin default {megabytes} min 1 max {MOST_MEMORY}"),
            format!("option name seed type string default {seed}"),
            "ugiok".to_owned(),
        ];
        lines.iter().try_for_each(|line| (self.send)(line))
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Level(level) => self.settings.level = level,
            Setting::Seed(seed) => (self.settings.seed, self.settings.keeps_seed) = (seed, true),
            Setting::Threads(threads) => {
                (self.settings.effort.threads, self.engine) = (threads, None)
            }
            Setting::Megabytes(megabytes) => (self.megabytes, self.engine) = (megabytes, None),
        }
    }

    fn start(&mut self, go: Go) -> Result<()> {
        ensure!(
            !self.is_game_stale,
            "the last position was refused, so send another"
        );
        let (began, position) = (Instant::now(), self.game.position().clone());
        let Some(player) = position.next_player() else {
            bail!("the game is over, so there is no play to make");
        };
        let (level, seed) = (self.settings.level, self.settings.seed);
        let effort = self.settings.effort;
        let limits = go.limits(&position, player, effort.time)?;
        let effort = effort.with_memory(self.megabytes.saturating_mul(1_000_000));
        let mut engine = self
            .engine
            .take()
            .unwrap_or_else(|| Box::new(Engine::new(effort)));
        let (stop, events) = (Arc::new(AtomicBool::new(false)), self.events.clone());
        let search = Search {
            stop: Arc::clone(&stop),
            is_infinite: go.infinite,
            held: None,
        };
        thread::Builder::new().spawn(move || {
            // If nobody listens any more, there is nothing to search for.
            let report = |choice: &Choice| {
                let is_unheard = events.send(Event::Info(info(choice, began))).is_err();
                stop.fetch_or(is_unheard, Relaxed);
            };
            let choice = engine.search(&position, level, seed, limits, report, &stop);
            let _ = events.send(Event::Found(engine, choice.map(|choice| choice.play)));
        })?;
        self.search = Some(search);
        Ok(())
    }

    fn found(&mut self, engine: Box<Engine>, play: Option<Play>) -> Result<()> {
        self.engine = Some(engine);
        match &mut self.search {
            Some(search) if search.is_infinite && play.is_some() => search.held = play,
            _ => self.finish(play)?,
        }
        Ok(())
    }

    fn finish(&mut self, play: Option<Play>) -> Result<()> {
        self.search = None;
        let play = play.map_or("none".to_owned(), |play| play.to_string());
        (self.send)(&format!("bestmove {play}"))
    }

    fn complain(&mut self, cause: impl std::fmt::Display) -> Result<()> {
        (self.send)(&format!("info string error: {}", printable(cause)))
    }
}

fn response(game: &Game, query: Query) -> &'static str {
    let (position, grid) = (game.position(), game.position().grid());
    let truth = |is_true: bool| if is_true { "true" } else { "false" };
    match (query, position.status()) {
        (Query::GameOver, status) => truth(!matches!(status, Status::Next(_))),
        (Query::FirstPlayersTurn, Status::Next(player)) => truth(player == Player::One),
        // Runners ask this of a finished game too, and expect the turn to have passed.
        (Query::FirstPlayersTurn, _) => truth(match game.turns().last() {
            Some(turn) => turn.player == Player::Two,
            None => grid.count(Player::One) <= grid.count(Player::Two),
        }),
        (Query::Result, Status::Next(_)) => "none",
        (Query::Result, Status::Won(Player::One)) => "p1win",
        (Query::Result, Status::Won(Player::Two)) => "p2win",
        (Query::Result, Status::Tie) => "draw",
    }
}

fn info(choice: &Choice, began: Instant) -> String {
    let score = match choice.value {
        Value::Win(plays) => format!("mate {plays}"),
        Value::Loss(plays) => format!("mate -{}", plays.max(1)),
        value => format!("cp {}", value.score()),
    };
    let bound = if choice.is_bound { " lowerbound" } else { "" };
    let (depth, nodes, time) = (choice.depth, choice.nodes, began.elapsed());
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let line: String = choice.line.iter().map(|play| format!(" {play}")).collect();
    let time = time.as_millis();
    format!(
        "info depth {depth} score {score}{bound} time {time} nodes {nodes} nps {speed} pv{line}"
    )
}
