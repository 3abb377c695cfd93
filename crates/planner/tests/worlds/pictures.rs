//! What pictures show, and that any viewer can take them.

use std::sync::atomic::AtomicBool;

use gridwright_planner::{
    Camera, Cell, Direction, Grid, Guard, HeatMap, Picture, Planner, Quicksand, Rect, RouteQuery,
    Scene, Sensor, Tile, Watch, World,
};

fn largest_number(svg: &str) -> f64 {
    let attributes = svg
        .split('"')
        .skip(1)
        .step_by(2)
        .filter(|value| !value.starts_with('#'));
    let words = attributes.flat_map(|value| value.split(|c: char| !c.is_ascii_digit() && c != '.'));
    words
        .filter_map(|word| word.parse().ok())
        .fold(0.0, f64::max)
}

#[test]
fn far_shapes_and_routes_are_cut_to_the_page() {
    let far = Cell::new(-9_999_999, -9_999_994);
    let mut world = World::default();
    let query = RouteQuery::new(far, Cell::new(3, 3));
    let plan = Planner::new(&world).route(&query).unwrap();
    world
        .add(Camera::new(far, Direction::East).unwrap())
        .unwrap();
    world
        .add(Sensor::new(Cell::new(9_000_000, 0), 8_999_995.0).unwrap())
        .unwrap();
    world
        .add(Sensor::new(Cell::new(50, 0), 9_000_000.0).unwrap())
        .unwrap();
    for obstacle in world.obstacles() {
        let mut alone = World::default();
        alone.add(obstacle.clone()).unwrap();
        for side in [12, 500] {
            let window = Rect::spanning(Cell::new(0, 0), Cell::new(side, side));
            let svg = Picture::of_scene(&alone.clone().into())
                .window(window)
                .plan(&plan)
                .to_svg();
            assert!(
                svg.contains("<polygon") && largest_number(&svg) < 20_000.0,
                "{svg}"
            );
        }
    }
}

#[test]
fn hidden_cells_are_not_drawn() {
    let mut world = World::default();
    for seed in 0..300 {
        world
            .add(Quicksand::new(Cell::new(0, 0), 100.0, 2.0, seed).unwrap())
            .unwrap();
    }
    let svg = Picture::of_scene(&world.into())
        .window(Rect::around(Cell::new(0, 0), 100))
        .to_svg();
    assert!(svg.len() < 1_500_000, "{}", svg.len());
}

#[test]
fn a_wall_is_never_too_thin_to_see() {
    let mut grid = Grid::new(9000, 20).unwrap();
    let line = Rect::spanning(Cell::new(4503, 0), Cell::new(4503, 19));
    grid.fill(line, Tile::Wall).unwrap();
    let mut world = World::default();
    world.set_grid(Some(grid));
    assert!(
        Picture::of_scene(&world.into())
            .to_svg()
            .contains("partly wall")
    );
}

#[test]
fn a_refusal_is_drawn_with_its_barrier_and_what_to_remove() {
    let mut scene = Scene::default();
    scene.world.set_grid(Some(
        Grid::from_costs(5, 1, [1.0, 2.5, 1.0, 1.0, 7.0]).unwrap(),
    ));
    scene
        .world
        .add(Guard::new(Cell::new(2, 0)).unwrap())
        .unwrap();
    (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(4, 0)]);
    let plan = scene.plan(Watch::default()).unwrap().unwrap();
    let why = scene.explain(&AtomicBool::new(false)).unwrap().unwrap();
    let svg = Picture::of_scene(&scene)
        .plan(&plan)
        .explanation(&why)
        .to_svg();
    for part in [
        "no safe path",
        "barrier remove",
        "remove guard 1: cost 11.5",
        "cost 2.5",
        "within reach",
    ] {
        assert!(svg.contains(part), "{part}");
    }
}

#[test]
fn a_heat_map_tells_wall_from_ground_that_is_not_reached_and_leaves_out_solid_wall() {
    let row = [1, 0, 1].into_iter().chain([0; 997]);
    let mut world = World::default();
    world.set_grid(Some(Grid::from_costs(1000, 1, row).unwrap()));
    let planner = Planner::new(&world);
    let field = planner.distances(&[Cell::new(0, 0)], None, Watch::default());
    let png = HeatMap::new(&field.unwrap(), &planner).to_png();
    let image = greens(&png);
    let [wall, beyond] = [1, 2].map(|cell| image[36][36 + 40 * cell]);
    assert!(wall < beyond && beyond < 255 && image[0].len() < 500);
}

#[test]
fn a_heat_map_darkens_with_the_cost_and_stays_small_for_a_long_field() {
    let draw = |grid: Grid| {
        let mut world = World::default();
        world.set_grid(Some(grid));
        let planner = Planner::new(&world);
        let field = planner.distances(&[Cell::new(0, 0)], None, Watch::default());
        let png = HeatMap::new(&field.unwrap(), &planner).to_png();
        greens(&png)
    };
    let small = draw(Grid::new(4, 1).unwrap());
    let lightness = [1, 2, 3].map(|cell| small[36][36 + 40 * cell]);
    assert!(
        lightness[0] > lightness[1] && lightness[1] > lightness[2],
        "{lightness:?}"
    );
    assert!(draw(Grid::new(2_000_000, 1).unwrap())[0].len() < 6000);
}

/// The green of each pixel, which is most of its lightness, row by row.
fn greens(png: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row().unwrap() {
        rows.push(row.data().chunks(3).map(|rgb| rgb[1]).collect());
    }
    rows
}
