//! What the passes counted, summed over the ops that they ran on.

use super::banner;
use crate::{Activity, NodeId, Trace};

/// The shape of the statistics report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PassDisplayMode {
    /// Each instance of a pass, as the pipeline nests them.
    #[default]
    Pipeline,
    /// Each kind of pass that has statistics, sorted by name.
    List,
}

/// Which counters a report holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counters {
    /// What mlir-opt would report.
    #[default]
    Standard,
    /// Also the counters that MLIR's passes lack, and the pipelines that passes ran themselves.
    All,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistic {
    pub name: String,
    pub description: String,
    pub value: u64,
}

/// A pass with its counters, sorted by name, or a nested pipeline with its passes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatisticsRow {
    pub name: String,
    pub statistics: Vec<Statistic>,
    pub children: Vec<StatisticsRow>,
}

/// The statistics report of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    rows: Vec<StatisticsRow>,
}

impl Statistics {
    pub fn rows(&self, mode: PassDisplayMode) -> Vec<StatisticsRow> {
        match mode {
            PassDisplayMode::Pipeline => self.rows.clone(),
            PassDisplayMode::List => {
                let mut by_name = Vec::new();
                add_up(&self.rows, &mut by_name);
                by_name
            }
        }
    }

    pub fn to_text(&self, mode: PassDisplayMode) -> String {
        let mut out = banner("Pass statistics report");
        write_rows(&self.rows(mode), if mode == PassDisplayMode::List { 2 } else { 0 }, &mut out);
        out + "\n"
    }
}

impl StatisticsRow {
    fn add(&mut self, name: &str, description: &str, value: u64) {
        match self.statistics.binary_search_by(|statistic| statistic.name.as_str().cmp(name)) {
            Ok(index) => self.statistics[index].value = self.statistics[index].value.saturating_add(value),
            Err(index) => {
                self.statistics.insert(index, Statistic { name: name.into(), description: description.into(), value });
            }
        }
    }
}

fn add_up(rows: &[StatisticsRow], by_name: &mut Vec<StatisticsRow>) {
    for row in rows {
        for statistic in &row.statistics {
            let at = by_name.binary_search_by(|total| total.name.cmp(&row.name)).unwrap_or_else(|at| {
                by_name.insert(at, StatisticsRow { name: row.name.clone(), ..Default::default() });
                at
            });
            by_name[at].add(&statistic.name, &statistic.description, statistic.value);
        }
        add_up(&row.children, by_name);
    }
}

fn write_rows(rows: &[StatisticsRow], indent: usize, out: &mut String) {
    for row in rows {
        *out += &format!("{:indent$}{}\n", "", row.name);
        let digits = row.statistics.iter().map(|statistic| statistic.value.to_string().len()).max().unwrap_or(0);
        let letters = row.statistics.iter().map(|statistic| statistic.name.len()).max().unwrap_or(0);
        for Statistic { name, description, value } in &row.statistics {
            let padding = " ".repeat(letters - name.len());
            *out += &format!("{:indent$}  (S) {value:digits$} {name}{padding} - {description}\n", "");
        }
        write_rows(&row.children, indent + 2, out);
    }
}

impl Trace {
    pub fn statistics(&self, counters: Counters) -> Statistics {
        Statistics { rows: self.statistics_under(self.root(), counters) }
    }

    fn statistics_under(&self, parent: NodeId, counters: Counters) -> Vec<StatisticsRow> {
        let mut rows = Vec::new();
        for &node in self[parent].children.iter().filter(|&&node| counters == Counters::All || !self[node].dynamic) {
            let activity = &self[node].activity;
            let children = self.statistics_under(node, counters);
            let mut row = StatisticsRow { name: activity.name(), statistics: Vec::new(), children };
            match activity {
                Activity::Analysis(_) => {}
                Activity::Adaptor(adaptor) if adaptor.pipelines().len() == 1 => rows.append(&mut row.children),
                Activity::Adaptor(_) | Activity::Pipeline(_) => rows.push(row),
                Activity::Pass(pass) => {
                    let declared = &pass.info().statistics;
                    let left_out = |name: &str| {
                        counters == Counters::Standard && declared.iter().any(|info| info.extra && info.name == name)
                    };
                    declared.iter().for_each(|info| row.add(&info.name, &info.description, 0));
                    for &execution in &self[node].executions {
                        for (name, value) in &self[execution].counts {
                            row.add(name, "", *value);
                        }
                    }
                    row.statistics.retain(|statistic| !left_out(&statistic.name));
                    rows.push(row);
                }
            }
        }
        rows
    }
}
