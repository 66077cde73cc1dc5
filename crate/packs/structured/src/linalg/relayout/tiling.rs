//! How the plain and the packed shape of a pack or an unpack correspond.

use passlab_ir::{
    Body, DYNAMIC, FoldResult, I64Array, Op, PropertyKind, Type, Values, Verified, shapes_are_compatible,
};

use super::Pack;
use crate::linalg::rearrange::{are_distinct_dimensions, inverse, permuted};
use crate::linalg::structured::shape_of;
use passlab_core::indexing::{count_dynamic, known, mixed, statics_of};

pub struct Tiling {
    pub plain: &'static [i64],
    pub packed: &'static [i64],
    /// For each outer dimension of the packed shape, the plain dimension that it comes from.
    pub outer_order: Vec<i64>,
    /// For each inner dimension of the packed shape, the plain dimension that it is a tile of.
    pub tiled: &'static [i64],
    pub tiles: Vec<FoldResult>,
}

fn numbers(op: Op<'_>, name: &str) -> &'static [i64] {
    op.attr(name).and_then(I64Array::read).unwrap_or_default()
}

fn tile_operands(op: Op<'_>) -> Values<'_> {
    op.values_named("inner_tiles").expect("the op has tiles")
}

impl Tiling {
    pub fn of(op: Op<'_>) -> Self {
        let source = shape_of(op.operand(0).ty());
        let dest = shape_of(op.operand(1).ty());
        let (plain, packed) = if op.is(&Pack) { (source, dest) } else { (dest, source) };
        let outer_order = match numbers(op, "outer_dims_perm") {
            [] => (0..plain.len() as i64).collect(),
            given => given.into(),
        };
        let tiles = mixed(numbers(op, "static_inner_tiles"), tile_operands(op));
        Self { plain, packed, outer_order, tiled: numbers(op, "inner_dims_pos"), tiles }
    }

    /// Each tile's size, which is [`DYNAMIC`] unless it is static or a constant.
    pub fn known_tiles(&self, body: &Body) -> Vec<i64> {
        self.tiles.iter().map(|&tile| known(body, tile).unwrap_or(DYNAMIC)).collect()
    }

    /// For each plain dimension, the size of the outer one that comes from it.
    pub fn outer_sizes(&self) -> Vec<i64> {
        permuted(self.packed, &inverse(&self.outer_order))
    }

    pub fn is_same_as(&self, other: &Self, body: &Body) -> bool {
        let are_equal = |(&a, &b)| a == b || known(body, a).is_some_and(|size| known(body, b) == Some(size));
        self.outer_order == other.outer_order
            && self.tiled == other.tiled
            && self.tiles.iter().zip(&other.tiles).all(are_equal)
    }

    /// Whether the sizes show that some tile reaches past the end of its dimension.
    pub fn has_partial_tiles(&self, body: &Body) -> bool {
        let outer = self.outer_sizes();
        self.tiled.iter().zip(self.known_tiles(body)).any(|(&dim, tile)| {
            let size = self.plain[dim as usize];
            let divisor = if tile == DYNAMIC { outer[dim as usize] } else { tile };
            size != DYNAMIC && divisor != DYNAMIC && size.checked_rem(divisor).is_some_and(|rest| rest != 0)
        })
    }

    /// The plain and the packed shape, if one knows a size that the other lacks in a dimension that is not tiled.
    pub fn with_shared_sizes(&self) -> Option<[Vec<i64>; 2]> {
        let mut plain = self.plain.to_vec();
        let mut packed = self.packed.to_vec();
        for (outer, dim) in packed.iter_mut().zip(&self.outer_order).filter(|(_, dim)| !self.tiled.contains(dim)) {
            let size = plain[*dim as usize].max(*outer);
            (plain[*dim as usize], *outer) = (size, size);
        }
        (plain != self.plain || packed != self.packed).then_some([plain, packed])
    }

    pub fn verify(op: Op<'_>) -> Verified {
        let tiling = Self::of(op);
        let rank = tiling.plain.len();
        let count = tiling.tiles.len();
        let statics = statics_of(&tiling.tiles);
        let checks = [
            (count_dynamic(numbers(op, "static_inner_tiles")) == tile_operands(op).len(), "invalid inner_tiles vector"),
            (!tiling.known_tiles(op.body()).contains(&0), "invalid zero tile factor"),
            (are_distinct_dimensions(tiling.tiled, rank), "invalid inner_dims_pos vector"),
            (are_distinct_dimensions(&tiling.outer_order, rank), "invalid outer_dims_perm vector"),
            (tiling.outer_order.len() == rank, "outer_dims_perm must be a permutation or empty"),
            (
                count <= rank,
                "tiling factors must be less than or equal to the input rank for pack or output rank for unpack",
            ),
            (count == tiling.tiled.len(), "tiling factors must equal the number of dimensions to tile"),
        ];
        if let Some((_, message)) = checks.into_iter().find(|(holds, _)| !holds) {
            return Err(op.plain_error(message));
        }
        let found = tiling.packed.len();
        let wanted = rank + count;
        if found != wanted {
            let rule = "packed rank != (unpacked rank + num tiling factors)";
            return Err(op.plain_error(format_args!("{rule}, got {found} != {wanted}")));
        }
        if tiling.packed[rank..] != statics {
            let message = "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type";
            return Err(op.plain_error(message));
        }
        let expected = tiling.expected_shape(&statics);
        if !shapes_are_compatible(&expected, tiling.packed) {
            let [plain, packed] = [!op.is(&Pack), op.is(&Pack)].map(|is_dest| op.operand(is_dest.into()).ty());
            let expected = Type::tensor(&expected, plain.element_or_self());
            return Err(
                op.plain_error(format_args!("expected '{expected}' for the packed domain value, got '{packed}'"))
            );
        }
        Ok(())
    }

    fn expected_shape(&self, tiles: &[i64]) -> Vec<i64> {
        let mut outer = self.plain.to_vec();
        for (&dim, &tile) in self.tiled.iter().zip(tiles) {
            let size = &mut outer[dim as usize];
            *size =
                if *size == DYNAMIC || tile == DYNAMIC { DYNAMIC } else { (*size as u64).div_ceil(tile as u64) as i64 };
        }
        [&permuted(&outer, &self.outer_order), tiles].concat()
    }
}
