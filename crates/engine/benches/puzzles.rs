//! How long puzzles take to make, and what they turn on.
//!
//! `cargo bench -p gridwright-engine --bench puzzles -- connect4|lineup COUNT REQUEST...`
//!
//! A request is `any`, `defend`, a theme, the length of a win, or a rating from 100 up.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use gridwright_engine::{Effort, Engine, PuzzleKind, PuzzleRequest, Theme};
use gridwright_rules::{Player, Rules, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|w| w != "--bench")
        .collect();
    let [game, count, requests @ ..] = &words[..] else {
        println!("arguments: connect4|lineup COUNT REQUEST...");
        return Ok(());
    };
    let variant = Variant::ALL.iter().find(|variant| variant.id() == game);
    let rules = Rules::standard(*variant.ok_or("no such game")?);
    for name in requests {
        let request = match name.as_str() {
            "any" => PuzzleRequest::ANY,
            "defend" => PuzzleRequest::ANY.kind(PuzzleKind::Defend),
            theme if theme.starts_with(char::is_alphabetic) => {
                PuzzleRequest::ANY.theme(Some(theme.parse()?))
            }
            number => match number.parse()? {
                rating @ 100.. => PuzzleRequest::ANY.rating(rating),
                plays => PuzzleRequest::ANY.wins_in(plays.try_into()?),
            },
        };
        let mut engine = Engine::new(Effort::default());
        let (mut times, mut ratings, mut themes) = (Vec::new(), Vec::new(), BTreeMap::new());
        let (mut discs, mut special) = (Vec::new(), 0);
        for seed in 0..count.parse()? {
            let start = Instant::now();
            let puzzle = engine.puzzle(rules, request, seed, &AtomicBool::new(false))?;
            times.push(start.elapsed());
            ratings.push(puzzle.rating);
            let grid = puzzle.game.position().grid();
            discs.push(grid.count(Player::One) + grid.count(Player::Two));
            let is_special = |theme: &Theme| matches!(theme, Theme::SpecialDisc(_));
            special += usize::from(puzzle.themes.iter().any(is_special));
            let names = puzzle.themes.iter().map(ToString::to_string);
            for theme in names.chain([puzzle.kind.to_string()]) {
                *themes.entry(theme).or_insert(0) += 1;
            }
        }
        times.sort();
        ratings.sort();
        discs.sort();
        let (middle, last) = (times.len() / 2, times.len() - 1);
        println!(
            "{name}: median {:.0?}, slowest {:.0?}; rated {} to {}; {} to {} discs, median {}; \
             {special} need a special disc; {themes:?}",
            times[middle],
            times[last],
            ratings[0],
            ratings[last],
            discs[0],
            discs[last],
            discs[middle]
        );
    }
    Ok(())
}
