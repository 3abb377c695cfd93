//! Prints grids, frames, hands and results as lines of text.

use std::thread::sleep;
use std::time::Duration;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use gridwright_app::analysis::words as study;
use gridwright_app::controller::Played;
use gridwright_app::words::{self, Names};
use gridwright_engine::{Threat, threats};
use gridwright_rules::{Cell, Disc, Game, Grid, Player, Rules, Save, Score, Turn, Variant};

use crate::cli::prompts::console::on_terminal;
use crate::output::{say, say_paragraphs, say_wrapped};
use crate::palette;

const FRAME_PAUSE: Duration = Duration::from_millis(300);

/// Prints one of the games.
pub struct Printer {
    variant: Variant,
    marks: [char; 2],
    pause: Duration,
}

/// What stands out in a grid.
#[derive(Default)]
struct Emphasis {
    /// The disc last played, and the kind that it is drawn as.
    played: Option<(Cell, Disc)>,
    winning: Vec<Cell>,
    /// Where a better play would have landed.
    better: Option<Cell>,
    threats: Vec<Threat>,
}

impl Emphasis {
    /// The three characters of a cell without a disc.
    fn free_cell(&self, cell: Cell) -> String {
        if self.better == Some(cell) {
            return " * ".to_owned();
        }
        let here = || self.threats.iter().filter(|threat| threat.cell == cell);
        let threatened = Player::BOTH.map(|player| here().any(|threat| threat.player == player));
        let style = match threatened {
            [true, false] => colour(Player::One),
            [false, true] => colour(Player::Two),
            _ => Style::new(),
        };
        format!("{style}{:>3}{style:#}", study::threat_mark(threatened))
    }
}

impl Printer {
    pub fn new(variant: Variant, ascii: bool) -> Self {
        let marks = match (variant, ascii) {
            (Variant::Connect4, false) => ['⬤', '◯'],
            (Variant::Connect4, true) => ['X', 'O'],
            _ => Player::BOTH.map(Player::mark),
        };
        Self {
            variant,
            marks,
            pause: Duration::ZERO,
        }
    }

    /// Pauses between the frames of an effect, if a person is watching and wants that.
    pub fn paced(mut self, animate: bool) -> Self {
        if animate && on_terminal() {
            self.pause = FRAME_PAUSE;
        }
        self
    }

    /// Testing mode: shows each play of a game, and then, if no play was refused, the end.
    pub fn test(&self, game: &Game, is_whole: bool) -> Result<()> {
        let (mut shown, names) = (Game::from_position(game.start().clone()), Names::numbered());
        for (turn, number) in game.turns().iter().zip(1..) {
            let played = Played::make(&mut shown, turn.play)?;
            let what = names.played(self.variant, turn);
            say(format_args!("Play {number}: {what}"))?;
            self.frames(&played)?;
            self.pass(&played, &names)?;
        }
        if is_whole {
            say("Final grid:")?;
            self.board(&shown)?;
            self.status(&Save::new(shown, None))?;
        }
        Ok(())
    }

    /// A saved game: its rules, its players, its plays and where it stands.
    pub fn summary(&self, save: &Save) -> Result<()> {
        self.heading(save)?;
        if save.game.rules().has_hands() && !save.game.turns().is_empty() {
            let plays = save.game.turns().iter();
            let plays: Vec<String> = plays.map(|turn| turn.play.to_string()).collect();
            say(format_args!("Plays: {}", plays.join(",")))?;
        }
        self.board(&save.game)?;
        self.status(save)
    }

    /// The rules in a line, who the computer is, and the time control.
    pub fn heading(&self, save: &Save) -> Result<()> {
        say(words::goal(save.game.rules()))?;
        if let Some(computer) = save.computer {
            let (side, level) = (computer.side, computer.level);
            say(format_args!("The computer is {side}, at level {level}."))?;
        }
        let control = save.details.clock.map(|clock| clock.control);
        control.map(words::time_control).map_or(Ok(()), say)
    }

    /// A play in a game. An ordinary disc's one frame is the grid that the next turn shows.
    pub fn played(&self, played: &Played, names: &Names) -> Result<()> {
        say(names.played(self.variant, &played.turn))?;
        if played.turn.play.disc != Disc::Ordinary {
            self.frames(played)?;
        }
        self.pass(played, names)
    }

    fn frames(&self, played: &Played) -> Result<()> {
        let disc = played.turn.play.disc;
        for (index, frame) in played.frames.iter().enumerate() {
            if let Some(caption) = words::captions(disc).get(index) {
                say(caption)?;
            }
            let emphasis = Emphasis {
                played: frame.played.map(|cell| (cell, disc)),
                ..Emphasis::default()
            };
            say(self.grid(&frame.grid, &emphasis) + "\n")?;
            sleep(self.pause);
        }
        Ok(())
    }

    fn pass(&self, played: &Played, names: &Names) -> Result<()> {
        match played.goes_again {
            true => say(names.goes_again(played.turn.player)),
            false => Ok(()),
        }
    }

    /// The grid, and under it each player's hand or columns.
    pub fn board(&self, game: &Game) -> Result<()> {
        self.last_grid(game, Emphasis::default())?;
        self.players(game)
    }

