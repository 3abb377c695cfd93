//! All that the editor shows, without saying how.

use std::fmt::Display;
use std::sync::Arc;

use gridwright_planner::{
    Cell, Kind, Moves, Plan, Rect, Route, Scene, SearchError, Sight, Tile, World,
};

use anyhow::Context;
use serde::Serialize;

use super::{Form, MapController};
use crate::map::report::{RouteReport, describe, picture};
use crate::map::viewport::middle;
use crate::map::{
    Brush, Canvas, Marker, Setting, Spot, TimeBar, Tool, Units, Viewport, kinds, words,
};
use crate::text::{printable, sentence};
use crate::words::count;

/// The editor at one moment. Its texts are safe for a terminal.
pub struct View {
    /// The document's name and size, and whether it is saved.
    pub title: String,
    /// The map.
    pub canvas: Arc<Canvas>,
    /// Over the map, what using the tool would leave.
    pub preview: Option<(Preview, Vec<Spot>)>,
    /// Over that, the start, the waypoints and the objectives.
    pub markers: Vec<(Marker, Cell)>,
    /// The agent at the tick that is shown, and whether a lookout sees it.
    pub agent: Option<(Cell, bool)>,
    /// The time bar, in a world with lookouts, doors or keys.
    pub time: Option<TimeBar>,
    /// The cursor's cell.
    pub cursor: Cell,
    /// What is at the cursor.
    pub at_cursor: String,
    /// The units of places and costs.
    pub units: Units,
    /// The kinds of obstacle on offer, in order.
    pub kinds: Vec<Kind>,
    /// Whether the world has a grid.
    pub has_grid: bool,
    /// The tool in hand.
    pub tool: Tool,
    /// The brush.
    pub brush: Brush,
    /// What just happened, or what to do next.
    pub notice: Option<Message>,
    /// How the route stands, in sentences.
    pub status: Vec<Message>,
    /// The route's figures, and the settings that are not the usual ones, each under a name.
    pub figures: Vec<(&'static str, Message)>,
    /// The settings, or the fields of an obstacle, if they are open.
    pub form: Option<Form>,
    /// Whether the route or its explanation is still being worked out.
    pub is_busy: bool,
    /// Whether an obstacle is known whose removal opens the way.
    pub has_removal: bool,
}

/// What a tool is about to leave on the map.
#[derive(Clone, Copy)]
pub enum Preview {
    /// An obstacle.
    Obstacle(Kind),
    /// Paint, or the free ground of a gate.
    Tile(Tile),
}

/// Some words, and how to take them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    /// How to take them.
    pub tone: Tone,
    /// The words.
    pub text: String,
}

/// The nature of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MapTone"))]
pub enum Tone {
    /// A fact.
    Plain,
    /// What to do next.
    Hint,
    /// Something that can be overlooked.
    Quiet,
    /// Success.
    Good,
    /// A refusal or a failure.
    Bad,
}

impl Message {
    pub(super) fn new(tone: Tone, text: impl Display) -> Self {
        let text = printable(text);
        Self { tone, text }
    }

    pub(super) fn refusal(cause: impl Display) -> Self {
        Self::new(Tone::Bad, sentence(cause))
    }
}

impl MapController {
    /// What to show now.
    pub fn view(&self) -> View {
        View {
            canvas: self.canvas(),
            preview: self.preview(),
            ..self.view_without_canvas()
        }
    }

