//! LLVM's data layout: its string, and the sizes and alignments that follow from that.
//!
//! LLVM's defaults and rules are not quite those of the `dlti` dialect, so the export goes by the string alone.

use passlab_core::dlti;
use passlab_ir::{Attr, Op, Type};
use passlab_llvm::llvm::types::{Layout, Struct, address_space, array_parts, is_float};
use rustc_hash::FxHashMap;

use crate::Exported;
use crate::spelling::{joined, string_of};
use crate::types::sequence_parts;

/// In bytes.
#[derive(Clone, Copy)]
pub struct Alignments {
    pub required: u64,
    pub preferred: u64,
}

pub struct Target {
    pub description: String,
    pub is_big_endian: bool,
    pub program_space: u64,
    /// The numbers of each specification, by its letter and the number that follows that. Later ones count.
    specifications: FxHashMap<(char, u64), Vec<u64>>,
}

const DEFAULTS: &str = "i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64-p:64:64";

impl Target {
    pub fn of(module: Op<'_>) -> Exported<Self> {
        let description = match string_of(module, "llvm.data_layout") {
            Some(text) => text.to_string(),
            None => describe(module)?,
        };
        let parse = |specification: &str| {
            let letter = specification.chars().next()?;
            let mut numbers = specification[letter.len_utf8()..].split(':').map(|part| part.parse().unwrap_or(0));
            Some(((letter, numbers.next()?), numbers.collect()))
        };
        let all: Vec<_> = DEFAULTS.split('-').chain(description.split('-')).filter_map(parse).collect();
        let last_of = |letters: &str| all.iter().rev().map(|entry| entry.0).find(|key| letters.contains(key.0));
        Ok(Self {
            is_big_endian: last_of("eE").is_some_and(|(letter, _)| letter == 'E'),
            program_space: last_of("P").map_or(0, |(_, space)| space),
            specifications: all.into_iter().collect(),
            description,
        })
    }

    fn pointer(&self, space: u32) -> &[u64] {
        self.specifications.get(&('p', space.into())).or(self.specifications.get(&('p', 0))).map_or(&[], Vec::as_slice)
    }

    /// The width of the offsets of a pointer.
    pub fn index_bits(&self, pointer: Type) -> u32 {
        let numbers = self.pointer(address_space(pointer).unwrap_or(0));
        numbers.get(3).or(numbers.first()).map_or(64, |&bits| bits.clamp(1, 1 << 16) as u32)
    }

    pub fn bits(&self, ty: Type) -> u64 {
        match (address_space(ty), sequence_parts(ty), Struct::of(ty)) {
            (Some(space), ..) => self.pointer(space).first().map_or(64, |&bits| bits.clamp(1, 1 << 16)),
            (_, Some((element, length)), _) if ty.is_vector() => self.bits(element).wrapping_mul(length),
            (_, Some((element, length)), _) => self.stride(element).wrapping_mul(length).wrapping_mul(8),
            (.., Some(parts)) => self.offset_of(parts, usize::MAX).wrapping_mul(8),
            _ => ty.width().map_or(if is_float(ty) { 128 } else { 0 }, u64::from),
        }
    }

    /// How far apart the elements of an array of it are, in bytes.
    pub fn stride(&self, ty: Type) -> u64 {
        round_up(self.bits(ty).div_ceil(8), self.alignments(ty).required)
    }

    /// Where a field starts. For one past the last, the size of the struct.
    pub fn offset_of(&self, parts: Struct, field: usize) -> u64 {
        let mut offset = 0;
        let mut strictest = 1;
        for (index, ty) in parts.fields().into_iter().enumerate() {
            let alignment = if parts.layout == Layout::Packed { 1 } else { self.alignments(ty).required };
            offset = round_up(offset, alignment);
            if index == field {
                return offset;
            }
            offset = offset.wrapping_add(self.stride(ty));
            strictest = alignment.max(strictest);
        }
        round_up(offset, strictest)
    }

