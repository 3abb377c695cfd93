//! Lays out and draws the analysis board.

use gridwright_app::games::words;
use gridwright_app::study::{BoardCommand, PlayWorth, words as study_words};
use gridwright_rules::{Play, Player};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::graph::Graph;
use super::moves::MoveList;
use super::state::Desk;
use crate::tui::games::table::{Advice, Hands, Overlay, Parts, Sign};
use crate::tui::theme::{self, BOLD, GOOD, KEY, MUTED};

/// A side of this many lines has room for the hands as a table, and for longer lists.
const TALL_SIDE: u16 = 26;

/// Where everything is.
#[derive(Default)]
pub struct Places {
    pub parts: Parts,
    pub hands: Rect,
    best: Rect,
    best_rows: Vec<(Rect, Play)>,
    verdict: Rect,
    graph: Graph,
    plays: Rect,
    moves: MoveList,
}

impl Places {
    pub fn new(
        Desk {
            view,
            table,
            shows_engine,
            ..
        }: &Desk,
        area: Rect,
    ) -> Self {
        let parts = Parts::new(table.rules(), area);
        let (narrow, tall) = (parts.is_narrow(), parts.side_height() >= TALL_SIDE);
        let hands = Hands::height(table.rules(), tall && !narrow);
        let verdict = match &view.review {
            None => 0,
            // In a narrow window the accuracy takes a line above the graph.
            Some(_) if narrow => 4,
            Some(_) => {
                if tall {
                    7
                } else {
                    5
                }
            }
        };
        let best = match (shows_engine, tall) {
            (false, _) => 0,
            (_, true) => 5,
            _ if verdict > 0 && (narrow || hands > 0) => {
                if narrow {
                    1
                } else {
                    2
                }
            }
            _ => 3,
        };
        let [hands, best, verdict, plays] = parts.sections([hands, best, verdict, 0]);
        let skip = u16::from(narrow).min(verdict.height);
        let bars = Rect::new(
            verdict.x,
            verdict.y + skip,
            verdict.width,
            verdict.height - skip,
        );
        Self {
            parts,
            hands,
            best,
            best_rows: best
                .rows()
                .zip(view.values.iter().map(|v| v.play))
                .collect(),
            verdict,
            graph: Graph::new(bars, view.review.as_ref().map_or(0, |r| r.graph.len())),
            plays,
            moves: MoveList::new(&view.moves, plays),
        }
    }

    /// What a click beside the board asks for.
    pub fn command_at(&self, point: Position) -> Option<BoardCommand> {
        let listed = self.best_rows.iter().find(|(row, _)| row.contains(point));
        let on_graph = || Some(BoardCommand::MainLine(self.graph.play_at(point)? + 1));
        let in_tree = || self.moves.play_at(point).map(BoardCommand::GoTo);
        listed
            .map(|&(_, play)| BoardCommand::Play(play))
            .or_else(on_graph)
            .or_else(in_tree)
    }
}

pub fn draw(desk: &Desk, places: &Places, buffer: &mut Buffer) {
    let Desk { view, table, .. } = desk;
    let (best, accuracy) = (best_title(desk), accuracy(desk));
    let verdict = format!("Accuracy {accuracy}");
    let sections = [
        (places.hands, "Hands"),
        (places.best, &best),
        (
            places.verdict,
            if accuracy.is_empty() {
                "Review"
            } else {
                &verdict
            },
        ),
        (places.plays, "Plays"),
    ];
    places.parts.draw_frames(&sections, buffer);
    table.draw(desk.board.game(), &overlay(desk), buffer);
    for (rank, (worth, row)) in view.values.iter().zip(places.best.rows()).enumerate() {
        best_row(desk, worth, rank == 0, places.parts.is_narrow()).render(row, buffer);
    }
    match &view.review {
        Some(review) if review.graph.is_empty() => {
            let progress = review.progress().unwrap_or_default();
            wrapped(Line::styled(progress, MUTED), places.verdict, buffer);
        }
        Some(review) => {
            if places.parts.is_narrow() {
                Line::raw(accuracy).render(places.verdict, buffer);
            }
            places
                .graph
                .draw(review, &view.moves, table.sprites, buffer);
        }
        None => {}
    }
    if view.moves.is_empty() {
        let invitation = Line::styled("Play for both sides, or paste a position.", MUTED);
        wrapped(invitation, places.plays, buffer);
    }
    places.moves.draw(buffer);
    places.parts.say(heading(desk), paragraphs(desk), buffer);
}

