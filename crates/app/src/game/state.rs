//! A game with its clocks and its series, whoever plays it and wherever it is stored.

use std::time::Duration;

use gridwright_rules::{
    Clock, Disc, Game, IllegalPlay, Play, Player, Rules, Save, Score, Status, Turn,
};
use jiff::Timestamp;

use crate::controller::Played;
use crate::text::sentence;
use crate::view::{ClockView, Kind, Move, Tone, View};
use crate::words::{self, Names};

/// A game in progress. Its clocks run on the times that it is given, so a list of timed plays can be
/// replayed. They stand still until [`GameState::resume`] or a play starts them.
///
/// ```
/// use gridwright_app::game::GameState;
/// use gridwright_rules::{Clock, Game, Player, Rules, Save, Status, Variant};
/// use jiff::Timestamp;
///
/// let mut save = Save::new(Game::new(Rules::standard(Variant::Connect4)), None);
/// save.details.clock = Some(Clock::new("1+0".parse()?));
/// let mut game = GameState::new(save);
/// game.play("4".parse()?, Timestamp::from_second(500)?)?;
/// game.play("4".parse()?, Timestamp::from_second(900)?)?;
/// assert!(game.tick(Timestamp::from_second(960)?));
/// assert_eq!(game.save.status(), Status::Won(Player::Two));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameState {
    /// The game, with the clocks as they stood when the running one was started.
    pub save: Save,
    running_since: Option<Timestamp>,
}

/// A game's plays, and then those that can be redone.
pub fn main_line(game: &Game) -> Vec<Play> {
    let made = game.turns().iter().map(|turn| turn.play);
    made.chain(game.undone()).collect()
}

impl GameState {
    /// A game as it was saved, with its clocks stopped.
    pub fn new(save: Save) -> Self {
        Self {
            save,
            running_since: None,
        }
    }

    /// Whose turn it is, unless the game is over.
    pub fn next_player(&self) -> Option<Player> {
        match self.save.status() {
            Status::Next(side) => Some(side),
            _ => None,
        }
    }

    /// The score of the series, with this game if it is over.
    pub fn score(&self) -> Score {
        let mut score = self.save.details.series;
        let count = match self.save.status() {
            Status::Won(side) => &mut score.wins[side.index()],
            Status::Tie => &mut score.ties,
            Status::Next(_) => return score,
        };
        *count = count.saturating_add(1);
        score
    }

    /// Makes a play for the side whose turn it is. It is too late once that side's time is up.
    pub fn play(&mut self, play: Play, now: Timestamp) -> Result<Played, IllegalPlay> {
        self.tick(now);
        let side = self.next_player().ok_or(IllegalPlay::GameOver)?;
        let (clock, was_timed) = (self.clock(now), self.clocks_have_started());
        // In a study, the plays that could be redone are part of the work, and become a variation.
        let is_study = !self.save.variations.is_empty() && self.save.game.undone().len() > 0;
        let line = is_study.then(|| main_line(&self.save.game));
        let played = Played::make(&mut self.save.game, play)?;
        self.save.variations.extend(line);
        (self.save.details.clock, self.running_since) = (clock, None);
        if let Some(clock) = self.save.details.clock.as_mut().filter(|_| was_timed) {
            clock.left[side.index()] += clock.control.increment();
        }
        self.resume(now);
        Ok(played)
    }

    /// Gives the game up for a side.
    pub fn resign(&mut self, side: Player, now: Timestamp) -> Result<(), IllegalPlay> {
        self.pause(now);
        self.next_player().ok_or(IllegalPlay::GameOver)?;
        self.save.details.resigned = Some(side);
        Ok(())
    }

    /// Takes back any resignation and all turns but the first `keep`, and gives those turns. Nobody
    /// gets time back, so after a loss on time the game goes on without clocks.
    pub fn rewind(&mut self, keep: usize, now: Timestamp) -> Vec<Turn> {
        self.pause(now);
        let details = &mut self.save.details;
        details.resigned = None;
        details.clock.take_if(|c| c.left.contains(&Duration::ZERO));
        let undone = Vec::from_iter(self.save.game.turns().iter().skip(keep).cloned());
        self.save.game.rewind(keep);
        self.resume(now);
        undone
    }

    /// The next game between the same players, on the same sides.
    #[must_use]
    pub fn next_game(&self, rules: Rules) -> Self {
        let before = &self.save.details;
        let mut save = Save::new(Game::new(rules), self.save.computer);
        // With the same seed, the computer would repeat its last game.
        if let Some(computer) = &mut save.computer {
            computer.seed = computer.seed.wrapping_add(1);
        }
        save.details.names.clone_from(&before.names);
        save.details.clock = before.clock.map(|clock| Clock::new(clock.control));
        (save.details.series, save.details.auto_level) = (self.score(), before.auto_level);
        Self::new(save)
    }

