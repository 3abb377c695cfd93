//! Uses each public item of `gridwright_planner`.
//! Written by `.ci/record_promise.py`.

use gridwright_planner::{
    Answer, Cell, Colour, Direction, Extent, Field, FieldType, Grid, Invalid, Kind, Map, Movement,
    Obstacle, Path, Picture, Placed, Planner, Rect, Registry, Run, SearchError, Shape, Sight,
    Value, Values, World,
};

mod Answer_ {
    use super::*;
    fn parts(this: Answer) {
        match this {
            Answer::StartBlocked => {}
            Answer::ObjectiveBlocked => {}
            Answer::NoPath => {}
            Answer::Found(field0) => {
                let _: Path = field0;
            }
        }
    }
    fn traits(
        this: Answer,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Cell_ {
    use super::*;
    fn parts(this: Cell) {
        match this {
            Cell { x, y } => {
                let _: i64 = x;
                let _: i64 = y;
            }
        }
    }
    const _: i64 = Cell::LIMIT;
    const fn new(x: i64, y: i64) -> Cell {
        Cell::new(x, y)
    }
    const fn moved(this: Cell, direction: Direction, distance: i64) -> Cell {
        Cell::moved(this, direction, distance)
    }
    fn checked(this: Cell) -> Result<Cell, Invalid> {
        Cell::checked(this)
    }
    fn traits(
        this: Cell,
    ) -> impl Clone
    + Copy
    + Default
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = Invalid> {
        this
    }
}

mod Colour_ {
    use super::*;
    fn parts(this: Colour) {
        match this {
            Colour::Red => {}
            Colour::Green => {}
            Colour::Yellow => {}
            Colour::Blue => {}
            Colour::Magenta => {}
            Colour::Cyan => {}
            Colour::Grey => {}
        }
    }
    fn traits(
        this: Colour,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Direction_ {
    use super::*;
    fn parts(this: Direction) {
        match this {
            Direction::North => {}
            Direction::South => {}
            Direction::East => {}
            Direction::West => {}
        }
    }
    const _: [Direction; 4] = Direction::ALL;
    const fn letter(this: Direction) -> char {
        Direction::letter(this)
    }
    const fn name(this: Direction) -> &'static str {
        Direction::name(this)
    }
    fn traits(
        this: Direction,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = Invalid> {
        this
    }
}

mod Extent_ {
    use super::*;
    fn parts(this: Extent) {
        match this {
            Extent::Box(field0) => {
                let _: Rect = field0;
            }
            Extent::Cone { apex, facing } => {
                let _: Cell = apex;
                let _: Direction = facing;
            }
            _ => {}
        }
    }
    fn finite_part(this: Extent) -> Rect {
        Extent::finite_part(this)
    }
    fn traits(
        this: Extent,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Field_ {
    use super::*;
    const fn cell(key: &'static str, prompt: &'static str) -> Field {
        Field::cell(key, prompt)
    }
    const fn number(key: &'static str, prompt: &'static str, max: u32) -> Field {
        Field::number(key, prompt, max)
    }
    const fn direction(key: &'static str, prompt: &'static str) -> Field {
        Field::direction(key, prompt)
    }
    const fn name(key: &'static str) -> Field {
        Field::name(key)
    }
    const fn seed(key: &'static str) -> Field {
        Field::seed(key)
    }
    const fn key(this: &Field) -> &'static str {
        Field::key(this)
    }
    const fn holds(this: &Field) -> FieldType {
        Field::holds(this)
    }
    const fn prompt(this: &Field) -> Option<&'static str> {
        Field::prompt(this)
    }
    fn pick(this: &Field, random: u64) -> Option<Value> {
        Field::pick(this, random)
    }
    fn parse(this: &Field, text: &str) -> Result<Value, Invalid> {
        Field::parse(this, text)
    }
    fn traits(
        this: Field,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod FieldType_ {
    use super::*;
    fn parts(this: FieldType) {
        match this {
            FieldType::Cell => {}
            FieldType::Number { max } => {
                let _: u32 = max;
            }
            FieldType::Direction => {}
            FieldType::Name => {}
            FieldType::Seed => {}
            _ => {}
        }
    }
    fn traits(
        this: FieldType,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Grid_ {
    use super::*;
    fn bounds(this: &Grid) -> Rect {
        Grid::bounds(this)
    }
    fn is_wall(this: &Grid, cell: Cell) -> bool {
        Grid::is_wall(this, cell)
    }
    fn traits(
        this: Grid,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = Invalid> {
        this
    }
}

mod Invalid_ {
    use super::*;
    fn new(cause: impl Into<String>) -> Invalid {
        Invalid::new(cause)
    }
    fn breaks_limit(this: &Invalid) -> bool {
        Invalid::breaks_limit(this)
    }
    fn traits(
        this: Invalid,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Kind_ {
    use super::*;
    const fn name(this: Kind) -> &'static str {
        Kind::name(this)
    }
    const fn letter(this: Kind) -> char {
        Kind::letter(this)
    }
    const fn fields(this: Kind) -> &'static [Field] {
        Kind::fields(this)
    }
    const fn colour(this: Kind) -> Colour {
        Kind::colour(this)
    }
    fn build(this: Kind, values: Vec<Value>) -> Result<Placed, Invalid> {
        Kind::build(this, values)
    }
    fn traits(
        this: Kind,
    ) -> impl Clone
    + Copy
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Map_ {
    use super::*;
    const _: u64 = Map::CELL_LIMIT;
    const _: char = Map::FREE;
    const _: char = Map::WALL;
    fn window_between(top_left: Cell, bottom_right: Cell) -> Result<Rect, Invalid> {
        Map::window_between(top_left, bottom_right)
    }
    fn window(this: &Map) -> Rect {
        Map::window(this)
    }
    fn rows<'this>(this: &'this Map) -> impl Iterator<Item = &'this str> {
        Map::rows(this)
    }
    fn traits(
        this: Map,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Movement_ {
    use super::*;
    fn parts(this: Movement) {
        match this {
            Movement::Blocked => {}
            Movement::Costs(field0) => {
                let _: u32 = field0;
            }
            _ => {}
        }
    }
    fn traits(
        this: Movement,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Obstacle_ {
    use super::*;
    struct Least;
    impl Obstacle for Least {
        const NAME: &'static str = unreachable!();
        const LETTER: char = unreachable!();
        const PRIORITY: i32 = unreachable!();
        const FIELDS: &'static [Field] = unreachable!();
        fn build(_: Values<'_>) -> Result<Self, Invalid> {
            unreachable!()
        }
        fn movement(self: &Self) -> Movement {
            unreachable!()
        }
        fn covers(self: &Self, _: Cell) -> bool {
            unreachable!()
        }
        fn extent(self: &Self) -> Extent {
            unreachable!()
        }
    }
    struct Most;
    impl Obstacle for Most {
        const NAME: &'static str = unreachable!();
        const LETTER: char = unreachable!();
        const PRIORITY: i32 = unreachable!();
        const FIELDS: &'static [Field] = unreachable!();
        const COLOUR: Colour = unreachable!();
        fn build(_: Values<'_>) -> Result<Self, Invalid> {
            unreachable!()
        }
        fn movement(self: &Self) -> Movement {
            unreachable!()
        }
        fn covers(self: &Self, _: Cell) -> bool {
            unreachable!()
        }
        fn extent(self: &Self) -> Extent {
            unreachable!()
        }
        fn shapes(self: &Self) -> Option<Vec<Shape>> {
            unreachable!()
        }
        fn outline(self: &Self) -> Shape {
            unreachable!()
        }
        fn cells_in(self: &Self, _: Rect, _: &mut dyn FnMut(Rect)) {
            unreachable!()
        }
    }
}

mod Path_ {
    use super::*;
    fn start(this: &Path) -> Cell {
        Path::start(this)
    }
    fn end(this: &Path) -> Cell {
        Path::end(this)
    }
    fn cost(this: &Path) -> u64 {
        Path::cost(this)
    }
    fn steps(this: &Path) -> u64 {
        Path::steps(this)
    }
    fn runs(this: &Path) -> impl ExactSizeIterator<Item = Run> {
        Path::runs(this)
    }
    fn corners(this: &Path) -> impl Iterator<Item = Cell> {
        Path::corners(this)
    }
    fn legs(this: &Path) -> impl Iterator<Item = Rect> {
        Path::legs(this)
    }
    fn bounds(this: &Path) -> Rect {
        Path::bounds(this)
    }
    fn traits(
        this: Path,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Picture_ {
    use super::*;
    fn new<'a>(world: &'a World) -> Picture<'a> {
        Picture::new(world)
    }
    fn window<'a>(this: Picture<'a>, window: Rect) -> Picture<'a> {
        Picture::window(this, window)
    }
    fn ends<'a>(this: Picture<'a>, from: Cell, to: Cell) -> Picture<'a> {
        Picture::ends(this, from, to)
    }
    fn path<'a>(this: Picture<'a>, path: &'a Path) -> Picture<'a> {
        Picture::path(this, path)
    }
    fn to_svg<'a>(this: &Picture<'a>) -> String {
        Picture::to_svg(this)
    }
    fn traits<'a>(this: Picture<'a>) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug {
        this
    }
}

mod Placed_ {
    use super::*;
    fn kind(this: &Placed) -> Kind {
        Placed::kind(this)
    }
    fn values<'this>(this: &'this Placed) -> &'this [Value] {
        Placed::values(this)
    }
    fn moved(this: &Placed, east: i64, south: i64) -> Result<Placed, Invalid> {
        Placed::moved(this, east, south)
    }
    fn movement(this: &Placed) -> Movement {
        Placed::movement(this)
    }
    fn covers(this: &Placed, cell: Cell) -> bool {
        Placed::covers(this, cell)
    }
    fn extent(this: &Placed) -> Extent {
        Placed::extent(this)
    }
    fn traits(
        this: Placed,
    ) -> impl Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display {
        this
    }
}

mod Planner_ {
    use super::*;
    fn new(world: &World) -> Planner {
        Planner::new(world)
    }
    fn prepare(this: &Planner) {
        Planner::prepare(this)
    }
    fn path(this: &mut Planner, from: Cell, to: Cell) -> Result<Answer, SearchError> {
        Planner::path(this, from, to)
    }
    fn path_unless(
        this: &mut Planner,
        from: Cell,
        to: Cell,
        cancelled: &std::sync::atomic::AtomicBool,
    ) -> Result<Answer, SearchError> {
        Planner::path_unless(this, from, to, cancelled)
    }
    fn traits(this: Planner) -> impl Clone + Send + Sync + Unpin {
        this
    }
}

mod Rect_ {
    use super::*;
    fn spanning(a: Cell, b: Cell) -> Rect {
        Rect::spanning(a, b)
    }
    fn around(centre: Cell, reach: u32) -> Rect {
        Rect::around(centre, reach)
    }
    const fn top_left(this: Rect) -> Cell {
        Rect::top_left(this)
    }
    const fn bottom_right(this: Rect) -> Cell {
        Rect::bottom_right(this)
    }
    const fn width(this: Rect) -> u64 {
        Rect::width(this)
    }
    const fn height(this: Rect) -> u64 {
        Rect::height(this)
    }
    fn contains(this: Rect, cell: Cell) -> bool {
        Rect::contains(this, cell)
    }
    fn intersection(this: Rect, other: Rect) -> Option<Rect> {
        Rect::intersection(this, other)
    }
    fn union(this: Rect, other: Rect) -> Rect {
        Rect::union(this, other)
    }
    fn cells(this: Rect) -> impl Iterator<Item = Cell> {
        Rect::cells(this)
    }
    fn traits(
        this: Rect,
    ) -> impl Clone
    + Copy
    + Eq
    + From<Cell>
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Registry_ {
    use super::*;
    fn register<T: Obstacle>(this: &mut Registry) -> Result<(), Invalid> {
        Registry::register::<T>(this)
    }
    fn kinds<'this>(this: &'this Registry) -> &'this [Kind] {
        Registry::kinds(this)
    }
    fn named(this: &Registry, name: &str) -> Option<Kind> {
        Registry::named(this, name)
    }
    fn with_letter(this: &Registry, letter: char) -> Option<Kind> {
        Registry::with_letter(this, letter)
    }
    fn traits(
        this: Registry,
    ) -> impl Clone
    + Default
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Run_ {
    use super::*;
    fn parts(this: Run) {
        match this {
            Run { direction, steps } => {
                let _: Direction = direction;
                let _: u32 = steps;
            }
        }
    }
    fn traits(
        this: Run,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod SearchError_ {
    use super::*;
    fn parts(this: SearchError) {
        match this {
            SearchError::Invalid(field0) => {
                let _: Invalid = field0;
            }
            SearchError::Cancelled => {}
            SearchError::TooManyCells => {}
            _ => {}
        }
    }
    fn traits(
        this: SearchError,
    ) -> impl Clone
    + Eq
    + From<Invalid>
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Shape_ {
    use super::*;
    fn parts(this: Shape) {
        match this {
            Shape::Box(field0) => {
                let _: Rect = field0;
            }
            Shape::Disc {
                centre,
                radius_squared,
            } => {
                let _: Cell = centre;
                let _: u64 = radius_squared;
            }
            Shape::Cone { apex, facing } => {
                let _: Cell = apex;
                let _: Direction = facing;
            }
            _ => {}
        }
    }
    fn disc(centre: Cell, radius: f64) -> Shape {
        Shape::disc(centre, radius)
    }
    fn covers(this: Shape, cell: Cell) -> bool {
        Shape::covers(this, cell)
    }
    fn touches(this: Shape, rect: Rect) -> bool {
        Shape::touches(this, rect)
    }
    fn extent(this: Shape) -> Extent {
        Shape::extent(this)
    }
    fn traits(
        this: Shape,
    ) -> impl Clone
    + Copy
    + Eq
    + From<Extent>
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Sight_ {
    use super::*;
    fn parts(this: Sight) {
        match this {
            Sight::Free => {}
            Sight::Wall => {}
            Sight::Obstacle(field0) => {
                let _: usize = field0;
            }
        }
    }
    fn traits(
        this: Sight,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Value_ {
    use super::*;
    fn parts(this: Value) {
        match this {
            Value::Cell(field0) => {
                let _: Cell = field0;
            }
            Value::Number(field0) => {
                let _: f64 = field0;
            }
            Value::Direction(field0) => {
                let _: Direction = field0;
            }
            Value::Name(field0) => {
                let _: Box<str> = field0;
            }
            Value::Seed(field0) => {
                let _: u64 = field0;
            }
            _ => {}
        }
    }
    fn traits(
        this: Value,
    ) -> impl Clone
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Values_ {
    use super::*;
    fn cell<'a>(this: &Values<'a>, key: &str) -> Result<Cell, Invalid> {
        Values::cell(this, key)
    }
    fn number<'a>(this: &Values<'a>, key: &str) -> Result<f64, Invalid> {
        Values::number(this, key)
    }
    fn direction<'a>(this: &Values<'a>, key: &str) -> Result<Direction, Invalid> {
        Values::direction(this, key)
    }
    fn seed<'a>(this: &Values<'a>, key: &str) -> Result<u64, Invalid> {
        Values::seed(this, key)
    }
    fn traits<'a>(
        this: Values<'a>,
    ) -> impl Clone
    + Copy
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod World_ {
    use super::*;
    fn barrier(
        this: &World,
        from: Cell,
        to: Cell,
        cancelled: &std::sync::atomic::AtomicBool,
    ) -> Result<Option<Vec<usize>>, SearchError> {
        World::barrier(this, from, to, cancelled)
    }
    fn from_json(text: &str, registry: &Registry) -> Result<World, Invalid> {
        World::from_json(text, registry)
    }
    fn to_json(this: &World) -> String {
        World::to_json(this)
    }
    fn map(this: &World, top_left: Cell, bottom_right: Cell) -> Result<Map, Invalid> {
        World::map(this, top_left, bottom_right)
    }
    fn overview(this: &World, first: Rect, columns: u16, rows: u16) -> Vec<Sight> {
        World::overview(this, first, columns, rows)
    }
    const _: usize = World::OBSTACLE_LIMIT;
    fn obstacles<'this>(this: &'this World) -> &'this [Placed] {
        World::obstacles(this)
    }
    fn add(this: &mut World, obstacle: Placed) -> Result<(), Invalid> {
        World::add(this, obstacle)
    }
    fn insert(this: &mut World, index: usize, obstacle: Placed) -> Result<(), Invalid> {
        World::insert(this, index, obstacle)
    }
    fn remove(this: &mut World, index: usize) -> Placed {
        World::remove(this, index)
    }
    fn replace(this: &mut World, index: usize, obstacle: Placed) -> Placed {
        World::replace(this, index, obstacle)
    }
    fn take_obstacles_from(this: &mut World, other: World) {
        World::take_obstacles_from(this, other)
    }
    fn grid<'this>(this: &'this World) -> Option<&'this Grid> {
        World::grid(this)
    }
    fn set_grid(this: &mut World, grid: Option<Grid>) {
        World::set_grid(this, grid)
    }
    fn bounds(this: &World) -> Option<Rect> {
        World::bounds(this)
    }
    fn sight(this: &World, cell: Cell) -> Sight {
        World::sight(this, cell)
    }
    fn blocker(this: &World, cell: Cell) -> Option<Sight> {
        World::blocker(this, cell)
    }
    fn safe_directions(this: &World, at: Cell) -> Option<Vec<Direction>> {
        World::safe_directions(this, at)
    }
    fn traits(
        this: World,
    ) -> impl Clone + Default + PartialEq + Send + Sync + Unpin + std::fmt::Debug {
        this
    }
}
