//! The table of proofs, which all threads share.
//!
//! An entry holds a proof's needs, whole, with the column heights that it is for. It is used only
//! where the heights are equal and the needs are met, so no hash is ever trusted.
//!
//! The heights choose a bucket of seven entries. A bucket has a row of eight words for each word
//! of an asset set, and an entry is one lane of those rows, so that vectors can test all at once.
//! The last lane of the first two rows holds the bucket's [`Header`] and its entries' [`Claim`]s.

mod header;

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use header::{Claim, Header};

use crate::board::{AssetSet, Word};
use crate::machine::{Memory, SharedWords, prefetch};

const ENTRIES: usize = 7;
const ROW: usize = ENTRIES + 1;
const HEADER: usize = ENTRIES;
const CLAIMS: usize = ROW + ENTRIES;

/// The most memory that a new table uses.
const FIRST_BYTES: usize = 1 << 20;
const GROWTH: usize = 4;
/// A table grows once it has served this many nodes for each bucket.
const NODES_A_BUCKET: u64 = 48;

/// The answer to "does the player to move reach the target?", and what it rests on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof<A> {
    /// A lower bound on the score if it is at or above the target, and otherwise an upper bound.
    pub bound: i32,
    /// The assets used by whichever player the answer favours.
    pub needs: A,
}

/// Proofs by column heights. All must be for one size of grid.
///
/// It starts small and grows fourfold as it is used, since a short search is quickest in a table
/// that fits the processor's cache, and memory that is never touched costs nothing.
#[derive(Debug)]
pub(crate) struct Table {
    memory: Memory,
    bucket_words: usize,
    /// How many buckets are in use.
    buckets: AtomicUsize,
    growing: Mutex<()>,
}

impl Table {
    /// An empty table of at most `bytes`, or of one bucket, for asset sets of `asset_words`.
    pub fn new(bytes: usize, asset_words: usize) -> io::Result<Self> {
        let bucket_words = ROW * asset_words;
        let memory = Memory::zeroed(bytes.max(8 * bucket_words))?;
        let mut buckets = memory.words().len() / bucket_words;
        while 8 * bucket_words * buckets > FIRST_BYTES {
            buckets /= GROWTH;
        }
        Ok(Self {
            memory,
            bucket_words,
            buckets: buckets.into(),
            growing: Mutex::new(()),
        })
    }

    /// Forgets everything.
    #[cfg(feature = "fitting")]
    pub fn clear(&self) {
        self.memory
            .words()
            .iter()
            .for_each(|word| word.store(0, Relaxed));
    }

    /// The bucket for the heights that `surface` marks, which starts on its way into the cache.
    #[cfg_attr(optimised, inline(always))]
    pub fn bucket<A: AssetSet>(&self, surface: impl Word) -> Bucket<'_> {
        debug_assert_eq!(self.bucket_words, ROW * A::WORDS);
        let index = (u128::from(surface.hash()) * self.buckets.load(Relaxed) as u128) >> 64;
        let words = &self.memory.words()[index as usize * ROW * A::WORDS..][..ROW * A::WORDS];
        prefetch(&words[HEADER]);
        prefetch(&words[CLAIMS]);
        Bucket(words)
    }

    /// Grows, if it is small for `nodes` searched in all and has room.
    ///
    /// Each bucket is copied to the four that take over its hashes. Other threads may search on
    /// meanwhile, because an entry in a wrong bucket is merely never found.
    pub fn grow_for(&self, nodes: u64) {
        let (words, size) = (self.memory.words(), self.bucket_words);
        let old = self.buckets.load(Relaxed);
        let is_due = nodes > old as u64 * NODES_A_BUCKET && GROWTH * old * size <= words.len();
        if is_due
            && let Ok(_only_grower) = self.growing.try_lock()
            && self.buckets.load(Relaxed) == old
        {
            let bucket = |index: usize| Bucket(&words[index * size..][..size]);
            for index in (1..GROWTH * old).rev() {
                bucket(index).copy_from(bucket(index / GROWTH));
            }
            self.buckets.store(GROWTH * old, Relaxed);
        }
    }
}

