//! The door.

use crate::cycle::Cycle;
use crate::{Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Value, Values};

/// A cell that needs a [`Key`](crate::Key), or opens and shuts in time, or both. It hides what is
/// behind it while it is shut, and always if it needs a key.
#[derive(Clone, Debug)]
pub struct Door {
    pub(crate) at: Cell,
    /// In lower case, since case makes no difference.
    pub(crate) key: Option<String>,
    /// When it is open, if it is timed.
    pub(crate) opening: Option<Cycle>,
    /// The tick at which maps show it.
    pub(crate) shown_at: u64,
    /// An explanation asks what would happen if it let anybody in, but hid as much as ever.
    pub(crate) admits_all: bool,
}

impl Door {
    /// A door that lets in only an agent with this key.
    pub fn locked(at: Cell, key: &str) -> Result<Placed, Invalid> {
        Placed::named::<Self>(at, &[("key", Value::Name(key.into()))])
    }

    /// A door that is open for so many ticks, and then shut for so many, for ever.
    pub fn timed(at: Cell, open: u32, shut: u32) -> Result<Placed, Invalid> {
        let (open, shut) = (Value::Ticks(open), Value::Ticks(shut));
        Placed::named::<Self>(at, &[("open", open), ("shut", shut)])
    }

    /// Whether it lets the view through at a tick, and an agent who has no key.
    pub fn is_open(&self, tick: u64) -> bool {
        self.key.is_none() && self.opening.is_some_and(|opening| opening.at(tick).0)
    }

    /// The number of ticks after which it repeats.
    pub fn period(&self) -> u32 {
        self.opening.map_or(1, |opening| opening.period)
    }
}

impl Obstacle for Door {
    const NAME: &str = "door";
    const LETTER: char = 'n';
    const PRIORITY: i32 = 28;
    const COLOUR: Colour = Colour::Green;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the door's location (X,Y):"),
        Field::label(
            "key",
            "Enter the name of its key, or nothing for a timed door:",
        )
        .optional(),
        Field::ticks(
            "open",
            "Enter the ticks for which it is open, if it is timed:",
        )
        .optional(),
        Field::ticks(
            "shut",
            "Enter the ticks for which it is shut, if it is timed:",
        )
        .optional(),
        Field::ticks(
            "phase",
            "Enter the ticks of its cycle that have passed, if any:",
        )
        .optional(),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let (key, phase) = (values.label("key"), values.ticks("phase").unwrap_or(0));
        let refuse = |key: &str, cause: &str| Err(Invalid::new(cause).in_field(key));
        let opening = match (values.ticks("open"), values.ticks("shut")) {
            (None, None) if key.is_some() => None,
            (None, None) => return refuse("key", r#"a door needs a "key", or "open" and "shut""#),
            (Some(0), Some(0)) => return refuse("open", r#""open" and "shut" cannot both be 0"#),
            (Some(open), Some(shut)) => Some(Cycle::new(open + shut, phase, 0, open)),
            (open, _) => {
                let missing = if open.is_some() { "shut" } else { "open" };
                return refuse(missing, r#""open" and "shut" go together"#);
            }
        };
        Ok(Self {
            at: values.cell("at")?,
            key,
            opening,
            shown_at: 0,
            admits_all: false,
        })
    }

    fn movement(&self) -> Movement {
        match self.is_open(self.shown_at) {
            true => Movement::Free,
            false => Movement::Blocked,
        }
    }

    fn covers(&self, _: Cell) -> bool {
        true
    }

    fn extent(&self) -> Extent {
        Extent::Box(self.at.into())
    }
}
