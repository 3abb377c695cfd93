//! What a caller can give to settle a refusal.

/// One way to settle a refusal. A front end words it in its own syntax, as flags or as arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// What to give, all together.
    pub arguments: Vec<Argument>,
    /// When this is the right way, as a phrase such as `if 0 is the floor`. It may be empty.
    pub condition: String,
}

/// Something that a caller can give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An entry of the legend: a symbol, and `free` or `wall`.
    Legend(String, &'static str),
    /// How many lines above the cells are left out.
    SkipRows(usize),
    /// How many columns before the cells are left out.
    SkipColumns(usize),
    /// The decimal mark, which is a point or a comma.
    Decimal(char),
    /// The name of a layer.
    Layer(String),
    /// The name of one of a project's levels.
    Map(String),
    /// A box that the agent stays in.
    Within,
    /// Places and lengths are in metres.
    Metres,
    /// A grid file.
    Grid,
    /// A world file.
    World,
}

impl Argument {
    /// The entry of the legend that makes a symbol free ground.
    pub fn free(symbol: impl ToString) -> Self {
        Self::Legend(symbol.to_string(), "free")
    }

    /// The entry of the legend that makes a symbol wall.
    pub fn wall(symbol: impl ToString) -> Self {
        Self::Legend(symbol.to_string(), "wall")
    }
}
