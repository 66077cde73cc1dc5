//! The mistakes in a declared op's format after which it would compile, but not read back what it prints.

use passlab::ir::OpDef;
use passlab::syntax::check_format;

use super::declaration::{Declared, Mistake, demand};

const PUNCTUATION: [&str; 17] = ["<", ">", "(", ")", "[", "]", "{", "}", ",", ":", "=", "?", "*", "+", "-", "|", "->"];
/// A format is compiled by recursion.
const MOST_NESTING: usize = 32;

/// Whether the text is one token that a format may ask for.
pub fn is_literal(text: &str) -> bool {
    let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|next| next.is_ascii_alphanumeric() || "_$.".contains(next));
    is_keyword || PUNCTUATION.contains(&text)
}

pub fn check(def: &'static OpDef) -> Declared {
    let stretches = || def.format.split('`');
    let mut depth = 0_usize;
    for stretch in stretches().step_by(2) {
        for (at, next) in stretch.char_indices() {
            match next {
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                '$' if depth == 0 => check_outside_groups(def, &stretch[at + 1..])?,
                _ => {}
            }
            demand(depth <= MOST_NESTING, &[], &"its groups nest too deeply")?;
        }
    }
    check_format(def).map_err(Mistake::new)?;
    stretches().skip(1).step_by(2).try_for_each(|literal| {
        let is_known = matches!(literal, "" | " " | "\n" | "\\n") || is_literal(literal);
        demand(is_known, &[], &format_args!("`{literal}` is neither one keyword nor one mark of punctuation"))
    })
}

/// `rest` opens with the name of a variable.
fn check_outside_groups(def: &OpDef, rest: &str) -> Declared {
    let name = rest.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').next().unwrap_or(rest);
    let may_be_absent = def.properties.iter().any(|it| it.name == name && it.is_optional && it.default.is_none());
    demand(!may_be_absent, &[], &format_args!("'{name}' is optional, so it must stand in a group such as (${name}^)?"))
}
