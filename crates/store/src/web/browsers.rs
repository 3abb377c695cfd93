//! The browsers that the owner has signed in. Each has a file, and deleting that signs it out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Secret, WebStore, check_format, write_private};
use crate::read::{MB, read_file};

const FOLDER: &str = "web/browsers";
const FORMAT: &str = "gridwright-browser";

/// A browser that has exchanged the owner's link for a token.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Browser {
    format: String,
    version: u64,
    /// The secret that this browser shares with the server.
    pub token: Secret,
    /// What it calls itself, such as `Firefox on Android`.
    pub name: String,
    /// When it signed in.
    pub since: Timestamp,
}

impl WebStore {
    /// Stores a browser's token under its public id.
    pub fn add_browser(&self, id: Secret, token: Secret, name: String) -> Result<()> {
        let browser = Browser {
            format: FORMAT.to_owned(),
            version: 1,
            token,
            name,
            since: Timestamp::now(),
        };
        let path = self.folder.make(FOLDER)?.join(format!("{id}.json"));
        write_private(&path, &serde_json::to_string(&browser)?)
    }

    /// The browser with this id, if it is signed in.
    pub fn browser(&self, id: Secret) -> Option<Browser> {
        read(&self.browser_path(id)?)
    }

    /// Every signed-in browser, from the one that signed in first.
    pub fn browsers(&self) -> Vec<Browser> {
        let files = self.files(FOLDER, "json");
        let mut browsers: Vec<_> = files.iter().filter_map(|path| read(path)).collect();
        browsers.sort_by_key(|browser| browser.since);
        browsers
    }

    /// Signs a browser out.
    pub fn remove_browser(&self, id: Secret) -> Result<()> {
        let removed = self.browser_path(id).map_or(Ok(()), fs::remove_file);
        removed.context("cannot sign the browser out")
    }

    fn browser_path(&self, id: Secret) -> Option<PathBuf> {
        self.folder.find(format!("{FOLDER}/{id}.json"))
    }

    /// Writes a page that leads on to the owner's link, for the system's opener.
    pub fn write_redirect(&self, port: u16, html: &str) -> Result<PathBuf> {
        let path = self.folder.make("web")?.join(format!("open-{port}.html"));
        write_private(&path, html).map(|()| path)
    }
}

fn read(path: &Path) -> Option<Browser> {
    let browser: Browser = serde_json::from_str(&read_file(path, MB).ok()?).ok()?;
    check_format((&browser.format, browser.version), FORMAT).ok()?;
    Some(browser)
}
