//! The lookouts, doors and keys of a picture, and the agent among them, tick by tick.

use svg::Node;
use svg::node::element::{Group, Title};

use super::animation::Track;
use super::canvas::{Canvas, label, plain};
use super::legend::{LegendPanel, Sample};
use super::marks::{self, Mark, Stroke};
use crate::cycle::common_period;
use crate::stealth::{Occluders, all};
use crate::{Cell, Door, Key, Lookout, Placed, Pose, Route, World};

/// The most ticks that are played, with a route and without one.
const TICK_LIMITS: [u64; 2] = [2000, 480];

/// An animation ends early once it takes so many bytes, or has looked at so many cells.
const SIZE_LIMIT: usize = 8_000_000;
const WORK_LIMIT: u64 = 30_000_000;

/// The ticks for which the end of a route stays on show.
const REST: usize = 6;

const VIEW_PAINT: &str = "#e5383b55";

/// Gives what is drawn under the route, and what is drawn over it.
pub(super) fn draw(
    canvas: &Canvas,
    world: &World,
    tick: u64,
    route: Option<&Route>,
    legend: &mut LegendPanel,
) -> (Group, Group) {
    let route = route.filter(|route| route.timing().is_some() && world.is_moving());
    let wanted = 1 + route.map_or_else(|| loop_length(world) - 1, Route::ticks);
    let occluders = Occluders::new(world);
    let things: Vec<&Placed> = world.boxed_obstacles().collect();
    let mut tracks: Vec<Track> = things.iter().map(|_| Track::default()).collect();
    let (mut agent, mut clock) = (Track::default(), Track::default());
    let seen = route.and_then(|route| route.timing()?.seen());
    let mut walked: Vec<Cell> = Vec::new();
    let (mut size, mut work, mut shown) = (0, 0, 0);
    while shown < wanted.min(TICK_LIMITS[0]) && size < SIZE_LIMIT && work < WORK_LIMIT {
        let now = tick + shown;
        walked.extend(route.map(|route| route.cell_at(now)));
        for (placed, track) in things.iter().zip(&mut tracks) {
            let (look, cells) = look(canvas, placed, &occluders, now, &walked);
            (size, work) = (size + track.add(look), work + 100 + cells);
        }
        let mark = Mark::Agent {
            is_seen: seen.is_some_and(|seen| seen.binary_search(&now).is_ok()),
        };
        let body = walked.last().map(|&cell| draw_mark(canvas, mark, cell));
        agent.add(body.unwrap_or_default());
        clock.add(label(0.0, 0.0, &format!("tick {now}")).to_string());
        shown += 1;
    }

    let rest = if route.is_some() { REST } else { 0 };
    let (mut views, mut rest_of_things) = (Group::new(), Group::new());
    for (placed, track) in things.iter().zip(tracks) {
        let title = Title::new(plain(&placed.to_string()));
        let group = track
            .draw(rest)
            .set("class", placed.kind().name())
            .add(title);
        match placed.downcast::<Lookout>() {
            Some(lookout) => views.append(group.add(patrol(canvas, lookout))),
            None => rest_of_things.append(group),
        }
    }
    describe(world, legend);
    if world.is_moving() {
        legend.add(Sample::Changing(clock.draw(rest)), "");
        if shown < wanted {
            legend.add(Sample::Nothing, format!("only {shown} ticks are played"));
        }
    }
    if route.is_some() {
        legend.add(Sample::Mark(Mark::Agent { is_seen: false }), "agent");
    }
    let over = agent.draw(rest).set("class", "agent");
    (views.add(rest_of_things), over)
}

/// The ticks after which the whole world repeats, or as many as are played if that is later.
fn loop_length(world: &World) -> u64 {
    let period = world
        .periods()
        .try_fold(1, |all, own| common_period(all, own.into()));
    period.unwrap_or(u64::MAX).min(TICK_LIMITS[1])
}

/// A mark as text, which is empty if its cell is out of view.
fn draw_mark(canvas: &Canvas, mark: Mark, cell: Cell) -> String {
    if !canvas.window.contains(cell) {
        return String::new();
    }
    mark.draw_sized(canvas.centre_of(cell), canvas.scale)
        .to_string()
}

/// How a thing looks at a tick, and how many cells it covers. A key is gone once it is taken.
fn look(
    canvas: &Canvas,
    placed: &Placed,
    occluders: &Occluders<'_>,
    tick: u64,
    walked: &[Cell],
) -> (String, u64) {
    let at = placed.extent().finite_part().top_left();
    let Some(lookout) = placed.downcast::<Lookout>() else {
        let mark = match placed.downcast::<Door>() {
            Some(door) if door.key.is_some() => Mark::LockedDoor,
            Some(door) => Mark::Door {
                is_open: door.is_open(tick),
            },
            None if walked.contains(&at) => return (String::new(), 0),
            None => Mark::Key,
        };
        return (draw_mark(canvas, mark, at), 0);
    };
    let Pose { at, facing } = lookout.pose(tick);
    let rows = occluders.lookout_at(lookout, tick).shown;
    let in_view = rows
        .iter()
        .filter_map(|row| row.intersection(canvas.window));
    let view = canvas.boxes(in_view).set("fill", VIEW_PAINT);
    let body = draw_mark(canvas, Mark::Lookout { facing }, at);
    let cells = rows.iter().map(|row| row.area()).sum();
    (format!("{view}{body}"), cells)
}

fn patrol(canvas: &Canvas, lookout: &Lookout) -> Group {
    let stops = lookout.stops();
    // A patrol with one stop comes back the way that it went, and the dashes would fill each other.
    let back = stops.first().filter(|_| stops.len() > 2);
    let points = stops.iter().chain(back).map(|stop| stop.centre()).collect();
    match stops.len() {
        1 => Group::new(),
        _ => Group::new().add(marks::line(canvas.line(points), Stroke::Patrol)),
    }
}

fn describe(world: &World, legend: &mut LegendPanel) {
    let has_door = |locked: bool| all::<Door>(world).any(|(_, door)| door.key.is_some() == locked);
    let has_lookout =
        |stops: usize| all::<Lookout>(world).any(|(_, one)| one.stops().len() >= stops);
    if has_lookout(1) {
        legend.add(Sample::Mark(Mark::Lookout { facing: 90.0 }), "lookout");
        legend.add(Sample::Area(VIEW_PAINT.into()), "its view");
    }
    if has_lookout(2) {
        legend.add(Sample::Line(Stroke::Patrol), "its patrol");
    }
    if has_door(false) {
        legend.add(Sample::Mark(Mark::Door { is_open: true }), "door, open");
        legend.add(Sample::Mark(Mark::Door { is_open: false }), "door, shut");
    }
    if has_door(true) {
        legend.add(Sample::Mark(Mark::LockedDoor), "door that needs a key");
    }
    if all::<Key>(world).next().is_some() {
        legend.add(Sample::Mark(Mark::Key), "key");
    }
}
