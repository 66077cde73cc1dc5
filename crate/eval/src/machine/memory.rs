//! The memory of a running program.
//!
//! An address names its allocation in its upper half, so every access is checked against the allocation that its
//! pointer came from. The lower half starts in the middle of its range, which leaves room to stray either way. A freed
//! allocation's slot is used again only much later, and under another generation.

use std::collections::VecDeque;
use std::ops::Range;

use super::cache::Cache;
use super::{Ran, Site, Stop, StopKind};
use crate::defined_if;

/// What running a program took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Costs {
    pub ops: u64,
    /// Reads of memory. A vector that is read at once counts as one.
    pub loads: u64,
    pub stores: u64,
    /// On the heap and on the stack.
    pub bytes_allocated: u64,
    pub bytes_copied: u64,
    pub peak_bytes: u64,
    /// Zero unless a cache is simulated.
    pub cache_misses: u64,
}

impl Costs {
    /// The costs of one call and then another.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            ops: self.ops + next.ops,
            loads: self.loads + next.loads,
            stores: self.stores + next.stores,
            bytes_allocated: self.bytes_allocated + next.bytes_allocated,
            bytes_copied: self.bytes_copied + next.bytes_copied,
            peak_bytes: self.peak_bytes.max(next.peak_bytes),
            cache_misses: self.cache_misses + next.cache_misses,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Heap,
    Stack,
    /// A global, or a buffer of the caller's.
    Static,
    /// A global that may not be written.
    Constant,
    /// The address of a function, with its number.
    Function(u32),
}

struct Allocation {
    /// The data, and then for each of its bytes a 1 if it has been set.
    bytes: Vec<u8>,
    size: usize,
    generation: u8,
    is_live: bool,
    lifetime: Lifetime,
    site: Option<Site>,
    /// Where the cache takes it to lie.
    flat_address: u64,
}

const MIDDLE: u64 = 1 << 31;
const SLOT_BITS: u32 = 24;
/// How many freed slots wait before the oldest is used again.
const QUARANTINE: usize = 1 << 14;
/// What an allocation takes of the limit besides its bytes.
const OVERHEAD: u64 = 64;

pub struct Memory {
    /// The first stands for the null pointer.
    slots: Vec<Allocation>,
    freed: VecDeque<usize>,
    stack: Vec<u64>,
    live_bytes: u64,
    limit: u64,
    next_flat_address: u64,
    cache: Option<Cache>,
    pub costs: Costs,
}

impl Memory {
    pub(super) fn new(limit: u64, cache_bytes: Option<u64>) -> Self {
        let null = Allocation {
            bytes: Vec::new(),
            size: 0,
            generation: 0,
            is_live: false,
            lifetime: Lifetime::Static,
            site: None,
            flat_address: 0,
        };
        Self {
            slots: vec![null],
            freed: VecDeque::new(),
            stack: Vec::new(),
            live_bytes: 0,
            limit: limit.min(MIDDLE - 1),
            next_flat_address: 0,
            cache: cache_bytes.map(Cache::new),
            costs: Costs::default(),
        }
    }

    /// Forgets what it cost to set up the arguments, and empties the cache.
    pub fn start_counting(&mut self) {
        self.costs = Costs { peak_bytes: self.live_bytes, ..Costs::default() };
        self.cache.iter_mut().for_each(Cache::empty);
    }

    /// Stops unless this many more bytes are within the limit.
    pub fn require_room(&self, bytes: u64) -> Ran {
        let taken = self.live_bytes + (self.slots.len() - self.freed.len()) as u64 * OVERHEAD;
        if taken.saturating_add(bytes) <= self.limit && self.slots.len() < 1 << SLOT_BITS {
            return Ok(());
        }
        let message = format_args!("the program needs more than its limit of {} MiB of memory", self.limit >> 20);
        Err(Stop::new(StopKind::Limit, &message))
    }

