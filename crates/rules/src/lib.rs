//! The rules and the save format of LineUp and Connect 4.
