//! The one controller behind every front end: a command goes in, and what happened comes out.

use anyhow::{Context, Result, bail, ensure};
use gridwright_engine::{Hint, Value};
use gridwright_rules::{
    Computer, Frame, Game, IllegalPlay, Level, Play, Player, Position, Rules, Save, Status, Turn,
};
use serde::Serialize;

use super::{Seat, state};
use crate::task::{Finding, Task};

/// What a player can ask of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// This side makes a play. It is refused out of turn.
    Play(Player, Play),
    /// Goes back to the last turn of a person here.
    Undo,
    /// Goes forward again, as far as one undo went back.
    Redo,
    /// This side takes back its last play. Against a person elsewhere, it only asks.
    TakeBack(Player),
    /// This side agrees to its opponent's take-back, or refuses it.
    AnswerTakeBack(Player, bool),
    /// This side gives up.
    Resign(Player),
}

/// What a command or a finding did.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A play was made.
    Played(Played),
    /// These turns were taken back. They are in the order of play.
    Undone(Vec<Turn>),
    /// These turns were made again.
    Redone(Vec<Turn>),
    /// This side asks to take back its last play.
    TakeBackAsked(Player),
    /// This side refused its opponent's take-back.
    TakeBackRefused(Player),
    /// This side gave up.
    Resigned(Player),
    /// The hint that was asked for has been found.
    Hint(Hint),
}

/// A play that was just made.
#[derive(Clone, Debug)]
pub struct Played {
    /// The play and its effect.
    pub turn: Turn,
    /// The grid when the disc had landed, and after each step of its effect.
    pub frames: Vec<Frame>,
    /// Whether our engine made it.
    pub by_computer: bool,
    /// Whether the opponent's hand is empty, so that the same player goes again.
    pub goes_again: bool,
}

impl Played {
    /// Describes the last turn of a game, given the position before it.
    pub(crate) fn new(before: &Position, turn: Turn, after: &Position, by_computer: bool) -> Self {
        Self {
            frames: turn.frames(before.grid()),
            goes_again: after.next_player() == Some(turn.player),
            by_computer,
            turn,
        }
    }
}

/// The results of a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    /// The wins of those who now play as Player 1 and Player 2.
    pub wins: [usize; 2],
    /// The games that nobody won.
    pub ties: usize,
}

/// What the engine has been asked, and has said, about the position now on the grid.
#[derive(Clone, Debug, Default)]
struct Advice {
    wants_hint: bool,
    found: Option<(Hint, Vec<(Play, Value)>)>,
}

/// A game in progress, who plays it, and the score of the games before it.
///
/// It never thinks. When it needs the engine, [`Controller::task`] says for what, and the front
/// end hands the findings to [`Controller::accept`].
///
/// ```
/// use gridwright_app::games::{Command, Controller, Seat};
/// use gridwright_rules::{Game, Player, Rules, Variant};
///
/// let game = Game::new(Rules::standard(Variant::Connect4));
/// let mut friends = Controller::seated(game, [Seat::Here, Seat::Elsewhere]);
/// friends.apply(Command::Play(Player::One, "4".parse()?))?;
/// assert!(friends.apply(Command::Play(Player::One, "4".parse()?)).is_err());
///
/// friends.apply(Command::TakeBack(Player::One))?;
/// friends.apply(Command::AnswerTakeBack(Player::Two, true))?;
/// assert!(friends.game().turns().is_empty());
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Controller {
    save: Save,
    seats: [Seat; 2],
    earlier: Score,
    take_back: Option<Player>,
    advice: Advice,
    shows_values: bool,
    /// Whether it was played here from its first play, without hints, values or undo.
    unaided: bool,
    /// Whether a person has changed it since it was begun or opened.
    touched: bool,
}

impl Controller {
    /// A new game at one screen.
    pub fn new(rules: Rules, computer: Option<Computer>) -> Self {
        Self::seated(Game::new(rules), Seat::local(computer))
    }

