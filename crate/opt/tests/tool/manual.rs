//! The manual's examples of the command line do what it says.

use std::fs;

use crate::ir_files::{files_under, flags_in};
use crate::memory::run;

/// The language and the text of each fenced block.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

/// An `mlir` block with a `// RUN:` line must succeed, unless a `text` block follows with lines that it must print.
#[test]
fn each_example_prints_what_follows_it() {
    let mut examples = 0;
    for page in files_under("docs", "md").iter().map(|path| fs::read_to_string(path).unwrap()) {
        let blocks = blocks(&page);
        for (index, &(language, input)) in blocks.iter().enumerate() {
            let Some(flags) = input.lines().find_map(flags_in).filter(|_| language == "mlir") else { continue };
            let result = run(flags, input);
            let printed = result.transcript();
            match blocks.get(index + 1) {
                Some(("text", excerpt)) => assert!(printed.contains(excerpt), "{input}\nprints\n{printed}"),
                _ => assert_eq!(result.status, 0, "{input}\nprints\n{printed}"),
            }
            examples += 1;
        }
    }
    assert!(examples > 5);
}

#[test]
fn each_flag_is_in_the_manual() {
    let help = run("--help", "").stdout;
    let page = include_str!("../../../../docs/command-line.md");
    let rows = help.split("Passes:").next().unwrap().lines().filter(|line| line.starts_with("  -"));
    let flags = rows.filter_map(|row| row.trim().split([' ', '=', '[', ',']).next());
    let is_listed = |flag: &&str| ["`", "=", "[", " "].iter().any(|end| page.contains(&format!("`{flag}{end}")));
    assert_eq!(flags.filter(|flag| !is_listed(flag)).collect::<Vec<_>>(), [""; 0]);
}
