//! The first screen: the three programs, and "Continue".

use std::path::PathBuf;

use anyhow::Result;
use gridwright_app::games::Controller;
use gridwright_app::games::words;
use gridwright_rules::{Disc, Player, Variant};
use gridwright_store::saves;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::context::Context;
use super::games::{self, Sprites};
use super::safepath::{self, MapScreen, Opening};
use super::screen::{Flow, Screen};
use super::state_folder::Kept;
use super::theme::{BOLD, KEY, MUTED, SELECTED};
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{cycle, is_click, middle, notice, pointer, with_vi_keys};
use crate::launch::Launch;

const WIDTH: u16 = 72;
const LOGO_HEIGHT: u16 = 3;

enum Target {
    Game(Variant),
    Safepath,
    KeptGame(PathBuf),
    KeptWorld(PathBuf),
}

struct Item {
    key: char,
    name: &'static str,
    about: String,
    target: Target,
}

/// The menu, and where it was last drawn.
pub struct Home {
    context: Context,
    items: Vec<Item>,
    selected: usize,
    rows: Vec<Rect>,
    notice: Line<'static>,
}

impl Home {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            items: items(context),
            selected: 0,
            rows: Vec::new(),
            notice: Line::default(),
        }
    }

    fn open(&mut self, index: usize) -> Flow {
        self.selected = index;
        match self.screen(&self.items[index].target) {
            Ok(screen) => Flow::Push(screen),
            Err(error) => {
                self.notice = notice::refusal(error);
                Flow::Stay
            }
        }
    }

    fn screen(&self, target: &Target) -> Result<Box<dyn Screen>> {
        Ok(match target {
            Target::Game(variant) => games::open(&self.context, Launch::new(*variant)),
            Target::KeptGame(file) => {
                let save = saves::load(file)?;
                let mut launch = Launch::new(save.game.rules().variant());
                launch.controller = Some(Controller::resume(save));
                games::open(&self.context, launch)
            }
            Target::Safepath => Box::new(MapScreen::new(&self.context, Opening::default())),
            Target::KeptWorld(file) => {
                let opening = safepath::resume(&self.context.folder, file)?;
                Box::new(MapScreen::new(&self.context, opening))
            }
        })
    }

    fn parts(&self, area: Rect) -> [Rect; 6] {
        let count = self.items.len() as u16;
        let spacing = if area.height >= 2 * count + 9 { 2 } else { 1 };
        let heights = [LOGO_HEIGHT, 1, 1, 1, spacing * count, 2];
        let whole = middle(area, WIDTH, heights.iter().sum());
        Layout::vertical(heights.map(Constraint::Length)).areas(whole)
    }

    fn draw_logo(&self, area: Rect, buffer: &mut Buffer) {
        let sprites = Sprites::new(self.context.theme, Variant::LineUp);
        let slots: [Rect; 4] =
            Layout::horizontal([Constraint::Fill(1); 4]).areas(middle(area, 36, LOGO_HEIGHT));
        for (slot, player) in slots.into_iter().zip(Player::BOTH.into_iter().cycle()) {
            sprites.draw_disc(player, Disc::Ordinary, slot, buffer);
        }
    }
}

/// What can be continued, and then the programs.
fn items(context: &Context) -> Vec<Item> {
    let item = |key: char, name: &'static str, about: &str, target: Target| Item {
        key,
        name,
        about: about.to_owned(),
        target,
    };
    let mut items = Vec::new();
    if let Some(file) = context.folder.find(Kept::Game) {
        let about = saves::load(&file).map_or("the last game, which is damaged".into(), |save| {
            format!("{}, play {}", words::title(&save), save.game.turns().len())
        });
        items.push(item('c', "Continue", &about, Target::KeptGame(file)));
    }
    if let Some(file) = context.folder.find(Kept::World) {
        let (key, about) = (
            if items.is_empty() { 'c' } else { 'w' },
            "Safepath, in the last world",
        );
        items.push(item(key, "Continue", about, Target::KeptWorld(file)));
    }
    items.extend([
        item(
            '1',
            "LineUp",
            "four in a row, with discs that bore, lift and explode",
            Target::Game(Variant::LineUp),
        ),
        item(
            '2',
            "Connect 4",
            "the plain game, up to a perfect opponent",
            Target::Game(Variant::Connect4),
        ),
        item(
            '3',
            "Safepath",
            "the cheapest safe route past guards and sensors",
            Target::Safepath,
        ),
    ]);
    items
}

impl Screen for Home {
    fn title(&self) -> String {
        "Home".to_owned()
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::group("↑↓", "choose"),
            Key::named("Enter", KeyCode::Enter, "open"),
        ]
    }

    fn help(&self) -> Vec<Line<'static>> {
        vec![
            heading("Programs"),
            entry(
                "LineUp",
                "drop discs to make a line; each player has six special ones",
            ),
            entry(
                "Connect 4",
                "drop discs in turn; the first with four in a line wins",
            ),
            entry(
                "Safepath",
                "place obstacles on an endless map, and see the cheapest route",
            ),
            entry(
                "Continue",
                "the last game or world, which is kept after every change",
            ),
            Line::default(),
            heading("Keys"),
            entry("↑ ↓ j k", "choose"),
            entry("Enter", "open; so do a click and the key before a name"),
            entry("?", "the keys and rules of any screen"),
            entry("q", "quit, as Ctrl-C does"),
        ]
    }

    fn lay_out(&mut self, area: Rect) {
        let list = self.parts(area)[4];
        let spacing = usize::from(list.height) / self.items.len();
        self.rows = list.rows().step_by(spacing.max(1)).collect();
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [logo, _, name, _, _, below] = self.parts(area);
        self.draw_logo(logo, buffer);
        Line::styled("G R I D W R I G H T", BOLD)
            .centered()
            .render(name, buffer);
        for (index, (item, &row)) in self.items.iter().zip(&self.rows).enumerate() {
            let style = if index == self.selected {
                SELECTED
            } else {
                BOLD
            };
            Line::from(vec![
                Span::styled(format!(" {} ", item.key), KEY),
                Span::styled(format!(" {:<10}", item.name), style),
                Span::raw("  "),
                Span::styled(if area.width < WIDTH { "" } else { &item.about }, MUTED),
            ])
            .render(row, buffer);
        }
        let notice = Paragraph::new(self.notice.clone()).wrap(Wrap { trim: true });
        notice.render(below, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let count = self.items.len();
        match with_vi_keys(key.code) {
            KeyCode::Up | KeyCode::BackTab => self.selected = cycle(self.selected, -1, count),
            KeyCode::Down | KeyCode::Tab => self.selected = cycle(self.selected, 1, count),
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(self.selected),
            code => {
                let named = |item: &Item| code == KeyCode::Char(item.key);
                return self
                    .items
                    .iter()
                    .position(named)
                    .map_or(Flow::Pass, |i| self.open(i));
            }
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match self
            .rows
            .iter()
            .position(|row| row.contains(pointer(mouse)))
        {
            Some(index) if is_click(mouse) => return self.open(index),
            Some(index) if mouse.kind == MouseEventKind::Moved => self.selected = index,
            _ => {}
        }
        Flow::Stay
    }

    fn resume(&mut self) {
        *self = Self::new(&self.context);
    }
}
