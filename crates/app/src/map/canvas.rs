//! What each spot of a viewport shows, in layers. A front end chooses how each layer looks.

use gridwright_planner::{
    Cell, Explanation, Grid, Kind, Lookout, Movement, Moves, Placed, Rect, Route, Sight, Tile,
    World,
};

use super::viewport::{Spot, Viewport, middle, samples};

/// A picture of a world, one spot at a time.
pub struct Canvas {
    /// The part of the world that it shows.
    pub viewport: Viewport,
    /// Each of [`Viewport::spots`].
    pub spots: Vec<Layers>,
}

/// What one spot shows, from the bottom up.
#[derive(Clone, Copy, Default)]
pub struct Layers {
    /// What most of its cells are. There is no tile outside the grid.
    pub tile: Option<Tile>,
    /// For a zoomed-out spot that holds some wall, which quarters are mostly wall, by column.
    pub walls: Option<[[bool; 2]; 2]>,
    /// Whether it is open ground that the agent's box or its body keeps it out of.
    pub is_closed: bool,
    /// The topmost obstacle that touches it.
    pub obstacle: Option<(Kind, Role)>,
    /// A patrol that passes through, or a wait of the agent.
    pub waymark: Option<Waymark>,
    /// How the route passes through.
    pub trail: Links,
    /// The source of a view. A lookout comes with its facing, in degrees clockwise from north.
    pub watcher: Option<(Kind, Option<f64>)>,
}

/// Something that happens in a spot at some tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Waymark {
    /// A patrol walks through.
    Leg,
    /// A patrol stops or turns.
    Stop,
    /// The agent waits.
    Wait,
}

/// What an obstacle means in a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It blocks the middle of the spot.
    Blocking,
    /// It only slows the agent, or only clips the spot.
    Passable,
    /// It is a lookout that sees the spot.
    Sight,
    /// It is one of those that close the way.
    Barrier,
    /// Its removal would open the way.
    Removal,
}

/// The neighbours that a route joins a spot to. One at any angle joins a spot only to itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Links(u16);

impl Links {
    fn bit((east, south): (i64, i64)) -> u16 {
        1 << (3 * (south + 1) + east + 1)
    }

    /// Whether the route misses the spot.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it is joined to the spot that lies -1, 0 or 1 to the east and to the south.
    pub fn has(self, way: (i64, i64)) -> bool {
        self.0 & Self::bit(way) != 0
    }
}

impl Layers {
    /// A view leaves walls visible, and the outside of the grid.
    fn cover(&mut self, obstacle: &Placed, role: Role) {
        let is_wall = matches!(self.tile, None | Some(Tile::Wall | Tile::Glass))
            || self.walls.unwrap_or_default() != [[false; 2]; 2];
        if !is_wall || obstacle.origin().is_none() {
            self.obstacle = Some((obstacle.kind(), role));
        }
    }
}

impl Canvas {
    /// The ground and the obstacles of a world that is shown [at](World::at) this tick.
    pub fn new(world: &World, tick: u64, viewport: Viewport) -> Self {
        let mut bare = world.clone();
        bare.take_obstacles_from(World::default());
        let layers = |(spot, sight): (Spot, Sight)| {
            let square = viewport.square(spot);
            let tile = (world.grid()).map_or(Some(Tile::FREE), |grid| typical_tile(grid, square));
            let may_be_mixed = viewport.scale > 1
                && sight != Sight::Free
                && matches!(tile, Some(Tile::Wall | Tile::Ground(_)));
            let mut layers = Layers {
                tile,
                walls: may_be_mixed.then(|| walls(&bare, square)).flatten(),
                ..Layers::default()
            };
            if let Sight::Obstacle(index) = sight {
                let obstacle = &world.obstacles()[index];
                let role = match obstacle.movement() {
                    _ if obstacle.downcast::<Lookout>().is_some() => Role::Sight,
                    Movement::Blocked if obstacle.covers(middle(square)) => Role::Blocking,
                    _ => Role::Passable,
                };
                layers.cover(obstacle, role);
            }
            layers
        };
        let spots = viewport.sights(world).map(layers).collect();
        let mut canvas = Self { viewport, spots };
        for obstacle in world.obstacles() {
            let lookout = obstacle.downcast::<Lookout>();
            if let Some(layers) = obstacle.origin().and_then(|cell| canvas.layers(cell)) {
                layers.watcher = Some((obstacle.kind(), lookout.map(|one| one.pose(tick).facing)));
            }
            canvas.add_patrol(lookout.map_or(&[], Lookout::stops));
        }
        canvas
    }

    fn layers(&mut self, cell: Cell) -> Option<&mut Layers> {
        let index = self.viewport.index(self.viewport.spot_of(cell))?;
        Some(&mut self.spots[index])
    }

    fn add_patrol(&mut self, stops: &[Cell]) {
        let viewport = self.viewport;
        let legs = stops.iter().zip(stops.iter().cycle().skip(1));
        for (&from, &to) in legs.filter(|_| stops.len() > 1) {
            let part = Rect::spanning(from, to).intersection(viewport.cells());
            let spots = part
                .into_iter()
                .flat_map(|part| viewport.line(part.top_left(), part.bottom_right()));
            for index in spots.filter_map(|spot| viewport.index(spot)) {
                self.spots[index].waymark.get_or_insert(Waymark::Leg);
            }
            if let Some(layers) = self.layers(from) {
                layers.waymark = Some(Waymark::Stop);
            }
        }
    }

