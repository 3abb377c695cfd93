//! The route between the markers, searched again on another thread after each edit.

use gridwright_app::map::MapController;
use gridwright_planner::{Explanation, Plan, Planner, Removal, Route, SearchError, Watch};

use crate::tui::context::Context;
use crate::tui::job::Job;

/// The latest answer. A route stays in view until the next answer is there.
#[derive(Default)]
pub struct LiveRoute {
    answer: Option<Result<Plan, SearchError>>,
    /// The planner that gave the answer, which has its index ready.
    planner: Option<Planner>,
    explanation: Option<Explanation>,
    /// Which of the explanation's removals is highlighted, once the user has gone to one.
    chosen: Option<usize>,
    search: Option<Job<(Result<Plan, SearchError>, Planner)>>,
    explaining: Option<Job<Option<Explanation>>>,
    /// The controller's revision that was last searched.
    asked: Option<u64>,
    revision: u64,
}

impl LiveRoute {
    /// Starts a search if the scene has changed, and collects what has finished.
    pub fn follow(&mut self, controller: &mut MapController, context: &Context) {
        if self.asked.replace(controller.revision()) != Some(controller.revision()) {
            self.start(controller, context);
        }
        if let Some((answer, planner)) = Job::finish(&mut self.search) {
            if answer
                .as_ref()
                .is_ok_and(|plan| !matches!(plan, Plan::Found(_)))
            {
                let scene = controller.scene().clone();
                let explain = move |cancel: &_| Some(scene.explain(cancel).ok().flatten());
                self.explaining = Some(Job::spawn(context, explain));
            }
            self.planner = answer.is_ok().then_some(planner);
            (self.answer, self.revision) = (Some(answer), self.revision + 1);
        }
        if let Some(explanation) = Job::finish(&mut self.explaining) {
            (self.explanation, self.revision) = (explanation, self.revision + 1);
        }
    }

    fn start(&mut self, controller: &mut MapController, context: &Context) {
        let (scene, last) = (controller.scene().clone(), self.answer.take());
        *self = Self {
            asked: self.asked,
            revision: self.revision + 1,
            ..Self::default()
        };
        if scene.query().is_none() {
            return;
        }
        let mut planner = match controller.planner() {
            Ok(planner) => planner.clone(),
            Err(cause) => return self.answer = Some(Err(cause.into())),
        };
        self.answer = last;
        self.search = Some(Job::spawn(context, move |cancel| {
            let query = scene.query()?.watch(Watch::default().cancelled_by(cancel));
            Some((planner.route(&query), planner))
        }));
    }

    /// A number that grows whenever what is shown changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_explaining(&self) -> bool {
        self.explaining.is_some()
    }

    /// The answer for the scene as it is now.
    pub fn answer(&self) -> Option<&Result<Plan, SearchError>> {
        self.answer.as_ref().filter(|_| !self.is_searching())
    }

    /// The route to draw, which may be from before the last edit.
    pub fn route(&self) -> Option<&Route> {
        self.answer.as_ref()?.as_ref().ok()?.route()
    }

    /// A planner that answers at once whether a cell is blocked.
    pub fn planner(&self) -> Option<&Planner> {
        self.planner.as_ref()
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }

    pub fn chosen(&self) -> usize {
        self.chosen.unwrap_or(0)
    }

    /// The removal that is highlighted: the cheapest, until the user asks for the next.
    pub fn removal(&self) -> Option<Removal> {
        let removals = &self.explanation()?.removals;
        removals.get(self.chosen.unwrap_or(0)).copied()
    }

    /// Goes to the cheapest removal, and then round them all.
    pub fn next_removal(&mut self) -> Option<Removal> {
        let count = self.explanation()?.removals.len();
        self.chosen = Some(self.chosen.map_or(0, |last| last + 1).checked_rem(count)?);
        self.revision += 1;
        self.removal()
    }
}
