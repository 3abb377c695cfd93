//! A world and a path as an SVG picture.

mod canvas;
mod legend;

use svg::Node;
use svg::node::element::{Group, Title};

use self::canvas::{Canvas, INK, WALL, label, paint, plain};
use self::legend::Legend;
use crate::{Cell, Path, Placed, Rect, Value, World};

/// With more obstacles in view than this, they get no tooltips, to keep the file small.
const TOOLTIP_LIMIT: usize = 2000;

/// With more obstacles in view than this, their names would hide the map.
const LABEL_LIMIT: usize = 40;

/// A world drawn to scale, with a legend. Obstacles are shapes, so the size of the file does not
/// follow the size of the world.
///
/// ```
/// use gridwright_planner::{Picture, World};
///
/// assert!(Picture::new(&World::default()).to_svg().starts_with("<svg"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    world: &'a World,
    window: Option<Rect>,
    ends: Option<[Cell; 2]>,
    path: Option<&'a Path>,
}

impl<'a> Picture<'a> {
    /// A picture of the whole world.
    pub fn new(world: &'a World) -> Self {
        Self {
            world,
            window: None,
            ends: None,
            path: None,
        }
    }

    /// Shows just these cells.
    pub fn window(self, window: Rect) -> Self {
        Self {
            window: Some(window),
            ..self
        }
    }

    /// Marks a start and an objective.
    pub fn ends(self, from: Cell, to: Cell) -> Self {
        Self {
            ends: Some([from, to]),
            ..self
        }
    }

    /// Draws a path, and marks its ends.
    pub fn path(self, path: &'a Path) -> Self {
        Self {
            path: Some(path),
            ..self.ends(path.start(), path.end())
        }
    }

    /// The text of the SVG file.
    pub fn to_svg(&self) -> String {
        let canvas = Canvas::new(self.window.unwrap_or_else(|| self.everything()));
        let obstacles = self
            .world
            .painting_order()
            .into_iter()
            .map(|index| &self.world.obstacles()[index]);
        let obstacles: Vec<&Placed> = obstacles
            .filter(|obstacle| obstacle.extent().within(canvas.window).is_some())
            .collect();

        // Each element becomes text at once: a tree of a million would take far more memory.
        let mut layers = String::new();
        let mut add = |node: &dyn Node| layers += &format!("{node}\n");
        for obstacle in &obstacles {
            add(&draw(&canvas, obstacle, obstacles.len() <= TOOLTIP_LIMIT));
        }
        if let Some(grid) = self.world.grid() {
            add(&canvas.walls(grid).set("fill", WALL));
        }
        add(&canvas.cell_lines());
        if let Some(path) = self.path {
            add(&canvas.path(path));
        }
        if let Some([from, to]) = self.ends {
            add(&canvas::start_mark(canvas.centre_of(from)));
            add(&canvas::objective_mark(canvas.centre_of(to)));
        }
        if obstacles.len() <= LABEL_LIMIT {
            obstacles
                .iter()
                .filter_map(|obstacle| name_label(&canvas, obstacle))
                .for_each(|name| add(&name));
        }
        let legend = Legend::new(
            &obstacles,
            self.world.grid().is_some(),
            self.ends,
            self.path,
        );
        canvas.document(layers, &legend).to_string() + "\n"
    }

    /// The world, the path and its ends, with a margin.
    fn everything(&self) -> Rect {
        let ends = self.ends.map(|[from, to]| Rect::spanning(from, to));
        let parts = [self.world.bounds(), ends, self.path.map(Path::bounds)];
        let all = parts
            .into_iter()
            .flatten()
            .reduce(Rect::union)
            .unwrap_or(Cell::default().into());
        match self.world.grid().map(|grid| grid.bounds()) {
            Some(grid) => ends.map_or(grid, |ends| ends.union(grid)),
            None => all.grown(2 + all.width().max(all.height()) as i64 / 25),
        }
    }
}

fn draw(canvas: &Canvas, obstacle: &Placed, has_tooltip: bool) -> Group {
    let kind = obstacle.kind();
    let mut group = Group::new()
        .set("class", kind.name())
        .set("fill", paint(kind.colour()));
    if has_tooltip {
        group.append(Title::new(plain(&obstacle.to_string())));
    }
    let shapes = obstacle.shapes();
    let is_exact = shapes.is_some() && !canvas.shows_cells();
    for shape in shapes.unwrap_or_else(|| vec![obstacle.outline()]) {
        if let Some(mut element) = canvas.shape(shape) {
            element.assign("stroke", paint(kind.colour()));
            element.assign("fill-opacity", if is_exact { "0.5" } else { "0.15" });
            group.append(element);
        }
    }
    if canvas.shows_cells() {
        let mut boxes = Vec::new();
        obstacle.cells_in(canvas.window, |part| boxes.push(part));
        group.append(canvas.boxes(boxes).set("fill-opacity", "0.7"));
    }
    group
}

fn name_label(canvas: &Canvas, obstacle: &Placed) -> Option<impl Node> {
    let name = obstacle
        .values()
        .iter()
        .find(|value| matches!(value, Value::Name(_)))?;
    let name: String = name.to_string().chars().take(24).collect();
    let (x, y) = canvas.centre_of(obstacle.extent().finite_part().top_left());
    let text = label(x, y - canvas.scale / 2.0 - 5.0, &name);
    Some(
        text.set("text-anchor", "middle")
            .set("font-size", 11)
            .set("fill", INK),
    )
}
