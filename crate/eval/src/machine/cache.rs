//! A simulated data cache: lines of 64 bytes, eight to a set, of which the one that was used longest ago leaves.

const LINE_BYTES: u64 = 64;
const WAYS: usize = 8;
const EMPTY: u64 = u64::MAX;

pub(super) struct Cache {
    /// Each set's lines, the latest first.
    sets: Vec<[u64; WAYS]>,
}

impl Cache {
    pub fn new(bytes: u64) -> Self {
        let sets = (bytes / LINE_BYTES / WAYS as u64).clamp(1, 1 << 21);
        Self { sets: vec![[EMPTY; WAYS]; sets as usize] }
    }

    pub fn empty(&mut self) {
        self.sets.fill([EMPTY; WAYS]);
    }

    /// Brings these bytes in, and tells how many lines were missing.
    pub fn touch(&mut self, start: u64, length: u64) -> u64 {
        let lines = start / LINE_BYTES..(start + length).div_ceil(LINE_BYTES);
        let is_missing = |line: &u64| {
            let count = self.sets.len() as u64;
            let set = &mut self.sets[(line % count) as usize];
            let found = set.iter().position(|held| held == line);
            set[..=found.unwrap_or(WAYS - 1)].rotate_right(1);
            set[0] = *line;
            found.is_none()
        };
        lines.filter(is_missing).count() as u64
    }

    /// The room that an allocation takes, so that each starts a line.
    pub fn rounded(bytes: u64) -> u64 {
        bytes.next_multiple_of(LINE_BYTES)
    }
}
