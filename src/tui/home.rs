//! The first screen, and the short menus that it leads to.

use anyhow::Result;
use gridwright_app::history::HistoryItem;
use gridwright_app::puzzles;
use gridwright_app::target::Target;
use gridwright_rules::{Disc, Game, Player, Rules, Variant};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::context::Context;
use super::destination::{Destination, Menu, Tab};
use super::games::Sprites;
use super::screen::{Flow, Screen};
use super::theme::{BOLD, KEY, MUTED, selected_if};
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{cycle, is_click, middle, row_under, with_vi_keys, wrapped};
use crate::options::GameOptions;

const WIDTH: u16 = 72;
const LOGO_HEIGHT: u16 = 3;
/// How many things "Continue" shows on the home screen. The history has the rest.
const RECENT: usize = 3;

enum Choice {
    Resume(HistoryItem),
    Game(Variant),
    Safepath,
    Menu(Menu),
    History(Tab),
    Lessons(Variant),
    Puzzles(Variant),
    Mistakes(Variant),
    Analysis(Variant),
    /// A line-by-line program, by its arguments.
    Prompts(&'static [&'static str]),
}

struct Item {
    key: Option<char>,
    name: String,
    about: String,
    choice: Choice,
}

/// A menu, and where its rows are.
pub struct MenuScreen {
    context: Context,
    menu: Menu,
    /// The items, in groups with a gap between them.
    groups: Vec<Vec<Item>>,
    selected: usize,
    rows: Vec<Rect>,
    notice: Line<'static>,
}

fn item(key: char, name: impl ToString, about: &str, choice: Choice) -> Item {
    Item {
        key: Some(key),
        name: name.to_string(),
        about: about.to_owned(),
        choice,
    }
}

/// The latest games, analyses and worlds. The last of each kind is always among them, and has a key:
/// `c` for a game, `a` for an analysis and `w` for a world. Without a game, `c` opens the first.
fn recent(context: &Context) -> Vec<Item> {
    let mut all = context.history.list_with_worlds().items(false);
    let count = all.len();
    all.retain(|item| !matches!(item, HistoryItem::World(world) if world.is_empty));
    let mut unused = vec!['c', 'a', 'w'];
    let with_key = |item: HistoryItem| {
        let key = match &item {
            HistoryItem::Board(entry) if entry.id.is_analysis() => 'a',
            HistoryItem::Board(_) => 'c',
            HistoryItem::World(_) => 'w',
        };
        let index = unused.iter().position(|&other| other == key);
        (index.map(|index| unused.remove(index)), item)
    };
    let mut all: Vec<_> = all.into_iter().map(with_key).collect();
    all.sort_by_key(|(key, _)| key.is_none());
    all.truncate(RECENT);
    all.sort_by_key(|(_, item)| std::cmp::Reverse(item.date()));
    if let Some((key, _)) = all.first_mut().filter(|_| unused.contains(&'c')) {
        *key = Some('c');
    }
    let about = "every unfinished game, analysis and world";
    let more =
        (count > all.len()).then(|| item('m', "More", about, Choice::History(Tab::Continue)));
    let shown = all.into_iter().map(|(key, item)| Item {
        key,
        name: "Continue".to_owned(),
        about: item.title(),
        choice: Choice::Resume(item),
    });
    shown.chain(more).collect()
}

