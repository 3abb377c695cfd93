//! The key.

use crate::{Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Value, Values};

/// Opens every [`Door`](crate::Door) that names it, once the agent has stood on its cell.
#[derive(Debug)]
pub struct Key {
    pub(crate) at: Cell,
    /// In lower case, since case makes no difference.
    pub(crate) name: String,
}

impl Key {
    /// The most different keys in a world. Several cells may hold the same one.
    pub const LIMIT: usize = 8;

    /// A key with this name.
    pub fn new(at: Cell, name: &str) -> Result<Placed, Invalid> {
        Placed::new::<Self>([Value::Cell(at), Value::Name(name.into())])
    }
}

impl Obstacle for Key {
    const NAME: &str = "key";
    const LETTER: char = 'k';
    const PRIORITY: i32 = 27;
    const COLOUR: Colour = Colour::Yellow;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the key's location (X,Y):"),
        Field::label("name", "Enter the key's name:"),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        Ok(Self {
            at: values.cell("at")?,
            name: values.label("name").unwrap_or_default(),
        })
    }

    fn movement(&self) -> Movement {
        Movement::Free
    }

    fn covers(&self, _: Cell) -> bool {
        true
    }

    fn extent(&self) -> Extent {
        Extent::Box(self.at.into())
    }
}
