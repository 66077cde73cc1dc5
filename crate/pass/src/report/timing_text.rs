//! The timing report as mlir-opt writes it, in text and in JSON.

use std::time::Duration;

use super::{Timing, TimingRow, banner};

/// The shape of the timing report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimingDisplayMode {
    #[default]
    Tree,
    List,
}

impl Timing {
    pub fn to_text(&self, mode: TimingDisplayMode) -> String {
        let mut out = banner("Execution time report");
        out += &format!("  Total Execution Time: {:.4} seconds\n\n", self.wall().as_secs_f64());
        if self.parallel {
            out += "  ----User Time----";
        }
        out += "  ----Wall Time----  ----Name----\n";
        for row in self.rows(mode).iter().chain(&self.closing_rows()) {
            self.write_text(row, 0, &mut out);
        }
        out
    }

    pub fn to_json(&self, mode: TimingDisplayMode) -> String {
        let mut out = String::from("[\n");
        for row in &self.rows(mode) {
            match mode {
                TimingDisplayMode::Tree => self.write_json_tree(row, 0, &mut out),
                TimingDisplayMode::List => out += &format!("{{{}}},\n", self.json_fields(row)),
            }
        }
        let [rest, total] = self.closing_rows().map(|row| self.json_fields(&row));
        out + &format!("{{{rest}}},\n{{{total}}}\n]\n")
    }

    fn rows(&self, mode: TimingDisplayMode) -> Vec<TimingRow> {
        match mode {
            TimingDisplayMode::Tree => self.tree(),
            TimingDisplayMode::List => std::iter::once(self.total("root")).chain(self.list()).collect(),
        }
    }

    fn total(&self, name: &str) -> TimingRow {
        let mut row = TimingRow::default();
        (row.name, row.wall, row.user) = (name.into(), self.wall(), self.user());
        row
    }

    fn closing_rows(&self) -> [TimingRow; 2] {
        let mut rest = self.total("Rest");
        for row in self.tree() {
            rest.wall = rest.wall.saturating_sub(row.wall);
            rest.user = rest.user.saturating_sub(row.user);
        }
        [rest, self.total("Total")]
    }

    /// The title, seconds and percentage of each column.
    fn columns(&self, row: &TimingRow) -> impl Iterator<Item = (&'static str, f64, f64)> {
        let column = |title, time: Duration, total: Duration| {
            let share = if total.is_zero() { 0.0 } else { time.div_duration_f64(total) };
            (title, time.as_secs_f64(), 100.0 * share)
        };
        let user = self.parallel.then(|| column("user", row.user, self.user()));
        user.into_iter().chain([column("wall", row.wall, self.wall())])
    }

    fn write_text(&self, row: &TimingRow, indent: usize, out: &mut String) {
        for (_, seconds, percentage) in self.columns(row) {
            *out += &format!("  {seconds:8.4} ({percentage:5.1}%)");
        }
        *out += &format!("  {:indent$}{}\n", "", row.name);
        for child in &row.children {
            self.write_text(child, indent + 2, out);
        }
    }

    fn json_fields(&self, row: &TimingRow) -> String {
        let columns = self.columns(row).map(|(title, seconds, percentage)| {
            format!("\"{title}\": {{\"duration\": {seconds:8.4}, \"percentage\": {percentage:5.1}}}, ")
        });
        format!("{}\"name\": {}", columns.collect::<String>(), json_string(&row.name))
    }

    fn write_json_tree(&self, row: &TimingRow, indent: usize, out: &mut String) {
        *out += &format!("{:indent$}{{{}, \"passes\": [\n", "", self.json_fields(row));
        for child in &row.children {
            self.write_json_tree(child, indent + 2, out);
        }
        *out += &format!("{:indent$}{{}}]}},\n", "");
    }
}

/// `text` in quotes, as JSON needs it.
pub fn json_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        ..' ' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
