//! Trains a [`Guide`] on a caller's threads.
//!
//! The threads play a batch of games while the caller's own first learns from the last batch. Each
//! game has its own seed and an empty table, so the guide is the same on any number of threads, and
//! a resumed search takes the same course.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Compiled, NullWindow, Search, SearchContext, Shared, Tables, Worker};
use crate::Limits;
use crate::board::{AssetSet, Shape, Word};
use crate::guide::{Example, Guide, SmallProof, Turn};

const BATCH: u64 = 256;
/// The learning rate falls in a straight line from 1, and stops here.
const LAST_RATE: f32 = 0.05;
/// The table for the short searches that end the games.
const TABLE_BYTES: usize = 16 << 10;

/// A game's number, and its examples.
type Game = (u64, Vec<Example>);

/// What the games of one guide have in common.
pub(super) struct Training<'a, S: Shape> {
    context: &'a SearchContext<'a>,
    compiled: &'a Compiled<S>,
    root: Turn,
}

impl<'a, S: Shape> Training<'a, S> {
    pub fn new(
        context: &'a SearchContext,
        compiled: &'a Compiled<S>,
        root: &NullWindow<S>,
    ) -> Self {
        let root = root.turn(&compiled.shape.layout().widen());
        Self {
            context,
            compiled,
            root,
        }
    }

    /// A guide that has learnt from so many `games`, or from fewer if the caller's limits say to stop.
    pub fn run(&self, games: u64) -> Guide {
        let mut guide = Guide::new(
            self.compiled.shape.layout().widen(),
            &mut Pcg64::seed_from_u64(0),
        );
        let mut played: Vec<Game> = Vec::new();
        let mut player = guide.clone();
        for first in (0..games + BATCH).step_by(BATCH as usize) {
            let rate = (1.0 - first as f32 / games as f32).max(LAST_RATE);
            let (next, end) = (AtomicU64::new(first), games.min(first + BATCH));
            let play: &(dyn Fn() -> Vec<Game> + Sync) = &|| self.play(&player, &next, end);
            let helpers = self.context.shared.reserve_idle();
            played = thread::scope(|scope| {
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, play).ok();
                let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
                for (_, examples) in played.iter().take_while(|_| self.context.check().is_ok()) {
                    (examples.iter())
                        .for_each(|example| self.compiled.kernel.learn(&mut guide, example, rate));
                }
                let mut games = play();
                games.extend(handles.into_iter().flat_map(super::root::join));
                games
            });
            self.context.shared.release(helpers);
            if self.context.check().is_err() {
                break;
            }
            played.sort_by_key(|&(number, _)| number);
            player.clone_from(&guide);
        }
        guide
    }

    /// Takes and plays the `next` game, until the batch has reached its `end`.
    fn play(&self, guide: &Guide, next: &AtomicU64, end: u64) -> Vec<Game> {
        // Without memory for a table, the search goes on with a guide that has learnt less.
        let Ok(tables) = Tables::new(TABLE_BYTES, 1, S::Assets::WORDS) else {
            return Vec::new();
        };
        let scratch = Shared::new(tables, NonZeroUsize::MIN);
        let mut games = Vec::new();
        while self.context.check().is_ok()
            && let number = next.fetch_add(1, Relaxed)
            && number < end
        {
            let mut random = Pcg64::seed_from_u64(number);
            let mut search = |turn: &Turn| self.search_briefly(&scratch, turn);
            let examples =
                guide.play_game(&*self.compiled.kernel, &self.root, &mut random, &mut search);
            self.context.count(examples.len() as u64);
            games.push((number, examples));
        }
        games
    }

    /// Searches a turn from an empty table, up to the first check of its limits.
    fn search_briefly(&self, scratch: &Shared, turn: &Turn) -> Option<SmallProof> {
        let table = &scratch.tables.shared;
        table.clear();
        let (context, over) = (
            SearchContext::new(scratch, Limits::NONE),
            AtomicBool::new(true),
        );
        let worker = Worker::new(&self.compiled.shape, &context, &over, 0);
        let mut search = Search::new(self.compiled, [table; 2], worker);
        let root = NullWindow::new(
            &self.compiled.shape,
            turn.node.map(S::Word::narrow),
            turn.target,
        );
        let proof = search.search(&root);
        self.context.count(search.nodes);
        Some(SmallProof {
            mover_succeeds: proof?.bound >= turn.target,
            nodes: search.nodes,
        })
    }
}
