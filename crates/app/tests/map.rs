//! The map controller, with its history in memory.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gridwright_app::history::worlds::{KeptWorld, Worlds};
use gridwright_app::map::*;
use gridwright_app::storage::{MemoryStorage, Storage};
use gridwright_planner::{
    Cell, Direction, Fence, Georeference, Grid, Guard, Rect, Scene, Sensor, Tile,
};
use jiff::{SignedDuration, Timestamp};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Default)]
struct Home(MemoryStorage);

impl Home {
    fn worlds(&self) -> Worlds {
        Worlds::new(Arc::new(self.0.clone()))
    }

    fn start(&self, opening: Opening) -> Editor {
        let mut editor = Editor(MapController::new(opening, Some(self.worlds()), 1));
        editor.run([Command::Resize(50, 30)]);
        editor
    }

    fn blank(&self) -> Editor {
        self.start(Opening::default())
    }

    fn on_grid(&self, side: usize) -> Editor {
        let mut opening = Opening::default();
        opening.scene.world.set_grid(Grid::new(side, side).ok());
        self.start(opening)
    }

    fn resume(&self) -> Editor {
        let latest = self.worlds().list().worlds.remove(0);
        self.start(self.worlds().open(&latest.id).unwrap().into())
    }

    fn titles(&self) -> Vec<String> {
        let mut titles = Vec::from_iter(self.worlds().list().worlds.iter().map(KeptWorld::title));
        titles.sort();
        titles
    }
}

struct Editor(MapController);

impl Editor {
    fn try_to(&mut self, command: Command) -> bool {
        self.0.apply(command, Timestamp::default()).is_ok()
    }

    /// Applies commands that must succeed, and after each does the controller's tasks.
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) -> &mut Self {
        for command in commands {
            self.0.apply(command, Timestamp::default()).unwrap();
            for task in [self.0.task(), self.0.store_task()].into_iter().flatten() {
                self.finish(task);
            }
        }
        self
    }

    fn finish(&mut self, task: Task) {
        task.run(&AtomicBool::new(false), |finding| self.0.accept(finding));
    }

    fn ends(&mut self, from: Cell, to: Cell) -> &mut Self {
        let ends = [(Marker::Start, from), (Marker::Objective(0), to)];
        self.run(ends.map(|(marker, cell)| Command::Edit(Edit::Mark(marker, Some(cell)))))
    }

    fn click(&mut self, cell: Cell) -> &mut Self {
        self.run([
            Command::Press(cell, Button::Primary),
            Command::Release(Some(cell)),
        ])
    }

    fn place(&mut self, kind: &str, cell: Cell) -> &mut Self {
        self.run([Command::Place(kinds().named(kind).unwrap())])
            .click(cell)
    }

    fn wall(&mut self, from: Cell, to: Cell) -> &mut Self {
        self.run([Command::Edit(Edit::Paint(
            vec![Rect::spanning(from, to)],
            Tile::Wall,
        ))])
    }

    /// A field of the last obstacle.
    fn field(&self, key: &str) -> String {
        let last = self.0.scene().world.obstacles().last().unwrap();
        last.value(key).unwrap().to_string()
    }

    /// Types a value into the open list of an obstacle's fields.
    fn fill_in(&mut self, key: &str, answer: &str) -> &mut Self {
        let row = self
            .0
            .form()
            .unwrap()
            .rows
            .iter()
            .position(|row| row.0 == key);
        self.run([
            Command::Choose(row.unwrap()),
            Command::Answer(answer.into()),
        ])
    }

    fn layers(&self, cell: Cell) -> Layers {
        let canvas = self.0.view().canvas;
        canvas.spots[canvas
            .viewport
            .index(canvas.viewport.spot_of(cell))
            .unwrap()]
    }

    fn status(&self) -> String {
        Vec::from_iter(self.0.view().status.into_iter().map(|one| one.text)).join(" ")
    }
}

fn at(x: i64, y: i64) -> Cell {
    Cell::new(x, y)
}

