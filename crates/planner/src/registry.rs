//! The kinds of obstacle that a program knows.

use crate::{Invalid, Kind, Obstacle, obstacles};

/// The menu's own codes: directions, map, path and exit.
const MENU_CODES: [char; 4] = ['d', 'm', 'p', 'x'];

/// The kinds of obstacle that menus offer and files may hold. The default has the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    kinds: Vec<Kind>,
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self { kinds: Vec::new() };
        for &kind in obstacles::BUILT_IN {
            registry.add(kind).expect("the built-in kinds do not clash");
        }
        registry
    }
}

impl Registry {
    /// Adds a kind.
    ///
    /// It refuses a letter that is not from `a` to `z`, a name or a letter that is taken (the menu
    /// has `d`, `m`, `p` and `x`), and fields that a file could not tell apart.
    pub fn register<T: Obstacle>(&mut self) -> Result<(), Invalid> {
        self.add(Kind::of::<T>())
    }

    fn add(&mut self, kind: Kind) -> Result<(), Invalid> {
        let (name, letter) = (kind.name(), kind.letter());
        let refuse = |cause: String| Err(Invalid::new(cause).at(format_args!("kind \"{name}\"")));
        if !letter.is_ascii_lowercase() {
            return refuse(format!("the letter '{letter}' is not from a to z"));
        }
        if MENU_CODES.contains(&letter) || self.with_letter(letter).is_some() {
            return refuse(format!("the letter '{letter}' is taken"));
        }
        if name.is_empty() || name != name.trim() {
            return refuse("the name is blank or has spaces around it".into());
        }
        if self.named(name).is_some() {
            return refuse("the name is taken".into());
        }
        let mut keys = vec!["type"];
        for key in kind.fields().iter().map(|field| field.key()) {
            if keys.iter().any(|taken| taken.eq_ignore_ascii_case(key)) {
                return refuse(format!("the key \"{key}\" is taken"));
            }
            keys.push(key);
        }
        self.kinds.push(kind);
        Ok(())
    }

    /// Every kind, in the order of registration.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The kind of this name, in either case.
    pub fn named(&self, name: &str) -> Option<Kind> {
        self.kinds
            .iter()
            .copied()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// The kind with this letter.
    pub fn with_letter(&self, letter: char) -> Option<Kind> {
        self.kinds
            .iter()
            .copied()
            .find(|kind| kind.letter() == letter)
    }
}
