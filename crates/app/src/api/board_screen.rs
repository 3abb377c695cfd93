//! A screen with a board.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::Save;
use jiff::Timestamp;

use super::board::{Board, Guide};
use super::job::{Job, Outcome};
use super::lobby::Api;
use super::message::{Address, ClientMessage, Navigation, PageView, ServerMessage};
use super::screen::{Answer, Screen, Viewer};
use crate::command::Command;
use crate::controller::{Controller, Event, Reply, Then, not_here};
use crate::fault::bad_input;
use crate::friend::{FriendController, Person};
use crate::history::History;
use crate::secret::Secret;
use crate::session::Session;
use crate::target::{Id, Target};
use crate::text::sentence;
use crate::view::{Action, View};

/// A session, and the stored bookmark that opens it again after a restart.
struct Table {
    history: History,
    name: Id,
    stored: Target,
    session: Session,
}

impl Table {
    fn open(history: History, name: Id, stored: Target, now: Timestamp) -> Result<Self> {
        let session = Session::open(&history, stored.clone(), now)?;
        Ok(Self {
            history,
            name,
            stored,
            session,
        })
    }

    /// Follows another tab of the static site that has changed the bookmark.
    fn catch_up(&mut self, now: Timestamp) {
        if let Ok(stored) = self.history.table(&self.name)
            && stored != self.stored
            && self.session.unsaved().is_none()
            && let Ok(session) = Session::open(&self.history, stored.clone(), now)
        {
            (self.stored, self.session) = (stored, session);
        }
    }

    fn keep(&mut self) {
        let target = self.session.target();
        // The session itself warns of a store that cannot be written.
        if target != self.stored && self.history.keep_table(&self.name, &target).is_ok() {
            self.stored = target;
        }
    }
}

/// One of the owner's tables, or a friend game with each player's review of it. A player
/// who reviews stays on the game's screen, so they are still seen as connected and get its offers.
pub struct BoardScreen {
    api: Api,
    friend: Option<FriendController>,
    /// The host's table and the guest's.
    tables: [Option<Table>; 2],
}

/// Whether a command gives a guest more than the review of their own game.
fn is_owners(command: &Command) -> bool {
    use Command::{Edit, Lesson, Paste, PlayOn, Practise, Retry};
    matches!(
        command,
        Edit | Lesson | Paste { .. } | PlayOn | Practise | Retry
    )
}

/// Whether a command means something else in another position, and so must answer the one on show.
fn needs_position(command: &Command) -> bool {
    use Command::{BetterLine, Delete, Next, Play, PlayBest, Promote, Rematch, Solution};
    matches!(
        command,
        Play { .. } | PlayBest | BetterLine | Delete | Promote | Rematch | Next | Solution
    )
}

fn download(save: &Save, now: Timestamp) -> Navigation {
    let game = save.game.rules().variant().id();
    let name = format!("{game}-{}.json", now.strftime("%Y%m%d-%H%M%S"));
    Navigation::Download {
        name,
        text: save.to_json(),
    }
}

impl BoardScreen {
    /// Opens a table or a friend game.
    pub fn open(api: &Api, address: &Address, now: Timestamp) -> Result<Self> {
        let (history, mut friend, mut table) = (&api.history, None, None);
        match address {
            Address::Friend(invitation) => {
                friend = Some(FriendController::open(
                    &api.invitations(),
                    *invitation,
                    now,
                )?);
            }
            Address::Table(name) if history.has_table(name) => {
                table = Some(Table::open(
                    history.clone(),
                    name.clone(),
                    history.table(name)?,
                    now,
                )?);
            }
            _ => bail!(bad_input(
                "this board is no longer kept, but every game and analysis is in the history"
            )),
        }
        let (api, tables) = (api.clone(), [table, None]);
        Ok(Self {
            api,
            friend,
            tables,
        })
    }