fn wrapped(line: Line, area: Rect, buffer: &mut Buffer) {
    Paragraph::new(line)
        .wrap(Wrap { trim: true })
        .render(area, buffer);
}

fn overlay(desk: &Desk) -> Overlay {
    let view = &desk.view;
    let mut overlay = Overlay {
        aiming: desk.aiming,
        signs: view
            .threats
            .iter()
            .map(|t| (t.cell, Sign::Threat(t.player)))
            .collect(),
        ..Overlay::default()
    };
    if desk.shows_engine {
        overlay.values = view.values.iter().map(|v| (v.play, v.value)).collect();
        // The better play is the other side's, so the two on one grid would confuse.
        overlay.signs.extend(match (&view.better, view.best) {
            (Some(better), _) => Some((better.cell, Sign::Play(Advice::Better, better.play.disc))),
            (None, best) => best.and_then(|play| Sign::best(play, desk.position())),
        });
    }
    overlay
}

fn best_title(desk: &Desk) -> String {
    let Some(player) = desk.position().next_player() else {
        return "The game is over".to_owned();
    };
    let (view, mark) = (&desk.view, desk.table.sprites.mark(player));
    let proved = view.values.iter().all(|worth| worth.value.is_proved());
    let state = match view.depth {
        None => String::new(),
        Some(_) if proved => ", proved".to_owned(),
        Some(depth) => format!(", depth {depth}"),
    };
    format!(
        "Best for {mark}{state}{}",
        if view.thinking { "…" } else { "" }
    )
}

fn best_row(desk: &Desk, worth: &PlayWorth, is_best: bool, narrow: bool) -> Line<'static> {
    let variant = desk.table.rules().variant();
    let player = desk.position().next_player().unwrap_or(Player::One);
    let value = match narrow {
        true => words::brief_value(variant, worth.value),
        false => study_words::listed_value(variant, worth.value),
    };
    let gap = if narrow { "" } else { " " };
    Line::from(vec![
        Span::styled(if is_best { "★" } else { " " }, GOOD),
        Span::styled(
            format!("{gap}{:<3}", words::play(variant, worth.play) + " "),
            theme::side(player).patch(BOLD),
        ),
        value.into(),
    ])
}

/// Each player's accuracy, once the review is done.
fn accuracy(Desk { view, table, .. }: &Desk) -> String {
    let of = |player: Player| {
        let percent = view.review.as_ref()?.accuracy[player.index()]?;
        Some(format!("{} {percent}%", table.sprites.mark(player)))
    };
    Vec::from_iter(Player::BOTH.into_iter().filter_map(of)).join(" ")
}

fn heading(desk: &Desk) -> Line<'static> {
    let last = desk.board.game().turns().last().map(|turn| turn.player);
    let player = last.or(desk.position().next_player());
    let style = player.map_or(KEY, theme::side).patch(BOLD);
    let forecast = desk.table.forecast(desk.position()).filter(|_| desk.aiming);
    match forecast {
        Some(forecast) => forecast.into(),
        None => Line::styled(desk.view.heading.clone(), style),
    }
}

/// What there is to say, the most pressing first.
fn paragraphs(desk: &Desk) -> Vec<Line<'static>> {
    let (view, mut lines) = (&desk.view, vec![desk.notice.clone()]);
    let next = desk.position().next_player();
    if desk.shows_engine {
        lines.push(view.comment.clone().into());
    }
    if !view.advice.is_empty() && (desk.shows_engine || next.is_none()) {
        let lead = |player: Player| {
            let text = format!("For {}: ", desk.table.sprites.mark(player));
            Span::styled(text, theme::side(player))
        };
        lines.push(
            next.map(lead)
                .into_iter()
                .chain([view.advice.clone().into()])
                .collect(),
        );
    }
    let summary = view.review.iter().flat_map(|review| &review.summary);
    let at_an_end = next.is_none() || desk.board.game().turns().is_empty();
    lines.extend(
        summary
            .filter(|_| at_an_end)
            .map(|line| Line::styled(line.clone(), MUTED)),
    );
    lines
}
