//! Which values may be the dimensions and the symbols of an affine map.
//!
//! A symbol is fixed throughout an affine scope, such as a function. A dimension may also depend, affinely, on the
//! induction variables of affine loops.

use passlab_ir::{Block, DYNAMIC, MAX_NESTING, Op, Region, RegionId, Traits, Value, ValueId, Values, Verified, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Apply, DelinearizeIndex, For, LinearizeIndex, Parallel};
use passlab_core::indexing::count_dynamic;
use passlab_core::memref;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Dim,
    Symbol,
}

/// The region of the nearest affine scope around an op.
pub fn scope_of(op: Op<'_>) -> Option<Region<'_>> {
    op.ancestors().filter_map(Op::parent_region).find(|&region| is_scope(region))
}

fn is_scope(region: Region<'_>) -> bool {
    region.parent_op().is_some_and(|op| op.has(Traits::AFFINE_SCOPE))
}

fn is_top_level(value: Value<'_>) -> bool {
    value.parent_region().is_some_and(is_scope)
}

/// The `affine.for` whose induction variable this is.
pub fn loop_of_variable(value: Value<'_>) -> Option<For<'_>> {
    value.argument_of()?.parent_op()?.cast().filter(|_| value.index() == 0)
}

/// Whether an `affine.for` or an `affine.parallel` counts with this value.
pub fn is_induction_variable(value: Value<'_>) -> bool {
    let owner = value.argument_of().and_then(Block::parent_op);
    loop_of_variable(value).is_some() || owner.is_some_and(|op| op.is(&Parallel))
}

impl Role {
    /// Whether the value can have this role in the scope where it is defined.
    pub fn suits(self, value: Value<'_>) -> bool {
        (is_top_level(value) && value.ty().is_index()) || self.suits_in(value, value.defining_op().and_then(scope_of))
    }

    /// Whether the value can have this role in an op of `scope`.
    pub fn suits_in(self, value: Value<'_>, scope: Option<Region<'_>>) -> bool {
        let mut pending = Requirements::from_elem((self, value), 1);
        for _ in 0..SHORT_SEARCH {
            let Some((role, value)) = pending.pop() else { return true };
            if !role.reduce(value, scope, &mut pending) {
                return false;
            }
        }
        value.body().memo(|Answers(known): &mut Answers, changed| {
            if !changed.is_empty() {
                *known = FxHashMap::default();
            }
            let key = |role, value: Value<'_>| (role, value.id(), scope.map(Region::id));
            let mut seen = FxHashSet::default();
            let mut suits = true;
            while let Some((role, value)) = pending.pop().filter(|_| suits) {
                let is_open = seen.insert(key(role, value));
                let answer = known.get(&key(role, value)).copied();
                suits = !is_open || answer.unwrap_or_else(|| role.reduce(value, scope, &mut pending));
            }
            known.extend(seen.into_iter().filter(|_| suits).map(|key| (key, true)));
            known.insert(key(self, value), suits);
            suits
        })
    }

    /// Whether the value can have this role, provided that the requirements which this adds are met.
    fn reduce<'a>(self, value: Value<'a>, scope: Option<Region<'_>>, pending: &mut Requirements<'a>) -> bool {
        if !value.ty().is_index() {
            return false;
        }
        if value.parent_region().zip(scope).is_some_and(|(home, scope)| home.is_ancestor_of(scope)) {
            return true;
        }
        let Some(op) = value.defining_op() else { return self == Self::Dim && is_induction_variable(value) };
        if is_dim(op) {
            return is_top_level(op.operand(0)) || require_fixed_size(op, pending).is_some();
        }
        let is_affine = op.is(&Apply) || op.is(&DelinearizeIndex) || op.is(&LinearizeIndex);
        pending.extend(op.operands().map(|operand| (if is_affine { self } else { Self::Symbol }, operand)));
        op.has(Traits::CONSTANT_LIKE) || op.is_pure()
    }
}

/// A search that ends within this many steps needs no memo.
const SHORT_SEARCH: usize = 16;

/// Whether a value suits a role in a scope, for those that took a long search since the last change.
#[derive(Default)]
struct Answers(FxHashMap<(Role, ValueId, Option<RegionId>), bool>);

type Requirements<'a> = SmallVec<[(Role, Value<'a>); 8]>;

/// Whether the op gives a size of its first operand.
pub(super) fn is_dim(op: Op<'_>) -> bool {
    op.has(Traits::DIMENSION_SIZE)
}

/// The size of a buffer that is made inside the scope is a symbol if it is static or was given as a symbol.
fn require_fixed_size<'a>(dim: Op<'a>, pending: &mut Requirements<'a>) -> Option<()> {
    let index = usize::try_from(dim.operand(1).constant_i64()?).ok()?;
    let sources = std::iter::successors(Some(dim.operand(0)), |&buffer| memref::ranked_source(buffer));
    let maker = sources.take(MAX_NESTING).last()?.defining_op()?;
    let makers = [(&memref::Alloc, 0), (&memref::ByteView, 2), (&memref::SubView, 2)];
    let sizes = maker.operand_group(makers.into_iter().find(|(def, _)| maker.is(def))?.1);
    let shape = maker.result(0).ty().shape()?;
    if *shape.get(index)? == DYNAMIC {
        pending.push((Role::Symbol, sizes.get(count_dynamic(&shape[..index]))?));
    }
    Some(())
}

/// Checks operands that are `dims` dimensions followed by symbols.
pub(super) fn verify_roles(op: Op<'_>, operands: Values<'_>, dims: u32) -> Verified {
    let scope = scope_of(op);
    for (operand, index) in operands.zip(0..) {
        let (role, noun) = if index < dims { (Role::Dim, "dimension id") } else { (Role::Symbol, "symbol") };
        ensure!(op, role.suits_in(operand, scope), "operand cannot be used as a {noun}");
    }
    Ok(())
}