    pub fn alignments(&self, ty: Type) -> Alignments {
        if let Some((element, _)) = array_parts(ty) {
            return self.alignments(element);
        }
        if let Some(space) = address_space(ty) {
            return in_bytes(self.pointer(space).get(1..).unwrap_or_default());
        }
        if let Some(parts) = Struct::of(ty) {
            let least = in_bytes(self.specifications.get(&('a', 0)).map_or(&[], Vec::as_slice));
            if parts.layout == Layout::Packed {
                return Alignments { required: 1, ..least };
            }
            let fields = parts.fields().into_iter().map(|field| self.alignments(field).required).max().unwrap_or(1);
            return Alignments { required: least.required.max(fields), preferred: least.preferred.max(fields) };
        }
        let bits = self.bits(ty);
        let stated = match ty.is_integer() {
            true => {
                let listed = self.specifications.iter().filter(|((letter, _), _)| *letter == 'i');
                listed.min_by_key(|((_, width), _)| (*width < bits, width.abs_diff(bits))).map(|(_, numbers)| numbers)
            }
            false => self.specifications.get(&(if ty.is_vector() { 'v' } else { 'f' }, bits)),
        };
        let natural = bits.div_ceil(8).checked_next_power_of_two().unwrap_or(1);
        stated.map_or(Alignments { required: natural, preferred: natural }, |numbers| in_bytes(numbers))
    }
}

fn round_up(size: u64, alignment: u64) -> u64 {
    size.div_ceil(alignment).wrapping_mul(alignment)
}

fn in_bytes(bits: &[u64]) -> Alignments {
    let required = bits.first().map_or(1, |bits| (bits / 8).max(1));
    Alignments { required, preferred: bits.get(1).map_or(required, |bits| (bits / 8).max(1)) }
}

/// The string for a module's `#dlti.dl_spec`: first the settings, and then the types.
fn describe(module: Op<'_>) -> Exported<String> {
    let spec = module.attributes().iter().find(|entry| entry.value.parameters_of(&dlti::SPEC).is_some());
    let mut entries: Vec<_> = spec.and_then(|entry| dlti::entries(entry.value)).into_iter().flatten().collect();
    entries.sort_by_key(|(key, _)| key.as_type().is_some());
    let mut parts = Vec::new();
    for (key, value) in entries {
        let part = match key.as_type() {
            Some(ty) => describe_type(ty, value),
            None => key.as_string().and_then(|name| describe_setting(&name, value)),
        };
        let refusal = || module.plain_error(format_args!("LLVM's data layout has no form for {key} = {value}"));
        parts.push(part.ok_or_else(refusal)?);
    }
    Ok(joined(parts.into_iter().filter(|part| !part.is_empty()), "-"))
}

fn describe_setting(name: &str, value: Attr) -> Option<String> {
    let number =
        |letter| value.as_i64().map(|number| if number == 0 { String::new() } else { format!("{letter}{number}") });
    match name.strip_prefix("dlti.")? {
        "endianness" => Some(if value == Attr::string("big") { "E" } else { "e" }.into()),
        "mangling_mode" => Some(format!("m:{}", value.as_string()?)),
        "program_memory_space" => number('P'),
        "global_memory_space" => number('G'),
        "alloca_memory_space" => number('A'),
        "stack_alignment" => number('S'),
        "legal_int_widths" => Some(format!("n{}", joined(value.as_int_array(Type::I32)?, ":"))),
        "function_pointer_alignment" => {
            let &[bits, is_dependent] = value.parameters_of(&dlti::FUNCTION_POINTER_ALIGNMENT)? else { return None };
            let kind = if is_dependent.as_bool()? { 'n' } else { 'i' };
            bits.as_i64().map(|bits| if bits == 0 { String::new() } else { format!("F{kind}{bits}") })
        }
        _ => None,
    }
}

fn describe_type(ty: Type, value: Attr) -> Option<String> {
    if ty.is_index() {
        return Some(String::new());
    }
    let dense = value.as_dense().filter(|dense| dense.count() <= 4)?;
    let numbers = (0..dense.count() as usize).map(|index| dense.int(index).to_u64()).collect::<Option<Vec<_>>>()?;
    if let Some(space) = address_space(ty) {
        let &[size, required, preferred, ref rest @ ..] = &numbers[..] else { return None };
        return Some(format!("p{space}:{size}:{required}:{preferred}:{}", rest.first().unwrap_or(&size)));
    }
    let letter = if ty.is_float() { 'f' } else { ty.is_signless_integer().then_some('i')? };
    let shown = if numbers.first() == numbers.last() { numbers.get(..1)? } else { &numbers };
    Some(format!("{letter}{}:{}", ty.width()?, joined(shown, ":")))
}
