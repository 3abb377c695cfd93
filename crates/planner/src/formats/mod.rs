//! Grid files: Moving AI maps, pictures in text, tables, images and ROS occupancy maps.
//!
//! Every reader either knows what a file means, or refuses it with the cause and with the remedies
//! that would settle it.

mod characters;
mod grid_file;
mod image;
mod legend;
mod lines;
mod lookup;
mod moving_ai;
mod numbers;
mod options;
mod picture;
mod ros;
mod table;

pub use self::grid_file::GridFile;
pub use self::legend::Legend;
pub use self::options::ReadOptions;
pub use self::ros::RosMap;