    /// The next game between the same players, in which the other one starts.
    #[must_use]
    pub fn rematch(&self) -> Self {
        let mut next = self.next_game(self.save.game.rules());
        if let Some(computer) = &mut next.save.computer {
            computer.side = computer.side.opponent();
        }
        next.save.details.series.wins.reverse();
        next.save.details.names.reverse();
        next
    }

    /// The clocks start after each side's first play.
    fn clocks_have_started(&self) -> bool {
        let has_played = |side| self.save.game.turns().iter().any(|t| t.player == side);
        Player::BOTH.into_iter().all(has_played)
    }

    /// Both clocks as they stand now, in a game with clocks.
    pub fn clock(&self, now: Timestamp) -> Option<Clock> {
        let mut clock = self.save.details.clock?;
        if let (Some(since), Some(side)) = (self.running_since, self.next_player()) {
            // A system clock that was set back costs nobody anything.
            let used = (now.as_millisecond() - since.as_millisecond()).try_into();
            let left = &mut clock.left[side.index()];
            *left = left.saturating_sub(Duration::from_millis(used.unwrap_or(0)));
        }
        Some(clock)
    }

    /// When the time of the side to play runs out, if its clock is running.
    pub fn deadline(&self) -> Option<Timestamp> {
        let left = self.save.details.clock?.left[self.next_player()?.index()];
        self.running_since?.checked_add(left).ok()
    }

    /// Ends the game if the side to play has run out of time, and gives whether it just did.
    pub fn tick(&mut self, now: Timestamp) -> bool {
        let is_late = self.deadline().is_some_and(|deadline| now >= deadline);
        if is_late {
            self.pause(now);
        }
        is_late
    }

    /// Stops the running clock. If its time was up by then, the game is lost.
    pub fn pause(&mut self, now: Timestamp) {
        let (clock, was_running) = (self.clock(now), self.running_since.take().is_some());
        self.save.details.clock = clock;
        if let (Some(clock), Some(side)) = (clock, self.next_player())
            && was_running
            && clock.left[side.index()].is_zero()
        {
            self.save.details.resigned = Some(side);
        }
    }

    /// Starts the clock of the side to play, unless it is running or not due to run.
    pub fn resume(&mut self, now: Timestamp) {
        let is_timed = self.save.details.clock.is_some() && self.next_player().is_some();
        if is_timed && self.clocks_have_started() {
            self.running_since.get_or_insert(now);
        }
    }

    /// What any game shows to the viewer who plays the side `own`, or both.
    pub fn view(&self, own: Option<Player>, now: Timestamp) -> View {
        let (game, next) = (&self.save.game, self.next_player());
        let (rules, turns) = (game.rules(), game.turns());
        let (variant, names) = (rules.variant(), Names::in_game(&self.save));
        let mut view = View::new(Kind::Game, game, names.clone(), own);
        view.can_play &= next.is_some();
        view.status = names.standing(&self.save);
        (view.tone, view.score) = (Tone::of(self.save.status(), own), self.score());
        for seat in &mut view.seats {
            seat.active = next == Some(seat.side);
            seat.clock = self.clock(now).map(|clock| ClockView {
                millis: (clock.left[seat.side.index()].as_millis().try_into()).unwrap_or(u32::MAX),
                running: seat.active && self.running_since.is_some(),
            });
        }
        let listed = |(turn, number): (&Turn, usize)| Move {
            node: None,
            number,
            side: turn.player,
            text: variant.notation(turn.play),
            mark: None,
            depth: 0,
            opens: false,
            current: number == turns.len(),
        };
        view.moves = turns.iter().zip(1..).map(listed).collect();

        view.note(words::tie_reason(game.position()).unwrap_or_default());
        let tell = |turn: &Turn, next| names.turn(variant, turn, next);
        view.note(match turns {
            [] => words::awkward_line(rules).map_or_else(|| words::goal(rules), sentence),
            // The reply comes too quickly for the player to read what their own disc did.
            [.., mine, reply] if own == Some(mine.player) && mine.play.disc != Disc::Ordinary => {
                format!("{} {}", tell(mine, Some(reply.player)), tell(reply, next))
            }
            [.., last] => tell(last, next),
        });
        if self.save.details.series != Score::default() {
            view.note(names.series(variant, self.score()));
        }
        view
    }
}
