//! The place of a GPU's thread in its grid.

use passlab_ir::Name;

use super::Val;

/// Each triple is along x, y and z.
#[derive(Clone)]
pub struct Thread {
    pub id: [i64; 3],
    pub block: [i64; 3],
    pub block_size: [i64; 3],
    pub grid_size: [i64; 3],
    /// The buffer of `gpu.dynamic_shared_memory`.
    pub shared: Val,
    /// The `gpu.module` whose symbols the kernel uses, unless it is written in a launch.
    pub module: Option<Name>,
}

impl Thread {
    /// The threads of a subgroup, which are next to each other in the order of [`Thread::number`].
    pub const SUBGROUP_SIZE: i64 = 32;

    /// Its place among the threads of its block, where x moves fastest.
    pub fn number(&self) -> i64 {
        self.id[0] + self.block_size[0] * (self.id[1] + self.block_size[1] * self.id[2])
    }

    pub fn threads_in_block(&self) -> i64 {
        self.block_size.iter().product()
    }
}
