//! Netpbm images: PBM, PGM and PPM, each as text or as bytes.

use super::bitmap::{Bitmap, cut_short, scaled, undecodable};
use crate::Invalid;

/// Decodes what follows the `P` and the digit, which is `kind`.
pub(super) fn decode(kind: u8, bytes: &[u8]) -> Result<Bitmap, Invalid> {
    let mut text = Tokens(bytes);
    let (width, height) = (text.number(9)? as usize, text.number(9)? as usize);
    let mut bitmap = Bitmap::new(width, height, if b"36".contains(&kind) { 3 } else { 1 })?;
    let most = if b"14".contains(&kind) {
        1
    } else {
        text.number(9)?
    };
    if !(1..=u16::MAX.into()).contains(&most) {
        return Err(undecodable("its greatest value must be from 1 to 65535"));
    }
    let count = bitmap.sample_count();
    let shades: Vec<u8> = (0..=most).map(|sample| scaled(sample, most)).collect();
    let shade = |sample: u32| {
        let shade = shades.get(sample as usize).copied();
        shade.ok_or_else(|| undecodable("a pixel is above the greatest value"))
    };
    // One byte ends the header. An editor on Windows makes it two, which the length then shows.
    let data = |length: usize| {
        let start = if text.0.starts_with(b"\r\n") && text.0.len() == length + 2 {
            2
        } else {
            1
        };
        text.0.get(start..start + length).ok_or_else(cut_short)
    };
    // In a PBM, 1 is black.
    let samples: Result<Vec<u8>, Invalid> = match kind {
        b'4' => {
            let rows = data(width.div_ceil(8) * height)?.chunks(width.div_ceil(8));
            let bits = rows.flat_map(|row| (0..width).map(|x| !row[x / 8] >> (7 - x % 8) & 1));
            bits.map(|bit| shade(bit.into())).collect()
        }
        b'5' | b'6' if most > 255 => {
            let pairs = data(2 * count)?.as_chunks().0.iter();
            pairs
                .map(|&pair| shade(u16::from_be_bytes(pair).into()))
                .collect()
        }
        b'5' | b'6' => data(count)?
            .iter()
            .map(|&byte| shade(byte.into()))
            .collect(),
        b'1' => (0..count).map(|_| shade(text.number(1)? ^ 1)).collect(),
        _ => (0..count).map(|_| shade(text.number(9)?)).collect(),
    };
    bitmap.samples = samples?;
    Ok(bitmap)
}

/// Numbers in text, with spaces and comments between them.
struct Tokens<'a>(&'a [u8]);

impl Tokens<'_> {
    fn number(&mut self, most_digits: usize) -> Result<u32, Invalid> {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            let end = self.0.iter().position(|byte| b"\r\n".contains(byte));
            self.0 = self.0[end.unwrap_or(self.0.len())..].trim_ascii_start();
        }
        let length = self
            .0
            .iter()
            .take(most_digits)
            .take_while(|byte| byte.is_ascii_digit());
        let (digits, rest) = self.0.split_at(length.count());
        self.0 = rest;
        match (digits, rest.first()) {
            ([], None) => Err(cut_short()),
            ([], _) => Err(undecodable("it has something other than a number")),
            (_, Some(b'0'..=b'9')) if most_digits > 1 => Err(undecodable("a number is too large")),
            _ => Ok((digits.iter()).fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'))),
        }
    }
}
