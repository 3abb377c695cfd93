//! A world and a route as an SVG picture, and a distance field as a PNG heat map.

mod animation;
mod canvas;
mod clip;
mod font;
mod frame;
mod ground;
mod heat_map;
mod legend;
mod marks;
mod obstacles;
mod page;
mod stealth;

pub use self::heat_map::HeatMap;
use crate::map::padded;
use crate::{Cell, Explanation, Georeference, Plan, Rect, Scene};

/// A world drawn to scale, with a legend. Obstacles are shapes, so the size of the file does not
/// follow the size of the world. A world that moves is animated, from its scene's tick on.
///
/// ```
/// use gridwright_planner::{Cell, Picture, Scene, Watch};
///
/// let mut scene = Scene::default();
/// (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(3, 4)]);
/// let plan = scene.plan(Watch::default())?.expect("it has a start and an objective");
/// let svg = Picture::of_scene(&scene).plan(&plan).to_svg();
/// assert!(svg.starts_with("<svg") && svg.contains("path, cost 7"));
/// # Ok::<(), gridwright_planner::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    scene: &'a Scene,
    window: Option<Rect>,
    plan: Option<&'a Plan>,
    explanation: Option<&'a Explanation>,
    metres: Option<Georeference>,
}

impl<'a> Picture<'a> {
    /// A picture of a scene's world, with its places and the cells that its margin closes.
    pub fn of_scene(scene: &'a Scene) -> Self {
        Self {
            scene,
            window: None,
            plan: None,
            explanation: None,
            metres: None,
        }
    }

    /// Shows just these cells.
    pub fn window(mut self, window: Rect) -> Self {
        self.window = Some(window);
        self
    }

    /// Draws a plan's route, or says why it has none.
    pub fn plan(mut self, plan: &'a Plan) -> Self {
        self.plan = Some(plan);
        self
    }

    /// Highlights the barrier, the obstacle to remove and the route that this opens. The
    /// explanation must be of this picture's world.
    pub fn explanation(mut self, explanation: &'a Explanation) -> Self {
        self.explanation = Some(explanation);
        self
    }

    /// Gives places and costs in metres.
    pub fn metres(mut self, georeference: Georeference) -> Self {
        self.metres = Some(georeference);
        self
    }

    /// The part of the world in which the agent could be, with the route and its places.
    fn everything(&self) -> Rect {
        let (world, within) = (&self.scene.world, self.scene.travel.within);
        let opened = self.explanation.and_then(|why| why.opened.as_ref());
        let routes = self.plan.and_then(Plan::route).into_iter().chain(opened);
        let parts = self
            .scene
            .places()
            .map(Rect::from)
            .chain(routes.map(|route| route.bounds()));
        let frame = match (world.grid(), within) {
            (Some(grid), _) => {
                let open = grid.open_bounds();
                let part = within.and_then(|within| open.intersection(padded(within)));
                part.unwrap_or(open)
            }
            (None, Some(within)) => within,
            (None, None) => {
                let all = parts.chain(world.bounds()).reduce(Rect::union);
                return padded(all.unwrap_or(Cell::default().into()));
            }
        };
        parts.fold(frame, Rect::union)
    }
}