    /// Marks the ground outside a box, and the ground that a planner's agent cannot stand on.
    pub(super) fn add_closed_ground(&mut self, is_closed: impl Fn(Spot) -> bool) {
        for (spot, layers) in self.viewport.spots().zip(&mut self.spots) {
            layers.is_closed = matches!(layers.tile, Some(Tile::Ground(_))) && is_closed(spot);
        }
    }

    /// Marks the obstacles that close the way, and over them the removal at the index `chosen`, or
    /// else the smallest set to remove.
    pub fn add_barrier(&mut self, world: &World, why: &Explanation, chosen: usize) {
        let [barrier, removal] = culprits(world, why, chosen);
        for (alone, role) in [(barrier, Role::Barrier), (removal, Role::Removal)] {
            for (layers, (_, sight)) in self.spots.iter_mut().zip(self.viewport.sights(&alone)) {
                if let Sight::Obstacle(index) = sight {
                    layers.cover(&alone.obstacles()[index], role);
                }
            }
        }
    }

    /// Draws a route.
    pub fn add_route(&mut self, route: &Route) {
        for (cell, _) in route.waits() {
            if let Some(layers) = self.layers(cell) {
                layers.waymark = Some(Waymark::Wait);
            }
        }
        if route.moves() == Moves::Any {
            // Dots read as a straight line, where links would draw stairs.
            for cell in route.cells() {
                if let Some(layers) = self.layers(cell) {
                    layers.trail = Links(Links::bit((0, 0)));
                }
            }
            return;
        }
        let viewport = self.viewport;
        let mut link = |from: Spot, (east, south): (i64, i64)| {
            let to = (from.0 + east, from.1 + south);
            for (spot, way) in [(from, (east, south)), (to, (-east, -south))] {
                if let Some(index) = viewport.index(spot) {
                    self.spots[index].trail.0 |= Links::bit(way);
                }
            }
        };
        let mut from = viewport.spot_of(route.start());
        for to in route.corners().map(|corner| viewport.spot_of(corner)) {
            while from.0 != to.0 && from.1 != to.1 {
                let way = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
                link(from, way);
                from = (from.0 + way.0, from.1 + way.1);
            }
            // A straight leg may be millions of spots long, so only its part in view is walked.
            let walk = |a: i64, b: i64, count: u16| a.min(b).max(-1)..a.max(b).min(count.into());
            walk(from.0, to.0, viewport.columns).for_each(|column| link((column, to.1), (1, 0)));
            walk(from.1, to.1, viewport.rows).for_each(|row| link((to.0, row), (0, 1)));
            from = to;
        }
    }

    /// The cost of the dearest ground in view, or 1 if that is more.
    pub fn dearest(&self) -> f64 {
        let cost = |layers: &Layers| match layers.tile {
            Some(Tile::Ground(cost)) => cost,
            _ => 1.0,
        };
        self.spots.iter().map(cost).fold(1.0, f64::max)
    }
}

/// The obstacles that close the way, and then the removal at the index `chosen` or else the smallest
/// set to remove, each in a world of their own.
pub(super) fn culprits(world: &World, why: &Explanation, chosen: usize) -> [World; 2] {
    let removed = match (why.removals.get(chosen), &why.smallest) {
        (Some(removal), _) => std::slice::from_ref(&removal.obstacle),
        (None, set) => set.as_ref().map_or(&[][..], |set| &set.obstacles),
    };
    [&why.barrier[..], removed].map(|indexes| {
        let mut alone = World::default();
        for &index in indexes {
            let added = alone.add(world.obstacles()[index].clone());
            added.expect("a part of a world is no larger than the world");
        }
        alone
    })
}

/// Which quarters of a square are mostly wall, unless it has no wall at all.
fn walls(bare: &World, square: Rect) -> Option<[[bool; 2]; 2]> {
    let grid = bare.grid()?;
    let inside = square.intersection(grid.bounds())?;
    let (first, centre, last) = (square.top_left(), middle(square), square.bottom_right());
    let quarters = [(first.x, centre.x - 1), (centre.x, last.x)].map(|(left, right)| {
        [(first.y, centre.y - 1), (centre.y, last.y)].map(|(top, bottom)| {
            let quarter = Rect::spanning(Cell::new(left, top), Cell::new(right, bottom));
            typical_tile(grid, quarter) == Some(Tile::Wall)
        })
    });
    let has_wall = quarters != [[false; 2]; 2] || bare.overview(inside, 1, 1) == [Sight::Wall];
    has_wall.then_some(quarters)
}

/// The tile that stands for a block: wall, glass or water if most of it is, and otherwise the
/// mean cost of its ground. There is none for a block outside the grid.
pub(super) fn typical_tile(grid: &Grid, block: Rect) -> Option<Tile> {
    let block = block.intersection(grid.bounds())?;
    if block.top_left() == block.bottom_right() {
        return Some(grid.tile(block.top_left()));
    }
    let (mut walls, mut others, mut ground, mut total) = (0, 0, 0_u32, 0.0);
    let mut other = Tile::Wall;
    for tile in samples(block).map(|cell| grid.tile(cell)) {
        match tile {
            Tile::Ground(cost) => (ground, total) = (ground + 1, total + cost),
            Tile::Wall => walls += 1,
            _ => (others, other) = (others + 1, tile),
        }
    }
    Some(match walls + others < ground {
        true => Tile::Ground(total / f64::from(ground)),
        false if others > walls => other,
        false => Tile::Wall,
    })
}
