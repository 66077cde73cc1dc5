//! The type that a memref has once its layout has moved into the subscripts.

use passlab_ir::affine::{BinaryOp, Range, Variable};
use passlab_ir::{AffineExpr, AffineMap, AttrKind, DYNAMIC, Type};

pub struct Normalized {
    /// Takes the old subscripts to the new ones.
    pub map: AffineMap,
    pub ty: Type,
    /// Whether some new subscript can be negative, so that the type does not hold every element.
    pub reaches_below_zero: bool,
}

/// A layout that depends on no symbol, as a map.
fn layout_map(ty: Type) -> Option<AffineMap> {
    let map = match ty.layout()?.kind() {
        AttrKind::AffineMap(map) if !map.used_inputs()[map.dims as usize..].contains(&true) => {
            AffineMap::new(map.dims, 0, map.results.clone())
        }
        AttrKind::Strided { strides, offset } if offset != DYNAMIC && !strides.contains(&DYNAMIC) => {
            let terms = (0..).zip(strides).map(|(dim, &stride)| AffineExpr::dim(dim) * AffineExpr::constant(stride));
            let address = terms.fold(AffineExpr::constant(offset), |sum, term| sum + term);
            AffineMap::new(strides.len() as u32, 0, vec![address])
        }
        _ => return None,
    };
    (map.dims > 0 && !map.is_identity()).then_some(map)
}

/// Whether the map splits some dimension into `d floordiv n` and `d mod n`, and does no more than that to dynamic ones.
fn is_tiling(map: &AffineMap, is_dynamic: &dyn Fn(&AffineExpr) -> bool) -> bool {
    let digit = |result: &AffineExpr, op| {
        result.as_binary_with_constant(op).and_then(|(dim, size)| Some((dim.as_dim()?, size)))
    };
    let digits = |op| map.results.iter().filter_map(move |result| digit(result, op));
    let is_simple = |result: &AffineExpr| {
        result.as_dim().is_some() || digit(result, BinaryOp::FloorDiv).or(digit(result, BinaryOp::Mod)).is_some()
    };
    digits(BinaryOp::FloorDiv).any(|tile| digits(BinaryOp::Mod).any(|within| within == tile))
        && map.results.iter().all(|result| is_simple(result) || !is_dynamic(result))
}

/// `None` if the type has no layout, or one whose reach is not known.
pub fn normalized(ty: Type) -> Option<Normalized> {
    let shape = ty.shape().filter(|_| ty.is_memref())?;
    let map = layout_map(ty)?;
    let is_dynamic =
        |result: &AffineExpr| (0..).zip(shape).any(|(dim, &size)| size == DYNAMIC && result.uses(Variable::Dim(dim)));
    if shape.contains(&0) || (shape.contains(&DYNAMIC) && !is_tiling(&map, &is_dynamic)) {
        return None;
    }
    let inputs: Vec<_> =
        shape.iter().map(|&size| Range { min: Some(0), max: (size != DYNAMIC).then(|| size - 1) }).collect();
    let ranges: Vec<_> = map.results.iter().map(|result| result.range(map.dims, &inputs)).collect();
    let size = |(result, range): (&AffineExpr, &Range)| match is_dynamic(result) {
        true => Some(DYNAMIC),
        false => match result.as_binary_with_constant(BinaryOp::Mod) {
            Some((_, tile @ 1..)) => Some(tile),
            _ => range.max.filter(|&last| last >= 0)?.checked_add(1),
        },
    };
    let sizes: Vec<_> = map.results.iter().zip(&ranges).map(size).collect::<Option<_>>()?;
    let reaches_below_zero = ranges.iter().any(|range| range.min.is_none_or(|first| first < 0));
    Some(Normalized { map, ty: Type::memref(&sizes, ty.element()?, None, ty.memory_space()), reaches_below_zero })
}
