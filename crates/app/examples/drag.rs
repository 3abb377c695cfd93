//! Times the editor while each lookout of a scene is dragged by one cell.
//!
//! ```text
//! drag < SCENE.json
//! ```
//!
//! The screen's thread applies the command and makes two views, one before the route and one after.
//! The search runs on another.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result};
use gridwright_app::map::{Button, Command, MapController, Opening, kinds};
use gridwright_planner::{Direction, Scene};

/// The columns and rows of spots in a terminal of 200×50.
const WINDOW: (u16, u16) = (86, 42);

fn main() -> Result<()> {
    let scene = Scene::from_json(&std::io::read_to_string(std::io::stdin())?, &kinds())?;
    let shown = scene.world.at(scene.tick)?;
    let mut map = MapController::new(
        Opening {
            scene,
            ..Opening::default()
        },
        None,
        1,
    );
    let now = Default::default();
    map.apply(Command::Resize(WINDOW.0, WINDOW.1), now)?;

    let (mut screen, mut whole) = (Vec::new(), Vec::new());
    for at in shown.obstacles().iter().filter_map(|one| one.origin()) {
        map.apply(Command::Press(at, Button::Primary), now)?;
        for way in Direction::ALL {
            let began = Instant::now();
            if map.apply(Command::Point(at.moved(way, 1)), now).is_err() {
                continue;
            }
            map.view();
            let (search, searching) = (map.task().context("nothing moved")?, Instant::now());
            search.run(&AtomicBool::new(false), |finding| map.accept(finding));
            let searched = searching.elapsed();
            map.view();
            screen.push((began.elapsed() - searched) / 2);
            whole.push(began.elapsed());
        }
        map.apply(Command::Cancel, now)?;
    }
    println!("{} moves", whole.len());
    for (name, mut times) in [("One view", screen), ("Move to new route", whole)] {
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{name}: median {median:.1?}, longest {longest:.1?}");
    }
    Ok(())
}