    /// The same with an empty canvas, for a front end that takes the [drawing](Self::drawing).
    pub fn view_without_canvas(&self) -> View {
        let (scene, units) = (self.scene(), self.units());
        let name = self.document.name().map(|name| printable(name) + ", ");
        let obstacles = count(scene.world.obstacles().len(), "obstacle");
        let unsaved = if self.document.is_unsaved() {
            ", not saved"
        } else {
            ""
        };
        let notice = self.notice.clone();
        let refusal = notice.clone().filter(|notice| notice.tone == Tone::Bad);
        let hint = self.hint().map(|hint| Message::new(Tone::Hint, hint));
        View {
            title: format!("Safepath: {}{obstacles}{unsaved}", name.unwrap_or_default()),
            canvas: Arc::new(Canvas::new(&World::default(), 0, Viewport::default())),
            preview: None,
            markers: self.markers().collect(),
            agent: self.agent(),
            time: self.time_bar(),
            cursor: self.cursor,
            at_cursor: self.at_cursor(),
            units,
            kinds: self.kinds(),
            has_grid: scene.world.grid().is_some(),
            tool: self.tool.clone(),
            brush: self.brush,
            notice: refusal.or(hint).or(notice),
            status: self.status(),
            figures: self.figures(),
            form: self.form(),
            is_busy: !self.search.is_finished,
            has_removal: !self.removals().is_empty(),
        }
    }

    /// The kinds of obstacle on offer, in order. On a grid or in a box, the lookout is the first.
    pub fn kinds(&self) -> Vec<Kind> {
        let scene = self.scene();
        let is_bounded = scene.world.grid().is_some() || scene.travel.within.is_some();
        let mut kinds = kinds().kinds().to_vec();
        kinds.retain(|kind| is_bounded || !kind.needs_box());
        kinds.sort_by_key(|kind| !kind.needs_box());
        kinds
    }

    /// The markers of the scene, and the one in hand.
    pub(super) fn markers(&self) -> impl Iterator<Item = (Marker, Cell)> {
        let in_hand = match self.tool {
            Tool::Mark(marker) => Some((marker, self.cursor)),
            _ => None,
        };
        Marker::all(self.scene()).chain(in_hand)
    }

    pub(super) fn time_bar(&self) -> Option<TimeBar> {
        self.playback.bar(self.scene(), self.route())
    }

    pub(super) fn moving_bar(&self) -> anyhow::Result<TimeBar> {
        (self.time_bar()).context("there is no time bar without a lookout, a door or a key")
    }

    /// The tick that is shown.
    pub(super) fn tick(&self) -> u64 {
        self.time_bar().map_or(0, |bar| bar.tick)
    }

    /// The world at that tick. Past the limit on views it has none, and the status says why.
    pub(super) fn shown(&self) -> World {
        let (world, tick, mut cached) = (&self.scene().world, self.tick(), self.shown.borrow_mut());
        cached.take_if(|(made_for, _)| *made_for != tick);
        let at_tick = || (tick, world.at(tick).unwrap_or_else(|_| world.clone()));
        cached.get_or_insert_with(at_tick).1.clone()
    }

    pub(super) fn agent(&self) -> Option<(Cell, bool)> {
        let (tick, route) = (self.time_bar()?.tick, self.route()?);
        let seen = route.timing().and_then(|timing| timing.seen());
        let is_seen = seen.is_some_and(|seen| seen.contains(&tick));
        Some((route.cell_at(tick), is_seen))
    }

    /// The route to draw, which may be from before the last edit.
    pub(super) fn route(&self) -> Option<&Route> {
        self.search.plan.as_ref()?.as_ref().ok()?.route()
    }

    /// Whether the route is that of the scene as it is now.
    pub fn is_planned(&self) -> bool {
        self.search.is_planned
    }

    /// An SVG picture of the scene and its answer, once the search is finished.
    pub fn picture(&self) -> Option<String> {
        let plan = self.plan().and_then(|plan| plan.as_ref().ok());
        let why = self.search.why.as_ref();
        (self.search.is_finished).then(|| picture(self.scene(), self.units(), plan, why))
    }

    /// A test for the spots that the agent's box or its body keeps it out of, if there are any.
    /// Only a planner that has searched can tell at once which cells its body closes.
    pub(super) fn closed_ground(&self) -> Option<impl Fn(Spot) -> bool> {
        let (travel, viewport) = (self.scene().travel, self.viewport);
        let closes = travel.closes_cells().is_some() && self.plan().is_some_and(Result::is_ok);
        let planner = closes.then(|| self.planner().ok()).flatten();
        (travel.within.is_some() || planner.is_some()).then_some(move |spot| {
            let cell = middle(viewport.square(spot));
            travel.within.is_some_and(|within| !within.contains(cell))
                || planner.is_some_and(|planner| planner.blocks(cell).unwrap_or(false))
        })
    }

