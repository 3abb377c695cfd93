//! Draws the screen on which a game is played.

use gridwright_app::games::{Controller, words};
use gridwright_rules::{Player, Rules, Turn};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::state::Sitting;
use crate::tui::games::table::{Hands, Overlay, Parts};
use crate::tui::theme::{self, ACCENT, BOLD, KEY, MUTED};

/// The width of one play in the list, such as ` B12`.
const PLAY_WIDTH: u16 = 4;
const NUMBER_WIDTH: u16 = 5;

/// The parts of the screen, and the sections of its side: the players, the hands and the plays.
pub fn parts(rules: Rules, area: Rect) -> (Parts, [Rect; 3]) {
    let parts = Parts::new(rules, area);
    let hands = Hands::height(rules, !parts.is_narrow());
    (parts, parts.sections([2, hands, 0]))
}

pub fn draw(sitting: &Sitting, area: Rect, buffer: &mut Buffer) {
    let Sitting {
        controller, table, ..
    } = sitting;
    let (parts, [players, hands, list]) = parts(controller.rules(), area);
    let title = match (controller.save().computer, controller.is_rated()) {
        (None, _) => "Players",
        (_, true) => "Rated game",
        (_, false) => "Unrated game",
    };
    parts.draw_frames(
        &[(players, title), (hands, "Hands"), (list, "Plays")],
        buffer,
    );
    let overlay = Overlay {
        aiming: controller.here_to_play().is_some(),
        values: controller.values().unwrap_or_default().to_vec(),
        signs: sitting.signs.clone(),
    };
    table.draw(controller.game(), &overlay, buffer);
    let names = Player::BOTH.map(|player| name(sitting, player, parts.is_narrow()));
    Text::from_iter(names).render(players, buffer);
    Text::from(plays(controller, list)).render(list, buffer);
    let rating = sitting
        .rating_news
        .iter()
        .map(|news| Line::styled(news.clone(), ACCENT));
    let mut text = Vec::from_iter([sitting.notice.clone()].into_iter().chain(rating));
    if sitting.is_over() && parts.is_narrow() && sitting.notice.style == Style::new() {
        // There is room for only one, and the last play can be seen on the grid.
        text.reverse();
    }
    parts.say(status(sitting), text, buffer);
}

/// Whose turn it is and what their play would do, or the result and the score.
fn status(
    Sitting {
        controller, table, ..
    }: &Sitting,
) -> Line<'static> {
    let variant = controller.rules().variant();
    let values = controller.values().unwrap_or_default();
    let aimed = values.iter().find(|(play, _)| *play == table.aim);
    let detail = match (controller.next_player(), controller.task(), aimed) {
        (None, ..) => words::score(variant, controller.score()).into(),
        (_, Some(task), _) => Span::styled(format!("{}…", task.doing()), MUTED),
        (.., Some(&(play, value))) => words::play_value(variant, play, value).into(),
        _ => table.forecast(controller.position()).unwrap_or_default(),
    };
    let standing = table.standing(controller.status(), &words::standing(controller));
    Line::from(vec![standing, "  ".into(), detail])
}

fn name(
    Sitting {
        controller,
        table,
        rating,
        ..
    }: &Sitting,
    player: Player,
    narrow: bool,
) -> Line<'static> {
    let (mut name, mut seat) = (
        words::side(controller, player),
        words::seat(controller, player),
    );
    if narrow && !seat.is_empty() {
        name = std::mem::take(&mut seat).to_owned();
    }
    let rating = match controller.computer_as(player) {
        _ if !controller.is_rated() || narrow => String::new(),
        Some(computer) => {
            gridwright_engine::rating(computer.level, controller.rules().variant()).to_string()
        }
        None => rating.map(|rating| rating.to_string()).unwrap_or_default(),
    };
    let to_play = controller.next_player() == Some(player);
    Line::from(vec![
        Span::styled(if to_play { "›" } else { " " }, KEY),
        Span::styled(
            format!("{} {name} ", table.sprites.mark(player)),
            theme::side(player).patch(BOLD),
        ),
        Span::styled(format!("{seat} {rating}"), MUTED),
    ])
}

/// The latest plays that fit, each row led by the number of its first.
fn plays(controller: &Controller, area: Rect) -> Vec<Line<'static>> {
    let turns = controller.game().turns();
    let pairs = (area.width.saturating_sub(NUMBER_WIDTH) / (2 * PLAY_WIDTH)).max(1);
    let per_row = 2 * usize::from(pairs);
    let span = |turn: &Turn| {
        let play = words::play(controller.rules().variant(), turn.play);
        Span::styled(format!("{play:>4}"), theme::side(turn.player))
    };
    let hidden = turns
        .len()
        .div_ceil(per_row)
        .saturating_sub(area.height.into());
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
