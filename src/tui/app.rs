//! The stack of screens, the frame around them and the keys that work everywhere.

use std::time::{Duration, Instant};

use anyhow::Result;
use gridwright_engine::Effort;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::context::Context;
use super::destination::{Destination, Menu};
use super::routes;
use super::screen::{Flow, Screen};
use super::theme::{BOLD, KEY, MUTED};
use super::widgets::confirm::Confirm;
use super::widgets::dialog::{Dialog, Reply};
use super::widgets::help::Help;
use super::widgets::keys::{Key, KeyBar};
use super::widgets::{is_click, notice, pointer, wrapped};
use super::worker::Worker;

const SMALLEST: Size = Size::new(40, 16);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// A way to leave a screen.
#[derive(Clone, Copy)]
enum Exit {
    Back,
    Quit,
}

/// What lies over a screen, and takes all input.
enum Overlay {
    Help(Help),
    /// The question whether to leave work that is not saved, or else one of the screen's own.
    Confirm(Confirm, Option<Exit>),
    Dialog(Dialog),
}

/// The whole full screen, apart from the terminal that shows it.
pub struct App {
    context: Context,
    worker: Worker,
    /// The home screen is first, and the screen in view is last.
    stack: Vec<Box<dyn Screen>>,
    overlay: Option<Overlay>,
    key_bar: KeyBar,
    /// The last click that pressed a key or changed the screen. The second half of a double click
    /// would land on something that the user has not seen, and might make a play.
    last_press: Option<(Position, Instant)>,
    /// Whether the last input was a paste that nothing took.
    paste_ignored: bool,
    /// Text that is waiting to be put on the clipboard.
    copied: Option<String>,
    running: bool,
    prompts: Option<&'static [&'static str]>,
    /// The first failure to write a closed screen's work, which is reported on exit.
    closed: Result<()>,
}

impl App {
    /// Starts with the home screen at the bottom of the stack, and `first` on top of it.
    pub fn new(context: &Context, effort: Effort, first: Option<Destination>) -> Self {
        let places = [Destination::Menu(Menu::Home)].into_iter().chain(first);
        Self {
            context: context.clone(),
            worker: Worker::new(context, effort),
            stack: places.map(|place| routes::open(context, place)).collect(),
            overlay: None,
            key_bar: KeyBar::default(),
            last_press: None,
            paste_ignored: false,
            copied: None,
            running: true,
            prompts: None,
            closed: Ok(()),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// The arguments of the line-by-line program that is to follow, if the user chose one.
    pub fn prompts(&self) -> Option<&'static [&'static str]> {
        self.prompts
    }

    /// Closes every screen.
    pub fn close(mut self) -> Result<()> {
        self.worker.follow(None);
        while !self.stack.is_empty() {
            self.pop();
        }
        self.closed
    }

    pub fn update(&mut self, now: Instant) {
        self.top_mut().update(now);
        self.worker.follow(self.top().task());
        while self.top().takes_findings()
            && let Some(finding) = self.worker.finding()
        {
            self.top_mut().accept(finding);
            self.worker.follow(self.top().task());
        }
    }

    pub fn next_update(&self) -> Option<Instant> {
        self.top().next_update()
    }

    /// The text that a screen has asked to copy, once.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    pub fn input(&mut self, event: Event) {
        match event {
            _ if !self.running => {}
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
    }

    fn paste(&mut self, text: &str) {
        // Terminals paste a line break as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let flow = match &mut self.overlay {
            None => self.top_mut().paste(&text),
            Some(Overlay::Dialog(dialog)) if !dialog.enters_pastes => {
                dialog.paste(&text);
                Flow::Stay
            }
            Some(Overlay::Dialog(_)) => {
                self.overlay = None;
                self.top_mut().paste(&text)
            }
            Some(_) => Flow::Pass,
        };
        self.paste_ignored = matches!(flow, Flow::Pass);
        self.follow(flow);
    }

