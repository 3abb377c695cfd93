//! The progress of long searches, in a form that can be stored.
//!
//! The text starts with `gridwright checkpoint 1`. Each other line is one position: its size, the
//! two players' bitboards in hexadecimal with the mover's first, the least and the greatest score
//! that it can have, and the nodes that the proof took.

use std::fmt;
use std::str::FromStr;

use crate::Size;
use crate::board::Layout;
use crate::bounds::Bounds;
use crate::search::{Boards, CachedProof, ProofCache};

const TITLE: &str = "gridwright checkpoint";
const VERSION: u32 = 1;

/// The largest proofs of some searches, on grids of any size. A solver believes them, and so need
/// not make them again.
///
/// ```
/// use gridwright_solver::{Checkpoint, Limits, Options, Position, Size, Solver};
///
/// let size = Size::new(8, 8)?;
/// let solver = Solver::new(size, Options::default())?;
/// let _ = solver.solve_weak(&Position::empty(size), Limits::NONE.nodes(100_000));
/// let mut checkpoint = Checkpoint::default();
/// solver.save_to(&mut checkpoint);
/// let text = checkpoint.to_string();
///
/// // Another process can go on from there.
/// Solver::new(size, Options::default())?.resume_from(&text.parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint(Vec<(Size, Boards, CachedProof)>);

/// Why a text is no [`Checkpoint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The title is missing.
    #[error("it is not a checkpoint, which starts with '{TITLE} {VERSION}'")]
    NotACheckpoint,
    /// A later release wrote it.
    #[error("it is a checkpoint of version {0}, and this release reads only version {VERSION}")]
    Version(u32),
    /// The line of this number is damaged.
    #[error("line {0} is not a position with the bounds of its score")]
    Line(usize),
}

impl Checkpoint {
    /// Replaces the proofs for one size.
    pub(crate) fn update(&mut self, size: Size, proof_cache: &ProofCache) {
        let mut entries = proof_cache.entries();
        entries.sort_unstable_by_key(|&(boards, _)| boards);
        self.0.retain(|&(other, ..)| other != size);
        (self.0).extend(entries.into_iter().map(|(key, entry)| (size, key, entry)));
    }

    /// Adds the proofs for one size to a proof cache.
    pub(crate) fn restore(&self, size: Size, proof_cache: &ProofCache) {
        for &(_, key @ [mine, theirs], entry) in self.0.iter().filter(|proof| proof.0 == size) {
            let empty = size.cells() as i32 - (mine | theirs).count_ones() as i32;
            proof_cache.add(key, empty, entry);
        }
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE} {VERSION}")?;
        for &(size, [mine, theirs], CachedProof { bounds, nodes }) in &self.0 {
            let (rows, cols, Bounds { lower, upper }) = (size.rows(), size.cols(), bounds);
            writeln!(
                f,
                "{rows}x{cols} {mine:x} {theirs:x} {lower} {upper} {nodes}"
            )?;
        }
        Ok(())
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        let mut lines = (1..).zip(text.lines().map(str::trim));
        let title = lines.find(|(_, line)| !line.is_empty());
        match title.and_then(|(_, line)| line.strip_prefix(TITLE)?.trim().parse().ok()) {
            Some(VERSION) => {}
            Some(version) => return Err(CheckpointError::Version(version)),
            None => return Err(CheckpointError::NotACheckpoint),
        }
        let proofs = lines.filter(|(_, line)| !line.is_empty());
        let proofs = proofs.map(|(number, line)| proof(line).ok_or(CheckpointError::Line(number)));
        proofs.collect::<Result<_, _>>().map(Self)
    }
}

fn proof(line: &str) -> Option<(Size, Boards, CachedProof)> {
    let [size, mine, theirs, lower, upper, nodes] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (rows, cols) = size.split_once('x')?;
    let size = Size::new(rows.parse().ok()?, cols.parse().ok()?).ok()?;
    let [mine, theirs] = [mine, theirs].map(|board| u128::from_str_radix(board, 16).ok());
    let (mine, theirs, layout) = (mine?, theirs?, Layout::<u128>::new(size));
    let bounds = Bounds {
        lower: lower.parse().ok()?,
        upper: upper.parse().ok()?,
    };
    let discs = mine | theirs;
    let is_position = mine & theirs == 0 && discs & (!layout.cells | layout.surface(discs)) == 0;
    let has_score = bounds.lower <= bounds.upper && bounds.and(Bounds::UNKNOWN) == bounds;
    let nodes = nodes.parse().ok()?;
    (is_position && has_score).then_some((size, [mine, theirs], CachedProof { bounds, nodes }))
}
