//! Uses each public item of `gridwright_rules`.
//! Written by `.ci/record_promise.py`.

use gridwright_rules::{
    Cell, Column, Computer, Disc, Frame, Game, Grid, Hand, IllegalPlay, Level, Line,
    ParsePlayError, Play, Player, Position, Row, Rules, RulesError, Save, SaveError, Shift,
    Specials, Status, Step, Turn, UnknownLevel, UnknownSpecial, Variant,
};

mod Cell_ {
    use super::*;
    fn parts(this: Cell) {
        match this {
            Cell { column, row } => {
                let _: Column = column;
                let _: Row = row;
            }
        }
    }
    const fn new(column: Column, row: Row) -> Cell {
        Cell::new(column, row)
    }
    fn traits(
        this: Cell,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Column_ {
    use super::*;
    const fn from_index(index: usize) -> Column {
        Column::from_index(index)
    }
    const fn index(this: Column) -> usize {
        Column::index(this)
    }
    const fn number(this: Column) -> usize {
        Column::number(this)
    }
    fn traits(
        this: Column,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Computer_ {
    use super::*;
    fn parts(this: Computer) {
        match this {
            Computer {
                side, level, seed, ..
            } => {
                let _: Player = side;
                let _: Level = level;
                let _: u64 = seed;
            }
        }
    }
    const fn new(side: Player, level: Level, seed: u64) -> Computer {
        Computer::new(side, level, seed)
    }
    fn traits(
        this: Computer,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Disc_ {
    use super::*;
    fn parts(this: Disc) {
        match this {
            Disc::Ordinary => {}
            Disc::Boring => {}
            Disc::Magnetic => {}
            Disc::Exploding => {}
            _ => {}
        }
    }
    const _: &[Disc] = Disc::ALL;
    const fn name(this: Disc) -> &'static str {
        Disc::name(this)
    }
    const fn letter(this: Disc) -> char {
        Disc::letter(this)
    }
    fn from_letter(letter: char) -> Option<Disc> {
        Disc::from_letter(letter)
    }
    const fn mark(this: Disc, player: Player) -> char {
        Disc::mark(this, player)
    }
    fn traits(
        this: Disc,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Frame_ {
    use super::*;
    fn parts(this: Frame) {
        match this {
            Frame { grid, played, .. } => {
                let _: Grid = grid;
                let _: Option<Cell> = played;
            }
        }
    }
    fn traits(
        this: Frame,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Game_ {
    use super::*;
    fn new(rules: Rules) -> Game {
        Game::new(rules)
    }
    fn rules(this: &Game) -> Rules {
        Game::rules(this)
    }
    fn position<'this>(this: &'this Game) -> &'this Position {
        Game::position(this)
    }
    fn turns<'this>(this: &'this Game) -> &'this [Turn] {
        Game::turns(this)
    }
    fn undone(this: &Game) -> impl ExactSizeIterator<Item = Play> {
        Game::undone(this)
    }
    fn position_after(this: &Game, count: usize) -> Position {
        Game::position_after(this, count)
    }
    fn play<'this>(this: &'this mut Game, play: Play) -> Result<&'this Turn, IllegalPlay> {
        Game::play(this, play)
    }
    fn undo(this: &mut Game) -> Option<Turn> {
        Game::undo(this)
    }
    fn redo<'this>(this: &'this mut Game) -> Option<&'this Turn> {
        Game::redo(this)
    }
    fn rewind(this: &mut Game, count: usize) {
        Game::rewind(this, count)
    }
    fn traits(
        this: Game,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Grid_ {
    use super::*;
    fn rows(this: &Grid) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + use<> {
        Grid::rows(this)
    }
    fn columns(this: &Grid) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + use<> {
        Grid::columns(this)
    }
    fn owner(this: &Grid, cell: Cell) -> Option<Player> {
        Grid::owner(this, cell)
    }
    fn landing(this: &Grid, column: Column) -> Option<Cell> {
        Grid::landing(this, column)
    }
    fn is_full(this: &Grid) -> bool {
        Grid::is_full(this)
    }
    fn to_rows(this: &Grid) -> Vec<String> {
        Grid::to_rows(this)
    }
    fn traits(
        this: Grid,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Hand_ {
    use super::*;
    fn count(this: &Hand, disc: Disc) -> usize {
        Hand::count(this, disc)
    }
    fn total(this: &Hand) -> usize {
        Hand::total(this)
    }
    fn traits(
        this: Hand,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod IllegalPlay_ {
    use super::*;
    fn parts(this: IllegalPlay) {
        match this {
            IllegalPlay::GameOver => {}
            IllegalPlay::NoSuchColumn(field0, field1) => {
                let _: Column = field0;
                let _: usize = field1;
            }
            IllegalPlay::ColumnFull(field0) => {
                let _: Column = field0;
            }
            IllegalPlay::NotInPlay(field0) => {
                let _: Disc = field0;
            }
            IllegalPlay::NoneLeft(field0, field1) => {
                let _: Player = field0;
                let _: Disc = field1;
            }
            _ => {}
        }
    }
    fn traits(
        this: IllegalPlay,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Level_ {
    use super::*;
    fn parts(this: Level) {
        match this {
            Level::Random => {}
            Level::Easy => {}
            Level::Medium => {}
            Level::Hard => {}
            Level::Best => {}
            _ => {}
        }
    }
    const _: &[Level] = Level::ALL;
    const fn name(this: Level) -> &'static str {
        Level::name(this)
    }
    fn traits(
        this: Level,
    ) -> impl Clone
    + Copy
    + Default
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = UnknownLevel> {
        this
    }
}

mod Line_ {
    use super::*;
    fn parts(this: Line) {
        match this {
            Line { player, cells, .. } => {
                let _: Player = player;
                let _: Vec<Cell> = cells;
            }
        }
    }
    fn traits(
        this: Line,
    ) -> impl Clone
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod ParsePlayError_ {
    use super::*;
    fn parts(this: ParsePlayError) {
        match this {
            ParsePlayError::NoColumn => {}
            ParsePlayError::UnknownDisc(field0) => {
                let _: char = field0;
            }
            ParsePlayError::NotANumber => {}
            ParsePlayError::ColumnZero => {}
            ParsePlayError::ColumnTooLarge => {}
            _ => {}
        }
    }
    fn traits(
        this: ParsePlayError,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Play_ {
    use super::*;
    fn parts(this: Play) {
        match this {
            Play { disc, column } => {
                let _: Disc = disc;
                let _: Column = column;
            }
        }
    }
    const fn new(disc: Disc, column: Column) -> Play {
        Play::new(disc, column)
    }
    const fn ordinary(column: Column) -> Play {
        Play::ordinary(column)
    }
    fn traits(
        this: Play,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = ParsePlayError> {
        this
    }
}

mod Player_ {
    use super::*;
    fn parts(this: Player) {
        match this {
            Player::One => {}
            Player::Two => {}
        }
    }
    const _: [Player; 2] = Player::BOTH;
    const fn opponent(this: Player) -> Player {
        Player::opponent(this)
    }
    const fn index(this: Player) -> usize {
        Player::index(this)
    }
    const fn number(this: Player) -> usize {
        Player::number(this)
    }
    const fn mark(this: Player) -> char {
        Player::mark(this)
    }
    fn traits(
        this: Player,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Position_ {
    use super::*;
    fn new(rules: Rules) -> Position {
        Position::new(rules)
    }
    fn rules(this: &Position) -> Rules {
        Position::rules(this)
    }
    fn grid<'this>(this: &'this Position) -> &'this Grid {
        Position::grid(this)
    }
    fn hand(this: &Position, player: Player) -> Hand {
        Position::hand(this, player)
    }
    fn status(this: &Position) -> Status {
        Position::status(this)
    }
    fn next_player(this: &Position) -> Option<Player> {
        Position::next_player(this)
    }
    fn lines<'this>(this: &'this Position) -> &'this [Line] {
        Position::lines(this)
    }
    fn legal_plays(this: &Position) -> Vec<Play> {
        Position::legal_plays(this)
    }
    fn play(this: &mut Position, play: Play) -> Result<Turn, IllegalPlay> {
        Position::play(this, play)
    }
    fn after(this: &Position, play: Play) -> Result<Position, IllegalPlay> {
        Position::after(this, play)
    }
    fn traits(
        this: Position,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Row_ {
    use super::*;
    const fn from_index(index: usize) -> Row {
        Row::from_index(index)
    }
    const fn index(this: Row) -> usize {
        Row::index(this)
    }
    const fn number(this: Row) -> usize {
        Row::number(this)
    }
    fn traits(
        this: Row,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Rules_ {
    use super::*;
    const _: usize = Rules::MAX_SIDE;
    fn standard(variant: Variant) -> Rules {
        Rules::standard(variant)
    }
    fn new(variant: Variant, rows: usize, cols: usize) -> Result<Rules, RulesError> {
        Rules::new(variant, rows, cols)
    }
    fn any_size(variant: Variant, rows: usize, cols: usize) -> Result<Rules, RulesError> {
        Rules::any_size(variant, rows, cols)
    }
    fn with_win_length(this: Rules, win_length: usize) -> Result<Rules, RulesError> {
        Rules::with_win_length(this, win_length)
    }
    fn with_specials(this: Rules, specials: Specials) -> Result<Rules, RulesError> {
        Rules::with_specials(this, specials)
    }
    fn variant(this: &Rules) -> Variant {
        Rules::variant(this)
    }
    fn rows(this: &Rules) -> usize {
        Rules::rows(this)
    }
    fn cols(this: &Rules) -> usize {
        Rules::cols(this)
    }
    fn win_length(this: &Rules) -> usize {
        Rules::win_length(this)
    }
    fn specials(this: &Rules) -> Specials {
        Rules::specials(this)
    }
    fn discs(this: &Rules) -> impl Iterator<Item = Disc> + use<> {
        Rules::discs(this)
    }
    fn traits(
        this: Rules,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod RulesError_ {
    use super::*;
    fn parts(this: RulesError) {
        match this {
            RulesError::TooFewRows(field0) => {
                let _: usize = field0;
            }
            RulesError::TooFewColumns(field0) => {
                let _: usize = field0;
            }
            RulesError::TooLarge => {}
            RulesError::TallerThanWide => {}
            RulesError::NotNearlySquare => {}
            RulesError::LineLength(field0) => {
                let _: usize = field0;
            }
            RulesError::FixedInConnect4 => {}
            _ => {}
        }
    }
    fn traits(
        this: RulesError,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Save_ {
    use super::*;
    fn parts(this: Save) {
        match this {
            Save { game, computer, .. } => {
                let _: Game = game;
                let _: Option<Computer> = computer;
            }
        }
    }
    fn new(game: Game, computer: Option<Computer>) -> Save {
        Save::new(game, computer)
    }
    fn parse(text: &str) -> Result<Save, SaveError> {
        Save::parse(text)
    }
    fn to_json(this: &Save) -> String {
        Save::to_json(this)
    }
    fn traits(
        this: Save,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod SaveError_ {
    use super::*;
    fn parts(this: SaveError) {
        match this {
            SaveError::NotASave => {}
            SaveError::Damaged(field0) => {
                let _: String = field0;
            }
            SaveError::Newer(field0) => {
                let _: u64 = field0;
            }
            _ => {}
        }
    }
    fn traits(
        this: SaveError,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Shift_ {
    use super::*;
    fn parts(this: Shift) {
        match this {
            Shift { from, to } => {
                let _: Cell = from;
                let _: Cell = to;
            }
        }
    }
    fn traits(
        this: Shift,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Specials_ {
    use super::*;
    const _: Specials = Specials::NONE;
    const _: Specials = Specials::STANDARD;
    const fn with(this: Specials, disc: Disc) -> Specials {
        Specials::with(this, disc)
    }
    const fn contains(this: Specials, disc: Disc) -> bool {
        Specials::contains(this, disc)
    }
    fn iter(this: Specials) -> impl Iterator<Item = Disc> {
        Specials::iter(this)
    }
    fn traits(
        this: Specials,
    ) -> impl Clone
    + Copy
    + Eq
    + FromIterator<Disc>
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe
    + std::str::FromStr<Err = UnknownSpecial> {
        this
    }
}

mod Status_ {
    use super::*;
    fn parts(this: Status) {
        match this {
            Status::Next(field0) => {
                let _: Player = field0;
            }
            Status::Won(field0) => {
                let _: Player = field0;
            }
            Status::Tie => {}
        }
    }
    fn traits(
        this: Status,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Step_ {
    use super::*;
    fn parts(this: Step) {
        match this {
            Step { removed, moved, .. } => {
                let _: Vec<Cell> = removed;
                let _: Vec<Shift> = moved;
            }
        }
    }
    fn traits(
        this: Step,
    ) -> impl Clone
    + Default
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Turn_ {
    use super::*;
    fn parts(this: Turn) {
        match this {
            Turn {
                player,
                play,
                landed,
                steps,
                ..
            } => {
                let _: Player = player;
                let _: Play = play;
                let _: Cell = landed;
                let _: Vec<Step> = steps;
            }
        }
    }
    fn frames(this: &Turn, before: &Grid) -> Vec<Frame> {
        Turn::frames(this, before)
    }
    fn resting(this: &Turn) -> Option<Cell> {
        Turn::resting(this)
    }
    fn traits(
        this: Turn,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod UnknownLevel_ {
    use super::*;
    fn traits(
        this: UnknownLevel,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod UnknownSpecial_ {
    use super::*;
    fn traits(
        this: UnknownSpecial,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Variant_ {
    use super::*;
    fn parts(this: Variant) {
        match this {
            Variant::LineUp => {}
            Variant::Connect4 => {}
            _ => {}
        }
    }
    const fn id(this: Variant) -> &'static str {
        Variant::id(this)
    }
    fn traits(
        this: Variant,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}
