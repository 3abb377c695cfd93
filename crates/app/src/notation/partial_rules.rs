//! Rules as a user gives them, with whatever they leave open.

use anyhow::{Result, ensure};
use gridwright_rules::{Rules, RulesError, Specials, Variant};
use gridwright_solver::Size;

/// Rows, then columns.
pub(super) type Dimensions = (usize, usize);

/// The settings that a user chose. The rest come from a board, or are the game's usual ones.
#[derive(Clone, Copy, Debug)]
pub struct PartialRules {
    variant: Variant,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    specials: Option<Specials>,
    win_length: Option<usize>,
    /// The size that stands in where neither the user nor a board gives one. It is always allowed.
    pub(super) usual_size: Dimensions,
}

impl PartialRules {
    /// A game with the rows, columns, special discs and line that were given.
    pub fn new(
        variant: Variant,
        (rows, cols): (Option<usize>, Option<usize>),
        specials: Option<Specials>,
        win_length: Option<usize>,
    ) -> Self {
        let standard = Rules::standard(variant);
        let usual_size = (standard.rows(), standard.cols());
        Self {
            variant,
            rows,
            cols,
            specials,
            win_length,
            usual_size,
        }
    }

    /// These rules, with the size left open. A line of the usual length follows the size.
    pub(super) fn like(rules: Rules) -> Self {
        let usual = Rules::any_size(rules.variant(), rules.rows(), rules.cols());
        let is_usual = usual.is_ok_and(|usual| usual.win_length() == rules.win_length());
        Self {
            variant: rules.variant(),
            rows: None,
            cols: None,
            specials: Some(rules.specials()),
            win_length: (!is_usual).then_some(rules.win_length()),
            usual_size: (rules.rows(), rules.cols()),
        }
    }

    /// The size of a position that gives none of its own.
    pub(super) fn size(&self) -> Dimensions {
        let (rows, cols) = self.usual_size;
        (self.rows.unwrap_or(rows), self.cols.unwrap_or(cols))
    }

    /// The rules of a game that starts on the empty grid.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        let (rows, cols) = self.size();
        self.adjust(match (rows, cols) == self.usual_size {
            true => Rules::any_size(self.variant, rows, cols)?,
            false => Rules::new(self.variant, rows, cols)?,
        })
    }

    /// The rules for a board of this size. Connect 4 also takes every board that `solve` takes.
    pub(super) fn for_board(&self, (rows, cols): Dimensions) -> Result<Rules> {
        let board = format!("the board has {rows} rows and {cols} columns");
        let (asked_rows, asked_cols) = (self.rows.unwrap_or(rows), self.cols.unwrap_or(cols));
        ensure!(
            (rows, cols) == (asked_rows, asked_cols),
            "{board}, but the grid is set to {asked_rows} by {asked_cols}"
        );
        let is_solvable = Rules::standard(self.variant).is_plain() && Size::new(rows, cols).is_ok();
        let sized = match is_solvable || (rows, cols) == self.usual_size {
            true => Rules::any_size(self.variant, rows, cols),
            false => Rules::new(self.variant, rows, cols),
        };
        let rules = sized.map_err(|cause| anyhow::anyhow!("{board}, but {cause}"))?;
        Ok(self.adjust(rules)?)
    }

    fn adjust(&self, rules: Rules) -> Result<Rules, RulesError> {
        rules
            .with_specials(self.specials.unwrap_or(rules.specials()))?
            .with_win_length(self.win_length.unwrap_or(rules.win_length()))
    }
}