    /// Gives the address of bytes that are not set yet.
    pub fn allocate(&mut self, size: u64, lifetime: Lifetime, site: Option<Site>) -> Ran<u64> {
        self.require_room(size)?;
        let reused = if self.freed.len() > QUARANTINE { self.freed.pop_front() } else { None };
        let generation = reused.map_or(0, |slot| self.slots[slot].generation.wrapping_add(1));
        let allocation = Allocation {
            bytes: vec![0; 2 * size as usize],
            size: size as usize,
            generation,
            is_live: true,
            lifetime,
            site,
            flat_address: self.next_flat_address,
        };
        let slot = reused.unwrap_or(self.slots.len());
        match self.slots.get_mut(slot) {
            Some(old) => *old = allocation,
            None => self.slots.push(allocation),
        }
        self.next_flat_address += Cache::rounded(size);
        self.live_bytes += size;
        self.costs.peak_bytes = self.costs.peak_bytes.max(self.live_bytes);
        if matches!(lifetime, Lifetime::Heap | Lifetime::Stack) {
            self.costs.bytes_allocated += size;
        }
        let address = (u64::from(generation) << SLOT_BITS | slot as u64) << 32 | MIDDLE;
        if lifetime == Lifetime::Stack {
            self.stack.push(address);
        }
        Ok(address)
    }

    /// The slot that an address points into, and its distance from the start.
    #[inline]
    fn split(address: u64) -> (usize, i64) {
        ((address >> 32) as usize & ((1 << SLOT_BITS) - 1), (address & u64::from(u32::MAX)) as i64 - MIDDLE as i64)
    }

    #[inline]
    fn live(&self, address: u64) -> Option<&Allocation> {
        let allocation = self.slots.get(Self::split(address).0)?;
        (allocation.is_live && u64::from(allocation.generation) == address >> (32 + SLOT_BITS)).then_some(allocation)
    }

    /// The lifetime and the size of the live allocation that starts at an address.
    pub fn starting_at(&self, address: u64) -> Option<(Lifetime, u64)> {
        self.live(address).filter(|_| Self::split(address).1 == 0).map(|found| (found.lifetime, found.size as u64))
    }

    pub fn make_constant(&mut self, address: u64) {
        self.slots[Self::split(address).0].lifetime = Lifetime::Constant;
    }

    pub fn free(&mut self, address: u64) -> Ran {
        let (slot, distance) = Self::split(address);
        let Some(allocation) = self.live(address) else {
            let fault = if (1..self.slots.len()).contains(&slot) { "a double free" } else { "a free of no allocation" };
            return Err(Stop::undefined(fault));
        };
        defined_if!(allocation.lifetime == Lifetime::Heap, "a free of memory that is not on the heap");
        defined_if!(distance == 0, "a free of the middle of an allocation");
        self.release(slot);
        Ok(())
    }

    fn release(&mut self, slot: usize) {
        let allocation = &mut self.slots[slot];
        allocation.is_live = false;
        allocation.bytes = Vec::new();
        self.live_bytes -= allocation.size as u64;
        self.freed.push_back(slot);
    }

    #[inline]
    pub fn stack_height(&self) -> usize {
        self.stack.len()
    }

    /// Frees what has been put on the stack above this height.
    #[inline]
    pub fn unwind(&mut self, height: usize) {
        while self.stack.len() > height {
            let address = self.stack.pop().unwrap_or(0);
            self.release(Self::split(address).0);
        }
    }

    /// The size and the site of each allocation on the heap that is live, but for those that `kept` point into.
    pub fn leaks(&self, kept: &[u64]) -> impl Iterator<Item = (u64, Option<Site>)> {
        let is_kept = move |slot: usize| kept.iter().any(|&address| Self::split(address).0 == slot);
        let is_lost =
            move |(slot, it): &(usize, &Allocation)| it.is_live && it.lifetime == Lifetime::Heap && !is_kept(*slot);
        self.slots.iter().enumerate().filter(is_lost).map(|(_, allocation)| (allocation.size as u64, allocation.site))
    }

