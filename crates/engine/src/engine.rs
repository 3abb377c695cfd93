//! The engine, which sends each question to the solver, the search or a weaker level.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::{Level, Position, Rules};

use crate::analysis::SearchResult;
use crate::budget::Budget;
use crate::evaluation::Evaluator;
use crate::exact::Exact;
use crate::search::{Focus, Progress, Search, Table};
use crate::{Analysis, Choice, Effort, Limits, levels, random};

/// Unless its size is given, the table grows with the work that it must hold, between these sizes.
const TABLE_BYTES: [u128; 2] = [1 << 20, 64 << 20];
const TABLE_BYTES_PER_MILLISECOND: u128 = 32 << 10;
const TABLE_BYTES_PER_NODE: u128 = 8;
/// The search that gives a fair answer before the solver starts: about two milliseconds on 6×7.
const PREVIEW_NODES: u64 = 10_000;

/// A computer player and coach for any rules.
///
/// It takes no memory until it must think at [`Level::Best`] or as a coach. From then on it keeps
/// what it has found, for as long as the rules stay the same.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_engine::{Effort, Engine, Limits};
/// use gridwright_rules::{Level, Position, Rules, Variant};
///
/// let position = Position::new(Rules::standard(Variant::LineUp));
/// let mut depths = Vec::new();
/// let choice = Engine::new(Effort::default()).search(
///     &position,
///     Level::Best,
///     0,
///     Limits::NONE.depth(4),
///     |so_far| depths.push(so_far.depth),
///     &AtomicBool::new(false),
/// );
/// assert_eq!(choice.expect("the game goes on").depth, 4);
/// assert!(depths.is_sorted());
/// ```
pub struct Engine {
    effort: Effort,
    caches: Option<Caches>,
    /// The last result of [`Engine::analysis`], so that a hint and the values beside it agree.
    analysed: Option<(Position, Analysis)>,
}

/// What the engine keeps for one set of rules.
struct Caches {
    rules: Rules,
    table: Table,
    exact: Option<Exact>,
}

/// One question to the engine at its full strength.
pub(crate) struct Query<'a> {
    pub focus: Focus,
    /// Whether a play that keeps the outcome will do, with a score that is only a bound.
    pub takes_bound: bool,
    pub limits: Limits,
    pub seed: u64,
    pub stop: &'a AtomicBool,
    /// A caller who listens to the progress is promised that the limits are kept. For any other,
    /// a proof that perfect play depends on takes as long as it must.
    pub progress: Option<Progress<'a>>,
}

