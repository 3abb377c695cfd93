//! Which key sends which command, and how the screen lists them.

use gridwright_app::command::Command;
use gridwright_app::view::{Kind, View};
use gridwright_rules::{Disc, Play, Player, Position};
use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::text::Line;

use crate::tui::games::grid::GridWidget;
use crate::tui::games::rules_help::rules_help;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;

/// The keys of a board, with the disc in hand over `aim`. A command's first key is the one listed.
#[rustfmt::skip]
fn bindings(view: &View, aim: Play) -> Vec<(KeyCode, Command)> {
    let values = Command::Values { on: !view.valued };
    let mut keys = match view.kind {
        Kind::Game => vec![
            (Char('u'), Command::Undo), (Char('r'), Command::Redo),
            (Char('H'), Command::Hint), (Char('v'), values),
            (Char('a'), Command::Analyze), (Char('R'), Command::Review),
            (Char('X'), Command::Resign), (Char('n'), Command::Rematch),
            (Char('s'), Command::Download),
        ],
        Kind::Analysis => vec![
            (KeyCode::Left, Command::Back), (KeyCode::Backspace, Command::Back),
            (KeyCode::Right, Command::Forward),
            (KeyCode::Home, Command::Start), (KeyCode::End, Command::End),
            (KeyCode::Up, Command::PreviousVariation), (KeyCode::Down, Command::NextVariation),
            (Char(' '), Command::PlayBest), (Char('v'), values),
            (Char('d'), Command::Delete), (KeyCode::Delete, Command::Delete),
            (Char('+'), Command::Promote), (Char('u'), Command::Undo), (Char('U'), Command::Redo),
            (Char('R'), Command::Review), (Char('!'), Command::LargestSwing),
            (Char('n'), Command::NextMistake), (Char('N'), Command::PreviousMistake),
            (Char('w'), Command::ReasonLine), (Char('T'), Command::Lesson),
            (Char('i'), Command::BetterLine), (Char('r'), Command::Retry),
            (Char('t'), Command::Practise), (Char('p'), Command::PlayOn),
            (Char('S'), Command::Edit), (Char('s'), Command::Download),
        ],
        Kind::Editor => editor_bindings(view, aim),
        Kind::Puzzle => vec![
            (Char('H'), Command::Hint), (Char('S'), Command::Solution),
            (Char('r'), Command::Retry), (Char('u'), Command::Retry),
            (Char('n'), Command::Next), (Char('a'), Command::Analyze),
            (Char('T'), Command::Lesson), (Char('t'), Command::Practise),
        ],
    };
    // Once a puzzle is over, the keys that aim and drop are free.
    let primary = view.actions.iter().find(|action| action.primary);
    if let (Kind::Puzzle, Some(primary)) = (view.kind, primary) {
        keys.insert(0, (KeyCode::Enter, primary.command.clone()));
        keys.extend([(KeyCode::Right, Command::Forward), (Char(' '), Command::Forward)]);
    }
    keys
}

fn editor_bindings(view: &View, aim: Play) -> Vec<(KeyCode, Command)> {
    let (side, column) = (view.side, aim.column);
    let mut keys = vec![
        (KeyCode::Enter, Command::Finish),
        (KeyCode::Esc, Command::Cancel),
        (Char('c'), Command::Clear),
        (Char('t'), Command::SwapTurn),
    ];
    let other = Some(side.opponent());
    let switches = [KeyCode::Tab, KeyCode::BackTab, KeyCode::Up, KeyCode::Down];
    keys.extend(switches.map(|key| (key, Command::Brush { side: other })));
    let removers = [Char('d'), KeyCode::Backspace, KeyCode::Delete];
    keys.extend(removers.map(|key| (key, Command::RemoveTop { column })));
    let full = Position::new(view.game.rules()).hand(side);
    let specials = view.seats[side.index()].hand.iter();
    for &(disc, left) in specials.filter(|(disc, _)| *disc != Disc::Ordinary) {
        let count = left.checked_sub(1).unwrap_or(full.count(disc));
        let key = Char(disc.letter().to_ascii_lowercase());
        keys.push((key, Command::Hand { side, disc, count }));
    }
    keys
}

/// The command that a key sends.
pub fn command(view: &View, aim: Play, code: KeyCode) -> Option<Command> {
    let mut keys = bindings(view, aim).into_iter();
    keys.find(|(key, _)| *key == code)
        .map(|(_, command)| command)
}

