use std::path::Path;

use gridwright_app::map::{Command, MapController, Marker};
use gridwright_planner::{Cell, Guard, Legend, Tile, Watch};
use tempfile::TempDir;

use super::*;
use crate::worlds::save_scene;

const RING: &str = "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@@.\n.....\n";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn scenes(&self) -> Scenes {
        Scenes::new(&StateFolder::at(&self.path("state")))
    }

    fn start(&self, opening: &Opening) -> Run {
        Run(
            MapController::new(opening, 1),
            Keeper::new(opening, Some(self.scenes())),
        )
    }

    fn resume(&self) -> Run {
        self.start(
            &self
                .scenes()
                .open(&self.scenes().list().worlds[0].id)
                .unwrap(),
        )
    }

    fn titles(&self) -> Vec<String> {
        let mut titles = Vec::from_iter(self.scenes().list().worlds.iter().map(KeptWorld::title));
        titles.sort();
        titles
    }

    /// The files that release 0.1.0 kept, for a grid that is to be at `ring.map`.
    fn with_release_files() -> Self {
        let home = Self::new();
        let grid = serde_json::to_string(&home.path("ring.map")).unwrap();
        let route =
            include_str!("../../tests/state-1/route.json").replace("\"/levels/ring.map\"", &grid);
        home.write("state/route.json", &route);
        home.write(
            "state/world.json",
            include_str!("../../tests/state-1/world.json"),
        );
        home
    }
}

struct Run(MapController, Keeper);

impl Run {
    fn apply(mut self, command: Command) -> Self {
        self.1.apply(&mut self.0, command).unwrap();
        self
    }

    fn guard(self, x: i64) -> Self {
        self.apply(Command::Add(Guard::new(Cell::new(x, 7)).unwrap()))
    }

    fn open(self, file: &Path) -> Self {
        self.apply(Command::Open(
            open_typed(file.to_str().unwrap(), &Legend::default()).unwrap(),
        ))
    }

    fn save(mut self, file: &Path) -> Self {
        save_scene(file, self.0.scene()).unwrap();
        self.1.saved_to(&mut self.0, file);
        self
    }

    fn would_replace(&self, file: &Path) -> bool {
        self.1.save_would_replace(&self.0, file).unwrap()
    }

    fn cost(&self) -> f64 {
        let plan = self.0.scene().plan(Watch::default()).unwrap().unwrap();
        plan.route().unwrap().cost()
    }

    fn end(mut self) {
        self.1.close(&self.0).unwrap();
    }
}

#[test]
fn nothing_is_kept_before_the_user_does_something() {
    let home = Home::new();
    let run = home
        .start(&Opening::default())
        .open(&home.write("ring.map", RING));
    run.apply(Command::New(None)).apply(Command::Undo).end();
    assert!(home.titles().is_empty() && !home.path("state").exists());
}

#[test]
fn a_new_world_never_destroys_an_earlier_one() {
    let home = Home::new();
    home.start(&Opening::default())
        .guard(1)
        .guard(2)
        .apply(Command::Clear)
        .end();
    assert_eq!(home.titles(), ["2 obstacles"]);
    home.resume().guard(3).apply(Command::Clear).guard(4).end();
    assert_eq!(home.titles(), ["1 obstacle", "3 obstacles"]);
}

#[test]
fn removing_the_only_obstacle_is_kept() {
    let home = Home::new();
    home.start(&Opening::default()).guard(1).end();
    home.resume().apply(Command::Remove(0)).end();
    assert_eq!(home.titles(), ["0 obstacles"]);
}

#[test]
fn a_kept_world_holds_its_painted_grid() {
    let home = Home::new();
    let run = home
        .start(&Opening::default())
        .open(&home.write("ring.map", RING));
    let run = run.apply(Command::Paint(Cell::new(2, 1).into(), Tile::Ground(2.5)));
    let scene = run.0.scene().clone();
    run.apply(Command::New(None)).end();
    fs::remove_file(home.path("ring.map")).unwrap();
    assert_eq!(home.titles(), ["ring.map, 5x3 grid, 0 obstacles"]);
    assert_eq!(*home.resume().0.scene(), scene);
}

#[test]
fn two_running_copies_lose_nothing() {
    let home = Home::new();
    home.start(&Opening::default()).guard(1).end();
    let (first, second, third) = (home.resume(), home.resume(), home.resume());
    let runs = [first.guard(2), second.guard(3).guard(4)];
    runs.into_iter().for_each(Run::end);
    assert_eq!(home.titles(), ["2 obstacles", "3 obstacles"]);

    for world in home.scenes().list().worlds {
        home.scenes().delete(&world.id).unwrap();
    }
    third.guard(5).end();
    assert_eq!(home.titles(), ["2 obstacles"]);
}

