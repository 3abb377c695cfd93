//! The weights of the features, as `examples/fit` wrote them: for the player to move, and for
//! the opponent. `features::NAMES` says what each one counts.

use super::features::Features;

/// For a line of four without special discs.
pub const PLAIN: Features = [
    [
        135, 12, 147, -18, 24, 0, 85, 8, 198, 864, 376, 91, 86, 0, 0, 0, 0, 0, 0, 92, 391,
    ],
    [
        -159, -75, -139, 62, -52, 0, -28, 45, -94, -832, -437, -112, -96, 0, 0, 0, 0, 0, 0, 0, 0,
    ],
];

/// For a line of four with special discs.
pub const SPECIAL: Features = [
    [
        111, 144, 98, -78, 14, 0, 5, 45, 282, 357, 248, -92, 178, 1678, 986, 1054, 526, 1282, 745,
        26, 282,
    ],
    [
        -113, -49, -84, 74, 17, -10, 88, -26, -347, -290, -250, -126, -164, -1648, -972, -942,
        -554, -1330, -754, -7, 0,
    ],
];

/// For longer lines.
pub const LONG: Features = [
    [
        4, 88, 173, 50, 18, -4, 98, 48, 18, 390, 267, 166, 147, 885, 609, 715, 550, 850, 623, 125,
        -59,
    ],
    [
        0, -15, -136, -25, -6, 9, -37, 20, -60, -347, -278, -130, -148, -880, -611, -666, -530,
        -867, -632, -154, 0,
    ],
];
