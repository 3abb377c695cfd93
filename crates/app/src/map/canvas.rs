//! What each spot of a viewport shows, in layers. A front end chooses how each layer looks.

use gridwright_planner::{
    Cell, Explanation, Grid, Kind, Movement, Planner, Rect, Route, Sight, Tile, World,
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
#[derive(Clone, Copy)]
pub struct Layers {
    /// What most of its cells are. There is no tile outside the grid.
    pub tile: Option<Tile>,
    /// For a zoomed-out spot that holds some wall, which quarters are mostly wall, by column.
    pub walls: Option<[[bool; 2]; 2]>,
    /// Whether it is open ground that the agent's box or its body keeps it out of.
    pub is_closed: bool,
    /// The topmost obstacle that touches it.
    pub obstacle: Option<(Kind, Role)>,
    /// How the route passes through.
    pub trail: Links,
}

/// What an obstacle means in a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It blocks the middle of the spot.
    Blocking,
    /// It only slows the agent, or only clips the spot.
    Passable,
    /// It is one of those that close the way.
    Barrier,
    /// Its removal would open the way.
    Removal,
}

/// The neighbours that a route joins a spot to.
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

impl Canvas {
    /// The ground and the obstacles.
    pub fn new(world: &World, viewport: Viewport) -> Self {
        let mut bare = world.clone();
        bare.take_obstacles_from(World::default());
        let layers = |(spot, sight): (Spot, Sight)| {
            let square = viewport.square(spot);
            let tile = (world.grid()).map_or(Some(Tile::FREE), |grid| typical_tile(grid, square));
            let may_be_mixed =
                viewport.scale > 1 && sight != Sight::Free && tile != Some(Tile::Water);
            let obstacle = match sight {
                Sight::Obstacle(index) => Some(&world.obstacles()[index]),
                _ => None,
            };
            Layers {
                tile,
                walls: may_be_mixed.then(|| walls(&bare, square)).flatten(),
                is_closed: false,
                obstacle: obstacle.map(|obstacle| {
                    let blocks =
                        obstacle.movement() == Movement::Blocked && obstacle.covers(middle(square));
                    (
                        obstacle.kind(),
                        if blocks {
                            Role::Blocking
                        } else {
                            Role::Passable
                        },
                    )
                }),
                trail: Links::default(),
            }
        };
        let spots = viewport
            .spots()
            .zip(viewport.sights(world))
            .map(layers)
            .collect();
        Self { viewport, spots }
    }

    /// Marks the ground outside a box, and the ground that a planner's agent cannot stand on.
    pub(super) fn add_closed_ground(&mut self, within: Option<Rect>, planner: Option<&Planner>) {
        for (spot, layers) in self.viewport.spots().zip(&mut self.spots) {
            let cell = middle(self.viewport.square(spot));
            layers.is_closed = matches!(layers.tile, Some(Tile::Ground(_)))
                && (within.is_some_and(|within| !within.contains(cell))
                    || planner.is_some_and(|planner| planner.blocks(cell).unwrap_or(false)));
        }
    }

    /// Marks the obstacles that close the way, and over them the removal at the index `chosen`.
    pub fn add_barrier(&mut self, world: &World, why: &Explanation, chosen: usize) {
        let removal = why.removals.get(chosen).map(|removal| removal.obstacle);
        for (indexes, role) in [
            (&why.barrier[..], Role::Barrier),
            (removal.as_slice(), Role::Removal),
        ] {
            let mut alone = World::default();
            for &index in indexes {
                let added = alone.add(world.obstacles()[index].clone());
                added.expect("a part of a world is no larger than the world");
            }
            for (layers, sight) in self.spots.iter_mut().zip(self.viewport.sights(&alone)) {
                if let Sight::Obstacle(index) = sight {
                    layers.obstacle = Some((alone.obstacles()[index].kind(), role));
                }
            }
        }
    }

    /// Draws a route.
    pub fn add_route(&mut self, route: &Route) {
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

/// The tile that stands for a block: wall or water if most of it is, and otherwise the mean cost
/// of its ground. There is none for a block outside the grid.
fn typical_tile(grid: &Grid, block: Rect) -> Option<Tile> {
    let block = block.intersection(grid.bounds())?;
    let (mut walls, mut water, mut ground, mut total) = (0, 0, 0_u32, 0.0);
    for cell in samples(block) {
        match grid.tile(cell) {
            Tile::Ground(cost) => (ground, total) = (ground + 1, total + cost),
            Tile::Water => water += 1,
            _ => walls += 1,
        }
    }
    Some(match walls + water < ground {
        true => Tile::Ground(total / f64::from(ground)),
        false if water > walls => Tile::Water,
        false => Tile::Wall,
    })
}