#[rustfmt::skip]
fn groups(context: &Context, menu: Menu) -> Vec<Vec<Item>> {
    use Variant::{Connect4, LineUp};
    let both = |keys: [char; 2], about: &str, choice: fn(Variant) -> Choice| {
        let games = keys.into_iter().zip([LineUp, Connect4]);
        games.map(|(key, game)| item(key, game, about, choice(game))).collect()
    };
    match menu {
        Menu::Home => vec![
            recent(context),
            vec![
                item('1', LineUp, "four in a row, with discs that bore, lift and explode", Choice::Game(LineUp)),
                item('2', Connect4, "the plain game, up to a perfect opponent", Choice::Game(Connect4)),
                item('3', "Safepath", "the cheapest safe route past guards and sensors", Choice::Safepath),
            ],
            vec![
                item('L', "Lessons", "learn the ideas that win, and see your weaknesses", Choice::Menu(Menu::Lessons)),
                item('4', "Puzzles", "find the win, or learn from your own mistakes", Choice::Menu(Menu::Puzzles)),
                item('5', "Analysis", "try out any position, with the value of every play", Choice::Menu(Menu::Analysis)),
                item('6', "History", "your games and analyses, and your rating over time", Choice::History(Tab::Games)),
            ],
            vec![
                item('7', LineUp, "line by line, at plain prompts", Choice::Prompts(&["lineup"])),
                item('8', Connect4, "line by line, at plain prompts", Choice::Prompts(&["connect4"])),
                item('9', "Safepath", "line by line, from its menu", Choice::Prompts(&["safepath"])),
                item('t', "Testing", "LineUp's testing mode", Choice::Prompts(&["lineup", "test"])),
            ],
        ],
        Menu::Lessons => vec![both(['1', '2'], "from the first line of four", Choice::Lessons)],
        Menu::Puzzles => vec![
            both(['1', '2'], "puzzles near your rating", Choice::Puzzles),
            both(['3', '4'], "your own mistakes", Choice::Mistakes),
        ],
        Menu::Analysis => vec![both(['1', '2'], "from the empty grid", Choice::Analysis)],
    }
}

impl MenuScreen {
    pub fn new(context: &Context, menu: Menu) -> Self {
        let mut groups = groups(context, menu);
        groups.retain(|group| !group.is_empty());
        Self {
            context: context.clone(),
            menu,
            groups,
            selected: 0,
            rows: Vec::new(),
            notice: Line::default(),
        }
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flatten()
    }

    fn open(&mut self, index: usize) -> Flow {
        self.selected = index;
        let choice = &self.items().nth(index).expect("it is listed").choice;
        Flow::or_refusal(self.flow(choice), &mut self.notice)
    }

    fn flow(&self, choice: &Choice) -> Result<Flow> {
        let place = match *choice {
            Choice::Prompts(arguments) => return Ok(Flow::Prompts(arguments)),
            Choice::Resume(ref item) => Destination::item(&self.context, item, false)?,
            Choice::Game(variant) => Destination::Setup(GameOptions::new(variant, None).into()),
            Choice::Safepath => Destination::Map(Box::default()),
            Choice::Menu(menu) => Destination::Menu(menu),
            Choice::History(tab) => Destination::History(tab),
            Choice::Lessons(variant) => Destination::Lessons(variant),
            Choice::Puzzles(variant) | Choice::Mistakes(variant) => {
                let (rules, seed) = (Rules::standard(variant), crate::seed::fresh());
                let mistakes = matches!(choice, Choice::Mistakes(_));
                Destination::board(&self.context, puzzles::target(rules, mistakes, seed))?
            }
            Choice::Analysis(variant) => {
                let empty = Game::new(Rules::standard(variant));
                Destination::board(&self.context, Target::analysis(empty))?
            }
        };
        Ok(match self.menu {
            Menu::Home => place.into(),
            _ => Flow::Replace(Box::new(place)),
        })
    }

    /// The logo, the name, the list and the notice. A low window loses the logo first.
    fn parts(&self, area: Rect) -> [Rect; 4] {
        let list = (self.items().count() + self.groups.len() - 1) as u16;
        let list = list.min(area.height);
        let logo = if area.height >= list + LOGO_HEIGHT + 6 {
            LOGO_HEIGHT + 1
        } else {
            0
        };
        let name = area.height.saturating_sub(list + 2).min(2);
        let heights = [logo, name, list, 2.min(area.height - list)];
        let whole = middle(area, WIDTH, heights.iter().sum());
        Layout::vertical(heights.map(Constraint::Length)).areas(whole)
    }

    fn draw_logo(&self, area: Rect, buffer: &mut Buffer) {
        let sprites = Sprites::new(self.context.theme, Variant::LineUp);
        let top = Rect::new(area.x, area.y, area.width, LOGO_HEIGHT);
        let row = middle(top, 32, LOGO_HEIGHT);
        let slots: [Rect; 4] = Layout::horizontal([Constraint::Fill(1); 4]).areas(row);
        for (slot, player) in slots.into_iter().zip(Player::BOTH.into_iter().cycle()) {
            sprites.draw_disc(player, Disc::Ordinary, slot, buffer);
        }
    }
}

