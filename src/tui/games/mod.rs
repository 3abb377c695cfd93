//! LineUp and Connect 4 on the full screen.

mod animation;
mod board;
mod coach;
mod graph;
mod help;
mod picture;
mod play;
mod questions;
mod review;
mod setup;
mod side;
mod sprite;
mod view;

pub use self::sprite::Sprites;
use super::context::Context;
use super::screen::Screen;
use crate::launch::Launch;

/// The game, or its set-up screen if that is not settled.
pub fn open(context: &Context, mut launch: Launch) -> Box<dyn Screen> {
    match launch.controller.take() {
        Some(controller) => Box::new(play::PlayScreen::new(context, controller, &launch)),
        None => Box::new(setup::SetupScreen::new(context, launch)),
    }
}
