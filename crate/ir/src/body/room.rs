//! Building one body after another in the same room.

use super::UseLists;
use crate::Body;

/// A longer body keeps its room, since a copy would cost more than growing did.
const MOST_COPIED_OPS: usize = 4096;

impl Body {
    /// Moves a small body to tables that fit it, and gives an empty body with the old ones. The next body then need not
    /// grow step by step, and a module of many functions holds little spare room.
    pub fn vacate(&mut self) -> Body {
        if self.ops.len() > MOST_COPIED_OPS {
            return Body::default();
        }
        Body {
            ops: vacate(&mut self.ops),
            extras: vacate(&mut self.extras),
            origins: vacate(&mut self.origins),
            values: vacate(&mut self.values),
            value_names: vacate(&mut self.value_names),
            blocks: vacate(&mut self.blocks),
            regions: vacate(&mut self.regions),
            operands: UseLists { heads: vacate(&mut self.operands.heads), links: vacate(&mut self.operands.links) },
            properties: vacate(&mut self.properties),
            region_lists: vacate(&mut self.region_lists),
            ..Body::default()
        }
    }
}

/// The new table has a quarter to spare, for what passes add.
fn vacate<T>(table: &mut Vec<T>) -> Vec<T> {
    let mut fitted = Vec::with_capacity(table.len() + table.len() / 4);
    fitted.append(table);
    std::mem::replace(table, fitted)
}