impl Screen for MenuScreen {
    fn title(&self) -> String {
        let title = match self.menu {
            Menu::Home => "Home",
            Menu::Lessons => "Lessons",
            Menu::Puzzles => "Puzzles",
            Menu::Analysis => "Analysis",
        };
        title.to_owned()
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::group("↑↓", "choose"),
            Key::named("Enter", KeyCode::Enter, "open"),
        ]
    }

    #[rustfmt::skip]
    fn help(&self) -> Vec<Line<'static>> {
        vec![
            heading("Programs"),
            entry("LineUp", "drop discs to make a line; each player has six special ones"),
            entry("Connect 4", "drop discs in turn; the first with four in a line wins"),
            entry("Safepath", "place obstacles on an endless map; see the cheapest route"),
            entry("Continue", "a game, an analysis or a world; each is kept as it changes"),
            entry("7 8 9 t", "leave the full screen for a program that asks line by line"),
            Line::default(),
            heading("Getting better"),
            entry("Lessons", "a short course on the board, with puzzles on each idea"),
            entry("Puzzles", "find the quickest win, or the only play that does not lose"),
            entry("Analysis", "play both sides, or paste or set up a position"),
            entry("History", "review a game; see your rating, which picks the auto level"),
            Line::default(),
            heading("Keys"),
            entry("↑ ↓ j k", "choose"),
            entry("Enter", "open; so do a click and the key before a name"),
            entry("?", "the keys and rules of any screen"),
            entry("Ctrl-Z", "go to the shell until fg; Ctrl-L draws the screen again"),
            entry("q", "quit, as Ctrl-C does"),
        ]
    }

    fn lay_out(&mut self, area: Rect) {
        let list = self.parts(area)[2];
        let (count, height) = (self.items().count(), usize::from(list.height));
        // A low window loses the gaps, and then scrolls.
        let has_gaps = count + self.groups.len() - 1 <= height;
        let hidden = (self.selected + 1).saturating_sub(height);
        let mut lines = std::iter::repeat_n(Rect::ZERO, hidden).chain(list.rows());
        self.rows.clear();
        for group in &self.groups {
            self.rows.extend(lines.by_ref().take(group.len()));
            if has_gaps {
                lines.next();
            }
        }
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [logo, name, _, below] = self.parts(area);
        if !logo.is_empty() {
            self.draw_logo(logo, buffer);
        }
        let words = match self.menu {
            Menu::Home => "G R I D W R I G H T".to_owned(),
            _ => self.title(),
        };
        Line::styled(words, BOLD).centered().render(name, buffer);
        for (index, (item, &row)) in self.items().zip(&self.rows).enumerate() {
            let style = selected_if(index == self.selected, BOLD);
            // Only what tells one row from another is shown where it has to be cut short.
            let is_needed = self.menu != Menu::Home
                || matches!(item.choice, Choice::Resume(_) | Choice::Prompts(_));
            let about = if is_needed || area.width >= WIDTH {
                &item.about
            } else {
                ""
            };
            Line::from(vec![
                Span::styled(format!(" {} ", item.key.unwrap_or(' ')), KEY),
                Span::styled(format!(" {:<10}", item.name), style),
                Span::styled(format!(" {about}"), MUTED),
            ])
            .render(row, buffer);
        }
        let height = area.bottom() - below.y;
        wrapped(self.notice.clone()).render(Rect { height, ..below }, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let count = self.items().count();
        self.notice = Line::default();
        match with_vi_keys(key.code) {
            KeyCode::Up | KeyCode::BackTab => self.selected = cycle(self.selected, -1, count),
            KeyCode::Down | KeyCode::Tab => self.selected = cycle(self.selected, 1, count),
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(self.selected),
            KeyCode::Char(letter) => {
                let named = self.items().position(|item| item.key == Some(letter));
                return named.map_or(Flow::Pass, |index| self.open(index));
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match row_under(mouse, &self.rows) {
            Some(index) if is_click(mouse) => return self.open(index),
            Some(index) if mouse.kind == MouseEventKind::Moved => self.selected = index,
            _ => {}
        }
        Flow::Stay
    }

    fn resume(&mut self) {
        *self = Self::new(&self.context, self.menu);
    }
}
