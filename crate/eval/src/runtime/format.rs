//! `printf`.

use fish_printf::{Arg, printf_c_locale};

use super::Request;
use crate::machine::{Machine, Ran, Stop, never_set, sign_extended, width_of};

/// A float as `%g` writes it.
pub(super) fn general(number: f64) -> String {
    fish_printf::sprintf!("%g", number)
}

/// A float as `%e` writes it.
pub fn scientific(number: f64) -> String {
    fish_printf::sprintf!("%e", number)
}

/// The widest field that is written.
const MOST_WIDTH: u64 = 1 << 16;

/// The text of a call whose first argument is a format.
pub(super) fn printf(machine: &mut Machine<'_>, request: &Request<'_, '_>) -> Ran<Vec<u8>> {
    let format = machine.memory.c_string(request.bits(0)?)?;
    formatted(machine, request, &format, 1)
}

/// The text for a format whose values are the request's arguments from `next` on.
pub(crate) fn formatted(
    machine: &mut Machine<'_>,
    request: &Request<'_, '_>,
    mut rest: &[u8],
    mut next: usize,
) -> Ran<Vec<u8>> {
    let mut text = Vec::new();
    while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
        text.extend(&rest[..start]);
        let length = rest[start + 1..].iter().position(|byte| !b"-+ #0123456789.*hlzjtL".contains(byte));
        let end = start + 2 + length.ok_or_else(|| Stop::undefined("the format ends inside a conversion"))?;
        text.extend(conversion(machine, request, &String::from_utf8_lossy(&rest[start..end]), &mut next)?.bytes());
        rest = &rest[end..];
    }
    text.extend(rest);
    Ok(text)
}

fn conversion(machine: &mut Machine<'_>, request: &Request<'_, '_>, spec: &str, next: &mut usize) -> Ran<String> {
    let mut take = || {
        *next += 1;
        request.argument(*next - 1).map(|value| (value, request.types[*next - 1]))
    };
    let mut spec = spec.to_string();
    while spec.contains('*') {
        spec = spec.replacen('*', &(take()?.0.bits().ok_or_else(never_set)? as i32).to_string(), 1);
    }
    let refusal = |spec: &str| Stop::unsupported(format_args!("passlab cannot print with '{spec}'"));
    let mut widths = spec.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if !widths.all(|digits| digits.parse().is_ok_and(|width: u64| width <= MOST_WIDTH)) {
        return Err(refusal(&spec));
    }
    let letter = spec.chars().last().unwrap_or('%');
    if letter == '%' {
        return Ok("%".into());
    }
    let (value, ty) = take()?;
    let bits = value.bits().ok_or_else(|| Stop::undefined("a print of poison, or of what was never set"))?;
    let width = width_of(ty).clamp(1, if spec.contains(['l', 'z', 'j', 't']) { 64 } else { 32 });
    let argument = match (letter, ty.float_kind()) {
        ('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A', Some(kind)) => {
            Arg::Float(value.float(kind).ok_or_else(never_set)?.to_f64())
        }
        ('d' | 'i', None) => Arg::SInt(if width < 32 { bits as i64 } else { sign_extended(bits, width) }, 64),
        ('u' | 'x' | 'X' | 'o', None) => Arg::UInt(bits & crate::machine::low_bits(width)),
        ('p', None) => Arg::UInt(bits),
        ('c', None) => Arg::UInt(bits & 0xFF),
        ('s', None) => Arg::String(String::from_utf8_lossy(&machine.memory.c_string(bits)?).into()),
        _ => return Err(Stop::undefined(format_args!("'{spec}' is given a value of '{ty}'"))),
    };
    let mut text = String::new();
    printf_c_locale(&mut text, spec.as_str(), &mut [argument]).map_err(|_| refusal(&spec))?;
    Ok(text)
}
