//! A pack or an unpack as a read, a transpose and a shape cast, and a write.

use passlab_ir::{DYNAMIC, Op, OpId, Rewriter, ValueId};
use passlab_structured::linalg::{Pack, Tiling, shape_of};
use passlab_structured::vector::shape::{Dim, vector_of};
use passlab_vectors::build::{VectorBuilder, permuted};

use super::transfers::{Guard, read, write};
use super::{Vectorized, ensure, shape_for};

/// The vectors on the way between the plain and the packed form.
struct Shapes {
    plain: Vec<Dim>,
    /// The packed dimensions in the order in which each tile follows its outer dimension.
    order: Vec<i64>,
    packed: Vec<Dim>,
    guard: Guard,
}

impl Shapes {
    fn of(op: Op<'_>, sizes: &[Dim]) -> Vectorized<Self> {
        let tiling = Tiling::of(op);
        let packed = shape_for(tiling.packed, sizes)?;
        let mut order = Vec::new();
        let mut plain = Vec::new();
        for dim in 0..tiling.plain.len() as i64 {
            let outer = tiling.outer_order.iter().position(|&from| from == dim).expect("the order is a permutation");
            order.push(outer as i64);
            plain.push(packed[outer]);
            let Some(tile) = tiling.tiled.iter().position(|&tiled| tiled == dim) else { continue };
            let inner = packed[tiling.plain.len() + tile];
            let known = tiling.known_tiles(op.body())[tile];
            ensure(
                known == inner.size || (known == DYNAMIC && inner.is_scalable),
                "a tile's size is not the vector's",
            )?;
            ensure(!(inner.is_scalable && packed[outer].is_scalable), "a dimension would be scalable twice")?;
            order.push((tiling.plain.len() + tile) as i64);
            let is_scalable = inner.is_scalable || packed[outer].is_scalable;
            plain[dim as usize] = Dim { size: packed[outer].size * inner.size, is_scalable };
        }
        Ok(Self { plain, order, packed, guard: if sizes.is_empty() { Guard::Bounds } else { Guard::Mask } })
    }
}

fn source_and_dest(rewriter: &Rewriter<'_>, op: OpId) -> [ValueId; 2] {
    [0, 1].map(|at| rewriter.op(op).operand(at).id())
}

pub fn pack(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[Dim]) -> Vectorized {
    let shapes = Shapes::of(rewriter.op(op), sizes)?;
    let [source, dest] = source_and_dest(rewriter, op);
    ensure(
        !sizes.is_empty() || !shape_of(rewriter.type_of(source)).contains(&DYNAMIC),
        "a dynamic shape needs vector sizes",
    )?;
    let padding = rewriter.view::<Pack>(op).padding_value().map(|padding| padding.id());
    let ty = vector_of(&shapes.plain, rewriter.type_of(source).element_or_self());
    let plain = read(rewriter, source, ty, padding, shapes.guard);
    let split = rewriter.shape_cast(plain, &permuted(&shapes.packed, &shapes.order));
    let mut back: Vec<_> = (0..shapes.order.len() as i64).collect();
    back.sort_by_key(|&dim| shapes.order[dim as usize]);
    let packed = rewriter.transpose(split, &back);
    let results = write(rewriter, packed, dest, Guard::Mask);
    rewriter.replace_op(op, &results);
    Ok(())
}

pub fn unpack(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[Dim]) -> Vectorized {
    let shapes = Shapes::of(rewriter.op(op), sizes)?;
    let [source, dest] = source_and_dest(rewriter, op);
    let ty = vector_of(&shapes.packed, rewriter.type_of(source).element_or_self());
    let packed = read(rewriter, source, ty, None, shapes.guard);
    let split = rewriter.transpose(packed, &shapes.order);
    let plain = rewriter.shape_cast(split, &shapes.plain);
    let results = write(rewriter, plain, dest, shapes.guard);
    rewriter.replace_op(op, &results);
    Ok(())
}
