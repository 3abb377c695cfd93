//! One puzzle after another.

use anyhow::Result;
use gridwright_app::friend::Person;
use gridwright_app::narration::Names;
use gridwright_app::study::{AnalysisBoard, Stage, Training, TrainingCommand, TrainingView};
use gridwright_app::task::{Finding, Task};
use gridwright_app::text::sentence;
use gridwright_rules::{Game, Play, Player, Rules};
use gridwright_store::web::Sitting;

use super::{Reply, Slot, Table, create, not_here, study};
use crate::server::auth::Visitor;
use crate::server::message::Command;
use crate::server::view::{Action, Effect, Tone, View};

pub struct PuzzleTable {
    slot: Slot,
    rules: Rules,
    training: Training,
}

impl PuzzleTable {
    pub(super) fn open(slot: Slot) -> Result<Self> {
        let Sitting::Puzzles {
            ref save,
            mistakes,
            seed,
        } = slot.sitting
        else {
            return Err(not_here());
        };
        let rules = save.game.rules();
        let training = match save.game.turns() {
            [] => slot.store.history().training(rules, mistakes, seed)?,
            _ => AnalysisBoard::new(save).training(),
        };
        Ok(Self {
            slot,
            rules,
            training: training.resuming_at(seed),
        })
    }

    fn apply(&mut self, command: TrainingCommand) -> Result<Reply> {
        self.training.apply(command)?;
        Ok(Reply::stored(self.record()))
    }

    fn record(&mut self) -> Result<()> {
        let attempt = self.training.take_attempt();
        attempt.map_or(Ok(()), |attempt| self.slot.store.history().record(&attempt))
    }

    /// Stores the seed of a puzzle, so that a restarted server sets the same one again.
    fn keep_seed(&mut self, of_puzzle: u64) -> Result<()> {
        let mut sitting = self.slot.sitting.clone();
        if let Sitting::Puzzles { seed, .. } = &mut sitting {
            *seed = of_puzzle;
        }
        self.slot.keep(sitting)
    }
}

fn actions(shown: &TrainingView) -> Vec<Action> {
    let solution = Action::new("Solution", "check", Command::Solution).key("s");
    let next = Action::new("Next puzzle", "end", Command::Next).key("n");
    let retry = Action::new("Retry", "rematch", Command::Retry).key("r");
    let step = Action::new("Show next play", "forward", Command::Forward).enabled(shown.can_step);
    let analyze = Action::new("Analyze", "analysis", Command::Analyze);
    match shown.stage {
        Stage::Exhausted => Vec::new(),
        Stage::Making | Stage::Solving | Stage::Checking => {
            let hint = Action::new("Hint", "hint", Command::Hint).key("h");
            let is_ready = shown.stage == Stage::Solving;
            [hint, solution, next]
                .map(|action| action.enabled(is_ready))
                .into()
        }
        Stage::Failed | Stage::Slower => vec![retry.primary(true), step, solution, next, analyze],
        Stage::Shown => vec![
            step.primary(shown.can_step),
            next.primary(!shown.can_step),
            retry,
            analyze,
        ],
        Stage::Solved => vec![next.primary(true), retry, analyze],
    }
}

impl Table for PuzzleTable {
    fn view(&self, _viewer: Option<Person>, _present: &[Person]) -> View {
        let (shown, empty) = (self.training.view(), Game::new(self.rules));
        let game = self.training.game().unwrap_or(&empty);
        let names = shown
            .side
            .map_or_else(Names::numbered, Names::against_computer);
        let mut view = View::new(game, &names, shown.side);
        view.title = format!("{} puzzles", view.title);
        view.subtitle = shown.summary.clone();
        if shown.side.is_some() {
            for (side, seat) in Player::BOTH.into_iter().zip(&mut view.seats) {
                seat.detail = side.to_string();
            }
        }
        if shown.stage == Stage::Solving {
            view.offer(game.position());
            let hinted = shown.hint.map(Play::ordinary);
            view.board.suggestion = hinted.and_then(|play| Effect::of(game.position(), play));
        }
        view.status.text = shown.stage.ending().unwrap_or(&shown.prompt).to_owned();
        view.status.tone = match shown.stage {
            Stage::Solved => Tone::Good,
            Stage::Failed => Tone::Bad,
            _ => Tone::Plain,
        };
        view.status.busy = self.training.task().is_some();
        view.note(Some(shown.verdict.clone()));
        view.note(
            (!shown.themes.is_empty())
                .then(|| sentence(format!("themes: {}", shown.themes.join(", ")))),
        );
        view.actions = actions(&shown);
        view
    }

    fn play(&mut self, _from: Visitor, play: Play) -> Result<Reply> {
        self.apply(TrainingCommand::Play(play))
    }

    fn command(&mut self, _from: Visitor, command: Command) -> Result<Reply> {
        let is_open = matches!(self.training.view().stage, Stage::Solving | Stage::Checking);
        self.apply(match (command, self.training.game()) {
            (Command::Hint, _) => TrainingCommand::Hint,
            (Command::Solution, _) => TrainingCommand::Solution,
            (Command::Forward, _) => TrainingCommand::Step,
            (Command::Retry, _) => TrainingCommand::Retry,
            (Command::Next, _) => TrainingCommand::Next,
            (Command::Analyze, Some(game)) if !is_open => {
                let sitting = study(gridwright_rules::Save::new(game.clone(), None), false);
                return create(&self.slot.store, &sitting).map(Reply::go);
            }
            _ => return Err(not_here()),
        })
    }

    fn task(&self) -> Option<Task> {
        self.training.task()
    }

    fn accept(&mut self, finding: Finding) -> Result<()> {
        let seed = match finding {
            Finding::Puzzle(seed, _) => Some(seed),
            _ => None,
        };
        self.training.accept(finding);
        self.record()?;
        seed.map_or(Ok(()), |seed| self.keep_seed(seed))
    }
}
