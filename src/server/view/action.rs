//! The buttons that a table offers.

use serde::Serialize;

use crate::server::message::Command;

/// A button.
#[derive(Serialize)]
pub struct Action {
    label: String,
    icon: &'static str,
    send: Command,
    key: Option<&'static str>,
    enabled: bool,
    primary: bool,
    pressed: Option<bool>,
    confirm: Option<&'static str>,
}

impl Action {
    /// `icon` is one of those in the page's `icons.js`.
    pub fn new(label: impl Into<String>, icon: &'static str, send: Command) -> Self {
        Self {
            label: label.into(),
            icon,
            send,
            key: None,
            enabled: true,
            primary: false,
            pressed: None,
            confirm: None,
        }
    }

    pub fn download() -> Self {
        Self::new("Download", "download", Command::Download)
    }

    pub fn resign() -> Self {
        Self {
            confirm: Some("Give up this game?"),
            ..Self::new("Resign", "flag", Command::Resign)
        }
    }

    /// Gives it a key, as the browser names it.
    pub fn key(self, key: &'static str) -> Self {
        let key = Some(key);
        Self { key, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn primary(self, primary: bool) -> Self {
        Self { primary, ..self }
    }

    /// Makes it a switch.
    pub fn pressed(self, pressed: bool) -> Self {
        let pressed = Some(pressed);
        Self { pressed, ..self }
    }
}
