//! The weights of the features, as `examples/fit` wrote them: for the player to move, and for
//! the opponent. `features::NAMES` says what each one counts.

use super::features::Features;

/// For a line of four without special discs.
pub const PLAIN: Features = [
    [
        153, 37, 146, -38, 36, 0, 83, 7, 159, 862, 401, 116, 86, 0, 0, 0, 0, 0, 0, 102, 162,
    ],
    [
        -146, -52, -146, 44, -48, 0, -41, 46, -96, -856, -435, -85, -99, 0, 0, 0, 0, 0, 0, 0, 0,
    ],
];

/// For a line of four with special discs.
pub const SPECIAL: Features = [
    [
        112, 55, 104, -71, -7, 0, 11, 36, 344, 376, 279, -15, 167, 1681, 999, 1042, 537, 1278, 761,
        24, 122,
    ],
    [
        -108, -116, -90, 74, 0, -10, 89, -24, -286, -296, -243, -58, -175, -1652, -961, -961, -545,
        -1338, -748, -10, 0,
    ],
];

/// For longer lines.
pub const LONG: Features = [
    [
        4, 61, 166, 45, 11, -4, 79, 34, 44, 381, 267, 186, 152, 886, 606, 717, 545, 854, 624, 127,
        -116,
    ],
    [
        -1, -31, -143, -30, -13, 13, -51, 9, -39, -357, -282, -114, -143, -880, -613, -667, -535,
        -865, -632, -153, 0,
    ],
];
