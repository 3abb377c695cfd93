//! The few characters that the scale of a heat map needs, five pixels by seven.

pub(super) const WIDTH: u32 = 5;
pub(super) const HEIGHT: u32 = 7;

/// The rows of a character, from the top. The highest of a row's five bits is its left pixel.
fn rows(character: char) -> [u8; HEIGHT as usize] {
    match character {
        '0' => [14, 17, 17, 17, 17, 17, 14],
        '1' => [4, 12, 4, 4, 4, 4, 14],
        '2' => [14, 17, 1, 2, 4, 8, 31],
        '3' => [14, 17, 1, 6, 1, 17, 14],
        '4' => [2, 6, 10, 18, 31, 2, 2],
        '5' => [31, 16, 30, 1, 1, 17, 14],
        '6' => [6, 8, 16, 30, 17, 17, 14],
        '7' => [31, 1, 2, 4, 4, 8, 8],
        '8' => [14, 17, 17, 14, 17, 17, 14],
        '9' => [14, 17, 17, 15, 1, 2, 12],
        '.' => [0, 0, 0, 0, 0, 12, 12],
        '-' => [0, 0, 0, 14, 0, 0, 0],
        'a' => [0, 0, 14, 1, 15, 17, 15],
        'b' => [16, 16, 30, 17, 17, 17, 30],
        'c' => [0, 0, 15, 16, 16, 16, 15],
        'd' => [1, 1, 15, 17, 17, 17, 15],
        'e' => [0, 0, 14, 17, 31, 16, 15],
        'h' => [16, 16, 30, 17, 17, 17, 17],
        'k' => [16, 16, 18, 20, 24, 20, 18],
        'l' => [12, 4, 4, 4, 4, 4, 14],
        'm' => [0, 0, 26, 21, 21, 21, 21],
        'n' => [0, 0, 30, 17, 17, 17, 17],
        'o' => [0, 0, 14, 17, 17, 17, 14],
        'r' => [0, 0, 22, 24, 16, 16, 16],
        's' => [0, 0, 15, 16, 14, 1, 30],
        't' => [8, 8, 30, 8, 8, 9, 6],
        _ => [0; HEIGHT as usize],
    }
}

/// The X and Y of each pixel of a text that has ink.
pub(super) fn pixels(text: &str) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip(text.chars()).flat_map(|(place, character)| {
        (0..).zip(rows(character)).flat_map(move |(y, row)| {
            let inked = (0..WIDTH).filter(move |x| row >> (WIDTH - 1 - x) & 1 == 1);
            inked.map(move |x| (place * (WIDTH + 1) + x, y))
        })
    })
}
