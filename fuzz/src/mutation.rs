//! Small edits of IR text that often leave it valid, so that they reach the verifiers and the passes.

use std::ops::Range;

use fastrand::Rng;
use passlab::Registry;
use passlab::pass::{OptionInfo, OptionType};

const NUMBERS: &str = "0 0 1 1 2 3 4 7 8 -1 -2 31 32 63 64 65 127 128 255 2147483647 -2147483648 4294967296 \
    4611686018427387904 9223372036854775807 -9223372036854775807 -9223372036854775808 ?";
const FLOATS: &str = "0.0 -0.0 1.0 -1.0 0.5 2.0 1.0e38 1.0e-45 1.0e400 0x7FC00000 0xFF800000";
const TYPES: &str = "i0 i1 i7 i8 i32 i64 i65 i128 si32 ui8 index f4E2M1FN f8E8M0FNU bf16 f16 f32 f64 f80 f128 none \
    complex<f32> complex<i8> tuple<> vector<f32> vector<4xi32> vector<2x2xf32> vector<[4]xi1> vector<1xindex> \
    tensor<i32> tensor<0xf32> tensor<?xi32> tensor<*xf32> memref<f32> memref<?xf32> memref<*xi32> !llvm.ptr !t.opaque";
const ATTRIBUTES: &str = "unit true \"text\" @f [] [0] {} array<i32> array<i64:0> array<i64:1,0> dense<1>:tensor<2xi64> \
    dense_resource<r>:tensor<2xi32> sparse<0,1>:tensor<2xi32> affine_map<()->()> affine_map<(i)[n]->(i+n,0)> \
    affine_set<():()> strided<[?],offset:?> #ub.poison #t.opaque";
const STRINGS: &str = r#""" "" "0" "a.b" "-" "a\00b" "\FF" "\22\0A" "é" "<" "0x""#;
const SYMBOLS: &str = r#"@"" @"0" @"a-b" @"\FF\22" @a::@b"#;

/// Phrases of one class can often stand in for each other.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// A name after `%`, `^`, `@` or `#`.
    Name(u8),
    /// All that stands between this bracket and its partner.
    Group(u8),
    Integer,
    Float,
    String,
    Type,
    Op,
    Word,
}

/// `text` with one edit.
pub fn mutate(text: &str, registry: &Registry, rng: &mut Rng) -> String {
    let phrases = phrases(text);
    let Some((class, place)) = rng.choice(&phrases).cloned() else { return text.into() };
    let old = &text[place.clone()];
    let line = line_around(text, place.start);
    let like = |class: Class, within: &Range<usize>, rng: &mut Rng| {
        let alike = phrases.iter().filter(|phrase| phrase.0 == class && within.contains(&phrase.1.start));
        rng.choice(alike.collect::<Vec<_>>()).map(|phrase| &text[phrase.1.clone()])
    };
    let mut edited = text.to_owned();
    let everywhere = 0..text.len();
    match rng.u8(..16) {
        0 => edited.replace_range(place.start..place.end + usize::from(text[place.end..].starts_with(',')), ""),
        1 => edited.insert_str(place.start, &format!("{old}, ")),
        2 => edited.replace_range(line, ""),
        3 => {
            let copy = text[line.clone()].replacen('%', "%copy", usize::from(text[line].trim().starts_with('%')));
            edited.insert_str(line_around(text, rng.usize(..text.len())).start, &copy);
        }
        4..8 if class == Class::Name(b'%') => {
            let ty = like(Class::Type, &line, rng).filter(|_| rng.bool()).unwrap_or("index");
            let name = format!("%k{}", rng.u16(..));
            edited.replace_range(place, &name);
            edited.insert_str(line.start, &format!("{name} = {} : {ty}\n", constant(ty, rng)));
        }
        // The ops of an unknown function may use themselves and each other in any order.
        8 if class == Class::Op && old.contains("func") => edited = text.replace("\"func.", "\"t."),
        _ => {
            let nearby = if class == Class::Name(b'%') && rng.bool() { &line } else { &everywhere };
            let stocked = stock(class, old, registry, rng).filter(|_| rng.u8(..3) > 0);
            let new = stocked.as_deref().or_else(|| like(class, nearby, rng)).unwrap_or(old);
            let reach = if matches!(class, Class::Name(_)) { 0 } else { rng.usize(..4) };
            let within = [&place, &line, &everywhere, &everywhere][reach];
            let same =
                phrases.iter().filter(|phrase| &text[phrase.1.clone()] == old && within.contains(&phrase.1.start));
            same.rev().for_each(|phrase| edited.replace_range(phrase.1.clone(), new));
        }
    }
    edited
}

/// A pass as a pipeline spells it, at times with one of its options.
pub fn pass_spec(registry: &Registry, rng: &mut Rng) -> String {
    let pass = rng.choice(registry.passes().collect::<Vec<_>>()).expect("some pass is registered");
    match rng.choice(&pass.options).filter(|_| rng.bool()).and_then(|option| setting(option, rng)) {
        Some(setting) => format!("{}{{{setting}}}", pass.argument),
        None => pass.argument.to_string(),
    }
}

