//! What types, affine maps and constants are made of.

use js_sys::{BigInt64Array, Float64Array};
use passlab::ir::affine::{BinaryOp, ExprKind, Variable};
use passlab::ir::{self, Attr, AttrKind, DYNAMIC, Dense, Float, Int, Signedness, Type, TypeKind};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::attribute::{number_of, numbered};
use crate::boundary::{Answer, refusal, typed};
use crate::dialect::parametric::Parameters;
use crate::running::data::typed_array;
use crate::text::parse_type;

/// A splat may have any shape, but no more elements than this are written out.
const MOST_ELEMENTS: u64 = 1 << 26;

/// Other types are given by their texts, and attributes by their numbers.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TypeContents {
    text: String,
    #[tsify(
        type = r#""integer" | "index" | "float" | "none" | "complex" | "tuple" | "function" | "vector" | "tensor" | "memref" | "dialect" | "opaque""#
    )]
    kind: &'static str,
    width: Option<u32>,
    #[tsify(type = r#""signless" | "signed" | "unsigned" | undefined"#)]
    signedness: Option<&'static str>,
    /// A dynamic size is negative.
    shape: Option<Vec<f64>>,
    scalable: Vec<bool>,
    element: Option<String>,
    encoding: Option<usize>,
    layout: Option<usize>,
    memory_space: Option<usize>,
    /// Those of a function, or the members of a tuple.
    inputs: Vec<String>,
    results: Vec<String>,
    dialect: Option<DialectContents>,
}

/// A dialect's type or attribute.
#[derive(Serialize, Tsify)]
pub struct DialectContents {
    name: &'static str,
    /// Only a dialect that JavaScript declared tells them.
    parameters: Vec<(String, usize)>,
}

impl DialectContents {
    fn new(name: &'static str, declared: Option<&Parameters>, values: &[Attr]) -> Self {
        let named = declared.into_iter().flat_map(|it| &it.declared).zip(values);
        Self { name, parameters: named.map(|(&(name, _), &value)| (name.into(), number_of(value))).collect() }
    }
}

#[wasm_bindgen(js_name = typeContents)]
pub fn type_contents(text: &str) -> Answer<Ts<TypeContents>> {
    let ty = parse_type(text)?;
    let texts = |types: &[Type]| types.iter().map(Type::to_string).collect();
    let size = |&size: &i64| if size == DYNAMIC { -1.0 } else { size as f64 };
    let mut contents = TypeContents {
        text: ty.to_string(),
        width: ty.width(),
        shape: ty.shape().map(|shape| shape.iter().map(size).collect()),
        scalable: ty.scalable_dimensions().into(),
        element: ty.element().or(ty.complex_part()).map(|element| element.to_string()),
        encoding: ty.encoding().map(number_of),
        layout: ty.layout().map(number_of),
        memory_space: ty.memory_space().map(number_of),
        ..TypeContents::default()
    };
    contents.kind = match ty.kind() {
        TypeKind::Integer { signedness, .. } => {
            contents.signedness = Some(match signedness {
                Signedness::Signless => "signless",
                Signedness::Signed => "signed",
                Signedness::Unsigned => "unsigned",
            });
            "integer"
        }
        TypeKind::Tuple(members) => {
            contents.inputs = texts(members);
            "tuple"
        }
        TypeKind::Function { inputs, results } => {
            (contents.inputs, contents.results) = (texts(inputs), texts(results));
            "function"
        }
        TypeKind::Dialect { def, parameters } => {
            contents.dialect = Some(DialectContents::new(def.name, def.interface(), parameters));
            "dialect"
        }
        TypeKind::Index => "index",
        TypeKind::Float(_) => "float",
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Vector { .. } => "vector",
        TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. } => "tensor",
        TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. } => "memref",
        TypeKind::Opaque { .. } => "opaque",
    };
    Ok(typed(&contents))
}

#[wasm_bindgen(js_name = attributeParameters)]
pub fn attribute_parameters(number: f64) -> Answer<Option<Ts<DialectContents>>> {
    let AttrKind::Dialect { def, parameters, .. } = numbered(number)?.kind() else { return Ok(None) };
    Ok(Some(typed(&DialectContents::new(def.name, def.interface(), parameters))))
}

#[wasm_bindgen(js_name = attributeCase)]
pub fn attribute_case(number: f64) -> Answer<Option<String>> {
    let AttrKind::Enum { def, value } = numbered(number)?.kind() else { return Ok(None) };
    Ok(Some(def.spell(value)))
}