/// The keys for the foot of the screen: those that play, and then those of the actions on offer.
pub fn bar(view: &View, grid: &GridWidget) -> Vec<Key> {
    let bindings = bindings(view, grid.aim);
    let offered = view.actions.iter().filter(|action| action.enabled);
    let actions = offered.filter_map(|action| {
        let &(code, _) = bindings.iter().find(|(_, c)| *c == action.command)?;
        let name = match code {
            KeyCode::Right => "→".to_owned(),
            KeyCode::Esc => return None,
            KeyCode::Enter => "Enter".to_owned(),
            other => other.to_string(),
        };
        Some(match action.command {
            Command::Download => Key::named(&name, code, "save"),
            _ => Key::named(&name, code, &action.label.to_lowercase()),
        })
    });
    let goes_on = view.can_play || view.busy;
    let aim = Key::group("←→", "aim");
    let drop = Key::named("Enter", KeyCode::Enter, "drop");
    let (mut first, mut last) = (Vec::new(), Vec::new());
    match view.kind {
        Kind::Analysis => {
            first.push(Key::group("←→", "step"));
            let has_variations = view.moves.iter().any(|play| play.depth > 0);
            first.extend(has_variations.then(|| Key::group("↑↓", "variation")));
            let place = if view.review.is_some() {
                &mut last
            } else {
                &mut first
            };
            place.extend(grid.keys());
            place.extend((!grid.has_digits()).then(|| Key::group(", . Enter", "aim, drop")));
            last.extend([Key::letter('g', "position"), Key::letter('c', "copy")]);
        }
        Kind::Editor => {
            first.extend([aim, Key::named("Space", Char(' '), "drop")]);
            first.push(Key::letter('d', "take off"));
            let has_specials = view.game.rules().specials().iter().next().is_some();
            last.extend(has_specials.then(|| Key::group("b m e", "spend")));
        }
        _ if goes_on => first.extend([aim, drop].into_iter().chain(grid.keys())),
        _ => {}
    }
    last.extend((view.kind == Kind::Game).then(|| Key::letter('L', "load")));
    first.into_iter().chain(actions).chain(last).collect()
}

/// What the board shows, every key, and the rules.
#[rustfmt::skip]
pub fn help(kind: Kind, grid: &GridWidget) -> Vec<Line<'static>> {
    let [one, two] = Player::BOTH.map(|player| grid.sprites.mark(player));
    let (rules, discs) = (rules_help(grid.rules()), grid.disc_help());
    let dropping = vec![
        heading("Keys"),
        entry("← → h l", "aim, or point with the mouse; Home and End go to the edges"),
        entry("Enter", "drop the disc; so do Space, a click and a column's digit"),
    ];
    match kind {
        Kind::Game => [rules, dropping, discs, vec![
            entry("u r", "undo, redo"),
            entry("H v", "a hint; each column's value (a percentage is an estimate)"),
            entry("a R", "the analysis board; a review of the plays so far"),
            entry("", "an undo or any of this help leaves the game unrated"),
            entry("s L", "save, load; the history also keeps the game after each play"),
            entry("X n", "resign; a rematch, in which you and the computer swap sides"),
            entry("PgUp PgDn", "scroll a tall grid; so does the wheel"),
            entry("Esc q", "go back; quit, as Ctrl-C does; either stops the clocks"),
        ]].concat(),
        Kind::Puzzle => [vec![
            heading("Puzzles"),
            "Every puzzle is proved, and the computer defends as long as it can. \"Win in 3\" \
             counts your own plays. Only your first try is rated, and not after a hint.".into(),
            Line::default(),
        ], dropping, discs, vec![
            entry("H S", "a hint, and then a stronger one; the solution"),
            entry("→", "after an answer, show the next play of the line"),
            entry("r n", "try again; the next puzzle"),
            entry("T t", "the lesson that teaches a puzzle's idea; puzzles on a lesson"),
            entry("a", "the analysis board, once you have answered"),
            Line::default(),
        ], rules].concat(),
        Kind::Editor => vec![
            heading("Setting up"),
            entry("← → h l", "aim"),
            entry("Space 1-9", "drop a disc; so does a click"),
            entry("Tab ↑ ↓", "take the other side's discs"),
            entry("d", "take the top disc off; so do Backspace and a right click"),
            entry("c", "clear the grid"),
            entry("b m e", "in LineUp, spend one of that side's special discs, or refill"),
            entry("t", "whose turn it is, where the counts leave that open"),
            entry("Enter Esc", "analyse the position; go back without it"),
        ],
        Kind::Analysis => [vec![
            heading("On the board"),
            entry("wins in 7", "proved, for the player to move; it counts the winner's plays"),
            entry("62%", "an estimate of that player's score, which refines"),
            entry("★", "the best play, or in a review the one that was better"),
            entry(&format!("{one}! !{two}"), "a threat: that side's disc there would complete a line"),
            entry("{ }", "a cell that the reason for a marked play is about"),
            entry("?! ? ??", "an inaccuracy, a mistake, a blunder"),
            Line::default(),
            heading("Moving about"),
            entry("← → h l", "back, forward; so does the wheel. Home and End go all the way"),
            entry("↑ ↓ j k", "another variation; or click a play or the graph"),
            entry("1-9", "play; so does a click. Another play begins a variation"),
            entry(", . Enter", "aim and play; Shift with ← → aims too"),
        ], discs, vec![
            entry("Space v", "make the best play; hide or show the values"),
            entry("d +", "delete from this play on; make this the main line"),
            entry("u U", "undo and redo a change; the history keeps each one"),
            entry("p", "play on from here against the computer"),
            Line::default(),
            heading("Review"),
            entry("R", "judge the main line; the graph is up while Player 1 leads"),
            entry("! n N", "your largest swing; the next mistake; the one before"),
            entry("w", "show why a play is marked, one play of the line each time"),
            entry("T", "the lesson that teaches that reason"),
            entry("i", "the line that was better, to step through"),
            entry("r", "retry: play the computer from just before this play"),
            entry("t", "practise the wins and defences that you missed"),
            Line::default(),
            heading("Positions"),
            entry("paste", "plays, a board, a link or a drawn grid; g asks for one"),
            entry("S c", "set one up disc by disc; copy this one as a line"),
            entry("s L", "save with all variations; load"),
            Line::default(),
        ], rules].concat(),
    }
}