    /// The index of the table that a viewer sees, unless they see the friend game.
    fn table_index(&self, viewer: Viewer) -> Option<usize> {
        let person = viewer
            .person
            .filter(|_| viewer.in_review || self.friend.is_none())?;
        self.tables[person as usize]
            .is_some()
            .then_some(person as usize)
    }

    fn table(&self, viewer: Viewer) -> Option<&Table> {
        self.tables[self.table_index(viewer)?].as_ref()
    }

    fn apply_to_friend(
        &mut self,
        person: Option<Person>,
        in_review: bool,
        ClientMessage { mut at, command }: ClientMessage,
        now: Timestamp,
    ) -> Result<Option<Navigation>> {
        let friend = self.friend.as_mut().ok_or_else(not_here)?;
        let series = friend.series();
        match (&command, person) {
            (Command::Refresh, _) => return Ok(None),
            (Command::Download, Some(person)) => {
                return Ok(Some(download(&series.copy_for(person), now)));
            }
            (Command::Review, Some(_)) if series.is_over() => {
                let to = format!("{}/review", Address::Friend(friend.invitation()));
                return Ok(Some(Navigation::Go { to }));
            }
            // The position on show was one of the review, and a finished game has only one.
            _ if in_review => at = friend.view(person, now).at,
            _ => {}
        }
        friend.answer(person, &at, command, now)?;
        if !friend.series().is_over() {
            self.tables = [None, None];
        }
        Ok(None)
    }

    fn apply_to_table(
        &mut self,
        index: usize,
        ClientMessage { mut at, command }: ClientMessage,
        now: Timestamp,
    ) -> Result<Answer> {
        const OWNERS: &str = "only the owner can do that";
        let (table, is_owner) = (self.tables[index].as_mut(), index == Person::Host as usize);
        let table = table.context("no board is open")?;
        ensure!(is_owner || !is_owners(&command), OWNERS);
        if !needs_position(&command) {
            table.session.apply(Command::Refresh, now)?;
            let view = table.session.view(now);
            // A resignation that is sent again after a lost answer has been carried out already.
            if command == Command::Resign && view.action(&command).is_none() {
                return Ok((Vec::new(), None));
            }
            at = view.at;
        }
        let reply = table.session.answer(&at, command, now);
        table.keep();
        let Reply { events, then } = reply?;
        let said = unsaid(events, || table.session.view(now));
        let go = |address: Address| Navigation::Go {
            to: address.to_string(),
        };
        let then = match (then, &self.friend) {
            (None, _) => return Ok((said, None)),
            (Some(Then::Open(_)), _) if !is_owner => bail!(OWNERS),
            (Some(Then::Open(target)), _) => go(self.api.add_table(&target)?),
            (Some(Then::Leave), Some(friend)) => go(Address::Friend(friend.invitation())),
            (Some(Then::Leave), None) => Navigation::Back,
            (Some(Then::Download(save)), _) => download(&save, now),
        };
        Ok((said, Some(then)))
    }

    fn apply_to_all(&mut self, command: &Command, now: Timestamp) -> Result<()> {
        for table in self.tables.iter_mut().flatten() {
            table.session.apply(command.clone(), now)?;
            table.keep();
        }
        Ok(())
    }
}

impl Screen for BoardScreen {
    fn is_guest(&self, token: Secret) -> bool {
        let friend = self.friend.as_ref();
        friend.is_some_and(|friend| friend.series().guest() == Some(token))
    }

