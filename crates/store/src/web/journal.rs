//! A friend game on disk: a header, and then one line of JSON for each act.
//!
//! An act is appended and flushed to the disk before it counts. A kill can leave half a line at the
//! end, which was never confirmed and is dropped. The file is named after the invitation's secret.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gridwright_app::fault::bad_input;
use gridwright_app::friend::{Act, FriendGame, Offer, Person};
use gridwright_app::study::GameId;
use gridwright_rules::{Game, Player, Rules, Save};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Secret, WebStore, check_format, oldest_first, write_private};
use crate::history::History;

const FOLDER: &str = "web/friends";
const EXTENSION: &str = "jsonl";
const FORMAT: &str = "gridwright-friend-game";
/// How the names of these games begin in the history.
const COPY_PREFIX: &str = "friend-";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// The name of the games in the history, to which the round is added.
    series: String,
    host_starts: bool,
    /// An ordinary save without plays, which states the rules.
    rules: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Host(Entry),
    Guest(Entry),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Sit { name: String, seat: Option<Secret> },
    Play(String),
    Resign,
    AskTakeBack,
    AnswerTakeBack(bool),
    OfferRematch,
    AnswerRematch(bool),
}

impl Line {
    fn new(person: Person, act: &Act, seat: Option<Secret>) -> Self {
        let entry = match act.clone() {
            Act::Sit(name) => Entry::Sit { name, seat },
            Act::Play(play) => Entry::Play(play.to_string()),
            Act::Resign => Entry::Resign,
            Act::Offer(Offer::TakeBack) => Entry::AskTakeBack,
            Act::Offer(Offer::Rematch) => Entry::OfferRematch,
            Act::Answer(Offer::TakeBack, agrees) => Entry::AnswerTakeBack(agrees),
            Act::Answer(Offer::Rematch, agrees) => Entry::AnswerRematch(agrees),
        };
        match person {
            Person::Host => Self::Host(entry),
            Person::Guest => Self::Guest(entry),
        }
    }

    fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }
}

/// A friend game as its journal tells it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The game.
    pub game: FriendGame,
    /// The secret of the browser that accepted the invitation.
    pub guest: Option<Secret>,
    series: String,
}

impl Record {
    /// Replays the text of a journal, so an edited one cannot make an impossible game.
    pub fn parse(text: &str) -> Result<Self> {
        Self::replay(text, |_| ())
    }

    /// The name of the present game in the history.
    pub fn copy_id(&self) -> Result<GameId> {
        format!("{COPY_PREFIX}{}-{}", self.series, self.game.round()).parse()
    }

    pub(super) fn replay(text: &str, mut each: impl FnMut(&Self)) -> Result<Self> {
        let mut lines = text.lines().zip(1_usize..);
        let header: Header = serde_json::from_str(lines.next().context("it is empty")?.0)?;
        check_format((&header.format, header.version), FORMAT)?;
        let rules = Save::parse(&header.rules.to_string())?.game.rules();
        let host_side = Player::BOTH[usize::from(!header.host_starts)];
        let mut record = Self {
            game: FriendGame::new(rules, host_side),
            guest: None,
            series: header.series,
        };
        for (line, number) in lines.filter(|(line, _)| !line.trim().is_empty()) {
            let line = serde_json::from_str(line).map_err(Into::into);
            line.and_then(|line| record.apply(line))
                .with_context(|| format!("line {number}"))?;
            each(&record);
        }
        Ok(record)
    }

    fn apply(&mut self, line: Line) -> Result<()> {
        let (person, entry) = match line {
            Line::Host(entry) => (Person::Host, entry),
            Line::Guest(entry) => (Person::Guest, entry),
        };
        let act = match entry {
            Entry::Sit { name, seat } => {
                self.guest = self.guest.or(seat);
                Act::Sit(name)
            }
            Entry::Play(play) => Act::Play(play.parse()?),
            Entry::Resign => Act::Resign,
            Entry::AskTakeBack => Act::Offer(Offer::TakeBack),
            Entry::OfferRematch => Act::Offer(Offer::Rematch),
            Entry::AnswerTakeBack(agrees) => Act::Answer(Offer::TakeBack, agrees),
            Entry::AnswerRematch(agrees) => Act::Answer(Offer::Rematch, agrees),
        };
        self.game.act(person, &act)
    }
}

/// A friend game that is open for play. Its file is locked, so that only one server writes it.
#[derive(Debug)]
pub struct Journal {
    file: File,
    /// Where the last whole line ends.
    length: u64,
    record: Record,
    history: History,
    _lock: File,
}

impl Journal {
    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Carries out an act and stores it. If it is refused or cannot be stored, nothing changes.
    /// `seat` is the secret by which a guest who sits down will be known.
    pub fn act(&mut self, person: Person, act: &Act, seat: Option<Secret>) -> Result<()> {
        let (line, mut next) = (Line::new(person, act, seat), self.record.clone());
        let text = line.to_json()?;
        next.apply(line)?;
        if next.game.round() != self.record.game.round() {
            self.history.put(&next.copy_id()?, &next.game.host_copy())?;
        }
        if let Err(cause) = self.append(&text) {
            // The line must not count after a restart, since it is refused now.
            let _ = self.file.set_len(self.length);
            return Err(anyhow!("the server could not store that: {cause}"));
        }
        self.length += text.len() as u64;
        self.record = next;
        Ok(())
    }

