//! What the keys do.

use gridwright_app::map::{Command, MapController, Marker, Question, Setting, Tool};
use gridwright_planner::{Direction, Tile};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::files::FileAction;
use crate::tui::widgets::with_vi_keys;

/// The keys that choose a paint, besides the digits.
pub const PAINTS: [(char, Tile); 4] = [
    ('w', Tile::Wall),
    ('f', Tile::FREE),
    ('i', Tile::Glass),
    ('~', Tile::Water),
];

/// What a key asks for.
pub enum Action {
    Apply(Vec<Command>),
    File(FileAction),
}

pub fn action(map: &MapController, key: KeyEvent) -> Option<Action> {
    let (tool, scene) = (map.tool(), map.scene());
    if let Some(command) = direction_key(tool, key).or_else(|| tool_key(tool, key.code)) {
        return Some(Action::Apply(vec![command]));
    }
    if !(tool.paints() || matches!(tool, Tool::Select)) {
        return None;
    }
    let letter = match key.code {
        KeyCode::Delete | KeyCode::Backspace => 'd',
        other => other.as_char()?,
    };
    Some(Action::Apply(match letter {
        '1'..='9' => vec![
            Command::Place(*map.kinds().get(letter as usize - '1' as usize)?),
            Command::Use,
        ],
        'G' => vec![Command::Take(Tool::Gate(None)), Command::Use],
        'a' => vec![Command::Mark(Marker::Start)],
        'x' => vec![Command::Mark(Marker::Objective(0))],
        'X' => vec![Command::Mark(Marker::Objective(scene.objectives.len()))],
        'v' => vec![Command::Mark(Marker::Waypoint(scene.via.len()))],
        'c' => vec![Command::Change],
        'd' => vec![Command::Remove],
        'b' => vec![Command::Take(Tool::Brush(false))],
        'B' => vec![Command::Take(Tool::Box(None))],
        'D' => vec![Command::Set(Setting::Moves)],
        '!' => vec![Command::NextRemoval],
        'u' => vec![Command::Undo],
        'r' => vec![Command::Redo],
        'n' => vec![Command::Clear],
        'N' => vec![Command::Ask(Question::NewWorld)],
        'M' => vec![Command::ListSettings],
        'P' => vec![Command::DrawPatrol],
        'o' => return Some(Action::File(FileAction::Open)),
        's' => return Some(Action::File(FileAction::Save)),
        'e' => return Some(Action::File(FileAction::Export)),
        _ => return None,
    }))
}

/// A key that names a direction turns the obstacle in hand, or else moves the cursor or the view.
fn direction_key(tool: &Tool, key: KeyEvent) -> Option<Command> {
    let letter = key.code.as_char();
    let small = letter.map_or(key.code, |letter| {
        KeyCode::Char(letter.to_ascii_lowercase())
    });
    let way = match with_vi_keys(small) {
        KeyCode::Up | KeyCode::PageUp => Some(Direction::North),
        KeyCode::Down | KeyCode::PageDown => Some(Direction::South),
        KeyCode::Right => Some(Direction::East),
        KeyCode::Left => Some(Direction::West),
        _ => None,
    };
    let is_panning = small != key.code
        || key.modifiers.contains(KeyModifiers::SHIFT)
        || matches!(small, KeyCode::PageUp | KeyCode::PageDown);
    match tool {
        Tool::Place(draft) if draft.wants_direction() => way
            .or_else(|| letter?.to_string().parse().ok())
            .map(Command::Face),
        Tool::Patrol(_, drawn) if drawn.len() == 1 && way.is_none() => {
            letter?.to_string().parse().ok().map(Command::Face)
        }
        _ if is_panning => way.map(Command::Pan),
        _ => way.map(Command::Step),
    }
}

/// The keys that work with any tool, and those that belong to the one in hand.
fn tool_key(tool: &Tool, code: KeyCode) -> Option<Command> {
    use KeyCode::Char;
    Some(match (code, tool) {
        (Char('+' | '='), _) => Command::Zoom(true, None),
        (Char('-' | '_'), _) => Command::Zoom(false, None),
        (Char('0') | KeyCode::Home, _) => Command::Fit,
        (Char('p'), _) => Command::Play,
        (Char(','), _) => Command::StepTime(-1),
        (Char('.'), _) => Command::StepTime(1),
        (Char('<'), _) => Command::Seek(0),
        (Char('>'), _) => Command::Seek(u64::MAX),
        (Char('g'), _) => Command::Ask(Question::GoTo),
        (KeyCode::Enter | Char(' '), _)
        | (Char('m'), Tool::Select | Tool::Move(..) | Tool::Turn(_))
        | (Char('G'), Tool::Gate(_)) => Command::Use,
        (_, Tool::Select) | (Char('u'), Tool::Brush(_) | Tool::Box(None)) => return None,
        (KeyCode::Esc | Char('u'), _) => Command::Cancel,
        _ if !tool.paints() => return None,
        (Char(digit @ '1'..='9'), _) => Command::Paint(Tile::Ground((digit as u8 - b'0').into())),
        (Char('['), _) => Command::GrowBrush(-1),
        (Char(']'), _) => Command::GrowBrush(1),
        (Char('c'), _) => Command::Ask(Question::Paint),
        _ => Command::Paint(PAINTS.into_iter().find(|&(key, _)| code == Char(key))?.1),
    })
}
