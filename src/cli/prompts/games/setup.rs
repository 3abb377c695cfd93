//! The questions before a game.

use anyhow::{Result, anyhow};
use gridwright_app::games::Controller;
use gridwright_app::games::words;
use gridwright_app::study::{Entry, LevelChoice};
use gridwright_app::text::{printable, sentence};
use gridwright_rules::{Computer, Level, Player, Rules, Variant};
use gridwright_store::history::History;

use super::dialogs::unless_refused;
use crate::cli::prompts::console::{Choice, Console};
use crate::launch::Launch;
use crate::output::say;

/// The list of games to continue shows this many. `gridwright history` has the rest.
const GAMES_TO_CONTINUE: usize = 9;

/// What the players chose to do.
pub enum Start {
    Play(Box<Controller>),
    /// Testing mode, with its list of plays.
    Test(String),
}

#[derive(Clone, Copy)]
enum Opening {
    New,
    Load,
    Test,
    Continue,
}

/// Asks whether to start a game, load one or test, and then for what that needs.
pub fn start(console: &mut Console, launch: &mut Launch) -> Result<Start> {
    let variant = launch.variant;
    let history = launch.keeper.history();
    let mut unfinished = history.map(|h| h.list().games).unwrap_or_default();
    unfinished.retain(|entry| entry.variant == variant && entry.is_unfinished());
    unfinished.truncate(GAMES_TO_CONTINUE);
    let openings = [
        Choice::new("new", "start a new game", Opening::New),
        Choice::new("load", "go on with a saved game", Opening::Load),
        Choice::new("test", "testing mode: make a list of plays", Opening::Test),
        Choice::new(
            "continue",
            "go on with an unfinished game",
            Opening::Continue,
        ),
    ];
    let openings = &openings[..openings.len() - usize::from(unfinished.is_empty())];
    loop {
        match console.choose(format_args!("Welcome to {variant}."), openings)? {
            Opening::New => {
                let computer = computer(console, launch)?;
                let controller = Controller::new(rules(console, variant)?, computer);
                return Ok(Start::Play(Box::new(controller)));
            }
            Opening::Load => {
                if let Some(controller) = load(console, launch)? {
                    return Ok(Start::Play(Box::new(controller)));
                }
            }
            Opening::Continue => {
                if let Some(controller) = resume(console, launch, &unfinished)? {
                    return Ok(Start::Play(Box::new(controller)));
                }
            }
            Opening::Test => {
                let list = console.ask("Enter the plays, with commas between them:")?;
                return Ok(Start::Test(list));
            }
        }
    }
}

fn load(console: &mut Console, launch: &mut Launch) -> Result<Option<Controller>> {
    while let Some(file) = console.ask_for_file("File to load (Enter goes back):")? {
        match launch.keeper.open(&file, launch.variant) {
            Ok(controller) => return Ok(Some(controller)),
            Err(error) => say(printable(sentence(error)))?,
        }
    }
    Ok(None)
}

fn resume(
    console: &mut Console,
    launch: &mut Launch,
    games: &[Entry],
) -> Result<Option<Controller>> {
    for (entry, number) in games.iter().zip(1_usize..) {
        say(format_args!(
            "  {number}) {}  {}",
            entry.when(),
            entry.title()
        ))?;
    }
    let entry = console.ask_until(format_args!("Choose 1 to {} [1]:", games.len()), |answer| {
        let number = if answer.is_empty() {
            Ok(1)
        } else {
            answer.parse::<usize>()
        };
        let chosen = number
            .ok()
            .and_then(|number| games.get(number.checked_sub(1)?));
        chosen.ok_or_else(|| format!("'{answer:.40}' is not one of the choices."))
    })?;
    unless_refused(launch.keeper.resume(&entry.id))
}

fn computer(console: &mut Console, launch: &mut Launch) -> Result<Option<Computer>> {
    let modes = [
        Choice::new("hvh", "human against human", false),
        Choice::new("hvc", "human against computer", true),
    ];
    if !console.choose("Who plays?", &modes)? {
        return Ok(None);
    }
    let choice = |&level: &Level| Choice::new(level.name(), words::level(level), level.into());
    let levels: Vec<Choice<LevelChoice>> = Level::ALL.iter().map(choice).collect();
    let title =
        "How well should the computer play? You may also type level 1 to level 12, or auto.";
    launch.level = console.choose_or(title, &levels, |typed| {
        (typed.starts_with("level") || typed == "auto").then(|| typed.parse().map_err(sentence))
    })?;
    let level = History::of_user().level(launch.level, launch.variant);
    let sides = [
        Choice::new("human", "you are Player 1", Player::Two),
        Choice::new("computer", "you are Player 2", Player::One),
    ];
    let side = console.choose("Who starts?", &sides)?;
    Ok(Some(Computer::new(side, level, launch.seed)))
}

fn rules(console: &mut Console, variant: Variant) -> Result<Rules> {
    let mut rules = size(console, Rules::standard(variant))?;
    if !rules.is_adjustable() {
        return Ok(rules);
    }
    if let Some(warning) = words::awkward_line(rules) {
        say(sentence(warning))?;
        say("You may choose a shorter one.")?;
        rules = line(console, rules)?;
    }
    if console.confirm(
        "Change the special discs or the line? (y/n) [n]",
        Some(false),
    )? {
        let question = "Special discs: none, or some of boring, magnetic, exploding [all]:";
        rules = change(console, question, rules, |answer| {
            Ok(rules.with_specials(answer.parse()?)?)
        })?;
        rules = line(console, rules)?;
        if let Some(warning) = words::awkward_line(rules) {
            say(sentence(warning))?;
        }
    }
    Ok(rules)
}

/// Asks the size of the grid. Enter keeps that of `usual`.
pub fn size(console: &mut Console, usual: Rules) -> Result<Rules> {
    let (rows, cols) = (usual.rows(), usual.cols());
    let question = format!("Size of the grid, as rows x columns [{rows}x{cols}]:");
    change(console, &question, usual, |answer| {
        let answer = answer.to_lowercase().replace("by", "x");
        let sides = answer.split(['x', '×', '*', ',', ' ']);
        let sides: Vec<&str> = sides.filter(|side| !side.is_empty()).collect();
        let [rows, cols] = sides[..] else {
            return Err(anyhow!("give the rows and the columns, such as 7x8"));
        };
        Ok(Rules::new(usual.variant(), number(rows)?, number(cols)?)?)
    })
}

fn line(console: &mut Console, rules: Rules) -> Result<Rules> {
    let (most, now) = (rules.cols(), rules.win_length());
    let question = format!("Discs in a winning line, 4 to {most} [{now}]:");
    change(console, &question, rules, |answer| {
        Ok(rules.with_win_length(number(answer)?)?)
    })
}

/// Asks for a change to the rules. Enter leaves them as they are.
fn change(
    console: &mut Console,
    question: &str,
    rules: Rules,
    read: impl Fn(&str) -> Result<Rules>,
) -> Result<Rules> {
    console.ask_until(question, |answer| match answer {
        "" => Ok(rules),
        _ => read(answer).map_err(sentence),
    })
}

fn number(text: &str) -> Result<usize> {
    text.parse()
        .map_err(|_| anyhow!("'{text:.40}' is not a whole number from 4 to 64"))
}