    /// Whether all these bytes lie in one live allocation.
    pub fn holds(&self, address: u64, length: u64) -> bool {
        self.range(address, length).is_some()
    }

    #[inline]
    fn range(&self, address: u64, length: u64) -> Option<(usize, Range<usize>)> {
        let (slot, start) = Self::split(address);
        let start = u64::try_from(start).ok()?;
        let end =
            start.checked_add(length).filter(|&end| self.live(address).is_some_and(|it| end <= it.size as u64))?;
        Some((slot, start as usize..end as usize))
    }

    #[inline]
    fn touch(&mut self, address: u64, length: u64, verb: &str) -> Ran<(&mut Allocation, Range<usize>)> {
        let Some((slot, range)) = self.range(address, length) else {
            return Err(self.bad_access(address, length, verb));
        };
        let allocation = &mut self.slots[slot];
        if let Some(cache) = &mut self.cache {
            self.costs.cache_misses += cache.touch(allocation.flat_address + range.start as u64, length);
        }
        Ok((allocation, range))
    }

    #[cold]
    fn bad_access(&self, address: u64, length: u64, verb: &str) -> Stop {
        let (slot, start) = Self::split(address);
        Stop::undefined(match (self.live(address), self.slots.get(slot).filter(|_| slot > 0)) {
            (Some(it), _) => {
                format!("a {verb} out of bounds, of {length} bytes at {start} in an allocation of {}", it.size)
            }
            (None, Some(it)) if it.lifetime == Lifetime::Stack => {
                format!("a {verb} of stack memory whose scope has ended")
            }
            (None, Some(_)) => format!("a {verb} after free"),
            (None, None) if address < MIDDLE => format!("a {verb} through a null pointer"),
            (None, None) => format!("a {verb} out of bounds, far from any allocation"),
        })
    }

    /// Some bytes, and for each whether it has been set.
    #[inline]
    pub fn read(&mut self, address: u64, length: u64) -> Ran<(&[u8], &[u8])> {
        let (allocation, range) = self.touch(address, length, "read")?;
        let (data, flags) = allocation.bytes.split_at(allocation.size);
        Ok((&data[range.clone()], &flags[range]))
    }

    /// As [`Memory::read`], to change both.
    #[inline]
    pub fn write(&mut self, address: u64, length: u64) -> Ran<(&mut [u8], &mut [u8])> {
        let (allocation, range) = self.touch(address, length, "write")?;
        defined_if!(allocation.lifetime != Lifetime::Constant, "a write to a constant");
        let (data, flags) = allocation.bytes.split_at_mut(allocation.size);
        Ok((&mut data[range.clone()], &mut flags[range]))
    }

    /// The two places may overlap.
    pub fn copy(&mut self, to: u64, from: u64, length: u64) -> Ran {
        if length > 0 {
            let (data, flags) = self.read(from, length).map(|(data, flags)| (data.to_vec(), flags.to_vec()))?;
            let target = self.write(to, length)?;
            target.0.copy_from_slice(&data);
            target.1.copy_from_slice(&flags);
        }
        self.costs.bytes_copied += length;
        Ok(())
    }

    /// Sets bytes to one value, or with `None` to poison.
    pub fn fill(&mut self, address: u64, length: u64, byte: Option<u8>) -> Ran {
        if length > 0 {
            let (data, flags) = self.write(address, length)?;
            data.fill(byte.unwrap_or(0));
            flags.fill(byte.is_some().into());
        }
        Ok(())
    }

    /// The bytes from an address up to a zero.
    pub fn c_string(&mut self, address: u64) -> Ran<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let (data, flags) = self.read(address.wrapping_add(text.len() as u64), 1)?;
            defined_if!(flags == [1], "a string has a byte that was never set");
            match data[0] {
                0 => return Ok(text),
                byte => text.push(byte),
            }
        }
    }
}
