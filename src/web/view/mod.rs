//! All that the page draws of a table, down to its sentences and its buttons.

mod board;

use gridwright_app::games::{Controller, words};
use gridwright_app::text::sentence;
use gridwright_rules::{Disc, Game, Hand, Play, Player, Position, Rules, Status, Turn};
use qrcode::{Color, EcLevel, QrCode};
use serde::Serialize;

pub use self::board::{Board, Effect, Threat, Worth};
use super::message::Command;

/// How something has gone for the visitor.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

impl Tone {
    /// How a game has gone for the visitor who plays this side, or both.
    pub fn of(status: Status, own: Option<Player>) -> Self {
        match status {
            Status::Won(winner) if own == Some(winner.opponent()) => Self::Bad,
            Status::Won(_) => Self::Good,
            _ => Self::Plain,
        }
    }
}

/// A table as one visitor sees it.
#[derive(Default, Serialize)]
pub struct View {
    /// Names this moment, so that a play can say which one it is meant for. It is the board's key,
    /// after anything else that tells two moments with the same position apart.
    pub at: String,
    pub title: String,
    pub subtitle: String,
    pub board: Board,
    /// The side whose discs the visitor chooses from, and those discs.
    pub side: usize,
    pub discs: Vec<Held>,
    pub seats: Vec<Seat>,
    pub status: Standing,
    pub question: Option<Question>,
    pub actions: Vec<Action>,
    /// The buttons that step through the plays.
    pub steps: Vec<Action>,
    pub moves: Vec<Move>,
    pub values: Vec<ValuedPlay>,
    pub graph: Option<Graph>,
    pub invitation: Option<Invitation>,
    /// Whether the plays have values, or soon will.
    pub valued: bool,
    /// Whether the visitor may take the free seat.
    pub joining: bool,
    /// Whether a position is being set up.
    pub editing: bool,
    /// The position as one line, where another can be pasted in.
    pub position: Option<String>,
}

/// The discs of one kind in a hand.
#[derive(Serialize)]
pub struct Held {
    name: &'static str,
    label: String,
    left: usize,
    effect: String,
}

#[derive(Serialize)]
pub struct Seat {
    side: usize,
    name: String,
    pub detail: String,
    hand: Vec<Held>,
    active: bool,
    pub connected: Option<bool>,
}

#[derive(Default, Serialize)]
pub struct Standing {
    pub text: String,
    pub tone: Tone,
    /// Whether the engine is at work.
    pub busy: bool,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Question {
    pub text: String,
    pub actions: Vec<Action>,
}

/// A button.
#[derive(Serialize)]
pub struct Action {
    label: String,
    icon: &'static str,
    send: Command,
    key: Option<&'static str>,
    enabled: bool,
    primary: bool,
    pressed: Option<bool>,
    confirm: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Move {
    pub number: usize,
    pub side: usize,
    pub text: String,
    pub mark: Option<String>,
    pub depth: usize,
    pub opens: bool,
    pub current: bool,
    pub send: Option<Command>,
}

#[derive(Serialize)]
pub struct ValuedPlay {
    pub side: usize,
    pub disc: &'static str,
    pub column: usize,
    pub text: String,
    pub value: Worth,
}

/// A review's graph, with a point and perhaps a mark for each play.
#[derive(Serialize)]
pub struct Graph {
    pub points: Vec<f32>,
    pub marks: Vec<Option<String>>,
    pub current: Option<usize>,
    pub summary: Vec<String>,
}

#[derive(Serialize)]
pub struct Invitation {
    link: String,
    note: &'static str,
    qr: Qr,
}

/// A QR code as an SVG path, on a square of `size` units.
#[derive(Default, Serialize)]
struct Qr {
    size: usize,
    path: String,
}

/// The names of the sides where nobody has one.
pub fn numbered() -> [String; 2] {
    Player::BOTH.map(|player| player.to_string())
}

impl View {
    /// What every table shows of a position. `own` is the visitor's side, unless they move for both.
    pub fn new(game: &Game, names: &[String; 2], own: Option<Player>) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let (board, next) = (Board::new(game, names), position.next_player());
        let side = own.or(next).unwrap_or(Player::One);
        let hands = Player::BOTH.map(|player| position.hand(player));
        Self {
            at: board.key.clone(),
            title: rules.variant().to_string(),
            subtitle: words::goal(rules),
            board,
            side: side.number(),
            discs: Held::all(rules, position.hand(side)),
            seats: Seat::both(rules, names, hands, next),
            ..Self::default()
        }
    }

