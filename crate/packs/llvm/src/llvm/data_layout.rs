//! Checking `llvm.data_layout`, a string in LLVM's own notation such as `"e-p:64:64-i64:64"`.

use passlab_ir::{NamedAttr, Op, Verified};

pub fn verify_attribute(op: Op<'_>, entry: NamedAttr) -> Verified {
    if entry.name.as_str() != "llvm.data_layout" {
        return Ok(());
    }
    let text =
        entry.value.as_string().ok_or_else(|| op.error("expected 'llvm.data_layout' to be a string attributes"))?;
    let mut specifications = text.split('-').filter(|_| !text.is_empty());
    specifications.try_for_each(check).map_err(|why| op.error(format_args!("invalid data layout descriptor: {why}\n")))
}

type Checked = Result<(), String>;

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn require_form(holds: bool, form: &str) -> Checked {
    require(holds, &format!("malformed specification, must be of the form \"{form}\""))
}

fn check(specification: &str) -> Checked {
    let mut characters = specification.chars();
    let letter = characters.next().ok_or("empty specification is not allowed")?;
    let rest = characters.as_str();
    let parts: Vec<_> = rest.split(':').collect();
    match letter {
        'i' | 'f' | 'v' => check_primitive(letter, &parts),
        'p' => check_pointer(&parts),
        'a' => {
            require_form((2..=3).contains(&parts.len()), "a:<abi>[:<pref>]")?;
            require(parts[0].bytes().all(|digit| digit == b'0'), "size must be zero")?;
            check_alignments(&parts[1..], true)
        }
        'n' if rest.starts_with('i') => {
            require_form(parts[0] == "i" && parts.len() > 1, "ni:<address space>[:<address space>]...")?;
            parts[1..]
                .iter()
                .try_for_each(|part| require(address_space(part)? != 0, "address space 0 cannot be non-integral"))
        }
        'n' => parts.iter().try_for_each(|part| size(part, "size").map(drop)),
        'e' | 'E' => require(rest.is_empty(), "malformed specification, must be just 'e' or 'E'"),
        'm' => {
            let mode = rest.strip_prefix(':').unwrap_or_default();
            require_form(!mode.is_empty(), "m:<mangling>")?;
            require(["a", "e", "l", "m", "o", "w", "x"].contains(&mode), "unknown mangling mode")
        }
        'A' | 'G' | 'P' => {
            require_form(!rest.is_empty(), &format!("{letter}<address space>"))?;
            address_space(rest).map(drop)
        }
        'S' => {
            require_form(!rest.is_empty(), "S<size>")?;
            alignment(rest, "stack natural", false).map(drop)
        }
        'F' => match characters.next() {
            None => require_form(false, "F<type><abi>"),
            Some('i' | 'n') => alignment(characters.as_str(), "ABI", false).map(drop),
            Some(other) => Err(format!("unknown function pointer alignment type '{other}'")),
        },
        's' => Ok(()),
        _ => Err(format!("unknown specifier '{letter}'")),
    }
}

fn check_primitive(letter: char, parts: &[&str]) -> Checked {
    require_form((2..=3).contains(&parts.len()), &format!("{letter}<size>:<abi>[:<pref>]"))?;
    let is_byte = size(parts[0], "size")? == 8 && letter == 'i';
    require(alignment(parts[1], "ABI", false)? == 8 || !is_byte, "i8 must be 8-bit aligned")?;
    check_alignments(&parts[1..], false)
}

/// The letters `u` and `e` before the address space mark unstable pointers, and those with external state.
fn check_pointer(parts: &[&str]) -> Checked {
    require_form((3..=5).contains(&parts.len()), "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]")?;
    let number = parts[0].trim_start_matches(['u', 'e']);
    if let Some(flag) = number.chars().next().filter(char::is_ascii_alphabetic) {
        return Err(format!("'{flag}' is not a valid pointer specification flag"));
    }
    let space = if number.is_empty() { 0 } else { address_space(number)? };
    require(space != 0 || number == parts[0], "address space 0 cannot be unstable or have external state")?;
    let width = size(parts[1], "pointer size")?;
    check_alignments(&parts[2..], false)?;
    let index_width = parts.get(4).map_or(Ok(width), |part| size(part, "index size"))?;
    require(index_width <= width, "index size cannot be larger than the pointer size")
}

/// The required alignment, and the preferred one if it follows.
fn check_alignments(parts: &[&str], may_be_zero: bool) -> Checked {
    let required = alignment(parts[0], "ABI", may_be_zero)?;
    let preferred = parts.get(1).map_or(Ok(required), |part| alignment(part, "preferred", false))?;
    require(preferred >= required, "preferred alignment cannot be less than the ABI alignment")
}

fn number_of_24_bits(text: &str, what: &str) -> Result<Option<u32>, String> {
    require(!text.is_empty(), &format!("{what} component cannot be empty"))?;
    Ok(text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+')))
}

fn size(text: &str, what: &str) -> Result<u32, String> {
    let bits = number_of_24_bits(text, what)?.filter(|&bits| bits != 0);
    bits.ok_or_else(|| format!("{what} must be a non-zero 24-bit integer"))
}

fn address_space(text: &str) -> Result<u32, String> {
    number_of_24_bits(text, "address space")?.ok_or_else(|| "address space must be a 24-bit integer".into())
}

fn alignment(text: &str, kind: &str, may_be_zero: bool) -> Result<u16, String> {
    let fault = match text.parse::<u16>() {
        _ if text.is_empty() => "component cannot be empty",
        Err(_) => "must be a 16-bit integer",
        Ok(0) if !may_be_zero => "must be non-zero",
        Ok(bits) if bits == 0 || (bits >= 8 && bits.is_power_of_two()) => return Ok(bits),
        Ok(_) => "must be a power of two times the byte width",
    };
    Err(format!("{kind} alignment {fault}"))
}
