//! A list of plays, as testing mode and `best` take it.

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::games::{Controller, Played};
use gridwright_rules::Play;

use crate::output::note;

/// Makes the plays of a list such as `O4,O5,B4`, and hands each to `each` with its number.
///
/// A malformed or illegal play is bad input. Plays after the end are ignored with a warning.
pub fn replay(
    controller: &mut Controller,
    list: &str,
    mut each: impl FnMut(usize, &Played),
) -> Result<()> {
    let mut texts = split(list).zip(1_usize..);
    while controller.position().next_player().is_some()
        && let Some((text, number)) = texts.next()
    {
        let made = |play: Play| Ok(controller.play(play)?);
        let played: Result<Played> = text.parse().map_err(Into::into).and_then(made);
        let refuse = |cause| bad_input(format_args!("play {number} ({text:.40}): {cause}"));
        each(number, &played.map_err(refuse)?);
    }
    if let Some((text, number)) = texts.next() {
        note(format_args!(
            "warning: the game is over, so play {number} ({text:.40}) and any after it are ignored"
        ));
    }
    Ok(())
}

/// The text of each play. A line break parts plays as a comma does.
fn split(list: &str) -> impl Iterator<Item = &str> {
    let lines = list.trim_start_matches('\u{feff}').lines().map(str::trim);
    lines.flat_map(|line| line.split_terminator(',').map(str::trim))
}
