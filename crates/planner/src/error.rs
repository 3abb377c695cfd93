//! Why input is refused, and why a search can fail.

use std::fmt;

use crate::remedy::{Argument, Remedy};

/// The most cells that the far search may hold. Each takes 2.5 bytes, and up to 8 in a queue.
pub(crate) const WALKED_CELL_LIMIT: usize = 300_000_000;

/// Why a value, an obstacle or a file was refused. Its text is the cause alone, and what would
/// settle it is in [`Invalid::remedies`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    cause: String,
    breaks_limit: bool,
    detail: Option<&'static str>,
    remedies: Vec<Remedy>,
}

impl Invalid {
    /// A refusal with this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            breaks_limit: false,
            detail: None,
            remedies: Vec::new(),
        }
    }

    /// The ways in which the caller can settle the refusal, if the input itself need not change.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// The same refusal, with one more way to settle it. See [`Remedy`].
    pub fn with_remedy(
        mut self,
        arguments: impl Into<Vec<Argument>>,
        condition: impl Into<String>,
    ) -> Self {
        self.remedies.push(Remedy {
            arguments: arguments.into(),
            condition: condition.into(),
        });
        self
    }

    /// Whether the input was well formed, but past a limit.
    pub fn breaks_limit(&self) -> bool {
        self.breaks_limit
    }

    pub(crate) fn limit(cause: impl Into<String>) -> Self {
        Self {
            breaks_limit: true,
            ..Self::new(cause)
        }
    }

    /// The same refusal with its most exact cause. The menu's fixed text covers several causes.
    pub fn detailed(mut self) -> Self {
        self.cause = self.detail.take().map_or(self.cause, str::to_owned);
        self
    }

    pub(crate) fn with_detail(mut self, detail: &'static str) -> Self {
        self.detail = Some(detail);
        self
    }

    /// The same refusal, with the place of the fault in front.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.cause = format!("{place}: {}", self.cause);
        self
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for Invalid {}

/// Why a query has no answer. It says nothing of whether there is a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchError {
    /// The query is out of range, as when a cell is past [`Cell::LIMIT`](crate::Cell::LIMIT).
    Invalid(Invalid),
    /// The caller's flag was set.
    Cancelled,
    /// Too much quicksand, or too much of kinds without shapes, decides the answer.
    TooManyCells,
    /// The world is endless, and this needs a grid or [`Travel::within`](crate::Travel::within).
    NeedsBox(&'static str),
}

impl From<Invalid> for SearchError {
    fn from(refusal: Invalid) -> Self {
        Self::Invalid(refusal)
    }
}

impl fmt::Display for SearchError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(refusal) => refusal.fmt(out),
            Self::Cancelled => out.write_str("the search was cancelled"),
            Self::TooManyCells => write!(
                out,
                "the search needs more than {} cells of quicksand or the like, which is over its limit",
                grouped(WALKED_CELL_LIMIT as u64)
            ),
            Self::NeedsBox(purpose) => {
                write!(out, "in an endless world, a box is needed for {purpose}")
            }
        }
    }
}

impl std::error::Error for SearchError {}

/// Refuses a count that is past its limit, with a cause such as `a grid has at most 1,000 cells`.
#[inline]
pub(crate) fn at_most(
    count: u64,
    limit: u64,
    subject: impl fmt::Display,
    unit: &str,
) -> Result<(), Invalid> {
    if count <= limit {
        return Ok(());
    }
    let cause = format!("{subject} at most {} {unit}", grouped(limit));
    Err(Invalid::limit(cause.trim_end()))
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Text from a file, cut to a length that suits a message.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The same, in quotes.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text))
}
