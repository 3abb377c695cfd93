//! A game of LineUp or Connect 4, and the engine.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridwright_app::notation::{self, PartialRules, Reader};
use gridwright_app::{json, picture};
use gridwright_engine::{Effort, Engine};
use gridwright_rules::{Disc, IllegalPlay, Level, Play, Player, Save, Status, Variant};
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::saves;
use gridwright_store::write::OwnFiles;
use pyo3::prelude::*;

use crate::calls::{exception, interruptibly, os_error, to_json, value_error};

/// A play, its score, whether that is proved, its value in words, the depth, the nodes and the line.
type Choice = (String, i32, bool, String, u32, u64, Vec<String>, bool);

/// All that a save holds.
#[pyclass(module = "gridwright._native")]
#[derive(Clone)]
pub struct Game(Save, OwnFiles);

#[pymethods]
impl Game {
    #[new]
    fn new(
        name: &str,
        size: (Option<usize>, Option<usize>),
        specials: Option<&str>,
        win: Option<usize>,
        position: &str,
    ) -> PyResult<Self> {
        let variant = Variant::ALL
            .iter()
            .find(|variant| variant.id().eq_ignore_ascii_case(name));
        let unknown = || {
            value_error(format_args!(
                "'{name:.40}' is not a game: choose lineup or connect4"
            ))
        };
        let specials = specials.map(str::parse).transpose().map_err(value_error)?;
        let rules = PartialRules::new(*variant.ok_or_else(unknown)?, size, specials, win);
        let game = Reader::under(rules)
            .read_strictly(position)
            .map_err(exception)?;
        Ok(Self::of(game))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        let save = notation::read_save(text).map_err(value_error)?;
        Ok(Self(save, OwnFiles::default()))
    }

    #[staticmethod]
    fn load(py: Python<'_>, file: PathBuf) -> PyResult<Self> {
        let mut save = py.detach(|| saves::load(&file)).map_err(exception)?;
        // The engine is at hand from here on, so the game no longer counts for a rating.
        save.details.rated = false;
        let mut own = OwnFiles::default();
        own.add(&file);
        Ok(Self(save, own))
    }

    fn save(&mut self, file: PathBuf, force: bool) -> PyResult<()> {
        let force = force || !self.1.would_replace(&file);
        let written = OutputFile::new(&file, FileKind::Save, force).write(self.0.to_json());
        written.map(|()| self.1.add(&file)).map_err(os_error)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn to_svg(&self) -> String {
        picture::to_svg(&self.0.game)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// The game's name, its rows, its columns, its line, and the letters of its discs.
    fn rules(&self) -> (&'static str, usize, usize, usize, String) {
        let rules = self.0.game.rules();
        let letters = rules.discs().map(Disc::letter).collect();
        (
            rules.variant().id(),
            rules.rows(),
            rules.cols(),
            rules.win_length(),
            letters,
        )
    }

    /// 0, 1 or 2 for each cell, row by row from the top left.
    fn cells(&self) -> Vec<u8> {
        let owner = |mark: char| {
            Player::BOTH
                .into_iter()
                .find(|player| player.mark() == mark)
        };
        let number = |mark: char| owner(mark).map_or(0, |player| player.number() as u8);
        self.0
            .game
            .position()
            .grid()
            .to_rows()
            .concat()
            .chars()
            .map(number)
            .collect()
    }

    /// Each player's count of every kind of disc in play, if the game has hands.
    fn hands(&self) -> Option<[Vec<(&'static str, usize)>; 2]> {
        let (position, rules) = (self.0.game.position(), self.0.game.rules());
        let hand = |player| {
            rules
                .discs()
                .map(|disc| (disc.name(), position.hand(player).count(disc)))
                .collect()
        };
        rules.has_hands().then(|| Player::BOTH.map(hand))
    }

    fn next_player(&self) -> Option<usize> {
        match self.0.status() {
            Status::Next(player) => Some(player.number()),
            Status::Won(_) | Status::Tie => None,
        }
    }

    fn result(&self) -> &'static str {
        json::result(self.0.status())
    }

    fn moves(&self) -> Vec<String> {
        self.0
            .game
            .turns()
            .iter()
            .map(|turn| turn.play.to_string())
            .collect()
    }

    fn line(&self) -> String {
        notation::line(&self.0.game)
    }

    fn board(&self) -> String {
        notation::board(self.0.game.position())
    }

    fn legal_plays(&self) -> Vec<String> {
        let plays = self
            .next_player()
            .map(|_| self.0.game.position().legal_plays());
        texts(&plays.unwrap_or_default())
    }

    fn play(&mut self, text: &str) -> PyResult<()> {
        self.check_ongoing()?;
        let play = notation::play(self.0.game.rules(), text).map_err(exception)?;
        self.0.game.play(play).map(drop).map_err(value_error)
    }

    fn undo(&mut self) -> PyResult<String> {
        let turn = self
            .0
            .game
            .undo()
            .ok_or_else(|| value_error("there is nothing to undo"))?;
        self.0.details.resigned = None;
        Ok(turn.play.to_string())
    }

    fn best(&self, py: Python<'_>, level: &str, time_ms: u64, seed: u64) -> PyResult<Choice> {
        self.check_ongoing()?;
        let level: Level = level.parse().map_err(value_error)?;
        let position = self.0.game.position();
        let choice = think(py, time_ms, |engine, cancel| {
            engine.choose(position, level, seed, cancel)
        })?;
        let (play, value, line) = (choice.play.to_string(), choice.value, texts(&choice.line));
        Ok((
            play,
            choice.score,
            value.is_proved(),
            choice.value_in_words(),
            choice.depth,
            choice.nodes,
            line,
            choice.is_bound,
        ))
    }

    /// What `analyze --json` prints.
    fn analysis(&self, py: Python<'_>, time_ms: u64) -> PyResult<String> {
        self.check_ongoing()?;
        let position = self.0.game.position();
        let analysis = think(py, time_ms, |engine, cancel| {
            engine.analysis(position, cancel)
        })?;
        Ok(to_json(&json::analysis(position, &analysis)))
    }

    /// What `review --json` prints.
    fn review(&self, py: Python<'_>, time_ms: u64) -> PyResult<String> {
        let game = &self.0.game;
        let review = think(py, time_ms, |engine, cancel| {
            engine.review(game, |_| (), cancel)
        })?;
        Ok(to_json(&json::review(game, &review)))
    }
}

impl Game {
    pub fn of(game: gridwright_rules::Game) -> Self {
        Self(Save::new(game, None), OwnFiles::default())
    }

    pub fn game(&self) -> &gridwright_rules::Game {
        &self.0.game
    }

    fn check_ongoing(&self) -> PyResult<()> {
        self.next_player()
            .map(drop)
            .ok_or_else(|| value_error(IllegalPlay::GameOver))
    }
}

fn think<T: Send>(
    py: Python<'_>,
    time_ms: u64,
    work: impl FnOnce(&mut Engine, &AtomicBool) -> Option<T> + Send,
) -> PyResult<T> {
    let mut effort = Effort::default();
    effort.time = Duration::from_millis(time_ms);
    let answer = interruptibly(py, |cancel| work(&mut Engine::new(effort), cancel))?;
    answer.ok_or_else(|| value_error(IllegalPlay::GameOver))
}

fn texts(plays: &[Play]) -> Vec<String> {
    plays.iter().map(Play::to_string).collect()
}