/// A position, as far as the table needs to know it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holdings<A> {
    /// The lowest free bit of each column, packed as cells.
    pub surface: A,
    /// The assets of the player to move.
    pub mine: A,
    pub theirs: A,
}

/// The entries that share a hash of their heights.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket<'table>(&'table [AtomicU64]);

impl Bucket<'_> {
    /// A proof that settles `target` for the position.
    #[cfg_attr(optimised, inline(always))]
    pub fn find<L: SharedWords, A: AssetSet>(
        self,
        position: &Holdings<A>,
        target: i32,
    ) -> Option<Proof<A>> {
        let words = &self.0[..ROW * A::WORDS];
        let header = Header::begin_read(&words[HEADER]);
        let [mine, theirs] = met_by::<L, A>(words, position);
        let claims = words[CLAIMS].load(Relaxed);
        let usable = (mine & Claim::lanes_of_mover(claims, target))
            | (theirs & Claim::lanes_of_opponent(claims, target));
        if usable == 0 {
            return None;
        }
        let lane = usable.trailing_zeros() as usize % ROW;
        let needs = A::from_words(|row| words[ROW * row + lane].load(Relaxed)) & !position.surface;
        header.end_read(&words[HEADER]).then_some(Proof {
            bound: Claim::of(claims, lane).bound(),
            needs,
        })
    }

    /// Keeps a proof for `target` that took `nodes`.
    #[cfg_attr(optimised, inline(always))]
    pub fn insert<A: AssetSet>(self, surface: A, proof: &Proof<A>, target: i32, nodes: u64) {
        let words = &self.0[..ROW * A::WORDS];
        let Some(header) = Header::begin_write(&words[HEADER]) else {
            return;
        };
        let (lane, header) = header.replace_cheapest(nodes);
        let entry = proof.needs | surface;
        for row in 0..A::WORDS {
            words[ROW * row + lane].store(entry.word(row), Relaxed);
        }
        let claims = words[CLAIMS].load(Relaxed);
        words[CLAIMS].store(Claim::new(proof.bound, target).put(claims, lane), Relaxed);
        header.end_write(&words[HEADER]);
    }

    /// Takes all the entries of `source`, or none if that is written to meanwhile.
    fn copy_from(self, source: Self) {
        let Some(header) = Header::begin_write(&self.0[HEADER]) else {
            return;
        };
        let original = Header::begin_read(&source.0[HEADER]);
        for index in (0..self.0.len()).filter(|&index| index != HEADER) {
            self.0[index].store(source.0[index].load(Relaxed), Relaxed);
        }
        if !original.end_read(&source.0[HEADER]) {
            self.0[CLAIMS].store(Claim::ALL_VOID, Relaxed);
        }
        header.with_worths_of(original).end_write(&self.0[HEADER]);
    }
}

/// A bit for each entry whose needs the player to move meets, and the same for the opponent.
///
/// Flipping the surface's bits in an entry leaves a bit that nobody holds unless every height is
/// equal: the entry's own mark where its column is higher, and the flipped one where it is lower.
#[cfg_attr(optimised, inline(always))]
fn met_by<L: SharedWords, A: AssetSet>(words: &[AtomicU64], position: &Holdings<A>) -> [u32; 2] {
    let mut met = [0, 0];
    for vector in 0..ROW / L::LANES {
        let first = vector * L::LANES;
        let (mut i_lack, mut they_lack) = (L::splat(0), L::splat(0));
        for row in 0..A::WORDS {
            let needs = L::read(&words[ROW * row + first..]) ^ L::splat(position.surface.word(row));
            i_lack = i_lack | (needs & !L::splat(position.mine.word(row)));
            they_lack = they_lack | (needs & !L::splat(position.theirs.word(row)));
        }
        met[0] |= i_lack.empty_lanes() << first;
        met[1] |= they_lack.empty_lanes() << first;
    }
    met
}
