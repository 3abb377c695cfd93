//! The editor as one of the full screen's screens.

use std::time::Instant;

use anyhow::Result;
use gridwright_app::map::Opening;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::state::State;
use super::update;
use super::view::{self, View};
use crate::tui::context::Context;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::keys::Key;

/// The live map.
pub struct MapScreen {
    state: State,
    view: View,
}

impl MapScreen {
    pub fn new(context: &Context, opening: Opening) -> Self {
        Self {
            state: State::new(context, &opening),
            view: View::default(),
        }
    }
}

impl Screen for MapScreen {
    fn title(&self) -> String {
        view::title(&self.state)
    }

    fn keys(&self) -> Vec<Key> {
        view::help::keys(&self.state)
    }

    fn is_typing(&self) -> bool {
        self.state.overlay.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        view::help::page()
    }

    fn lay_out(&mut self, area: Rect) {
        let map = self.view.divide(&self.state, area);
        update::resize(&mut self.state, map);
        self.view.prepare(&self.state);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        self.view.draw(&self.state, area, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        update::key(&mut self.state, key)
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let button = self.view.button_under(&self.state, mouse);
        update::mouse(&mut self.state, mouse, button);
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        update::paste(&mut self.state, text)
    }

    fn update(&mut self, _: Instant) {
        update::catch_up(&mut self.state);
    }

    fn unsaved(&self) -> Option<&'static str> {
        let is_unsaved = self.state.controller.document().is_unsaved();
        (is_unsaved && self.state.keeper.is_failing()).then_some("the world")
    }

    fn close(&mut self) -> Result<()> {
        update::close(&mut self.state)
    }
}