    fn arrive(&mut self, viewer: Viewer, now: Timestamp) -> Result<()> {
        self.refresh(now)?;
        let (Some(friend), Some(person), true) = (&self.friend, viewer.person, viewer.in_review)
        else {
            return Ok(());
        };
        let (series, table) = (friend.series(), &mut self.tables[person as usize]);
        if table.is_some() || !series.is_over() {
            return Ok(());
        }
        // A guest's lines are kept with their table, and stay apart from the owner's history.
        let history = self.api.history.clone().recording(person == Person::Host);
        let game = series.copy_id()?;
        let name = format!("{}-{}", game.as_str(), series.side(person).number()).parse()?;
        let new = |_| Target::study(series.copy_for(person), Some(&game), true);
        let mut target = history.table(&name).unwrap_or_else(new);
        if let (Target::Analysis { id, .. }, Person::Guest) = (&mut target, person) {
            *id = None;
        }
        *table = Some(Table::open(history, name, target, now)?);
        Ok(())
    }

    fn view(&self, viewer: Viewer, present: &[Person], now: Timestamp) -> ServerMessage {
        let mut view = match (self.table(viewer), &self.friend) {
            (Some(table), friend) => {
                let mut view = table.session.view(now);
                if friend.is_some() {
                    view.actions
                        .push(Action::new("Back to the game", Command::Leave));
                }
                view
            }
            (None, Some(friend)) => friend.view(viewer.person, now),
            (None, None) => {
                let message = sentence(not_here());
                return ServerMessage::Ended { message };
            }
        };
        if viewer.person == Some(Person::Guest) {
            view.actions.retain(|action| !is_owners(&action.command));
            view.position = None;
        }
        let friend = self.friend.as_ref();
        ServerMessage::View(Box::new(PageView {
            friend: friend.map(|friend| friend.surround(&mut view, viewer.person, present)),
            board: Board::new(&view),
            guide: Guide::new(view.game.rules()),
            view,
        }))
    }

    fn carry_out(
        &mut self,
        viewer: Viewer,
        message: ClientMessage,
        now: Timestamp,
    ) -> Result<Answer> {
        let is_offer = matches!(message.command, Command::Answer { .. });
        match self.table_index(viewer) {
            _ if message.command == Command::Close => Err(not_here()),
            Some(index) if !is_offer => self.apply_to_table(index, message, now),
            index => self
                .apply_to_friend(viewer.person, index.is_some(), message, now)
                .map(|then| (Vec::new(), then)),
        }
    }

    fn job(&self, viewer: Viewer) -> Option<Job> {
        self.table(viewer)?.session.task().map(Job::Board)
    }

    fn accept(&mut self, person: Person, outcome: Outcome, now: Timestamp) {
        if let (Outcome::Board(finding), Some(table)) = (outcome, &mut self.tables[person as usize])
        {
            table.session.accept(*finding, now);
            table.keep();
        }
    }

    fn deadline(&self) -> Option<Timestamp> {
        let own = || self.tables[0].as_ref()?.session.deadline();
        (self.friend.as_ref().map(FriendController::deadline)).or_else(own)
    }

    fn refresh(&mut self, now: Timestamp) -> Result<bool> {
        match &mut self.friend {
            Some(friend) => friend.refresh(now),
            None => {
                self.tables
                    .iter_mut()
                    .flatten()
                    .for_each(|table| table.catch_up(now));
                self.apply_to_all(&Command::Refresh, now).map(|()| true)
            }
        }
    }

    fn close(&mut self, now: Timestamp) {
        if let Some(friend) = &mut self.friend {
            friend.close(now);
        }
        // No controller refuses this.
        let _ = self.apply_to_all(&Command::Close, now);
    }

    fn must_stay_open(&self) -> bool {
        let mut sessions = self.tables.iter().flatten().map(|table| &table.session);
        self.friend.as_ref().is_some_and(FriendController::is_timed)
            || sessions.any(|session| session.unsaved().is_some())
    }
}

/// What the events say that the view does not.
fn unsaid(events: Vec<Event>, view: impl Fn() -> View) -> Vec<String> {
    let text = |event| match event {
        Event::Said(text) | Event::Refused(text) => Some(text),
        _ => None,
    };
    let texts = events.into_iter().filter_map(text);
    texts.filter(|text| !view().notes.contains(text)).collect()
}
