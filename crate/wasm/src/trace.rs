//! A trace as the plain data of web/lib/types.ts.

use std::time::Duration;

use indexmap::IndexMap;
use passlab::ir::BodyId;
use passlab::pass::{self, Counters, PassDisplayMode, TimingDisplayMode, Trace};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::boundary::TextRange;
use crate::diagnostics::{DiagnosticData, Locator};
use crate::steps::{Step, Steps, outcome_name};

#[derive(Serialize)]
pub struct TraceData<'a> {
    version: u32,
    succeeded: bool,
    diagnostics: Vec<DiagnosticData>,
    root: &'a Step,
    pub targets: Vec<Target>,
    pub executions: Vec<Execution>,
    timing: Timing,
    statistics: Statistics,
    analyses: Vec<AnalysisUse<'a>>,
    departures: Vec<Departure>,
    log: String,
}

#[derive(Serialize)]
struct Departure {
    name: &'static str,
    reference: &'static str,
    step: usize,
    target: usize,
    range: Option<TextRange>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    id: usize,
    op_name: &'static str,
    symbol: Option<&'static str>,
    pub parent: Option<usize>,
    pub is_function: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    step: usize,
    target: usize,
    outcome: &'static str,
    ops_before: usize,
    ops_after: usize,
    worker: usize,
    start: f64,
    time: f64,
    pub changed_inside: Option<Vec<InnerChange>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InnerChange {
    pub target: usize,
    pub ops_before: usize,
    pub ops_after: usize,
}

#[derive(Serialize)]
struct TimingRow {
    name: String,
    wall: f64,
    user: f64,
    children: Vec<TimingRow>,
}

#[derive(Serialize)]
struct Timing {
    wall: f64,
    user: f64,
    tree: Vec<TimingRow>,
    list: Vec<TimingRow>,
    text: TimingText,
}

#[derive(Serialize)]
struct TimingText {
    tree: String,
    list: String,
}

#[derive(Serialize)]
struct Statistic {
    name: String,
    description: String,
    value: f64,
}

#[derive(Serialize)]
struct StatisticsRow {
    name: String,
    statistics: Vec<Statistic>,
    children: Vec<StatisticsRow>,
}

#[derive(Serialize)]
struct Statistics {
    pipeline: Vec<StatisticsRow>,
    list: Vec<StatisticsRow>,
    text: StatisticsText,
}

#[derive(Serialize)]
struct StatisticsText {
    pipeline: String,
    list: String,
}

#[derive(Serialize)]
struct AnalysisUse<'a> {
    step: usize,
    analysis: &'a str,
    computed: usize,
    reused: usize,
    invalidated: usize,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

impl<'a> TraceData<'a> {
    pub fn new(trace: &'a Trace, steps: &'a Steps, targets: &[pass::Target], times_each_function: bool) -> Self {
        let target_ids = target_ids(targets);
        let targets = targets.iter().enumerate().map(|(id, target)| Target {
            id,
            op_name: target.op_name,
            symbol: target.symbol.map(|symbol| symbol.as_str()),
            parent: None,
            is_function: None,
        });
        let executions = steps.executions(trace).map(|(step, execution)| Execution {
            step,
            target: execution.target.0,
            outcome: outcome_name(Some(execution.outcome)),
            ops_before: execution.ops_before,
            ops_after: execution.ops_after,
            worker: execution.worker,
            start: milliseconds(execution.start),
            time: milliseconds(execution.duration),
            changed_inside: None,
        });
        Self {
            version: 1,
            succeeded: trace.succeeded(),
            diagnostics: Locator::new(trace.source()).describe(&trace.diagnostics().cloned().collect::<Vec<_>>()),
            root: &steps.root,
            targets: targets.collect(),
            executions: executions.collect(),
            timing: timing(&if times_each_function { trace.timing_per_function() } else { trace.timing() }),
            statistics: statistics(trace),
            analyses: analyses(trace, steps),
            departures: departures(trace, steps, &target_ids),
            log: trace.log(),
        }
    }
}

/// The index of the target that each body is the root of.
pub type TargetIds = FxHashMap<BodyId, usize>;

pub fn target_ids(targets: &[pass::Target]) -> TargetIds {
    targets.iter().map(|target| target.op.body).zip(0..).collect()
}

fn departures(trace: &Trace, steps: &Steps, targets: &TargetIds) -> Vec<Departure> {
    let locator = Locator::new(trace.source());
    let mut departures = Vec::new();
    for (step, execution) in steps.executions(trace) {
        departures.extend(execution.departures.iter().map(|departed| Departure {
            name: departed.departure.name,
            reference: departed.departure.reference,
            step,
            target: targets.get(&departed.body).copied().unwrap_or(execution.target.0),
            range: locator.word_at(departed.remark.location),
        }));
    }
    departures
}

fn timing(timing: &pass::Timing) -> Timing {
    fn convert(rows: Vec<pass::TimingRow>) -> Vec<TimingRow> {
        let row = |row: pass::TimingRow| TimingRow {
            wall: milliseconds(row.wall),
            user: milliseconds(row.user),
            name: row.name,
            children: convert(row.children),
        };
        rows.into_iter().map(row).collect()
    }
    Timing {
        wall: milliseconds(timing.wall()),
        user: milliseconds(timing.user()),
        tree: convert(timing.tree()),
        list: convert(timing.list()),
        text: TimingText {
            tree: timing.to_text(TimingDisplayMode::Tree),
            list: timing.to_text(TimingDisplayMode::List),
        },
    }
}

/// The rows hold every counter; the text holds those that mlir-opt's would.
fn statistics(trace: &Trace) -> Statistics {
    fn convert(rows: Vec<pass::StatisticsRow>) -> Vec<StatisticsRow> {
        let statistic = |statistic: pass::Statistic| Statistic {
            value: statistic.value as f64,
            name: statistic.name,
            description: statistic.description,
        };
        let row = |row: pass::StatisticsRow| StatisticsRow {
            name: row.name,
            statistics: row.statistics.into_iter().map(statistic).collect(),
            children: convert(row.children),
        };
        rows.into_iter().map(row).collect()
    }
    let all = trace.statistics(Counters::All);
    let standard = trace.statistics(Counters::Standard);
    let pipeline = PassDisplayMode::Pipeline;
    let list = PassDisplayMode::List;
    Statistics {
        pipeline: convert(all.rows(pipeline)),
        list: convert(all.rows(list)),
        text: StatisticsText { pipeline: standard.to_text(pipeline), list: standard.to_text(list) },
    }
}

fn analyses<'a>(trace: &'a Trace, steps: &'a Steps) -> Vec<AnalysisUse<'a>> {
    let mut totals = IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
    for (step, execution) in steps.executions(trace) {
        for used in &execution.analyses {
            let empty = AnalysisUse { step, analysis: &used.name, computed: 0, reused: 0, invalidated: 0 };
            let total = totals.entry((step, &used.name)).or_insert(empty);
            total.computed += used.computed;
            total.reused += used.reused;
            total.invalidated += used.invalidated;
        }
    }
    totals.into_values().collect()
}
