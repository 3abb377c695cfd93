//! Every search against a slow, obvious one, on seeded random worlds.

mod any_angle;
mod bodies;
mod far;
mod grids;
mod huge;
mod level_oracle;
mod levels;
mod oracle;
mod worlds;
