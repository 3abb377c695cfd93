//! The lookout.

use std::sync::Arc;

use crate::cycle::Cycle;
use crate::error::at_most;
use crate::{
    Cell, Colour, Direction, Extent, Field, Invalid, Movement, Obstacle, Placed, Rect, Shape,
    Value, Values, View,
};

/// Where a lookout is, and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its cell.
    pub at: Cell,
    /// Degrees clockwise from north.
    pub facing: f64,
}

/// A part of a lookout's cycle, in which it stands still or walks straight on.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// The ticks of the cycle before it.
    offset: u32,
    ticks: u32,
    first: Pose,
    walk: Option<Direction>,
}

impl Stage {
    fn new(at: Cell, facing: f64, ticks: u32, walk: Option<Direction>) -> Self {
        Self {
            offset: 0,
            ticks,
            first: Pose { at, facing },
            walk,
        }
    }

    fn pose(self, ticks: u32) -> Pose {
        let Pose { at, facing } = self.first;
        let at = self.walk.map_or(at, |way| at.moved(way, ticks.into()));
        Pose { at, facing }
    }
}

/// A watcher whose view walls block. It may stand, turn or patrol.
///
/// By itself it covers only its own cell. In [`World::at`](crate::World::at) it covers its view.
///
/// ```
/// use gridwright_planner::{Cell, Lookout};
///
/// let placed = Lookout::patrolling(Cell::new(0, 0), 5.0, &[Cell::new(3, 0)])?;
/// let lookout = placed.downcast::<Lookout>().unwrap();
/// assert_eq!((lookout.period(), lookout.pose(4).at), (6, Cell::new(2, 0)));
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookout {
    view: View,
    stops: Arc<[Cell]>,
    stages: Arc<[Stage]>,
    period: u32,
    phase: u32,
    /// The cell at which maps show it.
    shown_at: Cell,
    /// The cells that it covers on maps, as stretches of rows in reading order.
    pub(crate) shown: Vec<Rect>,
}

impl Lookout {
    /// The most lookouts in a world.
    pub const LIMIT: usize = 10_000;

    /// A lookout that stands still, facing so many degrees clockwise from north.
    pub fn fixed(at: Cell, range: f64, facing: f64) -> Result<Placed, Invalid> {
        let (range, facing) = (Value::Number(range), Value::Bearing(facing));
        Placed::named::<Self>(at, &[("range", range), ("facing", facing)])
    }

    /// A lookout that walks from `at` through the stops and back, for ever.
    pub fn patrolling(at: Cell, range: f64, stops: &[Cell]) -> Result<Placed, Invalid> {
        let (range, stops) = (Value::Number(range), Value::Cells(stops.into()));
        Placed::named::<Self>(at, &[("range", range), ("patrol", stops)])
    }

    /// Where it is at a tick, and which way it looks.
    pub fn pose(&self, tick: u64) -> Pose {
        let offset = Cycle::new(self.period, self.phase, 0, 0).age(tick) as u32;
        let stage = self.stages[self.stages.partition_point(|stage| stage.offset <= offset) - 1];
        stage.pose(offset - stage.offset)
    }

    /// Its `at`, and then the stops of its patrol.
    pub fn stops(&self) -> &[Cell] {
        &self.stops
    }

    /// The number of ticks after which it repeats, which is 1 if it neither walks nor turns.
    pub fn period(&self) -> u32 {
        self.period
    }

    pub(crate) fn view(&self, facing: f64) -> View {
        View {
            facing,
            ..self.view
        }
    }

    /// The poses of one cycle in order, each with the ticks for which it is held.
    pub(crate) fn poses(&self) -> impl Iterator<Item = (Pose, Cycle)> {
        self.stages.iter().flat_map(move |&stage| {
            let length = if stage.walk.is_some() { 1 } else { stage.ticks };
            (0..stage.ticks / length).map(move |steps| {
                let when = Cycle::new(self.period, self.phase, stage.offset + steps, length);
                (stage.pose(steps), when)
            })
        })
    }

    /// The number of its [`poses`](Self::poses).
    pub(crate) fn pose_count(&self) -> u64 {
        let count = |stage: &Stage| stage.walk.map_or(1, |_| u64::from(stage.ticks));
        self.stages.iter().map(count).sum()
    }

    /// The same lookout, shown at a cell and covering these cells.
    pub(crate) fn showing(&self, at: Cell, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let rows = cells.chunk_by(|a, b| a.y == b.y && b.x <= a.x + 1);
        Self {
            shown_at: at,
            shown: (rows.map(|row| Rect::spanning(row[0], row[row.len() - 1]))).collect(),
            ..self.clone()
        }
    }
}

