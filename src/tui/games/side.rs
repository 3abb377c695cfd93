//! Beside the board: the players, their hands and the plays so far.

use gridwright_app::games::Controller;
use gridwright_app::games::words;
use gridwright_rules::{Disc, Player, Rules, Turn, Variant};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::sprite::Sprites;
use super::view::Parts;
use crate::tui::theme::{self, BOLD, KEY, MUTED, SELECTED};
use crate::tui::widgets::{inside, panel};

/// The width of one play in the list, such as `B12 `.
const PLAY_WIDTH: u16 = 4;
const NUMBER_WIDTH: u16 = 5;

/// The panels of the players, the hands and the plays.
fn panels(rules: Rules, side: Rect) -> [Rect; 3] {
    let hands = match rules.variant() {
        Variant::LineUp => rules.discs().count() as u16 + 2,
        _ => 0,
    };
    let [one, two] = [4, hands].map(Constraint::Length);
    Layout::vertical([one, two, Constraint::Fill(1)]).areas(side)
}

/// Where each kind of disc is listed.
pub fn hand_rows(rules: Rules, parts: &Parts) -> Vec<(Rect, Disc)> {
    let rows = inside(panels(rules, parts.side)[1]).rows();
    rows.zip(rules.discs())
        .filter(|_| !parts.is_narrow())
        .collect()
}

pub fn draw(
    controller: &Controller,
    sprites: Sprites,
    chosen: Disc,
    parts: &Parts,
    buffer: &mut Buffer,
) {
    if parts.is_narrow() {
        let hands = Player::BOTH.map(|player| short_hand(controller, sprites, player));
        let plays = plays(controller, parts.side.width, 1);
        Text::from_iter(hands.into_iter().chain(plays)).render(parts.side, buffer);
        return;
    }
    let [players, hands, list] = panels(controller.rules(), parts.side);
    let names = Player::BOTH.map(|player| name(controller, sprites, player));
    Text::from_iter(names).render(panel("Players", players, buffer), buffer);
    panel("Hands", hands, buffer);
    for (row, disc) in hand_rows(controller.rules(), parts) {
        counts(controller, sprites, disc, disc == chosen).render(row, buffer);
    }
    let inside = panel("Plays", list, buffer);
    Text::from(plays(controller, inside.width, inside.height)).render(inside, buffer);
}

fn name(controller: &Controller, sprites: Sprites, player: Player) -> Line<'static> {
    let who = match (controller.computer_as(player), controller.save().computer) {
        (Some(_), _) => "computer",
        (None, Some(_)) => "you",
        (None, None) => "",
    };
    let to_play = controller.position().next_player() == Some(player);
    Line::from(vec![
        Span::styled(if to_play { "› " } else { "  " }, KEY),
        Span::styled(
            format!("{} {player} ", sprites.mark(player)),
            theme::side(player).patch(BOLD),
        ),
        Span::styled(who, MUTED),
    ])
}

/// One kind of disc, and how many of it each player holds.
fn counts(controller: &Controller, sprites: Sprites, disc: Disc, chosen: bool) -> Line<'static> {
    let mut line = Line::from(vec![
        Span::styled(disc.letter().to_ascii_lowercase().to_string(), KEY),
        Span::raw(" "),
        Span::styled(
            format!("{disc:<9}"),
            if chosen { SELECTED } else { Style::new() },
        ),
    ]);
    for player in Player::BOTH {
        let count = controller.position().hand(player).count(disc);
        let style = if count == 0 {
            MUTED
        } else {
            theme::side(player)
        };
        line.push_span(Span::styled(
            format!(" {count:>4}{}", sprites.mark(player)),
            style,
        ));
    }
    line
}

fn short_hand(controller: &Controller, sprites: Sprites, player: Player) -> Line<'static> {
    let mut text = format!("{} {player}", sprites.mark(player));
    if controller.rules().variant() == Variant::LineUp {
        for disc in controller.rules().discs() {
            text += &format!(
                "  {}:{}",
                disc.letter(),
                controller.position().hand(player).count(disc)
            );
        }
    }
    Line::styled(text, theme::side(player))
}

/// The latest plays that fit, each row led by the number of its first.
fn plays(controller: &Controller, width: u16, height: u16) -> Vec<Line<'static>> {
    let turns = controller.game().turns();
    let pairs = (width.saturating_sub(NUMBER_WIDTH) / (2 * PLAY_WIDTH)).max(1);
    let per_row = 2 * usize::from(pairs);
    let span = |turn: &Turn| {
        let play = words::play(controller.rules().variant(), turn.play);
        Span::styled(format!("{play:>4}"), theme::side(turn.player))
    };
    let hidden = turns.len().div_ceil(per_row).saturating_sub(height.into());
    let rows = turns.chunks(per_row).enumerate().skip(hidden);
    let mut lines: Vec<Line> = rows
        .map(|(row, turns)| {
            let number = Span::styled(format!("{:>4}.", row * per_row + 1), MUTED);
            [number].into_iter().chain(turns.iter().map(span)).collect()
        })
        .collect();
    if let Some(last) = lines.last_mut().and_then(|line| line.spans.last_mut()) {
        last.style = last.style.patch(BOLD);
    }
    lines
}
