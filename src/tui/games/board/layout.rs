//! The sections beside the board: which of them a view has, where they are, and what they show.

use gridwright_app::command::Command;
use gridwright_app::view::{Kind, PlayValue, Seat, View};
use gridwright_app::words;
use gridwright_rules::Player;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::graph::Graph;
use super::moves::MoveList;
use super::text;
use crate::tui::games::grid::{Areas, Hands, Sprites};
use crate::tui::theme::{self, BAD, BOLD, GOOD, KEY, MUTED};
use crate::tui::widgets::wrapped;

/// A side of this many lines has room for the hands as a table, and for longer lists.
const TALL_SIDE: u16 = 26;
/// A clock with less than this many milliseconds is drawn as a warning.
const LOW_TIME: u32 = 10_000;

/// Where everything is. A section that a view does not have is empty.
#[derive(Default)]
pub struct Sections {
    pub areas: Areas,
    players: Rect,
    pub hands: Rect,
    best: Rect,
    review: Rect,
    /// The plays, or in a session of puzzles how that has gone.
    last: Rect,
    /// The view's explanation, if it stands beside the board and not under it.
    pub aside: Option<String>,
    graph: Graph,
    moves: MoveList,
}

impl Sections {
    pub fn new(view: &View, area: Rect) -> Self {
        let (rules, is_analysis) = (view.game.rules(), view.kind == Kind::Analysis);
        let areas = Areas::new(rules, area);
        let (narrow, tall) = (areas.is_narrow(), areas.side_height() >= TALL_SIDE);
        let players = 2 * u16::from(matches!(view.kind, Kind::Game | Kind::Editor));
        let hands = Hands::height(rules, !narrow && (tall || !is_analysis));
        let review = match view.review {
            None => 0,
            // In a narrow window the accuracy takes a line above the graph.
            Some(_) if narrow => 4,
            Some(_) if tall => 7,
            Some(_) => 5,
        };
        let aside = view.explanation.clone().filter(|_| !narrow && !view.valued);
        let best = match review > 0 {
            _ if !is_analysis => 0,
            _ if tall => 5,
            _ if aside.is_some() => 6,
            true if narrow => 1,
            true if hands > 0 => 2,
            _ => 3,
        };
        let [players, hands, best, review, last] =
            areas.sections([players, hands, best, review, 0]);
        let skip = u16::from(narrow).min(review.height);
        let mut bars = review;
        (bars.y, bars.height) = (review.y + skip, review.height - skip);
        Self {
            areas,
            players,
            hands,
            best,
            review,
            last,
            aside,
            graph: Graph::new(bars, view.review.as_ref().map_or(0, |r| r.graph.len())),
            moves: MoveList::new(&view.moves, last),
        }
    }

    /// What a click beside the board asks for.
    pub fn command_at(&self, view: &View, point: Position) -> Option<Command> {
        let row_in = |section: Rect| {
            section
                .contains(point)
                .then(|| usize::from(point.y - section.y))
        };
        if let Some(value) = row_in(self.best).and_then(|row| view.values.get(row)) {
            return Some(Command::Play { play: value.play });
        }
        if let Some(row) = row_in(self.players).filter(|_| view.kind == Kind::Editor) {
            let side = Player::BOTH.get(row).copied();
            return Some(Command::Brush { side });
        }
        let on_graph = self.graph.play_at(point).map(|index| index + 1);
        let in_tree = || self.moves.play_at(point).map(|node| Command::GoTo { node });
        on_graph
            .map(|plays| Command::MainLine { plays })
            .or_else(in_tree)
    }

