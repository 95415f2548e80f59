//! One agent's progress through a tree, packed into bits.

use smallvec::{SmallVec, smallvec};

// Widths of fields. A field starts at a multiple of its width, so it never straddles two words.
pub(crate) const FLAG: usize = 1;
pub(crate) const INDEX: usize = 16;
pub(crate) const COUNTER: usize = 32;
pub(crate) const WORD: usize = 64;

/// The bits before this hold the tree's fingerprint. From here each node has one bit, set while
/// it runs; the nodes' memories follow.
pub(crate) const RUNNING_BITS: usize = COUNTER;

pub(crate) type Words = SmallVec<[u64; 3]>;

/// One agent's progress through a [`Tree`](crate::Tree), from [`Tree::new_state`](crate::Tree::new_state).
///
/// It takes 32 bytes, and no heap while the tree needs at most 160 bits: one a node, one more a
/// plain sequence or fallback, 32 a loop, 64 a timer, and 64 more if a parameter sets any timer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) words: Words,
}

impl State {
    pub(crate) fn new(fingerprint: u32, words: usize) -> Self {
        let mut words: Words = smallvec![0; words];
        words[0] = u64::from(fingerprint);
        Self { words }
    }

    /// The bytes that this state takes, inline and on the heap.
    pub fn size_in_bytes(&self) -> usize {
        let heap = if self.words.spilled() { self.words.capacity() } else { 0 };
        size_of::<Self>() + heap * size_of::<u64>()
    }
}

#[inline]
pub(crate) fn read(words: &[u64], at: usize, width: usize) -> u64 {
    (words[at / WORD] >> (at % WORD)) & (u64::MAX >> (WORD - width))
}

#[inline]
pub(crate) fn write(words: &mut [u64], at: usize, width: usize, value: u64) {
    let mask = (u64::MAX >> (WORD - width)) << (at % WORD);
    let word = &mut words[at / WORD];
    *word = (*word & !mask) | ((value << (at % WORD)) & mask);
}
