//! Answers queries in a bounded part of a world, with the search that suits each.

use super::Query;
use super::any_angle::AnyAngle;
use super::cells::{Cells, Landmarks, Overlay, flood_work};
use super::preprocessing::{LazyPreprocessing, QueriesLeft, Work};
use super::regions::Regions;
use super::subgoals::{self, Finding, Subgoals};
use super::surface::{Change, Surface};
use crate::lazy::Lazy;
use crate::{Cell, Moves, Plan, Route, RouteQuery, SearchError, Watch};

/// With costs or diagonals, a surface of up to this many cells is quickest cell by cell.
const TINY_SURFACE: u64 = 16 * 16;

/// A surface, and what has been worked out about it. Which search answers a query depends only on
/// the two, and no search's answer depends on its preparation.
#[derive(Clone)]
pub(crate) struct GridSearch {
    surface: Surface,
    /// Whether ties must fall in dictionary order, which only the cell-by-cell search can do.
    is_strict: bool,
    regions: LazyPreprocessing<Regions>,
    subgoals: Lazy<Subgoals>,
    any_angle: AnyAngle,
    overlay: LazyPreprocessing<Overlay, Overlay>,
    landmarks: LazyPreprocessing<Landmarks, Landmarks>,
}

/// Tables that one thread reuses for its queries.
#[derive(Default)]
pub(crate) struct Scratch {
    cells: Cells,
    subgoals: subgoals::Scratch,
}

impl GridSearch {
    pub(crate) fn new(surface: Surface, is_strict: bool) -> Self {
        Self {
            surface,
            is_strict,
            regions: LazyPreprocessing::default(),
            subgoals: Lazy::default(),
            any_angle: AnyAngle::default(),
            overlay: LazyPreprocessing::default(),
            landmarks: LazyPreprocessing::default(),
        }
    }

    pub(crate) fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Takes the ground of a surface that covers a part of this one. Of all preparation, only the
    /// overlay and the landmarks outlast that.
    pub(crate) fn patch(&mut self, part: &Surface) {
        let change = self.surface.patch(part);
        if change == Change::None {
            return;
        }
        let (surface, part) = (&self.surface, part.window());
        self.regions = LazyPreprocessing::default();
        (self.subgoals).update(|subgoals| subgoals.patched(surface, part));
        self.any_angle.patch(surface, part);
        if let Some(overlay) = self.overlay.reopen() {
            overlay.note_change(surface, part);
        }
        if (self.landmarks.peek()).is_some_and(|landmarks| landmarks.is_worn_out(surface)) {
            self.landmarks = LazyPreprocessing::default();
        } else if change == Change::Cheaper
            && let Some(landmarks) = self.landmarks.reopen()
        {
            landmarks.note_cheaper(part);
        }
    }

    /// Prepares what is expected to pay.
    pub(crate) fn prepare(
        &self,
        queries_left: QueriesLeft,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let surface = &self.surface;
        self.label_regions(queries_left, watch)?;
        if surface.is_any_angle() && self.any_angle.prepare(surface, queries_left, watch)? {
            return Ok(());
        }
        if let Some(subgoals) = self.subgoals(watch)? {
            subgoals.prepare(surface, queries_left, watch)?;
            if subgoals.decide_all(surface) {
                return Ok(());
            }
        }
        // A repair may take next to nothing, but a beginning takes about a whole search.
        let price = |is_begun: bool| if is_begun { 0 } else { 2 * flood_work(surface) };
        (self.overlay).build_if_worthwhile(
            queries_left,
            || price(self.overlay.is_begun()),
            watch,
            |partial, budget| Overlay::complete(surface, partial, budget),
        )?;
        if !self.overlay.is_given_up() {
            return Ok(());
        }
        let price = || price(self.landmarks.is_begun());
        (self.landmarks).build_if_worthwhile(queries_left, price, watch, |partial, budget| {
            Landmarks::complete(surface, partial, budget)
        })
    }

    fn label_regions(
        &self,
        queries_left: QueriesLeft,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let price = || self.surface.len() as Work;
        (self.regions).build_if_worthwhile(queries_left, price, watch, |_, _| {
            Ok(Regions::new(&self.surface, watch)?)
        })
    }