fn file(name: &str) -> UserFile {
    UserFile {
        path: name.into(),
        stamp: None,
    }
}

fn empty_grid(width: usize, height: usize) -> Scene {
    let mut scene = Scene::default();
    scene.world.set_grid(Grid::new(width, height).ok());
    scene
}

fn open(name: &str, scene: Scene) -> Command {
    Command::Open(Box::new(Loaded {
        file: file(name),
        scene,
        is_grid: name.ends_with(".map"),
        inputs: vec![name.into()],
        warnings: Vec::new(),
    }))
}

fn guard(x: i64) -> Command {
    Command::Edit(Edit::Add(Guard::new(at(x, 0)).unwrap()))
}

fn any_change(random: &mut Pcg64) -> Command {
    let [a, b] = [(); 2].map(|()| at(random.random_range(-2..10), random.random_range(-2..10)));
    let (index, area) = (random.random_range(0..4), Rect::spanning(a, b));
    let tile = [Tile::Wall, Tile::Water, Tile::FREE, Tile::Ground(2.5)][index];
    let marker = [
        Marker::Start,
        Marker::Waypoint(index / 2),
        Marker::Objective(index / 2),
    ];
    Command::Edit(match random.random_range(0..23) {
        0 | 1 => return guard(a.x),
        2..=4 => Edit::Add(Fence::new(a, at(a.x + 5, a.y)).unwrap()),
        5 => Edit::Move(index, [a.x, a.y]),
        6 => Edit::Remove(index),
        7..=9 => Edit::CutGate(index, area),
        10..=12 => Edit::Mark(marker[random.random_range(0..3)], (b.x > 0).then_some(a)),
        13..=17 => Edit::Paint(vec![area], tile),
        18 => Edit::Set(Setting::Margin, a.x.to_string()),
        19 => return Command::Set(Setting::Moves),
        20 => return Command::Clear,
        21 => return open("a.json", Scene::default()),
        _ => return open("a.map", empty_grid(6, 6)),
    })
}

/// The obvious undo keeps a copy of everything after each change.
#[test]
fn undo_and_redo_agree_with_a_list_of_copies() {
    for seed in 0..40 {
        let (mut editor, mut random) = (Home::default().on_grid(8), Pcg64::seed_from_u64(seed));
        let copy = |editor: &Editor| {
            let document = editor.0.document();
            (
                document.scene.to_json(),
                document.file.clone(),
                document.is_unsaved(),
            )
        };
        let (mut copies, mut now) = (vec![copy(&editor)], 0);
        for _ in 0..150 {
            match random.random_range(0..5) {
                0 => now -= usize::from(editor.try_to(Command::Undo)),
                1 => now += usize::from(editor.try_to(Command::Redo)),
                _ => {
                    let change = any_change(&mut random);
                    let is_opening = matches!(change, Command::Open(_));
                    if editor.try_to(change) && (is_opening || copy(&editor) != copies[now]) {
                        now += 1;
                        copies.splice(now.., [copy(&editor)]);
                    }
                }
            }
            assert_eq!(copy(&editor), copies[now], "seed {seed}");
        }
    }
}

#[test]
fn a_stroke_has_no_gap_and_one_undo_takes_it_back() {
    for to in Rect::around(at(7, 7), 7).cells() {
        let mut editor = Home::default().on_grid(15);
        let before = editor.0.scene().clone();
        editor.run([
            Command::Take(Tool::Brush(false)),
            Command::Press(at(7, 7), Button::Primary),
            Command::Release(Some(to)),
        ]);
        let grid = editor.0.scene().world.grid().unwrap();
        let walls = grid.tiles().filter(|&tile| tile == Tile::Wall).count() as i64;
        assert_eq!(
            (walls, grid.tile(to)),
            ((to.x - 7).abs() + (to.y - 7).abs() + 1, Tile::Wall)
        );
        assert_eq!(*editor.run([Command::Undo]).0.scene(), before);
    }
}

