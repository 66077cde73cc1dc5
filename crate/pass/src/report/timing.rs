//! Where the time of a run went, summed from its executions.

use std::cmp::Reverse;
use std::time::Duration;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Activity, Execution, ExecutionId, Trace};

/// The time of one pass, pipeline or analysis, which includes that of its children.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TimingRow {
    pub name: String,
    /// The time of the thread that spent most on it.
    pub wall: Duration,
    /// The time summed over threads.
    pub user: Duration,
    pub children: Vec<TimingRow>,
    /// An adaptor with one pipeline adds nothing to the tree, which shows the pipeline in its place.
    hidden: bool,
}

/// The timing report of a run.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    root: TimingRow,
    pub(super) parallel: bool,
}

impl Timing {
    pub fn wall(&self) -> Duration {
        self.root.wall
    }

    pub fn user(&self) -> Duration {
        self.root.user
    }

    /// The rows as the pipeline nests them.
    pub fn tree(&self) -> Vec<TimingRow> {
        visible(&self.root.children)
    }

    /// One row per name, slowest first. A row inside another of its name is not counted again.
    pub fn list(&self) -> Vec<TimingRow> {
        let mut totals = IndexMap::default();
        add_up(&self.root.children, &mut Vec::new(), &mut totals);
        let mut rows: Vec<_> = totals.into_values().collect();
        rows.sort_by_key(|row| Reverse(row.wall));
        rows
    }

    /// Adds work that is no part of a run, such as parsing.
    pub fn add(&mut self, name: &str, time: Duration) {
        let row = TimingRow { name: name.into(), wall: time, user: time, ..TimingRow::default() };
        self.root.merge(TimingRow { children: vec![row.clone()], ..row });
    }

    /// Adds the times of another run.
    pub fn merge(&mut self, other: Self) {
        self.root.merge(other.root);
        self.parallel |= other.parallel;
    }
}

impl TimingRow {
    /// The second child of a name joins the second of that name, and so on.
    fn merge(&mut self, other: Self) {
        self.wall += other.wall;
        self.user += other.user;
        let mut unmatched = Groups::<String, Vec<usize>>::default();
        for (index, row) in self.children.iter().enumerate().rev() {
            unmatched.entry(row.name.clone()).or_default().push(index);
        }
        for row in other.children {
            match unmatched.get_mut(&row.name).and_then(Vec::pop) {
                Some(index) => self.children[index].merge(row),
                None => self.children.push(row),
            }
        }
    }
}

fn visible(rows: &[TimingRow]) -> Vec<TimingRow> {
    let shown = |row: &TimingRow| match visible(&row.children) {
        children if row.hidden => children,
        children => vec![TimingRow { name: row.name.clone(), children, ..*row }],
    };
    rows.iter().flat_map(shown).collect()
}

type Groups<K, V> = IndexMap<K, V, FxBuildHasher>;

fn add_up<'a>(rows: &'a [TimingRow], enclosing: &mut Vec<&'a str>, totals: &mut Groups<&'a str, TimingRow>) {
    for row in rows {
        if !enclosing.contains(&row.name.as_str()) {
            let total =
                totals.entry(&row.name).or_insert_with(|| TimingRow { name: row.name.clone(), ..Default::default() });
            total.wall += row.wall;
            total.user += row.user;
        }
        enclosing.push(&row.name);
        add_up(&row.children, enclosing, totals);
        enclosing.pop();
    }
}

impl Trace {
    /// The timing report, with each pass summed over the ops that it ran on.
    pub fn timing(&self) -> Timing {
        self.timing_report(false)
    }

    /// The timing report, with a row under each nested pipeline for each op that it ran on.
    pub fn timing_per_function(&self) -> Timing {
        self.timing_report(true)
    }

    fn timing_report(&self, per_function: bool) -> Timing {
        let Some(first) = self.executions().first() else { return Timing::default() };
        let root = Summer { trace: self, per_function }.row("root".into(), &[ExecutionId(0)]);
        Timing { root, parallel: self.executions().iter().any(|execution| execution.worker != first.worker) }
    }
}

struct Summer<'a> {
    trace: &'a Trace,
    per_function: bool,
}

impl Summer<'_> {
    fn grouped(&self, ids: &[ExecutionId], key: fn(&Execution) -> usize) -> Vec<Vec<ExecutionId>> {
        let mut groups = Groups::<usize, Vec<_>>::default();
        for &id in ids {
            groups.entry(key(&self.trace[id])).or_default().push(id);
        }
        groups.into_values().collect()
    }

    fn time(&self, ids: &[ExecutionId]) -> Duration {
        ids.iter().map(|&id| self.trace[id].duration).sum()
    }

    fn row(&self, name: String, ids: &[ExecutionId]) -> TimingRow {
        let inner: Vec<_> = ids.iter().flat_map(|&id| self.trace.children(id)).collect();
        let by_node = self.grouped(&inner, |execution| execution.node.0);
        let children: Vec<_> = by_node.iter().map(|ids| self.node_row(ids)).collect();
        let own = self.time(ids).saturating_sub(self.time(&inner));
        let by_worker = self.grouped(ids, |execution| execution.worker);
        TimingRow {
            name,
            wall: by_worker.iter().map(|ids| self.time(ids)).max().unwrap_or_default(),
            user: own + children.iter().map(|child| child.user).sum(),
            children,
            hidden: false,
        }
    }

    fn node_row(&self, ids: &[ExecutionId]) -> TimingRow {
        let activity = &self.trace[self.trace[ids[0]].node].activity;
        let mut row = self.row(activity.name(), ids);
        match activity {
            Activity::Adaptor(adaptor) => row.hidden = adaptor.pipelines().len() == 1,
            Activity::Analysis(_) => row.name.insert_str(0, "(A) "),
            Activity::Pipeline(_) if self.per_function => {
                let by_target = self.grouped(ids, |execution| execution.target.0);
                let name = |ids: &[ExecutionId]| self.trace[self.trace[ids[0]].target].to_string();
                row.children = by_target.iter().map(|ids| self.row(name(ids), ids)).collect();
            }
            Activity::Pipeline(_) | Activity::Pass(_) => {}
        }
        row
    }
}
