//! Worlds in a state folder on a disk, and the user's own files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_app::history::worlds::{KeptWorld, Worlds};
use gridwright_app::map::{Command, Edit, MapController, Marker, Opening};
use gridwright_planner::{Cell, Guard, Legend, Tile, Watch};
use gridwright_store::documents::{open_typed, resume, would_replace};
use gridwright_store::folder::StateFolder;
use gridwright_store::replace::FileKind;
use gridwright_store::worlds::{DISK, save_scene};
use tempfile::TempDir;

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

    fn worlds(&self) -> Worlds {
        Worlds::new(Arc::new(StateFolder::at(&self.path("state"))))
    }

    fn start(&self, opening: &Opening) -> Run {
        Run(MapController::new(opening.clone(), Some(self.worlds()), 1))
    }

    fn resume(&self) -> Run {
        let latest = self.worlds().list().worlds.remove(0);
        self.start(&resume(&self.worlds(), &latest.id).unwrap())
    }

    fn titles(&self) -> Vec<String> {
        let mut titles = Vec::from_iter(self.worlds().list().worlds.iter().map(KeptWorld::title));
        titles.sort();
        titles
    }

    /// The files that release 0.1.0 kept, for a grid that is to be at `ring.map`.
    fn with_release_files() -> Self {
        let home = Self::new();
        let grid = serde_json::to_string(&home.path("ring.map")).unwrap();
        let route = include_str!("state-1/route.json").replace("\"/levels/ring.map\"", &grid);
        home.write("state/route.json", &route);
        home.write("state/world.json", include_str!("state-1/world.json"));
        home
    }
}

struct Run(MapController);

impl Run {
    fn apply(mut self, command: Command) -> Self {
        self.0.apply(command, Default::default()).unwrap();
        self
    }

    fn guard(self, x: i64) -> Self {
        self.apply(Command::Edit(Edit::Add(
            Guard::new(Cell::new(x, 7)).unwrap(),
        )))
    }

    fn open(self, file: &Path) -> Self {
        self.apply(Command::Open(Box::new(
            open_alone(file.to_str().unwrap()).unwrap(),
        )))
    }

    fn save(self, file: &Path) -> Self {
        save_scene(file, self.0.scene()).unwrap();
        self.apply(Command::Saved(DISK.user_file(file)))
    }

    fn would_replace(&self, file: &Path) -> bool {
        would_replace(self.0.document(), file, FileKind::World).unwrap()
    }

    fn cost(&self) -> f64 {
        let plan = self.0.scene().plan(Watch::default()).unwrap().unwrap();
        plan.route().unwrap().cost()
    }

    fn end(self) {
        self.0.store().unwrap();
    }
}

#[test]
fn a_kept_world_holds_its_painted_grid() {
    let home = Home::new();
    let run = home
        .start(&Opening::default())
        .open(&home.write("ring.map", RING));
    let run = run.apply(Command::Edit(Edit::Paint(
        vec![Cell::new(2, 1).into()],
        Tile::Ground(2.5),
    )));
    let scene = run.0.scene().clone();
    run.end();
    fs::remove_file(home.path("ring.map")).unwrap();
    assert_eq!(home.titles(), ["ring.map, 5x3 grid, 0 obstacles"]);
    assert_eq!(*home.resume().0.scene(), scene);
}

#[test]
fn a_history_that_cannot_be_written_is_reported() {
    let home = Home::new();
    home.write("state", "a file in the folder's place");
    let run = home.start(&Opening::default()).guard(1);
    assert!(run.0.store().unwrap_err().to_string().contains("not kept"));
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
    assert!(would_replace(run.0.document(), &grid, FileKind::World).is_err());
    assert!(
        [&own, &grid]
            .iter()
            .all(|file| would_replace(run.0.document(), file, FileKind::Svg).is_err())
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
    let opening = resume(&home.worlds(), "world-0").unwrap();
    assert!(opening.warnings[0].contains("ring.map"));
    assert_eq!(
        home.resume().open(&home.write("moved.map", RING)).cost(),
        14.0
    );

    // A change made without the grid does not forget where the grid was.
    let home = Home::with_release_files();
    home.resume()
        .apply(Command::Edit(Edit::Mark(
            Marker::Waypoint(0),
            Some(Cell::new(0, 1)),
        )))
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
        include_str!("kept-world-1/about.json"),
    );
    home.write(
        &format!("{folder}/world.json"),
        include_str!("kept-world-1/world.json"),
    );
    assert_eq!(home.titles(), ["ring.map, 5x3 grid, 3 obstacles"]);
    assert_eq!(home.resume().cost(), 14.0);
}

#[test]
fn a_typed_name_may_bring_its_legend() {
    let home = Home::new();
    let file = home.write("mask.csv", "0,1\n1,0\n").display().to_string();
    let open = |answer: &str| open_alone(answer).map(|loaded| loaded.file.path);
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

fn open_alone(answer: &str) -> anyhow::Result<gridwright_app::map::Loaded> {
    open_typed(
        answer,
        &Legend::default(),
        &Default::default(),
        Default::default(),
    )
}