    /// A game between any two seats. It may already have plays, or start from a board.
    pub fn seated(game: Game, seats: [Seat; 2]) -> Self {
        let unaided = *game.position() == Position::new(game.rules()) && game.undone().len() == 0;
        let mut controller = Self::resume(Save::new(game, None));
        controller.seat(seats);
        controller.unaided = unaided;
        controller
    }

    /// A saved game at one screen. Nothing vouches for how it was played, so it is not rated.
    pub fn resume(mut save: Save) -> Self {
        (save.details.date, save.details.rated) = (None, false);
        Self {
            seats: Seat::local(save.computer),
            save,
            earlier: Score::default(),
            take_back: None,
            advice: Advice::default(),
            shows_values: false,
            unaided: false,
            touched: false,
        }
    }

    /// A game of the history, which is still rated if it was.
    pub fn resume_kept(save: Save) -> Self {
        Self {
            unaided: save.details.rated,
            ..Self::resume(save)
        }
    }

    /// Names a side, in what is said about the game and in its save.
    pub fn name(&mut self, side: Player, name: &str) {
        self.save.details.names[side.index()] = Some(name.to_owned());
    }

    /// Changes the computer's level, as `auto` does between games.
    pub fn set_level(&mut self, level: Level) {
        self.seat(self.seats.map(|seat| match seat {
            Seat::Level(_, seed) => Seat::Level(level, seed),
            other => other,
        }));
    }

    /// Changes who plays. A game that changes hands after its first play is not rated.
    pub fn seat(&mut self, seats: [Seat; 2]) {
        self.unaided &= seats == self.seats || self.game().turns().is_empty();
        self.seats = seats;
        let mut computers = Player::BOTH.into_iter().filter_map(|s| self.computer_as(s));
        self.save.computer = computers.next().xor(computers.next());
    }

    /// All that a save of this game holds.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The plays so far.
    pub fn game(&self) -> &Game {
        &self.save.game
    }

    /// The position now. It knows nothing of a resignation, so ask [`Controller::status`].
    pub fn position(&self) -> &Position {
        self.game().position()
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.game().rules()
    }

    /// Who plays each side.
    pub fn seats(&self) -> [Seat; 2] {
        self.seats
    }

    /// Whose turn it is, or how the game ended, on the grid or by resignation.
    pub fn status(&self) -> Status {
        state::status(&self.save)
    }

    /// Whose turn it is, unless the game is over.
    pub fn next_player(&self) -> Option<Player> {
        let next = self.position().next_player();
        next.filter(|_| self.resigned().is_none())
    }

    /// The side that gave up, if one did.
    pub fn resigned(&self) -> Option<Player> {
        let goes_on = self.position().next_player().is_some();
        self.save.details.resigned.filter(|_| goes_on)
    }

    /// The side that waits for an answer to its take-back.
    pub fn take_back_asked_by(&self) -> Option<Player> {
        self.take_back
    }

    /// The computer, if it plays this side.
    pub fn computer_as(&self, side: Player) -> Option<Computer> {
        self.seats[side.index()].computer(side)
    }

    /// The computer, if it is to play.
    pub fn computer_to_play(&self) -> Option<Computer> {
        self.computer_as(self.next_player()?)
    }

    /// The side to play, if a person here plays it.
    pub fn here_to_play(&self) -> Option<Player> {
        let next = self.next_player();
        next.filter(|side| self.seats[side.index()] == Seat::Here)
    }

    /// Whether [`Command::Undo`] has something to take back.
    pub fn can_undo(&self) -> bool {
        self.check_all_here().is_ok() && self.undo_point().is_some()
    }

    /// Whether a person has changed the game since it was begun or opened.
    pub fn is_touched(&self) -> bool {
        self.touched
    }

    /// Whether the result counts for the player's rating: the game is against a level, under the
    /// standard rules, and was played from the empty grid without hints, values or undo.
    pub fn is_rated(&self) -> bool {
        let standard = self.rules() == Rules::standard(self.rules().variant());
        self.unaided && standard && self.save.computer.is_some() && self.seats.contains(&Seat::Here)
    }