#[test]
fn the_route_follows_a_drag_and_cancelling_takes_it_all_back() {
    let mut editor = Home::default().blank();
    editor.ends(at(0, 0), at(4, 0)).run([guard(2)]);
    assert!(editor.status().starts_with("Path, at cost 6:"));
    editor.run([
        Command::Press(at(2, 0), Button::Primary),
        Command::Point(at(2, 3)),
    ]);
    assert_eq!(editor.status(), "Path, at cost 4: 4E");
    editor.run([Command::Point(at(4, 0))]);
    assert!(editor.status().contains("4,0 is blocked by obstacle 1"));
    assert!(
        editor
            .run([Command::Cancel])
            .status()
            .starts_with("Path, at cost 6:")
    );
}

#[test]
fn a_finding_for_an_earlier_scene_is_passed_over() {
    let mut editor = Home::default().blank();
    editor.ends(at(0, 0), at(4, 0)).try_to(guard(2));
    let late = editor.0.task().unwrap();
    editor.run([guard(4)]).finish(late);
    assert!(editor.status().starts_with("The objective is blocked"));
}

#[test]
fn a_refused_answer_leaves_its_question_open() {
    let mut editor = Home::default().blank();
    editor.run([Command::Edit(Edit::Set(
        Setting::Within,
        "-9,-9:-7,-7".into(),
    ))]);
    editor.run([Command::Take(Tool::Box(None))]);
    // The last grid would miss the box, so that its file would not open.
    for size in ["4", "0x3", "4x3x2", "99999999999x99999999999", "3x3"] {
        assert!(!editor.try_to(Command::Answer(size.into())), "{size}");
        assert_eq!(editor.0.prompt().unwrap().title, "Add a grid");
    }
    editor.run([Command::Cancel, Command::Ask(Question::Paint)]);
    for paint in ["0", "-1", "nan", "inf", "1e7", "2,5", "sand"] {
        assert!(!editor.try_to(Command::Answer(paint.into())), "{paint}");
    }
    editor.run([Command::Answer(" Water ".into())]);
    assert!(editor.0.prompt().is_none() && editor.0.view().brush.tile == Tile::Water);
}

#[test]
fn undoing_an_open_brings_back_the_earlier_file() {
    let mut editor = Home::default().on_grid(3);
    let other = open("other.json", Scene::default());
    editor.run([Command::Saved(file("first.json")), guard(1), other]);
    assert!(!editor.0.document().is_unsaved());
    let document = editor.run([Command::Undo]).0.document();
    assert!(document.name().unwrap() == "first.json" && document.is_unsaved());
}

#[test]
fn obstacles_go_over_a_grid_file_and_a_scene_replaces_all() {
    let (mut editor, mut scene) = (Home::default().blank(), Scene::default());
    scene.world.add(Guard::new(at(1, 1)).unwrap()).unwrap();
    editor.run([
        open("a.map", empty_grid(4, 3)),
        open("a.json", scene.clone()),
    ]);
    assert_eq!(
        editor.0.notice().unwrap().text,
        "Opened a.json: 1 obstacle and a grid of 4 by 3."
    );
    scene.start = Some(at(9, 9));
    editor.run([open("b.json", scene.clone())]);
    assert_eq!(*editor.0.scene(), scene);
}

#[test]
fn axes_in_metres_have_round_labels_where_those_places_are() {
    let metres = Georeference::new(0.05, [-1.0, -1.0, 0.0], 40).unwrap();
    let viewport = Viewport {
        origin: Cell::default(),
        scale: 3,
        columns: 13,
        rows: 13,
    };
    let ticks = |axis, gap| viewport.ticks(Units::Metres(metres), axis, gap);
    let labelled = |spot: u16, label: &str| (spot, label.to_owned());
    assert_eq!(ticks(0, 5), [labelled(0, "-1"), labelled(6, "0")]);
    assert_eq!(
        ticks(1, 2),
        [labelled(3, "0.5"), labelled(6, "0"), labelled(9, "-0.5")]
    );
}

