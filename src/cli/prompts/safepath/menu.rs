//! The items of the menu and their codes.

use std::fmt;

use gridwright_app::text::sentence;
use gridwright_planner::Kind;

/// What an item does.
#[derive(Clone, Copy)]
pub enum Action {
    Add(Kind),
    Directions,
    Map,
    Path,
    ViewPath,
    List,
    Remove,
    Save,
    Load,
    Exit,
}

/// The items after the kinds of obstacle. The registry keeps `d`, `m`, `p` and `x` free; any other
/// item gives way to a kind that has its letter, and takes a digit.
const ITEMS: [(char, &str, &str, Action); 9] = [
    (
        'd',
        "Directions",
        "Show safe directions",
        Action::Directions,
    ),
    ('m', "Map", "Display obstacle map", Action::Map),
    ('p', "Path", "Find safe path", Action::Path),
    ('v', "View", "View last path on the map", Action::ViewPath),
    ('i', "List", "List obstacles", Action::List),
    ('r', "Remove", "Remove an obstacle", Action::Remove),
    ('w', "Save", "Save world to a file", Action::Save),
    ('o', "Load", "Load world from a file", Action::Load),
    ('x', "Exit", "Exit", Action::Exit),
];

struct Item {
    code: char,
    name: String,
    text: String,
    action: Action,
}

pub struct Menu(Vec<Item>);

impl Menu {
    /// The lookout, the door and the key come after the kinds that every world has.
    pub fn new(kinds: &[Kind]) -> Self {
        let add = |&kind: &Kind| {
            let name = sentence(kind.name()).trim_end_matches('.').to_owned();
            Item {
                code: kind.letter(),
                text: format!("Add '{name}' obstacle"),
                name,
                action: Action::Add(kind),
            }
        };
        let others = ITEMS.into_iter().zip('1'..);
        let others = others.map(|((letter, name, text, action), digit)| Item {
            code: (kinds.iter().find(|kind| kind.letter() == letter)).map_or(letter, |_| digit),
            name: name.to_owned(),
            text: text.to_owned(),
            action,
        });
        let mut kinds = kinds.to_vec();
        kinds.sort_by_key(|kind| kind.needs_box());
        Self(kinds.iter().map(add).chain(others).collect())
    }

    /// The items in a few lines, which leave the last answer in sight on a small terminal.
    pub fn compact(&self) -> String {
        let item = |item: &Item| format!("{}) {:<9}", item.code, item.name);
        let row = |items: &[Item]| Vec::from_iter(items.iter().map(item)).join(" ");
        let line = |items| row(items).trim_end().to_owned();
        Vec::from_iter(self.0.chunks(6).map(line)).join("\n")
    }

    /// The action of a code, in either case.
    pub fn action(&self, answer: &str) -> Option<Action> {
        let typed = answer.parse::<char>().ok()?.to_ascii_lowercase();
        Some(self.0.iter().find(|item| item.code == typed)?.action)
    }
}

impl fmt::Display for Menu {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Select one of the following options")?;
        self.0
            .iter()
            .try_for_each(|item| write!(out, "\n{}) {}", item.code, item.text))
    }
}

#[cfg(test)]
mod tests {
    use gridwright_planner::{Cell, Extent, Field, Invalid, Movement, Obstacle, Registry, Values};

    use super::*;

    struct Well(Cell);

    impl Obstacle for Well {
        const NAME: &str = "well";
        const LETTER: char = 'w';
        const PRIORITY: i32 = 0;
        const FIELDS: &[Field] = &[Field::cell("at", "Where?")];

        fn build(values: Values) -> Result<Self, Invalid> {
            values.cell("at").map(Self)
        }
        fn movement(&self) -> Movement {
            Movement::Blocked
        }
        fn covers(&self, _: Cell) -> bool {
            true
        }
        fn extent(&self) -> Extent {
            Extent::Box(self.0.into())
        }
    }

    #[test]
    fn a_new_kind_gets_an_item_and_its_own_letter() {
        let mut registry = Registry::default();
        registry.register::<Well>().unwrap();
        let menu = Menu::new(&[registry.named("well").unwrap()]);
        assert!(menu.to_string().contains("\nw) Add 'Well' obstacle\nd) "));
        assert!(matches!(menu.action("W"), Some(Action::Add(kind)) if kind.name() == "well"));
        assert!(matches!(menu.action("7"), Some(Action::Save)));
    }
}
