//! The items of the menu and their codes.

use std::fmt;

use gridwright_planner::{Kind, Registry};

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
const ITEMS: [(char, &str, Action); 9] = [
    ('d', "Show safe directions", Action::Directions),
    ('m', "Display obstacle map", Action::Map),
    ('p', "Find safe path", Action::Path),
    ('v', "View last path on the map", Action::ViewPath),
    ('i', "List obstacles", Action::List),
    ('r', "Remove an obstacle", Action::Remove),
    ('w', "Save world to a file", Action::Save),
    ('o', "Load world from a file", Action::Load),
    ('x', "Exit", Action::Exit),
];

pub struct Menu(Vec<(char, String, Action)>);

impl Menu {
    pub fn new(registry: &Registry) -> Self {
        let add = |&kind: &Kind| {
            let mut rest = kind.name().chars();
            let initial: String = rest
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .collect();
            (
                kind.letter(),
                format!("Add '{initial}{}' obstacle", rest.as_str()),
                Action::Add(kind),
            )
        };
        let others = ITEMS
            .into_iter()
            .zip('1'..)
            .map(|((letter, text, action), digit)| {
                let code = if registry.with_letter(letter).is_some() {
                    digit
                } else {
                    letter
                };
                (code, text.to_owned(), action)
            });
        Self(registry.kinds().iter().map(add).chain(others).collect())
    }

    /// The action of a code, in either case.
    pub fn action(&self, answer: &str) -> Option<Action> {
        let typed = answer.parse::<char>().ok()?.to_ascii_lowercase();
        self.0
            .iter()
            .find(|(code, ..)| *code == typed)
            .map(|&(.., action)| action)
    }
}

impl fmt::Display for Menu {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Select one of the following options")?;
        self.0
            .iter()
            .try_for_each(|(code, text, _)| write!(out, "\n{code}) {text}"))
    }
}

#[cfg(test)]
mod tests {
    use gridwright_planner::{Cell, Extent, Field, Invalid, Movement, Obstacle, Values};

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
        let menu = Menu::new(&registry);
        assert!(menu.to_string().contains("\nw) Add 'Well' obstacle\nd) "));
        assert!(matches!(menu.action("W"), Some(Action::Add(kind)) if kind.name() == "well"));
        assert!(matches!(menu.action("7"), Some(Action::Save)));
    }
}
