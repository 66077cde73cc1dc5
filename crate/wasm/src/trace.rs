//! A trace as plain data. Times are milliseconds.

use std::time::Duration;

use indexmap::IndexMap;
use js_sys::Float64Array;
use passlab::ir::BodyId;
use passlab::pass::{self, Counters, PassDisplayMode, TimingDisplayMode, Trace};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::Tsify;

use crate::boundary::TextRange;
use crate::diagnostics::{DiagnosticData, Locator};
use crate::steps::{Outcome, Step, Steps};

/// What happened in one run of a pipeline.
#[derive(Serialize, Tsify)]
pub struct TraceData {
    /// The version of this format, for traces that are stored.
    #[tsify(type = "1")]
    version: u32,
    succeeded: bool,
    diagnostics: Vec<DiagnosticData>,
    /// The outermost pipeline. Absent if the source or the pipeline did not parse.
    #[tsify(optional)]
    root: Option<Step>,
    pub targets: Vec<Target>,
    /// In the order in which one thread would run them.
    pub executions: Vec<Execution>,
    timing: Timing,
    statistics: Statistics,
    analyses: Vec<AnalysisUse>,
    /// Empty unless the run remarks on departures. Older stored traces lack it.
    #[tsify(optional)]
    departures: Vec<Departure>,
    /// What mlir-opt would write beside the IR: dumps, the reports that are enabled, and the text of passes.
    log: String,
}

/// A place where a pass gave another result than mlir-opt on purpose, since that one would be wrong.
#[derive(Serialize, Tsify)]
pub struct Departure {
    /// As docs/differences.md lists it.
    name: &'static str,
    /// What mlir-opt does, and when that is wrong.
    reference: &'static str,
    step: usize,
    /// The innermost target around the op.
    target: usize,
    /// The op's place in the source.
    #[tsify(optional)]
    range: Option<TextRange>,
}

/// An op that passes ran on, such as the module or a function. An engine's trace lists every other function too.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// The index in `Trace.targets`.
    id: usize,
    op_name: &'static str,
    #[tsify(optional)]
    symbol: Option<&'static str>,
    /// In an engine's trace, the nearest target around it.
    #[tsify(optional)]
    pub parent: Option<usize>,
    /// In an engine's trace, whether it can be called, which a module or a global cannot.
    #[tsify(optional)]
    pub is_function: Option<bool>,
}

/// One pass on one target.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    step: usize,
    target: usize,
    #[tsify(type = "Exclude<Outcome, \"skipped\">")]
    outcome: Outcome,
    ops_before: usize,
    ops_after: usize,
    /// The thread that ran it, counted from 0.
    worker: usize,
    /// From the start of the run.
    start: f64,
    time: f64,
    /// Set where it was taken from the run that this one replaced, with the time that it had there.
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    reused: Option<bool>,
    /// In an engine's trace, where the target holds others: those that the pass changed, made or erased.
    #[tsify(optional)]
    pub changed_inside: Option<Vec<InnerChange>>,
}

/// What a pass did to a target inside its own. One that does not exist has no ops.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct InnerChange {
    pub target: usize,
    pub ops_before: usize,
    pub ops_after: usize,
}

#[derive(Serialize, Tsify)]
pub struct TimingRow {
    name: String,
    /// Elapsed time.
    wall: f64,
    /// Time summed over threads.
    user: f64,
    children: Vec<TimingRow>,
}

#[derive(Serialize, Tsify)]
pub struct Timing {
    wall: f64,
    user: f64,
    tree: Vec<TimingRow>,
    /// One row per name, slowest first, without children.
    list: Vec<TimingRow>,
    /// Both reports as mlir-opt writes them.
    text: TimingText,
}

#[derive(Serialize, Tsify)]
pub struct TimingText {
    tree: String,
    list: String,
}

#[derive(Serialize, Tsify)]
pub struct Statistic {
    name: String,
    description: String,
    value: f64,
}

/// A pass with its counters, or a nested pipeline with its passes.
#[derive(Serialize, Tsify)]
pub struct StatisticsRow {
    name: String,
    statistics: Vec<Statistic>,
    children: Vec<StatisticsRow>,
}

#[derive(Serialize, Tsify)]
pub struct Statistics {
    pipeline: Vec<StatisticsRow>,
    list: Vec<StatisticsRow>,
    /// Both reports as mlir-opt writes them.
    text: StatisticsText,
}

#[derive(Serialize, Tsify)]
pub struct StatisticsText {
    pipeline: String,
    list: String,
}

/// What one pass did with one analysis, summed over its targets.
#[derive(Serialize, Tsify)]
pub struct AnalysisUse {
    step: usize,
    analysis: String,
    computed: usize,
    reused: usize,
    invalidated: usize,
}

/// A trace on its way to JavaScript. Its executions travel as numbers, since there may be hundreds of thousands.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackedTrace {
    trace: TraceData,
    /// In the order that web/lib/packed-trace.ts reads.
    #[serde(with = "preserve")]
    executions: Float64Array,
    changed_inside: Vec<ChangesOfExecution>,
}

#[derive(Serialize, Tsify)]
pub struct ChangesOfExecution(usize, Vec<InnerChange>);

impl PackedTrace {
    pub fn new(mut trace: TraceData) -> Self {
        let mut numbers = Vec::new();
        let mut changed_inside = Vec::new();
        for (index, execution) in std::mem::take(&mut trace.executions).into_iter().enumerate() {
            let outcome = match execution.outcome {
                Outcome::Changed => 1,
                Outcome::Failed => 2,
                _ => 0,
            };
            let Execution { step, target, ops_before, ops_after, worker, reused, .. } = execution;
            for count in [step, target, outcome, ops_before, ops_after, worker] {
                numbers.push(count as f64);
            }
            numbers.extend_from_slice(&[execution.start, execution.time, f64::from(reused.is_some())]);
            if let Some(changes) = execution.changed_inside {
                changed_inside.push(ChangesOfExecution(index, changes));
            }
        }
        Self { trace, executions: Float64Array::new_from_slice(&numbers), changed_inside }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

impl TraceData {
    pub fn new(trace: &Trace, steps: &Steps, targets: &[pass::Target], times_each_function: bool) -> Self {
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
            outcome: execution.outcome.into(),
            ops_before: execution.ops_before,
            ops_after: execution.ops_after,
            worker: execution.worker,
            start: milliseconds(execution.start),
            time: milliseconds(execution.duration),
            reused: execution.is_reused.then_some(true),
            changed_inside: None,
        });
        Self {
            version: 1,
            succeeded: trace.succeeded(),
            diagnostics: Locator::new(trace.source()).describe(&trace.diagnostics().cloned().collect::<Vec<_>>()),
            root: Some(steps.root.clone()),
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

fn analyses(trace: &Trace, steps: &Steps) -> Vec<AnalysisUse> {
    let mut totals = IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
    for (step, execution) in steps.executions(trace) {
        for used in &execution.analyses {
            let empty = AnalysisUse { step, analysis: used.name.to_string(), computed: 0, reused: 0, invalidated: 0 };
            let total = totals.entry((step, &used.name)).or_insert(empty);
            total.computed += used.computed;
            total.reused += used.reused;
            total.invalidated += used.invalidated;
        }
    }
    totals.into_values().collect()
}
