//! The lessons of one game, beside the player's accuracy and their commonest mistakes.

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use anyhow::Result;
use gridwright_app::coach::{self, Lesson, Progress, Topic};
use gridwright_app::puzzles;
use gridwright_rules::Variant;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::context::Context;
use super::destination::Destination;
use super::events::Event;
use super::screen::{Flow, Screen};
use super::theme::{GOOD, MUTED, selected_if};
use super::widgets::help::{entry, heading};
use super::widgets::keys::Key;
use super::widgets::{
    chart, cycle, inside, is_click, middle, notice, panel, row_under, with_vi_keys, wrapped,
};
use crate::jobs::{Pool, Ticket};

const WIDEST: u16 = 100;
const TALLEST: u16 = 22;
/// A narrower window shows only the panel with the chosen row.
const WIDE: u16 = 70;

/// Two lists with one choice between them: the lessons, and then the weaknesses.
pub struct LessonsScreen {
    context: Context,
    variant: Variant,
    progress: Progress,
    selected: usize,
    /// Where each topic is on screen.
    rows: Vec<Rect>,
    notice: Line<'static>,
    /// The progress after each game that is reviewed, and the job that reviews them.
    reviews: (Receiver<Result<Progress>>, Ticket),
}

impl LessonsScreen {
    pub fn new(context: &Context, variant: Variant, at_weaknesses: bool) -> Self {
        let (history, events) = (context.history.clone(), context.events.clone());
        let listing = history.list();
        let progress = Progress::of(&history, &listing, variant);
        let (sender, receiver) = mpsc::channel();
        let ticket = Pool::new(1, || ()).submit(move |(), cancel| {
            let mut goes_on = true;
            while goes_on {
                let reviewed = coach::review_next(&history, &listing, variant, cancel);
                goes_on = matches!(reviewed, Ok(true));
                // Nobody listens once the screen is closed.
                let _ = sender.send(reviewed.map(|_| Progress::of(&history, &listing, variant)));
                let _ = events.send(Event::Wake);
            }
        });
        Self {
            context: context.clone(),
            variant,
            selected: match at_weaknesses {
                true => progress.lessons.len(),
                false => progress.next_lesson(),
            },
            progress,
            rows: Vec::new(),
            notice: Line::default(),
            reviews: (receiver, ticket),
        }
    }

    fn topics(&self) -> impl Iterator<Item = &Topic> {
        self.progress
            .lessons
            .iter()
            .chain(&self.progress.weaknesses)
    }

    fn is_at_weaknesses(&self) -> bool {
        self.selected >= self.progress.lessons.len()
    }

    fn open(&mut self, as_puzzles: bool) -> Flow {
        let (context, variant) = (&self.context, self.variant);
        let open = |topic: &Topic| {
            let target = match as_puzzles {
                true => puzzles::practice(variant, topic.theme, crate::seed::fresh()),
                false => {
                    Lesson::on(variant, topic.theme)?.target(variant, &context.history.attempts())
                }
            };
            Destination::board(context, target)
        };
        let opened = self.topics().nth(self.selected).map(open);
        opened.map_or(Flow::Stay, |place| {
            Flow::or_refusal(place, &mut self.notice)
        })
    }

    /// The two panels, and the words under them.
    fn parts(&self, area: Rect) -> [Rect; 3] {
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]);
        let [panels, below] = rows.areas(middle(area, WIDEST, TALLEST));
        let shares = match self.is_at_weaknesses() {
            _ if area.width >= WIDE => [1, 1],
            true => [0, 1],
            false => [1, 0],
        };
        let widths = shares.map(|share| Constraint::Ratio(share, shares.iter().sum()));
        let [lessons, weaknesses] = Layout::horizontal(widths).areas(panels);
        [lessons, weaknesses, below.inner(Margin::new(1, 0))]
    }

    /// The summary, the list and the chart inside the panel of the weaknesses.
    fn weakness_parts(&self, panel: Rect) -> [Rect; 3] {
        let list = self.progress.weaknesses.len() as u16 + 1;
        let heights = [
            Constraint::Length(3),
            Constraint::Length(list),
            Constraint::Fill(1),
        ];
        Layout::vertical(heights).areas(inside(panel))
    }
}