    /// What a game between two seats shows, whoever sits in them.
    pub fn of_game(controller: &Controller, own: Option<Player>) -> Self {
        let (game, variant) = (controller.game(), controller.rules().variant());
        let names = Player::BOTH.map(|side| words::side(controller, side));
        let mut view = Self::new(game, &names, own);
        let listed = |(turn, number): (&Turn, usize)| Move {
            number,
            side: turn.player.number(),
            text: words::play(variant, turn.play),
            mark: None,
            depth: 0,
            opens: false,
            current: number == game.turns().len(),
            send: None,
        };
        view.moves = game.turns().iter().zip(1..).map(listed).collect();
        view.status.text = words::standing(controller);
        view.status.tone = Tone::of(controller.status(), own);
        let score = controller.score();
        let earlier = score.wins.iter().sum::<usize>() + score.ties;
        let is_over = controller.next_player().is_none();
        if is_over {
            view.seats.iter_mut().for_each(|seat| seat.active = false);
        }
        view.note_last_turn();
        if game.turns().is_empty() {
            view.note(words::awkward_line(game.rules()).map(sentence));
        }
        if earlier > usize::from(is_over) {
            view.note(Some(gridwright_app::narration::score(
                variant, score, &names,
            )));
        }
        view
    }

    /// Adds a sentence under the status, if there is one.
    pub fn note(&mut self, note: Option<String>) {
        self.status
            .notes
            .extend(note.filter(|note| !note.is_empty()));
    }

    fn note_last_turn(&mut self) {
        self.note(self.board.trail.last().map(|turn| turn.said.clone()));
    }

    /// Lets the visitor choose a play, in a position whose values are not shown.
    pub fn offer(&mut self, position: &Position) {
        self.board.offer(position, &[]);
    }

    /// Whether one of the last turns was this play, made at that moment.
    pub fn follows_from(&self, at: &str, play: Play) -> bool {
        let era = self.at.strip_suffix(&self.board.key).unwrap_or_default();
        let mut turns = self.board.trail.iter();
        turns.any(|turn| turn.effect.play == play && at.strip_prefix(era) == Some(&turn.from))
    }
}

impl Held {
    pub fn new(disc: Disc, left: usize) -> Self {
        let label = sentence(disc).replace('.', "");
        Self {
            name: disc.name(),
            effect: sentence(words::effect(disc)),
            label,
            left,
        }
    }

    /// The kinds in a hand, or none in a game without hands.
    fn all(rules: Rules, hand: Hand) -> Vec<Self> {
        let discs = rules.discs().filter(|_| rules.has_hands());
        discs
            .map(|disc| Self::new(disc, hand.count(disc)))
            .collect()
    }
}

impl Seat {
    pub fn both(
        rules: Rules,
        names: &[String; 2],
        hands: [Hand; 2],
        next: Option<Player>,
    ) -> Vec<Self> {
        let seat = |player: Player| Self {
            side: player.number(),
            name: names[player.index()].clone(),
            detail: String::new(),
            hand: Held::all(rules, hands[player.index()]),
            active: next == Some(player),
            connected: None,
        };
        Player::BOTH.map(seat).into()
    }
}

impl Action {
    /// `icon` is one of those in the page's `icons.js`.
    pub fn new(label: impl Into<String>, icon: &'static str, send: Command) -> Self {
        Self {
            label: label.into(),
            icon,
            send,
            key: None,
            enabled: true,
            primary: false,
            pressed: None,
            confirm: None,
        }
    }

    pub fn download() -> Self {
        Self::new("Download", "download", Command::Download)
    }

    pub fn resign() -> Self {
        Self {
            confirm: Some("Give up this game?"),
            ..Self::new("Resign", "flag", Command::Resign)
        }
    }

    /// Gives it a key, as the browser names it.
    pub fn key(self, key: &'static str) -> Self {
        let key = Some(key);
        Self { key, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn primary(self, primary: bool) -> Self {
        Self { primary, ..self }
    }

    /// Makes it a switch.
    pub fn pressed(self, pressed: bool) -> Self {
        let pressed = Some(pressed);
        Self { pressed, ..self }
    }
}

impl Invitation {
    pub fn new(link: String, note: &'static str) -> Self {
        // A link too long for a code is still shown as text.
        let code = QrCode::with_error_correction_level(&link, EcLevel::L);
        let qr = code.map_or_else(|_| Qr::default(), |code| Qr::new(&code));
        Self { link, note, qr }
    }
}

impl Qr {
    fn new(code: &QrCode) -> Self {
        let size = code.width();
        let modules = code.to_colors().into_iter().enumerate();
        let dark = modules.filter(|&(_, colour)| colour == Color::Dark);
        let square = |(index, _)| format!("M{} {}h1v1h-1z", index % size, index / size);
        let path = dark.map(square).collect();
        Self { size, path }
    }
}