    pub(crate) fn plan(
        &self,
        query: &RouteQuery<'_>,
        scratch: &mut Scratch,
    ) -> Result<Plan, SearchError> {
        let blocks = |cell: Cell| self.surface.blocks(cell);
        if let Some(refusal) = query.refusal(blocks) {
            return Ok(refusal);
        }
        let mut open = std::borrow::Cow::from(query.objectives());
        let (surface, watch) = (&self.surface, query.watch);
        let regions = self.regions.get();
        let is_joined =
            |cell: Cell| regions.is_none_or(|regions| regions.joins(surface, query.start, cell));
        if open.iter().any(|&cell| blocks(cell)) {
            open.to_mut().retain(|&cell| !blocks(cell));
        }
        if !query.via.iter().copied().all(is_joined) {
            return Ok(Plan::NoPath);
        }
        if open.iter().copied().any(is_joined)
            && let Some(route) = self.route(query, &open, scratch)?
        {
            return Ok(Plan::Found(route));
        }
        let wasted = [&mut scratch.cells.work, &mut scratch.subgoals.graph.work];
        self.regions.record(wasted.map(std::mem::take).iter().sum());
        if !query.nearest {
            return Ok(Plan::NoPath);
        }
        self.label_regions(QueriesLeft::Unlimited, watch)?;
        let regions = self.regions.get().expect("they have just been labelled");
        let ends = regions.closest(surface, query.start, query.objectives(), watch)?;
        Ok((self.route(query, &ends, scratch)?).map_or(Plan::NoPath, Plan::Nearest))
    }

    /// The route of a query to any of some open cells.
    fn route(
        &self,
        query: &RouteQuery<'_>,
        ends: &[Cell],
        Scratch { cells, subgoals }: &mut Scratch,
    ) -> Result<Option<Route>, SearchError> {
        let RouteQuery {
            start, via, watch, ..
        } = *query;
        if self.surface.is_any_angle() {
            let by_steps = |from, ends: &[Cell], subgoals: &mut _| {
                self.leg(from, ends, watch, cells, subgoals)
            };
            return (self.any_angle).route(&self.surface, query, ends, subgoals, by_steps);
        }
        if query.fewest_turns {
            return cells.straightest_route(&self.surface, start, via, ends, watch);
        }
        if via.is_empty() {
            return self.leg(start, ends, watch, cells, subgoals);
        }
        let mut route = Route::at(start, self.surface.moves(), 0);
        for ends in via.chunks(1).chain([ends]) {
            match self.leg(route.end(), ends, watch, cells, subgoals)? {
                Some(leg) => route = route.followed_by(&leg),
                None => return Ok(None),
            }
        }
        Ok(Some(self.surface.priced(route)))
    }

    fn leg(
        &self,
        from: Cell,
        ends: &[Cell],
        watch: Watch<'_>,
        cells: &mut Cells,
        scratch: &mut subgoals::Scratch,
    ) -> Result<Option<Route>, SearchError> {
        let (surface, landmarks) = (&self.surface, self.landmarks.get());
        if let &[to] = ends
            && let Some(subgoals) = self.subgoals(watch)?
        {
            let query = Query { from, to, watch };
            match subgoals.search(surface, query, scratch)? {
                Finding::Best(route) => return Ok(Some(route)),
                Finding::NoPath => return Ok(None),
                Finding::Undecided => {}
            }
        }
        let prepared = (self.overlay.get(), landmarks);
        let route = cells.route(surface, prepared, from, ends, watch)?;
        self.overlay.record(cells.work);
        match landmarks {
            Some(landmarks) => landmarks.record(cells.work),
            // They would have saved about two thirds.
            None => self.landmarks.record(cells.work * 2 / 3),
        }
        Ok(route)
    }

    #[inline]
    fn subgoals(&self, watch: Watch<'_>) -> Result<Option<&Subgoals>, SearchError> {
        let surface = &self.surface;
        let is_simple = surface.is_plain() && surface.moves() == Moves::Four;
        let is_tiny = !is_simple && surface.window().area() <= TINY_SURFACE;
        if self.is_strict || is_tiny || surface.corners().is_some() || !Subgoals::suit(surface) {
            return Ok(None);
        }
        (self
            .subgoals
            .get_or_build(watch, || Subgoals::new(surface, watch)))
        .map(Some)
    }
}