impl Screen for LessonsScreen {
    fn title(&self) -> String {
        format!("Lessons and weaknesses: {}", self.variant)
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::group("↑↓←→", "choose"),
            Key::named("Enter", KeyCode::Enter, "lesson"),
            Key::letter('p', "puzzles"),
            Key::named("Tab", KeyCode::Tab, "other game"),
        ]
    }

    #[rustfmt::skip]
    fn help(&self) -> Vec<Line<'static>> {
        vec![
            heading("Learning"),
            "Each lesson explains one idea, and sets a few tasks on the board. Your weaknesses are \
             the commonest reasons for your mistakes in your latest games.".into(),
            Line::default(),
            heading("Keys"),
            entry("↑ ↓ ← →", "choose a lesson or a weakness"),
            entry("Enter p", "open its lesson, as a click does; solve puzzles on it"),
            entry("Tab", "switch to the other game"),
        ]
    }

    fn lay_out(&mut self, area: Rect) {
        let [lessons, weaknesses, _] = self.parts(area);
        let (list, count) = (inside(lessons), self.progress.lessons.len());
        let hidden = (self.selected.min(count - 1) + 1).saturating_sub(list.height.into());
        let rows = std::iter::repeat_n(Rect::ZERO, hidden).chain(list.rows());
        self.rows = rows
            .chain(std::iter::repeat(Rect::ZERO))
            .take(count)
            .collect();
        self.rows.extend(self.weakness_parts(weaknesses)[1].rows());
        self.rows.truncate(self.topics().count());
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [lessons, weaknesses, below] = self.parts(area);
        for (title, area) in [("Lessons", lessons), ("Your weaknesses", weaknesses)] {
            if !area.is_empty() {
                panel(title, area, buffer);
            }
        }
        let [summary, _, graph] = self.weakness_parts(weaknesses);
        wrapped(Line::raw(&self.progress.summary)).render(summary, buffer);
        let percents = Vec::from_iter(self.progress.accuracy.iter().map(|point| point.1 as i32));
        if !percents.is_empty() && graph.height > 2 {
            let [label, graph] =
                Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(graph);
            Line::styled("Accuracy, from game to game", MUTED).render(label, buffer);
            chart::draw(&percents, 0, graph, buffer);
        }
        for (index, (topic, &row)) in self.topics().zip(&self.rows).enumerate() {
            let style = selected_if(index == self.selected, Style::new());
            Line::styled(&topic.detail, MUTED)
                .right_aligned()
                .render(row, buffer);
            let mark = Span::styled(if topic.done { "✓" } else { " " }, GOOD);
            let title = Span::styled(format!(" {} ", topic.title), style);
            Line::from(vec![mark, title]).render(row, buffer);
        }
        let remark = match self.topics().nth(self.selected) {
            Some(topic) if self.notice.width() == 0 => topic.meaning.into(),
            _ => self.notice.clone(),
        };
        wrapped(remark).render(below, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let (count, at_weaknesses) = (self.topics().count(), self.is_at_weaknesses());
        self.notice = Line::default();
        match with_vi_keys(key.code) {
            KeyCode::Up => self.selected = cycle(self.selected.min(count), -1, count),
            KeyCode::Down => self.selected = cycle(self.selected.min(count - 1), 1, count),
            KeyCode::Left => self.selected = self.progress.next_lesson(),
            KeyCode::Right => self.selected = self.progress.lessons.len(),
            KeyCode::Tab | KeyCode::BackTab => {
                let other = Variant::ALL.iter().find(|&&other| other != self.variant);
                let other = *other.unwrap_or(&self.variant);
                *self = Self::new(&self.context, other, at_weaknesses);
            }
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(false),
            KeyCode::Char('p') => return self.open(true),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let Some(row) = row_under(mouse, &self.rows).filter(|_| is_click(mouse)) else {
            return Flow::Stay;
        };
        self.selected = row;
        self.open(false)
    }

    fn update(&mut self, _now: Instant) {
        match self.reviews.0.try_iter().last() {
            Some(Ok(progress)) => self.progress = progress,
            Some(Err(error)) => self.notice = notice::refusal(error),
            None => {}
        }
    }

    fn resume(&mut self) {
        *self = Self::new(&self.context, self.variant, self.is_at_weaknesses());
    }
}
