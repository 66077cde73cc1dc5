//! Constraints on the types of operands and results.

use crate::Type;

pub struct TypeConstraint {
    /// What the verifier says that the type must be.
    pub description: &'static str,
    pub accepts: fn(Type) -> bool,
    /// The one type that it accepts, which syntax and builders may then leave out.
    pub exact: Option<fn() -> Type>,
}

/// Declares static [`TypeConstraint`]s: `NAME "description" = predicate;` or `NAME "description", is TYPE;`.
#[macro_export]
macro_rules! type_constraints {
    ($($visibility:vis $name:ident $description:literal $(= $accepts:expr)? $(, is $exact:expr)?;)*) => {$(
        #[doc = $description]
        $visibility static $name: $crate::TypeConstraint = $crate::TypeConstraint {
            description: $description,
            $(accepts: $accepts, exact: None,)?
            $(accepts: |ty| ty == $exact, exact: Some(|| $exact),)?
        };
    )*};
}

type_constraints! {
    pub ANY_TYPE "any type" = |_| true;
    pub INDEX "index", is Type::INDEX;
    pub I1 "1-bit signless integer", is Type::I1;
    pub I32 "32-bit signless integer", is Type::I32;
    pub I64 "64-bit signless integer", is Type::I64;
    pub ANY_INTEGER "integer" = Type::is_integer;
    pub SIGNLESS_INTEGER "signless integer" = Type::is_signless_integer;
    pub SIGNLESS_INTEGER_OR_INDEX "signless integer or index" = Type::is_signless_integer_or_index;
    pub ANY_FLOAT "floating-point" = Type::is_float;
    pub BOOL_LIKE "bool-like" = |ty| ty.scalar() == Type::I1;
    pub FLOAT_LIKE "floating-point-like" = |ty| ty.scalar().is_float();
    pub ANY_FUNCTION "function type" = |ty| ty.signature().is_some();
    pub ANY_SHAPED "shaped of any type values" = Type::is_shaped;
    pub ANY_VECTOR "vector of any type values" = Type::is_vector;
    pub ANY_TENSOR "tensor of any type values" = Type::is_tensor;
    pub RANKED_TENSOR "ranked tensor of any type values" = Type::is_ranked_tensor;
    pub ANY_MEMREF "ranked or unranked memref of any type values" = Type::is_memref;
    pub RANKED_MEMREF "memref of any type values" = Type::is_ranked_memref;
}
