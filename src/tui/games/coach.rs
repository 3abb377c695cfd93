//! The engine on another thread: the computer's play, a hint or the columns' values.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use gridwright_engine::{Effort, Engine, Hint, Value};
use gridwright_rules::{Computer, Play, Position};

use crate::tui::context::Context;
use crate::tui::job::Job;

/// What the engine is asked.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Play(Computer),
    Hint,
    Values,
}

/// What it found.
pub enum Answer {
    Play(Play),
    Hint(Hint),
    Values(Vec<(Play, Value)>),
}

/// An engine that works on one question at a time.
pub struct Coach {
    context: Context,
    engine: Arc<Mutex<Engine>>,
    question: Option<Question>,
    job: Option<Job<Answer>>,
}

impl Coach {
    pub fn new(context: &Context, effort: Effort) -> Self {
        Self {
            context: context.clone(),
            engine: Arc::new(Mutex::new(Engine::new(effort))),
            question: None,
            job: None,
        }
    }

    /// The question being worked on.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    pub fn cancel(&mut self) {
        (self.question, self.job) = (None, None);
    }

    /// Starts on a question, in place of any other.
    pub fn ask(&mut self, question: Question, position: &Position) {
        self.cancel();
        let position = position.clone();
        self.question = Some(question);
        self.job = Some(self.spawn(move |engine, cancel| {
            match question {
                Question::Play(computer) => engine
                    .choose(&position, computer.level, computer.seed, cancel)
                    .map(|choice| Answer::Play(choice.play)),
                Question::Hint => engine.hint(&position, cancel).map(Answer::Hint),
                Question::Values => engine.values(&position, cancel).map(Answer::Values),
            }
        }));
    }

    /// The answer, once.
    pub fn answer(&mut self) -> Option<Answer> {
        Job::finish(&mut self.job).inspect(|_| self.question = None)
    }

    /// Lends the engine to a job. It waits for any cancelled job to let go.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &AtomicBool) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let engine = Arc::clone(&self.engine);
        Job::spawn(&self.context, move |cancel| {
            work(&mut *engine.lock().ok()?, cancel)
        })
    }
}
