//! Runs each open screen on a thread of its own, and keeps its visitors' views up to date.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use gridwright_app::api::{
    self, Address, Api, ClientMessage, Job, Outcome, Screen, ServerMessage, Viewer,
};
use gridwright_app::command::Command;
use gridwright_app::fault::BadInput;
use gridwright_app::friend::Person;
use gridwright_app::text::sentence;
use jiff::Timestamp;
use tokio::sync::{mpsc as outbox, oneshot};

use super::auth::Visitor;
use super::limits;
use super::pool::Engines;
use super::refusal::Refusal;
use crate::jobs::Runner;

/// A visitor who falls this many messages behind is dropped, and catches up by reconnecting.
const BACKLOG: usize = 64;
/// How long one of the owner's boards stays open without visitors, so that a reload keeps the
/// engine's work. A friend game closes at once, which lets another server open it.
const LINGER: Duration = Duration::from_secs(120);

enum Input {
    Arrive(Member, oneshot::Sender<Result<(), Refusal>>),
    /// The sender is dropped once the command has been dealt with.
    Command(u64, ClientMessage, oneshot::Sender<()>),
    Leave(u64),
    Found(Person, Outcome),
    Deadline,
    /// The server is stopping. The sender is dropped once all is stored.
    Stop(Sender<()>),
}

/// How somebody comes to a room.
#[derive(Clone, Copy)]
pub struct Visit {
    pub visitor: Visitor,
    pub in_review: bool,
    /// Whether they only ask if they would be let in.
    pub is_probe: bool,
}

struct Member {
    id: u64,
    visit: Visit,
    outbox: outbox::Sender<String>,
}

impl Member {
    fn viewer(&self, screen: &dyn Screen) -> Viewer {
        let person = match self.visit.visitor {
            Visitor::Owner(_) => Some(Person::Host),
            Visitor::Guest(token) if screen.is_guest(token) => Some(Person::Guest),
            _ => None,
        };
        let in_review = self.visit.in_review;
        Viewer { person, in_review }
    }
}

/// A visitor's membership of a room. Dropping it leaves the room.
pub struct Membership {
    id: u64,
    room: Sender<Input>,
    /// What the room tells this visitor, as JSON. It ends when the room drops them.
    pub messages: outbox::Receiver<String>,
}

impl Membership {
    /// Passes a command on and waits for it, so that no visitor can pile up work.
    pub async fn command(&self, message: ClientMessage) {
        let (done, finished) = oneshot::channel();
        let _ = self.room.send(Input::Command(self.id, message, done));
        let _ = finished.await;
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let _ = self.room.send(Input::Leave(self.id));
    }
}

/// The rooms that are open.
pub struct Rooms {
    api: Api,
    engines: Engines,
    open: Mutex<HashMap<Address, Sender<Input>>>,
    last_member: AtomicU64,
}

