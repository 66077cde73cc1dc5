//! The part of a memref that accesses touch in one iteration of some loops around them.

use passlab_ir::affine::LinearForm;
use passlab_ir::{AffineExpr, Block, DYNAMIC, Op, Type, Value, ValueId};

use super::bounds::Meanings;
use super::{Space, loops_around};
use crate::affine::{Access, ValueMap, is_induction_variable, loop_of_variable};

/// Its first unknowns are the subscripts. The others are the loops that stand still, symbols, and quotients.
#[derive(Clone)]
pub struct Region<'a> {
    pub memref: Value<'a>,
    pub space: Space<'a>,
}

/// A box of constant size around a region.
pub struct Window {
    pub shape: Vec<i64>,
    /// Its first element.
    pub corner: ValueMap,
}

impl<'a> Region<'a> {
    /// All of an access's memref, for each iteration of the outermost `depth` loops.
    pub fn whole(access: Access<'a>, depth: usize) -> Self {
        let mut region = Self::unbounded(access.memref());
        for op in loops_around(access.op).iter().take(depth) {
            region.space.declare(op.variable().id());
        }
        region.in_memref()
    }

    /// A region with no constraint yet, for [`Region::reached_by`].
    pub fn unbounded(memref: Value<'a>) -> Self {
        let mut space = Space::new(memref.body());
        for _ in memref.ty().shape().unwrap_or_default() {
            space.system.add_unknown();
        }
        Self { memref, space }
    }

    pub fn rank(&self) -> usize {
        self.memref.ty().rank().unwrap_or(0)
    }

    /// What an access touches while the outermost `depth` loops stand still.
    pub fn of(access: Access<'a>, depth: usize) -> Option<Self> {
        Some(Self::exactly_of(access, depth)?.in_memref())
    }

    /// Like [`Region::of`], but not cut off where the memref ends.
    pub fn exactly_of(access: Access<'a>, depth: usize) -> Option<Self> {
        Some(Self::unbounded(access.memref()).reached_by(access)?.at_depth(access.op, depth).without_quotients())
    }

    /// The element that one run of an access touches, over the unknowns of this region and any that it adds.
    pub fn reached_by(&self, access: Access<'a>) -> Option<Self> {
        let mut space = self.space.blank();
        for (dim, subscript) in space.evaluate(&access.subscripts())?.iter().enumerate() {
            space.system.require_equal(&LinearForm::unknown(dim), subscript);
        }
        Some(Self { memref: self.memref, space })
    }

    /// Lets all loops run but the outermost `depth` of those around `op`.
    pub fn at_depth(mut self, op: Op<'a>, depth: usize) -> Self {
        let body = self.space.body;
        let loops = loops_around(op);
        let varies = |value: ValueId| match loop_of_variable(body.value(value)) {
            Some(owner) => !loops.iter().take(depth).any(|outer| outer.op == owner.op),
            None if is_induction_variable(body.value(value)) => {
                let owner = body.value(value).argument_of().and_then(Block::parent_op);
                owner.is_some_and(|parallel| loops_around(parallel).len() >= depth)
            }
            None => loops.get(depth).is_some_and(|&first| body.value(value).is_defined_inside(*first)),
        };
        self.space.drop_values(&varies);
        self
    }

    pub fn without_quotients(mut self) -> Self {
        let quotients = self.space.quotients(self.rank());
        self.space.system.project(&|unknown| !quotients.contains(&unknown));
        self
    }

    pub fn in_memref(mut self) -> Self {
        for (dim, &size) in self.memref.ty().shape().unwrap_or_default().iter().enumerate() {
            self.space.system.require_at_most(&0.into(), &LinearForm::unknown(dim));
            if size != DYNAMIC {
                self.space.system.require_less(&LinearForm::unknown(dim), &size.into());
            }
        }
        self.space.system.project(&|_| true);
        self
    }

    /// A box around this region and what another access to its memref touches.
    pub fn joined_with(&self, access: Access<'a>, depth: usize, is_cut_off: bool) -> Option<Self> {
        let joint = self.reached_by(access)?.at_depth(access.op, depth).without_quotients();
        let mut joint = if is_cut_off { joint.in_memref() } else { joint };
        let sides: Vec<_> = (0..self.rank()).collect();
        joint.space.widen(&self.space, &sides, &joint.parameters().1)?;
        Some(joint)
    }

    pub fn parameters(&self) -> (ValueMap, Meanings) {
        let (inputs, mut meanings) = self.space.parameters(&[]);
        self.space.solve_quotients(&self.space.quotients(self.rank()), &mut meanings);
        (inputs, meanings)
    }

    /// `None` if the region has no constant extent along a dimension whose size is not known.
    pub fn window(&self) -> Option<Window> {
        let (mut corner, meanings) = self.parameters();
        let mut shape = Vec::new();
        for (dim, &size) in self.memref.ty().shape()?.iter().enumerate() {
            let (size, start) = match self.space.extent(dim, &meanings) {
                Some(it) if it.is_equality => (1, meanings.express(&it.lower)?),
                // mlir-opt negates the rest of the inequality, and does not simplify that.
                Some(it) => {
                    (it.size, (-meanings.express(&it.lower.scaled(-1)?)? + (it.divisor - 1)).floor_div(it.divisor))
                }
                None if size == DYNAMIC => return None,
                None => (size, AffineExpr::constant(0)),
            };
            shape.push(size);
            corner.map.results.push(start);
        }
        Some(Window { shape, corner })
    }

    /// The lower and upper bounds along each dimension that do not depend on the others, if it has both.
    pub fn bounds(&self) -> Option<Vec<[ValueMap; 2]>> {
        let (inputs, meanings) = self.parameters();
        let sides = (0..self.rank()).map(|dim| self.space.bounds(dim, &meanings));
        sides.map(|sides| (!sides.iter().any(Vec::is_empty)).then(|| sides.map(|it| inputs.with_results(it)))).collect()
    }

    /// The size of its window. A memref with a layout counts for nothing, as it does for mlir-opt.
    pub fn bytes(&self) -> Option<u64> {
        match self.memref.ty().has_identity_layout() {
            true => self.window()?.elements()?.checked_mul(bytes_of(self.memref.ty().element()?)?),
            false => Some(0),
        }
    }
}

impl Window {
    pub fn elements(&self) -> Option<u64> {
        self.shape.iter().try_fold(1_u64, |count, &size| count.checked_mul(size as u64))
    }
}

/// The size of an integer, a float, or a vector of those.
pub fn bytes_of(element: Type) -> Option<u64> {
    let lanes = if element.is_vector() { element.element_count()? } else { 1 };
    Some(u64::from(element.element_or_self().width()?).checked_mul(lanes)?.div_ceil(8))
}
