//! `print-op-stats`: how often each op occurs.

use std::collections::BTreeMap;

use passlab_pass::{Pass, PassContext, PassResult, json_string, pass};

pass! {
    /// Writes the number of ops of each name to the log.
    pub struct PrintOpStats: "print-op-stats" {
        /// Write JSON in place of a table.
        json: bool = false,
    }
}

type Counts = BTreeMap<&'static str, usize>;

impl Pass for PrintOpStats {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut counts = Counts::new();
        cx.op().walk_deep().for_each(|op| *counts.entry(op.name()).or_default() += 1);
        cx.log(if self.json { json(&counts) } else { table(&counts) });
        cx.preserve_all();
        Ok(())
    }
}

fn json(counts: &Counts) -> String {
    let entries: Vec<_> = counts.iter().map(|(name, count)| format!("  {} : {count}", json_string(name))).collect();
    format!("{{\n{}\n}}\n", entries.join(",\n"))
}

/// The names line up at the dot after the dialect.
fn table(counts: &Counts) -> String {
    let parts = |name: &'static str| name.split_once('.').filter(|(_, op)| !op.is_empty()).unwrap_or(("", name));
    let dialect_width = counts.keys().map(|name| parts(name).0.len()).max().unwrap_or(0) + 3;
    let op_width = counts.keys().map(|name| parts(name).1.len()).max().unwrap_or(0);
    let rows = counts.iter().map(|(name, count)| {
        let (dialect, op) = parts(name);
        let prefix = if dialect.is_empty() { String::new() } else { format!("{dialect}.") };
        let before = " ".repeat(dialect_width - prefix.len());
        let after = " ".repeat(op_width - op.len());
        format!("{before}{prefix}{op}{after} , {count}\n")
    });
    format!("Operations encountered:\n-----------------------\n{}", rows.collect::<String>())
}
