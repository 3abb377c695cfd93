//! The course. Its lessons are data, in `course.json`, and a test proves every task.
//!
//! A task is set as a puzzle, and a solved one is an unrated line in the log of puzzles.

use std::sync::LazyLock;

use anyhow::Result;
use gridwright_engine::{Puzzle, PuzzleKind, Theme};
use gridwright_rules::{Game, Play, Rules, Save, Specials, Variant};
use serde::Deserialize;

use crate::fault::bad_input;
use crate::history::Attempt;
use crate::notation;
use crate::target::{PuzzleSet, Target};

static COURSE: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| serde_json::from_str(include_str!("course.json")).expect("a test reads it"));

/// A few sentences on one idea, and tasks that use it.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Lesson {
    /// What it is called.
    pub title: String,
    /// The themes that it explains, with the main one first.
    pub themes: Vec<Theme>,
    /// The explanation.
    pub text: String,
    /// Whether the board marks each threat.
    pub shows_threats: bool,
    tasks: Vec<TaskData>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct TaskData {
    position: String,
    solution: String,
    prompt: String,
    /// Whether it asks for the only play that does not lose, and not for the quickest win.
    #[serde(default)]
    defend: bool,
}

impl Lesson {
    /// The lessons of one game, in order.
    pub fn all(variant: Variant) -> impl Iterator<Item = &'static Self> {
        let has_specials = Rules::standard(variant).specials() != Specials::NONE;
        (COURSE.iter()).filter(move |lesson| has_specials || !lesson.needs_specials())
    }

    /// The lesson that explains a theme.
    pub fn on(variant: Variant, theme: Theme) -> Result<&'static Self> {
        let found = Self::all(variant).find(|lesson| lesson.themes.contains(&theme));
        found.ok_or_else(|| bad_input(format_args!("{variant} has no {theme}: try LineUp")))
    }

    /// The lesson with this number, or on the theme of this name.
    pub fn named(variant: Variant, name: &str) -> Result<&'static Self> {
        let Ok(number) = name.trim().parse::<usize>() else {
            return Self::on(variant, name.parse().map_err(bad_input)?);
        };
        let found = Self::all(variant).nth(number.wrapping_sub(1));
        let last = Self::all(variant).count();
        found.ok_or_else(|| {
            bad_input(format_args!(
                "there is no lesson {number}: choose 1 to {last}"
            ))
        })
    }

    /// Its tasks, as they are set in one game.
    pub fn exercises(&'static self, variant: Variant) -> impl Iterator<Item = Exercise> {
        (0..self.tasks.len()).map(move |index| Exercise {
            variant,
            lesson: self,
            index,
        })
    }

    /// Opens it at its first task that is not done, or else at its start.
    pub fn target(&'static self, variant: Variant, attempts: &[Attempt]) -> Target {
        let open = self.exercises(variant).find(|task| !task.is_done(attempts));
        let task = open.or_else(|| self.exercises(variant).next());
        Target::Puzzles(task.expect("a lesson has tasks").set())
    }

    fn needs_specials(&self) -> bool {
        self.themes[0].general() == Theme::AnySpecialDisc
    }
}

/// One task of a lesson, in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exercise {
    variant: Variant,
    /// The lesson.
    pub lesson: &'static Lesson,
    index: usize,
}

impl Exercise {
    /// The task that a set of puzzles stands at, if the set is a lesson.
    pub(crate) fn of(set: &PuzzleSet) -> Option<Self> {
        let variant = set.save.game.rules().variant();
        let lesson = Lesson::on(variant, set.theme?).ok()?;
        let tasks = lesson.exercises(variant);
        tasks.take(set.task?.saturating_add(1)).last()
    }

    pub(crate) fn set(self) -> PuzzleSet {
        PuzzleSet {
            theme: Some(self.lesson.themes[0]),
            task: Some(self.index),
            ..PuzzleSet::new(Save::new(Game::new(self.rules()), None))
        }
    }

    /// The task after it in the course.
    pub fn next(self) -> Option<Self> {
        let all = Lesson::all(self.variant).flat_map(|lesson| lesson.exercises(self.variant));
        all.skip_while(|&other| other != self).nth(1)
    }

    /// Which lesson it is in, such as `Lesson 4 of 11: Double threats`.
    pub fn title(self) -> String {
        let number = 1 + Lesson::all(self.variant)
            .take_while(|&l| l != self.lesson)
            .count();
        let last = Lesson::all(self.variant).count();
        format!("Lesson {number} of {last}: {}", self.lesson.title)
    }

    /// Which task it is, such as `Task 1 of 2`.
    pub fn subtitle(self) -> String {
        format!("Task {} of {}", self.index + 1, self.lesson.tasks.len())
    }

    /// What the player is asked to do.
    pub fn prompt(self) -> &'static str {
        &self.lesson.tasks[self.index].prompt
    }

    /// The task as a puzzle.
    pub fn puzzle(self) -> Puzzle {
        let task = &self.lesson.tasks[self.index];
        let game = notation::read(self.rules(), &task.position).expect("a test proves each task");
        let solution = task.solution.split(',').flat_map(str::parse);
        let solution: Vec<Play> = solution.collect();
        Puzzle {
            kind: if task.defend {
                PuzzleKind::Defend
            } else {
                PuzzleKind::Win
            },
            wins_in: (!task.defend).then_some(solution.len().div_ceil(2) as u32),
            themes: self.lesson.themes[..1].to_vec(),
            rating: 0,
            game,
            solution,
        }
    }

    /// Whether the log has it as solved.
    pub fn is_done(self, attempts: &[Attempt]) -> bool {
        let position = notation::board(self.puzzle().game.position());
        let solves = |a: &Attempt| a.variant == self.variant && a.score >= 1.0;
        attempts.iter().any(|a| solves(a) && a.position == position)
    }

    /// Special discs are in play only in their own lessons, since they would spoil the other ideas.
    fn rules(self) -> Rules {
        let standard = Rules::standard(self.variant);
        let plain = standard.with_specials(Specials::NONE).ok();
        plain
            .filter(|_| !self.lesson.needs_specials())
            .unwrap_or(standard)
    }
}
