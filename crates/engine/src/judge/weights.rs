//! The weights of the features, as `examples/fit` wrote them: for the player to move, and for
//! the opponent. `features::NAMES` says what each one counts.

use super::features::Features;

/// For a line of four without special discs.
pub const PLAIN: Features = [
    [
        155, 51, 146, -54, 50, 0, 94, 10, 156, 870, 454, 316, 104, 0, 0, 0, 0, 0, 0, 115, 214,
    ],
    [
        -150, -74, -145, 58, -60, 0, -46, 40, -107, -861, -473, -266, -112, 0, 0, 0, 0, 0, 0, 0, 0,
    ],
];

/// For a line of four with special discs.
pub const SPECIAL: Features = [
    [
        128, 130, 64, -83, 1, 0, 21, 39, 265, 310, 193, 130, 207, 1447, 896, 917, 538, 1145, 682,
        59, 57,
    ],
    [
        -124, -181, -45, 85, -7, 0, 81, -30, -234, -207, -135, -227, -203, -1457, -820, -822, -525,
        -1185, -659, -30, 0,
    ],
];

/// For longer lines.
pub const LONG: Features = [
    [
        6, 135, 169, 49, 12, -4, 57, 39, 50, 368, 211, 138, 168, 884, 610, 784, 542, 871, 620, 104,
        -84,
    ],
    [
        -3, -87, -141, -33, -16, -10, -17, -12, -47, -356, -240, -124, -161, -867, -622, -734,
        -533, -876, -624, -115, 0,
    ],
];
