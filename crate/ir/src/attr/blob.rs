//! The bytes of large constants, which are freed once no IR holds them.
//!
//! An attribute is a plain handle, so it cannot count its copies. The bodies count in its place: each holds the blobs
//! that its ops have had. A parser or a pass may carry a constant from one body to the next, so blobs that nothing
//! holds are freed only while neither is at work. A blob that is made at any other time, or that becomes a part of
//! another interned thing, stays for good.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::intern::{identity_by_address, keep};
use crate::{Attr, AttrKind};

/// Smaller constants are interned like any other attribute.
const LEAST_BYTES: usize = 4096;

/// A count on the bytes of a blob.
pub(crate) type Hold = Arc<Box<[u8]>>;

/// Where the bytes of a dense literal are. [`Attr::as_dense`] reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payload<'a> {
    Interned(&'a [u8]),
    Counted(&'static Blob),
}

/// Stands for some bytes. While they live, no other blob has the same.
#[derive(Debug)]
pub struct Blob {
    bytes: Weak<Box<[u8]>>,
    for_good: OnceLock<Hold>,
}

identity_by_address!(Blob, |blob| blob);

struct Entry {
    hash: u64,
    blob: &'static Blob,
    bytes: Hold,
}

struct Store {
    entries: HashTable<Entry>,
    /// How many [`ConstantsInUse`] there are.
    users: usize,
}

static STORE: Mutex<Store> = Mutex::new(Store { entries: HashTable::new(), users: 0 });
static BYTES: AtomicUsize = AtomicUsize::new(0);

fn store() -> MutexGuard<'static, Store> {
    STORE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How much memory the large constants take that have not been freed.
pub fn blob_bytes() -> usize {
    BYTES.load(Ordering::Relaxed)
}

/// Frees the large constants that no IR holds, unless a parser or a pipeline is at work. Each of those does so too
/// when it starts.
pub fn free_unused_constants() {
    store().sweep();
}

impl Store {
    fn sweep(&mut self) {
        if self.users == 0 {
            for freed in self.entries.extract_if(|entry| Arc::strong_count(&entry.bytes) == 1) {
                BYTES.fetch_sub(freed.bytes.len(), Ordering::Relaxed);
            }
        }
    }
}

/// While one of these exists, no constant is freed.
pub struct ConstantsInUse(());

impl ConstantsInUse {
    pub fn begin() -> Self {
        let mut store = store();
        store.sweep();
        store.users += 1;
        Self(())
    }
}

impl Drop for ConstantsInUse {
    fn drop(&mut self) {
        store().users -= 1;
    }
}

impl<'a> Payload<'a> {
    pub(super) fn of(bytes: &'a [u8]) -> Self {
        if bytes.len() < LEAST_BYTES {
            return Self::Interned(bytes);
        }
        let hash = FxBuildHasher.hash_one(bytes);
        let make = || {
            BYTES.fetch_add(bytes.len(), Ordering::Relaxed);
            let bytes: Hold = Arc::new(bytes.into());
            Entry { hash, blob: keep(Blob { bytes: Arc::downgrade(&bytes), for_good: OnceLock::new() }), bytes }
        };
        let is_same = |entry: &Entry| entry.hash == hash && **entry.bytes == *bytes;
        let mut store = store();
        let blob = store.entries.entry(hash, is_same, |entry| entry.hash).or_insert_with(make).get().blob;
        if store.users == 0 {
            blob.keep_for_good();
        }
        Self::Counted(blob)
    }
}

impl Blob {
    pub(crate) fn hold(&self) -> Hold {
        self.bytes.upgrade().expect("a large constant outlived all IR that held it; see Attr::keep_for_good")
    }

    fn keep_for_good(&self) {
        self.for_good.get_or_init(|| self.hold());
    }
}

impl Attr {
    /// Has this attribute stay readable after all IR that holds it is gone. Only large dense literals need it.
    pub fn keep_for_good(self) -> Self {
        self.for_each_blob(Blob::keep_for_good);
        self
    }

    /// Visits the blob of a dense literal, or those of a dictionary's entries. Any that lie deeper stay for good.
    #[inline]
    pub(crate) fn for_each_blob(self, mut visit: impl FnMut(&'static Blob)) {
        let mut visit_own = |attr: Attr| {
            if let AttrKind::Dense { data: Payload::Counted(blob), .. } = *attr.0 {
                visit(blob);
            }
        };
        match *self.0 {
            AttrKind::Dictionary(entries) => entries.iter().for_each(|entry| visit_own(entry.value)),
            _ => visit_own(self),
        }
    }
}
