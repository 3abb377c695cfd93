//! The styles of the full screen, and what `NO_COLOR` and `--ascii` leave of them.

use gridwright_app::view::Tone;
use gridwright_rules::Player;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::palette;

pub const ACCENT: Style = Style::new().fg(Color::Indexed(172));
pub const BAD: Style = Style::new().fg(Color::Indexed(197));
pub const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Indexed(palette::GOOD));
pub const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);
pub const MUTED: Style = Style::new().fg(Color::Indexed(244));
pub const SELECTED: Style = BOLD.add_modifier(Modifier::REVERSED);

/// The colour of a side.
pub fn side(player: Player) -> Style {
    Style::new().fg(Color::Indexed(palette::side(player)))
}

/// A style with [`SELECTED`] over it, if what it is for is chosen.
pub fn selected_if(is_chosen: bool, style: Style) -> Style {
    if is_chosen {
        style.patch(SELECTED)
    } else {
        style
    }
}

/// The colour of something that has gone well, badly or neither.
pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Plain => ACCENT,
    }
}

/// What the terminal may be sent.
#[derive(Clone, Copy)]
pub struct Theme {
    pub ascii: bool,
    colour: bool,
}

impl Theme {
    pub fn new(ascii: bool, colour: bool) -> Self {
        Self { ascii, colour }
    }

    /// Takes from a finished frame all that is not allowed, so that no screen can forget to.
    pub fn enforce(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(in_ascii(cell.symbol()));
            }
        }
    }
}

fn in_ascii(symbol: &str) -> char {
    match symbol {
        "─" | "━" | "–" => '-',
        "│" | "┃" => '|',
        "╭" | "╮" | "╰" | "╯" | "┌" | "┐" | "└" | "┘" | "┼" | "├" | "┤" => {
            '+'
        }
        "←" | "‹" => '<',
        "→" | "›" => '>',
        "↑" => '^',
        "↓" => 'v',
        "×" => 'x',
        "✓" => '+',
        "·" | "…" => '.',
        "█" | "▀" | "▄" => '#',
        "•" | "★" | "◆" => '*',
        _ => '?',
    }
}
