//! Masks: the ops that make them, and the one that applies them.

mod bounds;
mod region;

pub(super) use bounds::Bounds;
pub use bounds::uniform_mask;
use passlab_ir::{ANY_TYPE, I64Array, INDEX, Pattern, Type, ops, type_constraints};
pub(super) use region::Maskable;
pub use region::masking;

use super::{DIALECT, MASK};

type_constraints! {
    ANY_MASK "vector of 1-bit signless integer values" in Vector = |ty| ty.is_vector() && ty.scalar() == Type::I1;
}

ops! {
    pub(super) MASK_OPS;

    /// A mask that is set below a constant bound in each dimension.
    ConstantMask "vector.constant_mask" {
        results: [result: ANY_MASK],
        properties: [bounds as "mask_dim_sizes": I64Array],
        traits: [PURE],
        format: "$mask_dim_sizes attr-dict `:` type($result)",
        verify: bounds::verify_constant,
        folds: [bounds::all_or_nothing],
    }

    /// A mask that is set below a bound in each dimension.
    CreateMask "vector.create_mask" {
        operands: [bounds: INDEX[*]],
        results: [result: ANY_MASK],
        traits: [PURE],
        format: "$bounds attr-dict `:` type($result)",
        verify: bounds::verify_computed,
        patterns: [Pattern::new("CreateMaskFolder", bounds::to_constant_mask)],
    }

    /// Runs the one op inside it only in the lanes that a mask sets.
    Mask "vector.mask" {
        operands: [mask: MASK, passthru: ANY_TYPE[?]],
        results: [values: ANY_TYPE[*]],
        regions: [inside as "maskRegion": One],
        traits: [RECURSIVE_EFFECTS, NO_REGION_ARGUMENTS],
        terminator: Yield,
        parse: region::parse,
        print: region::print,
        verify: region::verify,
        folds: [region::nothing_to_mask],
        patterns: [
            Pattern::new("UnmaskAllTrue", region::unmask),
            Pattern::new("CanonializeEmptyMaskOp", region::to_select),
        ],
    }

    /// Ends the region of a `vector.mask`.
    Yield "vector.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}