#[derive(Serialize, Tsify)]
pub struct AffineMap {
    dims: u32,
    symbols: u32,
    results: Vec<AffineExpr>,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum AffineExpr {
    Variable {
        #[tsify(type = r#""dim" | "symbol""#)]
        kind: &'static str,
        position: u32,
    },
    Constant {
        #[tsify(type = r#""constant""#)]
        kind: &'static str,
        #[tsify(type = "bigint")]
        value: i128,
    },
    Binary {
        #[tsify(type = r#""add" | "mul" | "mod" | "floordiv" | "ceildiv""#)]
        kind: &'static str,
        lhs: Box<AffineExpr>,
        rhs: Box<AffineExpr>,
    },
}

impl AffineExpr {
    fn of(expr: &ir::AffineExpr) -> Self {
        match expr.kind() {
            ExprKind::Variable(Variable::Dim(position)) => Self::Variable { kind: "dim", position },
            ExprKind::Variable(Variable::Symbol(position)) => Self::Variable { kind: "symbol", position },
            ExprKind::Constant(value) => Self::Constant { kind: "constant", value: value.into() },
            ExprKind::Binary(op, lhs, rhs) => {
                let kind = match op {
                    BinaryOp::Add => "add",
                    BinaryOp::Mul => "mul",
                    BinaryOp::Mod => "mod",
                    BinaryOp::FloorDiv => "floordiv",
                    BinaryOp::CeilDiv => "ceildiv",
                };
                Self::Binary { kind, lhs: Self::of(lhs).into(), rhs: Self::of(rhs).into() }
            }
        }
    }
}

#[wasm_bindgen(js_name = attributeAffineMap, unchecked_return_type = "AffineMap | undefined")]
pub fn attribute_affine_map(number: f64) -> Answer {
    let Some(map) = numbered(number)?.as_affine_map() else { return Ok(JsValue::UNDEFINED) };
    let results = map.results.iter().map(AffineExpr::of).collect();
    Ok(typed(&AffineMap { dims: map.dims, symbols: map.symbols, results }).into())
}

/// The type of the numbers in a dense literal, and how many it has. A complex number counts as two.
fn scalars_of(ty: Type) -> (Type, u64) {
    let element = ty.element_or_self();
    let count = ty.element_count().unwrap_or(u64::MAX);
    element.complex_part().map_or((element, count), |part| (part, count.saturating_mul(2)))
}

#[wasm_bindgen(js_name = attributeElements, unchecked_return_type = "TypedArray | undefined")]
pub fn attribute_elements(number: f64) -> Answer {
    let attr = numbered(number)?;
    let dense = match attr.kind() {
        AttrKind::IntArray { element, values } => return Ok(integer_array(values, element)),
        AttrKind::ScalarArray { element, values } => {
            Attr::dense(Type::tensor(&[values.len() as i64], element), values.iter().copied()).as_dense()
        }
        _ => attr.as_dense(),
    };
    let Some(dense) = dense else { return Ok(JsValue::UNDEFINED) };
    let (scalar, count) = scalars_of(dense.ty());
    if count > MOST_ELEMENTS {
        return Err(refusal(format_args!("'{}' has too many elements for an array", dense.ty())));
    }
    let indices = 0..count as usize;
    if scalar.is_float() {
        let numbers: Vec<_> = indices.filter_map(|index| Some(dense.float(index)?.to_f64())).collect();
        return Ok(typed_array(&Float64Array::from(&numbers[..]), scalar).unwrap_or_default());
    }
    let is_unsigned = scalar.is_unsigned_integer() || scalar == Type::I1;
    let read = |number: Int| if is_unsigned { number.to_u64().map(|bits| bits as i64) } else { number.to_i64() };
    Ok(integer_array(&indices.filter_map(|index| read(dense.int(index))).collect::<Vec<_>>(), scalar))
}

fn integer_array(numbers: &[i64], ty: Type) -> JsValue {
    let wide: JsValue = match ty.width() {
        Some(..=32) => Float64Array::from(&numbers.iter().map(|&number| number as f64).collect::<Vec<_>>()[..]).into(),
        _ => BigInt64Array::from(numbers).into(),
    };
    typed_array(&wide, ty).unwrap_or_default()
}

/// The elements are `wide` for integers of more than 32 bits, and `narrow` for all else. One element is a splat.
#[wasm_bindgen(js_name = makeDense)]
pub fn make_dense(ty: &str, narrow: &[f64], wide: &[i64]) -> Answer<usize> {
    let ty = parse_type(ty)?;
    let (scalar, count) = scalars_of(ty);
    let width = scalar.constant_width().filter(|&width| width <= 64 || scalar.is_float());
    let Some(width) = width.filter(|_| ty.is_shaped() && ty.has_static_shape()) else {
        return Err(refusal(format_args!("'{ty}' is no static shape of floats, or of integers of at most 64 bits")));
    };
    let given = (narrow.len() + wide.len()) as u64;
    let per_element = if scalar == ty.element_or_self() { 1 } else { 2 };
    if given != count && given != per_element {
        return Err(refusal(format_args!("'{ty}' takes {count} numbers, and got {given}")));
    }
    let mut data = Vec::new();
    if let Some(kind) = scalar.float_kind() {
        narrow.iter().for_each(|&number| Dense::encode_float(Float::from_f64(kind, number), &mut data));
    } else if let Some(number) = narrow.iter().find(|number| number.fract() != 0.0) {
        return Err(refusal(format_args!("{number} is no integer")));
    } else {
        for number in narrow.iter().map(|&number| number as i64).chain(wide.iter().copied()) {
            if !(-(1_i128 << width >> 1)..1_i128 << width).contains(&number.into()) {
                return Err(refusal(format_args!("{number} does not fit '{scalar}'")));
            }
            Dense::encode_int(&Int::from_i64(width, number), &mut data);
        }
    }
    Ok(number_of(Attr::dense_from_bytes(ty, if count == 0 { &[] } else { &data })))
}