    /// The answer for the scene as it is now.
    fn plan(&self) -> Option<&Result<Plan, SearchError>> {
        self.search.plan.as_ref().filter(|_| self.search.is_planned)
    }

    fn canvas(&self) -> Arc<Canvas> {
        let (tick, mut cached) = (self.tick(), self.canvas.borrow_mut());
        cached.take_if(|(made_for, canvas)| (*made_for, canvas.viewport) != (tick, self.viewport));
        let draw = || {
            let world = &self.shown();
            let mut canvas = Canvas::new(world, tick, self.viewport);
            if let Some(is_closed) = self.closed_ground() {
                canvas.add_closed_ground(is_closed);
            }
            if let Some(why) = &self.search.why {
                canvas.add_barrier(world, why, self.search.visited.unwrap_or(0));
            }
            self.route().inspect(|route| canvas.add_route(route));
            (tick, Arc::new(canvas))
        };
        Arc::clone(&cached.get_or_insert_with(draw).1)
    }

    fn preview(&self) -> Option<(Preview, Vec<Spot>)> {
        let viewport = self.viewport;
        if let Some((kind, alone)) = self.placed_obstacle() {
            let sights = viewport.sights(&alone);
            let spots = sights.filter_map(|(spot, sight)| (sight != Sight::Free).then_some(spot));
            return Some((Preview::Obstacle(kind), spots.collect()));
        }
        let (tile, area) = self.painted_area()?;
        let is_covered = |&spot: &Spot| viewport.square(spot).intersection(area).is_some();
        let spots = viewport.spots().filter(is_covered);
        Some((Preview::Tile(tile), spots.collect()))
    }

    /// The obstacle that using the tool would place, in a world of its own.
    pub(super) fn placed_obstacle(&self) -> Option<(Kind, World)> {
        let Tool::Place(draft) = &self.tool else {
            return None;
        };
        let mut alone = World::default();
        let obstacle = draft.pointed_at(self.cursor)?.build()?.ok()?;
        alone.add(obstacle).ok()?;
        Some((draft.kind(), alone))
    }

    /// What using the tool would paint, or take out of a fence.
    pub(super) fn painted_area(&self) -> Option<(Tile, Rect)> {
        let cursor = self.cursor;
        let between = |corner: Cell| self.viewport.squares_between(corner, cursor);
        Some(match &self.tool {
            Tool::Brush(_) => (self.paint(), self.brush.around(between(cursor))),
            Tool::Box(corner) => (self.paint(), between(corner.unwrap_or(cursor))),
            &Tool::Gate(Some((index, end))) => {
                let fence = self.scene().world.obstacles().get(index)?;
                let fence = fence.extent().finite_part();
                (Tile::FREE, fence.intersection(between(end))?)
            }
            _ => return None,
        })
    }