    fn append(&mut self, line: &str) -> std::io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(line.as_bytes())?;
        self.file.sync_data()
    }
}

/// The whole lines of a journal.
fn whole_lines(mut file: &File) -> Result<String> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    bytes.truncate(bytes.iter().rposition(|&b| b == b'\n').map_or(0, |i| i + 1));
    Ok(String::from_utf8(bytes)?)
}

/// Locks a journal through a file beside it, because on Windows a lock also keeps readers out.
fn lock(journal: &Path) -> Result<File> {
    let file = File::create(journal.with_extension("lock"))?;
    ensure!(
        file.try_lock().is_ok(),
        "another running server has this game open"
    );
    Ok(file)
}

impl WebStore {
    /// Stores a new friend game with its host seated, and gives the secret of its invitation.
    pub fn invite(&self, rules: Rules, host_side: Player, host_name: &str) -> Result<Secret> {
        let (invitation, random) = (Secret::fresh()?, Secret::fresh()?.to_string());
        let header = Header {
            format: FORMAT.to_owned(),
            version: 1,
            series: format!(
                "{}-{random:.10}",
                Timestamp::now().strftime("%Y%m%d-%H%M%S")
            ),
            host_starts: host_side == Player::One,
            rules: serde_json::from_str(&Save::new(Game::new(rules), None).to_json())?,
        };
        let sitting = Line::new(Person::Host, &Act::Sit(host_name.to_owned()), None);
        let text = format!(
            "{}\n{}",
            serde_json::to_string(&header)?,
            sitting.to_json()?
        );
        let record = Record::parse(&text).map_err(|cause| bad_input(cause.root_cause()))?;
        self.history()
            .put(&record.copy_id()?, &record.game.host_copy())?;
        let name = format!("{invitation}.{EXTENSION}");
        write_private(&self.folder.make(FOLDER)?.join(name), &text)?;
        Ok(invitation)
    }

    /// Every invitation, from the one whose game was played longest ago.
    pub fn invitations(&self) -> Vec<Secret> {
        let secret = |path: PathBuf| path.file_stem()?.to_str()?.parse().ok();
        let paths = oldest_first(self.files(FOLDER, EXTENSION));
        paths.into_iter().filter_map(secret).collect()
    }

    /// How many invitations there are.
    pub fn invitation_count(&self) -> usize {
        self.files(FOLDER, EXTENSION).len()
    }

    /// Whether an invitation's link works.
    pub fn is_invitation(&self, invitation: Secret) -> bool {
        match self.friend_game(invitation) {
            Ok(record) => !self.end_if_deleted(invitation, &record),
            Err(_) => self.journal_path(invitation).is_ok(),
        }
    }

    /// Ends an invitation whose latest game is gone from the history, whatever deleted it, and
    /// tells whether it is ended.
    pub fn end_if_deleted(&self, invitation: Secret, record: &Record) -> bool {
        let copy = record.copy_id().and_then(|id| self.history().path(&id));
        if copy.is_err() {
            // The link is refused even if the journal cannot be removed.
            let _ = self.end_invitation(invitation);
        }
        copy.is_err() || self.journal_path(invitation).is_err()
    }

    /// Reads a friend game without opening it for play.
    pub fn friend_game(&self, invitation: Secret) -> Result<Record> {
        Record::parse(&self.journal_text(invitation)?).context("this game's file is damaged")
    }

    /// Opens a friend game for play.
    pub fn journal(&self, invitation: Secret) -> Result<Journal> {
        let path = self.journal_path(invitation)?;
        let lock = lock(&path)?;
        let file = File::options().read(true).write(true).open(path)?;
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        let text = whole_lines(&file)?;
        let record = Record::parse(&text).context("this game's file is damaged")?;
        let length = text.len() as u64;
        if file.metadata()?.len() > length {
            file.set_len(length)?;
        }
        Ok(Journal {
            file,
            length,
            record,
            history: self.history(),
            _lock: lock,
        })
    }

    /// The invitation whose present game has this name in the history.
    pub fn invitation_of(&self, id: &GameId) -> Option<Secret> {
        id.to_string().strip_prefix(COPY_PREFIX)?;
        let is_copied = |invitation: &Secret| {
            let copy = self.friend_game(*invitation).and_then(|r| r.copy_id());
            copy.is_ok_and(|copy| copy == *id)
        };
        self.invitations().into_iter().rfind(is_copied)
    }

    /// Ends an invitation. Its games stay in the history.
    pub fn end_invitation(&self, invitation: Secret) -> Result<()> {
        let path = self.journal_path(invitation)?;
        fs::remove_file(&path)?;
        // There is no lock file if the game was never opened.
        let _ = fs::remove_file(path.with_extension("lock"));
        Ok(())
    }

    /// The whole lines of an invitation's journal.
    pub(super) fn journal_text(&self, invitation: Secret) -> Result<String> {
        whole_lines(&File::open(self.journal_path(invitation)?)?)
    }

    fn journal_path(&self, invitation: Secret) -> Result<PathBuf> {
        let name = Path::new(FOLDER).join(format!("{invitation}.{EXTENSION}"));
        self.folder
            .find(name)
            .context("there is no such invitation")
    }
}