    /// Notes that the player has had help, such as the analysis board or a review. That costs an
    /// unfinished game its rating, and is refused while a person elsewhere is still playing.
    pub fn take_help(&mut self) -> Result<()> {
        if self.next_player().is_some() {
            let against_friend = self.seats.contains(&Seat::Elsewhere);
            ensure!(
                !against_friend,
                "hints, values and analysis are off until the game is over"
            );
            self.unaided = false;
        }
        Ok(())
    }

    /// The score so far, with this game's result if it is over.
    pub fn score(&self) -> Score {
        let mut score = self.earlier;
        match self.status() {
            Status::Won(player) => score.wins[player.index()] += 1,
            Status::Tie => score.ties += 1,
            Status::Next(_) => {}
        }
        score
    }

    /// The next game between the same players, on the same sides.
    #[must_use]
    pub fn next_game(&self, rules: Rules) -> Self {
        let mut next = Self::seated(Game::new(rules), self.seats.map(Seat::in_next_game));
        next.earlier = self.score();
        next.save.details.names = self.save.details.names.clone();
        next
    }

    /// The next game between the same players, in which the other one starts.
    #[must_use]
    pub fn rematch(&self) -> Self {
        let mut next = self.next_game(self.rules());
        let [one, two] = next.seats;
        next.seat([two, one]);
        next.earlier.wins.reverse();
        next.save.details.names.reverse();
        next
    }

