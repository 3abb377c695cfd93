//! The worlds in `gridwright history`.

use anyhow::Result;
use gridwright_store::scenes::{KeptWorld, Listing, Scenes};

use crate::cli::prompts;
use crate::cli::prompts::console::Console;
use crate::looks::Looks;
use crate::output::{note, say};
use crate::tui;

/// Prints the latest `shown` worlds as a table, if there are any.
pub fn print_table(listing: &Listing, shown: usize) -> Result<()> {
    if listing.worlds.is_empty() {
        return Ok(());
    }
    say(format_args!(
        "\n{:>4}  {:16}  Safepath world",
        "No.", "Date"
    ))?;
    for (name, world) in listing.numbered().take(shown) {
        let (date, title) = (world.when(), world.title());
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
    scenes: &Scenes,
    world: &KeptWorld,
    on_full_screen: bool,
    looks: Looks,
) -> Result<()> {
    let opening = scenes.open(&world.id)?;
    if on_full_screen {
        return tui::map(looks, opening);
    }
    for warning in &opening.warnings {
        note(format_args!("warning: {warning}."));
    }
    prompts::safepath::run(&mut Console::open()?, &opening)
}

/// A world's number changes as others are edited, so a person is shown what it means first.
pub fn delete(
    scenes: &Scenes,
    console: &mut Option<Console>,
    mut worlds: Vec<&KeptWorld>,
) -> Result<()> {
    worlds.sort_by_key(|world| &world.id);
    worlds.dedup_by_key(|world| &world.id);
    for world in worlds {
        let name = format!("the world of {} ({})", world.when(), world.title());
        if let Some(console) = console
            && !console.confirm(format_args!("Delete {name}? (y/n)"), None)?
        {
            continue;
        }
        scenes.delete(&world.id)?;
        say(format_args!("Deleted {name}."))?;
    }
    Ok(())
}
