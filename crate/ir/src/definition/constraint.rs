//! Constraints on the types of operands and results.

use crate::{Given, Type};

pub struct TypeConstraint {
    /// What the verifier says that the type must be.
    pub description: &'static str,
    pub accepts: &'static (dyn Fn(Type) -> bool + Sync),
    /// The kind of container that all accepted types are. The parser refuses any other type where it stands.
    pub container: Option<Container>,
    /// The one type that it accepts, which syntax and builders may then leave out.
    pub exact: Option<Given<Type>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Vector,
    RankedTensor,
    Tensor,
    RankedMemRef,
    MemRef,
}

impl Container {
    pub fn accepts(self, ty: Type) -> bool {
        match self {
            Self::Vector => ty.is_vector(),
            Self::RankedTensor => ty.is_ranked_tensor(),
            Self::Tensor => ty.is_tensor(),
            Self::RankedMemRef => ty.is_ranked_memref(),
            Self::MemRef => ty.is_memref(),
        }
    }

    /// Absent for a kind that covers several builtin types.
    pub fn type_name(self) -> Option<&'static str> {
        match self {
            Self::Vector => Some("builtin.vector"),
            Self::RankedTensor => Some("builtin.tensor"),
            Self::RankedMemRef => Some("builtin.memref"),
            Self::Tensor | Self::MemRef => None,
        }
    }
}

/// Declares static [`TypeConstraint`]s: `NAME "description" = predicate;` or `NAME "description", is TYPE;`.
/// `in Vector` after the description gives the [`Container`].
#[macro_export]
macro_rules! type_constraints {
    ($($visibility:vis $name:ident $description:literal $(in $container:ident)? $(= $accepts:expr)? $(, is $exact:expr)?;)*) => {$(
        #[doc = $description]
        $visibility static $name: $crate::TypeConstraint = $crate::TypeConstraint {
            description: $description,
            container: $crate::op_field!(@first $(Some($crate::Container::$container),)? None),
            $(accepts: &$accepts, exact: None,)?
            $(accepts: &|ty| ty == $exact, exact: Some($crate::Given::By(|| $exact)),)?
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
    pub ANY_VECTOR "vector of any type values" in Vector = Type::is_vector;
    pub ANY_TENSOR "tensor of any type values" in Tensor = Type::is_tensor;
    pub RANKED_TENSOR "ranked tensor of any type values" in RankedTensor = Type::is_ranked_tensor;
    pub ANY_MEMREF "ranked or unranked memref of any type values" in MemRef = Type::is_memref;
    pub RANKED_MEMREF "memref of any type values" in RankedMemRef = Type::is_ranked_memref;
}