#[test]
fn nothing_is_kept_before_the_user_does_something() {
    let home = Home::default();
    let grid = open("a.map", empty_grid(4, 3));
    let new = [
        Command::Ask(Question::NewWorld),
        Command::Answer("endless".into()),
    ];
    home.blank().run([grid]).run(new).run([Command::Undo]);
    assert!(home.titles().is_empty());
}

#[test]
fn a_new_world_never_destroys_an_earlier_one() {
    let home = Home::default();
    home.blank().run([guard(1), guard(2), Command::Clear]);
    assert_eq!(home.titles(), ["2 obstacles"]);
    home.resume().run([guard(3), Command::Clear, guard(4)]);
    assert_eq!(home.titles(), ["1 obstacle", "3 obstacles"]);
}

#[test]
fn a_world_is_empty_until_it_has_an_obstacle_or_paint() {
    let home = Home::default();
    let is_empty = || home.worlds().list().worlds[0].is_empty;
    let mut editor = home.blank();
    editor.run([guard(1)]);
    assert!(!is_empty());
    editor.run([Command::Edit(Edit::Remove(0))]);
    assert!(is_empty());
    editor
        .ends(at(0, 0), at(1, 1))
        .run([Command::Edit(Edit::AddGrid(Grid::new(3, 3).unwrap()))]);
    assert!(is_empty());
    editor.run([Command::Edit(Edit::Paint(
        vec![at(2, 2).into()],
        Tile::Wall,
    ))]);
    assert!(!is_empty());
    assert_eq!(home.resume().0.scene(), editor.0.scene());
}

#[test]
fn two_running_copies_lose_nothing() {
    let home = Home::default();
    home.blank().run([guard(1)]);
    let (mut first, mut second, mut third) = (home.resume(), home.resume(), home.resume());
    first.run([guard(2)]);
    second.run([guard(3), guard(4)]);
    assert_eq!(home.titles(), ["2 obstacles", "3 obstacles"]);

    for world in home.worlds().list().worlds {
        home.worlds().delete(&world.id).unwrap();
    }
    third.run([guard(5)]);
    assert_eq!(home.titles(), ["2 obstacles"]);
}

#[test]
fn a_late_write_does_not_replace_a_newer_one() {
    let home = Home::default();
    let mut editor = home.blank();
    editor.try_to(guard(1));
    let late = editor.0.store_task().unwrap();
    editor.run([guard(2)]).finish(late);
    assert_eq!(home.titles(), ["2 obstacles"]);
}

#[test]
fn work_that_cannot_be_stored_is_told_of_and_held_until_it_can() {
    let home = Home::default();
    home.0.set_failing(true);
    let mut editor = home.blank();
    assert!(!editor.0.would_lose_work());
    editor.try_to(guard(1));
    assert!(
        editor.0.would_lose_work(),
        "even before the write has been tried"
    );
    editor.run([guard(2)]);
    assert!(editor.0.notice().unwrap().text.contains("not kept"));
    assert!(
        editor.0.store_task().is_none(),
        "a failed write waits for the next change"
    );

    editor.run([Command::Clear, Command::Saved(file("empty.json"))]);
    assert!(
        editor.0.would_lose_work(),
        "the earlier world is in no file"
    );
    home.0.set_failing(false);
    editor.run([guard(3)]);
    assert_eq!(home.titles(), ["2 obstacles", "empty.json, 1 obstacle"]);
}