    pub fn draw(&self, view: &View, sprites: Sprites, buffer: &mut Buffer) {
        let (narrow, accuracy) = (self.areas.is_narrow(), accuracy(view, sprites));
        let (players, last) = match view.kind {
            Kind::Editor => ("Discs of", "Position"),
            Kind::Puzzle => ("", "Session"),
            _ => (view.subtitle.as_str(), "Plays"),
        };
        let review = match accuracy.is_empty() {
            true => "Review".to_owned(),
            false => format!("Accuracy {accuracy}"),
        };
        let aside = self.aside.clone().map(Line::from);
        let best = match (&aside, view.kind) {
            (Some(_), Kind::Analysis) => "The idea".to_owned(),
            _ => best_title(view, sprites),
        };
        let sections = [self.players, self.hands, self.best, self.review, self.last];
        let titles = [players, "Hands", &best, &review, last];
        self.areas
            .draw_frames(sections.into_iter().zip(titles), buffer);

        for (seat, row) in view.seats.iter().zip(self.players.rows()) {
            draw_seat(view, seat, sprites, row, buffer);
        }
        for (rank, (value, row)) in view.values.iter().zip(self.best.rows()).enumerate() {
            best_row(view, value, rank == 0, narrow).render(row, buffer);
        }
        wrapped(Vec::from_iter(aside.clone())).render(self.best, buffer);
        if let Some(review) = &view.review {
            let above = review.progress.clone().or(narrow.then_some(accuracy));
            wrapped(Line::from(above.unwrap_or_default())).render(self.review, buffer);
            self.graph.draw(review, &view.moves, sprites, buffer);
        }
        let about = match view.kind {
            Kind::Puzzle => vec![
                view.subtitle.clone().into(),
                text::tries(&view.tries, self.last.width),
                aside.unwrap_or_default(),
            ],
            Kind::Analysis if view.moves.is_empty() => {
                let advice = "Play for both sides, or paste a position.";
                vec![Line::styled(advice, MUTED)]
            }
            _ => Vec::new(),
        };
        wrapped(about).render(self.last, buffer);
        self.moves.draw(buffer);
    }
}

/// A player, and their clock or else as much about them as fits.
fn draw_seat(view: &View, seat: &Seat, sprites: Sprites, row: Rect, buffer: &mut Buffer) {
    let is_chosen = match view.kind {
        Kind::Editor => seat.side == view.side,
        _ => seat.active,
    };
    let name = format!("{} {} ", sprites.mark(seat.side), seat.name);
    let mut line = Line::from(vec![
        Span::styled(if is_chosen { "›" } else { " " }, KEY),
        Span::styled(name, theme::side(seat.side).patch(BOLD)),
    ]);
    let clock = seat.clock.map(|clock| {
        let style = if clock.millis < LOW_TIME {
            BOLD.patch(BAD)
        } else {
            BOLD
        };
        let style = theme::selected_if(clock.running, style);
        Span::styled(format!(" {}", words::clock(clock.millis)), style)
    });
    let room =
        usize::from(row.width).saturating_sub(line.width() + clock.as_ref().map_or(0, Span::width));
    let details = [Some(seat.detail.as_str()), seat.detail.split(" (").next()];
    let detail = details
        .into_iter()
        .flatten()
        .find(|text| text.len() <= room);
    line.push_span(Span::styled(detail.unwrap_or_default().to_owned(), MUTED));
    line.render(row, buffer);
    Line::from_iter(clock).right_aligned().render(row, buffer);
}

fn best_title(view: &View, sprites: Sprites) -> String {
    let is_proved = view.values.iter().all(|worth| worth.value.is_proved());
    let state = match view.depth {
        _ if !view.can_play => return "The game is over".to_owned(),
        _ if !view.valued => return "v shows the values".to_owned(),
        None => String::new(),
        Some(_) if is_proved => ", proved".to_owned(),
        Some(depth) => format!(", depth {depth}"),
    };
    let dots = if view.busy { "…" } else { "" };
    format!("Best for {}{state}{dots}", sprites.mark(view.side))
}

fn best_row(view: &View, worth: &PlayValue, is_best: bool, narrow: bool) -> Line<'static> {
    let variant = view.game.rules().variant();
    let (gap, value) = match narrow {
        true => ("", words::brief_value(variant, worth.value)),
        false => (" ", worth.words.clone()),
    };
    let play = format!("{gap}{:<3}", variant.notation(worth.play) + " ");
    Line::from(vec![
        Span::styled(if is_best { "★" } else { " " }, GOOD),
        Span::styled(play, theme::side(view.side).patch(BOLD)),
        value.into(),
    ])
}

/// Each player's accuracy, once the review is done.
fn accuracy(view: &View, sprites: Sprites) -> String {
    let of = |player: Player| {
        let percent = view.review.as_ref()?.result.as_ref()?.1.accuracy[player.index()]?;
        Some(format!("{} {percent}%", sprites.mark(player)))
    };
    Vec::from_iter(Player::BOTH.into_iter().filter_map(of)).join(" ")
}