#[test]
fn a_damaged_entry_is_reported_skipped_and_can_be_deleted() {
    let home = Home::new();
    home.start(&Opening::default()).guard(1).end();
    let id = home.scenes().list().worlds.remove(0).id;
    home.start(&Opening::default()).guard(1).guard(2).end();

    home.write(&format!("state/worlds/{id}/about.json"), "?");
    assert_eq!(home.titles(), ["1 obstacle", "2 obstacles"]);
    fs::write(home.scenes().path(&id).unwrap(), r#"{"obstacles": ["#).unwrap();
    assert_eq!(home.titles(), ["2 obstacles"]);
    assert!(home.scenes().list().damaged[0].contains(&id));

    home.scenes().delete(&id).unwrap();
    assert!(home.scenes().list().damaged.is_empty());
    for id in [&id, "", "..", "world-/..", "world-0"] {
        assert!(home.scenes().delete(id).is_err() && home.scenes().open(id).is_err());
    }
}

#[test]
fn a_history_that_cannot_be_written_is_reported() {
    let home = Home::new();
    home.write("state", "a file in the folder's place");
    let mut run = home.start(&Opening::default()).guard(1);
    assert!(
        run.1
            .close(&run.0)
            .unwrap_err()
            .to_string()
            .contains("not kept")
    );
}

#[test]
fn a_file_belongs_to_its_own_document_only() {
    let home = Home::new();
    let (own, grid) = (home.path("own.json"), home.write("ring.map", RING));
    let other = home.write("other.json", r#"{"obstacles": []}"#);
    let run = home
        .start(&Opening::default())
        .open(&grid)
        .guard(1)
        .save(&own)
        .open(&other);
    assert!(run.would_replace(&own) && !run.would_replace(&other));
    let run = run.apply(Command::Undo);
    assert!(!run.would_replace(&own) && run.would_replace(&other));
    assert!(run.1.save_would_replace(&run.0, &grid).is_err());
    assert!(
        [&own, &other, &grid]
            .iter()
            .all(|file| run.1.picture_would_replace(file).is_err())
    );
    run.end();

    let run = home.resume();
    assert!(!run.would_replace(&own) && !run.0.document().is_unsaved());
    fs::write(&own, "a colleague's work").unwrap();
    let run = home.resume();
    assert!(run.would_replace(&own) && run.0.document().is_unsaved());
}

#[test]
fn the_releases_world_is_taken_over_whole() {
    let home = Home::with_release_files();
    home.write("ring.map", RING);
    assert_eq!(home.titles(), ["ring.map, 2 obstacles"]);
    assert_eq!(home.resume().cost(), 14.0);
    assert!(!home.path("state/worlds").exists());

    home.resume().guard(9).end();
    fs::remove_file(home.path("ring.map")).unwrap();
    assert_eq!(home.titles(), ["ring.map, 5x3 grid, 3 obstacles"]);
    assert_eq!(home.resume().cost(), 14.0);
}

#[test]
fn the_releases_world_opens_when_its_grid_has_moved() {
    let home = Home::with_release_files();
    let opening = home.scenes().open(release::ID).unwrap();
    assert!(opening.warnings[0].contains("ring.map"));
    assert_eq!(
        home.resume().open(&home.write("moved.map", RING)).cost(),
        14.0
    );

    // A change made without the grid does not forget where the grid was.
    let home = Home::with_release_files();
    home.resume()
        .apply(Command::Mark(Marker::Waypoint(0), Some(Cell::new(0, 1))))
        .end();
    home.write("ring.map", RING);
    assert_eq!(home.resume().cost(), 14.0);
}

#[test]
fn an_entry_of_the_first_form_opens() {
    let home = Home::new();
    let folder = "state/worlds/world-20270101-120000-1";
    home.write(
        &format!("{folder}/about.json"),
        include_str!("../../tests/kept-world-1/about.json"),
    );
    home.write(
        &format!("{folder}/world.json"),
        include_str!("../../tests/kept-world-1/world.json"),
    );
    assert_eq!(home.titles(), ["ring.map, 5x3 grid, 3 obstacles"]);
    assert_eq!(home.resume().cost(), 14.0);
}

#[test]
fn a_typed_name_may_bring_its_legend() {
    let home = Home::new();
    let file = home.write("mask.csv", "0,1\n1,0\n").display().to_string();
    let open = |answer: &str| open_typed(answer, &Legend::default()).map(|loaded| loaded.file);
    assert!(
        open(&file)
            .unwrap_err()
            .to_string()
            .contains("--legend 1=wall")
    );
    assert_eq!(
        open(&format!("{file} --legend 1=wall")).unwrap(),
        Path::new(&file)
    );
}
