//! The worlds in `gridwright history`.

use anyhow::Result;
use gridwright_app::history::when;
use gridwright_app::history::worlds::{KeptWorld, WorldListing, Worlds};
use gridwright_store::documents;

use crate::cli::prompts;
use crate::cli::prompts::console::Console;
use crate::options::DisplayOptions;
use crate::output::{note, say};
use crate::tui;

/// Prints the latest `shown` worlds as a table, if there are any.
pub fn print_table(listing: &WorldListing, shown: usize) -> Result<()> {
    if listing.worlds.is_empty() {
        return Ok(());
    }
    say(format_args!(
        "\n{:>4}  {:16}  Safepath world",
        "No.", "Date"
    ))?;
    for (world, number) in listing.worlds.iter().zip(1..).take(shown) {
        let name = format!("w{number}");
        let (date, title) = (when(world.changed), world.title());
        let state = if world.unsaved { ", not saved" } else { "" };
        say(format_args!("{name:>4}  {date:16}  {title}{state}"))?;
    }
    match listing.worlds.len().saturating_sub(shown) {
        0 => Ok(()),
        more => say(format_args!("... and {more} more, which --all lists.")),
    }
}

/// Goes on with a world, in the editor or in the menu.
pub fn resume(
    history: &Worlds,
    world: &KeptWorld,
    on_full_screen: bool,
    display: DisplayOptions,
) -> Result<()> {
    let opening = documents::resume(history, &world.id)?;
    if on_full_screen {
        return tui::map(display, opening);
    }
    for warning in &opening.warnings {
        note(format_args!("warning: {warning}."));
    }
    prompts::safepath::run(&mut Console::open()?, &opening)
}

/// A world's number changes as others are edited, so a person is shown what it means first.
pub fn delete(
    history: &Worlds,
    console: &mut Option<Console>,
    mut worlds: Vec<&KeptWorld>,
) -> Result<()> {
    worlds.sort_by_key(|world| &world.id);
    worlds.dedup_by_key(|world| &world.id);
    for world in worlds {
        let name = format!("the world of {} ({})", when(world.changed), world.title());
        if let Some(console) = console
            && !console.confirm(format_args!("Delete {name}? (y/n)"), None)?
        {
            continue;
        }
        history.delete(&world.id)?;
        say(format_args!("Deleted {name}."))?;
    }
    Ok(())
}
