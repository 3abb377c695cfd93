//! Puts the layers of a picture on the page, from the ground up, and lists each in the legend.

use std::collections::BTreeSet;

use svg::Node;
use svg::node::element::Group;

use super::Picture;
use super::canvas::{Canvas, paint};
use super::frame;
use super::ground::{self, Layer};
use super::legend::{LegendPanel, Sample};
use super::marks::{self, ALERT, Mark, Stroke};
use super::obstacles::{self, Shown};
use super::stealth;
use crate::error::grouped;
use crate::polyline::Vertex;
use crate::{Cell, Explanation, Moves, Plan, Planner, Rect, Route, Scene, Timing, Watch, World};

/// With more obstacles in view than this, they get no tooltips, to keep the file small.
const TOOLTIP_LIMIT: usize = 2000;

/// With more obstacles in view than this, their names or numbers would hide the map.
const LABEL_LIMIT: usize = 40;

/// The most places, obstacles or removals of one sort that the legend lists.
const LISTED_LIMIT: usize = 8;

/// Finding the agent's reach takes a search of every cell, which is quick up to this many.
const REACH_LIMIT: u64 = 4_000_000;

const MARGIN_PAINT: &str = "#f6d5d0";
const REACH_PAINT: &str = "#cdeed3";

impl Picture<'_> {
    /// The text of the SVG file.
    pub fn to_svg(&self) -> String {
        let page = Page {
            picture: *self,
            world: &self.scene.world,
            canvas: Canvas::new(self.window.unwrap_or_else(|| self.everything())),
            layers: String::new(),
            legend: LegendPanel::default(),
        };
        page.draw()
    }
}

struct Page<'a> {
    picture: Picture<'a>,
    world: &'a World,
    canvas: Canvas,
    /// Each element becomes text at once: a tree of a million would take far more memory.
    layers: String,
    legend: LegendPanel,
}

