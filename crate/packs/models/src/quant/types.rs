//! What a quantized type is made of.

use passlab_ir::{Attr, Type, TypeDef, TypeKind};

use super::syntax;

/// The parameters are the storage and, if there is one, the expressed type.
pub(super) static ANY: TypeDef =
    TypeDef { name: "quant.any", parse: syntax::parse_any, print: syntax::print_any, alias: "" };

/// The parameters are the expressed type and the two ends of the range.
pub(super) static CALIBRATED: TypeDef =
    TypeDef { name: "quant.calibrated", parse: syntax::parse_calibrated, print: syntax::print_calibrated, alias: "" };

/// The parameters are the storage, the expressed type, the bits of each scale, and each zero point. One more is the
/// axis; two more are the blocks and the shape of the scales.
pub(super) static UNIFORM: TypeDef =
    TypeDef { name: "quant.uniform", parse: syntax::parse_uniform, print: syntax::print_uniform, alias: "" };

pub(super) fn numbers(parameter: Attr) -> &'static [i64] {
    parameter.as_int_array(Type::I64).unwrap_or_default()
}

/// The integer that holds a quantized number, and the part of its range that is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Storage {
    pub is_signed: bool,
    pub width: u32,
    pub min: i64,
    pub max: i64,
}

impl Storage {
    /// The width is from 1 to 32.
    pub(super) fn whole(is_signed: bool, width: u32) -> Self {
        let min = if is_signed { -(1 << (width - 1)) } else { 0 };
        Self { is_signed, width, min, max: min + (1 << width) - 1 }
    }

    pub fn ty(self) -> Type {
        Type::integer(self.width)
    }

    pub(super) fn attr(self) -> Attr {
        Attr::int_array(Type::I64, &[self.is_signed.into(), self.width.into(), self.min, self.max])
    }

    fn read(parameter: Attr) -> Option<Self> {
        let &[is_signed, width, min, max] = numbers(parameter) else { return None };
        Some(Self { is_signed: is_signed == 1, width: width as u32, min, max })
    }
}

/// How many scales a type has, and which elements share one.
#[derive(Clone, Copy)]
pub enum Scales {
    Unknown,
    One,
    PerAxis {
        axis: usize,
        count: usize,
    },
    /// `blocks` has pairs of an axis and a block's size along it.
    PerBlock {
        blocks: &'static [i64],
        shape: &'static [i64],
    },
}

#[derive(Clone, Copy)]
pub struct Quantized {
    pub storage: Option<Storage>,
    pub expressed: Option<Type>,
    pub scales: Scales,
}

impl Quantized {
    pub fn of(ty: Type) -> Option<Self> {
        let TypeKind::Dialect { def, parameters } = ty.kind() else { return None };
        let scales = match *parameters {
            _ if def == &ANY || def == &CALIBRATED => Scales::Unknown,
            _ if def != &UNIFORM => return None,
            [_, _, scales, _, axis] => Scales::PerAxis { axis: axis.as_i64()? as usize, count: numbers(scales).len() },
            [_, _, _, _, blocks, shape] => Scales::PerBlock { blocks: numbers(blocks), shape: numbers(shape) },
            _ => Scales::One,
        };
        let expressed = parameters.iter().find_map(|parameter| parameter.as_type());
        Some(Self { storage: Storage::read(parameters[0]), expressed, scales })
    }
}