impl Rooms {
    pub fn new(api: Api) -> Arc<Self> {
        Arc::new(Self {
            api,
            engines: Engines::default(),
            open: Mutex::default(),
            last_member: AtomicU64::default(),
        })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Address, Sender<Input>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a visitor into a room, and opens that if need be.
    pub async fn enter(
        self: &Arc<Self>,
        address: Address,
        visit: Visit,
    ) -> Result<Membership, Refusal> {
        let (outbox, messages) = outbox::channel(BACKLOG);
        let (answer, answered) = oneshot::channel();
        let id = self.last_member.fetch_add(1, Relaxed);
        let membership = {
            let (mut open, limit) = (self.lock(), limits::ROOMS);
            let room = match open.get(&address) {
                Some(room) => room.clone(),
                None if open.len() >= limit => {
                    let cause = format!("the server is at its limit of {limit} open games");
                    return Err(Refusal::full(cause));
                }
                None => self.spawn(address.clone()).map_err(Refusal::full)?,
            };
            // This is sent under the lock, so the room cannot close without seeing it.
            let _ = room.send(Input::Arrive(Member { id, visit, outbox }, answer));
            open.insert(address, room.clone());
            Membership { id, room, messages }
        };
        let closed = |_| Refusal::full("the game did not open, so it is tried again");
        answered.await.map_err(closed)??;
        Ok(membership)
    }

    fn spawn(self: &Arc<Self>, address: Address) -> std::io::Result<Sender<Input>> {
        let (sender, inputs) = mpsc::channel();
        let (rooms, own) = (self.clone(), sender.clone());
        thread::Builder::new().name("room".into()).spawn(move || {
            let mut room = Room {
                rooms,
                address,
                own,
                screen: None,
                members: Vec::new(),
                runners: Default::default(),
            };
            while let Some(input) = room.next(&inputs) {
                room.handle(input);
            }
        })?;
        Ok(sender)
    }

    /// Opens each friend game once, so that its clock runs again and its copy catches up.
    pub async fn resume_friend_games(self: Arc<Self>) {
        let visit = Visit {
            visitor: Visitor::Anonymous,
            in_review: false,
            is_probe: true,
        };
        for invitation in self.api.invitations().all() {
            // A game that does not open says why to whoever visits it.
            let _ = self.enter(Address::Friend(invitation), visit).await;
        }
    }

    /// Has every room store its clocks and copies, and waits a moment for that.
    pub fn stop(&self) {
        let (done, finished) = mpsc::channel();
        for room in self.lock().values() {
            let _ = room.send(Input::Stop(done.clone()));
        }
        drop(done);
        let _ = finished.recv_timeout(limits::STALL);
    }
}

struct Room {
    rooms: Arc<Rooms>,
    address: Address,
    own: Sender<Input>,
    /// It is read from the disk when the first visitor arrives.
    screen: Option<Box<dyn Screen>>,
    members: Vec<Member>,
    /// The engine's work for the host, and for the guest.
    runners: [Runner<Job>; 2],
}

impl Drop for Room {
    fn drop(&mut self) {
        // After a panic the visitors reconnect, to a new room with the screen as it was stored.
        if thread::panicking() {
            self.screen = None;
            self.rooms.lock().remove(&self.address);
        }
    }
}

impl Room {
    /// The next input, or none once the room has closed.
    fn next(&mut self, inputs: &Receiver<Input>) -> Option<Input> {
        let screen = self.screen.as_deref();
        let stays = !self.members.is_empty() || screen.is_some_and(Screen::must_stay_open);
        let until = |due: Timestamp| {
            Timestamp::now()
                .duration_until(due)
                .try_into()
                .unwrap_or_default()
        };
        let wait = match (screen, &self.address) {
            _ if stays => screen
                .and_then(Screen::deadline)
                .map_or(Duration::MAX, until),
            (Some(_), Address::Table(_)) => LINGER,
            _ => Duration::ZERO,
        };
        // A deadline that has passed goes first, so that a busy room still stores its clocks.
        if stays && wait.is_zero() {
            return Some(Input::Deadline);
        }
        match inputs.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) if stays => return Some(Input::Deadline),
            Err(_) => self.screen = None,
            Ok(input) => return Some(input),
        }
        let mut open = self.rooms.lock();
        let late = inputs.try_recv().ok();
        if late.is_none() {
            open.remove(&self.address);
        }
        late
    }

    fn handle(&mut self, input: Input) {
        let (now, had_members) = (Timestamp::now(), !self.members.is_empty());
        let is_arrival = matches!(input, Input::Arrive(..));
        match (input, &mut self.screen) {
            (Input::Arrive(member, answer), _) => drop(answer.send(self.admit(member, now))),
            (Input::Command(id, message, _done), _) => self.handle_command(id, message, now),
            (Input::Leave(id), _) => {
                // A probe was never a member, so its leaving changes no view.
                let count = self.members.len();
                self.members.retain(|member| member.id != id);
                if self.members.len() < count {
                    self.show(now);
                }
            }
            (Input::Found(person, finding), Some(screen)) if had_members => {
                screen.accept(person, finding, now);
                self.show(now);
            }
            (Input::Deadline, Some(screen)) => match screen.refresh(now) {
                Ok(false) => {}
                Ok(true) => self.show(now),
                Err(cause) => {
                    self.dismiss(|_| true, sentence(cause));
                    self.screen = None;
                }
            },
            (Input::Stop(_done), screen) => {
                if let Some(mut screen) = screen.take() {
                    screen.close(now);
                }
                self.members.clear();
            }
            _ => {}
        }
        if let Some(screen) = &mut self.screen
            && self.members.is_empty()
            && (had_members || is_arrival)
        {
            screen.close(now);
        }
        self.run_engine();
    }

    fn admit(&mut self, member: Member, now: Timestamp) -> Result<(), Refusal> {
        let unusable = |cause: anyhow::Error| match cause.is::<BadInput>() {
            true => Refusal::new(StatusCode::NOT_FOUND, cause),
            false => Refusal::new(StatusCode::CONFLICT, cause),
        };
        let screen = match &mut self.screen {
            Some(screen) => screen,
            none => none.insert(api::open(&self.rooms.api, &self.address, now).map_err(unusable)?),
        };
        let screen = screen.as_mut();
        let viewer = member.viewer(screen);
        screen.arrive(viewer, now).map_err(unusable)?;
        let is_alike = |other: &&Member| other.viewer(screen).person == viewer.person;
        let alike: Vec<u64> = self.members.iter().filter(is_alike).map(|m| m.id).collect();
        let (watchers, tabs) = (limits::WATCHERS, limits::TABS);
        if viewer.person.is_none() && alike.len() >= watchers {
            return Err(Refusal::full(format!(
                "this game is at its limit of {watchers} watchers"
            )));
        }
        if !member.visit.is_probe {
            if viewer.person.is_some() && alike.len() >= tabs {
                let cause = format!("This board is open in {tabs} newer tabs, which is the limit.");
                self.dismiss(|member| member.id == alike[0], cause);
            }
            self.members.push(member);
        }
        self.show(now);
        Ok(())
    }

    fn handle_command(&mut self, id: u64, message: ClientMessage, now: Timestamp) {
        let member = self.members.iter_mut().find(|member| member.id == id);
        let (Some(member), Some(screen)) = (member, self.screen.as_deref_mut()) else {
            return;
        };
        let viewer = member.viewer(screen);
        if let (Command::Join { seat, .. }, None) = (&message.command, viewer.person) {
            member.visit.visitor = Visitor::Guest(*seat);
        }
        let answer = screen.handle(viewer, message, now);
        // A watcher's refused command changes nothing, and must not flood the players with views.
        if viewer.person.is_some() || member.viewer(screen).person.is_some() {
            self.show(now);
        }
        let deliver = |member: &Member| member.outbox.try_send(answer.to_json()).is_ok();
        self.members
            .retain(|member| member.id != id || deliver(member));
    }

    /// Sends each visitor their view.
    fn show(&mut self, now: Timestamp) {
        let Some(screen) = self.screen.as_deref() else {
            return;
        };
        let people = self.members.iter().filter_map(|m| m.viewer(screen).person);
        let (present, mut views) = (Vec::from_iter(people), HashMap::new());
        self.members.retain(|member| {
            let viewer = member.viewer(screen);
            let view = || screen.view(viewer, &present, now).to_json();
            let view = views.entry(viewer).or_insert_with(view);
            member.outbox.try_send(view.clone()).is_ok()
        });
    }

    /// Drops some visitors, and tells them why, so that they do not come back by themselves.
    fn dismiss(&mut self, is_meant: impl Fn(&Member) -> bool, message: String) {
        let ended = ServerMessage::Ended { message }.to_json();
        for member in self.members.extract_if(.., |member| is_meant(member)) {
            let _ = member.outbox.try_send(ended.clone());
        }
    }

    /// Has the engine work on what each person's board needs, while they are looking at it.
    fn run_engine(&mut self) {
        for (person, runner) in Person::BOTH.into_iter().zip(&mut self.runners) {
            let wanted = self.screen.as_deref().and_then(|screen| {
                let viewers = self.members.iter().map(|member| member.viewer(screen));
                viewers
                    .filter(|v| v.person == Some(person))
                    .find_map(|v| screen.job(v))
            });
            runner.follow(wanted, |task| {
                let room = self.own.clone();
                let report = move |found| drop(room.send(Input::Found(person, found)));
                self.rooms.engines.submit(task, report)
            });
        }
    }
}
