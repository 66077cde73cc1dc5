//! The dialect's enums, kinds of property and type constraints.

use passlab_ir::{AffineMap, Attr, EnumDef, EnumStorage, Op, enum_attr, property_kinds, type_constraints};

enum_attr! {
    /// Whether the iterations of a loop write to different elements.
    pub IteratorType "Iterator type": Angled("linalg.iterator_type") {
        Parallel = 0 "parallel", Reduction = 1 "reduction",
    }

    /// How an input's elements are converted to the type of the output's.
    pub TypeFn "allowed 32-bit signless integer cases: 0, 1": Angled("linalg.type_fn") {
        Signed = 0 "cast_signed", Unsigned = 1 "cast_unsigned",
    }

    /// A function of one, two or three scalars.
    pub ElementwiseKind "allowed 32-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, \
                         16, 17, 18, 19, 20, 21, 22, 23": Angled("linalg.elementwise_kind") {
        Exp = 0 "exp", Log = 1 "log", Abs = 2 "abs", Ceil = 3 "ceil", Floor = 4 "floor", NegF = 5 "negf",
        Reciprocal = 6 "reciprocal", Round = 7 "round", Sqrt = 8 "sqrt", Rsqrt = 9 "rsqrt", Square = 10 "square",
        Tanh = 11 "tanh", Erf = 12 "erf", Add = 13 "add", Sub = 14 "sub", Mul = 15 "mul", Div = 16 "div",
        DivUnsigned = 17 "div_unsigned", MaxSigned = 18 "max_signed", MinSigned = 19 "min_signed",
        MaxUnsigned = 20 "max_unsigned", MinUnsigned = 21 "min_unsigned", PowF = 22 "powf", Select = 23 "select",
    }
}

impl ElementwiseKind {
    pub fn arity(self) -> usize {
        1 + usize::from(self as usize >= Self::Add as usize) + usize::from(self == Self::Select)
    }
}

/// The cases of [`ElementwiseKind`] from `first` up to `end`, as an attribute of their own.
const fn kinds(name: &'static str, first: ElementwiseKind, end: usize) -> EnumDef {
    let cases = ElementwiseKind.cases.split_at(end).0.split_at(first as usize).1;
    EnumDef { storage: EnumStorage::Angled(name), cases, separator: None }
}

pub(super) static UNARY_FN: EnumDef = kinds("linalg.unary_fn", ElementwiseKind::Exp, ElementwiseKind::Add as usize);
pub(super) static BINARY_FN: EnumDef =
    kinds("linalg.binary_fn", ElementwiseKind::Add, ElementwiseKind::Select as usize);
pub(super) static TERNARY_FN: EnumDef =
    kinds("linalg.ternary_fn", ElementwiseKind::Select, ElementwiseKind::Select as usize + 1);

property_kinds! {
    pub MapArray "AffineMap array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|map| map.as_affine_map().is_some()), Attr::array
    }
    pub IteratorArray "Iterator type should be an enum.", list of Attr {
        Any, |attr| attr.as_array_of(|kind| IteratorType::read(kind).is_some()), Attr::array
    }
}

type_constraints! {
    pub(super) RANKED "memref of any type values or ranked tensor of any type values" =
        |ty| ty.is_ranked_memref() || ty.is_ranked_tensor();
}

pub fn maps_attr(maps: &[AffineMap]) -> Attr {
    Attr::array(&maps.iter().map(Attr::affine_map).collect::<Vec<_>>())
}

/// The maps in an op's `indexing_maps`, or none.
pub(super) fn listed_maps(op: Op<'_>) -> Vec<AffineMap> {
    maps_in(op, "indexing_maps").unwrap_or_default()
}

pub(super) fn maps_in(op: Op<'_>, attribute: &str) -> Option<Vec<AffineMap>> {
    op.attr(attribute)?.as_array()?.iter().map(|map| map.as_affine_map().cloned()).collect()
}
