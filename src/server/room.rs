//! Runs each open table on a thread of its own, and keeps its visitors' views up to date.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Result, anyhow, ensure};
use axum::http::StatusCode;
use gridwright_app::task::{Finding, Task};
use gridwright_app::text::sentence;
use tokio::sync::{mpsc as outbox, oneshot};

use super::auth::Visitor;
use super::message::{self, Command, News};
use super::pool::Ticket;
use super::refusal::Refusal;
use super::tables::{self, Reply, Table, TableKey};
use super::{Shared, limits};

/// A visitor who falls this many messages behind is dropped, and catches up by reconnecting.
const BACKLOG: usize = 64;

enum Input {
    Arrive(Member, oneshot::Sender<Result<(), Refusal>>),
    /// The sender is dropped once the command has been dealt with.
    Command(u64, Command, oneshot::Sender<()>),
    Leave(u64),
    Found(Box<Finding>),
}

/// A visitor at a table.
struct Member {
    id: u64,
    visitor: Visitor,
    outbox: outbox::Sender<String>,
}

/// The rooms that are open.
#[derive(Default)]
pub struct Rooms {
    open: Mutex<HashMap<TableKey, Sender<Input>>>,
    last_member: AtomicU64,
}

/// A visitor's place in a room. Dropping it leaves the room.
pub struct Place {
    id: u64,
    room: Sender<Input>,
    /// What the room tells this visitor, as JSON. It ends when the room drops them.
    pub news: outbox::Receiver<String>,
}

impl Place {
    /// Passes a command on and waits for it, so that no visitor can pile up work.
    pub async fn command(&self, command: Command) {
        let (done, finished) = oneshot::channel();
        let _ = self.room.send(Input::Command(self.id, command, done));
        let _ = finished.await;
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let _ = self.room.send(Input::Leave(self.id));
    }
}

impl Rooms {
    fn lock(&self) -> MutexGuard<'_, HashMap<TableKey, Sender<Input>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a table has a room now.
    pub fn is_open(&self, key: &TableKey) -> bool {
        self.lock().contains_key(key)
    }
}

/// Takes a visitor who has been admitted to a table into its room, and opens that if need be.
pub async fn enter(
    shared: &Arc<Shared>,
    key: TableKey,
    visitor: Visitor,
) -> Result<Place, Refusal> {
    let (outbox, news) = outbox::channel(BACKLOG);
    let (answer, answered) = oneshot::channel();
    let id = shared.rooms.last_member.fetch_add(1, Relaxed);
    let place = {
        let mut open = shared.rooms.lock();
        let room = match open.get(&key) {
            Some(room) => room.clone(),
            None if open.len() >= limits::OPEN_TABLES => {
                let limit = limits::OPEN_TABLES;
                let cause = format!("the server is at its limit of {limit} open games");
                return Err(Refusal::full(cause));
            }
            None => spawn(shared, &key).map_err(Refusal::full)?,
        };
        // This is sent under the lock, so the room cannot close without seeing it.
        let _ = room.send(Input::Arrive(
            Member {
                id,
                visitor,
                outbox,
            },
            answer,
        ));
        open.insert(key, room.clone());
        Place { id, room, news }
    };
    let closed = |_| Refusal::full("the game did not open, so it is tried again");
    answered.await.map_err(closed)??;
    Ok(place)
}

fn spawn(shared: &Arc<Shared>, key: &TableKey) -> std::io::Result<Sender<Input>> {
    let (sender, inputs) = mpsc::channel();
    let (shared, key, own) = (shared.clone(), key.clone(), sender.clone());
    thread::Builder::new().name("room".into()).spawn(move || {
        let mut room = Room {
            shared,
            key,
            own,
            table: None,
            members: Vec::new(),
            running: None,
        };
        while let Some(input) = room.next(&inputs) {
            room.handle(input);
        }
    })?;
    Ok(sender)
}

struct Room {
    shared: Arc<Shared>,
    key: TableKey,
    own: Sender<Input>,
    /// It is read from the disk when the first visitor arrives.
    table: Option<Box<dyn Table>>,
    members: Vec<Member>,
    running: Option<(Task, Ticket)>,
}

impl Drop for Room {
    fn drop(&mut self) {
        // After a panic the visitors reconnect, to a new room with the table as it was stored.
        if thread::panicking() {
            self.table = None;
            self.shared.rooms.lock().remove(&self.key);
        }
    }
}

