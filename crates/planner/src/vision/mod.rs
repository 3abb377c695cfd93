//! What can be seen from a cell, decided in integers.
//!
//! A cell is seen if the line between the two centres is clear. The line is blocked by the inside
//! of an opaque cell other than its ends, and by a point where two opaque cells touch corner to
//! corner. Grazing one corner does not block it.

mod line_of_sight;
mod shadow_casting;
mod view;

pub(crate) use line_of_sight::crossings;
pub(crate) use shadow_casting::cast;
pub use view::View;
