//! What the host can ask. This takes the place of the server's routes and rooms.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use gridwright_app::api::{
    Address, Api, BoardScreen, Job, MapScreen, Outcome, Response, Screen, ServerMessage, Viewer,
};
use gridwright_app::friend::Person;
use gridwright_app::history::{self, History};
use gridwright_app::map;
use gridwright_app::storage::{Change, MemoryStorage};
use gridwright_app::task::Task;
use gridwright_app::text::sentence;
use gridwright_engine::{Effort, Engine};
use gridwright_rules::{Level, Variant};
use gridwright_solver::Size;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_str, from_value, to_string};

use crate::{now, random_bytes, send};

/// Whether this module is Safepath's. The linker leaves out all that only the other one reaches.
const IS_MAPS: bool = cfg!(feature = "maps");

/// A job is stopped by ending its worker, and never by a flag.
static NEVER: AtomicBool = AtomicBool::new(false);

const OWNER: Viewer = Viewer {
    person: Some(Person::Host),
    in_review: false,
};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Call {
    /// Takes in what the browser has stored.
    Load {
        changes: Vec<Change>,
    },
    Request {
        body: Value,
    },
    /// Gives the job that reviews one more game for the player's weaknesses, if one is due.
    NextReview {
        game: Variant,
    },
    Reviewed {
        outcome: String,
    },
    Open {
        address: String,
    },
    Command {
        message: Value,
    },
    Refresh,
    Close,
    /// Gives the job that the screen wants.
    TakeJob,
    Found {
        outcome: String,
    },
    /// Runs a job. Only an instance without controllers is asked this.
    Run {
        job: String,
    },
}

/// What the host is told.
#[derive(Serialize)]
#[serde(tag = "output", rename_all = "snake_case")]
pub enum Output {
    Answer {
        answer: Response,
    },
    Refusal {
        cause: String,
    },
    Message {
        message: ServerMessage,
    },
    /// What is to be stored.
    Changes {
        changes: Vec<Change>,
    },
    /// A number for the job that is wanted, and the time of the next refresh.
    Wants {
        job: Option<u32>,
        deadline: Option<i64>,
    },
    /// A job, and the name of the solver's file that would speed it up.
    Job {
        job: String,
        file: Option<&'static str>,
    },
    Outcome {
        outcome: String,
    },
    Panic {
        cause: String,
    },
}

pub struct State {
    storage: MemoryStorage,
    api: Api,
    screen: Option<Box<dyn Screen>>,
    /// The job that the screen wants, and how many it has wanted.
    job: (Option<Job>, u32),
    engine: Engine,
}

impl State {
    pub fn new(seconds_ahead: i32) -> Self {
        let offset = Offset::from_seconds(seconds_ahead).unwrap_or(Offset::UTC);
        history::set_time_zone(TimeZone::fixed(offset));
        let storage = MemoryStorage::default();
        Self {
            api: Api::new(History::new(storage.clone()), random_bytes),
            storage,
            screen: None,
            job: (None, 0),
            engine: Engine::new(Effort::default()),
        }
    }

    pub fn call(&mut self, json: &[u8]) {
        self.storage.set_time(now());
        let call = serde_json::from_slice(json).map_err(Into::into);
        if let Err(cause) = call.and_then(|call| self.handle(call)) {
            send(&Output::Refusal {
                cause: sentence(cause),
            });
        }
        let changes = self.storage.take_changes();
        if !changes.is_empty() {
            send(&Output::Changes { changes });
        }
    }

    fn handle(&mut self, call: Call) -> Result<()> {
        match call {
            Call::Load { changes } => self.storage.load(changes),
            Call::Request { body } if !IS_MAPS => {
                let answer = self.api.handle(from_value(body)?, now())?;
                send(&Output::Answer { answer });
            }
            Call::NextReview { game } if !IS_MAPS => {
                self.api.next_review(game).iter().try_for_each(send_job)?
            }
            Call::Reviewed { outcome } if !IS_MAPS => {
                self.api.accept_review(parse_outcome(&outcome)?)?
            }
            Call::TakeJob => self.job.0.iter().try_for_each(send_job)?,
            Call::Run { job } if IS_MAPS => from_str::<map::Task>(&job)?.run(&NEVER, report),
            Call::Run { job } => from_str::<Task>(&job)?.run(&mut self.engine, &NEVER, report),
            call => {
                let outcome = self.on_screen(call);
                let job = self.screen.as_ref().and_then(|screen| screen.job(OWNER));
                self.job.1 += u32::from(job != self.job.0);
                self.job.0 = job;
                let deadline = self.screen.as_deref().and_then(Screen::deadline);
                send(&Output::Wants {
                    job: self.job.0.as_ref().map(|_| self.job.1),
                    deadline: deadline.map(|time| time.as_millisecond()),
                });
                outcome?;
            }
        }
        Ok(())
    }

    fn on_screen(&mut self, call: Call) -> Result<()> {
        if let Call::Open { .. } | Call::Close = call {
            self.job.0 = None;
            self.screen
                .take()
                .iter_mut()
                .for_each(|screen| screen.close(now()));
        }
        if let Call::Open { address } = &call {
            let address = address
                .parse()
                .ok()
                .context("this link leads nowhere: it is incomplete")?;
            self.screen = Some(match address {
                Address::Map(name, _) if IS_MAPS => Box::new(MapScreen::open(&self.api, &name)?),
                Address::Table(_) if !IS_MAPS => {
                    Box::new(BoardScreen::open(&self.api, &address, now())?)
                }
                _ => bail!("a game with a friend needs gridwright serve"),
            });
        }
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        let mut answer = None;
        match call {
            Call::Command { message } => {
                answer = Some(screen.handle(OWNER, from_value(message)?, now()));
            }
            Call::Found { outcome } => {
                // Another tab may have made the computer's play already.
                screen.refresh(now())?;
                screen.accept(Person::Host, parse_outcome(&outcome)?, now());
            }
            _ => drop(screen.refresh(now())?),
        }
        let view = screen.view(OWNER, &[Person::Host], now());
        for message in [view].into_iter().chain(answer) {
            send(&Output::Message { message });
        }
        Ok(())
    }
}

fn send_job(job: &Job) -> Result<()> {
    let (job, file) = match job {
        Job::Map(task) if IS_MAPS => (to_string(task)?, None),
        Job::Board(task) if !IS_MAPS => (to_string(task)?, file_for(task)),
        _ => bail!("that job is for the other module"),
    };
    send(&Output::Job { job, file });
    Ok(())
}

fn report(finding: impl Serialize) {
    let outcome = to_string(&finding).expect("it holds only text and numbers");
    send(&Output::Outcome { outcome });
}

fn parse_outcome(finding: &str) -> Result<Outcome> {
    Ok(match IS_MAPS {
        true => Outcome::Map(from_str(finding)?),
        false => Outcome::Board(from_str(finding)?),
    })
}

/// The solver's file that a job would read.
fn file_for(task: &Task) -> Option<&'static str> {
    let rules = match task {
        Task::Play(at, computer, _) if computer.level == Level::Best => at.rules(),
        Task::Advise(at) | Task::Analyze(at) => at.rules(),
        Task::Review(request) | Task::Summarize(request) => request.game.rules(),
        Task::FindMistakes(game, _) => game.rules(),
        _ => return None,
    };
    let size = Size::new(rules.rows(), rules.cols())
        .ok()
        .filter(|_| rules.is_plain())?;
    Some(if size == Size::STANDARD {
        "book"
    } else {
        "network"
    })
}
