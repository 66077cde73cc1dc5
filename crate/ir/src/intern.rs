//! The process-wide store behind names, types, attributes and locations.
//!
//! An entry is never freed (the bytes of large constants are kept apart, in blobs), so a handle is a plain `&'static` reference: reading needs no lock and no context, and
//! equality is a pointer comparison.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

use hashbrown::HashTable;

const SHARDS: usize = 16;
const RECENT: usize = 512;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// Roughly how much memory the distinct names, types and attributes seen so far take.
pub fn interned_bytes() -> usize {
    BYTES.load(Ordering::Relaxed)
}

pub(crate) fn keep<T>(value: T) -> &'static T {
    BYTES.fetch_add(size_of::<T>(), Ordering::Relaxed);
    Box::leak(Box::new(value))
}

pub(crate) fn keep_slice<T: Clone>(values: &[T]) -> &'static [T] {
    BYTES.fetch_add(size_of_val(values), Ordering::Relaxed);
    Box::leak(values.into())
}

type Entry<T> = (u64, &'static T);

/// One thread's latest hits, which spare it the shard's lock.
pub(crate) struct Recent<T: 'static>([Cell<Option<Entry<T>>>; RECENT]);

impl<T> Recent<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Cell::new(None) }; RECENT])
    }
}

pub(crate) struct Interner<T: 'static> {
    shards: [Mutex<HashTable<Entry<T>>>; SHARDS],
    recent: &'static LocalKey<Recent<T>>,
}

impl<T> Interner<T> {
    pub(crate) const fn new(recent: &'static LocalKey<Recent<T>>) -> Self {
        Self { shards: [const { Mutex::new(HashTable::new()) }; SHARDS], recent }
    }

    /// The entry with this hash that `matches`, made by `make` if there is none.
    pub(crate) fn intern(&self, hash: u64, matches: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &'static T {
        let is_wanted = |entry: &Entry<T>| entry.0 == hash && matches(entry.1);
        self.recent.with(|recent| {
            let slot = &recent.0[hash as usize % RECENT];
            if let Some((_, found)) = slot.get().filter(is_wanted) {
                return found;
            }
            // The table itself uses the lowest and the highest bits of the hash.
            let mut shard = self.shards[(hash >> 20) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
            let entry = *shard.entry(hash, is_wanted, |entry| entry.0).or_insert_with(|| (hash, keep(make()))).get();
            slot.set(Some(entry));
            entry.1
        })
    }
}

/// Declares the static interner for one kind of data.
macro_rules! interner {
    ($name:ident: $data:ty) => {
        static $name: $crate::intern::Interner<$data> = {
    thread_local!(static RECENT: $crate::intern::Recent<$data> = const { $crate::intern::Recent::new() });
            $crate::intern::Interner::new(&RECENT)
        };
    };
}

/// Compares and hashes a type by the address of what it refers to.
macro_rules! identity_by_address {
    ($type:ty, |$this:ident| $reference:expr) => {
        impl $type {
            #[inline]
            fn address(&self) -> *const () {
                let $this = self;
                std::ptr::from_ref($reference).cast()
            }
        }

        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.address() == other.address()
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.address().hash(state);
            }
        }
    };
}

pub(crate) use {identity_by_address, interner};
