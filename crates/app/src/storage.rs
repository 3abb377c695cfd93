//! Where the application keeps things between runs: texts under names, and nothing more.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

/// A store of texts. A key is a relative path with `/` between its parts, such as `games/1.json`.
///
/// Other programs may use the same store at the same time.
pub trait Storage: Debug + Send + Sync {
    /// The text under a key, if there is one.
    fn read(&self, key: &str) -> Result<Option<String>>;

    /// Replaces the text under a key in one step. After a failure the old one is whole.
    fn write(&self, key: &str, text: &str) -> Result<()>;

    /// Adds a line, on a line of its own. It lasts once this returns, and a failure adds nothing.
    fn append(&self, key: &str, line: &str) -> Result<()>;

    /// Removes a text, or a folder with all that it holds. A missing one is no error.
    fn remove(&self, key: &str) -> Result<()>;

    /// The sorted names in a folder, without those that begin with a dot.
    fn list(&self, folder: &str) -> Result<Vec<String>>;

    /// The size and the age of the text under a key, if there is one.
    fn stat(&self, key: &str) -> Option<Stat>;

    /// Takes the lock of this name, and waits for it if another program holds it.
    fn lock(&self, key: &str) -> Result<Lock>;

    /// Takes the lock of this name, unless another program holds it.
    fn try_lock(&self, key: &str) -> Result<Option<Lock>>;

    /// What a message calls a key, such as the path of its file.
    fn locate(&self, key: &str) -> String {
        key.to_owned()
    }

    /// Calls `read` once with each number below `count`, on several threads if there are any.
    fn read_many(&self, count: usize, read: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(read);
    }
}

/// A lock, which is held until this is dropped.
pub type Lock = Box<dyn Any + Send>;

/// What is known of a text without reading it. It changes whenever the text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    /// Its length in bytes.
    pub size: u64,
    /// When it was last written.
    pub modified: Timestamp,
}

/// What a key now holds, and when that was written, unless it was removed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    key: String,
    entry: Option<(String, Timestamp)>,
}

/// A store in memory, whose clones share one content. In a browser its changes are copied to and
/// from a lasting store. In a test it can be made to fail as a full disk does.
///
/// ```
/// use gridwright_app::storage::{MemoryStorage, Storage};
///
/// let storage = MemoryStorage::default();
/// storage.write("games/1.json", "old")?;
/// storage.set_failing(true);
/// assert!(storage.write("games/1.json", "new").is_err());
/// assert_eq!(storage.read("games/1.json")?.as_deref(), Some("old"));
/// assert_eq!(storage.list("games")?, ["1.json"]);
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<(Mutex<Memory>, Condvar)>);

#[derive(Debug, Default)]
struct Memory {
    texts: BTreeMap<String, (String, Timestamp)>,
    /// The keys that have changed since they were last taken.
    changed: BTreeSet<String>,
    /// Each write adds a millisecond to the last time that was given, since there is no clock here.
    time: Timestamp,
    locks: BTreeSet<String>,
    is_failing: bool,
}

struct MemoryLock(MemoryStorage, String);

impl Drop for MemoryLock {
    fn drop(&mut self) {
        self.0.memory().locks.remove(&self.1);
        self.0.0.1.notify_all();
    }
}

impl MemoryStorage {
    /// Makes every write fail from now on, or succeed again.
    pub fn set_failing(&self, is_failing: bool) {
        self.memory().is_failing = is_failing;
    }

    /// Tells it the time, with which it marks what is written.
    pub fn set_time(&self, now: Timestamp) {
        let time = &mut self.memory().time;
        *time = now.max(*time);
    }

    /// What has been written or removed since the last call.
    pub fn take_changes(&self) -> Vec<Change> {
        let Memory { texts, changed, .. } = &mut *self.memory();
        let change = |key: String| Change {
            entry: texts.get(&key).cloned(),
            key,
        };
        std::mem::take(changed).into_iter().map(change).collect()
    }

    /// Takes in another copy's changes.
    pub fn load(&self, changes: Vec<Change>) {
        let texts = &mut self.memory().texts;
        for Change { key, entry } in changes {
            texts.remove(&key);
            texts.extend(entry.map(|entry| (key, entry)));
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, key: &str, change: impl FnOnce(&mut String)) -> Result<()> {
        let memory = &mut *self.memory();
        ensure!(!memory.is_failing, "cannot write {key}: no space is left");
        memory.time += SignedDuration::from_millis(1);
        memory.changed.insert(key.to_owned());
        let (text, modified) = memory.texts.entry(key.to_owned()).or_default();
        *modified = memory.time;
        change(text);
        Ok(())
    }
}

impl Storage for MemoryStorage {
    fn read(&self, key: &str) -> Result<Option<String>> {
        Ok(self.memory().texts.get(key).map(|(text, _)| text.clone()))
    }

    fn write(&self, key: &str, text: &str) -> Result<()> {
        self.change(key, |old| text.clone_into(old))
    }

    fn append(&self, key: &str, line: &str) -> Result<()> {
        self.change(key, |text| {
            let is_torn = !text.is_empty() && !text.ends_with('\n');
            text.extend([if is_torn { "\n" } else { "" }, line, "\n"]);
        })
    }

    fn remove(&self, key: &str) -> Result<()> {
        let folder = format!("{key}/");
        let Memory { texts, changed, .. } = &mut *self.memory();
        let is_removed = |name: &String| name == key || name.starts_with(&folder);
        changed.extend(texts.keys().filter(|name| is_removed(name)).cloned());
        texts.retain(|name, _| !is_removed(name));
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let (memory, folder) = (self.memory(), format!("{folder}/"));
        let inside = memory.texts.keys().filter_map(|k| k.strip_prefix(&folder));
        let names = inside.filter_map(|rest| rest.split('/').next());
        let shown: BTreeSet<&str> = names.filter(|name| !name.starts_with('.')).collect();
        Ok(shown.into_iter().map(str::to_owned).collect())
    }

    fn stat(&self, key: &str) -> Option<Stat> {
        self.memory().texts.get(key).map(|(text, modified)| Stat {
            size: text.len() as u64,
            modified: *modified,
        })
    }

    fn lock(&self, key: &str) -> Result<Lock> {
        let is_held = |memory: &mut Memory| !memory.locks.insert(key.to_owned());
        drop(self.0.1.wait_while(self.memory(), is_held));
        Ok(Box::new(MemoryLock(self.clone(), key.to_owned())))
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        let is_free = self.memory().locks.insert(key.to_owned());
        Ok(is_free.then(|| Box::new(MemoryLock(self.clone(), key.to_owned())) as Lock))
    }
}
