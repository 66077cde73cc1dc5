//! Facts about an op that need no code.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u64 {
        const TERMINATOR = 1;
        /// A terminator that hands all its operands to whatever runs after its region.
        const RETURN_LIKE = 1 << 1;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 2;
        const SINGLE_BLOCK = 1 << 3;
        const NO_REGION_ARGUMENTS = 1 << 4;
        /// Its regions' values may be used ahead of their definitions.
        const GRAPH_REGIONS = 1 << 5;
        const ISOLATED_FROM_ABOVE = 1 << 6;
        /// The sizes of its operand groups are kept in the property `operandSegmentSizes`, which this trait adds.
        const OPERAND_SEGMENTS = 1 << 7;
        const SYMBOL = 1 << 8;
        const SYMBOL_TABLE = 1 << 9;
        /// Its regions run any number of times, and an invariant op may move from them to just before it.
        const LOOP = 1 << 10;
        const AFFINE_SCOPE = 1 << 11;
        /// Stack allocations inside it end when it does.
        const ALLOCATION_SCOPE = 1 << 12;

        const NO_MEMORY_EFFECT = 1 << 16;
        /// It has the effects of the ops inside it, besides any that it declares.
        const RECURSIVE_EFFECTS = 1 << 17;
        /// It has no undefined behaviour and always ends.
        const SPECULATABLE = 1 << 18;
        const RECURSIVELY_SPECULATABLE = 1 << 19;
        const PURE = Self::NO_MEMORY_EFFECT.bits() | Self::SPECULATABLE.bits();

        /// Its value is its first property, unless the definition has a `constant` function.
        const CONSTANT_LIKE = 1 << 24;
        const COMMUTATIVE = 1 << 25;
        /// `f(f(x))` is `f(x)`, or with two operands `f(x, x)` is `x`.
        const IDEMPOTENT = 1 << 26;
        /// `f(f(x))` is `x`.
        const INVOLUTION = 1 << 27;
        /// It folds away where its results have the types of its operands.
        const CAST = 1 << 28;
        const ELEMENTWISE = 1 << 29;
        /// It gives the size of its first operand in the dimension that its second one counts to.
        const DIMENSION_SIZE = 1 << 30;

        const SAME_TYPE_OPERANDS = 1 << 32;
        const SAME_OPERANDS_AND_RESULT_TYPE = 1 << 33;
        const SAME_OPERANDS_AND_RESULT_SHAPE = 1 << 34;
        const SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE = 1 << 35;
    }
}
