//! All that the page draws of a table, down to its sentences and its buttons.

mod action;
mod board;
mod invitation;

use gridwright_app::games::{Controller, words};
use gridwright_app::narration::{self, Names};
use gridwright_app::text::sentence;
use gridwright_rules::{Disc, Game, Hand, Play, Player, Position, Rules, Status, Turn};
use serde::Serialize;

pub use self::action::Action;
pub use self::board::{Board, Effect, Threat, Worth};
pub use self::invitation::Invitation;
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
    pub guide: Guide,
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
    /// What a visitor who may take the free seat is told.
    pub joining: Option<String>,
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
    pub active: bool,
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

/// How the game is played, for a friend who is new to it.
#[derive(Default, Serialize)]
pub struct Guide {
    goal: String,
    judging: &'static str,
    specials: Vec<Held>,
}

impl Guide {
    pub fn new(rules: Rules) -> Self {
        let specials = rules.specials().iter();
        Self {
            goal: words::goal(rules),
            judging: words::judging(rules),
            specials: specials.map(|disc| Held::new(disc, 0)).collect(),
        }
    }
}

impl View {
    /// What every table shows of a position. `own` is the visitor's side, unless they move for both.
    pub fn new(game: &Game, names: &Names, own: Option<Player>) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let (board, next) = (Board::new(game, names), position.next_player());
        let side = own.or(next).unwrap_or(Player::One);
        let hands = Player::BOTH.map(|player| position.hand(player));
        Self {
            at: board.key.clone(),
            title: rules.variant().to_string(),
            guide: Guide::new(rules),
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
        let names = Names::in_game(controller);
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
        view.status.text = narration::standing(controller);
        view.status.tone = Tone::of(controller.status(), own);
        let score = controller.score();
        let earlier = score.wins.iter().sum::<usize>() + score.ties;
        let is_over = controller.next_player().is_none();
        if is_over {
            view.seats.iter_mut().for_each(|seat| seat.active = false);
        }
        view.note(view.board.trail.last().map(|turn| turn.said.clone()));
        if game.turns().is_empty() {
            let warning = words::awkward_line(game.rules()).map(sentence);
            view.note(warning.or_else(|| Some(words::goal(game.rules()))));
        }
        if earlier > usize::from(is_over) {
            view.note(Some(narration::series(variant, score, &names)));
        }
        view
    }

    /// Adds a sentence under the status, if there is one.
    pub fn note(&mut self, note: Option<String>) {
        self.status
            .notes
            .extend(note.filter(|note| !note.is_empty()));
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
    pub fn both(rules: Rules, names: &Names, hands: [Hand; 2], next: Option<Player>) -> Vec<Self> {
        let seat = |player: Player| Self {
            side: player.number(),
            name: names.of(player).to_owned(),
            detail: String::new(),
            hand: Held::all(rules, hands[player.index()]),
            active: next == Some(player),
            connected: None,
        };
        Player::BOTH.map(seat).into()
    }
}