    fn at_cursor(&self) -> String {
        let (world, cell, sight) = (&self.shown(), self.cursor, self.sight());
        match (sight, world.grid()) {
            (Sight::Obstacle(index), _) if world.obstacles()[index].covers(cell) => {
                describe(world, sight)
            }
            (Sight::Obstacle(_), _) => format!("near {}", describe(world, sight)),
            (_, Some(grid)) if !grid.bounds().contains(cell) => "outside the grid".to_owned(),
            (_, Some(grid)) if grid.tile(cell) != Tile::FREE => words::tile(grid.tile(cell)),
            _ => String::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let paint = words::tile(self.brush.tile);
        let side = self.brush.size * self.viewport.scale;
        Some(match &self.tool {
            Tool::Select => return None,
            Tool::Place(draft) => draft.hint(),
            Tool::Mark(_) | Tool::Move(..) => {
                "Click where it goes, or move there and press Enter.".to_owned()
            }
            Tool::Turn(_) => "It looks at the cursor. Let go, or press Enter.".to_owned(),
            Tool::Patrol(_, drawn) if drawn.len() == 1 => {
                "Click its stops, or move and press Enter. n, s, e or w makes it stand.".to_owned()
            }
            Tool::Patrol(..) => {
                "Click the next stop. The last one again, or Esc, ends the patrol.".to_owned()
            }
            Tool::Brush(false) => {
                format!("Brush of {paint}, {side}×{side}. Drag, or press Enter to put it down.")
            }
            Tool::Brush(true) => {
                format!("Brush of {paint}, {side}×{side}. Move to paint. Enter lifts it.")
            }
            Tool::Box(None) => format!("Box of {paint}. Drag, or press Enter at one corner."),
            &Tool::Box(Some(corner)) => {
                let cells = self.viewport.squares_between(corner, self.cursor);
                let (width, height) = (cells.width(), cells.height());
                format!(
                    "Box of {paint}, {width}×{height}. Click or press Enter at the other corner."
                )
            }
            Tool::Gate(None) => {
                "Click a fence or drag along it, or move onto one and press Enter.".to_owned()
            }
            Tool::Gate(Some(_)) => {
                "Move along the fence to widen the gate. Enter cuts it.".to_owned()
            }
        })
    }

    fn status(&self) -> Vec<Message> {
        let plan = match self.plan() {
            None => return Vec::new(),
            Some(Err(SearchError::NeedsBox(_))) => {
                return vec![Message::refusal("this needs a grid, or a box to stay in")];
            }
            Some(Err(cause)) => return vec![Message::refusal(cause)],
            Some(Ok(plan)) => plan,
        };
        let report = RouteReport::new(self.scene(), self.units(), plan);
        if report.is_found() {
            return vec![Message::new(Tone::Plain, report.summary())];
        }
        let causes =
            (report.explained(self.search.why.as_ref())).causes(self.search.visited.unwrap_or(0));
        let mut status = vec![Message::new(Tone::Bad, report.summary())];
        status.extend(causes.iter().map(|cause| Message::new(Tone::Plain, cause)));
        status.extend(
            (!self.search.is_finished).then(|| Message::new(Tone::Quiet, "Looking for the cause…")),
        );
        status
    }

    fn figures(&self) -> Vec<(&'static str, Message)> {
        let (scene, units) = (self.scene(), self.units());
        let remark = |tone: Tone, text: &str| ("", Message::new(tone, text));
        let mut figures = match self.plan() {
            _ if scene.query().is_none() => vec![remark(Tone::Quiet, "needs both ends")],
            None => vec![remark(Tone::Quiet, "searching…"), remark(Tone::Quiet, "")],
            Some(Ok(Plan::Found(route) | Plan::Nearest(route))) => route_figures(route, units),
            Some(Ok(Plan::Unknown { .. })) => vec![remark(Tone::Bad, "Not known.")],
            Some(Ok(_)) => vec![remark(Tone::Bad, "No path.")],
            Some(Err(_)) => vec![remark(Tone::Bad, "Not searched.")],
        };
        for &setting in Setting::ALL {
            let value = setting.value(scene, units);
            if setting == Setting::Moves || value != setting.value(&Scene::default(), units) {
                figures.push((setting.name(), Message::new(Tone::Plain, value)));
            }
        }
        figures
    }
}

fn route_figures(route: &Route, units: Units) -> Vec<(&'static str, Message)> {
    let mut figures = Vec::new();
    let mut add = |name, value: String| figures.push((name, Message::new(Tone::Good, value)));
    add("Cost", words::length(route.cost(), units));
    if let Some(timing) = route.timing() {
        if let Some(ticks) = timing.seen() {
            add("Seen", count(ticks.len(), "tick"));
        }
        add("Waits", count(timing.waits() as usize, "tick"));
    }
    if route.moves() == Moves::Any {
        add("Length", words::length(route.length(), units));
        add("Turns", route.turns().to_string());
    } else {
        add("Steps", route.steps().to_string());
    }
    figures
}
