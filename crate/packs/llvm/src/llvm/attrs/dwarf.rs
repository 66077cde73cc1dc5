//! The names of DWARF's constants, with the vendors' ones that LLVM knows.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// Each paragraph of the file is a prefix, and then the names that can follow it.
static NAMES: LazyLock<FxHashSet<(&str, &str)>> = LazyLock::new(|| {
    let families = include_str!("dwarf_names.txt").split("\n\n").filter_map(|paragraph| paragraph.split_once('\n'));
    families.flat_map(|(prefix, names)| names.split_whitespace().map(move |name| (prefix, name))).collect()
});

/// Checks that a word is a constant of the family with this prefix.
pub fn check_name(prefix: &str, word: &str) -> Result<(), String> {
    let names: &FxHashSet<(&str, &str)> = &NAMES;
    if word.strip_prefix(prefix).is_some_and(|name| names.contains(&(prefix, name))) {
        return Ok(());
    }
    let family = match prefix {
        "DW_TAG_" => "tag",
        "DW_ATE_" => "encoding",
        "DW_LANG_" => "language",
        "DW_CC_" => "calling convention",
        _ => "operation encoding",
    };
    Err(format!("invalid debug info debug info {family} name: {word}"))
}
