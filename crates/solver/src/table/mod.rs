//! The transposition table, which holds proofs and is shared by all threads.
//!
//! An entry stores the column heights and the proof's requirements in full, not as a hash. It is
//! used only where the heights are equal and the requirements are met, so a collision cannot give
//! a wrong score.
//!
//! A hash of the heights chooses a bucket of seven entries. A bucket has a row of eight words for each word
//! of an asset set, and an entry is one lane of those rows, so that vectors can test all at once.
//! The last lane of the first two rows holds the bucket's [`Header`] and its entries' [`PackedBound`]s.

mod header;

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use header::{Header, PackedBound};

use crate::board::{AssetSet, Word};
use crate::machine::{Memory, load_shared, prefetch};

const ENTRIES: usize = 7;
const ROW: usize = ENTRIES + 1;
const HEADER: usize = ENTRIES;
const BOUNDS: usize = ROW + ENTRIES;
/// These rows of a bucket are prefetched and tested first. They settle most probes that fail.
const FIRST_ROWS: usize = 2;

/// The most memory that a new table uses.
const FIRST_BYTES: usize = 1 << 20;
const GROWTH: usize = 4;
/// A table grows once it has served this many nodes for each word that it uses.
const NODES_A_WORD: u64 = 3;

/// The answer to "does the player to move reach the target?", and the assets that it requires.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof<A> {
    /// A lower bound on the score if it is at or above the target, and otherwise an upper bound.
    pub bound: i32,
    /// The assets that the proof uses, which belong to the player whom it favours.
    pub requirements: A,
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

    /// Like [`Self::new`], but it uses all its memory from the start.
    pub fn whole(bytes: usize, asset_words: usize) -> io::Result<Self> {
        let table = Self::new(bytes, asset_words)?;
        let buckets = table.memory.words().len() / table.bucket_words;
        table.buckets.store(buckets, Relaxed);
        Ok(table)
    }

    /// Forgets everything.
    #[cfg(feature = "fitting")]
    pub fn clear(&self) {
        self.memory
            .words()
            .iter()
            .for_each(|word| word.store(0, Relaxed));
    }

    /// Prefetches and returns the bucket for the heights that `surface` marks.
    #[cfg_attr(optimised, inline(always))]
    pub fn bucket<A: AssetSet>(&self, surface: impl Word) -> Bucket<'_> {
        debug_assert_eq!(self.bucket_words, ROW * A::WORDS);
        let index = (u128::from(surface.hash()) * self.buckets.load(Relaxed) as u128) >> 64;
        let words = &self.memory.words()[index as usize * ROW * A::WORDS..][..ROW * A::WORDS];
        prefetch(&words[HEADER]);
        prefetch(&words[BOUNDS]);
        Bucket(words)
    }

    /// Grows the table, if it has room and is small for a total of `nodes` searched.
    ///
    /// Each bucket is copied to the four that take over its hashes. Other threads may search on
    /// meanwhile, because an entry in a wrong bucket is merely never found.
    pub fn grow_for(&self, nodes: u64) {
        let (words, size) = (self.memory.words(), self.bucket_words);
        let old = self.buckets.load(Relaxed);
        let is_due =
            nodes > (old * size) as u64 * NODES_A_WORD && GROWTH * old * size <= words.len();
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
pub(crate) struct ProbeKey<A> {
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
    /// A proof that decides `target` for the position.
    #[cfg_attr(optimised, inline(always))]
    pub fn find<A: AssetSet>(
        self,
        simd: impl Simd,
        position: &ProbeKey<A>,
        target: i32,
    ) -> Option<Proof<A>> {
        let words = &self.0[..ROW * A::WORDS];
        let header = Header::begin_read(&words[HEADER]);
        let [mut mine, mut theirs] = met_by(simd, words, position, 0..FIRST_ROWS);
        let bounds = words[BOUNDS].load(Relaxed);
        mine &= PackedBound::lanes_of_mover(bounds, target);
        theirs &= PackedBound::lanes_of_opponent(bounds, target);
        if A::WORDS > FIRST_ROWS && mine | theirs != 0 {
            let rest = met_by(simd, words, position, FIRST_ROWS..A::WORDS);
            (mine, theirs) = (mine & rest[0], theirs & rest[1]);
        }
        let usable = mine | theirs;
        if usable == 0 {
            return None;
        }
        let lane = usable.trailing_zeros() as usize % ROW;
        let requirements =
            A::from_words(|row| words[ROW * row + lane].load(Relaxed)) & !position.surface;
        header.end_read(&words[HEADER]).then_some(Proof {
            bound: PackedBound::of(bounds, lane).bound(),
            requirements,
        })
    }

    /// Prefetches the rows that only [`Self::insert`] and a successful probe need.
    #[cfg_attr(optimised, inline(always))]
    pub fn prefetch_rest<A: AssetSet>(self) {
        for row in FIRST_ROWS..A::WORDS {
            prefetch(&self.0[ROW * row]);
        }
    }

    /// Stores a proof for `target` that took `nodes`.
    #[cfg_attr(optimised, inline(always))]
    pub fn insert<A: AssetSet>(self, surface: A, proof: &Proof<A>, target: i32, nodes: u64) {
        let words = &self.0[..ROW * A::WORDS];
        let Some(header) = Header::begin_write(&words[HEADER]) else {
            return;
        };
        let (lane, header) = header.replace_cheapest(nodes);
        let entry = proof.requirements | surface;
        for row in 0..A::WORDS {
            words[ROW * row + lane].store(entry.word(row), Relaxed);
        }
        let bounds = words[BOUNDS].load(Relaxed);
        words[BOUNDS].store(
            PackedBound::new(proof.bound, target).put(bounds, lane),
            Relaxed,
        );
        header.end_write(&words[HEADER]);
    }

    /// Copies the entries of `source`. If another thread writes to it meanwhile, they are made void.
    fn copy_from(self, source: Self) {
        let Some(header) = Header::begin_write(&self.0[HEADER]) else {
            return;
        };
        let original = Header::begin_read(&source.0[HEADER]);
        for index in (0..self.0.len()).filter(|&index| index != HEADER) {
            self.0[index].store(source.0[index].load(Relaxed), Relaxed);
        }
        if !original.end_read(&source.0[HEADER]) {
            self.0[BOUNDS].store(PackedBound::ALL_VOID, Relaxed);
        }
        header
            .with_priorities_of(original)
            .end_write(&self.0[HEADER]);
    }
}

/// A bit for each entry whose requirements the player to move meets, and the same for the opponent.
///
/// The same test compares the heights. XOR with the position's surface cancels the entry's surface
/// where they are equal. Where a height differs, the higher of the two marks remains. It lies above
/// the position's discs, so neither player holds it and the entry fails.
#[cfg_attr(optimised, inline(always))]
fn met_by<A: AssetSet>(
    simd: impl Simd,
    words: &[AtomicU64],
    position: &ProbeKey<A>,
    rows: Range<usize>,
) -> [u32; 2] {
    let (mut i_lack, mut they_lack) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
    for row in rows {
        let requirements =
            load_shared(simd, &words.as_chunks().0[row]) ^ position.surface.word(row);
        i_lack |= requirements & !position.mine.word(row);
        they_lack |= requirements & !position.theirs.word(row);
    }
    [
        i_lack.simd_eq(0).to_bitmask() as u32,
        they_lack.simd_eq(0).to_bitmask() as u32,
    ]
}
