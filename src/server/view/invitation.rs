//! The link that the host sends to a friend.

use qrcode::{Color, EcLevel, QrCode};
use serde::Serialize;

/// The link, who can open it, and its QR code.
#[derive(Serialize)]
pub struct Invitation {
    link: String,
    note: &'static str,
    qr: Qr,
}

/// A QR code as an SVG path, on a square of `size` units.
#[derive(Default, Serialize)]
struct Qr {
    size: usize,
    path: String,
}

impl Invitation {
    pub fn new(link: String, note: &'static str) -> Self {
        // A link too long for a code is still shown as text.
        let code = QrCode::with_error_correction_level(&link, EcLevel::L);
        let qr = code.map_or_else(|_| Qr::default(), |code| Qr::new(&code));
        Self { link, note, qr }
    }
}

impl Qr {
    fn new(code: &QrCode) -> Self {
        let size = code.width();
        let modules = code.to_colors().into_iter().enumerate();
        let dark = modules.filter(|&(_, colour)| colour == Color::Dark);
        let square = |(index, _)| format!("M{} {}h1v1h-1z", index % size, index / size);
        let path = dark.map(square).collect();
        Self { size, path }
    }
}
