//! Lookouts, doors and keys, against slow and obvious versions of the rules.

mod explanations;
mod input;
mod oracle;
mod pictures;
mod routes;
mod sight;

use gridwright_planner::{Invalid, Plan, Registry, Scene, Watch};

/// Set `GRIDWRIGHT_ROUNDS` to try that many times more.
fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("GRIDWRIGHT_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

/// A scene with these rows and obstacles, and further fields that each end in a comma.
fn read(rows: &[&str], fields: &str, obstacles: &str) -> Result<Scene, Invalid> {
    let text = format!(r#"{{"grid": {{"rows": {rows:?}}}, {fields} "obstacles": [{obstacles}]}}"#);
    Scene::from_json(&text, &Registry::default())
}

fn plan(scene: &Scene) -> Plan {
    scene.plan(Watch::default()).unwrap().unwrap()
}
