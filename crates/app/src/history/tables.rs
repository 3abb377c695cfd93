//! What each of the page's addresses opens, so that it opens the same thing after a restart.
//!
//! A table is only a bookmark, and old ones are dropped. In version 1 it also held the only copy of
//! an analysis, and the choice of the level `auto`. Those move to the history.

use anyhow::{Context, Result, ensure};
use gridwright_rules::{Game, Save};
use serde::Deserialize;

use super::{Entry, History};
use crate::target::{ANALYSES, Id, Target};

const FOLDER: &str = "web/tables";
const FORMAT: &str = "gridwright-table";
const VERSION: u64 = 2;
const TABLES_KEPT: usize = 1000;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    holds: Option<String>,
    level: Option<String>,
}

impl Header {
    fn is_auto(&self) -> bool {
        self.level.as_deref() == Some("auto")
    }
}

/// Reads the text of a table's file.
pub fn parse_table(text: &str) -> Result<Target> {
    let header: Header = serde_json::from_str(text)?;
    ensure!(header.format == FORMAT, "it is not a {FORMAT} file");
    ensure!(header.version <= VERSION, "it is from a newer Gridwright");
    let mut target = serde_json::from_str(text)?;
    if let Target::NewGame { save } = &mut target {
        save.details.auto_level |= header.is_auto();
    }
    Ok(target)
}

fn needs_upgrade(text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|header: Header| {
        header.version == 1 && (header.is_auto() || header.holds.as_deref() == Some("analysis"))
    })
}

fn key(name: &Id) -> String {
    format!("{FOLDER}/{}.json", name.as_str())
}

impl History {
    /// Whether there is a table of this name.
    pub fn has_table(&self, name: &Id) -> bool {
        self.storage.stat(&key(name)).is_some()
    }

    /// What a table opens.
    pub fn table(&self, name: &Id) -> Result<Target> {
        let key = key(name);
        let read = || self.storage.read(&key)?.context("there is no such table");
        if needs_upgrade(&read()?) {
            self.list();
        }
        parse_table(&read()?).context("this table's file is damaged")
    }

    /// Stores what a table opens. A new one may push out the one that was used longest ago.
    pub fn keep_table(&self, name: &Id, target: &Target) -> Result<()> {
        if !self.has_table(name) {
            let mut keys = self.table_keys()?;
            let excess = (keys.len() + 1).saturating_sub(TABLES_KEPT);
            if excess > 0 {
                keys.sort_by_cached_key(|key| self.storage.stat(key).map(|stat| stat.modified));
            }
            for old in &keys[..excess] {
                if !self.storage.read(old)?.is_some_and(|t| needs_upgrade(&t)) {
                    self.storage.remove(old)?;
                }
            }
        }
        self.write_table(&key(name), target)
    }

    fn table_keys(&self) -> Result<Vec<String>> {
        let names = self.storage.list(FOLDER)?.into_iter();
        Ok(names.map(|name| format!("{FOLDER}/{name}")).collect())
    }

    fn write_table(&self, key: &str, target: &Target) -> Result<()> {
        let mut file = serde_json::to_value(target)?;
        (file["format"], file["version"]) = (FORMAT.into(), VERSION.into());
        self.storage.write(key, &format!("{file}\n"))
    }

    /// Moves all that only a table of version 1 holds into the history, which has these games.
    pub(super) fn upgrade_tables(&self, games: &[Entry], faults: &mut Vec<anyhow::Error>) {
        for key in self.table_keys().unwrap_or_default() {
            let upgraded = self.upgrade_table(&key, games);
            let place = || format!("cannot take over {}", self.storage.locate(&key));
            faults.extend(upgraded.with_context(place).err());
        }
    }

    fn upgrade_table(&self, key: &str, games: &[Entry]) -> Result<()> {
        let Some(text) = self.storage.read(key)?.filter(|text| needs_upgrade(text)) else {
            return Ok(());
        };
        let mut target = parse_table(&text)?;
        match &mut target {
            Target::KeptGame { id } => self.amend(id, |save| save.details.auto_level = true)?,
            Target::Analysis { save, id, .. } => *id = self.adopt(key, save, games)?,
            _ => {}
        }
        self.write_table(key, &target)
    }

    /// Keeps a table's analysis unless it is only an empty board or a game of the history, and gives
    /// its name. The analysis of a game takes that game's name, so that its review shows the lines.
    fn adopt(&self, key: &str, save: &Save, games: &[Entry]) -> Result<Option<Id>> {
        let of_game = games.iter().find(|entry| entry.save.game == save.game);
        let of_game = of_game.map(|entry| entry.id.analysis());
        let is_known = of_game.is_some() || save.game == Game::new(save.game.rules());
        if is_known && save.variations.is_empty() {
            return Ok(of_game);
        }
        let _lock = self.lock()?;
        let is_free = |id: &Id| {
            let found = self.find(id);
            found.is_ok_and(|found| found.is_none_or(|found| found.variations == save.variations))
        };
        let own_name =
            || Id::of_key(&key.replace(&format!("{FOLDER}/"), &format!("{ANALYSES}/table-")));
        let id = of_game.filter(is_free).unwrap_or_else(own_name);
        let date = self.storage.stat(key).map(|stat| stat.modified);
        self.put(&id, save, date.unwrap_or_default())?;
        Ok(Some(id))
    }
}
