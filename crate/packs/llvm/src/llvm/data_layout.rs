//! Checking `llvm.data_layout`, a string in LLVM's own notation such as `"e-p:64:64-i64:64"`.

use passlab_ir::{NamedAttr, Op, Verified};

pub fn verify_attribute(op: Op<'_>, entry: NamedAttr) -> Verified {
    if entry.name.as_str() != "llvm.data_layout" {
        return Ok(());
    }
    let text =
        entry.value.as_string().ok_or_else(|| op.error("expected 'llvm.data_layout' to be a string attributes"))?;
    let mut specifications = text.split('-').filter(|_| !text.is_empty());
    specifications.try_for_each(check).map_err(|why| op.error(format_args!("invalid data layout descriptor: {why}")))
}

/// Checks the letter of a specification, and the alignments in one that describes a type.
fn check(specification: &str) -> Result<(), String> {
    let letter = specification.chars().next().ok_or("empty specification is not allowed")?;
    let (first_alignment, most, form) = match letter {
        'i' | 'f' | 'v' => (1, 3, format!("{letter}<size>:<abi>[:<pref>]")),
        'a' => (1, 3, "a:<abi>[:<pref>]".into()),
        'p' => (2, 5, "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]".into()),
        'e' | 'E' | 'm' | 'n' | 'A' | 'F' | 'G' | 'P' | 'S' | 's' => return Ok(()),
        _ => return Err(format!("unknown specifier '{letter}'")),
    };
    let parts: Vec<_> = specification.split(':').collect();
    if parts.len() <= first_alignment || parts.len() > most {
        return Err(format!("malformed specification, must be of the form \"{form}\""));
    }
    let required = alignment(parts[first_alignment], "ABI", letter == 'a')?;
    match parts.get(first_alignment + 1).map(|part| alignment(part, "preferred", false)).transpose()? {
        Some(preferred) if preferred < required => {
            Err("preferred alignment cannot be less than the ABI alignment".into())
        }
        _ => Ok(()),
    }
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
