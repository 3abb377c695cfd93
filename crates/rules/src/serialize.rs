//! The small types as serde writes and reads them, in the forms that people type.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Column, Disc, Play, Player, Row, Rules, RulesError, TimeControl, Variant};

/// Writes a type as a simpler one, and reads it back through a conversion that may fail.
macro_rules! serde_as {
    ($type:ty, $simple:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(<$simple>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

serde_as!(Player, usize, Player::number, |number| {
    let found = Player::BOTH.into_iter().find(|p| p.number() == number);
    found.ok_or("a side is 1 or 2")
});

serde_as!(Column, usize, Column::number, |number: usize| {
    let found = number.checked_sub(1).map(Column::from_index);
    found.ok_or("columns count from 1")
});

serde_as!(Disc, String, Disc::name, |name: String| {
    let found = Disc::ALL.iter().find(|disc| disc.name() == name);
    found.copied().ok_or("there is no such kind of disc")
});

serde_as!(Variant, String, Variant::id, |id: String| {
    let found = Variant::ALL.iter().find(|variant| variant.id() == id);
    found.copied().ok_or("the game must be lineup or connect4")
});

serde_as!(Play, String, as_text, |text: String| text.parse::<Play>());

serde_as!(TimeControl, String, as_text, |text: String| {
    text.parse::<TimeControl>()
});

serde_as!(Rules, RulesFields, RulesFields::of, RulesFields::rules);

fn as_text(value: impl ToString) -> String {
    value.to_string()
}

serde_as!(
    Cell,
    [usize; 2],
    |cell: Cell| [cell.column.number(), cell.row.number()],
    |numbers: [usize; 2]| match numbers.map(|number| number.checked_sub(1)) {
        [Some(column), Some(row)] =>
            Ok(Cell::new(Column::from_index(column), Row::from_index(row))),
        _ => Err("columns and rows count from 1"),
    }
);

/// The rules of a new game. Without `win`, the line has its usual length on that grid.
#[derive(Serialize, Deserialize)]
struct RulesFields {
    game: Variant,
    rows: usize,
    cols: usize,
    win: Option<usize>,
    specials: Vec<Disc>,
}

impl RulesFields {
    fn of(rules: Rules) -> Self {
        Self {
            game: rules.variant(),
            rows: rules.rows(),
            cols: rules.cols(),
            win: Some(rules.win_length()),
            specials: rules.specials().iter().collect(),
        }
    }

    fn rules(self) -> Result<Rules, RulesError> {
        let rules = Rules::new(self.game, self.rows, self.cols)?;
        let rules = rules.with_specials(self.specials.into_iter().collect())?;
        rules.with_win_length(self.win.unwrap_or(rules.win_length()))
    }
}