    /// The same for study: with each side's threats, a star where a better play would have landed,
    /// and whose turn it is.
    pub fn marked_board(&self, game: &Game, better: Option<Cell>) -> Result<()> {
        let position = game.position();
        let marks = Emphasis {
            threats: threats(position),
            better,
            ..Emphasis::default()
        };
        self.last_grid(game, marks)?;
        self.players(game)?;
        say(words::status(position))?;
        say_paragraphs(&study::threat_lists(position))
    }

    fn players(&self, game: &Game) -> Result<()> {
        let rules = game.rules();
        Player::BOTH.into_iter().try_for_each(|player| {
            let items: Vec<String> = if rules.has_hands() {
                let count = |disc: Disc| game.position().hand(player).count(disc);
                rules
                    .discs()
                    .map(|d| format!(" {} {d}", count(d)))
                    .collect()
            } else {
                let own = game.turns().iter().filter(|turn| turn.player == player);
                own.map(|turn| format!(" {}", turn.play.column)).collect()
            };
            say(format_args!("{}:{}", self.side(player), items.join(",")))
        })
    }

    /// A position without its past: the grid, and the hands or else only whose discs are whose.
    pub fn position(&self, game: &Game) -> Result<()> {
        if game.rules().has_hands() {
            return self.board(game);
        }
        self.last_grid(game, Emphasis::default())?;
        say(Player::BOTH.map(|player| self.side(player)).join(", "))
    }

    fn side(&self, player: Player) -> String {
        let (style, mark) = (colour(player), self.marks[player.index()]);
        format!("{player} ({style}{mark}{style:#})")
    }

    fn last_grid(&self, game: &Game, marks: Emphasis) -> Result<()> {
        let (last, lines) = (game.turns().last(), game.position().lines().iter());
        let emphasis = Emphasis {
            played: last
                .and_then(Turn::resting)
                .map(|cell| (cell, Disc::Ordinary)),
            winning: lines.flat_map(|line| line.cells.clone()).collect(),
            ..marks
        };
        say(self.grid(game.position().grid(), &emphasis))
    }

    /// Whose turn it is, or the result and the lines.
    pub fn status(&self, save: &Save) -> Result<()> {
        self.result(save)?;
        self.lines(save)
    }

    /// The end of a game in a series of Connect 4.
    pub fn victory(&self, save: &Save, score: Score) -> Result<()> {
        self.lines(save)?;
        say(words::score(self.variant, score))?;
        self.result(save)
    }

    fn result(&self, save: &Save) -> Result<()> {
        if let Some(clock) = save.details.clock {
            let [one, two] = clock.left.map(|left| words::clock(left.as_millis() as u32));
            say(format_args!("Time left: Player 1: {one}, Player 2: {two}"))?;
        }
        let (bold, status) = (Style::new().bold(), Names::formal(save).standing(save));
        say(format_args!("{bold}{status}{bold:#}"))
    }

    fn lines(&self, save: &Save) -> Result<()> {
        let position = save.game.position();
        words::tie_reason(position).map_or(Ok(()), say)?;
        position
            .lines()
            .iter()
            .try_for_each(|line| say(words::line(line)))
    }

    /// The commands, and what each disc does.
    pub fn help(&self, rules: Rules) -> Result<()> {
        say(words::goal(rules))?;
        say_wrapped(words::judging(rules))?;
        say("Commands, in any letter case:\n  4           drop a disc in column 4")?;
        if let Some(disc) = rules.specials().iter().next() {
            let letter = disc.letter();
            say(format_args!(
                "  {letter}3          drop a {disc} disc in column 3"
            ))?;
        }
        say("  hint        the best play, and why
  values      what every play is worth
  review      judge the plays so far, and see the largest swing
  analyze     try variations on the analysis board
  undo, redo  go back or forward one play
  resign      give up the game
  save FILE   save, and play on: save my game.json
  load FILE   go on with a saved game
  help        this list
  quit        leave")?;
        if rules.has_hands() {
            say("Discs:")?;
            for disc in rules.discs() {
                let (letter, effect) = (disc.letter(), words::effect(disc));
                say(format_args!("  {letter} {disc:<9} {effect}"))?;
            }
        }
        Ok(())
    }

    fn grid(&self, grid: &Grid, emphasis: &Emphasis) -> String {
        let mut text = String::new();
        for row in grid.rows().rev() {
            for column in grid.columns() {
                text.push('|');
                self.push_cell(&mut text, grid, Cell::new(column, row), emphasis);
            }
            text += "|\n";
        }
        text.extend(grid.columns().map(|column| format!("{column:>3} ")));
        text.pop();
        text
    }

    fn push_cell(&self, text: &mut String, grid: &Grid, cell: Cell, emphasis: &Emphasis) {
        let Some(owner) = grid.owner(cell) else {
            return text.push_str(&emphasis.free_cell(cell));
        };
        let played = emphasis.played.filter(|(played, _)| *played == cell);
        let mark = match played {
            Some((_, disc)) if disc != Disc::Ordinary => disc.mark(owner),
            _ => self.marks[owner.index()],
        };
        let style = match (emphasis.winning.contains(&cell), played) {
            (true, _) => colour(owner).bold().invert(),
            (false, Some(_)) => colour(owner).bold().underline(),
            (false, None) => colour(owner),
        };
        let lead = if emphasis.better == Some(cell) {
            '*'
        } else {
            ' '
        };
        *text += &format!("{style}{lead}{mark} {style:#}");
    }
}

fn colour(player: Player) -> Style {
    Ansi256Color(palette::side(player)).on_default()
}
