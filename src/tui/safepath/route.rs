//! The path between the two ends, searched again on another thread after each edit.

use gridwright_app::maps::words;
use gridwright_planner::{Answer, Path, Planner, SearchError};

use super::editor::Editor;
use crate::tui::context::Context;
use crate::tui::job::Job;

/// An answer, and the lines that name the obstacles behind a refusal.
type Found = Result<(Answer, Vec<String>), SearchError>;

/// The latest answer. It stays in view until the next one is there.
#[derive(Default)]
pub struct Route {
    found: Option<Found>,
    job: Option<Job<Found>>,
    /// The editor's revision that was last searched.
    asked: Option<u64>,
    answers: u64,
}

impl Route {
    /// Starts a search if the plan has changed, and collects one that has finished.
    pub fn follow(&mut self, editor: &Editor, context: &Context) {
        if self.asked.replace(editor.revision()) != Some(editor.revision()) {
            self.job = editor.query().map(|ends @ [from, to]| {
                let world = editor.world().clone();
                Job::spawn(context, move |cancel| {
                    let answer = Planner::new(&world).path_unless(from, to, cancel);
                    Some(answer.map(|answer| {
                        let scene = crate::safepath::files::scene(&world, ends);
                        let why = (!matches!(answer, Answer::Found(_)))
                            .then(|| gridwright_app::maps::report::quick_explanation(&scene))
                            .flatten();
                        let causes = words::causes(
                            &scene,
                            Default::default(),
                            &answer.clone().into(),
                            why.as_ref(),
                        );
                        (answer, causes)
                    }))
                })
            });
            if self.job.is_none() {
                self.set(None);
            }
        }
        if let Some(found) = Job::finish(&mut self.job) {
            self.set(Some(found));
        }
    }

    fn set(&mut self, found: Option<Found>) {
        self.found = found;
        self.answers += 1;
    }

    /// A number that grows whenever the answer changes.
    pub fn revision(&self) -> u64 {
        self.answers
    }

    pub fn is_searching(&self) -> bool {
        self.job.is_some()
    }

    pub fn answer(&self) -> Option<&Answer> {
        Some(&self.found.as_ref()?.as_ref().ok()?.0)
    }

    pub fn path(&self) -> Option<&Path> {
        match self.answer()? {
            Answer::Found(path) => Some(path),
            _ => None,
        }
    }

    /// Why there is no path to show, if the search has said.
    pub fn refusal(&self) -> Option<String> {
        match self.found.as_ref().filter(|_| !self.is_searching())? {
            Ok((Answer::Found(_), _)) => None,
            Ok((answer, causes)) => {
                let causes: Vec<&str> = causes.iter().map(|line| line.trim()).collect();
                let causes = causes.join("; ").replace(":;", ":");
                Some(format!(
                    "{} {causes}",
                    words::headline(&answer.clone().into())
                ))
            }
            Err(error) => Some(error.to_string()),
        }
    }
}