impl Room {
    /// The next input, or none once the room has closed.
    fn next(&mut self, inputs: &Receiver<Input>) -> Option<Input> {
        if !self.members.is_empty() {
            return inputs.recv().ok();
        }
        let linger = self.table.as_ref().map(|table| table.linger());
        match inputs.recv_timeout(linger.unwrap_or_default()) {
            Err(RecvTimeoutError::Timeout) => self.table = None,
            received => return received.ok(),
        }
        let mut open = self.shared.rooms.lock();
        let late = inputs.try_recv().ok();
        if late.is_none() {
            open.remove(&self.key);
        }
        late
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Arrive(member, answer) => drop(answer.send(self.admit(member))),
            Input::Command(id, command, _done) => self.obey(id, command),
            Input::Leave(id) => {
                self.members.retain(|member| member.id != id);
                self.show();
            }
            Input::Found(finding) => {
                let accepted = self.table.as_mut().map(|table| table.accept(*finding));
                self.show();
                if let Some(Err(cause)) = accepted {
                    self.tell(|_| true, &refused(&cause));
                }
            }
        }
        self.direct_engine();
    }

    fn admit(&mut self, member: Member) -> Result<(), Refusal> {
        let unusable = |cause| Refusal::new(StatusCode::CONFLICT, cause);
        let table = match self.table.take() {
            Some(table) if !table.is_stale() => table,
            _ => tables::open(&self.shared, &self.key).map_err(unusable)?,
        };
        let table = self.table.insert(table);
        let person = table.person(member.visitor);
        let is_alike = |other: &&Member| table.person(other.visitor) == person;
        let alike: Vec<u64> = self.members.iter().filter(is_alike).map(|m| m.id).collect();
        if person.is_none() && alike.len() >= limits::WATCHERS {
            let limit = limits::WATCHERS;
            return Err(Refusal::full(format!(
                "this game is at its limit of {limit} watchers"
            )));
        }
        if person.is_some() && alike.len() >= limits::TABS {
            self.members.retain(|member| member.id != alike[0]);
        }
        self.members.push(member);
        self.show();
        Ok(())
    }

    fn obey(&mut self, id: u64, command: Command) {
        let has_moved_on = self.catch_up();
        let member = self.members.iter_mut().find(|member| member.id == id);
        let (Some(member), Some(table)) = (member, &mut self.table) else {
            return;
        };
        let is_play = matches!(command, Command::Play { .. });
        if let (Command::Join { seat, .. }, None) = (&command, table.person(member.visitor)) {
            member.visitor = Visitor::Guest(*seat);
        }
        let is_joining = matches!(command, Command::Join { .. });
        let reply = match command {
            Command::Refresh => Ok(Reply::Unchanged),
            _ if has_moved_on => Err(anyhow!(
                "the game has gone on somewhere else, and the board now shows how it stands"
            )),
            Command::Play { disc, column, at } => {
                play(&mut **table, member.visitor, &disc, column, &at)
            }
            command => table.command(member.visitor, command),
        };
        let is_changed = matches!(reply, Ok(Reply::Changed | Reply::NotStored(_)));
        let answer = match reply {
            Ok(Reply::Changed | Reply::Unchanged) => is_play.then_some(News::Made),
            Ok(Reply::Tell(news)) => Some(news),
            Ok(Reply::NotStored(cause)) | Err(cause) => Some(refused(&cause)),
        };
        if is_changed || is_joining {
            self.show();
        }
        if let Some(answer) = answer {
            self.tell(|member| member.id == id, &answer);
        }
    }

    /// Opens the table again if its game has gone on elsewhere, as in the terminal, and tells
    /// whether it did. One whose game has been deleted stays as it is.
    fn catch_up(&mut self) -> bool {
        let is_stale = self.table.as_ref().is_some_and(|table| table.is_stale());
        let Some(Ok(table)) = is_stale.then(|| tables::open(&self.shared, &self.key)) else {
            return false;
        };
        self.table = Some(table);
        self.show();
        true
    }

    /// Sends each visitor their view.
    fn show(&mut self) {
        let Some(table) = &self.table else {
            return;
        };
        let people = self.members.iter().map(|m| table.person(m.visitor));
        let present: Vec<_> = people.flatten().collect();
        let mut views = HashMap::new();
        self.members.retain(|member| {
            let viewer = table.person(member.visitor);
            let view = || News::View(Box::new(table.view(viewer, &present))).to_json();
            let view = views.entry(viewer).or_insert_with(view);
            member.outbox.try_send(view.clone()).is_ok()
        });
    }

    fn tell(&mut self, is_meant: impl Fn(&Member) -> bool, news: &News) {
        let deliver = |member: &Member| member.outbox.try_send(news.to_json()).is_ok();
        self.members
            .retain(|member| !is_meant(member) || deliver(member));
    }

    /// Has the engine work on what the table needs now, and on nothing once the room is empty.
    fn direct_engine(&mut self) {
        let table = self.table.as_ref().filter(|_| !self.members.is_empty());
        let wanted = table.and_then(|table| table.task());
        if wanted.as_ref() != self.running.as_ref().map(|(task, _)| task) {
            self.running = None;
            self.running = wanted.map(|task| {
                let room = self.own.clone();
                let report = move |finding| drop(room.send(Input::Found(Box::new(finding))));
                (task.clone(), self.shared.pool.submit(task, report))
            });
        }
    }
}

/// Makes a play in the view that it was chosen in. If it has been made there already, the page did
/// not hear so and has sent it again.
fn play(
    table: &mut dyn Table,
    from: Visitor,
    disc: &str,
    column: usize,
    at: &str,
) -> Result<Reply> {
    let (play, person) = (message::play(disc, column)?, table.person(from));
    ensure!(person.is_some(), "you are watching, so you cannot play");
    let view = table.view(person, &[]);
    if view.at == at {
        return table.play(from, play);
    }
    ensure!(
        view.follows_from(at, play),
        "the game has moved on, so that play was not made"
    );
    Ok(Reply::Unchanged)
}

fn refused(cause: &anyhow::Error) -> News {
    let message = sentence(cause);
    News::Refused { message }
}