/// The same as a flag of `passlab-opt`.
pub fn pass_flag(registry: &Registry, rng: &mut Rng) -> String {
    format!("--{}", pass_spec(registry, rng).replace('{', "=").replace('}', ""))
}

fn setting(option: &OptionInfo, rng: &mut Rng) -> Option<String> {
    let value = match &option.ty {
        OptionType::Bool => rng.bool().to_string(),
        OptionType::Integer { .. } => one_of("0 1 2 3 32 -1", rng).into(),
        OptionType::Enum(cases) => rng.choice(cases)?.to_string(),
        _ => return None,
    };
    Some(format!("{}={value}", option.name))
}

fn one_of(words: &'static str, rng: &mut Rng) -> &'static str {
    rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}

/// A phrase that the text may not have.
fn stock(class: Class, old: &str, registry: &Registry, rng: &mut Rng) -> Option<String> {
    let words = match class {
        Class::Integer => NUMBERS,
        Class::Float => FLOATS,
        Class::String => STRINGS,
        Class::Name(b'@') if rng.u8(..4) == 0 => SYMBOLS,
        Class::Type => TYPES,
        Class::Name(b'#') | Class::Word => ATTRIBUTES,
        Class::Op => {
            let dialect = registry.context.dialect(old.split('.').next()?)?;
            return rng.choice(dialect.all_ops().collect::<Vec<_>>()).map(|op| op.name.into());
        }
        Class::Group(_) => return Some(format!("{}{}", &old[..1], &old[old.len() - 1..])),
        Class::Name(_) => return None,
    };
    Some(one_of(words, rng).into())
}

/// An op that gives a constant of this type, up to its colon.
fn constant(ty: &str, rng: &mut Rng) -> String {
    let value = one_of(if ty.contains('f') { FLOATS } else { NUMBERS }, rng);
    match rng.u8(..7) {
        0 => one_of("ub.poison ub.poison llvm.mlir.poison llvm.mlir.undef llvm.mlir.zero", rng).into(),
        1 => format!("llvm.mlir.constant({value} : {})", one_of("i1 i8 ui8 index i128 f32", rng)),
        _ if ty.contains('<') => format!("arith.constant dense<{value}>"),
        _ => format!("arith.constant {value}"),
    }
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at);
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    start..after.iter().position(|&byte| byte == b'\n').map_or(text.len(), |newline| at + newline + 1)
}

/// The names, numbers, strings, types and bracketed groups outside comments, in the order of their starts.
fn phrases(text: &str) -> Vec<(Class, Range<usize>)> {
    let bytes = text.as_bytes();
    let run = |from: usize, holds: fn(u8) -> bool| from + bytes[from..].iter().take_while(|&&byte| holds(byte)).count();
    let word_end = |from: usize| run(from, |byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte));
    let mut phrases = Vec::new();
    let mut at = 0;
    while let Some(&first) = bytes.get(at) {
        let start = at;
        at += 1;
        let (class, end) = match first {
            b'/' => {
                at = line_around(text, start).end;
                continue;
            }
            b'(' | b'[' | b'{' => match group_end(bytes, start) {
                Some(end) => (Class::Group(first), end),
                None => continue,
            },
            // Only a quote that opens a string, and not that of an op's name, which is a phrase of its own.
            b'"' if text[..start].ends_with([' ', '(', '[', '<', '@']) => match text[at..].split_once('"') {
                Some((inside, after)) if !after.starts_with('(') => (Class::String, at + inside.len() + 1),
                _ => continue,
            },
            b'?' => (Class::Integer, at),
            b'0'..=b'9' => {
                at = run(at, |byte| byte.is_ascii_digit() || byte == b'.');
                (if text[start..at].contains('.') { Class::Float } else { Class::Integer }, at)
            }
            // The `x` of a shape.
            b'x' if start > 0 && matches!(bytes[start - 1], b'0'..=b'9' | b'?' | b'*' | b']') => continue,
            b'%' | b'^' | b'@' | b'#' | b'!' | b'a'..=b'z' | b'A'..=b'Z' => {
                at = word_end(at);
                let end = group_end(bytes, at).filter(|_| bytes[at] == b'<');
                (class_of(&text[start..at]), end.unwrap_or(at))
            }
            _ => continue,
        };
        phrases.push((class, start..end));
    }
    phrases
}

fn class_of(word: &str) -> Class {
    match word.as_bytes() {
        [sigil @ (b'%' | b'^' | b'@' | b'#'), ..] => Class::Name(*sigil),
        [b'!', ..] | [b'i' | b'f', b'0'..=b'9', ..] => Class::Type,
        b"index" | b"bf16" | b"complex" | b"vector" | b"tensor" | b"memref" => Class::Type,
        _ if word.contains('.') => Class::Op,
        _ => Class::Word,
    }
}

/// Where the group ends whose opening bracket is at `start`.
fn group_end(text: &[u8], start: usize) -> Option<usize> {
    let open = *text.get(start)?;
    let close = b")]}>"[b"([{<".iter().position(|&bracket| bracket == open)?];
    let mut depth = 0;
    let length = text[start..].windows(2).position(|pair| {
        depth += i32::from(pair[0] == open) - i32::from(pair[1] == close && pair != b"->");
        depth == 0
    })?;
    Some(start + length + 2)
}
