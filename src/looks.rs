//! The flags that change how both front ends look.

use clap::Args;

/// How to draw.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Looks {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Show each play at once, without pauses or animation
    #[arg(long)]
    pub no_animation: bool,
}