    fn key(&mut self, key: KeyEvent) {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let typing = self.top().is_typing() || matches!(self.overlay, Some(Overlay::Dialog(_)));
        self.paste_ignored = false;
        match key.code {
            KeyCode::Char('c') if control => self.running = false,
            // A line feed is Enter too: it is what arrives when typing runs ahead of the program.
            KeyCode::Char('j') if control => self.key(KeyCode::Enter.into()),
            // Esc and a letter that arrive together look like Alt with that letter.
            KeyCode::Char(_) if key.modifiers.contains(KeyModifiers::ALT) && !control => {
                self.key(KeyCode::Esc.into());
                self.key(key.code.into());
            }
            _ if control && !typing => {}
            _ if self.overlay.is_some() => self.overlay_key(key),
            _ => match self.top_mut().key(key) {
                Flow::Pass => self.common_key(key.code),
                flow => self.follow(flow),
            },
        }
    }

    fn common_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char('?') | KeyCode::F(1) => {
                self.overlay = Some(Overlay::Help(Help::new(self.top().help())))
            }
            KeyCode::Char('q') => self.ask_to_leave(Exit::Quit),
            KeyCode::Esc => self.ask_to_leave(Exit::Back),
            _ => {}
        }
    }

    fn ask_to_leave(&mut self, exit: Exit) {
        let (unsaved, verb) = match exit {
            Exit::Back => (self.top().unsaved(), "Leave"),
            Exit::Quit => (self.stack.iter().find_map(|s| s.unsaved()), "Quit"),
        };
        let Some(work) = unsaved else {
            let flow = self.leave(exit);
            return self.follow(flow);
        };
        let question = Confirm::new("Not saved", format_args!("{verb} without saving {work}?"));
        self.overlay = Some(Overlay::Confirm(question, Some(exit)));
    }

    fn overlay_key(&mut self, key: KeyEvent) {
        let screen = self.stack.last_mut().expect("home stays");
        let flow = match &mut self.overlay {
            Some(Overlay::Confirm(question, exit)) => match (question.key(key), *exit) {
                (None, _) => return,
                (Some(true), None) => screen.confirmed(),
                (Some(true), Some(exit)) => self.leave(exit),
                (Some(false), _) => Flow::Stay,
            },
            Some(Overlay::Dialog(dialog)) => {
                match dialog.key(key).map(|text| screen.answer(&text, dialog)) {
                    Reply::Open | Reply::Entered(Ok(Flow::Pass)) => return,
                    Reply::Entered(Err(error)) => return dialog.refuse(error),
                    Reply::Entered(Ok(flow)) => flow,
                    Reply::Cancelled => Flow::Stay,
                }
            }
            Some(Overlay::Help(help)) => match help.key(key.code) {
                true => return,
                false => Flow::Stay,
            },
            None => return,
        };
        self.overlay = None;
        self.follow(flow);
    }

    fn leave(&mut self, exit: Exit) -> Flow {
        match exit {
            Exit::Back => {
                self.top_mut().discard();
                Flow::Close
            }
            Exit::Quit => {
                self.stack.iter_mut().for_each(|screen| screen.discard());
                self.running = false;
                Flow::Stay
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let place = pointer(mouse);
        let repeats =
            |(last, time): (Position, Instant)| last == place && time.elapsed() < DOUBLE_CLICK;
        if is_click(mouse) && self.last_press.is_some_and(repeats) {
            return;
        }
        if let Some(code) = self.key_bar.clicked(mouse) {
            self.key(code.into());
            self.last_press = Some((place, Instant::now()));
        } else if let Some(Overlay::Help(help)) = &mut self.overlay {
            if !help.mouse(mouse) {
                self.overlay = None;
            }
        } else if self.overlay.is_none() {
            let flow = self.top_mut().mouse(mouse);
            let changes_screen = !matches!(flow, Flow::Stay | Flow::Pass);
            self.follow(flow);
            // Opening a screen can take a while, and the second click waits for that.
            if changes_screen {
                self.last_press = Some((place, Instant::now()));
            }
        }
    }

    fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay | Flow::Pass => {}
            Flow::Push(place) => self.stack.push(routes::open(&self.context, *place)),
            Flow::Replace(place) => {
                self.pop();
                self.follow(Flow::Push(place));
            }
            Flow::Close if self.stack.len() > 1 => {
                self.pop();
                self.top_mut().resume();
            }
            Flow::Close => {}
            Flow::Prompts(arguments) => (self.prompts, self.running) = (Some(arguments), false),
            Flow::Confirm(question) => self.overlay = Some(Overlay::Confirm(*question, None)),
            Flow::Ask(dialog) => self.overlay = Some(Overlay::Dialog(*dialog)),
            Flow::Copy(text) => self.copied = Some(text),
        }
    }

    fn pop(&mut self) {
        let closed = self.stack.pop().map_or(Ok(()), |mut screen| screen.close());
        if self.closed.is_ok() {
            self.closed = closed;
        }
    }

    fn top(&self) -> &dyn Screen {
        self.stack.last().expect("home stays").as_ref()
    }

    fn top_mut(&mut self) -> &mut dyn Screen {
        self.stack.last_mut().expect("home stays").as_mut()
    }

    /// Fits everything in view to a window.
    pub fn lay_out(&mut self, window: Rect) {
        let Some([_, body, keys]) = parts(window) else {
            return self.key_bar = KeyBar::default();
        };
        self.top_mut().lay_out(body);
        if let Some(Overlay::Help(help)) = &mut self.overlay {
            help.lay_out(body);
        }
        let (own, common) = self.keys();
        self.key_bar = KeyBar::new(own, common, keys);
    }

    /// Draws into a buffer the size of the window that `lay_out` was last given.
    pub fn draw(&self, buffer: &mut Buffer) {
        let Some([title, body, _]) = parts(buffer.area) else {
            let notice = format!("Window too small: it needs {SMALLEST}. q quits.");
            return wrapped(notice).render(buffer.area, buffer);
        };
        self.title().render(title, buffer);
        self.top().draw(body, buffer);
        match &self.overlay {
            Some(Overlay::Help(help)) => help.draw(body, buffer),
            Some(Overlay::Confirm(question, _)) => question.draw(body, buffer),
            Some(Overlay::Dialog(dialog)) => dialog.draw(body, buffer),
            None => {}
        }
        self.key_bar.draw(buffer);
        self.context.theme.enforce(buffer);
    }

    fn title(&self) -> Line<'static> {
        match self.paste_ignored {
            true => notice::refusal(" Paste ignored: nothing here takes text"),
            false => Line::from(vec![
                Span::styled(" Gridwright", KEY),
                Span::styled(" │ ", MUTED),
                Span::styled(self.top().title(), BOLD),
            ]),
        }
    }

    /// The keys of what is in view, and those that are never left out.
    fn keys(&self) -> (Vec<Key>, Vec<Key>) {
        let own = match &self.overlay {
            Some(Overlay::Help(_)) => Help::keys(),
            Some(Overlay::Confirm(question, _)) => question.keys(),
            Some(Overlay::Dialog(dialog)) => dialog.keys(),
            None => self.top().keys(),
        };
        if self.overlay.is_some() || self.top().is_typing() {
            return (own, Vec::new());
        }
        let back = (self.stack.len() > 1).then_some(Key::named("Esc", KeyCode::Esc, "back"));
        let common = [Key::letter('?', "help"), Key::letter('q', "quit")];
        (own, back.into_iter().chain(common).collect())
    }
}

/// The title, the body and the bar of keys, if the window is large enough.
fn parts(window: Rect) -> Option<[Rect; 3]> {
    let length = Constraint::Length;
    let rows = [length(1), Constraint::Fill(1), length(2)];
    let fits = window.width >= SMALLEST.width && window.height >= SMALLEST.height;
    fits.then(|| Layout::vertical(rows).areas(window))
}