impl Engine {
    /// An engine that works this hard.
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            caches: None,
            analysed: None,
        }
    }

    /// How hard it works.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The play of a level, unless the game is over or `cancel` is set.
    ///
    /// Below [`Level::Best`] it depends on the position, the level and the seed, and on nothing
    /// else: not on the effort, the machine or earlier calls. In Connect 4 on 6×7, and in its
    /// own games on 7×7 and as Player 2 on 6×8, `Best` finishes its proof even if that takes longer
    /// than the effort's time.
    pub fn choose(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Option<Choice> {
        let limits = match level {
            Level::Best => self.effort.limits(),
            _ => Limits::NONE,
        };
        self.play_at(position, level, seed, limits, None, cancel)
            .filter(|_| !cancel.load(Relaxed))
    }

    /// The play of a level within `limits`, unless the game is over.
    ///
    /// `report` gets the best play so far each time that the search is deeper, and last the result.
    /// At a limit, or once `stop` is set, the best play so far is the result, even if a proof is
    /// unfinished.
    pub fn search(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        limits: Limits,
        mut report: impl FnMut(&Choice),
        stop: &AtomicBool,
    ) -> Option<Choice> {
        let progress: Progress = &mut |so_far| report(&so_far.best);
        let choice = self.play_at(position, level, seed, limits, Some(progress), stop)?;
        report(&choice);
        Some(choice)
    }

    fn play_at<'a>(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        limits: Limits,
        progress: Option<Progress<'a>>,
        stop: &'a AtomicBool,
    ) -> Option<Choice> {
        if level != Level::Best {
            return levels::choose(position, level, seed, Budget::new(limits, stop));
        }
        let query = Query {
            focus: Focus::Best,
            takes_bound: true,
            limits,
            seed,
            stop,
            progress,
        };
        Some(self.answer(position, query)?.best)
    }

    /// The value of every legal play within `limits`, unless the game is over. It reports and
    /// stops as [`Engine::search`] does.
    pub fn analyze(
        &mut self,
        position: &Position,
        limits: Limits,
        mut report: impl FnMut(&Analysis),
        stop: &AtomicBool,
    ) -> Option<Analysis> {
        let query = Query {
            focus: Focus::All,
            takes_bound: false,
            limits,
            seed: 0,
            stop,
            progress: Some(&mut |result| report(&Analysis::new(position, result))),
        };
        let analysis = Analysis::new(position, &self.answer(position, query)?);
        report(&analysis);
        Some(analysis)
    }

    /// The value of every legal play at the engine's effort, unless the game is over or `cancel`
    /// is set. In Connect 4 on 6×7 all are exact. Asked again, it gives the same answer at once.
    pub fn analysis(&mut self, position: &Position, cancel: &AtomicBool) -> Option<Analysis> {
        if self.analysed.as_ref().is_none_or(|(at, _)| at != position) {
            let result = self.search_fully(position, Focus::All, self.effort.limits(), cancel)?;
            self.analysed = Some((position.clone(), Analysis::new(position, &result)));
        }
        let (_, analysis) = self.analysed.as_ref()?;
        (!cancel.load(Relaxed)).then(|| analysis.clone())
    }

    /// A finished answer, unless the game is over or `cancel` is set.
    pub(crate) fn search_fully(
        &mut self,
        position: &Position,
        focus: Focus,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Option<SearchResult> {
        let query = Query {
            focus,
            takes_bound: false,
            limits,
            seed: 0,
            stop: cancel,
            progress: None,
        };
        self.answer(position, query)
            .filter(|_| !cancel.load(Relaxed))
    }

    /// The solver, if it can answer for every position under these rules.
    pub(crate) fn standard_solver(&mut self, rules: Rules) -> Option<&Exact> {
        let exact = self.caches(rules).exact.as_ref();
        exact.filter(|exact| exact.is_standard())
    }

    /// Asks the solver where it can answer, and otherwise searches with what is left of the budget.
    fn answer(&mut self, position: &Position, mut query: Query) -> Option<SearchResult> {
        let budget = Budget::new(query.limits, query.stop);
        let player = position.next_player()?;
        let rng = random::for_position(position, query.seed);
        let threads = match query.limits.nodes {
            Some(_) => 1,
            None => self.effort.useful_threads().get(),
        };
        let caches = self.caches(position.rules());
        caches.table.next_generation();
        let search = Search {
            evaluator: &Evaluator::new(position.rules()),
            table: &caches.table,
            budget,
            threads,
            focus: query.focus,
        };

        let (mut preview, mut spent) = (None, 0);
        let is_standard = caches.exact.as_ref().is_some_and(Exact::is_standard);
        let takes_bound = query.takes_bound && !is_standard;
        if let Some(exact) = &caches.exact
            && let Some(root) = match takes_bound {
                true => exact.early_root(position, budget),
                false => exact.root(position, budget),
            }
        {
            if let Some(progress) = &mut query.progress {
                let quick = Search {
                    budget: budget.half().at_most(PREVIEW_NODES),
                    threads: 1,
                    ..search
                };
                let result = quick.run(position, player, &mut rng.clone(), Some(progress));
                spent = result.best.nodes;
                preview = Some(result);
            }
            let (left, rng) = (budget.after(spent), &mut rng.clone());
            let must_finish = query.progress.is_none() && (takes_bound || is_standard);
            let (solved, nodes) = match takes_bound {
                true => exact.play(&root, left, must_finish, rng),
                false => exact.solve(&root, query.focus, left, must_finish, rng),
            };
            spent += nodes;
            if let Some(mut result) = solved {
                result.best.nodes = spent;
                return Some(result);
            }
        }

        // The search starts again from depth 1, so it reports only once it passes the preview.
        let known_depth = preview.as_ref().map_or(0, |preview| preview.best.depth);
        let mut progress = query.progress.map(|progress| {
            move |result: &SearchResult| {
                if result.best.depth > known_depth {
                    let mut result = result.clone();
                    result.best.nodes += spent;
                    progress(&result);
                }
            }
        });
        let rest = Search {
            budget: budget.after(spent),
            ..search
        };
        let progress = progress.as_mut().map(|progress| progress as Progress);
        let result = rest.run(position, player, &mut rng.clone(), progress);
        spent += result.best.nodes;
        let mut deepest = preview
            .filter(|_| known_depth > result.best.depth)
            .unwrap_or(result);
        deepest.best.nodes = spent;
        Some(deepest)
    }

    fn caches(&mut self, rules: Rules) -> &mut Caches {
        self.caches.take_if(|caches| caches.rules != rules);
        self.caches
            .get_or_insert_with(|| Caches::new(rules, self.effort))
    }
}

impl Caches {
    fn new(rules: Rules, effort: Effort) -> Self {
        let threads = effort.useful_threads();
        let wanted = match effort.nodes {
            Some(nodes) => u128::from(nodes) * TABLE_BYTES_PER_NODE,
            None => effort.time.as_millis() * threads.get() as u128 * TABLE_BYTES_PER_MILLISECOND,
        };
        // The solver is made first, so that it gets the memory if there is not enough for both.
        let exact = Exact::new(rules, threads, effort.memory);
        let bytes = match (&exact, effort.memory) {
            (Some(exact), Some(_)) if exact.is_standard() => TABLE_BYTES[0] as usize,
            (Some(_), Some(bytes)) => bytes / 2,
            (None, Some(bytes)) => bytes,
            (_, None) => wanted.clamp(TABLE_BYTES[0], TABLE_BYTES[1]) as usize,
        };
        Self {
            rules,
            table: Table::new(bytes),
            exact,
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}
