//! Makes the Windows console's input look like a terminal's.
//!
//! That console sends a paste as ordinary keys, and a key typed with AltGr as Ctrl and Alt.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// Nobody types this many keys at the same instant.
const SHORTEST_PASTE: usize = 2;

/// The events that a burst stands for. A burst is all that arrived without a pause.
pub fn translate(mut burst: Vec<Event>) -> Vec<Event> {
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
    burst.retain(|event| !matches!(event, Event::Key(key) if key.kind == KeyEventKind::Release));
    for event in &mut burst {
        if let Event::Key(key) = event
            && key.modifiers.contains(ALT_GR)
            && key.code.as_char().is_some_and(|c| !c.is_ascii_alphabetic())
        {
            key.modifiers.remove(ALT_GR);
        }
    }
    match burst.iter().map(character).collect::<Option<String>>() {
        Some(text) if burst.len() >= SHORTEST_PASTE => vec![Event::Paste(text)],
        _ => burst,
    }
}

fn character(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match key.code {
        // A line feed arrives as Ctrl and Enter.
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        code => (code.as_char()).filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL)),
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    fn stroke(letter: char, modifiers: KeyModifiers) -> Vec<Event> {
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Char(letter), modifiers, kind);
        vec![
            Event::Key(event(KeyEventKind::Press)),
            Event::Key(event(KeyEventKind::Release)),
        ]
    }

    #[test]
    fn a_burst_of_text_is_a_paste_and_one_key_is_not() {
        let typed = |text: &str| {
            let strokes = text.chars().flat_map(|c| stroke(c, KeyModifiers::NONE));
            translate(strokes.collect())
        };
        assert_eq!(typed("dy"), [Event::Paste("dy".into())]);
        assert_eq!(typed("d"), [Event::Key(KeyCode::Char('d').into())]);
    }

    #[test]
    fn a_key_typed_with_alt_gr_is_its_character() {
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let plain = Event::Key(KeyCode::Char('\\').into());
        assert_eq!(translate(stroke('\\', both)), [plain]);
        assert_eq!(translate(stroke('c', both)), stroke('c', both)[..1]);
    }
}
