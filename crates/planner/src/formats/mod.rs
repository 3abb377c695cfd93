//! Grid files: Moving AI maps, pictures in text, tables, NumPy arrays, images, ROS occupancy maps,
//! and the files of Tiled and LDtk.
//!
//! Every reader either knows what a file means, or refuses it with the cause and with the remedies
//! that would settle it.

mod characters;
mod grid_file;
mod image;
mod layers;
mod ldtk;
mod legend;
mod lines;
mod lookup;
mod moving_ai;
mod npy;
mod numbers;
mod options;
mod picture;
mod ros;
mod table;
mod tiled;

pub use self::grid_file::GridFile;
pub use self::legend::Legend;
pub use self::options::ReadOptions;
pub use self::ros::RosMap;