#[test]
fn a_damaged_entry_is_reported_skipped_and_can_be_deleted() {
    let home = Home::default();
    home.blank().run([guard(1)]);
    let id = home.worlds().list().worlds.remove(0).id;
    home.blank().run([guard(1), guard(2)]);

    home.0
        .write(&format!("worlds/{id}/about.json"), "?")
        .unwrap();
    assert_eq!(home.titles(), ["1 obstacle", "2 obstacles"]);
    home.0
        .write(&format!("worlds/{id}/world.json"), r#"{"obstacles": ["#)
        .unwrap();
    assert_eq!(home.titles(), ["2 obstacles"]);
    assert!(home.worlds().list().damaged[0].contains(&id));

    home.worlds().delete(&id).unwrap();
    assert!(home.worlds().list().damaged.is_empty());
    for id in [&id, "", "..", "world-/..", "world-0"] {
        assert!(home.worlds().delete(id).is_err() && home.worlds().open(id).is_err());
    }
}

#[test]
fn only_a_bounded_world_offers_the_lookout_and_offers_it_first() {
    let names = |editor: Editor| Vec::from_iter(editor.0.kinds().iter().map(|kind| kind.name()));
    assert_eq!(
        names(Home::default().on_grid(3))[..4],
        ["lookout", "door", "key", "guard"]
    );
    assert_eq!(names(Home::default().blank()).len(), 6);
}

#[test]
fn a_patrol_goes_round_corners_and_walls_and_always_comes_home() {
    let mut editor = Home::default().on_grid(12);
    editor
        .wall(at(3, 0), at(3, 3))
        .wall(at(8, 0), at(8, 11))
        .place("lookout", at(1, 1));
    assert_eq!(editor.click(at(5, 5)).field("patrol"), "1,5 5,5 1,5");
    assert!(!editor.try_to(Command::Press(at(10, 5), Button::Primary)));
    assert!(editor.0.notice().unwrap().text.contains("is wall"));
    assert_eq!(
        editor.click(at(5, 1)).field("patrol"),
        "1,5 5,5 5,1 5,5 1,5"
    );
    assert!(matches!(editor.click(at(5, 1)).0.tool(), Tool::Select));

    editor.click(at(1, 1)).run([Command::DrawPatrol]);
    editor.click(at(2, 1)).click(at(2, 4)).click(at(1, 1));
    assert_eq!(editor.field("patrol"), "2,1 2,4 1,4");
    assert!(matches!(editor.0.tool(), Tool::Select) && editor.field("facing").is_empty());
}

#[test]
fn dragging_a_view_turns_it_and_dragging_the_watcher_moves_it() {
    let mut editor = Home::default().on_grid(12);
    let drag = |from: Cell, to: Cell| {
        [
            Command::Press(from, Button::Primary),
            Command::Release(Some(to)),
        ]
    };
    editor
        .place("lookout", at(5, 5))
        .run([Command::Face(Direction::South)]);
    assert_eq!(editor.run(drag(at(5, 7), at(8, 2))).field("facing"), "45");
    assert_eq!(editor.run(drag(at(5, 5), at(4, 6))).field("at"), "4,6");

    editor
        .run([Command::Change])
        .fill_in("sweep", "e s")
        .run([Command::Cancel]);
    assert_eq!(editor.run(drag(at(6, 6), at(4, 0))).field("sweep"), "0 90");
    editor
        .run([Command::Undo])
        .click(at(4, 6))
        .run([Command::Change]);
    assert_eq!(editor.field("sweep"), "90 180");
    assert_eq!(editor.fill_in("sweep", "none").field("facing"), "east");
}

#[test]
fn a_door_may_come_before_its_key_and_such_a_world_is_kept() {
    let home = Home::default();
    let mut editor = home.on_grid(5);
    editor.wall(at(2, 1), at(2, 4)).ends(at(0, 0), at(4, 0));
    assert!(
        !editor
            .place("door", at(2, 2))
            .try_to(Command::Answer("3 5".into()))
    );
    editor
        .run([Command::Cancel])
        .place("door", at(2, 0))
        .run([Command::Answer("blue".into())]);
    assert!(editor.status().contains("no key named"));
    assert_eq!(home.resume().0.scene(), editor.0.scene());

    let offer = editor.place("key", at(0, 2)).0.prompt().unwrap().offer;
    assert!(
        editor
            .run([Command::Answer(offer)])
            .status()
            .starts_with("Path, at cost 8:")
    );
}

#[test]
fn the_time_bar_plays_the_agent_and_the_doors_together() {
    let mut editor = Home::default().on_grid(5);
    editor.wall(at(0, 1), at(4, 4)).ends(at(0, 0), at(4, 0));
    assert!(editor.0.view().time.is_none() && !editor.try_to(Command::Play));
    editor
        .place("door", at(2, 0))
        .run([Command::Answer("1 4".into()), Command::Play]);

    let (mut now, mut frames) = (Timestamp::default(), Vec::new());
    while editor.0.deadline().is_some() {
        now += SignedDuration::from_millis(100);
        editor.0.apply(Command::Refresh, now).unwrap();
        let (view, door) = (editor.0.view(), editor.layers(at(2, 0)).obstacle.unwrap().1);
        frames.push((
            view.time.unwrap().tick,
            view.agent.unwrap().0.x,
            door == Role::Passable,
        ));
    }
    frames.dedup();
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| frame.0)),
        [0, 1, 2, 3, 4, 5, 6, 7]
    );
    assert_eq!(
        frames[4..],
        [(4, 1, false), (5, 2, true), (6, 3, false), (7, 4, false)]
    );
    let tick = |editor: &mut Editor, command| editor.run([command]).0.view().time.unwrap().tick;
    assert_eq!(tick(&mut editor, Command::StepTime(-2)), 5);
    assert_eq!(tick(&mut editor, Command::Seek(99)), 7);
    assert_eq!(tick(&mut editor, Command::Play), 0);
}

