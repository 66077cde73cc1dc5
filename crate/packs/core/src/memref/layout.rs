//! Where a memref's elements are: an offset, and a stride for each dimension.

use passlab_ir::affine::{BinaryOp, ExprKind};
use passlab_ir::{AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Type};

/// Any of the numbers may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub offset: i64,
    pub strides: Vec<i64>,
}

impl Layout {
    /// The layout of a ranked memref, unless that is a map which strides cannot express.
    pub fn of(ty: Type) -> Option<Self> {
        let shape = ty.shape().filter(|_| ty.is_memref())?;
        match ty.layout().map(Attr::kind) {
            None => Some(Self::row_major(shape)),
            Some(AttrKind::Strided { strides, offset }) => Some(Self { offset, strides: strides.into() }),
            Some(AttrKind::AffineMap(map)) => Self::of_map(map),
            Some(_) => None,
        }
    }

    /// The stride outside an empty dimension is not known.
    pub fn row_major(shape: &[i64]) -> Self {
        let mut strides = vec![0; shape.len()];
        let mut stride = 1;
        for (slot, &size) in strides.iter_mut().zip(shape).rev() {
            *slot = stride;
            stride = if size > 0 { product(stride, size) } else { DYNAMIC };
        }
        Self { offset: 0, strides }
    }

    fn of_map(map: &AffineMap) -> Option<Self> {
        let [address] = &map.results[..] else { return None };
        // One sum for each dimension, and the last for the offset.
        let mut sums = vec![AffineExpr::constant(0); map.dims as usize + 1];
        add_terms(&address.simplified(map.dims, map.symbols), AffineExpr::constant(1), &mut sums)?;
        let value = |sum: &AffineExpr| sum.simplified(map.dims, map.symbols).as_constant().unwrap_or(DYNAMIC);
        let mut strides: Vec<_> = sums.iter().map(value).collect();
        Some(Self { offset: strides.pop()?, strides })
    }

    /// A memref of this layout, with the element type and the memory space of `like`.
    pub fn memref(&self, shape: &[i64], like: Type) -> Type {
        let layout = Attr::strided(&self.strides, self.offset);
        Type::memref(shape, like.element_or_self(), Some(layout), like.memory_space())
    }

    /// Like [`Layout::memref`], but with the layout as a map, and with none if it is the row-major one.
    pub fn memref_by_map(&self, shape: &[i64], like: Type) -> Type {
        let mut symbols = 0;
        let mut factor = |number: i64| {
            symbols += u32::from(number == DYNAMIC);
            if number == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { AffineExpr::constant(number) }
        };
        let offset = factor(self.offset);
        let address =
            (0..).zip(&self.strides).fold(offset, |sum, (dim, &stride)| sum + AffineExpr::dim(dim) * factor(stride));
        let map = AffineMap::new(shape.len() as u32, symbols, vec![address]).simplified();
        let layout = (symbols > 0 || *self != Self::row_major(shape)).then(|| Attr::affine_map(&map));
        Type::memref(shape, like.element_or_self(), layout, like.memory_space())
    }

    /// Whether each number that is static in `other` is so here too.
    pub fn tells_all_of(&self, other: &Self) -> bool {
        self.numbers().zip(other.numbers()).all(|(own, other)| own != DYNAMIC || other == DYNAMIC)
    }

    /// The offset, then the strides.
    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> {
        std::iter::once(self.offset).chain(self.strides.iter().copied())
    }
}

/// Adds `expr * factor` to the sums, if it is linear in the dimensions.
fn add_terms(expr: &AffineExpr, factor: AffineExpr, sums: &mut [AffineExpr]) -> Option<()> {
    let (slot, term) = match (expr.kind(), expr.as_dim()) {
        (ExprKind::Binary(BinaryOp::Add, lhs, rhs), _) => {
            add_terms(lhs, factor.clone(), sums)?;
            return add_terms(rhs, factor, sums);
        }
        (ExprKind::Binary(BinaryOp::Mul, lhs, rhs), _) => {
            let (inner, scale) = if lhs.is_symbolic_or_constant() { (rhs, lhs) } else { (lhs, rhs) };
            return add_terms(inner, factor * scale.clone(), sums);
        }
        (ExprKind::Binary(..), _) => return None,
        (_, Some(dim)) => (sums.get_mut(dim as usize)?, factor),
        (_, None) => (sums.last_mut()?, expr.clone() * factor),
    };
    *slot = slot.clone() + term;
    Some(())
}

/// Zero times anything is zero. Otherwise a dynamic factor makes the product dynamic.
pub(super) fn product(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.wrapping_mul(right),
    }
}

/// Whether two numbers could be equal at run time.
pub(super) fn may_equal(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

pub(super) fn sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.wrapping_add(right) }
}
