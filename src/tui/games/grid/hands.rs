//! The discs that each player holds: a table if there is room, and otherwise a line each.

use gridwright_rules::{Disc, Player, Rules};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::sprite::Sprites;
use crate::tui::theme::{self, KEY, MUTED, selected_if};

/// The lines of the short form.
const BRIEF: u16 = 2;
/// The width that the table needs.
const TABLE_WIDTH: u16 = 23;

/// Where each kind of disc is listed.
#[derive(Default)]
pub struct Hands {
    area: Rect,
    places: Vec<(Rect, Disc)>,
    is_table: bool,
}

impl Hands {
    /// The lines that the hands take, as a table or in the short form. Connect 4 has no hands.
    pub fn height(rules: Rules, as_table: bool) -> u16 {
        match (rules.has_hands(), as_table) {
            (false, _) => 0,
            (true, true) => rules.discs().count() as u16,
            (true, false) => BRIEF,
        }
    }

    pub(super) fn new(rules: Rules, area: Rect) -> Self {
        let is_table = area.width >= TABLE_WIDTH && area.height >= Self::height(rules, true);
        let places = match is_table {
            true => area.rows().zip(rules.discs()).collect(),
            false => {
                let (mut x, gap) = (area.x + 2, if area.width >= TABLE_WIDTH { 2 } else { 1 });
                let place = |disc: Disc| {
                    let most = gridwright_rules::Position::new(rules)
                        .hand(Player::One)
                        .count(disc);
                    let width = 1 + most.to_string().len() as u16;
                    x += width + gap;
                    let column = Rect::new(x - width - gap, area.y, width, BRIEF);
                    (column.intersection(area), disc)
                };
                rules.discs().map(place).collect()
            }
        };
        Self {
            area,
            places,
            is_table,
        }
    }

    pub(super) fn disc_at(&self, point: Position) -> Option<Disc> {
        let hit = self.places.iter().find(|(place, _)| place.contains(point));
        hit.map(|&(_, disc)| disc)
    }

    pub(super) fn draw(
        &self,
        count: impl Fn(Player, Disc) -> usize,
        chosen: Option<(Player, Disc)>,
        sprites: Sprites,
        buffer: &mut Buffer,
    ) {
        let style = |player: Player, disc: Disc| match count(player, disc) {
            0 => MUTED,
            _ => theme::side(player),
        };
        for &(place, disc) in &self.places {
            if self.is_table {
                let is_chosen = chosen.is_some_and(|(_, kind)| kind == disc);
                let mut line = Line::from(vec![
                    Span::styled(format!("{} ", disc.letter().to_lowercase()), KEY),
                    Span::styled(format!("{disc:<9}"), selected_if(is_chosen, Style::new())),
                ]);
                line.extend(Player::BOTH.map(|player| {
                    let text = format!(" {:>4}{}", count(player, disc), sprites.mark(player));
                    Span::styled(text, style(player, disc))
                }));
                line.render(place, buffer);
                continue;
            }
            for (player, row) in Player::BOTH.into_iter().zip(place.rows()) {
                let mark = Span::styled(sprites.mark(player).to_string(), theme::side(player));
                mark.render(Rect::new(self.area.x, row.y, 1, 1), buffer);
                let look = selected_if(chosen == Some((player, disc)), style(player, disc));
                let text = format!("{}{}", disc.letter(), count(player, disc));
                Span::styled(text, look).render(row, buffer);
            }
        }
    }
}
