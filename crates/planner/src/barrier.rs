//! Which obstacles are the reason that there is no path.

use std::sync::atomic::AtomicBool;

use crate::{Answer, Cell, Planner, SearchError, World};

impl World {
    /// The indexes of some obstacles that leave no path by themselves, and of which none can be
    /// spared. It is `None` if there is a path, and empty if the grid alone leaves none.
    ///
    /// Each one that it names takes a few searches, which stop when `cancelled` is set.
    pub fn barrier(
        &self,
        from: Cell,
        to: Cell,
        cancelled: &AtomicBool,
    ) -> Result<Option<Vec<usize>>, SearchError> {
        let blockers: Vec<usize> = (0..self.obstacles().len())
            .filter(|&index| self.obstacles()[index].blocks())
            .collect();
        let is_cut = |needed: &[usize], first: usize| -> Result<bool, SearchError> {
            let world = self.with_only(needed.iter().chain(&blockers[..first]).copied());
            Ok(!matches!(
                Planner::new(&world).path_unless(from, to, cancelled)?,
                Answer::Found(_)
            ))
        };
        let (mut needed, mut enough) = (Vec::new(), blockers.len());
        if !is_cut(&needed, enough)? {
            return Ok(None);
        }
        while !is_cut(&needed, 0)? {
            // The last of the fewest first blockers that complete the cut cannot be spared.
            let mut too_few = 0;
            while enough - too_few > 1 {
                let middle = too_few.midpoint(enough);
                *(if is_cut(&needed, middle)? {
                    &mut enough
                } else {
                    &mut too_few
                }) = middle;
            }
            enough -= 1;
            needed.insert(0, blockers[enough]);
        }
        Ok(Some(needed))
    }
}
