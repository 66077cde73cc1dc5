//! Keeps calls and regions from nesting deeper than the limit, or than the host's stack allows.

use std::sync::OnceLock;

use super::{Ran, Stop, StopKind};

/// The levels that one probe vouches for.
const STRIDE: usize = 16;

static HAS_ROOM: OnceLock<fn() -> bool> = OnceLock::new();

/// For a host that cannot choose the size of its stack. `has_room` tells whether 128 KiB of it are left.
pub fn probe_stack_with(has_room: fn() -> bool) {
    HAS_ROOM.get_or_init(|| has_room);
}

pub(super) struct Depth {
    now: usize,
    /// How deep the program may go without another probe.
    vouched: usize,
    limit: usize,
}

impl Depth {
    pub fn new(limit: usize) -> Self {
        Self { now: 0, vouched: STRIDE.min(limit), limit }
    }

    #[inline]
    pub fn descend(&mut self) -> Ran {
        if self.now == self.vouched {
            self.probe()?;
        }
        self.now += 1;
        Ok(())
    }

    /// The next descent may have larger frames, so a probe counts only near where it was made.
    #[inline]
    pub fn ascend(&mut self) {
        self.now -= 1;
        self.vouched = self.vouched.min(self.now + STRIDE);
    }

    #[cold]
    fn probe(&mut self) -> Ran {
        let is_at_limit = self.now == self.limit;
        if is_at_limit || HAS_ROOM.get().is_some_and(|has_room| !has_room()) {
            let cause = if is_at_limit { "" } else { ", which fills the stack" };
            let message = format_args!("calls and regions nest more than {} deep{cause}", self.now);
            return Err(Stop::new(StopKind::Limit, &message));
        }
        self.vouched = self.limit.min(self.now + STRIDE);
        Ok(())
    }
}
