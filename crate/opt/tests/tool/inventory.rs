//! Writes docs/inventory.md from the registry when `UPDATE_EXPECT` is set, and otherwise checks that it is current.

use passlab::ir::Dialect;
use passlab::pass::{Anchor, PassInfo};

const PREFACE: &str = "\
# Dialects and passes

`UPDATE_EXPECT=1 cargo test inventory` writes this page from the registry. `passlab-opt --list-passes` describes each
option.";

fn dialect_row(dialect: &Dialect) -> String {
    format!("| `{}` | {}. |\n", dialect.name, dialect.summary.trim_end_matches('.'))
}

fn pass_row(info: &PassInfo) -> String {
    let anchor = match &info.anchor {
        Anchor::Any => "any op".into(),
        Anchor::Function => "a function".into(),
        Anchor::Op(name) => format!("`{name}`"),
    };
    let options: Vec<_> = info.options.iter().map(|option| format!("`{}`", option.name)).collect();
    format!("| `{}` | {anchor} | {} | {} |\n", info.argument, info.description, options.join(", "))
}

#[test]
fn the_page_lists_what_is_registered() {
    let registry = passlab::registry();
    let mut dialects: Vec<_> = registry.context.dialects().map(dialect_row).collect();
    dialects.sort();
    let dialects = dialects.concat();
    let passes = registry.passes().map(|info| pass_row(info)).collect::<String>();
    expect_test::expect_file!["../../../../docs/inventory.md"].assert_eq(&format!(
        "{PREFACE}\n\n## Dialects\n\n| dialect | what it is for |\n|---|---|\n{dialects}\n\
         ## Passes\n\n| pass | runs on | what it does | options |\n|---|---|---|---|\n{passes}"
    ));
}
