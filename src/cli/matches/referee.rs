//! A match between two entrants, each of which is one of our levels or another program.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use gridwright_app::fault::bad_input;
use gridwright_engine::{Accuracy, Effort, Engine, Match, Pairing, Tally};
use gridwright_rules::{Game, Level, Player, Save, UnknownLevel};

use super::client::Client;
use super::program::{Fault, Program};

const PROGRAM_PREFIX: &str = "cmd:";

/// One side of a match. It is read from a level, or from `cmd:` and a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    /// Our engine, at a level.
    Level(Level),
    /// The UGI program that this command starts.
    Program(String),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let hint = |cause: UnknownLevel| format!("{cause}; a program is written cmd:COMMAND");
        match text.strip_prefix(PROGRAM_PREFIX) {
            Some(command) => Ok(Self::Program(command.to_owned())),
            None => text.parse().map(Self::Level).map_err(hint),
        }
    }
}

/// The entrant's name. A bare number would not read as one, so it becomes `level 4`.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) if Level::ALL.contains(level) => level.fmt(f),
            Self::Level(level) => write!(f, "level {level}"),
            Self::Program(command) => write!(f, "{PROGRAM_PREFIX}{command}"),
        }
    }
}

/// One finished game of a match.
#[derive(Clone, Debug)]
pub struct Finished {
    /// Its place in the match, counted from 0.
    pub index: usize,
    /// The game with its players' names. A forfeit is kept as a resignation.
    pub save: Save,
    /// Which entrant forfeited it, and why.
    pub forfeit: Option<(usize, Fault)>,
    /// Each entrant's accuracy after the opening, if that was asked for.
    pub accuracy: Option<[Accuracy; 2]>,
}

/// What a match is to be.
pub struct Conditions {
    pub series: Match,
    pub entrants: [Entrant; 2],
    /// Each is played twice, in turn. With none, the series draws its own.
    pub openings: Vec<Game>,
    pub effort: Effort,
    /// Whether the solver judges the plays, which needs Connect 4 on 6×7.
    pub judges: bool,
}

/// Plays a match. `finished` is told of each game. An error from that, or from starting a program,
/// ends the match.
///
/// Each thread plays whole games, with its own copy of each program. A program that forfeits a game
/// is dropped, and started again for the next one. One that has never got through the opening
/// handshake is bad input.
pub fn play(
    conditions: &Conditions,
    finished: impl Fn(Finished) -> Result<()> + Sync,
) -> Result<Tally> {
    let (failure, cancel) = (OnceLock::new(), AtomicBool::new(false));
    let has_connected = [false, false].map(AtomicBool::new);
    let mut one_thread = conditions.effort;
    one_thread.threads = NonZeroUsize::MIN;
    let make_referee = || {
        // Only `best` remembers anything, so two levels can share an engine and its memory.
        let engine = Engine::new(one_thread);
        let mut referee = Referee {
            conditions,
            engine,
            programs: [None, None],
            has_connected: &has_connected,
            cancel: &cancel,
        };
        let (finished, failure) = (&finished, &failure);
        move |pairing: Pairing| {
            let status = referee.play(&pairing).and_then(|game| {
                let status = game.save.status();
                finished(game).map(|()| status)
            });
            let fail = |error| {
                let _ = failure.set(error);
                referee.cancel.store(true, Relaxed);
            };
            status.map_err(fail).ok()
        }
    };
    let tally = conditions.series.play_each(make_referee, conditions.effort);
    failure
        .into_inner()
        .map_or_else(|| tally.context(CUT_SHORT), Err)
}

const CUT_SHORT: &str = "the match was cut short";

/// The players at one thread of a match.
struct Referee<'a> {
    conditions: &'a Conditions,
    engine: Engine,
    programs: [Option<Client>; 2],
    has_connected: &'a [AtomicBool; 2],
    cancel: &'a AtomicBool,
}

impl Referee<'_> {
    fn play(&mut self, pairing: &Pairing) -> Result<Finished> {
        anyhow::ensure!(!self.cancel.load(Relaxed), CUT_SHORT);
        let given = &self.conditions.openings;
        let opening = given.get(pairing.index / 2 % given.len().max(1));
        let opening = opening.unwrap_or(&pairing.opening);
        let mut save = Save::new(opening.clone(), None);
        let name =
            |player: Player| Some(self.conditions.entrants[pairing.entrant(player)].to_string());
        save.details.names = Player::BOTH.map(name);
        let mut forfeit = None;
        for player in Player::BOTH {
            if forfeit.is_none() {
                let ready = self.get_ready(pairing.entrant(player))?;
                forfeit = ready.err().map(|fault| (player, fault));
            }
        }
        while let (Some(player), None) = (save.game.position().next_player(), &forfeit) {
            let made = self.make_play(pairing.entrant(player), &mut save.game, pairing.seed)?;
            forfeit = made.err().map(|fault| (player, fault));
        }
        save.details.resigned = forfeit.as_ref().map(|&(player, _)| player);
        let forfeit = forfeit.map(|(player, fault)| (pairing.entrant(player), fault));
        if let Some((entrant, _)) = forfeit {
            self.programs[entrant] = None;
        }
        let judge = || {
            self.engine
                .accuracy(&save.game, opening.turns().len(), self.cancel)
        };
        let mut accuracy = self.conditions.judges.then(judge).flatten();
        if let Some(of_players) = &mut accuracy {
            of_players.swap(0, pairing.entrant(Player::One));
        }
        Ok(Finished {
            accuracy,
            index: pairing.index,
            save,
            forfeit,
        })
    }

    /// Starts an entrant's program unless it is running, and tells it of the new game.
    fn get_ready(&mut self, entrant: usize) -> Result<Result<(), Fault>> {
        let Entrant::Program(command) = &self.conditions.entrants[entrant] else {
            return Ok(Ok(()));
        };
        let client = match self.programs[entrant].take() {
            Some(running) => Ok(running),
            None => Client::connect(Program::start(command)?),
        };
        let has_connected = self.has_connected[entrant].fetch_or(client.is_ok(), Relaxed);
        if let (Err(fault), false) = (&client, has_connected) {
            let name = &self.conditions.entrants[entrant];
            return Err(bad_input(format_args!(
                "'{name}' cannot play, because it {fault}"
            )));
        }
        Ok(client.and_then(|client| self.programs[entrant].insert(client).new_game()))
    }

    fn make_play(
        &mut self,
        entrant: usize,
        game: &mut Game,
        seed: u64,
    ) -> Result<Result<(), Fault>> {
        let (engine, program) = (&mut self.engine, self.programs[entrant].as_mut());
        let play = match self.conditions.entrants[entrant] {
            Entrant::Level(level) => {
                let choice = engine.choose(game.position(), level, seed, self.cancel);
                Ok(choice.context(CUT_SHORT)?.play)
            }
            Entrant::Program(_) => program.context(CUT_SHORT)?.play(game, engine.effort().time),
        };
        Ok(match play {
            Ok(play) => Ok(game.play(play).map(drop)?),
            Err(fault) => Err(fault),
        })
    }
}
