//! The arguments and results of a call, as JavaScript has them.

use js_sys::{Array, ArrayBuffer, BigInt64Array, BigUint64Array, Float32Array, Float64Array, Object, Reflect};
use js_sys::{Int8Array, Int16Array, Int32Array, Uint8Array, Uint16Array, Uint32Array};
use passlab::eval::Datum;
use passlab::ir::Type;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, expected, from_js, list, refusal};

#[wasm_bindgen(typescript_custom_section)]
const DATA: &str = r#"
export type TypedArray =
  | Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array
  | BigInt64Array | BigUint64Array | Float32Array | Float64Array;
/** A tensor, a memref or a vector, in row-major order. The elements are a plain array if one is poison. */
export interface ArrayDatum {
  shape: number[];
  elements: TypedArray | Datum[];
}
/** `index` and integers of more than 32 bits are bigints. Poison is null. */
export type Datum = number | bigint | null | ArrayDatum;
/** A flat list fills any static shape that has as many elements. */
export type Argument = Datum | boolean | TypedArray | readonly Argument[];
"#;

const MOST_NESTING: usize = 32;
/// Beyond this, a JavaScript number may not be the integer that was meant.
const MOST_EXACT: f64 = 9_007_199_254_740_991.0;

pub fn arguments_from(given: &JsValue) -> Answer<Option<Vec<Datum>>> {
    if given.is_undefined() {
        Ok(None)
    } else if let Some(text) = given.as_string() {
        Datum::parse_all(&text).map(Some).map_err(|why| refusal(format_args!("in the arguments: {why}")))
    } else if given.is_array() {
        items_from(given, 0).map(Some)
    } else {
        Err(expected("an array of arguments", given))
    }
}

fn items_from(list: &JsValue, depth: usize) -> Answer<Vec<Datum>> {
    if depth > MOST_NESTING {
        return Err(refusal("the lists nest too deeply"));
    }
    Array::from(list).iter().map(|item| datum_from(&item, depth + 1)).collect()
}

fn datum_from(value: &JsValue, depth: usize) -> Answer<Datum> {
    if let Some(number) = value.as_f64() {
        let is_integer = number.abs() <= MOST_EXACT && (number as i64 as f64).to_bits() == number.to_bits();
        Ok(if is_integer { Datum::Int(number as i128) } else { Datum::Float(number) })
    } else if let Some(truth) = value.as_bool() {
        Ok(truth.into())
    } else if value.is_null() {
        Ok(Datum::Poison)
    } else if value.is_bigint() {
        i128::try_from(value.clone()).map(Datum::Int).map_err(|_| expected("an integer of at most 128 bits", value))
    } else if value.is_array() || ArrayBuffer::is_view(value) {
        Datum::stacked(items_from(value, depth)?).map_err(refusal)
    } else {
        shaped_from(value, depth)
    }
}

fn shaped_from(value: &JsValue, depth: usize) -> Answer<Datum> {
    let field = |name: &str| Reflect::get(value, &name.into()).ok().filter(JsValue::is_object);
    let Some((shape, elements)) = field("shape").zip(field("elements")) else {
        return Err(expected("a number, a bigint, an array or {shape, elements}", value));
    };
    let shape: Vec<u32> = from_js(shape)?;
    let elements = items_from(&elements, depth)?;
    if shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size as usize)) != Some(elements.len()) {
        return Err(refusal(format_args!("{} elements do not fill the shape {shape:?}", elements.len())));
    }
    Ok(Datum::Array { shape: shape.into_iter().map(i64::from).collect(), elements })
}

pub fn datum_to_js(datum: &Datum, ty: Type) -> JsValue {
    let element = ty.element_or_self();
    match datum {
        Datum::Poison => JsValue::NULL,
        &Datum::Float(number) => number.into(),
        &Datum::Int(number) if element.width().is_some_and(|width| width <= 32) => (number as f64).into(),
        &Datum::Int(number) => number.into(),
        Datum::Array { shape, elements } => {
            let plain = list(elements.iter().map(|each| datum_to_js(each, element)));
            let is_numbers = elements.iter().all(|each| each.as_f64().is_some());
            let packed = if is_numbers { typed_array(&plain, element) } else { None };
            let object = Object::new();
            let sizes = list(shape.iter().map(|&size| size as f64));
            for (name, value) in [("shape", sizes), ("elements", packed.unwrap_or(plain))] {
                Reflect::set(&object, &name.into(), &value).expect("a new object takes properties");
            }
            object.into()
        }
    }
}

/// The narrowest one that holds every value of the type.
pub fn typed_array(numbers: &JsValue, element: Type) -> Option<JsValue> {
    if let Some(kind) = element.float_kind() {
        let is_single = kind.precision() <= 24;
        return Some(if is_single { Float32Array::new(numbers).into() } else { Float64Array::new(numbers).into() });
    }
    let width = if element.is_index() { 64 } else { element.width()? };
    Some(match (width, element.is_unsigned_integer()) {
        (..=8, false) => Int8Array::new(numbers).into(),
        (..=8, true) => Uint8Array::new(numbers).into(),
        (..=16, false) => Int16Array::new(numbers).into(),
        (..=16, true) => Uint16Array::new(numbers).into(),
        (..=32, false) => Int32Array::new(numbers).into(),
        (..=32, true) => Uint32Array::new(numbers).into(),
        (..=64, false) => BigInt64Array::new(numbers).into(),
        (..=64, true) => BigUint64Array::new(numbers).into(),
        _ => return None,
    })
}
