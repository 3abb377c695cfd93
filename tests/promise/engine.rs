//! Uses each public item of `gridwright_engine`.
//! Written by `.ci/record_promise.py`.

use gridwright_engine::{
    Choice, Effort, Elo, Engine, Hint, Match, PlayReview, Review, Tally, Value,
};

mod Choice_ {
    use super::*;
    fn parts(this: Choice) {
        match this {
            Choice {
                play,
                value,
                depth,
                nodes,
                line,
                ..
            } => {
                let _: gridwright_rules::Play = play;
                let _: Value = value;
                let _: u32 = depth;
                let _: u64 = nodes;
                let _: Vec<gridwright_rules::Play> = line;
            }
        }
    }
    fn traits(
        this: Choice,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Effort_ {
    use super::*;
    fn parts(this: Effort) {
        match this {
            Effort { time, threads, .. } => {
                let _: std::time::Duration = time;
                let _: std::num::NonZeroUsize = threads;
            }
        }
    }
    const fn new(time: std::time::Duration, threads: std::num::NonZeroUsize) -> Effort {
        Effort::new(time, threads)
    }
    fn traits(
        this: Effort,
    ) -> impl Clone
    + Copy
    + Default
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Elo_ {
    use super::*;
    fn parts(this: Elo) {
        match this {
            Elo {
                difference,
                low,
                high,
                ..
            } => {
                let _: f64 = difference;
                let _: f64 = low;
                let _: f64 = high;
            }
        }
    }
    fn traits(
        this: Elo,
    ) -> impl Clone
    + Copy
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Engine_ {
    use super::*;
    fn hint(
        this: &mut Engine,
        position: &gridwright_rules::Position,
        cancel: &std::sync::atomic::AtomicBool,
    ) -> Option<Hint> {
        Engine::hint(this, position, cancel)
    }
    fn review(
        this: &mut Engine,
        game: &gridwright_rules::Game,
        progress: impl FnMut(usize),
        cancel: &std::sync::atomic::AtomicBool,
    ) -> Option<Review> {
        Engine::review(this, game, progress, cancel)
    }
    fn new(effort: Effort) -> Engine {
        Engine::new(effort)
    }
    fn effort(this: &Engine) -> Effort {
        Engine::effort(this)
    }
    fn choose(
        this: &mut Engine,
        position: &gridwright_rules::Position,
        level: gridwright_rules::Level,
        seed: u64,
        cancel: &std::sync::atomic::AtomicBool,
    ) -> Option<Choice> {
        Engine::choose(this, position, level, seed, cancel)
    }
    fn values(
        this: &mut Engine,
        position: &gridwright_rules::Position,
        cancel: &std::sync::atomic::AtomicBool,
    ) -> Option<Vec<(gridwright_rules::Play, Value)>> {
        Engine::values(this, position, cancel)
    }
    fn traits(this: Engine) -> impl Send + Sync + Unpin + std::fmt::Debug {
        this
    }
}

mod Hint_ {
    use super::*;
    fn parts(this: Hint) {
        match this {
            Hint {
                play,
                value,
                reason,
                ..
            } => {
                let _: gridwright_rules::Play = play;
                let _: Value = value;
                let _: String = reason;
            }
        }
    }
    fn traits(
        this: Hint,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Match_ {
    use super::*;
    fn parts(this: Match) {
        match this {
            Match {
                rules, games, seed, ..
            } => {
                let _: gridwright_rules::Rules = rules;
                let _: usize = games;
                let _: u64 = seed;
            }
        }
    }
    const fn new(rules: gridwright_rules::Rules, games: usize, seed: u64) -> Match {
        Match::new(rules, games, seed)
    }
    fn play(
        this: &Match,
        levels: [gridwright_rules::Level; 2],
        effort: Effort,
        progress: impl Fn() + Sync,
        cancel: &std::sync::atomic::AtomicBool,
    ) -> Option<Tally> {
        Match::play(this, levels, effort, progress, cancel)
    }
    fn traits(
        this: Match,
    ) -> impl Clone
    + Copy
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod PlayReview_ {
    use super::*;
    fn parts(this: PlayReview) {
        match this {
            PlayReview {
                player,
                play,
                value,
                better,
                comment,
                ..
            } => {
                let _: gridwright_rules::Player = player;
                let _: gridwright_rules::Play = play;
                let _: Value = value;
                let _: Option<(gridwright_rules::Play, Value)> = better;
                let _: String = comment;
            }
        }
    }
    fn traits(
        this: PlayReview,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Review_ {
    use super::*;
    fn parts(this: Review) {
        match this {
            Review {
                plays, losing_play, ..
            } => {
                let _: Vec<PlayReview> = plays;
                let _: Option<usize> = losing_play;
            }
        }
    }
    fn traits(
        this: Review,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Tally_ {
    use super::*;
    fn parts(this: Tally) {
        match this {
            Tally {
                wins, ties, losses, ..
            } => {
                let _: usize = wins;
                let _: usize = ties;
                let _: usize = losses;
            }
        }
    }
    fn games(this: Tally) -> usize {
        Tally::games(this)
    }
    fn score(this: Tally) -> f64 {
        Tally::score(this)
    }
    fn elo(this: Tally) -> Elo {
        Tally::elo(this)
    }
    fn traits(
        this: Tally,
    ) -> impl Clone
    + Copy
    + Default
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Value_ {
    use super::*;
    fn parts(this: Value) {
        match this {
            Value::Win(field0) => {
                let _: u32 = field0;
            }
            Value::Loss(field0) => {
                let _: u32 = field0;
            }
            Value::Tie => {}
            Value::Estimate(field0) => {
                let _: i32 = field0;
            }
            _ => {}
        }
    }
    const fn is_proved(this: Value) -> bool {
        Value::is_proved(this)
    }
    fn advantage(this: Value) -> f32 {
        Value::advantage(this)
    }
    const fn score(this: Value) -> i32 {
        Value::score(this)
    }
    fn traits(
        this: Value,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}
