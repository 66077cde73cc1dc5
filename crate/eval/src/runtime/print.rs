//! What `vector.print` and the runner's utilities write.

use passlab_ir::{FloatKind, Op, Type, TypeKind};
use passlab_structured::vector::{Print, Punctuation};

use super::Request;
use super::format::{general, printf};
use crate::machine::{Machine, Memref, Ran, Stop, Tensor, Val, width_of};
use crate::meanings::casts::from_fields;
use crate::meanings::types::lanes_of;

fn number(value: &Val, ty: Type, is_signed: bool) -> Ran<String> {
    let text = match (ty.complex_part(), ty.float_kind()) {
        (Some(part), _) => {
            Some(format!("({},{})", number(&value.part(0), part, true)?, number(&value.part(1), part, true)?))
        }
        (_, Some(kind)) => value.float(kind).map(|x| {
            general(if x.is_nan() { f64::NAN.copysign(if x.is_negative() { -1.0 } else { 1.0 }) } else { x.to_f64() })
        }),
        _ if is_signed => value.int(width_of(ty)).map(|number| number.display_signed().to_string()),
        _ => value.int(width_of(ty)).map(|number| number.display_unsigned().to_string()),
    };
    text.ok_or_else(|| Stop::undefined("a print of poison, or of what was never set"))
}

/// Lanes in parentheses for each dimension.
fn lanes(lanes: &[Val], shape: &[i64], element: Type) -> Ran<String> {
    let is_signed = !(element.is_index() || element.is_unsigned_integer() || element == Type::I1);
    let Some((&count, inner)) = shape.split_first() else {
        return number(lanes.first().unwrap_or(&Val::Poison), element, is_signed);
    };
    let rows = lanes.chunks((lanes.len() / count as usize).max(1)).map(|row| self::lanes(row, inner, element));
    Ok(format!("( {} )", rows.collect::<Ran<Vec<_>>>()?.join(", ")))
}

pub(crate) fn print_vector<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let print = Print { op };
    if let Some(text) = print.text() {
        return machine.print(text.as_bytes());
    }
    if let Some(source) = print.source() {
        let ty = source.ty();
        let value = machine.get(source);
        let text = match (ty.kind(), lanes_of(ty)) {
            (TypeKind::Vector { element, .. }, []) => lanes(value.parts(), &[1], element)?,
            (TypeKind::Vector { element, .. }, shape) => lanes(value.parts(), shape, element)?,
            _ => lanes(&[value], &[], ty)?,
        };
        machine.print(text.as_bytes())?;
    }
    machine.print(match print.punctuation() {
        Punctuation::Nothing => b"",
        Punctuation::NewLine => b"\n",
        Punctuation::Comma => b", ",
        Punctuation::Open => b"( ",
        Punctuation::Close => b" )",
    })
}

/// The type that the name of a utility ends in.
fn type_named(suffix: &str) -> Option<Type> {
    let complex = |part| Type::new(TypeKind::Complex(part));
    Some(match suffix {
        "Ind" | "U64" => Type::INDEX,
        "C32" => complex(Type::F32),
        "C64" => complex(Type::F64),
        "I8" | "I16" | "I32" | "I64" => Type::integer(suffix[1..].parse().ok()?),
        _ => Type::float(FloatKind::from_name(&suffix.to_lowercase())?),
    })
}

/// Prints for a function of that kind, and tells how many bytes. `None` for any other function.
pub(super) fn call<'a>(machine: &mut Machine<'a>, name: &str, request: &Request<'_, 'a>) -> Ran<Option<usize>> {
    let text = match name {
        "printOpen" => b"( ".to_vec(),
        "printClose" => b" )".to_vec(),
        "printComma" => b", ".to_vec(),
        "printNewline" => b"\n".to_vec(),
        "printString" => machine.memory.c_string(request.bits(0)?)?,
        "puts" => [machine.memory.c_string(request.bits(0)?)?, b"\n".to_vec()].concat(),
        "putchar" => vec![request.bits(0)? as u8],
        "printf" => printf(machine, request)?,
        _ => match (name.strip_prefix("printMemref"), name.strip_prefix("print").and_then(type_named)) {
            (Some(rest), _) => match memref(machine, rest, request)? {
                Some(text) => text,
                None => return Ok(None),
            },
            (_, Some(ty)) => number(request.argument(0)?, ty, !ty.is_index())?.into_bytes(),
            _ => return Ok(None),
        },
    };
    machine.print(&text)?;
    if name.contains("Memref") {
        machine.flush();
    }
    Ok(Some(text.len()))
}

/// `rest` is such as `F32`, `ShapeF32` or `2dF32`.
fn memref<'a>(machine: &mut Machine<'a>, rest: &str, request: &Request<'_, 'a>) -> Ran<Option<Vec<u8>>> {
    let (rank, rest) = match rest.as_bytes() {
        [digit @ b'0'..=b'9', b'd', ..] => (Some(digit - b'0'), &rest[2..]),
        _ => (None, rest),
    };
    let Some(element) = type_named(rest.trim_start_matches("Shape")) else { return Ok(None) };
    let (view, tensor) = match (request.argument(0)?, rank) {
        (Val::Tensor(tensor), _) => (Memref::dense(0, &tensor.shape), Some(tensor.clone())),
        (address @ Val::Bits(_), Some(rank)) if request.arguments.len() == 1 => {
            (machine.load_descriptor(&Val::Bits(rank.into()), address)?, None)
        }
        (Val::Bits(_), Some(_)) => (from_fields(request.arguments).ok_or_else(crate::machine::never_set)?, None),
        _ => (request.memref(machine, &mut 0)?, None),
    };
    let Memref { offset, sizes, strides, .. } = &view;
    // An address says nothing, and would differ from step to step.
    let mut text = format!(
        "{}Memref base@ = 0x0 rank = {} offset = {offset} sizes = {sizes:?} strides = {strides:?}",
        if rank.is_some() { "" } else { "Unranked " },
        sizes.len(),
    )
    .into_bytes();
    if !rest.starts_with("Shape") {
        let contents = tensor.map_or_else(|| machine.contents(&view.clone().into(), element), Ok)?;
        let Tensor { shape, elements } = &*contents;
        text.extend(b" data = \n");
        write_rows(&mut text, elements, if shape.is_empty() { &[1] } else { shape }, 1, element)?;
    }
    text.push(b'\n');
    Ok(Some(text))
}

/// `depth` counts the brackets that are open, with this one.
fn write_rows(text: &mut Vec<u8>, elements: &[Val], shape: &[i64], depth: usize, element: Type) -> Ran {
    let Some((&count, inner)) = shape.split_first() else {
        let written = number(&elements[0], element, !element.is_index())?;
        match elements[0].bits().filter(|_| element == Type::I8) {
            Some(character) => text.push(character as u8),
            None => text.extend(written.bytes()),
        }
        return Ok(());
    };
    text.push(b'[');
    for (at, row) in elements.chunks((elements.len() / count.max(1) as usize).max(1)).enumerate() {
        if at > 0 {
            text.extend(if inner.is_empty() { &b", "[..] } else { b", \n" });
            text.extend(std::iter::repeat_n(b' ', depth));
        }
        write_rows(text, row, inner, depth + 1, element)?;
    }
    text.push(b']');
    Ok(())
}
