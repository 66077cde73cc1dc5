//! How LLVM IR spells names, strings and the keywords that ops hold as properties.

use std::fmt::Display;

use passlab_ir::{Attr, AttrSyntax, Name, Op};
use passlab_llvm::llvm::{CConv, FastMath};

/// Appends formatted text to a string.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        _ = std::fmt::Write::write_fmt(&mut *$text.as_mut_string(), format_args!($($format)*));
    }};
}

pub(crate) use put;

/// Lets [`put`] take a string or a reference to one.
pub trait AsMutString {
    fn as_mut_string(&mut self) -> &mut String;
}

impl AsMutString for String {
    fn as_mut_string(&mut self) -> &mut String {
        self
    }
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        put!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b'\\' => text.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => text.push(byte.into()),
            _ => put!(text, "\\{byte:02X}"),
        }
    }
    text + "\""
}

/// A name after its sigil, in quotes if it needs them.
pub fn named(sigil: char, name: Name) -> String {
    let bytes = name.as_bytes();
    let is_bare = bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(byte));
    if is_bare { format!("{sigil}{name}") } else { format!("{sigil}{}", quoted(bytes)) }
}

pub fn string_of(op: Op<'_>, property: &str) -> Option<Name> {
    op.attr(property)?.as_string()
}

pub fn number_of(op: Op<'_>, property: &str) -> Option<u64> {
    op.attr(property)?.as_int()?.to_u64()
}

pub fn array_of(op: Op<'_>, property: &str) -> &'static [Attr] {
    op.attr(property).and_then(Attr::as_array).unwrap_or_default()
}

/// `word` if the op has this property, or else nothing.
pub fn flag<'w>(op: Op<'_>, property: &str, word: &'w str) -> &'w str {
    if has(op, property) { word } else { "" }
}

/// A discardable attribute of the same name does not count.
pub fn has(op: Op<'_>, property: &str) -> bool {
    op.def().property_index(property).is_some() && op.attr(property).is_some()
}

/// The case of an enum property. Some are written with an underscore ahead in MLIR alone.
pub fn keyword(op: Op<'_>, property: &str) -> Option<String> {
    let syntax = op.def().properties[op.def().property_index(property)?].constraint.syntax;
    let AttrSyntax::Enum(cases) = syntax else { return None };
    Some(cases.spell(cases.value(op.attr(property)?)?).trim_start_matches('_').into())
}

/// The case and a space, unless it is the default one.
pub fn keyword_unless(op: Op<'_>, property: &str, default: &str) -> String {
    keyword(op, property).filter(|word| word != default).map_or_else(String::new, |word| word + " ")
}

/// Each flag with a space ahead.
pub fn fast_math(op: Op<'_>) -> String {
    let bits = op.attr("fastmathFlags").and_then(|flags| FastMath.value(flags)).unwrap_or(0);
    if bits == FastMath::FAST.bits {
        return " fast".into();
    }
    let flags = [
        (FastMath::REASSOC, " reassoc"),
        (FastMath::NNAN, " nnan"),
        (FastMath::NINF, " ninf"),
        (FastMath::NSZ, " nsz"),
        (FastMath::ARCP, " arcp"),
        (FastMath::CONTRACT, " contract"),
        (FastMath::AFN, " afn"),
    ];
    flags.into_iter().filter(|(flag, _)| bits & flag.bits != 0).map(|(_, word)| word).collect()
}

/// The calling convention and a space, or nothing for that of C.
pub fn convention(op: Op<'_>) -> String {
    let number = op.attr("CConv").and_then(|case| CConv.value(case)).unwrap_or(0);
    let word = CConv.spell(number);
    match number {
        0 => String::new(),
        10 => "ghccc ".into(),
        11 | 86 | 94 | 99 | 101 => format!("cc{number} "),
        75 => "spir_func ".into(),
        71 | 72 | 76 | 87..=91 | 93 | 95 | 96 | 100 => format!("{} ", word.trim_end_matches("cc")),
        97 | 98 => format!("{}_pcs ", word.trim_end_matches("callcc")),
        _ => word + " ",
    }
}
