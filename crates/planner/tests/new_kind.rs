//! Kinds of obstacle that are added from outside, with only the trait's required methods.

use gridwright_planner::{
    Answer, Cell, Direction, Extent, Field, Invalid, Movement, Obstacle, Picture, Planner, Rect,
    Registry, Values, World,
};

/// A square wall with a door in the middle of its east side.
struct Hut<const LETTER: char>(Cell, u32);

impl<const LETTER: char> Obstacle for Hut<LETTER> {
    const NAME: &str = "hut";
    const LETTER: char = LETTER;
    const PRIORITY: i32 = 45;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Where?"),
        Field::number("size", "How large?", 5000),
    ];

    fn build(values: Values) -> Result<Self, Invalid> {
        Ok(Self(values.cell("at")?, values.number("size")? as u32))
    }
    fn movement(&self) -> Movement {
        Movement::Blocked
    }
    fn covers(&self, cell: Cell) -> bool {
        let (east, south) = (cell.x - self.0.x, cell.y - self.0.y);
        east.abs().max(south.abs()) == i64::from(self.1) && !(east > 0 && south == 0)
    }
    fn extent(&self) -> Extent {
        Extent::Box(Rect::around(self.0, self.1))
    }
}

/// An endless line to the north.
struct Beam(Cell);

impl Obstacle for Beam {
    const NAME: &str = "beam";
    const LETTER: char = 'b';
    const PRIORITY: i32 = 0;
    const FIELDS: &[Field] = &[Field::cell("at", "Where?")];

    fn build(values: Values) -> Result<Self, Invalid> {
        values.cell("at").map(Self)
    }
    fn movement(&self) -> Movement {
        Movement::Blocked
    }
    fn covers(&self, cell: Cell) -> bool {
        cell.x == self.0.x
    }
    fn extent(&self) -> Extent {
        Extent::Cone {
            apex: self.0,
            facing: Direction::North,
        }
    }
}

/// A box in which every step costs 3.
struct Mud(Rect);

impl Obstacle for Mud {
    const NAME: &str = "mud";
    const LETTER: char = 'u';
    const PRIORITY: i32 = 0;
    const FIELDS: &[Field] = &[Field::cell("from", "From?"), Field::cell("to", "To?")];

    fn build(values: Values) -> Result<Self, Invalid> {
        Ok(Self(Rect::spanning(
            values.cell("from")?,
            values.cell("to")?,
        )))
    }
    fn movement(&self) -> Movement {
        Movement::Costs(3)
    }
    fn covers(&self, _: Cell) -> bool {
        true
    }
    fn extent(&self) -> Extent {
        Extent::Box(self.0)
    }
}

fn kinds() -> Registry {
    let mut kinds = Registry::default();
    kinds.register::<Hut<'h'>>().unwrap();
    kinds.register::<Beam>().unwrap();
    kinds.register::<Mud>().unwrap();
    kinds
}

fn world(obstacles: &str) -> World {
    World::from_json(&format!(r#"{{"obstacles": [{obstacles}]}}"#), &kinds()).unwrap()
}

fn cost(world: &World, from: &str, to: &str) -> Result<u64, Answer> {
    match Planner::new(world)
        .path(from.parse().unwrap(), to.parse().unwrap())
        .unwrap()
    {
        Answer::Found(path) => Ok(path.cost()),
        refusal => Err(refusal),
    }
}

#[test]
fn maps_files_and_pictures_show_a_new_kind() {
    let world = world(
        r#"{"type": "fence", "from": [0, 0], "to": [0, 1]}, {"type": "hut", "at": [1, 1], "size": 1},
           {"type": "sensor", "at": [2, 2], "range": 1}"#,
    );
    let map = world.map(Cell::new(0, 0), Cell::new(3, 2)).unwrap();
    assert_eq!(map.rows().collect::<Vec<_>>(), ["fhh.", "f.s.", "hhhs"]);
    assert_eq!(World::from_json(&world.to_json(), &kinds()).unwrap(), world);
    assert!(World::from_json(&world.to_json(), &Registry::default()).is_err());
    assert!(
        Picture::of_scene(&world.into())
            .to_svg()
            .contains("hut at 1,1, size 1")
    );
}

#[test]
fn paths_respect_a_new_blocker_near_and_far() {
    let hut = r#"{"type": "hut", "at": [0, 0], "size": 3}"#;
    assert_eq!(cost(&world(hut), "-5,0", "0,0"), Ok(21));
    assert_eq!(cost(&world(hut), "-9000000,0", "0,0"), Ok(9_000_016));
    assert_eq!(
        cost(&world(hut), "-9000000,0", "3,1"),
        Err(Answer::ObjectiveBlocked)
    );
    let shut = world(&format!(r#"{hut}, {{"type": "guard", "at": [4, 0]}}"#));
    assert_eq!(cost(&shut, "-9000000,0", "0,0"), Err(Answer::NoPath));
    let large = world(r#"{"type": "hut", "at": [0, 0], "size": 300}"#);
    assert_eq!(cost(&large, "-9000000,0", "0,0"), Ok(9_001_204));
}

#[test]
fn paths_respect_a_new_endless_kind() {
    let beam = r#"{"type": "beam", "at": [0, 0]}"#;
    assert_eq!(cost(&world(beam), "-90,-200", "90,-200"), Ok(582));
    let shut = world(&format!(
        r#"{beam}, {{"type": "camera", "at": [0, 1], "facing": "s"}}"#
    ));
    assert_eq!(cost(&shut, "-90,-200", "90,-200"), Err(Answer::NoPath));
}

#[test]
fn paths_weigh_a_new_slow_kind() {
    let mud = |reach: i64| {
        world(&format!(
            r#"{{"type": "mud", "from": [1, -{reach}], "to": [10, {reach}]}}"#
        ))
    };
    assert_eq!(cost(&mud(5), "-1000000,0", "1000000,0"), Ok(2_000_012));
    assert_eq!(
        cost(&mud(4_000_000), "-1000000,0", "1000000,0"),
        Ok(2_000_020)
    );
}

#[test]
fn registration_refuses_what_is_taken() {
    let refusal = |outcome: Result<(), Invalid>| outcome.unwrap_err().to_string();
    assert!(refusal(Registry::default().register::<Hut<'g'>>()).contains("'g' is taken"));
    assert!(refusal(Registry::default().register::<Hut<'p'>>()).contains("'p' is taken"));
    assert!(refusal(Registry::default().register::<Hut<'H'>>()).contains("not from a to z"));
    assert!(refusal(kinds().register::<Hut<'j'>>()).contains("the name is taken"));
}