impl Page<'_> {
    fn draw(mut self) -> String {
        let picture = self.picture;
        let shown = obstacles::in_view(&self.canvas, self.world);
        self.legend.add(Sample::Heading, "Legend");
        if let Some(grid) = self.world.grid() {
            let ground = ground::draw_grid(&self.canvas, grid, false, &mut self.legend);
            self.add(ground);
        }
        self.margin(picture.scene);
        self.reach(picture.scene);
        if let Some(within) = picture.scene.travel.within {
            let layer = Layer::new("outside", "#e4e6ea", "outside the box");
            self.tint(layer, &|cell| !within.contains(cell));
        }
        self.obstacles(&shown);
        self.add(self.canvas.cell_lines());
        let agent = self.stealth();
        if let Some(explanation) = picture.explanation {
            self.barrier(explanation);
        }
        self.route();
        let changing = self.world.boxed_obstacles();
        let named = shown.iter().map(|shown| shown.obstacle).chain(changing);
        if named.clone().count() <= LABEL_LIMIT {
            for obstacle in named {
                self.add_any(obstacles::name_label(&self.canvas, obstacle));
            }
        }
        self.add_any(agent);
        self.refusal();
        let document = frame::document(&self.canvas, self.layers, &self.legend, picture.metres);
        document.to_string() + "\n"
    }

    fn add(&mut self, node: impl Node) {
        self.layers += &format!("{node}\n");
    }

    fn add_any(&mut self, node: Option<impl Node>) {
        node.into_iter().for_each(|node| self.add(node));
    }

    /// Draws the lookouts, doors and keys, and gives the agent, which goes over all else.
    fn stealth(&mut self) -> Option<Group> {
        let (world, route) = (self.world, self.picture.plan.and_then(Plan::route));
        let start_tick = route.and_then(Route::timing).map(Timing::start_tick);
        let tick = start_tick.unwrap_or(self.picture.scene.tick);
        // Past the limits on ticks and views there is nothing that could be drawn in time.
        world.needs_box().then(|| world.at(tick).ok())??;
        let (under, over) = stealth::draw(&self.canvas, world, tick, route, &mut self.legend);
        self.add(under);
        Some(over)
    }

    /// Tints some cells, so that the ground shows through.
    fn tint(&mut self, layer: Layer, has: &dyn Fn(Cell) -> bool) {
        let layer_of = |block: Rect| has(block.top_left()).then_some(0);
        let cells = ground::draw(&self.canvas, &[layer], layer_of, &mut self.legend);
        self.add(cells.set("opacity", "0.75"));
    }

    fn margin(&mut self, scene: &Scene) {
        let bare = Planner::with_travel(&scene.world, scene.travel.as_point());
        if let (Some(cause), Ok(wide), Ok(bare)) =
            (scene.travel.closes_cells(), scene.planner(), bare)
        {
            let layer = Layer::new("margin", MARGIN_PAINT, cause.trim_start_matches("the "));
            let is_closed = |cell| wide.blocks(cell) == Ok(true) && bare.blocks(cell) == Ok(false);
            self.tint(layer, &is_closed);
        }
    }

    /// Shows where the agent can go, which explains a refusal even where only walls cause it.
    fn reach(&mut self, scene: &Scene) {
        let grid = scene.world.grid().map(|grid| grid.bounds());
        // The window that is chosen for an endless world holds every way round its obstacles.
        let whole = self.picture.window.is_none().then_some(self.canvas.window);
        let frame = scene.travel.within.or(grid).or(whole);
        let is_cut_off = matches!(self.picture.plan, Some(Plan::NoPath | Plan::Nearest(_)));
        if is_cut_off
            && let Some(frame) = frame.filter(|frame| frame.area() <= REACH_LIMIT)
            && let Ok(planner) = Planner::with_travel(&scene.world, scene.travel.with_box(frame))
            && let Ok(field) = planner.distances(scene.start.as_slice(), None, Watch::default())
        {
            let layer = Layer::new("reach", REACH_PAINT, "within reach");
            self.tint(layer, &|cell| field.cost(cell).is_some());
        }
    }

    fn obstacles(&mut self, shown: &[Shown<'_>]) {
        for obstacle in shown {
            self.add(obstacle.draw(&self.canvas, shown.len() <= TOOLTIP_LIMIT));
        }
        if let Some(grid) = self.world.grid().filter(|_| !shown.is_empty()) {
            let walls = ground::draw_grid(&self.canvas, grid, true, &mut LegendPanel::default());
            self.add(walls.set("opacity", "0.8"));
        }
        let watchers = shown
            .iter()
            .take(TOOLTIP_LIMIT)
            .filter_map(|one| one.obstacle.origin());
        let watchers = Vec::from_iter(watchers.filter(|&cell| self.canvas.window.contains(cell)));
        for &cell in &watchers {
            self.add(Mark::Watcher.draw_sized(self.canvas.centre_of(cell), self.canvas.scale));
        }
        let mut listed = Vec::new();
        for kind in shown.iter().rev().map(|shown| shown.obstacle.kind()) {
            if !listed.contains(&kind.letter()) {
                listed.push(kind.letter());
                self.legend
                    .add(Sample::Area(paint(kind.colour()).into()), kind.name());
            }
        }
        if !watchers.is_empty() {
            self.legend
                .add(Sample::Mark(Mark::Watcher), "where it watches from");
        }
    }

    fn barrier(&mut self, explanation: &Explanation) {
        let all = self.world.obstacles();
        let best = (explanation.smallest.as_ref()).map_or(&[][..], |set| &set.obstacles);
        let marked = BTreeSet::from_iter(explanation.barrier.iter().chain(best));
        let barrier = marked
            .iter()
            .filter_map(|&&index| Some((index, all.get(index)?)));
        for (index, obstacle) in barrier.clone() {
            let is_to_remove = best.contains(&index);
            self.add(obstacles::highlight(&self.canvas, obstacle, is_to_remove));
        }
        if let Some(route) = &explanation.opened {
            let line = marks::line(self.canvas.line(route.points()), Stroke::Opened);
            self.add(line.set("class", "opened"));
        }
        let is_few = explanation.barrier.len() <= LABEL_LIMIT;
        for (index, obstacle) in barrier.filter(|&(index, _)| is_few || best.contains(&index)) {
            self.add_any(obstacles::number_label(&self.canvas, index, obstacle));
        }
    }

    fn route(&mut self) {
        let Picture { scene, plan, .. } = self.picture;
        let route = plan.and_then(Plan::route);
        if let Some(route) = route {
            let line = marks::line(self.canvas.line(route.points()), Stroke::Route);
            self.add(line.set("class", "path"));
        }
        let mut places = scene.vertices().map(|place| match scene.travel.moves {
            Moves::Any => place,
            _ => place.cell.into(),
        });
        let mut next = |count: usize| Vec::from_iter(places.by_ref().take(count));
        self.places(Mark::Start, "start", &next(scene.start.iter().count()));
        self.places(Mark::Waypoint, "waypoint", &next(scene.via.len()));
        self.places(Mark::Objective, "objective", &next(scene.objectives.len()));
        if let Some(Plan::Nearest(route)) = plan {
            self.places(Mark::Nearest, "nearest cell", &[route.end().into()]);
        }
        if let Some(route) = route {
            let text = format!("path, cost {}", self.cost(route.cost()));
            self.legend.add(Sample::Line(Stroke::Route), text);
            self.waits(route);
        }
    }

    fn waits(&mut self, route: &Route) {
        let window = self.canvas.window;
        let waits = Vec::from_iter(route.waits().filter(|&(cell, _)| window.contains(cell)));
        for &(cell, ticks) in waits.iter().take(TOOLTIP_LIMIT) {
            if cell != route.start() {
                self.add(Mark::Wait.draw(self.canvas.centre_of(cell)));
            }
            let caption = || self.canvas.caption(cell, 18.0, &format!("wait {ticks}"));
            self.add_any((waits.len() <= LABEL_LIMIT).then(caption));
        }
        if !waits.is_empty() {
            self.legend.add(Sample::Mark(Mark::Wait), "wait");
        }
    }

    fn places(&mut self, mark: Mark, name: &str, places: &[Vertex]) {
        let window = self.canvas.window;
        for place in places.iter().filter(|place| window.contains(place.cell)) {
            self.add(mark.draw(self.canvas.point_at(place.point)));
        }
        for &Vertex { cell, point, .. } in places.iter().take(LISTED_LIMIT) {
            let place = match self.picture.metres.map(|metres| metres.metres_at(point)) {
                Some([x, y]) => format!("{},{} m", to_thousandths(x), to_thousandths(y)),
                None => cell.to_string(),
            };
            self.legend
                .add(Sample::Mark(mark), format!("{name} {place}"));
        }
        self.more(places.len());
    }

    fn more(&mut self, count: usize) {
        if count > LISTED_LIMIT {
            let text = format!("and {} more", count - LISTED_LIMIT);
            self.legend.add(Sample::Nothing, text);
        }
    }

    /// Says in the legend that there is no path, and why.
    fn refusal(&mut self) {
        let heading = match self.picture.plan {
            Some(Plan::Found(_)) => return,
            None if self.picture.explanation.is_none() => return,
            Some(Plan::Unknown { .. }) => "It is not known whether there is a path.",
            Some(Plan::StartBlocked) => "No path: the start is blocked.",
            Some(Plan::WaypointBlocked(_)) => "No path: a waypoint is blocked.",
            Some(Plan::ObjectiveBlocked) => "No path: the objective is blocked.",
            Some(Plan::NoPath | Plan::Nearest(_)) | None => {
                "There is no safe path to the objective."
            }
        };
        self.legend.add(Sample::Heading, "");
        self.legend.add(Sample::Heading, heading);
        let Some(explanation) = self.picture.explanation else {
            return;
        };
        let all = self.world.obstacles();
        let name = |index: usize| {
            let kind = all.get(index).map_or("obstacle", |one| one.kind().name());
            format!("{kind} {}", index + 1)
        };
        for &index in explanation.barrier.iter().take(LISTED_LIMIT) {
            let text = format!("barrier: {}", name(index));
            self.legend.add(Sample::Line(Stroke::Barrier), text);
        }
        self.more(explanation.barrier.len());
        if let Some(set) = &explanation.smallest {
            let names = match set.obstacles[..] {
                [only] => name(only),
                _ => format!("these {}", set.obstacles.len()),
            };
            let advice = format!("remove {names}: cost {}", self.cost(set.cost));
            self.legend.add(Sample::Area(ALERT.into()), advice);
            let opened = format!("the path without {names}");
            self.legend.add(Sample::Line(Stroke::Opened), opened);
        }
        for removal in explanation.removals.iter().take(LISTED_LIMIT).skip(1) {
            let (name, cost) = (name(removal.obstacle), self.cost(removal.cost));
            let advice = format!("remove {name}: cost {cost}");
            self.legend.add(Sample::Nothing, advice);
        }
        self.more(explanation.removals.len());
        match (explanation.complete, &explanation.barrier[..]) {
            (false, _) => self.legend.add(Sample::Nothing, "this list is incomplete"),
            (_, []) => self.legend.add(Sample::Nothing, self.fixed_causes()),
            _ => {}
        }
    }

    /// What closes the way where no obstacle does.
    fn fixed_causes(&self) -> String {
        let travel = self.picture.scene.travel;
        let causes = [
            self.world.grid().map(|_| "the walls"),
            travel.within.map(|_| "the box"),
            travel.closes_cells(),
        ];
        let causes = Vec::from_iter(causes.into_iter().flatten());
        format!("closed by {}", causes.join(" and "))
    }

    fn cost(&self, cost: f64) -> String {
        match self.picture.metres {
            Some(metres) => format!("{} m", to_thousandths(metres.to_metres(cost))),
            None if cost.fract() == 0.0 => grouped(cost as u64),
            None => crate::CostText(cost).to_string(),
        }
    }
}

fn to_thousandths(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
