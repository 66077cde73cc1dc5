//! Typed ids. They have no order, so that output cannot come to depend on the order of allocation.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility struct $name(NonZeroU32);

        impl $name {
            /// A small number for side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            #[inline]
            pub fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }
        }
    )*};
}

ids! {
    /// An op of one body.
    pub OpId,
    /// An op result or a block argument of one body.
    pub ValueId,
    /// A block of one body.
    pub BlockId,
    /// A region of one body.
    pub RegionId,
    pub(crate) UseId,
    pub(crate) NestedId,
    pub(crate) ExtrasId,
}

/// Tells bodies apart across the process. Its number depends on thread order, so it must not reach any output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(u64);

impl BodyId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An op of any body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpRef {
    pub body: BodyId,
    pub op: OpId,
}