#[test]
fn a_view_leaves_walls_visible_and_its_watcher_stands_out() {
    let mut editor = Home::default().on_grid(12);
    editor.wall(at(4, 0), at(4, 11)).place("lookout", at(1, 1));
    editor.run([Command::Edit(Edit::Add(
        Sensor::new(at(5, 9), 2.0).unwrap(),
    ))]);
    for (watcher, view, wall) in [
        (at(1, 1), at(3, 1), at(4, 1)),
        (at(5, 9), at(6, 9), at(4, 9)),
    ] {
        let [watcher, view, wall] = [watcher, view, wall].map(|cell| editor.layers(cell));
        assert!(watcher.watcher.is_some() && view.watcher.is_none() && view.obstacle.is_some());
        assert!(wall.obstacle.is_none() && wall.tile == Some(Tile::Wall));
    }
    assert!(editor.layers(at(5, 1)).obstacle.is_none());
}

#[test]
fn each_setting_of_the_body_changes_the_route_and_is_kept() {
    let home = Home::default();
    let mut editor = home.on_grid(11);
    // The gap at 5,2 is one cell wide, and the one below the wall is four.
    editor
        .wall(at(5, 0), at(5, 1))
        .wall(at(5, 3), at(5, 6))
        .ends(at(2, 2), at(8, 2));
    editor.run([Command::ListSettings]);
    let cost = |editor: &mut Editor| {
        assert_eq!(home.resume().0.scene(), editor.0.scene());
        editor.0.view().figures[0].1.text.clone()
    };
    assert_eq!(cost(&mut editor), "6");
    assert_eq!(cost(editor.fill_in("Size", "2")), "16");
    assert!(editor.layers(at(4, 4)).is_closed && !editor.layers(at(3, 4)).is_closed);
    assert_eq!(cost(editor.fill_in("Radius", "0.6")), "18");
    assert_eq!(editor.0.scene().travel.size, 1);
    editor
        .fill_in("Radius", "0")
        .fill_in("Clearance", "1")
        .fill_in("Its weight", "8");
    assert!(cost(&mut editor).parse::<f64>().unwrap() > 6.0);
    editor.fill_in("Clearance", "0");

    editor.ends(at(4, 6), at(6, 6));
    assert!(
        !editor.try_to(Command::Set(Setting::Diagonals)),
        "four moves have no diagonals"
    );
    assert_eq!(cost(editor.run([Command::Set(Setting::Moves)])), "4");
    assert_eq!(
        cost(editor.run([Command::Set(Setting::Diagonals)])),
        "2.828"
    );
    assert_eq!(cost(editor.run([Command::Set(Setting::Moves)])), "2.414");
    assert!(editor.layers(at(5, 7)).trail.has((0, 0)));
    assert_eq!(cost(editor.run([Command::Set(Setting::Moves)])), "4");
}