    /// Carries out a command. A refused one changes nothing, and its error names the cause.
    pub fn apply(&mut self, command: Command) -> Result<Outcome> {
        let outcome = match command {
            Command::Play(side, play) => {
                let next = self.next_player().ok_or(IllegalPlay::GameOver)?;
                ensure!(side == next, "it is {next}'s turn");
                return Ok(Outcome::Played(self.play(play)?));
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::TakeBack(side) => self.ask_take_back(side)?,
            Command::AnswerTakeBack(side, agrees) => {
                let asker = self.take_back.take_if(|asker| *asker != side);
                let asker = asker.context("no take-back waits for your answer")?;
                match agrees {
                    true => self.rewind(self.last_turn_of(asker)?),
                    false => Outcome::TakeBackRefused(side),
                }
            }
            Command::Resign(side) => {
                self.next_player().ok_or(IllegalPlay::GameOver)?;
                self.changed();
                self.save.details.resigned = Some(side);
                Outcome::Resigned(side)
            }
        };
        self.touched = true;
        Ok(outcome)
    }

    /// Makes a play for whoever is to play, as a list of plays or a shared keyboard does.
    pub fn play(&mut self, play: Play) -> Result<Played, IllegalPlay> {
        let side = self.next_player().ok_or(IllegalPlay::GameOver)?;
        let before = self.position().clone();
        // In a study, the plays that could be redone are part of the work, and become a variation.
        let is_study = !self.save.variations.is_empty() && self.game().undone().len() > 0;
        let main_line = is_study.then(|| state::main_line(self.game()));
        let turn = self.save.game.play(play)?.clone();
        self.save.variations.extend(main_line);
        let by_computer = self.computer_as(side).is_some();
        self.touched |= !by_computer;
        self.changed();
        Ok(Played::new(&before, turn, self.position(), by_computer))
    }

    /// Asks for the best play and the reason for it. Unless it is known already, it comes later,
    /// from [`Controller::accept`].
    pub fn ask_for_hint(&mut self) -> Result<Option<Outcome>> {
        self.next_player().ok_or(IllegalPlay::GameOver)?;
        ensure!(self.computer_to_play().is_none(), "it is not your turn");
        self.take_help()?;
        let known = self.advice.found.as_ref().map(|(hint, _)| hint.clone());
        self.advice.wants_hint = known.is_none();
        Ok(known.map(Outcome::Hint))
    }

    /// Stops waiting for a hint.
    pub fn withdraw_hint(&mut self) {
        self.advice.wants_hint = false;
    }

    /// Switches the value of every play on or off, for this turn and those that follow.
    pub fn show_values(&mut self, wanted: bool) -> Result<()> {
        if wanted {
            self.take_help()?;
        }
        self.shows_values = wanted;
        Ok(())
    }

    /// Whether the values are switched on.
    pub fn shows_values(&self) -> bool {
        self.shows_values
    }

    /// The value of every legal play, best first, once they are switched on and known.
    pub fn values(&self) -> Option<&[(Play, Value)]> {
        let (_, values) = self.advice.found.as_ref().filter(|_| self.shows_values)?;
        Some(values)
    }

    /// What the engine should be working on now, if anything.
    pub fn task(&self) -> Option<Task> {
        let position = || self.position().clone();
        if let Some(computer) = self.computer_to_play() {
            return Some(Task::Play(position(), computer, None));
        }
        self.here_to_play()?;
        let wanted = self.advice.wants_hint || self.shows_values;
        (wanted && self.advice.found.is_none()).then(|| Task::Advise(position()))
    }

    /// Takes in what the engine found. A finding about an earlier position is dropped.
    pub fn accept(&mut self, finding: Finding) -> Option<Outcome> {
        match finding {
            Finding::Play(position, play) if position == *self.position() => {
                self.computer_to_play()?;
                self.play(play).ok().map(Outcome::Played)
            }
            Finding::Advice(position, hint, values) if position == *self.position() => {
                self.advice.found = Some((hint.clone(), values));
                std::mem::take(&mut self.advice.wants_hint).then_some(Outcome::Hint(hint))
            }
            _ => None,
        }
    }

    fn changed(&mut self) {
        self.save.details.resigned = None;
        (self.take_back, self.advice) = (None, Advice::default());
    }

    fn check_all_here(&self) -> Result<()> {
        if self.seats.contains(&Seat::Elsewhere) {
            bail!("against a person elsewhere, ask to take a play back");
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<Outcome> {
        self.check_all_here()?;
        Ok(self.rewind(self.undo_point().context("there is nothing to undo")?))
    }

    /// How many turns an undo keeps. After a resignation, that is all of them.
    fn undo_point(&self) -> Option<usize> {
        let by_person = |turn: &Turn| self.seats[turn.player.index()].is_person();
        match self.resigned() {
            Some(_) => Some(self.game().turns().len()),
            None => self.game().turns().iter().rposition(by_person),
        }
    }

    fn redo(&mut self) -> Result<Outcome> {
        self.check_all_here()?;
        let first = self.save.game.redo().context("there is nothing to redo")?;
        let mut redone = vec![first.clone()];
        self.changed();
        while self.here_to_play().is_none()
            && let Some(turn) = self.save.game.redo()
        {
            redone.push(turn.clone());
        }
        Ok(Outcome::Redone(redone))
    }

    fn ask_take_back(&mut self, side: Player) -> Result<Outcome> {
        let last = self.last_turn_of(side)?;
        if !self.seats.contains(&Seat::Elsewhere) {
            return Ok(self.rewind(last));
        }
        self.next_player().ok_or(IllegalPlay::GameOver)?;
        let answer_due = self.take_back == Some(side.opponent());
        ensure!(!answer_due, "first answer your opponent's take-back");
        self.take_back = Some(side);
        Ok(Outcome::TakeBackAsked(side))
    }

    fn last_turn_of(&self, side: Player) -> Result<usize> {
        let last = self.game().turns().iter().rposition(|t| t.player == side);
        last.context("you have no play to take back")
    }

    /// Takes back all turns but the first `keep`.
    fn rewind(&mut self, keep: usize) -> Outcome {
        let undone = self.game().turns()[keep..].to_vec();
        self.save.game.rewind(keep);
        self.unaided = false;
        self.changed();
        Outcome::Undone(undone)
    }
}