impl Obstacle for Lookout {
    const NAME: &str = "lookout";
    const LETTER: char = 'e';
    const PRIORITY: i32 = 25;
    const COLOUR: Colour = Colour::Red;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the lookout's location (X,Y):"),
        Field::number("range", "Enter the lookout's range (in klicks):", 1000),
        Field::bearing(
            "facing",
            "Enter the way it faces (n, s, e, w or degrees), or nothing if it moves:",
        )
        .optional(),
        Field::number(
            "angle",
            "Enter the width of its view (in degrees), or nothing for 90:",
            360,
        )
        .optional(),
        Field::cells(
            "patrol",
            "Enter the stops of its patrol (X,Y X,Y ...), if any:",
        )
        .optional(),
        Field::bearings("sweep", "Enter the ways that it faces in turn, if any:").optional(),
        Field::ticks(
            "pause",
            "Enter the extra ticks at each stop or facing, if any:",
        )
        .optional(),
        Field::ticks(
            "phase",
            "Enter the ticks of its cycle that have passed, if any:",
        )
        .optional(),
        Field::name("name"),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let (at, pause) = (values.cell("at")?, values.ticks("pause").unwrap_or(0));
        let angle = values.number("angle").unwrap_or(View::DEFAULT_ANGLE);
        let view = View::default().with_range(values.number("range")?)?;
        let stops = [&[at], values.cells("patrol")].concat();
        let stand = |facing: f64, ticks: u32| Stage::new(at, facing, ticks, None);
        let (sweep, facing) = (values.bearings("sweep"), values.bearing("facing"));
        let (key, mut stages) = match (stops.len(), sweep, facing) {
            (1, [], None) if angle < 360.0 => {
                let cause =
                    r#"a lookout needs a "facing", a "sweep", a "patrol" or an "angle" of 360"#;
                return Err(Invalid::new(cause).in_field("facing"));
            }
            (1, [], facing) => ("facing", vec![stand(facing.unwrap_or(0.0), 1)]),
            (1, &[facing], _) => ("sweep", vec![stand(facing, 1)]),
            (1, sweep, _) => {
                let stages = sweep.iter().map(|&facing| stand(facing, 1 + pause));
                ("sweep", stages.collect())
            }
            (_, [], _) => (
                "patrol",
                patrol(&stops, pause).map_err(|cause| cause.in_field("patrol"))?,
            ),
            _ => return Err(Invalid::new("a sweep does not go with a patrol").in_field("sweep")),
        };
        let mut period = 0;
        for stage in &mut stages {
            (stage.offset, period) = (period, period + stage.ticks);
            let (subject, unit) = ("a lookout's cycle is", "ticks, with its pauses");
            at_most(period.into(), Field::TICK_LIMIT.into(), subject, unit)
                .map_err(|cause| cause.in_field(key))?;
        }
        Ok(Self {
            view: view.with_cone(0.0, angle)?,
            stops: stops.into(),
            stages: stages.into(),
            period,
            phase: values.ticks("phase").unwrap_or(0),
            shown_at: at,
            shown: vec![at.into()],
        })
    }

    fn movement(&self) -> Movement {
        Movement::Blocked
    }

    fn covers(&self, cell: Cell) -> bool {
        let before = (self.shown).partition_point(|row| (row.top, row.right) < (cell.y, cell.x));
        self.shown.get(before).is_some_and(|row| row.contains(cell))
    }

    fn extent(&self) -> Extent {
        Extent::Box((self.shown.iter().copied()).fold(self.shown_at.into(), Rect::union))
    }

    fn shapes(&self) -> Option<Vec<Shape>> {
        Some(self.shown.iter().copied().map(Shape::Box).collect())
    }

    fn origin(&self) -> Option<Cell> {
        Some(self.shown_at)
    }
}

/// The stages of a walk through the stops and back to the first.
fn patrol(stops: &[Cell], pause: u32) -> Result<Vec<Stage>, Invalid> {
    let mut legs = Vec::new();
    for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
        let steps = from.steps_to(to);
        let leads_there = |&way: &Direction| from.moved(way, steps as i64) == to;
        let way = Direction::ALL
            .into_iter()
            .find(leads_there)
            .ok_or_else(|| {
                let leg = if to == stops[0] { "leg back" } else { "leg" };
                Invalid::new(format!(
                    "the {leg} from {from} to {to} is slanted, but each must be level or upright"
                ))
            })?;
        legs.push((from, way, steps as u32));
    }
    let last_step = legs.iter().rfind(|&&(.., steps)| steps > 0);
    let &(_, mut faced, _) = last_step
        .ok_or_else(|| Invalid::new("a patrol needs a stop away from the lookout's own cell"))?;
    let mut stages = Vec::new();
    let mut add = |at: Cell, way: Direction, ticks: u32, walk: Option<Direction>| {
        stages.extend((ticks > 0).then_some(Stage::new(at, way.degrees(), ticks, walk)));
    };
    for (from, way, steps) in legs {
        add(from, faced, pause + steps.min(1), None);
        if steps > 0 {
            add(from.moved(way, 1), way, steps - 1, Some(way));
            faced = way;
        }
    }
    Ok(stages)
}
